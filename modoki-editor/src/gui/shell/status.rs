//! The status bar, and messages that pass.

use std::time::Duration;

use egui::{
    Align, Align2, Area, Context, Frame, Id, Label, Layout, Order, ProgressBar, RichText, Sense, Ui,
};

use crate::console::Level;
use crate::gui::desk::{Cue, Desk};
use crate::gui::theme;

const TOAST_SECONDS: f64 = 5.0;

pub(crate) struct Toast {
    level: Level,
    text: String,
    /// On egui's clock, once it has been shown.
    ends_at: Option<f64>,
}

impl Toast {
    pub(crate) fn new(level: Level, text: String) -> Self {
        Self { level, text, ends_at: None }
    }
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk<'_>, building: Option<&str>) {
    ui.set_height(theme::ROW - 4.0);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.weak(match (desk.editor.selection().len(), desk.editor.world().entity_count()) {
            (0, 1) => "1 entity".to_owned(),
            (0, all) => format!("{all} entities"),
            (count, all) => format!("{count} of {all} selected"),
        });
        for work in desk.editor.work() {
            ui.add(
                ProgressBar::new(work.progress() as f32).desired_width(120.0).desired_height(8.0),
            );
            ui.label(&work.label);
            ui.ctx().request_repaint_after(Duration::from_millis(50));
        }
        super::building::progress(ui, desk);
        if let Some(name) = building {
            ui.separator();
            ui.label(format!("Building the game's code… {name}"));
        }
        let Some(line) = desk.editor.console.lines().back() else { return };
        let text = RichText::new(line.text.lines().next().unwrap_or_default());
        let label =
            Label::new(text.color(theme::color_of(line.level))).truncate().sense(Sense::click());
        if ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label)).inner.clicked()
        {
            desk.cue(Cue::Show("Console".into()));
        }
    });
}

pub(super) fn show_toast(context: &Context, desk: &mut Desk<'_>) {
    let now = context.input(|input| input.time);
    desk.shared.toast.take_if(|toast| *toast.ends_at.get_or_insert(now + TOAST_SECONDS) <= now);
    let Some(Toast { level, text, ends_at }) = &desk.shared.toast else { return };
    context.request_repaint_after(Duration::from_secs_f64(ends_at.unwrap_or(now) - now));
    let area = Area::new(Id::unique("toast")).order(Order::Tooltip).interactable(false);
    area.anchor(Align2::CENTER_TOP, [0.0, 96.0]).show(context, |ui| {
        let frame =
            Frame::popup(ui.style()).stroke((1.0_f32, theme::color_of(*level))).inner_margin(10);
        frame.show(ui, |ui| {
            ui.set_max_width(520.0);
            ui.label(text);
        });
    });
}

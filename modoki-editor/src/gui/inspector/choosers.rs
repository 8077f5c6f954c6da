//! Switches and choices.

use egui::{
    Color32, Id, Popup, Rect, Response, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::form::Form;
use super::labels;
use crate::gui::strips::{cut_left, cut_right, paint_icon, paint_line};
use crate::gui::theme;

/// The ground of an editor. A switch's square would be lost without an edge.
pub(super) fn paint_well(ui: &Ui, rect: Rect, response: &Response) {
    let edge = match response {
        _ if response.has_focus() => Color32::WHITE,
        _ if response.hovered() || response.dragged() => theme::FAINT,
        _ if rect.width() == rect.height() => theme::LINE,
        _ => Color32::TRANSPARENT,
    };
    ui.painter().rect(rect, 3.0, theme::SUNKEN, (1.0_f32, edge), StrokeKind::Inside);
}

impl Form<'_> {
    /// `is_on` is `None` where the selected entities differ. Gives the new state after a click.
    pub(super) fn switch(&self, ui: &Ui, rect: Rect, is_on: Option<bool>) -> Option<bool> {
        let square = Rect::from_center_size(rect.left_center() + vec2(8.0, 0.0), vec2(16.0, 16.0));
        let response = ui.interact(square.expand(2.0), self.id().with("switch"), Sense::click());
        response.widget_info(|| WidgetInfo {
            selected: is_on,
            ..WidgetInfo::labeled(Role::CheckBox, ui.is_enabled(), &self.name)
        });
        paint_well(ui, square, &response);
        match is_on {
            Some(true) => paint_icon(ui, square, Icon::Check, theme::ACCENT),
            Some(false) => {}
            None => paint_icon(ui, square, Icon::Minus, theme::FAINT),
        }
        response.clicked().then_some(is_on != Some(true))
    }

    /// A button that shows `text`, and is meant to open a menu.
    pub(super) fn drop_down(&self, ui: &Ui, mut rect: Rect, id: Id, text: &str) -> Response {
        let response = ui.interact(rect, id, Sense::click());
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(text.to_owned()),
            ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), &self.name)
        });
        ui.painter().rect_filled(rect, 3.0, ui.style().interact(&response).weak_bg_fill);
        paint_icon(ui, cut_right(&mut rect, 18.0), Icon::ChevronDown, theme::FAINT);
        cut_left(&mut rect, 5.0);
        paint_line(ui, rect, text, theme::TEXT);
        response
    }

    pub(super) fn choice(&mut self, ui: &Ui, rect: Rect, names: &[&str], own: &str, is_unit: bool) {
        let label = |name: &str| if is_unit { name.to_owned() } else { labels::of_choice(name) };
        let own = Some(own).filter(|_| !self.is_mixed());
        let button = self.drop_down(ui, rect, self.id(), &own.map_or("—".to_owned(), label));
        Popup::menu(&button).show(|ui| {
            ui.set_min_width(rect.width() - 12.0);
            ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                for &name in names {
                    if ui.selectable_label(own == Some(name), label(name)).clicked() {
                        self.set(name);
                    }
                }
            });
        });
    }
}

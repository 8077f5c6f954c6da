//! Text that is painted straight into a list's rows, or in place of them.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Color32, FontId, Rect, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};

use super::theme;

/// One line from the left of `rect`, with an ellipsis if it does not fit.
pub(super) fn paint_cut(ui: &Ui, rect: Rect, text: &str, font: FontId, color: Color32) {
    // Far more than fits, and little enough to lay out in every frame.
    let text = &text[..text.floor_char_boundary(1000)];
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width((rect.width() - 4.0).max(1.0));
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, color);
}

/// Says in the middle of `rect` why nothing else is there.
pub(super) fn paint_hint(ui: &Ui, rect: Rect, text: &str) {
    let font = TextStyle::Body.resolve(ui.style());
    let mut job = LayoutJob::simple(text.to_owned(), font, theme::FAINT, rect.width() - 24.0);
    job.halign = Align::Center;
    let galley = ui.painter().layout_job(job);
    let place = Rect::from_center_size(rect.center(), galley.size());
    let response = ui.interact(place, ui.make_persistent_id(text), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    ui.painter().with_clip_rect(rect).galley(place.center_top(), galley, theme::FAINT);
}

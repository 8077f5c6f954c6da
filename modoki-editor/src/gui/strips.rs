//! Rows that are cut into strips and painted directly, so that nothing in them can widen a panel.

use std::sync::Arc;

use egui::text::{CCursorRange, LayoutJob, TextWrapping};
use egui::text_edit::TextEditState;
use egui::{Color32, Galley, Id, Rect, Response, Role, Sense, TextStyle, Ui, WidgetInfo, pos2};
use lucide_icons::Icon;

use super::theme;

/// Paints one line from the left of `rect`, cut with an ellipsis.
pub(super) fn paint_line(ui: &Ui, rect: Rect, text: &str, color: Color32) -> Arc<Galley> {
    const MORE_THAN_FITS: usize = 400;
    let text = text[..text.floor_char_boundary(MORE_THAN_FITS)].to_owned();
    let mut job = LayoutJob::simple_singleline(text, TextStyle::Body.resolve(ui.style()), color);
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(0.0));
    let galley = ui.painter().layout_job(job);
    let corner = pos2(rect.left(), rect.center().y - galley.size().y / 2.0);
    ui.painter().galley(corner, Arc::clone(&galley), color);
    galley
}

pub(super) fn paint_icon(ui: &Ui, rect: Rect, icon: Icon, color: Color32) {
    let font = TextStyle::Body.resolve(ui.style());
    // The font sits high on its line.
    let center = rect.center() + egui::vec2(0.0, 1.0);
    ui.painter().text(center, egui::Align2::CENTER_CENTER, icon.unicode(), font, color);
}

/// Takes a strip off the left of `rect`.
pub(super) fn cut_left(rect: &mut Rect, width: f32) -> Rect {
    let (strip, rest) = rect.split_left_right_at_x((rect.left() + width).min(rect.right()));
    *rect = rest;
    strip
}

/// Takes a strip off the right of `rect`.
pub(super) fn cut_right(rect: &mut Rect, width: f32) -> Rect {
    let (rest, strip) = rect.split_left_right_at_x((rect.right() - width).max(rect.left()));
    *rect = rest;
    strip
}

/// An icon to click, which the Tab key passes over. `label` is its tooltip, and its name.
pub(super) fn small_button(ui: &Ui, rect: Rect, id: Id, icon: Icon, label: &str) -> Response {
    let response = ui.interact(rect, id, Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), label));
    paint_icon(ui, rect, icon, if response.hovered() { Color32::WHITE } else { theme::FAINT });
    response.on_hover_text(label)
}

/// Makes the text field `id` start with all of `text` selected, and nothing to undo.
pub(super) fn select_all(ui: &Ui, id: Id, text: &str) {
    let mut state = TextEditState::default();
    state.cursor.set_char_range(Some(CCursorRange::select_all_str(text)));
    state.store(ui.ctx(), id);
}

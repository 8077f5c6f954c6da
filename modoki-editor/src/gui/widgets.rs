//! Small parts that several panels have.

use egui::{
    Align, Button, Frame, InnerResponse, Layout, Margin, Response, Role, TextEdit, Ui, WidgetInfo,
    vec2,
};
use lucide_icons::Icon;

use super::theme;

/// The strip along the top of a panel.
pub(crate) fn toolbar<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    Frame::new().fill(theme::RAISED).inner_margin(Margin::symmetric(6, 4)).show(ui, |ui| {
        let size = vec2(ui.available_width(), theme::ROW);
        let row = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.spacing_mut().item_spacing.x = 4.0;
            contents(ui)
        });
        row.inner
    })
}

/// `label` is its tooltip, and what screen readers and tests know it by.
pub(crate) fn icon_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    icon_toggle(ui, icon, label, false)
}

/// An [`icon_button`] that is lit while `is_on`.
pub(crate) fn icon_toggle(ui: &mut Ui, icon: Icon, label: &str, is_on: bool) -> Response {
    let button =
        Button::selectable(is_on, icon.unicode().to_string()).min_size(vec2(26.0, theme::ROW));
    let response = ui.add(button).on_hover_text(label).on_disabled_hover_text(label);
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, label));
    response
}

/// A field as wide as what is left of the row, up to `widest`. Escape empties it.
pub(crate) fn search(ui: &mut Ui, text: &mut String, hint: &str, widest: f32) -> Response {
    let width = ui.available_width().min(widest);
    let response =
        ui.add_sized([width, theme::ROW - 2.0], TextEdit::singleline(text).hint_text(hint));
    response.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, hint));
    if response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        text.clear();
    }
    response
}

/// An icon, and then a text.
pub(crate) fn with_icon(icon: Icon, text: &str) -> String {
    format!("{}  {text}", icon.unicode())
}

//! Colours: a swatch that opens a picker, and their digits.

use egui::ecolor::HsvaGamma;
use egui::{
    Color32, Mesh, Popup, PopupCloseBehavior, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2,
};
use modoki::ecs::{Color, FieldValue, Value};

use super::choosers::paint_well;
use super::form::Form;
use crate::gui::strips::{cut_right, paint_line};
use crate::gui::theme;

const SIDE: f32 = 190.0;

impl Form<'_> {
    pub(super) fn color(&mut self, ui: &mut Ui, mut rect: Rect, value: &Value) {
        let (own, id) = (Color::from_value(value).unwrap_or_default(), self.id().with("swatch"));
        let digits = cut_right(&mut rect, 72.0);
        cut_right(&mut rect, 3.0);
        let swatch = ui.interact(rect, id, Sense::CLICK);
        let label = format!("Pick {}", self.name);
        swatch.widget_info(|| WidgetInfo::labeled(Role::ColorWell, ui.is_enabled(), &label));
        paint_well(ui, rect, &swatch);
        let color = Color32::from_rgb(own.r, own.g, own.b);
        match self.is_mixed() {
            true => _ = paint_line(ui, rect.shrink2(vec2(5.0, 0.0)), "—", theme::FAINT),
            false => _ = ui.painter().rect_filled(rect.shrink(1.0), 3.0, color),
        }
        let is_dragged = |form: &Self| form.state.dragging.is_some_and(|(it, _)| it == id);
        Popup::menu(&swatch).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            // A grey has no hue, so the one that was picked is kept for as long as it fits.
            let kept = self
                .state
                .picked_color
                .filter(|it| is_dragged(self) || Color32::from(*it) == color);
            if let Some(picked) = pick(ui, kept.unwrap_or(color.into())) {
                let [r, g, b, _] = Color32::from(picked).to_array();
                (self.state.picked_color, self.state.dragging) = (Some(picked), Some((id, 0.0)));
                self.drag_to(Color { r, g, b }.to_value());
            }
        });
        if is_dragged(self) && !ui.input(|input| input.pointer.any_down()) {
            self.finish_drag();
        }

        let shown = Some(format!("#{:06x}", own.to_rgb())).filter(|_| !self.is_mixed());
        let typed = self.text_box(ui, digits, self.id(), shown.as_deref(), false);
        self.take_typed(typed, |text| {
            let spelled = format!("#{}", text.trim().trim_start_matches('#'));
            let color = Color::from_value(&spelled.into()).map(|it| it.to_value());
            color.map_err(|_| format!("`{text}` is no colour; write it as #rrggbb"))
        });
    }
}

/// Gives the colour under the pointer, while that is pressed.
fn pick(ui: &mut Ui, own: HsvaGamma) -> Option<HsvaGamma> {
    let shade = |at: Vec2| HsvaGamma { s: at.x, v: 1.0 - at.y, ..own };
    let shaded = pad(ui, "Shade", SIDE * 0.75, vec2(own.s, 1.0 - own.v), shade);
    ui.add_space(4.0);
    let hue = |at: Vec2| HsvaGamma { h: at.x, s: 1.0, v: 1.0, a: 1.0 };
    let turned = pad(ui, "Hue", 16.0, vec2(own.h, 0.5), hue);
    shaded.map(shade).or(turned.map(|at| HsvaGamma { h: at.x, ..own }))
}

/// A field of colours with a ring at `mark`. Places in it are from 0 to 1.
fn pad(
    ui: &mut Ui,
    label: &str,
    height: f32,
    mark: Vec2,
    color_at: impl Fn(Vec2) -> HsvaGamma,
) -> Option<Vec2> {
    const CELLS: u32 = 12;
    let (rect, response) = ui.allocate_exact_size(vec2(SIDE, height), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, label));
    let mut mesh = Mesh::default();
    for corner in 0..(CELLS + 1).pow(2) {
        let (column, row) = (corner % (CELLS + 1), corner / (CELLS + 1));
        let at = vec2(column as f32, row as f32) / CELLS as f32;
        mesh.colored_vertex(rect.lerp_inside(at), color_at(at).into());
        if column < CELLS && row < CELLS {
            mesh.add_triangle(corner, corner + 1, corner + CELLS + 1);
            mesh.add_triangle(corner + 1, corner + CELLS + 2, corner + CELLS + 1);
        }
    }
    ui.painter().add(mesh);
    for (radius, color) in [(6.0, Color32::BLACK), (4.5, Color32::WHITE)] {
        ui.painter().circle_stroke(rect.lerp_inside(mark), radius, (1.5_f32, color));
    }
    Some((rect.clamp(response.interact_pointer_pos()?) - rect.min) / rect.size())
}

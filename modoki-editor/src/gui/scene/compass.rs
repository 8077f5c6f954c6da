//! The axes in the corner of the 3D view. A click looks along one, and a drag orbits.

use egui::{Align2, Color32, FontId, Pos2, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};
use modoki::glam::{DVec2, DVec3};

use super::lens::Eye;
use super::navigation::{self, Motion};
use crate::gui::theme;
use crate::scene_view::SceneView;

const ARM: f32 = 30.0;
const BALL: f32 = 8.5;
const SIDES: [[&str; 2]; 3] =
    [["the right", "the left"], ["above", "below"], ["the front", "behind"]];

pub(super) fn show(ui: &mut Ui, rect: Rect, eye: Eye) -> SceneView {
    let (center, mut view) = (rect.right_top() + vec2(-52.0, 52.0), eye.view);
    let painter = ui.painter_at(rect);
    let button = |at: Pos2, size: Vec2, label: &str| {
        let response = ui.interact(
            Rect::from_center_size(at, size),
            ui.scope_id().with(label),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
        response.on_hover_text(label)
    };
    let disc = button(center, Vec2::splat(2.0 * (ARM + BALL)), "Drag to orbit");
    let shade = if disc.contains_pointer() || disc.dragged() { 0.7 } else { 0.35 };
    painter.circle_filled(center, ARM + BALL + 2.0, theme::BACKDROP.gamma_multiply(shade));

    let to_view = view.orbit.view().rotation.inverse();
    let mut balls: Vec<_> =
        (0..6).map(|it| (it / 2, it % 2, DVec3::AXES[it / 2] * [1.0, -1.0][it % 2])).collect();
    balls.sort_by(|a, b| (to_view * a.2).z.total_cmp(&(to_view * b.2).z));
    let mut dragged = disc.drag_delta();
    for (axis, side, direction) in balls {
        let (seen, color) = (to_view * direction, theme::AXES[axis]);
        let at = center + vec2(seen.x as f32, -seen.y as f32) * ARM;
        let ball = button(at, Vec2::splat(2.0 * BALL), &format!("Look from {}", SIDES[axis][side]));
        let rim = Stroke::new(1.5_f32, if ball.hovered() { Color32::WHITE } else { color });
        if side == 0 {
            painter.line_segment([center, at], Stroke::new(2.0_f32, color));
            painter.circle(at, BALL - 1.0, color, rim);
            painter.text(
                at,
                Align2::CENTER_CENTER,
                ["X", "Y", "Z"][axis],
                FontId::monospace(11.0),
                Color32::BLACK,
            );
        } else {
            painter.circle(at, BALL - 2.0, color.lerp_to_gamma(theme::BACKDROP, 0.75), rim);
        }
        dragged += ball.drag_delta();
        if ball.clicked() {
            // The one in front hides its opposite, so a second click goes there.
            navigation::look_from(
                &mut view.orbit,
                if seen.z > 0.9999 { -direction } else { direction },
            );
        }
    }
    if dragged != Vec2::ZERO {
        view = navigation::dragged(
            eye,
            Motion::Orbit,
            DVec2::new(dragged.x.into(), dragged.y.into()) * 2.0,
        );
    }

    let below = center + vec2(0.0, ARM + BALL + 14.0);
    let switch = button(below, vec2(80.0, 16.0), "Switch between perspective and orthographic");
    let name = if view.orbit.orthographic { "Orthographic" } else { "Perspective" };
    painter.rect_filled(switch.rect, 8.0, theme::BACKDROP.gamma_multiply(0.6));
    painter.text(
        below,
        Align2::CENTER_CENTER,
        name,
        FontId::proportional(11.0),
        if switch.hovered() { Color32::WHITE } else { theme::TEXT },
    );
    view.orbit.orthographic ^= switch.clicked();
    view
}

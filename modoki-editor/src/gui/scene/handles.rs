//! Draws what can be grabbed or clicked.

use egui::{Align2, Color32, CursorIcon, FontId, Painter, Pos2, Shape, Stroke, StrokeKind, Vec2};
use modoki::glam::DVec2;
use modoki::paint::Rect;

use super::boxes::Edges;
use super::gizmo::{Figure, Gizmo, Handle};
use super::markers::{RADIUS, Spot};
use super::outlines::SELECTION;
use crate::gui::live_picture::to_pos;
use crate::gui::theme;
use crate::scene_view::GizmoMode;

const LIT: Color32 = Color32::from_rgb(0xff, 0xe9, 0x5c);
/// Under lines, so that they show on any colour.
const SHADE: Color32 = Color32::from_black_alpha(110);

/// While `is_held`, the handles other than `lit` fade.
pub(super) fn gizmo(painter: &Painter, gizmo: &Gizmo, lit: Option<Handle>, is_held: bool) {
    for (handle, figure) in gizmo.figures() {
        let fade = if is_held && lit != Some(handle) { 0.25 } else { 1.0 };
        let color = match handle {
            _ if lit == Some(handle) => LIT,
            Handle::Axis(axis) | Handle::Plane(axis) => theme::AXES[axis],
            Handle::Free | Handle::Roll => theme::TEXT,
        };
        let (color, shade) = (color.gamma_multiply(fade), SHADE.gamma_multiply(fade));
        let line = |points: Vec<Pos2>, width: f32| {
            painter.line(points.clone(), Stroke::new(width + 2.0, shade));
            painter.line(points, Stroke::new(width, color));
        };
        match figure {
            Figure::Stem(ends) => {
                let [from, tip] = ends.map(to_pos);
                let (way, rim) = ((tip - from).normalized(), Stroke::new(1.0_f32, shade));
                line(vec![from, tip - way * 6.0], 2.5);
                if gizmo.mode == GizmoMode::Scale {
                    painter.rect(
                        egui::Rect::from_center_size(tip - way * 2.0, Vec2::splat(11.0)),
                        1.0,
                        color,
                        rim,
                        StrokeKind::Outside,
                    );
                } else {
                    let (base, side) = (tip - way * 11.0, way.rot90() * 6.0);
                    painter.add(Shape::convex_polygon(
                        vec![tip + way * 6.0, base - side, base + side],
                        color,
                        rim,
                    ));
                }
            }
            Figure::Patch(corners) => {
                let corners = corners.map(to_pos).to_vec();
                painter.add(Shape::convex_polygon(
                    corners,
                    color.gamma_multiply(0.35),
                    Stroke::new(1.2_f32, color),
                ));
            }
            Figure::Arc(points) => line(
                points.into_iter().map(to_pos).collect(),
                if handle == Handle::Roll { 1.5 } else { 2.5 },
            ),
            Figure::Disc(center, radius) if gizmo.mode == GizmoMode::Rotate => {
                let fill = Color32::from_white_alpha(if lit == Some(handle) { 14 } else { 0 });
                painter.circle(
                    to_pos(center),
                    radius as f32,
                    fill,
                    Stroke::new(1.0_f32, Color32::from_white_alpha(40)),
                );
            }
            Figure::Disc(center, radius) => {
                _ = painter.circle(
                    to_pos(center),
                    radius as f32 - 1.0,
                    shade,
                    Stroke::new(2.0_f32, color),
                )
            }
        }
    }
}

/// The corners and the middles of the edges of a UI node.
pub(super) fn knobs(painter: &Painter, rect: Rect) {
    for place in (0..9).filter(|&it| it != 4) {
        let at =
            rect.min() + rect.size() * DVec2::new(f64::from(place % 3), f64::from(place / 3)) / 2.0;
        let knob = egui::Rect::from_center_size(to_pos(at), Vec2::splat(7.0));
        painter.rect(
            knob,
            1.0,
            Color32::WHITE,
            Stroke::new(1.0_f32, SELECTION),
            StrokeKind::Outside,
        );
    }
}

pub(super) fn cursor_of(Edges(held): Edges) -> CursorIcon {
    match held {
        [[true, true], _] => CursorIcon::Move,
        [_, [false, false]] => CursorIcon::ResizeHorizontal,
        [[false, false], _] => CursorIcon::ResizeVertical,
        [across, down] if across == down => CursorIcon::ResizeNwSe,
        _ => CursorIcon::ResizeNeSw,
    }
}

pub(super) fn spot(painter: &Painter, spot: &Spot, is_selected: bool) {
    let rim = Stroke::new(1.5_f32, if is_selected { SELECTION } else { Color32::TRANSPARENT });
    painter.circle(to_pos(spot.at), RADIUS as f32, theme::BACKDROP.gamma_multiply(0.8), rim);
    painter.text(
        to_pos(spot.at),
        Align2::CENTER_CENTER,
        spot.icon.unicode(),
        FontId::proportional(14.0),
        spot.color,
    );
}

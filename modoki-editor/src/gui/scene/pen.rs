//! Lines over the picture, as egui's shapes.

use egui::{Color32, Pos2, Shape, Stroke};
use modoki::ecs::Color;
use modoki::glam::{DAffine2, DVec2, DVec3};
use modoki::paint::Rect;

use super::lens::Lens;
use crate::gui::live_picture::to_pos;

/// More would slow every frame down, and show nothing but a blur.
const MOST_LINES: usize = 30_000;

pub(super) struct Pen {
    area: Rect,
    pub(super) shapes: Vec<Shape>,
}

impl Pen {
    pub(super) fn new(area: Rect) -> Self {
        Self { area: area.inset(-4.0), shapes: Vec::new() }
    }

    pub(super) fn is_full(&self) -> bool {
        self.shapes.len() >= MOST_LINES
    }

    /// In the window's points. It is cut to the view first, as an end may be too far for an `f32`.
    pub(super) fn line(&mut self, [from, to]: [DVec2; 2], stroke: Stroke) {
        let [at_min, at_max] =
            [self.area.min(), self.area.max()].map(|edge| (edge - from) / (to - from));
        let (enter, leave) =
            (at_min.min(at_max).max_element().max(0.0), at_min.max(at_max).min_element().min(1.0));
        let ends: [Pos2; 2] = [enter, leave].map(|part| to_pos(from.lerp(to, part)));
        if enter < leave && ends.iter().all(|end| end.is_finite()) && !self.is_full() {
            self.shapes.push(Shape::line_segment(ends, stroke));
        }
    }

    pub(super) fn line_in(&mut self, lens: &Lens, ends: [DVec3; 2], stroke: Stroke) {
        lens.project_line(ends).into_iter().for_each(|ends| self.line(ends, stroke));
    }

    pub(super) fn rect(&mut self, rect: Rect, to_window: DAffine2, stroke: Stroke) {
        let (min, max) = (rect.min(), rect.max());
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y)]
            .map(|it| to_window.transform_point2(it));
        (0..4).for_each(|at| self.line([corners[at], corners[(at + 1) % 4]], stroke));
    }
}

pub(super) fn color32(color: Color) -> Color32 {
    Color32::from_rgb(color.r, color.g, color.b)
}

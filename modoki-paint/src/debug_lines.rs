use std::f64::consts::TAU;

use glam::DVec2;
use modoki_ecs::{Color, Entity, ResMut};

use crate::Rect;

const CIRCLE_SIDES: u32 = 48;

/// The resource for lines that last one tick, so a system draws them anew each time it runs.
///
/// They are a logical pixel wide at any zoom, and lie over all else on their canvas.
///
/// ```
/// use glam::DVec2;
/// use modoki_ecs::{Color, ResMut};
/// use modoki_paint::DebugLines2D;
///
/// fn show_reach(mut lines: ResMut<DebugLines2D>) {
///     lines.pen(Color::rgb(0x00ff00)).circle(DVec2::ZERO, 80.0).line(DVec2::ZERO, DVec2::X * 80.0);
/// }
/// ```
#[derive(Debug, Default)]
pub struct DebugLines2D {
    lines: Vec<DebugLine>,
    /// How many were drawn by the simulation. They stay while it is paused.
    simulated: usize,
}

/// Draws into [`DebugLines2D`], in world coordinates.
#[derive(Debug)]
pub struct DebugPen2D<'a> {
    lines: &'a mut Vec<DebugLine>,
    canvas: Option<Entity>,
    color: Color,
}

/// One straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DebugLine {
    /// `None` stands for the window.
    pub canvas: Option<Entity>,
    /// In the canvas's world.
    pub ends: [DVec2; 2],
    /// It is opaque.
    pub color: Color,
}

/// The lines to draw.
pub fn debug_lines(lines: &DebugLines2D) -> &[DebugLine] {
    &lines.lines
}

impl DebugLines2D {
    /// A pen that draws among the entities which are under no canvas.
    pub fn pen(&mut self, color: Color) -> DebugPen2D<'_> {
        DebugPen2D { lines: &mut self.lines, canvas: None, color }
    }

    pub(crate) fn begin_simulation(mut this: ResMut<Self>) {
        this.lines.clear();
    }

    pub(crate) fn end_simulation(mut this: ResMut<Self>) {
        this.simulated = this.lines.len();
    }

    pub(crate) fn begin_presentation(mut this: ResMut<Self>) {
        let simulated = this.simulated;
        this.lines.truncate(simulated);
    }
}

impl DebugPen2D<'_> {
    /// Draws on `canvas` from here on.
    pub fn on(&mut self, canvas: Entity) -> &mut Self {
        self.canvas = Some(canvas);
        self
    }

    /// A straight line.
    pub fn line(&mut self, from: DVec2, to: DVec2) -> &mut Self {
        self.lines.push(DebugLine { canvas: self.canvas, ends: [from, to], color: self.color });
        self
    }

    /// A line through each point in turn.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = DVec2>) -> &mut Self {
        points.into_iter().reduce(|from, to| {
            self.line(from, to);
            to
        });
        self
    }

    /// The outline of a rectangle.
    pub fn rect(&mut self, rect: Rect) -> &mut Self {
        let (min, max) = (rect.min(), rect.max());
        self.polyline([min, min.with_x(max.x), max, max.with_x(min.x), min])
    }

    /// The outline of a circle.
    pub fn circle(&mut self, center: DVec2, radius: f64) -> &mut Self {
        let angles = (0..=CIRCLE_SIDES).map(|side| TAU * f64::from(side) / f64::from(CIRCLE_SIDES));
        self.polyline(angles.map(|angle| center + DVec2::from_angle(angle) * radius))
    }
}

use std::f64::consts::TAU;

use glam::{DAffine3, DVec2, DVec3};
use modoki_ecs::{Color, ResMut};
use modoki_frame::{App, IntoSystemConfig, Priority};

const CIRCLE_SIDES: f64 = 48.0;

/// The resource for lines that last one tick, so a system draws them anew each time it runs.
///
/// They are one pixel wide, and take no light, shadow or fog. While the simulation is paused, the
/// lines of its last tick stay.
///
/// ```
/// use glam::DVec3;
/// use modoki_ecs::{Color, ResMut};
/// use modoki_model::DebugLines3D;
///
/// fn show_reach(mut lines: ResMut<DebugLines3D>) {
///     lines.pen(Color::rgb(0x00ff00)).sphere(DVec3::ZERO, 2.0).on_top().line(DVec3::ZERO, DVec3::X);
/// }
/// ```
#[derive(Debug, Default)]
pub struct DebugLines3D {
    lines: Vec<DebugLine3D>,
    /// How many were drawn by the simulation.
    simulated: usize,
}

/// Draws into [`DebugLines3D`], in world space unless it is [placed](Self::within).
#[derive(Debug)]
pub struct DebugPen3D<'a> {
    lines: &'a mut Vec<DebugLine3D>,
    space: DAffine3,
    color: Color,
    is_on_top: bool,
}

/// One straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine3D {
    /// In world space.
    pub ends: [DVec3; 2],
    /// It is opaque.
    pub color: Color,
    /// Whether it shows through what is in front of it.
    pub is_on_top: bool,
}

impl DebugLines3D {
    /// A pen whose lines are hidden by what is in front of them.
    pub fn pen(&mut self, color: Color) -> DebugPen3D<'_> {
        DebugPen3D { lines: &mut self.lines, space: DAffine3::IDENTITY, color, is_on_top: false }
    }

    /// The lines, in the order they were drawn.
    pub fn lines(&self) -> &[DebugLine3D] {
        &self.lines
    }

    /// Erases every line.
    pub fn clear(&mut self) {
        self.lines.clear();
        self.simulated = 0;
    }

    pub(crate) fn add_to(app: &mut App) {
        let clear = |mut this: ResMut<Self>| this.clear();
        let keep = |mut this: ResMut<Self>| this.simulated = this.lines.len();
        let trim = |mut this: ResMut<Self>| {
            let simulated = this.simulated;
            this.lines.truncate(simulated);
        };
        app.insert_resource(Self::default())
            .add_system(Priority::TIME, clear.named("engine.debugLines3d.clear"))
            .add_system(Priority::TRANSFORM - 1, keep.named("engine.debugLines3d.keep"))
            .add_system(Priority::TRANSFORM, trim.named("engine.debugLines3d.trim"));
    }
}

impl DebugPen3D<'_> {
    /// From here on, lines show through what is in front of them.
    pub fn on_top(&mut self) -> &mut Self {
        self.is_on_top = true;
        self
    }

    /// From here on, points are in the space that `world_from_local` places.
    pub fn within(&mut self, world_from_local: DAffine3) -> &mut Self {
        self.space = world_from_local;
        self
    }

    /// A straight line.
    pub fn line(&mut self, from: DVec3, to: DVec3) -> &mut Self {
        let ends = [from, to].map(|end| self.space.transform_point3(end));
        self.lines.push(DebugLine3D { ends, color: self.color, is_on_top: self.is_on_top });
        self
    }

    /// A line through each point in turn.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = DVec3>) -> &mut Self {
        let mut points = points.into_iter();
        if let Some(first) = points.next() {
            points.fold(first, |from, to| {
                self.line(from, to);
                to
            });
        }
        self
    }

    /// The twelve edges of a box.
    pub fn cuboid(&mut self, center: DVec3, half_size: DVec3) -> &mut Self {
        for axis in 0..3 {
            let [along, a, b] = [0, 1, 2].map(|next| DVec3::AXES[(axis + next) % 3] * half_size);
            for side in [a + b, a - b, b - a, -a - b] {
                self.line(center + side - along, center + side + along);
            }
        }
        self
    }

    /// Part of an ellipse: it starts at `center + from`, and is at `center + towards` after a
    /// quarter turn. `angle` is in radians, and at most a whole turn either way.
    pub fn arc(&mut self, center: DVec3, from: DVec3, towards: DVec3, angle: f64) -> &mut Self {
        let angle = angle.clamp(-TAU, TAU);
        let sides = (angle.abs() / TAU * CIRCLE_SIDES).ceil().max(1.0);
        self.polyline((0..=sides as u32).map(|side| {
            let heading = DVec2::from_angle(angle * f64::from(side) / sides);
            center + from * heading.x + towards * heading.y
        }))
    }

    /// A circle that faces `normal`.
    pub fn circle(&mut self, center: DVec3, normal: DVec3, radius: f64) -> &mut Self {
        let (from, towards) = normal.normalize_or(DVec3::Y).any_orthonormal_pair();
        self.arc(center, from * radius, towards * radius, TAU)
    }

    /// A circle round each of the three axes.
    pub fn sphere(&mut self, center: DVec3, radius: f64) -> &mut Self {
        DVec3::AXES.into_iter().fold(self, |pen, axis| pen.circle(center, axis, radius))
    }
}

#[cfg(test)]
mod tests {
    use modoki_frame::PlayState;

    use super::*;

    #[test]
    fn lines_last_a_tick_and_those_of_the_simulation_outlast_a_pause() {
        let mut app = App::new();
        DebugLines3D::add_to(&mut app);
        for (name, priority) in [("early", Priority::GAME), ("late", Priority::PROJECTION)] {
            let draw = |mut lines: ResMut<DebugLines3D>| {
                lines.pen(Color::WHITE).line(DVec3::ZERO, DVec3::X);
            };
            app.add_system(priority, draw.named(name));
        }
        for state in [PlayState::Playing, PlayState::Playing, PlayState::Paused, PlayState::Paused]
        {
            app.insert_resource(state).start();
            if state == PlayState::Playing {
                app.tick();
            } else {
                app.poll();
            }
            app.stop();
            assert_eq!(app.world().resource::<DebugLines3D>().unwrap().lines().len(), 2);
        }
    }

    #[test]
    fn shapes_lie_where_the_pen_is_placed() {
        let (mut lines, center) = (DebugLines3D::default(), DVec3::new(1e7, 0.0, 2.0));
        let mut pen = lines.pen(Color::WHITE);
        pen.within(DAffine3::from_translation(center));
        pen.cuboid(DVec3::ZERO, DVec3::new(1.0, 2.0, 2.0)).on_top().sphere(DVec3::ZERO, 3.0);
        let is_three_away = |end: &DVec3| (end.distance(center) - 3.0).abs() < 1e-6;
        assert!(lines.lines().iter().flat_map(|line| &line.ends).all(is_three_away));
        let on_top = lines.lines().iter().filter(|line| line.is_on_top).count();
        assert_eq!((lines.lines().len(), on_top), (12 + 3 * 48, 3 * 48));
    }
}

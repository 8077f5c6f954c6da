//! What the pointer's way, from where it took hold of a handle, asks for.

use std::f64::consts::TAU;
use std::fmt;

use modoki::glam::{DMat3, DVec2, DVec3};

use super::{Gizmo, Handle, REACH, tidy};
use crate::scene_view::{GizmoMode, Steps};

/// Of the whole drag so far, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::gui::scene) enum Change {
    Move(DVec3),
    /// About the gizmo's origin.
    Turn {
        axis: DVec3,
        angle: f64,
    },
    /// Factors along the gizmo's axes, from its origin.
    Stretch(DVec3),
}

pub(in crate::gui::scene) struct Drag {
    /// As it was when the drag began.
    pub(in crate::gui::scene) gizmo: Gizmo,
    pub(in crate::gui::scene) handle: Handle,
    start: DVec2,
    /// Kept, so that a ring can go round more than once.
    angle: f64,
}

impl Drag {
    pub(in crate::gui::scene) fn new(gizmo: Gizmo, handle: Handle, start: DVec2) -> Self {
        Self { gizmo, handle, start, angle: 0.0 }
    }

    /// `None` where the pointer is beyond the horizon of what it drags along.
    ///
    /// Without `steps` it still rounds, finer than a point, so that files get short numbers.
    pub(in crate::gui::scene) fn to(&mut self, at: DVec2, steps: Option<Steps>) -> Option<Change> {
        let Gizmo { lens, origin, .. } = &self.gizmo;
        Some(match self.gizmo.mode {
            GizmoMode::Translate => {
                let coarse = steps.map(|it| if lens.is_flat() { it.pixels } else { it.units });
                Change::Move(self.shift(at, coarse.unwrap_or(fine_step(lens.unit_at(*origin))))?)
            }
            GizmoMode::Rotate => {
                let (axis, angle) = self.turn(at)?;
                let degrees = round_to(angle.to_degrees(), steps.map_or(0.1, |it| it.degrees));
                Change::Turn { axis, angle: degrees.to_radians() }
            }
            GizmoMode::Scale => {
                let step = steps.map_or(0.01, |it| it.scale);
                // It stops short of zero, which nothing could be scaled back from.
                let factor = (1.0 + round_to(self.growth(at)?, step)).max(step.clamp(0.01, 1.0));
                Change::Stretch(DVec3::select(
                    self.held_axes().into(),
                    DVec3::splat(factor),
                    DVec3::ONE,
                ))
            }
        })
    }

    fn held_axes(&self) -> [bool; 3] {
        [0, 1, 2].map(|axis| match self.handle {
            Handle::Axis(held) => axis == held,
            Handle::Plane(normal) => axis != normal,
            Handle::Free | Handle::Roll => axis != 2 || !self.gizmo.lens.is_flat(),
        })
    }

    /// How far the grabbed point has gone, within what the handle allows.
    fn travel(&self, at: DVec2) -> Option<DVec3> {
        let Gizmo { lens, origin, axes, .. } = &self.gizmo;
        let under = |at: DVec2| match self.handle {
            Handle::Axis(axis) => {
                // The pointer counts where it is nearest to the axis on the screen.
                let (axis, center) = (axes.col(axis), lens.project(*origin)?);
                let seen = lens.project(origin + axis * self.gizmo.length())? - center;
                let ray = lens.ray(center + (at - center).project_onto(seen));
                let point = ray.hit_plane(*origin, lens.sight_of(*origin).reject_from(axis))?;
                Some((point - origin).project_onto(axis))
            }
            Handle::Plane(normal) => lens.ray(at).hit_plane(*origin, axes.col(normal)),
            Handle::Free | Handle::Roll => lens.ray(at).hit_plane(*origin, lens.forward()),
        };
        Some(under(at)? - under(self.start)?).filter(|it| it.is_finite())
    }

    /// Along the world's axes it lands on the grid. Along others it goes in whole steps.
    fn shift(&self, at: DVec2, step: f64) -> Option<DVec3> {
        let Gizmo { origin, axes, .. } = self.gizmo;
        let base = if axes.abs_diff_eq(DMat3::IDENTITY, 1e-12) { origin } else { DVec3::ZERO };
        let rounded =
            (base + axes.transpose() * self.travel(at)?).map(|it| round_to(it, step)) - base;
        Some(axes * DVec3::select(self.held_axes().into(), rounded, DVec3::ZERO))
    }

    fn turn(&mut self, at: DVec2) -> Option<(DVec3, f64)> {
        let Gizmo { lens, origin, axes, .. } = &self.gizmo;
        let axis = match self.handle {
            Handle::Axis(axis) => axes.col(axis),
            Handle::Roll => lens.forward(),
            _ => {
                let travel = self.travel(at)?;
                return Some((
                    travel.cross(lens.forward()).normalize_or(DVec3::Y),
                    travel.length() / self.gizmo.length(),
                ));
            }
        };
        if axis.dot(lens.sight_of(*origin)).abs() < 0.3 {
            // A ring that is seen edge on has no inside to circle, so it is pushed along.
            let spoke = self.gizmo.nearest_spoke(axis);
            let way = lens.project(origin + axis.cross(spoke) * self.gizmo.length())?
                - lens.project(*origin)?;
            return Some((axis, (at - self.start).dot(way.try_normalize()?) / REACH));
        }
        let spoke = |at| Some(lens.ray(at).hit_plane(*origin, axis)? - origin);
        let (from, to) = (spoke(self.start)?, spoke(at)?);
        let angle = axis.dot(from.cross(to)).atan2(from.dot(to));
        self.angle = angle + round_to(self.angle - angle, TAU);
        Some((axis, self.angle))
    }

    /// 1 doubles the size.
    fn growth(&self, at: DVec2) -> Option<f64> {
        let outward = match self.handle {
            Handle::Axis(axis) => self.gizmo.axes.col(axis),
            Handle::Plane(normal) => self.gizmo.sides(normal).into_iter().sum(),
            _ => return Some((at - self.start).dot(DVec2::new(1.0, -1.0)) / REACH),
        };
        Some(self.travel(at)?.dot(outward) / self.gizmo.length())
    }
}

/// A step that is not above zero leaves the value alone.
pub(in crate::gui::scene) fn round_to(value: f64, step: f64) -> f64 {
    if step > 0.0 { (value / step).round() * step } else { value }
}

/// The greatest power of ten that is no longer than `unit`.
pub(in crate::gui::scene) fn fine_step(unit: f64) -> f64 {
    10.0_f64.powf((unit.log10() + 1e-9).floor())
}

/// For the label beside the pointer.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Move(by) => {
                let moved = "XYZ"
                    .chars()
                    .zip(by.to_array())
                    .map(|(name, it)| (name, tidy(round_to(it, 1e-3))));
                let parts: Vec<_> = moved
                    .filter(|it| it.1 != 0.0)
                    .map(|(name, it)| format!("{name} {it:+}"))
                    .collect();
                f.write_str(&if parts.is_empty() { "0".to_owned() } else { parts.join("   ") })
            }
            Self::Turn { angle, .. } => write!(f, "{}°", tidy(angle.to_degrees())),
            Self::Stretch(by) => write!(
                f,
                "× {}",
                tidy(by.to_array().into_iter().find(|it| *it != 1.0).unwrap_or(1.0))
            ),
        }
    }
}

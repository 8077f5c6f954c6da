//! Between a `Transform` and a pose in the plane. Depth, and turns about X and Y, play no part.

use std::f64::consts::TAU;

use glam::{DAffine3, DMat2, DVec2, Vec2, Vec3Swizzles};
use modoki_transform::{Transform, math};
use rapier2d::math::Rotation;

/// An entity's pose in the world.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) position: DVec2,
    pub(super) rotation: Rotation,
    pub(super) scale: DVec2,
}

/// Where the X axis pointed before a step, and after it.
pub(super) type Turn = [Vec2; 2];

fn flat(parent: &DAffine3) -> DMat2 {
    DMat2::from_cols(parent.matrix3.x_axis.xy(), parent.matrix3.y_axis.xy())
}

fn inverse(parent: &DAffine3) -> Option<DMat2> {
    Some(flat(parent)).filter(|flat| flat.determinant() != 0.0).map(|flat| flat.inverse())
}

fn direction(rotation: Rotation) -> DVec2 {
    DVec2::new(rotation.cos().into(), rotation.sin().into())
}

impl Placement {
    /// Its rotation is that of its X axis. Any shear is dropped.
    pub(super) fn of(parent: Option<&DAffine3>, local: &Transform) -> Self {
        let (mut position, mut scale) = (local.position.xy(), local.scale.xy());
        let mut right = DVec2::from_angle(local.rotation.z);
        if let Some(parent) = parent {
            let (x, y) = (flat(parent) * right, flat(parent) * right.perp());
            position = flat(parent) * position + parent.translation.xy();
            right = x.normalize_or(right);
            scale *= DVec2::new(x.length(), right.perp_dot(y));
        }
        let rotation = Rotation::from_cos_sin_unchecked(right.x as f32, right.y as f32);
        Self { position, rotation, scale }
    }

    /// The pose of `local` in the frame of a body that has this scale.
    pub(super) fn within(scale: DVec2, local: &Transform) -> Self {
        Self::of(Some(&DAffine3::from_scale(scale.extend(1.0))), local)
    }

    /// Does nothing under a parent that has no area.
    #[inline]
    pub(super) fn write_position(local: &mut Transform, parent: Option<&DAffine3>, world: DVec2) {
        let position = parent.map_or(Some(world), |parent| {
            Some(inverse(parent)? * (world - parent.translation.xy())).filter(|it| it.is_finite())
        });
        if let Some(position) = position {
            local.position = position.extend(local.position.z);
        }
    }

    /// Always one, since a turn of zero adds nothing and costs less than asking.
    #[inline]
    pub(super) fn turn(from: Rotation, to: Rotation) -> Option<Turn> {
        Some([Vec2::new(from.cos(), from.sin()), Vec2::new(to.cos(), to.sin())])
    }

    /// Whether they differ by no more than the rounding of an `f32`.
    pub(super) fn is_same_rotation(a: Rotation, b: Rotation) -> bool {
        direction(a).abs_diff_eq(direction(b), 1e-6)
    }

    pub(super) fn write_rotation(local: &mut Transform, parent: &DAffine3, world: Rotation) {
        let Some(right) = inverse(parent).map(|inverse| inverse * direction(world)) else { return };
        let turn = math::atan2(right.y, right.x) - local.rotation.z;
        let turn = turn - (turn / TAU).round() * TAU;
        // Less than this is the rounding of an `f32`.
        if turn.abs() > 1e-6 {
            local.rotation.z += turn;
        }
    }
}

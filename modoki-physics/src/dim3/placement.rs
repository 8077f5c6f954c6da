//! Between a `Transform` and a rigid pose in space.

use glam::{DAffine3, DMat3, DQuat, DVec3, Quat};
use modoki_transform::__private::angles_of;
use modoki_transform::Transform;

/// An entity's pose in the world.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) position: DVec3,
    pub(super) rotation: Quat,
    pub(super) scale: DVec3,
}

/// The rotation that a step has ended in.
pub(super) type Turn = Quat;

/// Keeps the line of X and the plane of X and Y. So under any parent, mirrored or unevenly scaled,
/// going to the world and back gives the rotation that one began with.
fn straighten(frame: &DMat3) -> Option<DMat3> {
    let x = frame.x_axis.try_normalize()?;
    let y = frame.y_axis.reject_from_normalized(x).try_normalize()?;
    Some(DMat3::from_cols(x, y, x.cross(y)))
}

fn inverse(parent: &DAffine3) -> Option<DMat3> {
    (parent.matrix3.determinant() != 0.0).then(|| parent.matrix3.inverse())
}

#[inline]
fn matrix(rotation: Quat) -> DMat3 {
    DMat3::from_quat(rotation.as_dquat().normalize())
}

impl Placement {
    /// Any shear is dropped.
    pub(super) fn of(parent: Option<&DAffine3>, local: &Transform) -> Self {
        let (mut position, mut turn, mut scale) = (local.position, local.quat(), local.scale);
        if let Some(parent) = parent {
            let frame = parent.matrix3 * DMat3::from_quat(turn);
            let axes = straighten(&frame).unwrap_or_default();
            position = parent.transform_point3(position);
            turn = DQuat::from_mat3(&axes);
            scale *= DVec3::from_array([0, 1, 2].map(|axis| frame.col(axis).dot(axes.col(axis))));
        }
        Self { position, rotation: turn.as_quat(), scale }
    }

    /// The pose of `local` in the frame of a body that has this scale.
    pub(super) fn within(scale: DVec3, local: &Transform) -> Self {
        Self::of(Some(&DAffine3::from_scale(scale)), local)
    }

    /// Does nothing under a parent that has no volume.
    #[inline]
    pub(super) fn write_position(local: &mut Transform, parent: Option<&DAffine3>, world: DVec3) {
        let position = parent.map_or(Some(world), |parent| {
            Some(inverse(parent)? * (world - parent.translation)).filter(|it| it.is_finite())
        });
        local.position = position.unwrap_or(local.position);
    }

    #[inline]
    pub(super) fn turn(from: Quat, to: Quat) -> Option<Turn> {
        (from != to).then_some(to)
    }

    /// Whether they differ by no more than the rounding of an `f32`.
    pub(super) fn is_same_rotation(a: Quat, b: Quat) -> bool {
        a.abs_diff_eq(b, 1e-6) || a.abs_diff_eq(-b, 1e-6)
    }

    pub(super) fn write_rotation(local: &mut Transform, parent: &DAffine3, world: Quat) {
        if let Some(axes) =
            inverse(parent).and_then(|inverse| straighten(&(inverse * matrix(world))))
        {
            // Less than this is the rounding of an `f32`, which at a pole would upset two angles.
            if !axes.abs_diff_eq(DMat3::from_quat(local.quat()), 1e-6) {
                local.rotation = angles_of(&axes, local.rotation);
            }
        }
    }
}

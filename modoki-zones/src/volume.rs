//! A zone as it stands in the world.

use glam::{DAffine3, DMat3, DVec2, DVec3, Vec3Swizzles};
use modoki_transform::Transform;

use crate::bounds_tree::Bounds;
use crate::{ZoneShape2D, ZoneShape3D};

/// Stands for no limit along an axis. Unlike infinity, zero times it is zero.
const ENDLESS: f64 = 1e15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Box,
    Cylinder,
    /// A sphere is one whose half height is its radius.
    Capsule,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Volume {
    pub(crate) form: Form,
    pub(crate) center: DVec3,
    pub(crate) axes: DMat3,
    /// A round form's radius is `x`.
    pub(crate) half_size: DVec3,
    pub(crate) is_2d: bool,
}

fn capsule(radius: f64, height: f64) -> (Form, DVec3) {
    (Form::Capsule, DVec3::new(radius, radius.max(height / 2.0), radius))
}

impl Volume {
    pub(crate) fn in_2d(shape: ZoneShape2D, pose: &DAffine3) -> Self {
        let (x, y) = (pose.matrix3.x_axis.xy(), pose.matrix3.y_axis.xy());
        let right = x.normalize_or(DVec2::X);
        let (form, half_size) = match shape {
            ZoneShape2D::Circle => capsule(x.length(), 0.0),
            ZoneShape2D::Box => (Form::Box, DVec3::new(x.length(), y.length(), 0.0) / 2.0),
            ZoneShape2D::Capsule => capsule(x.length(), y.length()),
        };
        // With no Z axis, an occupant's depth plays no part.
        let axes = DMat3::from_cols(right.extend(0.0), right.perp().extend(0.0), DVec3::ZERO);
        Self { form, center: pose.translation, axes, half_size, is_2d: true }
    }

    pub(crate) fn in_3d(shape: ZoneShape3D, pose: &DAffine3) -> Self {
        let pose = Transform::from_matrix(pose);
        let size = pose.scale.abs();
        let (form, half_size) = match shape {
            ZoneShape3D::Sphere => capsule(size.x, 0.0),
            ZoneShape3D::Circle => (Form::Cylinder, size.xxx().with_y(ENDLESS)),
            ZoneShape3D::Cylinder => (Form::Cylinder, size.xxx().with_y(size.y / 2.0)),
            ZoneShape3D::Capsule => capsule(size.x, size.y),
            ZoneShape3D::Box => (Form::Box, size / 2.0),
            ZoneShape3D::Plane => (Form::Box, (size / 2.0).with_y(ENDLESS)),
        };
        let axes = pose.with_scale(DVec3::ONE).matrix().matrix3;
        Self { form, center: pose.position, axes, half_size, is_2d: false }
    }

    pub(crate) fn is_endless(&self) -> bool {
        self.half_size.y == ENDLESS
    }

    /// The boundary counts as inside.
    pub(crate) fn contains(&self, point: DVec3) -> bool {
        let (local, half) = ((self.axes.transpose() * (point - self.center)).abs(), self.half_size);
        match self.form {
            Form::Box => local.cmple(half).all(),
            Form::Cylinder => local.y <= half.y && local.xz().length() <= half.x,
            Form::Capsule => {
                local.with_y((local.y - (half.y - half.x)).max(0.0)).length() <= half.x
            }
        }
    }

    pub(crate) fn bounds(&self) -> Bounds {
        // The margin keeps rounding from cutting off a point that `contains` takes.
        let reach = self.axes.abs() * self.half_size * (1.0 + 1e-9) + self.center.abs() * 1e-12;
        let reach = if self.is_2d { reach.with_z(f64::INFINITY) } else { reach };
        Bounds { min: self.center - reach, max: self.center + reach }
    }
}

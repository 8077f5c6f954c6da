//! Euler angles in XYZ order, to and from matrices.

use std::f64::consts::{PI, TAU};

use glam::{DMat3, DVec3};

use crate::dial::{Real, sin_cos};

/// The sines and cosines of three Euler angles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SinCos {
    pub(crate) sin: DVec3,
    pub(crate) cos: DVec3,
}

impl SinCos {
    #[cfg(feature = "ecs")]
    pub(crate) const NONE: Self = Self { sin: DVec3::ZERO, cos: DVec3::ONE };

    #[inline(always)]
    pub(crate) fn of(angles: DVec3) -> Self {
        let (x, y, z) = (sin_cos(angles.x), sin_cos(angles.y), sin_cos(angles.z));
        Self { sin: DVec3::new(x.0, y.0, z.0), cos: DVec3::new(x.1, y.1, z.1) }
    }

    #[inline(always)]
    pub(crate) fn matrix(&self, scale: DVec3) -> DMat3 {
        DMat3::from_cols_array(&axes(self.sin.into(), self.cos.into(), scale.into()))
    }
}

/// Rx · Ry · Rz by columns, each of which is then scaled.
#[inline(always)]
pub(crate) fn axes<R: Real>(
    [sx, sy, sz]: [R; 3],
    [cx, cy, cz]: [R; 3],
    [x, y, z]: [R; 3],
) -> [R; 9] {
    let (sx_sy, cx_sy) = (sx * sy, cx * sy);
    [
        cy * cz * x,
        (cx * sz + sx_sy * cz) * x,
        (sx * sz - cx_sy * cz) * x,
        -cy * sz * y,
        (cx * cz - sx_sy * sz) * y,
        (sx * cz + cx_sy * sz) * y,
        sy * z,
        -sx * cy * z,
        cx * cy * z,
    ]
}

/// Of all the angles that give `rotation`, those closest to `near`.
#[cfg_attr(not(feature = "ecs"), expect(unreachable_pub))]
pub fn angles_of(rotation: &DMat3, near: DVec3) -> DVec3 {
    let near = if near.is_finite() { near } else { DVec3::ZERO };
    let DMat3 { x_axis, y_axis, z_axis } = rotation;
    let from_pole = (z_axis.y * z_axis.y + z_axis.z * z_axis.z).sqrt();
    let (x, (sin_x, cos_x)) = if from_pole > 0.1 {
        (libm::atan2(-z_axis.y, z_axis.z), (-z_axis.y / from_pole, z_axis.z / from_pole))
    } else {
        // X stays as it is if it fits within rounding. At a pole, where X and Z turn about one
        // line, any X does.
        let (sin_x, cos_x) = sin_cos(near.x);
        let fits = (cos_x * z_axis.y + sin_x * z_axis.z).abs() <= 1e-12;
        let x = if fits { near.x } else { libm::atan2(-z_axis.y, z_axis.z) };
        (x, sin_cos(x))
    };
    // Solving for the others with X known stays exact near a pole, where X alone is mostly noise.
    let y = libm::atan2(z_axis.x, cos_x * z_axis.z - sin_x * z_axis.y);
    let z = libm::atan2(cos_x * x_axis.y + sin_x * x_axis.z, cos_x * y_axis.y + sin_x * y_axis.z);

    let mut angles = DVec3::new(x, y, z);
    // After a small turn, no other solution can be closer.
    if angles.distance_squared(near) > 1.0 {
        let toward_near = |angles: DVec3| angles + ((near - angles) / TAU).round() * TAU;
        let [direct, flipped] = [angles, DVec3::new(x + PI, PI - y, z + PI)].map(toward_near);
        let is_flipped = flipped.distance_squared(near) < direct.distance_squared(near);
        angles = if is_flipped { flipped } else { direct };
    }
    keep_unless_changed(near, angles, DVec3::splat(1e-14))
}

/// Takes `new`, except where it differs from `old` by no more than rounding would explain.
pub(crate) fn keep_unless_changed(old: DVec3, new: DVec3, tolerance: DVec3) -> DVec3 {
    DVec3::select((new - old).abs().cmple(tolerance), old, new)
}

//! Euler angles in XYZ order, to and from matrices.

use std::f64::consts::{PI, TAU};

use glam::{DMat3, DQuat, DVec3};

use crate::dial::{LARGEST, Mark, sin_cos};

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

    /// Rx · Ry · Rz, with each column then scaled.
    #[inline(always)]
    pub(crate) fn matrix(&self, scale: DVec3) -> DMat3 {
        let Self { sin: s, cos: c } = self;
        let (sx_sy, cx_sy) = (s.x * s.y, c.x * s.y);
        DMat3::from_cols(
            DVec3::new(c.y * c.z, c.x * s.z + sx_sy * c.z, s.x * s.z - cx_sy * c.z) * scale.x,
            DVec3::new(-c.y * s.z, c.x * c.z - sx_sy * s.z, s.x * c.z + cx_sy * s.z) * scale.y,
            DVec3::new(s.y, -s.x * c.y, c.x * c.y) * scale.z,
        )
    }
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

/// As [`angles_of`], for a quaternion of any length but zero. It is much quicker when each angle
/// has changed by less than a sixth of a radian, as in a step of physics.
#[cfg_attr(not(feature = "ecs"), allow(unreachable_pub, dead_code))]
#[inline]
pub fn angles_after_step(rotation: DQuat, before: DVec3) -> DVec3 {
    let DQuat { x, y, z, w } = rotation;
    // Five entries of its matrix, each times the square of its length, which no angle depends on.
    let (outer, inner) = (w * w - y * y, x * x - z * z);
    let (sin_x_cos_y, cos_x_cos_y) = (2.0 * (w * x - y * z), outer - inner);
    let (sin_z_cos_y, cos_z_cos_y) = (2.0 * (w * z - x * y), outer + inner);
    let sin_y = 2.0 * (x * z + w * y);
    let from_pole = (sin_x_cos_y * sin_x_cos_y + cos_x_cos_y * cos_x_cos_y).sqrt();

    let x = Mark::nearest(before.x).angle_of_line(sin_x_cos_y, cos_x_cos_y);
    let z = Mark::nearest(before.z).angle_of_line(sin_z_cos_y, cos_z_cos_y);
    // Beyond a pole the cosine of Y is negative, and turns both of those vectors round.
    let y = Mark::nearest(before.y).angle_of_line(sin_y, from_pole.copysign(x.sense));
    let is_small_step = x.is_within_reach & y.is_within_reach & z.is_within_reach;
    let is_consistent = (x.sense * z.sense > 0.0) & (y.sense > 0.0);
    let is_precise = (from_pole > 1e-3 * y.sense) & (before.length_squared() < LARGEST * LARGEST);
    if is_small_step & is_consistent & is_precise {
        DVec3::new(x.angle, y.angle, z.angle)
    } else {
        angles_of(&DMat3::from_quat(rotation.normalize()), before)
    }
}

/// Takes `new`, except where it differs from `old` by no more than rounding would explain.
pub(crate) fn keep_unless_changed(old: DVec3, new: DVec3, tolerance: DVec3) -> DVec3 {
    DVec3::select((new - old).abs().cmple(tolerance), old, new)
}

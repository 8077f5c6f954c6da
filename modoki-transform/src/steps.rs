//! Moves Euler angles on by the small turns that steps of physics make. Whole turns add up.

use glam::{DMat3, DQuat, DVec3, Quat, Vec2};

use crate::dial::{LARGEST, Mark, Real};
use crate::euler::angles_of;
#[cfg(target_arch = "x86_64")]
use crate::four::{Avx, Four};

/// What a step has done to a rotation.
pub trait Step: Copy {
    /// Moves `angles` on by it.
    fn follow(self, angles: &mut DVec3);

    /// Gives the same bits as four calls of `follow`. It does nothing unless all are small.
    #[cfg(target_arch = "x86_64")]
    fn follow_four(avx: Avx, steps: &mut [(Self, &mut DVec3); 4]) -> Option<()>;
}

/// Moves each set of angles on by the step beside it.
#[inline(never)]
pub fn follow_steps<S: Step>(steps: &mut [(S, &mut DVec3)]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx) = Avx::detect() {
        let (fours, rest) = steps.as_chunks_mut();
        avx.run(
            #[inline(always)]
            || {
                for four in fours {
                    if S::follow_four(avx, four).is_none() {
                        one_by_one(four);
                    }
                }
            },
        );
        return one_by_one(rest);
    }
    one_by_one(steps);
}

#[inline(never)]
fn one_by_one<S: Step>(steps: &mut [(S, &mut DVec3)]) {
    steps.iter_mut().for_each(|(step, angles)| step.follow(angles));
}

/// The first numbers of four steps, their second numbers, and so on.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn across<S: Copy>(
    avx: Avx,
    [a, b, c, d]: &[(S, &mut DVec3); 4],
    numbers: impl Fn(S) -> [f32; 4],
) -> [Four; 4] {
    let [a, b, c, d] = [numbers(a.0), numbers(b.0), numbers(c.0), numbers(d.0)];
    Four::transposed([avx.widen(a), avx.widen(b), avx.widen(c), avx.widen(d)])
}

/// In the plane, a step is where the X axis pointed before it, and after it.
impl Step for [Vec2; 2] {
    #[inline]
    fn follow(self, angles: &mut DVec3) {
        let [from, to] = self.map(|axis| axis.as_dvec2());
        angles.z += small_turn(from.into(), to.into())
            .unwrap_or_else(|| libm::atan2(from.perp_dot(to), from.dot(to)));
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn follow_four(avx: Avx, steps: &mut [(Self, &mut DVec3); 4]) -> Option<()> {
        let [x, y, to_x, to_y] = across(avx, steps, |[from, to]| [from.x, from.y, to.x, to.y]);
        for ((_, angles), turn) in steps.iter_mut().zip(small_turn([x, y], [to_x, to_y])?.lanes()) {
            angles.z += turn;
        }
        Some(())
    }
}

/// `None` from a twentieth of a radian up. Below that, the series is exact to 1e-12.
#[inline(always)]
fn small_turn<R: Real>([from_x, from_y]: [R; 2], [to_x, to_y]: [R; 2]) -> Option<R> {
    let (sin, cos) = (from_x * to_y - from_y * to_x, from_x * to_x + from_y * to_y);
    let tan = sin / cos;
    let square = tan * tan;
    let series = square * (square * (square * (-1.0 / 7.0) + 0.2) - 1.0 / 3.0) + 1.0;
    (square.is_below(0.05 * 0.05) & (-cos).is_below(0.0)).then_some(tan * series)
}

/// In space, a step is the rotation that it ends in.
impl Step for Quat {
    #[inline]
    fn follow(self, angles: &mut DVec3) {
        *angles = angles_after_step(self.as_dquat(), *angles);
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn follow_four(avx: Avx, steps: &mut [(Self, &mut DVec3); 4]) -> Option<()> {
        let rotation = across(avx, steps, |rotation| rotation.to_array());
        let [(_, a), (_, b), (_, c), (_, d)] = &*steps;
        let [x, y, z] = small_step(rotation, avx.by_axis([a, b, c, d]))?;
        for (lane, (_, angles)) in steps.iter_mut().enumerate() {
            **angles = DVec3::new(x.lanes()[lane], y.lanes()[lane], z.lanes()[lane]);
        }
        Some(())
    }
}

/// As [`angles_of`], for a quaternion of any length but zero. It is much quicker when each angle
/// has changed by less than a sixth of a radian.
#[inline]
pub(crate) fn angles_after_step(rotation: DQuat, before: DVec3) -> DVec3 {
    match small_step(rotation.to_array(), before.into()) {
        Some(angles) => angles.into(),
        None => angles_of(&DMat3::from_quat(rotation.normalize()), before),
    }
}

/// `None` if the step is too large, or too near a pole.
#[inline(always)]
fn small_step<R: Real>([x, y, z, w]: [R; 4], before: [R; 3]) -> Option<[R; 3]> {
    // Five entries of its matrix, each times the square of its length, which no angle depends on.
    let (outer, inner) = (w * w - y * y, x * x - z * z);
    let (sin_x_cos_y, cos_x_cos_y) = ((w * x - y * z) * 2.0, outer - inner);
    let (sin_z_cos_y, cos_z_cos_y) = ((w * z - x * y) * 2.0, outer + inner);
    let sin_y = (x * z + w * y) * 2.0;
    let from_pole = (sin_x_cos_y * sin_x_cos_y + cos_x_cos_y * cos_x_cos_y).sqrt();

    let [x, y, z] = before;
    let is_modest = (x * x + y * y + z * z).is_below(LARGEST * LARGEST);
    let x = Mark::nearest(x).angle_of_line(sin_x_cos_y, cos_x_cos_y);
    let z = Mark::nearest(z).angle_of_line(sin_z_cos_y, cos_z_cos_y);
    // Beyond a pole the cosine of Y is negative, and turns both of those vectors round.
    let y = Mark::nearest(y).angle_of_line(sin_y, from_pole.copysign(x.sense));
    let is_small = x.is_within_reach & y.is_within_reach & z.is_within_reach;
    let is_consistent = (-x.sense * z.sense).is_below(0.0) & (-y.sense).is_below(0.0);
    let is_precise = (y.sense * 1e-3 - from_pole).is_below(0.0) & is_modest;
    (is_small & is_consistent & is_precise).then_some([x.angle, y.angle, z.angle])
}

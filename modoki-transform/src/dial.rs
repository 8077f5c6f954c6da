//! The trigonometry of poses. A table has 256 marks round the circle, and a short series covers
//! the way from the nearest one.
//!
//! It is plain arithmetic, so every platform gives the same bits. And no branch depends on the
//! quadrant, which among many turning entities is what a general routine spends its time on.

use std::f64::consts::PI;
use std::ops::{Add, Div, Mul, Neg, Sub};

const MARKS: usize = 256;
const STEP: f64 = 2.0 * PI / MARKS as f64;
/// The upper half of the step's digits, so that a multiple is exact up to [`LARGEST`].
const STEP_HIGH: f64 = f64::from_bits(STEP.to_bits() & !0 << 27);
/// The rest, with what π has beyond a double.
const STEP_LOW: f64 = (STEP - STEP_HIGH) + 2.0 * 1.224_646_799_147_353_2e-16 / MARKS as f64;
/// Of the angles that are handled here.
pub(crate) const LARGEST: f64 = 1e6;
/// The tangent of the largest turn from a mark that [`Mark::angle_of_line`] takes.
#[cfg(feature = "ecs")]
const REACH: f64 = 0.2;

/// The sine and the cosine at each mark.
static TABLE: [(f64, f64); MARKS] = {
    let (mut table, mut at) = ([(0.0, 1.0); MARKS], 0);
    while at < MARKS {
        // All comes from the first eighth of the circle, so the axes and the symmetries are exact.
        let (quadrant, within) = (at / (MARKS / 4), at % (MARKS / 4));
        let (sin, cos) = if within <= MARKS / 8 {
            by_series(within)
        } else {
            let (cos, sin) = by_series(MARKS / 4 - within);
            (sin, cos)
        };
        table[at] = match quadrant {
            0 => (sin, cos),
            1 => (cos, -sin),
            2 => (-sin, -cos),
            _ => (-cos, sin),
        };
        at += 1;
    }
    table
};

const fn by_series(mark: usize) -> (f64, f64) {
    if mark == MARKS / 8 {
        return (std::f64::consts::FRAC_1_SQRT_2, std::f64::consts::FRAC_1_SQRT_2);
    }
    let angle = mark as f64 * STEP_HIGH + mark as f64 * STEP_LOW;
    let (mut sin, mut cos, mut power) = (1.0, 1.0, 20.0);
    while power > 0.0 {
        sin = 1.0 - sin * angle * angle / (power * (power + 1.0));
        cos = 1.0 - cos * angle * angle / (power * (power - 1.0));
        power -= 2.0;
    }
    (sin * angle, cos)
}

/// A double, or several side by side.
#[cfg_attr(not(feature = "ecs"), expect(dead_code))]
pub(crate) trait Real:
    Copy
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f64, Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
{
    /// See [`mark_at`].
    fn mark(self) -> (Self, Self);
    /// Whether all of it is.
    fn is_below(self, limit: f64) -> bool;
    fn sqrt(self) -> Self;
    fn copysign(self, from: Self) -> Self;
}

impl Real for f64 {
    #[inline(always)]
    fn mark(self) -> (Self, Self) {
        mark_at(self)
    }

    #[inline(always)]
    fn is_below(self, limit: f64) -> bool {
        self < limit
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn copysign(self, from: Self) -> Self {
        self.copysign(from)
    }
}

/// The sine and the cosine at the mark that the lowest bits of `sum` count.
#[inline(always)]
pub(crate) fn mark_at(sum: f64) -> (f64, f64) {
    TABLE[sum.to_bits() as usize % MARKS]
}

/// A whole number of steps.
pub(crate) struct Mark<R> {
    steps: R,
    sin: R,
    cos: R,
}

/// What [`Mark::angle_of_line`] finds.
#[cfg(feature = "ecs")]
pub(crate) struct Line<R> {
    /// Good to 1e-13 if the line is within reach.
    pub(crate) angle: R,
    pub(crate) is_within_reach: bool,
    /// Negative if the vector points the other way along it.
    pub(crate) sense: R,
}

impl<R: Real> Mark<R> {
    #[inline(always)]
    pub(crate) fn nearest(angle: R) -> Self {
        // A sum this large has no fraction, and has the steps in its lowest bits.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        let sum = angle * (1.0 / STEP) + ROUNDER;
        let (sin, cos) = sum.mark();
        Self { steps: sum - ROUNDER, sin, cos }
    }

    /// The angle, near the mark, of the line through the origin and `(x, y)`.
    #[cfg(feature = "ecs")]
    #[inline(always)]
    pub(crate) fn angle_of_line(&self, y: R, x: R) -> Line<R> {
        let (along, across) = (x * self.cos + y * self.sin, y * self.cos - x * self.sin);
        let tan = across / along;
        let square = tan * tan;
        let fourth = square * square;
        // In pairs, since one chain of seven would leave the processor waiting.
        let low = (square * (1.0 / 5.0) - 1.0 / 3.0) + fourth * (square * (1.0 / 9.0) - 1.0 / 7.0);
        let high = (square * (1.0 / 13.0) - 1.0 / 11.0) - fourth * (1.0 / 15.0);
        let turn = tan + tan * square * (low + fourth * fourth * high);
        let is_within_reach = square.is_below(REACH * REACH);
        Line { angle: self.steps * STEP + turn, is_within_reach, sense: along }
    }
}

/// Each is within 3e-16.
#[inline(always)]
pub(crate) fn sin_cos(angle: f64) -> (f64, f64) {
    // Most angles in a scene are zero.
    if angle == 0.0 {
        (0.0, 1.0)
    } else if angle.abs() <= LARGEST {
        sin_cos_of_modest(angle)
    } else {
        of_huge(angle)
    }
}

/// For angles up to [`LARGEST`].
#[inline(always)]
pub(crate) fn sin_cos_of_modest<R: Real>(angle: R) -> (R, R) {
    let Mark { steps, sin, cos } = Mark::nearest(angle);
    let rest = (angle - steps * STEP_HIGH) - steps * STEP_LOW;
    let square = rest * rest;
    let rest_sin = rest + rest * square * (square * (1.0 / 120.0) - 1.0 / 6.0);
    let rest_cos_less_one = square * (square * (square * (-1.0 / 720.0) + 1.0 / 24.0) - 0.5);
    (
        sin + (sin * rest_cos_less_one + cos * rest_sin),
        cos + (cos * rest_cos_less_one - sin * rest_sin),
    )
}

#[cold]
#[inline(never)]
fn of_huge(angle: f64) -> (f64, f64) {
    libm::sincos(angle)
}

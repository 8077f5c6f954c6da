use modoki_ecs::Color;

use crate::TOLERANCE;

/// The weight at which a curve is plain Hermite interpolation.
pub(super) const EVEN_WEIGHT: f64 = 1.0 / 3.0;

/// A value at a time, and how the curve passes through it. By default it is level there, so the
/// value eases in and out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keyframe {
    pub(super) time: f64,
    pub(super) value: f64,
    arriving: Handle,
    leaving: Handle,
    onward: Segment,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Handle {
    /// In units a second.
    slope: f64,
    /// The share of the segment's time that it reaches into.
    weight: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Segment {
    Curved,
    Straight,
    Held,
}

impl Keyframe {
    /// A number, a `bool` or the index of a choice, at `time` in seconds.
    pub fn new(time: f64, value: impl Into<f64>) -> Self {
        let level = Handle { slope: 0.0, weight: EVEN_WEIGHT };
        Self { time, value: value.into(), arriving: level, leaving: level, onward: Segment::Curved }
    }

    /// A colour at `time`.
    pub fn color(time: f64, color: Color) -> Self {
        Self::new(time, color.to_rgb())
    }

    /// Sets the slopes before and after it, in units a second.
    #[must_use]
    pub fn with_tangents(mut self, before: f64, after: f64) -> Self {
        (self.arriving.slope, self.leaving.slope) = (before, after);
        self
    }

    /// Sets how far its tangents reach, as shares of the time to the neighbouring keys. The
    /// default is a third.
    #[must_use]
    pub fn with_weights(mut self, before: f64, after: f64) -> Self {
        [self.arriving.weight, self.leaving.weight] =
            [before, after].map(|it| it.clamp(0.0, 0.999));
        self
    }

    /// Goes on to the next key at a steady rate.
    #[must_use]
    pub fn linear(self) -> Self {
        Self { onward: Segment::Straight, ..self }
    }

    /// Keeps its value until the next key.
    #[must_use]
    pub fn held(self) -> Self {
        Self { onward: Segment::Held, ..self }
    }
}

/// How the values between two others are found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Interpolation {
    Curve,
    /// Each 8-bit channel on its own, in a straight line.
    Color,
    Step,
}

/// `keys` are sorted, and at least one.
pub(super) fn sample(keys: &[Keyframe], time: f64, interpolation: Interpolation) -> f64 {
    let next = keys.partition_point(|key| key.time <= time + TOLERANCE);
    let from = &keys[next.saturating_sub(1)];
    let Some(to) = keys.get(next).filter(|_| next > 0) else { return from.value };
    let share = ((time - from.time) / (to.time - from.time)).max(0.0);
    match (interpolation, from.onward) {
        (Interpolation::Step, _) | (_, Segment::Held) => from.value,
        (Interpolation::Color, _) => blend_colors(from.value, to.value, share),
        (Interpolation::Curve, Segment::Straight) => from.value + (to.value - from.value) * share,
        (Interpolation::Curve, Segment::Curved) => curve(from, to, share),
    }
}

pub(super) fn blend_colors(from: f64, to: f64, share: f64) -> f64 {
    let [from, to] = [from, to].map(|hex| Color::rgb(hex as u32));
    crate::Tweenable::blend(&from, &to, share).to_rgb().into()
}

fn curve(from: &Keyframe, to: &Keyframe, share: f64) -> f64 {
    let (leaving, arriving) = (from.leaving, to.arriving);
    // Handles that cross would let time run backwards.
    let excess = (leaving.weight + arriving.weight).max(1.0);
    let (early, late) = (leaving.weight / excess, arriving.weight / excess);
    let is_even = early == EVEN_WEIGHT && late == EVEN_WEIGHT;
    let along = if is_even { share } else { solve(early, 1.0 - late, share) };
    let span = to.time - from.time;
    let first = leaving.slope * early * span;
    let last = to.value - from.value;
    // Relative to the first value, so that a level curve gives exactly that.
    from.value + bezier(first, last - arriving.slope * late * span, last, along)
}

/// The cubic Bézier that starts at 0.
fn bezier(first: f64, second: f64, last: f64, along: f64) -> f64 {
    let rest = 1.0 - along;
    along * (3.0 * rest * (rest * first + along * second) + along * along * last)
}

/// Where the rising Bézier from 0 to 1 reaches `wanted`: Newton's method, kept within a bracket.
fn solve(first: f64, second: f64, wanted: f64) -> f64 {
    let (mut low, mut high, mut along) = (0.0, 1.0, wanted);
    for _ in 0..64 {
        let error = bezier(first, second, 1.0, along) - wanted;
        if error.abs() < 1e-13 {
            break;
        }
        *(if error > 0.0 { &mut high } else { &mut low }) = along;
        let rest = 1.0 - along;
        let slope = rest * rest * first + 2.0 * rest * along * (second - first);
        let guess = along - error / (3.0 * (slope + along * along * (1.0 - second)));
        along = if low < guess && guess < high { guess } else { (low + high) / 2.0 };
    }
    along
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// De Casteljau's construction, which shares nothing with the code above.
    fn on_curve(mut points: [f64; 4], along: f64) -> f64 {
        for count in (1..4).rev() {
            (0..count).for_each(|at| points[at] += (points[at + 1] - points[at]) * along);
        }
        points[0]
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn every_point_of_the_bezier_is_found_from_its_time(
            along in 0.0..1.0, out in 0.0..0.999, into in 0.0..0.999,
            leaving in -9.0..9.0, arriving in -9.0..9.0,
        ) {
            let keys = [
                Keyframe::new(1.0, 5).with_tangents(0.0, leaving).with_weights(0.0, out),
                Keyframe::new(3.0, -2).with_tangents(arriving, 0.0).with_weights(into, 0.0),
            ];
            let [out, into] = [out, into].map(|weight| 2.0 * weight / f64::max(out + into, 1.0));
            let time = on_curve([1.0, 1.0 + out, 3.0 - into, 3.0], along);
            let value = on_curve([5.0, 5.0 + leaving * out, -2.0 - arriving * into, -2.0], along);
            prop_assert!((sample(&keys, time, Interpolation::Curve) - value).abs() < 1e-6);
        }
    }

    #[test]
    fn the_ends_hold_and_keys_at_one_time_jump() {
        let keys =
            [(1.0, 2), (2.0, 4), (2.0, 10), (3.0, 20)].map(|(t, v)| Keyframe::new(t, v).linear());
        let values =
            [0.0, 1.5, 2.0, 2.5, 9.0].map(|time| sample(&keys, time, Interpolation::Curve));
        assert_eq!(values, [2.0, 3.0, 10.0, 15.0, 20.0]);
    }
}

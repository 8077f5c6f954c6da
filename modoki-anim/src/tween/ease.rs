use std::f64::consts::{FRAC_PI_2, TAU};

use modoki_ecs::FieldValue;
use modoki_transform::math;

macro_rules! easings {
    ($($In:ident $Out:ident $InOut:ident: $shape:literal, $curve:expr;)*) => {
        /// How a change speeds up and slows down. `In` starts gently, `Out` ends gently, and
        /// `InOut` does both.
        #[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Ease {
            /// At a steady rate. This is the default.
            #[default]
            Linear,
            $(
                #[doc = concat!($shape, ", at the start.")]
                $In,
                #[doc = concat!($shape, ", at the end.")]
                $Out,
                #[doc = concat!($shape, ", at both ends.")]
                $InOut,
            )*
        }

        impl Ease {
            /// How far along the change is when this share of its time has passed. It is exactly
            /// 0 and 1 at the ends, and may overshoot between them.
            pub fn apply(self, share: f64) -> f64 {
                if share <= 0.0 || share >= 1.0 {
                    return share.clamp(0.0, 1.0);
                }
                match self {
                    Self::Linear => share,
                    $(
                        Self::$In => $curve(share),
                        Self::$Out => 1.0 - $curve(1.0 - share),
                        Self::$InOut if share < 0.5 => $curve(2.0 * share) / 2.0,
                        Self::$InOut => 1.0 - $curve(2.0 - 2.0 * share) / 2.0,
                    )*
                }
            }
        }
    };
}

easings! {
    SineIn SineOut SineInOut: "A quarter of a wave", |t: f64| 1.0 - math::cos(t * FRAC_PI_2);
    QuadIn QuadOut QuadInOut: "The second power", |t: f64| t * t;
    CubicIn CubicOut CubicInOut: "The third power", |t: f64| t * t * t;
    QuartIn QuartOut QuartInOut: "The fourth power", |t: f64| t * t * t * t;
    QuintIn QuintOut QuintInOut: "The fifth power", |t: f64| t * t * t * t * t;
    ExpoIn ExpoOut ExpoInOut: "Ten doublings", doubling;
    CircIn CircOut CircInOut: "A quarter of a circle", |t: f64| 1.0 - (1.0 - t * t).sqrt();
    BackIn BackOut BackInOut: "Overshoots by a tenth", |t: f64| t * t * (2.70158 * t - 1.70158);
    ElasticIn ElasticOut ElasticInOut: "Swings like a spring", swinging;
    BounceIn BounceOut BounceInOut: "Bounces like a ball", bouncing;
}

fn doubling(share: f64) -> f64 {
    (math::exp2(10.0 * share) - 1.0) / 1023.0
}

fn swinging(share: f64) -> f64 {
    doubling(share) * math::cos((1.0 - share) * TAU / 0.3)
}

/// Four arcs of one parabola, each twice as wide as the one before; the last ends at its top.
fn bouncing(share: f64) -> f64 {
    let x = share * 2.75;
    let (top, half_width) = match x {
        ..0.25 => (0.125, 0.125),
        ..0.75 => (0.5, 0.25),
        ..1.75 => (1.25, 0.5),
        _ => (2.75, 1.0),
    };
    half_width * half_width - (x - top) * (x - top)
}

#[cfg(test)]
mod tests {
    use modoki_ecs::FieldType;

    use super::*;

    #[test]
    fn every_easing_goes_from_0_to_1_without_a_jump() {
        let FieldType::Choice(names) = Ease::field_type() else { panic!("it is a choice") };
        assert_eq!(names.len(), 31);
        for name in names {
            let ease = Ease::from_value(&(*name).into()).unwrap();
            let values: Vec<_> = (0..=10_000).map(|at| ease.apply(f64::from(at) / 1e4)).collect();
            assert_eq!((values[0], values[10_000]), (0.0, 1.0), "{name}");
            assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02), "{name}");
        }
    }

    #[test]
    fn they_have_their_usual_shapes() {
        for (ease, share, expected) in [
            (Ease::QuadIn, 0.5, 0.25),
            (Ease::CubicOut, 0.5, 0.875),
            (Ease::QuadInOut, 0.25, 0.125),
            (Ease::SineInOut, 0.25, 0.1464),
            (Ease::BackOut, 0.58, 1.1),
            (Ease::BounceOut, 1.5 / 2.75, 0.75),
            (Ease::ElasticOut, 0.15, 1.353),
        ] {
            assert!((ease.apply(share) - expected).abs() < 1e-3, "{ease:?}");
        }
    }
}

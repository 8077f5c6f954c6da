use modoki_ecs::Color;
use modoki_transform::glam::{DQuat, DVec2, DVec3, DVec4, Vec2, Vec3, Vec4};

/// A value that a [`Tween`](crate::Tween) can change by degrees.
pub trait Tweenable: Clone + PartialEq + Send + 'static {
    /// The value that is `share` of the way to `other`. Some easings go below 0 and above 1.
    fn blend(&self, other: &Self, share: f64) -> Self;

    /// A tween whose start or end is not finite warns and stops.
    fn is_finite(&self) -> bool {
        true
    }
}

macro_rules! continuous {
    ($($Type:ty: $Scalar:ty),*) => {$(
        impl Tweenable for $Type {
            fn blend(&self, other: &Self, share: f64) -> Self {
                *self + (*other - *self) * share as $Scalar
            }

            fn is_finite(&self) -> bool {
                <$Type>::is_finite(*self)
            }
        }
    )*};
}

continuous!(f64: f64, DVec2: f64, DVec3: f64, DVec4: f64, f32: f32, Vec2: f32, Vec3: f32, Vec4: f32);

macro_rules! whole {
    ($($Type:ty),*) => {$(
        impl Tweenable for $Type {
            fn blend(&self, other: &Self, share: f64) -> Self {
                (*self as f64).blend(&(*other as f64), share).round() as Self
            }
        }
    )*};
}

whole!(u8, u16, u32, u64, usize, i8, i16, i32, i64);

/// Each sRGB channel on its own.
impl Tweenable for Color {
    fn blend(&self, other: &Self, share: f64) -> Self {
        let pairs = [(self.r, other.r), (self.g, other.g), (self.b, other.b)];
        let [r, g, b] = pairs.map(|(from, to)| from.blend(&to, share));
        Self { r, g, b }
    }
}

/// The short way round.
impl Tweenable for DQuat {
    fn blend(&self, other: &Self, share: f64) -> Self {
        self.slerp(*other, share)
    }

    fn is_finite(&self) -> bool {
        DQuat::is_finite(*self)
    }
}

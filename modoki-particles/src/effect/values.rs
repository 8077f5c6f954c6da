//! Ranges, curves and colours.

use std::ops::Range;

use glam::{FloatExt, Vec3, Vec4};
use modoki_ecs::Setters;
use modoki_ecs::{Color, FieldType, FieldValue, Value, ValueError};
use modoki_frame::Rng;

/// A number that each particle draws at random. Make one from `1.0..2.0`, or from `1.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Between {
    /// One end.
    pub min: f32,
    /// The other.
    pub max: f32,
}

impl Between {
    pub(crate) fn draw(self, rng: &mut Rng) -> f32 {
        self.min + (self.max - self.min) * rng.unit() as f32
    }
}

impl From<Range<f32>> for Between {
    fn from(range: Range<f32>) -> Self {
        Self { min: range.start, max: range.end }
    }
}

impl From<f32> for Between {
    fn from(only: f32) -> Self {
        Self { min: only, max: only }
    }
}

#[derive(FieldValue, Default)]
struct Ends {
    min: Option<f32>,
    max: Option<f32>,
}

/// A plain number, or one end alone, stands for both ends.
impl FieldValue for Between {
    fn field_type() -> FieldType {
        Ends::field_type()
    }

    fn to_value(&self) -> Value {
        Ends { min: Some(self.min), max: Some(self.max) }.to_value()
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let ends = match value {
            Value::Record(_) => Ends::from_value(value)?,
            _ => Ends { min: f32::from_value(value).ok(), max: None },
        };
        let both = ends.min.or(ends.max).zip(ends.max.or(ends.min));
        both.map(|(min, max)| Self { min, max })
            .ok_or_else(|| ValueError::new("a number, or an object with `min` and `max`", value))
    }
}

/// A number that changes over a particle's life, in straight lines between its points.
#[derive(FieldValue, Clone, Debug, PartialEq, Setters)]
#[non_exhaustive]
pub struct Curve {
    /// It is level before the first and after the last. With none, it is 1.
    pub points: Vec<CurvePoint>,
    /// Multiplies it.
    pub scale: f32,
}

/// A point of a [`Curve`].
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq)]
pub struct CurvePoint {
    /// From 0 at birth to 1 at death.
    #[field(range = 0.0..=1.0)]
    pub t: f32,
    /// The curve's value there.
    pub v: f32,
}

/// Always 1.
impl Default for Curve {
    fn default() -> Self {
        Self::through([])
    }
}

impl Curve {
    /// Each pair is a share of the life, and the value there.
    pub fn through(points: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self { points: points.into_iter().map(|(t, v)| CurvePoint { t, v }).collect(), scale: 1.0 }
    }

    #[inline]
    pub(crate) fn at(&self, t: f32) -> f32 {
        around(&self.points, t, |point| point.t)
            .map_or(1.0, |(from, to, share)| from.v.lerp(to.v, share))
            * self.scale
    }
}

/// A colour in linear light. A channel may be above 1.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq)]
pub struct LinearColor {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
}

impl LinearColor {
    /// Leaves a texture as it is.
    pub const WHITE: Self = Self::new(1.0, 1.0, 1.0);

    /// From its channels.
    pub const fn new(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b }
    }

    #[inline]
    pub(crate) fn to_vec3(self) -> Vec3 {
        Vec3::new(self.r, self.g, self.b)
    }
}

impl From<Color> for LinearColor {
    fn from(color: Color) -> Self {
        let [r, g, b] = color.to_linear();
        Self { r, g, b }
    }
}

/// A colour and an opacity that change over a particle's life.
#[derive(FieldValue, Clone, Debug, Default, PartialEq, Setters)]
#[non_exhaustive]
pub struct Gradient {
    /// With none, it is white.
    pub color_stops: Vec<ColorStop>,
    /// With none, it is opaque.
    pub alpha_stops: Vec<AlphaStop>,
}

/// A colour of a [`Gradient`].
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq)]
pub struct ColorStop {
    /// From 0 at birth to 1 at death.
    #[field(range = 0.0..=1.0)]
    pub t: f32,
    /// The colour there.
    pub color: LinearColor,
}

/// An opacity of a [`Gradient`].
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq)]
pub struct AlphaStop {
    /// From 0 at birth to 1 at death.
    #[field(range = 0.0..=1.0)]
    pub t: f32,
    /// The opacity there.
    #[field(range = 0.0..=1.0)]
    pub alpha: f32,
}

impl Gradient {
    /// Each pair is a share of the life, and the colour there.
    pub fn through(stops: impl IntoIterator<Item = (f32, impl Into<LinearColor>)>) -> Self {
        let stops = stops.into_iter().map(|(t, color)| ColorStop { t, color: color.into() });
        Self { color_stops: stops.collect(), alpha_stops: Vec::new() }
    }

    #[inline]
    pub(crate) fn at(&self, t: f32) -> Vec4 {
        let color = around(&self.color_stops, t, |stop| stop.t)
            .map_or(Vec3::ONE, |(from, to, share)| {
                from.color.to_vec3().lerp(to.color.to_vec3(), share)
            });
        let alpha = around(&self.alpha_stops, t, |stop| stop.t)
            .map_or(1.0, |(from, to, share)| from.alpha.lerp(to.alpha, share));
        color.extend(alpha)
    }
}

/// The sorted keys before and after `t`, and how far it is from one to the other.
#[inline]
fn around<K>(keys: &[K], t: f32, time: impl Fn(&K) -> f32) -> Option<(&K, &K, f32)> {
    let next = keys.partition_point(|key| time(key) <= t);
    let from = keys.get(next.saturating_sub(1))?;
    Some(match keys.get(next) {
        Some(to) if next > 0 => (from, to, (t - time(from)) / (time(to) - time(from))),
        _ => (from, from, 0.0),
    })
}

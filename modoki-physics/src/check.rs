//! Keeps numbers that make no sense out of the solver, and says which they were.

use std::fmt::Display;
use std::ops::{Mul, RangeInclusive};

use modoki_ecs::__private::out_of_range;
use modoki_ecs::{Entity, World};
use modoki_frame::__private::UnreadFields;

/// The largest number that is taken. Its fourth power, as in an inertia, still fits an `f32`.
pub(crate) const HUGE: f64 = 1e9;
pub(crate) const ANY: RangeInclusive<f64> = -HUGE..=HUGE;
pub(crate) const NOT_NEGATIVE: RangeInclusive<f64> = 0.0..=HUGE;

/// A number or a vector.
pub(crate) trait Quantity: Copy + Default + Mul<f64, Output = Self> {
    fn is_sane(self) -> bool;
}

impl Quantity for f64 {
    fn is_sane(self) -> bool {
        self.abs() <= HUGE
    }
}

impl Quantity for glam::DVec2 {
    fn is_sane(self) -> bool {
        self.x.is_sane() && self.y.is_sane()
    }
}

impl Quantity for glam::DVec3 {
    fn is_sane(self) -> bool {
        self.truncate().is_sane() && self.z.is_sane()
    }
}

/// Warns about one component. No text holds the faulty value, so one that changes is one warning.
#[derive(Clone, Copy)]
pub(crate) struct Check<'w> {
    about: Option<(&'w World, Entity)>,
    /// The component's name, in two parts.
    name: [&'static str; 2],
}

impl<'w> Check<'w> {
    pub(crate) const SILENT: Self = Self { about: None, name: [""; 2] };

    pub(crate) fn new(world: &'w World, entity: Entity, name: [&'static str; 2]) -> Self {
        Self { about: Some((world, entity)), name }
    }

    /// `fault` follows the component's name.
    #[cold]
    pub(crate) fn warn(&self, fault: impl Display) {
        if let (Some((world, entity)), [kind, dimension]) = (self.about, self.name) {
            world.warn(format!("{}: {kind}{dimension}{fault}", world.describe(entity)));
        }
    }

    /// For another component of the entity.
    pub(crate) fn beside(self, component: &'static str) -> Self {
        Self { name: [component, self.name[1]], ..self }
    }

    /// Whether the entity's file had a value for `field` that could not be read, and was warned of.
    pub(crate) fn was_unread(&self, field: &str) -> bool {
        self.about.is_some_and(|(world, entity)| {
            UnreadFields::include(world, entity, &self.name.concat(), field)
        })
    }

    pub(crate) fn number(
        &self,
        field: &str,
        value: f64,
        range: RangeInclusive<f64>,
        fallback: f64,
    ) -> f64 {
        if range.contains(&value) {
            return value;
        }
        self.warn(format_args!(".{}", out_of_range(field, &range, fallback)));
        fallback
    }

    pub(crate) fn or_zero<Q: Quantity>(&self, what: &str, value: Q) -> Q {
        if value.is_sane() {
            return value;
        }
        self.warn(format_args!(": {what} is NaN or beyond {HUGE}; 0 is used"));
        Q::default()
    }

    /// Why there is no shape.
    pub(crate) fn no_shape<T>(&self, fault: impl Display) -> Option<T> {
        self.warn(format_args!("{fault}, so the collider is left out"));
        None
    }

    /// A size of a shape, times `scale`. Only the half height of a capsule may be zero.
    pub(crate) fn size(
        &self,
        field: &str,
        value: f64,
        scale: f64,
        may_be_zero: bool,
    ) -> Option<f32> {
        let (least, bound) = if may_be_zero { (0.0, "at least") } else { (1e-6, "above") };
        let size = value * scale.abs();
        if value >= 0.0 && (least..=1e7).contains(&size) {
            return Some(size as f32);
        }
        self.no_shape(format_args!(
            ".{field}, times the scale, must be {bound} 0 and at most 10,000 km"
        ))
    }

    /// The one scale of a radius that spans these axes.
    pub(crate) fn mean_scale(&self, scales: &[f64]) -> f64 {
        let mean = scales.iter().map(|scale| scale.abs()).sum::<f64>() / scales.len() as f64;
        if scales.iter().any(|scale| (scale.abs() - mean).abs() > mean * 1e-3) {
            self.warn(".radius cannot follow an uneven scale, so it takes the mean");
        }
        mean
    }
}

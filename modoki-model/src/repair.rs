//! Turns numbers that cannot be drawn with into ones that can, and says which they were.

use std::fmt;
use std::ops::RangeInclusive;

use modoki_ecs::__private::out_of_range;

/// The largest length or intensity. Its square still fits an `f32`.
pub(crate) const HUGE: f64 = 1e12;

/// A value whose fields can hold numbers that make no sense.
pub(crate) trait Repair: Sized {
    /// What files call it.
    const NAME: &str;

    fn repair(&self, fix: &mut Fixer<'_>) -> Self;

    fn repair_quietly(&self) -> Self {
        self.repair(&mut Fixer(&mut |_| {}))
    }
}

/// Reports each fault to its function. The text never holds the faulty value, so a value that
/// changes at every tick is still one warning.
pub(crate) struct Fixer<'a>(pub(crate) &'a mut dyn FnMut(fmt::Arguments<'_>));

impl Fixer<'_> {
    pub(crate) fn report(&mut self, fault: fmt::Arguments<'_>) {
        (self.0)(fault);
    }

    /// `value` if it is in range, or else the default.
    pub(crate) fn or_default(
        &mut self,
        field: &str,
        value: f64,
        range: RangeInclusive<f64>,
        default: f64,
    ) -> f64 {
        if range.contains(&value) {
            return value;
        }
        self.report(format_args!("{}", out_of_range(field, &range, default)));
        default
    }

    /// The nearest value in range, or the default for NaN.
    pub(crate) fn clamp(
        &mut self,
        field: &str,
        value: f64,
        range: RangeInclusive<f64>,
        default: f64,
    ) -> f64 {
        let nearest =
            if value.is_nan() { default } else { value.clamp(*range.start(), *range.end()) };
        self.or_default(field, value, range, nearest)
    }
}

use modoki_ecs::FieldValue;

/// A distance with its unit. A plain number converts to pixels.
///
/// As a size or a limit, zero means unset.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Length {
    /// How many of `unit`.
    pub value: f64,
    /// What `value` counts.
    pub unit: Unit,
}

/// What a [`Length`] counts.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Logical pixels.
    #[default]
    Px,
    /// Hundredths of the parent's size. Padding and margins use its width on all four sides.
    #[field(name = "%")]
    Percent,
    /// Hundredths of the viewport's width.
    Vw,
    /// Hundredths of the viewport's height.
    Vh,
    /// Hundredths of the viewport's shorter side.
    Vmin,
    /// Hundredths of the viewport's longer side.
    Vmax,
}

impl Length {
    /// In [`Unit::Px`].
    pub const fn px(value: f64) -> Self {
        Self { value, unit: Unit::Px }
    }

    /// In [`Unit::Percent`].
    pub const fn percent(value: f64) -> Self {
        Self { value, unit: Unit::Percent }
    }

    /// In [`Unit::Vw`].
    pub const fn vw(value: f64) -> Self {
        Self { value, unit: Unit::Vw }
    }

    /// In [`Unit::Vh`].
    pub const fn vh(value: f64) -> Self {
        Self { value, unit: Unit::Vh }
    }

    /// In [`Unit::Vmin`].
    pub const fn vmin(value: f64) -> Self {
        Self { value, unit: Unit::Vmin }
    }

    /// In [`Unit::Vmax`].
    pub const fn vmax(value: f64) -> Self {
        Self { value, unit: Unit::Vmax }
    }

    /// In pixels, where 100% is `whole`.
    pub(crate) fn resolve(self, whole: f64, viewport: glam::DVec2) -> f64 {
        let hundred_units = match self.unit {
            Unit::Px => return tame(self.value),
            Unit::Percent => whole,
            Unit::Vw => viewport.x,
            Unit::Vh => viewport.y,
            Unit::Vmin => viewport.min_element(),
            Unit::Vmax => viewport.max_element(),
        };
        tame(self.value * hundred_units / 100.0)
    }
}

impl From<f64> for Length {
    fn from(pixels: f64) -> Self {
        Self::px(pixels)
    }
}

/// No length is longer. Up to here, the `f32` that layout uses still counts single pixels.
pub(crate) const LONGEST: f64 = 1e7;

/// Makes a number from a file safe to lay out: NaN is zero, and the rest is bounded.
pub(crate) fn tame(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(-LONGEST, LONGEST) }
}

pub(crate) fn not_negative(value: f64) -> f64 {
    tame(value).max(0.0)
}

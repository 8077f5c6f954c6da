use modoki_ecs::{Color, FieldType, FieldValue, Value, ValueError, World};
use modoki_frame::__private::peek_value;

const DEFAULT_WRAP: f64 = 10_000.0;

/// Gives a [`MaterialInstance`](super::MaterialInstance) one number at each tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ValueSource {
    /// Always this.
    Constant(f64),
    /// The game time for which the component has been active.
    #[non_exhaustive]
    Time {
        /// Multiplies the seconds.
        speed: f64,
        /// The seconds start again from 0 at this, unless it is 0.
        wrap: f64,
    },
    /// A store's field or a read source. `true` is 1.
    #[non_exhaustive]
    Store {
        /// Its name.
        key: String,
        /// Multiplies it.
        scale: f64,
        /// Used as it is while there is no number of that name.
        default: f64,
    },
    /// Straight lines between points, level before the first and after the last.
    #[non_exhaustive]
    Curve {
        /// In rising order of `t`.
        points: Vec<CurvePoint>,
        /// Multiplies the result.
        scale: f64,
        /// Gives `t`. Files cannot hold a curve here.
        driver: Box<ValueSource>,
    },
}

/// A point of a [`ValueSource::Curve`].
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq)]
pub struct CurvePoint {
    /// The driver's value.
    pub t: f64,
    /// The curve's value there.
    pub v: f64,
}

impl Default for ValueSource {
    fn default() -> Self {
        Self::Constant(0.0)
    }
}

impl From<f64> for ValueSource {
    fn from(value: f64) -> Self {
        Self::Constant(value)
    }
}

impl From<Color> for ValueSource {
    fn from(color: Color) -> Self {
        Self::Constant(color.to_rgb().into())
    }
}

impl ValueSource {
    /// The seconds, which start again at `wrap`, times `speed`.
    pub fn time(speed: f64, wrap: f64) -> Self {
        Self::Time { speed, wrap }
    }

    /// The named value, or 0 while there is none.
    pub fn store(key: impl Into<String>) -> Self {
        Self::store_or(key, 0.0)
    }

    /// The named value, or `default` while there is none.
    pub fn store_or(key: impl Into<String>, default: f64) -> Self {
        Self::Store { key: key.into(), scale: 1.0, default }
    }

    /// A curve of (t, v) points that this source drives.
    #[must_use]
    pub fn through(self, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let points = points.into_iter().map(|(t, v)| CurvePoint { t, v }).collect();
        Self::Curve { points, scale: 1.0, driver: Box::new(self) }
    }

    /// Returns it with its result multiplied by `factor`. A named value's default is not.
    #[must_use]
    pub fn scaled(mut self, factor: f64) -> Self {
        match &mut self {
            Self::Constant(scale)
            | Self::Time { speed: scale, .. }
            | Self::Store { scale, .. }
            | Self::Curve { scale, .. } => *scale *= factor,
        }
        self
    }

    pub(super) fn read(&self, world: &World, age: f64) -> f64 {
        match self {
            Self::Constant(value) => *value,
            Self::Time { speed, wrap } => speed * if *wrap > 0.0 { age % wrap } else { age },
            Self::Store { key, scale, default } => {
                let mut number = None;
                peek_value(world, key, |value| {
                    number = value.as_f64().or(value.as_bool().map(f64::from));
                });
                number.map_or(*default, |number| number * scale)
            }
            Self::Curve { points, scale, driver } => {
                scale * sample(points, driver.read(world, age))
            }
        }
    }
}

fn sample(points: &[CurvePoint], t: f64) -> f64 {
    match points.iter().position(|point| point.t > t) {
        None => points.last().map_or(0.0, |last| last.v),
        Some(0) => points[0].v,
        Some(next) => {
            let (from, to) = (points[next - 1], points[next]);
            from.v + (to.v - from.v) * (t - from.t) / (to.t - from.t)
        }
    }
}

#[derive(FieldValue, Clone, Copy, Default)]
enum SourceType {
    #[default]
    Constant,
    Time,
    Store,
    Curve,
}

/// Both are the game's time.
#[derive(FieldValue, Clone, Copy, Default)]
enum TimeBase {
    #[default]
    Visual,
    Sim,
}

/// Declares a source as files spell it: a `type`, with the fields of all types beside it.
macro_rules! spelled {
    ($Name:ident { $($(#[$doc:meta])* $field:ident: $Type:ty,)* }) => {
        #[derive(FieldValue)]
        struct $Name {
            /// Which of the other fields are used.
            #[field(name = "type")]
            kind: SourceType,
            /// The number of a constant.
            value: f64,
            /// Multiplies the seconds of a time source.
            speed: f64,
            /// The seconds at which a time source starts again.
            wrap: f64,
            /// Has no effect.
            base: TimeBase,
            /// The named value that a store source reads.
            key: String,
            /// Multiplies a named value or a curve.
            scale: f64,
            /// Used while the named value is missing.
            default: f64,
            $($(#[$doc])* $field: $Type,)*
        }

        impl Default for $Name {
            fn default() -> Self {
                Self {
                    kind: SourceType::Constant,
                    value: 0.0,
                    speed: 1.0,
                    wrap: DEFAULT_WRAP,
                    base: TimeBase::Visual,
                    key: String::new(),
                    scale: 1.0,
                    default: 0.0,
                    $($field: Default::default(),)*
                }
            }
        }
    };
}

spelled!(SpelledDriver {});
spelled!(SpelledSource {
    /// The points of a curve, in rising order of `t`.
    points: Vec<CurvePoint>,
    /// The source of a curve's `t`.
    driver: Option<SpelledDriver>,
});

impl FieldValue for ValueSource {
    fn field_type() -> FieldType {
        SpelledSource::field_type()
    }

    fn to_value(&self) -> Value {
        let blank = SpelledSource::default();
        let spelled = match self.clone() {
            Self::Constant(value) => SpelledSource { value, ..blank },
            Self::Time { speed, wrap } => {
                SpelledSource { kind: SourceType::Time, speed, wrap, ..blank }
            }
            Self::Store { key, scale, default } => {
                SpelledSource { kind: SourceType::Store, key, scale, default, ..blank }
            }
            Self::Curve { points, scale, driver } => {
                let driver = SpelledDriver::from_value(&driver.to_value()).ok();
                SpelledSource { kind: SourceType::Curve, points, scale, driver, ..blank }
            }
        };
        spelled.to_value()
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let it = SpelledSource::from_value(value)?;
        Ok(match it.kind {
            SourceType::Constant => Self::Constant(it.value),
            SourceType::Time => Self::Time { speed: it.speed, wrap: it.wrap },
            SourceType::Store => Self::Store { key: it.key, scale: it.scale, default: it.default },
            SourceType::Curve => {
                let driver = it.driver.unwrap_or_default();
                if matches!(driver.kind, SourceType::Curve) {
                    return Err(ValueError::new("a curve whose driver is not a curve", value));
                }
                let driver = Box::new(Self::from_value(&driver.to_value())?);
                Self::Curve { points: it.points, scale: it.scale, driver }
            }
        })
    }
}

use std::collections::BTreeMap;

use super::assign::{Assigned, assign_spelled, first_step};
use super::{FieldType, Record, Value, ValueError};
use crate::Entity;

/// A type that a reflected field can have.
///
/// It is implemented for `bool`, integers, floats, `String`, [`Color`](crate::Color),
/// [`AssetRef`](crate::AssetRef), [`EntityRef`](crate::EntityRef), [`Entity`], [`Value`], and for
/// `Option`, `Vec`, arrays and `BTreeMap<String, _>` of those. With the `glam` feature, vectors
/// are records of `x`, `y` and so on.
///
/// `#[derive(FieldValue)]` makes a *choice* of an enum whose variants hold no data, named in kebab
/// case, and a *record* of a struct that has a `Default`. Variants take the `name` and `former`
/// attributes, and a record's fields those of a [`Component`](crate::Component) except `skip`.
///
/// ```
/// use modoki_ecs::{FieldValue, Value};
///
/// #[derive(FieldValue, Debug, PartialEq)]
/// enum Fit {
///     StretchToFill,
///     #[field(name = "1:1")]
///     Actual,
/// }
///
/// assert_eq!(Fit::StretchToFill.to_value(), Value::from("stretch-to-fill"));
/// assert_eq!(Fit::from_value(&"1:1".into()), Ok(Fit::Actual));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a reflected field",
    note = "add `#[derive(FieldValue)]` to the type, or `#[field(skip)]` to the field"
)]
pub trait FieldValue: Sized + 'static {
    /// What kind of value it is.
    fn field_type() -> FieldType;

    /// The value as files spell it.
    fn to_value(&self) -> Value;

    /// Reads a value. It accepts at least all that `to_value` gives.
    fn from_value(value: &Value) -> Result<Self, ValueError>;

    /// Writes the part at `path`, or the whole if that is empty.
    #[doc(hidden)]
    fn assign(&mut self, path: &str, value: &Value) -> Assigned {
        assign_spelled(self, path, value)
    }
}

macro_rules! scalar_field {
    ($Type:ty, $kind:ident, $expected:expr, |$this:ident| $to:expr, |$value:ident| $from:expr) => {
        impl FieldValue for $Type {
            fn field_type() -> FieldType {
                FieldType::$kind
            }

            fn to_value(&self) -> Value {
                let $this = self;
                $to
            }

            fn from_value($value: &Value) -> Result<Self, ValueError> {
                $from.ok_or_else(|| ValueError::new($expected, $value))
            }
        }
    };
}

pub(super) use scalar_field;

macro_rules! integer_fields {
    ($($Type:ty),*) => {$(
        scalar_field!(
            $Type,
            Integer,
            format_args!("a whole number from {} to {}", <$Type>::MIN, <$Type>::MAX),
            |number| Value::Integer(*number as i128),
            |value| value.as_integer().and_then(|number| number.try_into().ok())
        );
    )*};
}

integer_fields!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

scalar_field!(bool, Bool, "true or false", |flag| Value::Bool(*flag), |value| value.as_bool());
scalar_field!(f64, Number, "a number", |number| Value::Number(*number), |value| value.as_f64());
scalar_field!(String, Text, "a string", |text| text.as_str().into(), |value| value
    .as_str()
    .map(Into::into));
scalar_field!((), Any, "null", |_nothing| Value::Null, |value| (*value == Value::Null)
    .then_some(()));
scalar_field!(Value, Any, "a value", |value| value.clone(), |value| Some(value.clone()));
scalar_field!(
    f32,
    Number,
    "a number between -3.4e38 and 3.4e38",
    |number| Value::Number(widen(*number)),
    |value| value
        .as_f64()
        .filter(|wide| (*wide as f32).is_finite() == wide.is_finite())
        .map(|wide| wide as f32)
);
scalar_field!(
    Entity,
    EntityHandle,
    "an entity handle",
    |entity| entity.to_bits().into(),
    |value| value.as_integer().and_then(|bits| Entity::from_bits(bits.try_into().ok()?))
);

/// The double with the same shortest spelling, so that `0.1_f32` is saved as `0.1`.
fn widen(narrow: f32) -> f64 {
    use std::io::Write;

    let mut digits = std::io::Cursor::new([0_u8; 24]);
    let written = write!(digits, "{narrow:e}").ok().map(|()| digits.position() as usize);
    let spelled =
        written.and_then(|len| str::from_utf8(&digits.get_ref()[..len]).ok()?.parse().ok());
    spelled.filter(|wide| *wide as f32 == narrow).unwrap_or(narrow.into())
}

impl<T: FieldValue> FieldValue for Option<T> {
    fn field_type() -> FieldType {
        FieldType::Optional(Box::new(T::field_type()))
    }

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::to_value)
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::Null => Ok(None),
            _ => T::from_value(value).map(Some),
        }
    }

    fn assign(&mut self, path: &str, value: &Value) -> Assigned {
        match self {
            Some(inner) if *value != Value::Null => inner.assign(path, value),
            _ => assign_spelled(self, path, value),
        }
    }
}

impl<T: FieldValue> FieldValue for Vec<T> {
    fn field_type() -> FieldType {
        FieldType::List(Box::new(T::field_type()))
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let items = value.as_list().ok_or_else(|| ValueError::new("a list", value))?;
        let read = |(at, item)| T::from_value(item).map_err(|error| error.within(at));
        items.iter().enumerate().map(read).collect()
    }

    fn assign(&mut self, path: &str, value: &Value) -> Assigned {
        match first_step(path) {
            ("", _) => assign_spelled(self, path, value),
            (at, rest) => self.get_mut(at.parse::<usize>().ok()?)?.assign(rest, value),
        }
    }
}

impl<T: FieldValue, const N: usize> FieldValue for [T; N] {
    fn field_type() -> FieldType {
        Vec::<T>::field_type()
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let items = Vec::<T>::from_value(value)?;
        items.try_into().map_err(|_| ValueError::new(format_args!("a list of {N}"), value))
    }
}

impl<T: FieldValue> FieldValue for BTreeMap<String, T> {
    fn field_type() -> FieldType {
        FieldType::Map(Box::new(T::field_type()))
    }

    fn to_value(&self) -> Value {
        Record(self.iter().map(|(key, item)| (key.into(), item.to_value())).collect()).into()
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let record = value.as_record().ok_or_else(|| ValueError::new("an object", value))?;
        let read = |(key, item): (&str, _)| {
            T::from_value(item)
                .map(|item| (key.to_owned(), item))
                .map_err(|error| error.within(key))
        };
        record.iter().map(read).collect()
    }

    fn assign(&mut self, path: &str, value: &Value) -> Assigned {
        match first_step(path) {
            ("", _) => assign_spelled(self, path, value),
            (key, rest) => self.get_mut(key)?.assign(rest, value),
        }
    }
}

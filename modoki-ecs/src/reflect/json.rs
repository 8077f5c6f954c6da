//! Reads and writes [`Value`]s through serde.

use std::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Visitor,
};
use serde::ser::{Serialize, Serializer};

use super::{Record, Value, ValueError};
use crate::Guid;

/// Every whole double up to here is exact.
const EXACT: f64 = (1_u64 << 53) as f64;

/// A whole number is written without a fraction, whichever variant holds it.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Integer(value) => match i64::try_from(*value) {
                Ok(small) => serializer.serialize_i64(small),
                Err(_) => serializer.serialize_i128(*value),
            },
            // Comparing bits leaves out -0, which an integer cannot spell.
            Self::Number(value)
                if value.abs() <= EXACT && (*value as i64 as f64).to_bits() == value.to_bits() =>
            {
                serializer.serialize_i64(*value as i64)
            }
            Self::Number(value) => serializer.serialize_f64(*value),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Record(record) => record.serialize(serializer),
        }
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Record(record) => Ok(record),
            other => Err(D::Error::custom(ValueError::new("an object", &other))),
        }
    }
}

impl Serialize for Guid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Guid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let guid = value.as_str().and_then(|text| text.parse().ok());
        guid.ok_or_else(|| D::Error::custom(ValueError::new("a GUID", &value)))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut value = Self::Null;
        Fill(&mut value).deserialize(deserializer).map(|()| value)
    }
}

/// Reads a value into the place where it will stay. Returning it through each level of serde, and
/// moving it from there, would take a fifth longer.
struct Fill<'a>(&'a mut Value);

impl<'de> DeserializeSeed<'de> for Fill<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident: $Type:ty),*) => {$(
        fn $method<E>(self, value: $Type) -> Result<(), E> {
            *self.0 = value.into();
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Fill<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str, visit_string: String);

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        *self.0 = Value::List(items.collect::<Result<_, _>>()?);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let mut record = Record::new();
        while entries.next_key_seed(AddKey(&mut record))?.is_some() {
            let last = record.0.len() - 1;
            entries.next_value_seed(Fill(&mut record.0[last].1))?;
        }
        *self.0 = record.without_repeats().into();
        Ok(())
    }
}

struct AddKey<'a>(&'a mut Record);

impl<'de> DeserializeSeed<'de> for AddKey<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for AddKey<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    #[inline]
    fn visit_str<E>(self, key: &str) -> Result<(), E> {
        // `push` builds the entry on the stack, and reading that back stalls.
        self.0.0.extend(std::iter::once_with(|| (key.into(), Value::Null)));
        Ok(())
    }
}

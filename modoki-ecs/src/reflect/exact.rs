use serde::de::{Deserialize, Deserializer};
use serde::ser::{Serialize, Serializer};

use super::{Record, Value};

/// A value that comes back from JSON just as it was. `1.0` keeps its fraction, a number that is not
/// finite is `{"$": "NaN"}`, and a key that starts with `$` gets another.
#[derive(Clone, Debug, Default)]
pub struct Exact(pub Value);

struct Spelled<'a>(&'a Value);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Spelled(&self.0).serialize(serializer)
    }
}

impl Serialize for Spelled<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let escape =
            |key: &str| if key.starts_with('$') { format!("${key}") } else { key.to_owned() };
        match self.0 {
            Value::Number(number) if number.is_finite() => serializer.serialize_f64(*number),
            Value::Number(number) => serializer.collect_map([("$", number.to_string())]),
            Value::List(items) => serializer.collect_seq(items.iter().map(Spelled)),
            Value::Record(record) => serializer
                .collect_map(record.iter().map(|(key, value)| (escape(key), Spelled(value)))),
            plain => plain.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Exact {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(|spelled| Self::from_spelling(&spelled))
    }
}

impl Exact {
    /// What the JSON that was read as `spelled` stands for.
    pub fn from_spelling(spelled: &Value) -> Self {
        let entry = |(key, value): (&str, _)| {
            let key = key.strip_prefix('$').filter(|rest| rest.starts_with('$')).unwrap_or(key);
            (key.to_owned(), Self::from_spelling(value).0)
        };
        Self(match spelled {
            Value::List(items) => {
                Value::List(items.iter().map(|it| Self::from_spelling(it).0).collect())
            }
            Value::Record(record) => match record.get("$").and_then(|it| it.as_str()?.parse().ok())
            {
                Some(number) => Value::Number(number),
                None => record.iter().map(entry).collect::<Record>().into(),
            },
            plain => plain.clone(),
        })
    }

    /// The record, or an empty one if it is something else.
    pub fn into_record(self) -> Record {
        match self.0 {
            Value::Record(record) => record,
            _ => Record::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_comes_back_in_its_own_variant() {
        let numbers = [1.0, -0.0, 1e300, f64::NAN, f64::NEG_INFINITY].map(Value::Number);
        let entries =
            [("$", "NaN".into()), ("$$x", u64::MAX.into()), ("n", Value::List(numbers.into()))];
        let value = Exact(Record::from_iter(entries).into());
        let back: Exact = serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap();
        assert_eq!(format!("{back:?}"), format!("{value:?}"));
    }
}

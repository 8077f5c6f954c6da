//! Reads an object of a scenario strictly, since a misspelled key would be a check that never runs.

use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{FieldValue, Record, Value, ValueError};

pub(super) struct Keys<'a>(&'a Record);

impl<'a> Keys<'a> {
    /// An object that has no key but the `known` ones.
    pub(super) fn of(value: &'a Value, known: &[&str]) -> Result<Self, String> {
        let record =
            value.as_record().ok_or_else(|| ValueError::new("an object", value).to_string())?;
        match record.iter().find(|(key, _)| !known.contains(key)) {
            None => Ok(Self(record)),
            Some((key, _)) => Err(match nearest(key, known.iter().copied()) {
                None => format!("unknown key `{key}`; there are: {}", known.join(", ")),
                close => format!("unknown key `{key}`{}", did_you_mean(close)),
            }),
        }
    }

    /// The one key of `choices` that it has.
    pub(super) fn one_of(&self, choices: &[&'static str]) -> Result<&'static str, String> {
        match choices.iter().filter(|key| self.0.get(key).is_some()).collect::<Vec<_>>()[..] {
            [one] => Ok(one),
            [] => Err(format!("it needs one of: {}", choices.join(", "))),
            [first, second, ..] => Err(format!("`{first}` and `{second}` cannot go together")),
        }
    }

    /// Refuses any of the `(key, owner)` pairs whose key is there, unless `chosen` is its owner.
    pub(super) fn only_with(&self, chosen: &str, pairs: &[(&str, &str)]) -> Result<(), String> {
        match pairs.iter().find(|(key, owner)| *owner != chosen && self.0.get(key).is_some()) {
            Some((key, owner)) => Err(format!("`{key}` goes only with `{owner}`")),
            None => Ok(()),
        }
    }

    pub(super) fn optional<T: FieldValue>(&self, key: &str) -> Result<Option<T>, String> {
        let read = |value| T::from_value(value).map_err(|error| format!("`{key}`: {error}"));
        self.0.get(key).map(read).transpose()
    }

    pub(super) fn required<T: FieldValue>(&self, key: &str) -> Result<T, String> {
        self.optional(key)?.ok_or_else(|| format!("`{key}` is missing"))
    }

    pub(super) fn record(&self, key: &str) -> Result<Record, String> {
        match self.0.get(key) {
            None => Ok(Record::new()),
            Some(Value::Record(record)) => Ok(record.clone()),
            Some(other) => Err(format!("`{key}`: {}", ValueError::new("an object", other))),
        }
    }
}

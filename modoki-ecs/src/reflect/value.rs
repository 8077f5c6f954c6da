use std::borrow::Cow;

use compact_str::CompactString;

use crate::collections::HashMap;

/// A field's value as files spell it. It has the shapes of JSON, and serde reads and writes it.
///
/// Numbers compare by value, so `Integer(1) == Number(1.0)`. `Display` gives compact JSON.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Value {
    /// No value.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A whole number, kept exactly.
    Integer(i128),
    /// Any other number.
    Number(f64),
    /// A string. Choices, GUIDs and references are spelled as strings too.
    Text(String),
    /// Values in order.
    List(Vec<Value>),
    /// Values by key.
    Record(Record),
}

impl Value {
    /// The boolean, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        match *self {
            Self::Bool(value) => Some(value),
            _ => None,
        }
    }

    /// The number, if it is one.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Integer(value) => Some(value as f64),
            Self::Number(value) => Some(value),
            _ => None,
        }
    }

    /// The number, if it is a whole one, as `1.0` is.
    pub fn as_integer(&self) -> Option<i128> {
        match *self {
            Self::Integer(value) => Some(value),
            Self::Number(value) if value.fract() == 0.0 && value.abs() < 1e38 => {
                Some(value as i128)
            }
            _ => None,
        }
    }

    /// The string, if it is one.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The list, if it is one.
    pub fn as_list(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    /// The record, if it is one.
    pub fn as_record(&self) -> Option<&Record> {
        match self {
            Self::Record(record) => Some(record),
            _ => None,
        }
    }

    /// A record's value for a key, or a list's item for an index written in digits.
    pub fn get(&self, step: &str) -> Option<&Value> {
        match self {
            Self::Record(record) => record.get(step),
            Self::List(items) => items.get(step.parse::<usize>().ok()?),
            _ => None,
        }
    }

    /// Like [`get`](Self::get), for writing.
    pub fn get_mut(&mut self, step: &str) -> Option<&mut Value> {
        match self {
            Self::Record(record) => record.get_mut(step),
            Self::List(items) => items.get_mut(step.parse::<usize>().ok()?),
            _ => None,
        }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Integer(a), b) | (b, Self::Integer(a)) => b.as_integer() == Some(*a),
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Record(a), Self::Record(b)) => a == b,
            _ => false,
        }
    }
}

macro_rules! value_from {
    ($($Variant:ident: $($Type:ty),+;)*) => {$($(
        impl From<$Type> for Value {
            fn from(value: $Type) -> Self {
                Self::$Variant(value.into())
            }
        }
    )+)*};
}

value_from! {
    Bool: bool;
    Integer: i32, u32, i64, u64;
    Number: f64;
    Text: &str, String;
    List: Vec<Value>;
    Record: Record;
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// Values by key, in the order they were added. Order does not count when comparing.
///
/// Lookup is a search, which suits the few keys of a component.
#[derive(Clone, Debug, Default)]
pub struct Record(pub(super) Vec<(Key, Value)>);

/// Up to 24 bytes are held inline, so reading a file allocates for hardly any of its keys.
pub(super) type Key = CompactString;

pub(super) fn key(text: impl Into<Cow<'static, str>>) -> Key {
    match text.into() {
        Cow::Borrowed(text) => Key::const_new(text),
        Cow::Owned(text) => text.into(),
    }
}

impl Record {
    /// An empty record.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// How many keys it has.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value for `key`.
    #[inline]
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.position(key).map(|at| &self.0[at].1)
    }

    /// The value for `key`, for writing.
    #[inline]
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        self.position(key).map(|at| &mut self.0[at].1)
    }

    /// Sets the value for `key`, which keeps its place, and returns the one that it had.
    pub fn insert(
        &mut self,
        key: impl Into<Cow<'static, str>>,
        value: impl Into<Value>,
    ) -> Option<Value> {
        let (key, value) = (self::key(key), value.into());
        match self.get_mut(&key) {
            Some(present) => return Some(std::mem::replace(present, value)),
            None => self.0.push((key, value)),
        }
        None
    }

    /// Takes out the value for `key`. The others keep their order.
    pub fn remove(&mut self, key: &str) -> Option<Value> {
        self.position(key).map(|at| self.0.remove(at).1)
    }

    /// Keeps only the keys for which `keep` says so. It may change their values.
    pub fn retain(&mut self, mut keep: impl FnMut(&str, &mut Value) -> bool) {
        self.0.retain_mut(|(key, value)| keep(key, value));
    }

    /// The keys and values, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(key, value)| (&**key, value))
    }

    /// The keys and values, in order, for writing.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&str, &mut Value)> {
        self.0.iter_mut().map(|(key, value)| (&**key, value))
    }

    #[inline]
    fn position(&self, key: &str) -> Option<usize> {
        self.0.iter().position(|(candidate, _)| is_same_key(candidate, key))
    }
}

/// Keys are short and often equally long, and the last byte spares most of them a call to `memcmp`.
#[inline(always)]
fn is_same_key(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.as_bytes().last() == b.as_bytes().last() && a == b
}

/// Starts loading a record's keys and values, but not what those point to.
#[inline]
pub fn prefetch_record(record: &Record) {
    crate::prefetch::prefetch(record.0.as_ptr(), record.len().min(8));
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        // Keys that are in the same order need no search.
        let is_matched = |((key, value), (beside, theirs)): (&(Key, Value), &(Key, Value))| {
            if key == beside { value == theirs } else { other.get(key) == Some(value) }
        };
        self.len() == other.len() && self.0.iter().zip(&other.0).all(is_matched)
    }
}

/// Of values with one key, the last is kept, in the place of the first.
impl<K: Into<Cow<'static, str>>, V: Into<Value>> FromIterator<(K, V)> for Record {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let entries = entries.into_iter().map(|(name, value)| (key(name), value.into()));
        Self(entries.collect()).without_repeats()
    }
}

impl Record {
    #[inline]
    pub(super) fn without_repeats(self) -> Self {
        /// Above this many keys, comparing each pair would let a file take quadratic time.
        const FEW: usize = 16;
        let is_repeat =
            |at: usize| self.0[..at].iter().any(|(key, _)| is_same_key(key, &self.0[at].0));
        if self.len() <= FEW && !(1..self.len()).any(is_repeat) { self } else { self.joined() }
    }

    #[cold]
    fn joined(self) -> Self {
        let (mut joined, mut places) = (Vec::with_capacity(self.len()), HashMap::default());
        for (key, value) in self.0 {
            match *places.entry(key.clone()).or_insert(joined.len()) {
                place if place == joined.len() => joined.push((key, value)),
                place => joined[place].1 = value,
            }
        }
        Self(joined)
    }
}

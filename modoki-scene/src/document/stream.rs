//! Reads each entry as soon as it is parsed, while it is in the cache, so that the JSON of a whole
//! file is never in memory.
//!
//! An entry's meaning depends on the file's kind and version. Those are guessed from what comes
//! before `entities`, which is right for every file that an editor saves, and checked at the end.

use std::fmt;

use modoki_ecs::{Record, Value};
use serde::de::{
    self, Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

use super::Kind;
use super::read::{Reader, kind_told_by};
use crate::SceneFormat;

pub(super) struct Streamed {
    keys: Record,
    reader: Reader,
}

impl Streamed {
    /// The file's other keys and its entries, unless a guess was wrong.
    pub(super) fn confirmed(self, expected: Option<Kind>) -> Option<(Record, Reader)> {
        let Self { keys, reader } = self;
        let kind = reader.document.kind;
        let is_right = expected.is_none_or(|expected| expected == kind)
            && (kind == Kind::Prefab || kind_told_by(&keys, None) == kind)
            && SceneFormat::of(&keys, kind) == Ok(reader.document.format);
        is_right.then_some((keys, reader))
    }
}

impl<'de> Deserialize<'de> for Streamed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(File)
    }
}

struct File;

impl<'de> Visitor<'de> for File {
    type Value = Streamed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut file: A) -> Result<Streamed, A::Error> {
        let (mut keys, mut reader) = (Vec::<(String, Value)>::new(), None);
        while let Some(key) = file.next_key::<String>()? {
            match &*key {
                "entities" if reader.is_some() => {
                    return Err(de::Error::duplicate_field("entities"));
                }
                "entities" => {
                    reader = Some(file.next_value_seed(Entries(keys.iter().cloned().collect()))?)
                }
                _ => keys.push((key, file.next_value()?)),
            }
        }
        let reader = reader.ok_or_else(|| de::Error::missing_field("entities"))?;
        Ok(Streamed { keys: keys.into_iter().collect(), reader })
    }
}

/// It has the keys that came before it.
struct Entries(Record);

impl<'de> DeserializeSeed<'de> for Entries {
    type Value = Reader;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Reader, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Reader;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Reader, A::Error> {
        let mut next = entries.next_element::<Value>()?;
        let kind = kind_told_by(&self.0, next.as_ref());
        let format = SceneFormat::of(&self.0, kind).map_err(de::Error::custom)?;
        let mut reader = Reader::new(kind, format);
        while let Some(entry) = next {
            reader.push(entry);
            if reader.refusal.is_some() {
                while entries.next_element::<IgnoredAny>()?.is_some() {}
                break;
            }
            next = entries.next_element()?;
        }
        Ok(reader)
    }
}

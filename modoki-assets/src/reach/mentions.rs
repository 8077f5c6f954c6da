//! What a file says that could name an asset.

use std::collections::BTreeSet;
use std::fmt;

use modoki_ecs::{Guid, Value};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::{EntryKind, parse_json};

const GUID_LENGTH: usize = 36;
/// Longer text is no path, and no scene's name.
const LONGEST_WORD: usize = 1024;
/// What is under these keys is for people, so an entity named `Cave` does not bring that scene.
const LABELS: [&str; 3] = ["name", "text", "editorFolder"];
/// Under these keys a model's sidecar lists what was made from it, which it does not need.
const PRODUCTS: [&str; 2] = ["imported", "generated"];

#[derive(Default)]
pub(super) struct Mentions {
    pub(super) guids: Vec<Guid>,
    /// Text that could be a path, or a scene's name.
    pub(super) words: BTreeSet<String>,
}

impl Mentions {
    /// It builds no tree, since a scene may be huge.
    pub(super) fn in_json(bytes: &[u8]) -> Self {
        parse_json("", bytes).unwrap_or_else(|_| Self::in_bytes(bytes))
    }

    pub(super) fn in_sidecar(bytes: &[u8]) -> Self {
        let mut json: Value = parse_json("", bytes).unwrap_or_default();
        if let Value::Record(keys) = &mut json {
            keys.retain(|key, _| !PRODUCTS.contains(&key));
        }
        Self::in_bytes(&serde_json::to_vec(&json).unwrap_or_default())
    }

    /// For a file of an unknown format.
    pub(super) fn in_bytes(bytes: &[u8]) -> Self {
        Self { guids: guids_in(bytes).collect(), words: BTreeSet::new() }
    }
}

/// Every GUID that is spelled out in a text, also inside JSON that is stored as a string.
pub fn guids_in(bytes: &[u8]) -> impl Iterator<Item = Guid> {
    let has_dashes = |it: &&[u8]| [8, 13, 18, 23].into_iter().all(|at| it[at] == b'-');
    bytes
        .windows(GUID_LENGTH)
        .filter(has_dashes)
        .filter_map(|it| str::from_utf8(it).ok()?.parse().ok())
}

/// The GUIDs in a file of one of the engine's formats that can only be of assets. Scenes and
/// prefabs have none, since they name entities too.
pub(super) fn references(kind: EntryKind, bytes: &[u8]) -> Vec<Guid> {
    use EntryKind::{AnimSet, Material, Mesh, Particle, SpriteAnim, Timeline};
    let is_reference: fn(&str) -> bool = match kind {
        Material | Mesh | Particle | AnimSet | SpriteAnim => |key| key != "id",
        Timeline => |key| ["clip", "prefab"].contains(&key),
        _ => return Vec::new(),
    };
    let json: Value = parse_json("", bytes).unwrap_or_default();
    let (mut open, mut found) = (vec![("", &json)], Vec::new());
    while let Some((key, value)) = open.pop() {
        match value {
            Value::Text(text) if is_reference(key) => found.extend(text.parse::<Guid>()),
            Value::List(items) => open.extend(items.iter().map(|item| (key, item))),
            Value::Record(members) => open.extend(members.iter()),
            _ => {}
        }
    }
    found.sort();
    found
}

impl<'de> Deserialize<'de> for Mentions {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let mut found = Self::default();
        Search { found: &mut found, role: Role::Value }.deserialize(json)?;
        Ok(found)
    }
}

struct Search<'a> {
    found: &'a mut Mentions,
    role: Role,
}

/// What a string is to the object that it is in.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Key,
    Label,
    Value,
}

impl Search<'_> {
    fn within(&mut self, role: Role) -> Search<'_> {
        Search { found: self.found, role }
    }
}

/// For a key, it gives the role of its value.
impl<'de> DeserializeSeed<'de> for Search<'_> {
    type Value = Role;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Role, D::Error> {
        json.deserialize_any(self)
    }
}

macro_rules! passes_over {
    ($($visit:ident($($Scalar:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $Scalar)?) -> Result<Role, E> {
            Ok(Role::Value)
        }
    )*};
}

impl<'de> Visitor<'de> for Search<'_> {
    type Value = Role;

    passes_over!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_str<E>(mut self, text: &str) -> Result<Role, E> {
        // Some fields are stored as JSON text.
        let may_be_json = text.trim_start().starts_with(['[', '{']);
        let inner = || serde_json::Deserializer::from_str(text);
        if may_be_json && self.within(Role::Value).deserialize(&mut inner()).is_ok() {
            return Ok(Role::Value);
        }
        let Mentions { guids, words } = self.found;
        let before = guids.len();
        guids.extend(guids_in(text.as_bytes()));
        let is_guid = guids.len() > before && text.len() == GUID_LENGTH;
        let is_word = self.role == Role::Value && !is_guid && text.len() <= LONGEST_WORD;
        if is_word && !words.contains(text) {
            words.insert(text.to_owned());
        }
        Ok(if LABELS.contains(&text) { Role::Label } else { Role::Value })
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Role, A::Error> {
        while items.next_element_seed(self.within(Role::Value))?.is_some() {}
        Ok(Role::Value)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Role, A::Error> {
        while let Some(role) = members.next_key_seed(self.within(Role::Key))? {
            members.next_value_seed(self.within(role))?;
        }
        Ok(Role::Value)
    }
}

//! The keys of a file and of its entries that reading left over.

use modoki_ecs::__private::nearest;
use modoki_ecs::{Value, ValueError};

use super::{Checker, Subject, suggest};
use crate::Finding;
use crate::document::{Document, Entry, IGNORED_TRAITS, Kind};

const ENTRY_KEYS: &[&str] = &["name", "traits", "prefab", "guid"];
const INSTANCE_KEYS: &[&str] =
    &["overrides", "nestedOverrides", "added", "removed", "removedTraits", "nestedStructure"];
/// What later versions of the TypeScript engine write.
const UNSUPPORTED: &[&str] =
    &["baseScene", "moved", "members", "templateMoved", "embeddedPrefabs", "embeddedPrefabFrames"];

fn file_keys(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Scene => &["id", "name", "createdAt", "resources", "formatVersion", "entities"],
        Kind::Prefab => &["id", "name", "createdAt", "nextLocalId", "formatVersion", "rootLocalId"],
    }
}

fn odd_file_keys(document: &Document) -> impl Iterator<Item = (&str, &Value)> {
    document.keys.iter().filter(|(key, value)| {
        let is_no_base = *key == "baseScene" && value.as_str() == Some("");
        !file_keys(document.kind).contains(key) && !is_no_base
    })
}

fn odd_entry_keys(entry: &Entry) -> impl Iterator<Item = (&str, &Value)> {
    entry.keys.iter().filter(|(key, value)| match *key {
        "name" | "nodeGuid" | "key" | "pinnedPath" => value.as_str().is_none(),
        "guid" => entry.id.local().and(entry.alias()).is_none(),
        _ => true,
    })
}

/// A key that may change what the file means in the engine that wrote it, and does nothing here.
pub(crate) fn first_unapplied_key(document: &Document) -> Option<&str> {
    let of_entries = document.entries().iter().flat_map(odd_entry_keys);
    odd_file_keys(document).chain(of_entries).map(|(key, _)| key).find(|key| *key != IGNORED_TRAITS)
}

impl Checker<'_> {
    pub(super) fn file_keys(&mut self) {
        let document = self.expansion.document;
        for (key, _) in odd_file_keys(document) {
            let (problem, remedy) = self.unknown_key(key, file_keys(document.kind));
            self.findings.push(Finding::warning(&document.path, problem, remedy).in_field(key));
        }
    }

    pub(super) fn entry_keys(&mut self, subject: Subject<'_>) {
        if let Some(label) = subject.entry.label()
            && let name = subject.entry.attributes().name
            && !name.is_empty()
            && name != label
        {
            let problem =
                format!("`name` is {label:?}, but `EntityAttributes.name` is what names it");
            self.warn(subject, "name", problem, "make them the same, or remove `name`");
        }
        for (key, value) in odd_entry_keys(subject.entry) {
            if self.is_full() {
                return;
            }
            let wrong = |expected| format!("`{key}`: {}", ValueError::new(expected, value));
            let (problem, remedy) = match key {
                "name" => (wrong("a string"), "put it in quotes".to_owned()),
                "guid" => (
                    wrong("a GUID, in hex groups of 8-4-4-4-12"),
                    "correct it, or leave it out and run `modoki fmt`".to_owned(),
                ),
                "prefab" => match self.refusal_of_prefab(value.as_str().unwrap_or_default()) {
                    Some(refusal) => (format!("`{key}`: {refusal}"), String::new()),
                    None => (
                        wrong("the GUID of a prefab (never its path)"),
                        "use the prefab's `id`".to_owned(),
                    ),
                },
                IGNORED_TRAITS => (
                    format!(
                        "the TypeScript engine ignores {value} on an instance, so it is kept as `{key}`"
                    ),
                    "move it to `overrides` to apply it, or remove it".to_owned(),
                ),
                "parentLocalId" => {
                    (wrong("a member's `localId`"), "it goes under the root".to_owned())
                }
                _ if INSTANCE_KEYS.contains(&key) && subject.entry.instance.is_none() => (
                    format!("`{key}` is kept, and has no effect on what is not a prefab instance"),
                    "give the entry a `prefab`, or remove the key".to_owned(),
                ),
                _ if INSTANCE_KEYS.contains(&key) => (
                    format!("{}, which is kept and has no effect", wrong("edits by `localId`")),
                    "correct that part, or remove it".to_owned(),
                ),
                _ => self.unknown_key(key, &[ENTRY_KEYS, INSTANCE_KEYS].concat()),
            };
            self.warn(subject, key, problem, remedy);
        }
    }

    fn unknown_key(&self, key: &str, known: &[&str]) -> (String, String) {
        let document = self.expansion.document;
        let (problem, remedy) = if UNSUPPORTED.contains(&key) {
            (format!("`{key}` is not supported yet; it is kept, and has no effect"), String::new())
        } else if let Some(key) = key.strip_suffix(" (invalid)") {
            let problem = format!("`{key}` is not of the right type, and has no effect");
            (problem, format!("correct it; a save keeps it as `{key} (invalid)`"))
        } else {
            let close = nearest(key, known.iter().copied().filter(|known| *known != key));
            (format!("unknown key `{key}` is kept, and has no effect"), suggest(close, ""))
        };
        match document.format.is_ahead(document.kind) {
            true => (problem, "the file is read-only while it has this key".to_owned()),
            false => (problem, remedy),
        }
    }
}

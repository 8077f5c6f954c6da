//! Reads the keys of a prefab instance. A part that is malformed stays where it is.

use modoki_ecs::{Record, Value};

use super::record::record_at;
use super::{Address, Entry, IGNORED_TRAITS, Instance, Kind, MAX_NESTING};
use crate::attributes::{ATTRIBUTES, is_default};
use crate::{PrefabInstance, SceneFormat};

const BOOKKEEPING: &str = PrefabInstance::NAME;

/// Makes `entry` an instance if `keys` say so, and returns its added nodes with their anchors.
pub(super) fn take(
    keys: &mut Record,
    entry: &mut Entry,
    number: Option<i128>,
    (kind, format): (Kind, SceneFormat),
) -> Vec<(Address, Record)> {
    keys.retain(|key, value| {
        key != "prefab" || *value != Value::Null && value.as_str() != Some("")
    });
    if keys.get("prefab").is_none() {
        let Some(source) = source_of_older_entry(keys, entry, number) else { return Vec::new() };
        keys.insert("prefab", source.clone());
    }
    let prefab = keys.get("prefab").and_then(|prefab| prefab.as_str()?.parse().ok());
    if prefab.is_some() {
        keys.remove("prefab");
    }
    // Spawning works all of this out again.
    entry.traits.retain(|name, written| name != BOOKKEEPING || *written != Value::Bool(true));
    drain(&mut entry.traits, BOOKKEEPING, |field, _| {
        matches!(field, "source" | "localId" | "rootInstanceId" | "parentLocalId")
    });
    set_aside_ignored(keys, entry, (kind, format));

    let (mut instance, mut added) = (Instance { prefab, ..Instance::default() }, Vec::new());
    drain(keys, "overrides", |id, traits| take_override(&mut instance, &[], id, traits));
    drain_nested(keys, "nestedOverrides", |path, members| {
        members.retain(|id, traits| !take_override(&mut instance, path, id, traits));
    });
    take_structure(&mut instance, &[], keys, &mut added);
    drain_nested(keys, "nestedStructure", |path, keys| {
        take_structure(&mut instance, path, keys, &mut added);
    });
    instance.edits.retain(|_, edit| *edit != Default::default());
    entry.instance = Some(Box::new(instance));
    added
}

/// The original ignores some of an instance's `traits`, and we would not. They may be somebody's
/// work, so they are kept where they have no effect.
fn set_aside_ignored(keys: &mut Record, entry: &mut Entry, (kind, format): (Kind, SceneFormat)) {
    let mut ignored = Record::new();
    if format.predates(20) {
        drain(&mut entry.traits, ATTRIBUTES, |field, value| {
            let is_ignored = matches!(field, "name" | "isActive" | "sortOrder");
            if is_ignored && !is_default(field, value) {
                match keys.get("name") {
                    None if field == "name" => _ = keys.insert("name", value.clone()),
                    Some(label) if field == "name" && label == value => {}
                    _ => {
                        _ = record_at(&mut ignored, ATTRIBUTES)
                            .insert(field.to_owned(), value.clone())
                    }
                }
            }
            is_ignored || field == "layer"
        });
    }
    if kind == Kind::Prefab && !format.is_native() {
        for (name, fields) in entry.traits.iter().filter(|(name, _)| *name != ATTRIBUTES) {
            ignored.insert(name.to_owned(), fields.clone());
        }
        entry.traits.retain(|name, _| name == ATTRIBUTES);
    }
    if !ignored.is_empty() {
        keys.insert(IGNORED_TRAITS, ignored);
    }
}

/// Older files mark an instance's root only by a `PrefabInstance` that names the entry itself.
fn source_of_older_entry<'a>(
    keys: &Record,
    entry: &'a Entry,
    number: Option<i128>,
) -> Option<&'a Value> {
    let fields = entry.traits.get(BOOKKEEPING)?.as_record()?;
    let guid = entry.attribute("guid").or(keys.get("guid")).and_then(Value::as_str);
    let is_root = match fields.get("rootInstanceId") {
        None => true,
        Some(Value::Text(root)) => {
            root.is_empty() || guid.is_some_and(|guid| guid.eq_ignore_ascii_case(root))
        }
        Some(root) => root.as_integer().is_some_and(|root| root == 0 || Some(root) == number),
    };
    fields
        .get("source")
        .filter(|source| is_root && source.as_str().is_some_and(|it| !it.is_empty()))
}

fn take_override(instance: &mut Instance, path: &[u32], id: &str, traits: &mut Value) -> bool {
    let (Some(id), Value::Record(traits)) = (step(id), traits) else { return false };
    instance.edits.entry([path, &[id]].concat()).or_default().traits = std::mem::take(traits);
    true
}

fn take_structure(
    instance: &mut Instance,
    path: &[u32],
    keys: &mut Record,
    added: &mut Vec<(Address, Record)>,
) {
    drain_list(keys, "removed", |id| {
        let edit = local_id(id).map(|id| instance.edits.entry([path, &[id]].concat()).or_default());
        edit.map(|edit| edit.is_removed = true).is_some()
    });
    drain(keys, "removedTraits", |id, names| {
        let (Some(id), Value::List(names)) = (step(id), names) else { return false };
        let removed = &mut instance.edits.entry([path, &[id]].concat()).or_default().removed_traits;
        removed.extend(names.iter().filter_map(Value::as_str).map(str::to_owned));
        names.retain(|name| name.as_str().is_none());
        names.is_empty()
    });
    for mut node in take_nodes(keys, "added") {
        let anchor = node.get("parentLocalId").and_then(local_id);
        if anchor.is_some() {
            node.remove("parentLocalId");
        }
        added.push(([path, anchor.as_slice()].concat(), node));
    }
}

/// The objects in the list under `key`.
pub(super) fn take_nodes(keys: &mut Record, key: &str) -> Vec<Record> {
    let mut nodes = Vec::new();
    drain_list(keys, key, |node| {
        let Value::Record(node) = node else { return false };
        nodes.push(std::mem::take(node));
        true
    });
    nodes
}

/// Removes what `take` takes from the object under `key`, and the key if nothing is left.
fn drain(keys: &mut Record, key: &str, mut take: impl FnMut(&str, &mut Value) -> bool) {
    let Some(Value::Record(inner)) = keys.get_mut(key) else { return };
    inner.retain(|key, value| !take(key, value));
    if inner.is_empty() {
        keys.remove(key);
    }
}

fn drain_list(keys: &mut Record, key: &str, mut take: impl FnMut(&mut Value) -> bool) {
    let Some(Value::List(items)) = keys.get_mut(key) else { return };
    items.retain_mut(|item| !take(item));
    if items.is_empty() {
        keys.remove(key);
    }
}

/// Like [`drain`], for an object of objects whose keys are paths to nested instances.
fn drain_nested(keys: &mut Record, key: &str, mut take: impl FnMut(&[u32], &mut Record)) {
    drain(keys, key, |path, inner| {
        let path = address(path).filter(|path| path.len() < MAX_NESTING);
        let (Some(path), Value::Record(inner)) = (path, inner) else { return false };
        take(&path, inner);
        inner.is_empty()
    });
}

pub(super) fn local_id(value: &Value) -> Option<u32> {
    value.as_integer()?.try_into().ok().filter(|&id| id > 0)
}

/// Only one spelling is read, so that two keys never name one member.
fn step(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| text.starts_with(|first| matches!(first, '1'..='9')))
}

pub(super) fn address(text: &str) -> Option<Address> {
    text.split('.').map(step).collect::<Option<Address>>().filter(|it| it.len() <= MAX_NESTING)
}

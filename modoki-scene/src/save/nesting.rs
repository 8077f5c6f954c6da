//! From flat entries to the JSON of a file, in which an instance holds what was added to it.

use std::collections::BTreeMap;

use modoki_ecs::{Record, Value};

use super::spelling::put_first;
use crate::FORMAT_VERSION;
use crate::attributes::{self, ATTRIBUTES};
use crate::document::record::{displace, record_at, sort_keys};
use crate::document::{Address, Document, Entry, Id, Instance, Kind, dotted, stand_in};
use crate::expand::TRANSFORM_FIELDS;
use crate::tree::{Families, cut_cycles, ordinal};

/// Added nodes below this depth are written as entries of their own, since a parser limits how
/// deep JSON may nest, and hierarchies have no limit.
const DEEPEST_NODE: u8 = 12;

const FILE_KEYS: &[&str] = &["formatVersion", "id", "name", "rootLocalId"];
#[rustfmt::skip]
const ENTRY_KEYS: &[&str] = &[
    "localId", "parentLocalId", "name", "prefab", "guid", "traits", "overrides", "nestedOverrides",
    "removed", "removedTraits", "added", "nestedStructure", "children",
];

/// The entries must be in canonical spelling, and have no `place`.
pub(super) fn file(mut document: Document) -> Value {
    let (kind, entries) = (document.kind, document.entries());
    let mut parents = document.parents();
    cut_cycles(&mut parents, |at| entries[at].id);
    let families = Families::new(&parents, |at| {
        let is_root = kind == Kind::Prefab && at == 0;
        (!is_root, ordinal(entries[at].attributes().sort_order), entries[at].id)
    });
    let order = families.depth_first(families.children(None), |_| true);

    // 0 for an entry of the file's own list.
    let mut depths = vec![0_u8; entries.len()];
    for &at in &order {
        let (Some(host), Some(parent)) = (parents[at], &entries[at].parent) else { continue };
        let can_nest = match parent.member.is_empty() {
            true => depths[host] > 0,
            false => entries[host].instance.is_some(),
        };
        depths[at] = if can_nest && depths[host] < DEEPEST_NODE { depths[host] + 1 } else { 0 };
    }

    let root = entries.first().filter(|_| kind == Kind::Prefab).map(|root| root.id);
    let mut held: BTreeMap<usize, Vec<(Address, Record)>> = BTreeMap::new();
    let mut list = Vec::new();
    // Children first, so that each is finished before what holds it.
    for &at in order.iter().rev() {
        let slot = &mut document.entries_mut()[at];
        let entry = std::mem::replace(slot, Entry::new(slot.id));
        let member = entry.parent.as_ref().map(|parent| parent.member.clone()).unwrap_or_default();
        let written = node(entry, depths[at] > 0, held.remove(&at).unwrap_or_default());
        match parents[at].filter(|_| depths[at] > 0) {
            Some(host) => held.entry(host).or_default().push((member, written)),
            None => list.push(written.into()),
        }
    }
    list.reverse();

    let id = document.id();
    let mut keys = document.keys;
    keys.iter_mut().for_each(|(_, value)| sort_keys(value));
    keys.insert("formatVersion", FORMAT_VERSION);
    id.into_iter().for_each(|id| _ = keys.insert("id", id.to_string()));
    root.into_iter().for_each(|root| _ = keys.insert("rootLocalId", root.to_value()));
    put_first(&mut keys, FILE_KEYS);
    keys.insert("entities", list);
    keys.into()
}

/// `added` are the nodes that it holds, last first.
fn node(mut entry: Entry, is_nested: bool, added: Vec<(Address, Record)>) -> Record {
    write_name(&mut entry);
    write_id(&mut entry, is_nested);
    match entry.parent.take() {
        Some(_) if is_nested => entry.forget_attribute("parentId"),
        Some(parent) => {
            if entry.attribute("parentId").is_none() {
                entry.attributes_mut().insert("parentId", parent.id.to_value());
            }
            if !parent.member.is_empty() {
                displace(&mut entry.keys, "parentMember", |_| false);
                entry.keys.insert("parentMember", dotted(&parent.member));
            }
        }
        None => {}
    }
    let Entry { mut keys, mut traits, instance, .. } = entry;
    traits.retain(|name, it| name != ATTRIBUTES || it.as_record().is_none_or(|it| !it.is_empty()));
    if !traits.is_empty() || instance.is_none() {
        keys.insert("traits", in_order(traits));
    }
    if let Some(instance) = instance {
        write_instance(&mut keys, *instance);
    }
    for (member, mut node) in added.into_iter().rev() {
        let list = match member.split_last() {
            Some((&anchor, path)) => {
                displace(&mut node, "parentLocalId", |_| false);
                node.insert("parentLocalId", anchor);
                put_first(&mut node, ENTRY_KEYS);
                list_at(structure_at(&mut keys, path), "added")
            }
            None => list_at(&mut keys, "children"),
        };
        list.push(node.into());
    }
    for (key, value) in keys.iter_mut().filter(|(key, _)| ENTRY_KEYS[6..].contains(key)) {
        sort_members(value, key.starts_with("nested"));
    }
    put_first(&mut keys, ENTRY_KEYS);
    keys
}

/// The label repeats the name, for those who read the file.
fn write_name(entry: &mut Entry) {
    match (entry.label(), entry.attribute("name").cloned()) {
        // The label would stand in for the name.
        (Some(_), None) if entry.instance.is_none() => {
            _ = entry.attributes_mut().insert("name", "")
        }
        (None, Some(name @ Value::Text(_))) if entry.keys.get("name").is_none() => {
            entry.keys.insert("name", name);
        }
        _ => {}
    }
}

fn write_id(entry: &mut Entry, is_nested: bool) {
    let Id::Guid(guid) = entry.id else {
        entry.keys.insert("localId", entry.id.to_value());
        return;
    };
    displace(&mut entry.keys, "guid", |invalid| stand_in(invalid) == guid);
    let written = entry.keys.remove("guid").unwrap_or_else(|| entry.id.to_value());
    let is_on_entry = is_nested || entry.instance.is_some();
    if is_on_entry { &mut entry.keys } else { entry.attributes_mut() }.insert("guid", written);
}

fn write_instance(keys: &mut Record, instance: Instance) {
    instance.prefab.into_iter().for_each(|guid| _ = keys.insert("prefab", guid.to_string()));
    let edits: Vec<_> = instance.edits.into_iter().collect();
    let mut by_path: BTreeMap<&[u32], Vec<_>> = BTreeMap::new();
    for (address, edit) in &edits {
        if let Some((&id, path)) = address.split_last() {
            by_path.entry(path).or_default().push((id, edit));
        }
    }
    for (path, members) in by_path {
        let overridden = members.iter().filter(|(_, edit)| !edit.traits.is_empty());
        let overrides: Vec<_> =
            overridden.map(|(id, edit)| (id, in_order(edit.traits.clone()))).collect();
        if !overrides.is_empty() {
            let into = match path {
                [] => record_at(keys, "overrides"),
                _ => record_at(record_at(keys, "nestedOverrides"), &dotted(path)),
            };
            for (id, traits) in overrides {
                displace(into, &id.to_string(), |_| false);
                into.insert(id.to_string(), traits);
            }
        }
        for (id, edit) in members {
            if edit.is_removed {
                list_at(structure_at(keys, path), "removed").push(id.into());
            }
            for name in &edit.removed_traits {
                let by_member = record_at(structure_at(keys, path), "removedTraits");
                list_at(by_member, &id.to_string()).push(name.as_str().into());
            }
        }
    }
}

/// Where `added`, `removed` and `removedTraits` go for the instance at `path`.
fn structure_at<'a>(keys: &'a mut Record, path: &[u32]) -> &'a mut Record {
    match path {
        [] => keys,
        _ => record_at(record_at(keys, "nestedStructure"), &dotted(path)),
    }
}

fn list_at<'a>(record: &'a mut Record, key: &str) -> &'a mut Vec<Value> {
    displace(record, key, |value| value.as_list().is_some());
    if record.get(key).is_none() {
        record.insert(key.to_owned(), Vec::new());
    }
    match record.get_mut(key) {
        Some(Value::List(items)) => items,
        _ => unreachable!("it has just been made a list"),
    }
}

/// Sorts the keys that name members, whether they were written here or left over from reading.
fn sort_members(value: &mut Value, is_by_path: bool) {
    let Value::Record(record) = value else { return };
    put_first(record, &[]);
    for (_, inner) in record.iter_mut().filter(|_| is_by_path) {
        sort_members(inner, false);
        inner.get_mut("removedTraits").into_iter().for_each(|it| sort_members(it, false));
    }
}

/// The order does not depend on the registry, so the stock program and a game's own agree on it.
fn in_order(mut traits: Record) -> Record {
    for (name, first) in [(ATTRIBUTES, &attributes::FIELDS[..]), ("Transform", &TRANSFORM_FIELDS)] {
        if let Some(Value::Record(fields)) = traits.get_mut(name) {
            put_first(fields, first);
        }
    }
    put_first(&mut traits, &[ATTRIBUTES, "Transform"]);
    traits
}

//! From flat entries to the JSON of a file, in which an instance holds what was added to it.

use std::collections::BTreeMap;

use modoki_ecs::{Record, Value};

use super::branch::Branch;
use super::spelling::put_first;
use crate::FORMAT_VERSION;
use crate::attributes::{self, ATTRIBUTES};
use crate::document::record::{displace, sort_keys};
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
    let mut written = Branch::default();
    if let Some(instance) = instance {
        write_instance(&mut written, *instance);
    }
    for (member, mut node) in added.into_iter().rev() {
        let Some((&anchor, path)) = member.split_last() else {
            written.push("children", node);
            continue;
        };
        displace(&mut node, "parentLocalId", |_| false);
        node.insert("parentLocalId", anchor);
        put_first(&mut node, ENTRY_KEYS);
        structure_at(&mut written, path).push("added", node);
    }
    let mut keys = written.onto(keys);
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

fn write_instance(keys: &mut Branch, instance: Instance) {
    instance.prefab.into_iter().for_each(|guid| keys.set("prefab", guid.to_string()));
    for (address, edit) in instance.edits {
        let Some((&id, path)) = address.split_last() else { continue };
        if !edit.traits.is_empty() {
            let overrides = match path {
                [] => keys.branch("overrides"),
                _ => keys.branch("nestedOverrides").branch(dotted(path)),
            };
            overrides.set(id.to_string(), in_order(edit.traits));
        }
        if edit.is_removed {
            structure_at(keys, path).push("removed", id);
        }
        for name in edit.removed_traits {
            structure_at(keys, path).branch("removedTraits").push(id.to_string(), name);
        }
    }
}

/// Where `added`, `removed` and `removedTraits` go for the instance at `path`.
fn structure_at<'a>(keys: &'a mut Branch, path: &[u32]) -> &'a mut Branch {
    match path {
        [] => keys,
        _ => keys.branch("nestedStructure").branch(dotted(path)),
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

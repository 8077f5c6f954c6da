//! A file can name a member in several ways. Comparing needs one.

use std::collections::{BTreeMap, BTreeSet};

use modoki_assets::FileError;
use modoki_ecs::{Record, Value};

use super::fields::Same;
use super::{Sides, expanded};
use crate::Prefabs;
use crate::attributes::ATTRIBUTES;
use crate::document::record::{overlay, record_at};
use crate::document::{Address, Document, Entry, Id, Parent};

/// The entries whose `parentId` is a member's GUID: by entry and address, that GUID.
pub(super) struct MemberParents(BTreeMap<(Id, Parent), Id>);

impl MemberParents {
    /// Makes each of them name the instance and the member's address.
    pub(super) fn resolve(
        sides: &mut Sides<Document>,
        prefabs: &Prefabs,
    ) -> Result<Self, FileError> {
        let all = [&sides.base, &sides.ours, &sides.theirs];
        let parents = all.iter().flat_map(|it| it.entries()).filter_map(|it| it.parent.as_ref());
        let unknown: BTreeSet<Id> = parents
            .map(|it| it.id)
            .filter(|&id| all.iter().all(|it| it.get(id).is_none()))
            .collect();
        let mut members = BTreeMap::new();
        for side in all.into_iter().filter(|_| !unknown.is_empty()) {
            expanded(side, prefabs, |it| {
                let find = |&id: &Id| Some((id, it.as_parent(it.find(id.guid()?)?)));
                members.extend(unknown.iter().filter_map(find));
            })?;
        }
        let mut written = BTreeMap::new();
        for side in [&mut sides.base, &mut sides.ours, &mut sides.theirs] {
            for entry in side.entries_mut() {
                if let Some(parent) = entry.parent.as_mut().filter(|it| it.member.is_empty())
                    && let Some(member) = members.get(&parent.id)
                {
                    written.insert((entry.id, member.clone()), parent.id);
                    *parent = member.clone();
                }
            }
        }
        Ok(Self(written))
    }

    pub(super) fn restore(self, result: &mut Document) {
        for ((id, member), guid) in self.0 {
            if let Some(entry) = result.get_mut(id).filter(|it| it.parent.as_ref() == Some(&member))
            {
                entry.parent = Some(Parent::entry(guid));
            }
        }
    }
}

/// The root of an instance is overridden in `traits` and in `overrides`, and that of a nested one
/// under several addresses. What both sides have changed there is gathered under one.
pub(super) fn gather_overrides(
    sides: &mut Sides<Document>,
    prefabs: &Prefabs,
) -> Result<(), FileError> {
    let all = sides.as_ref();
    let contested = |(at, ours): (usize, &Entry)| {
        let entries = [all.base.get(ours.id)?, ours, all.theirs.get(ours.id)?];
        let prefab = ours.instance.as_ref()?.prefab.filter(|&it| prefabs.get(it).is_some())?;
        let instances =
            entries.map(|it| it.instance.as_ref().filter(|it| it.prefab == Some(prefab)));
        let [base, _, theirs] = entries;
        let is_contested = instances.iter().all(Option::is_some)
            && Sides { base, ours, theirs }.map(Same).pick().is_none();
        let edited = instances.into_iter().flatten().flat_map(|it| it.edits.keys().cloned());
        is_contested.then(|| (at, ours.id, edited.collect::<BTreeSet<Address>>()))
    };
    let contested: Vec<_> = all.ours.entries().iter().enumerate().filter_map(contested).collect();
    if contested.is_empty() {
        return Ok(());
    }
    let mut members = BTreeSet::new();
    expanded(all.ours, prefabs, |expansion| {
        for (at, id, edited) in contested {
            for node in edited.iter().filter_map(|member| expansion.member(at, member)) {
                let (address, depth) = (expansion.address(node), expansion.nodes[node].depth);
                let layers = (depth.into()..=address.len()).map(|end| address[..end].to_vec());
                members.insert((id, layers.collect::<Vec<Address>>()));
            }
        }
    })?;
    for (id, layers) in members.into_iter().filter(|(_, layers)| layers.len() > 1) {
        if let (Some(base), Some(ours), Some(theirs)) =
            (sides.base.get_mut(id), sides.ours.get_mut(id), sides.theirs.get_mut(id))
        {
            gather_member([base, ours, theirs], &layers);
        }
    }
    Ok(())
}

/// What one layer does to a component or an attribute: its value, and whether it removes it.
type Said = (Option<Value>, bool);

/// `layers` are the member's addresses, weakest first. An empty one is the entry's `traits`.
fn gather_member(mut entries: [&mut Entry; 3], layers: &[Address]) {
    let (Some(weakest), Some(strongest)) = (layers.first(), layers.last()) else { return };
    let sets = entries.iter().flat_map(|it| it.trait_sets());
    let sets = sets.filter(|(address, _)| layers.iter().any(|it| it == address));
    let names: BTreeSet<String> =
        sets.flat_map(|(_, traits)| traits.iter()).map(|(name, _)| name.to_owned()).collect();
    for name in names.iter().filter(|name| *name != ATTRIBUTES) {
        let Some(said) = contested(&entries, layers, name, |it| Some(it)) else { continue };
        // A component that is removed and then added again starts from its defaults.
        let is_added_again = |said: &Vec<Said>| {
            said.iter().skip_while(|it| !it.1).skip(1).any(|(value, _)| value.is_some())
        };
        if said.iter().any(is_added_again) {
            continue;
        }
        for (entry, said) in entries.iter_mut().zip(said) {
            layers.iter().for_each(|layer| change(entry, layer, |it| _ = it.remove(name)));
            let Some(instance) = &mut entry.instance else { continue };
            layers.iter().for_each(|it| instance.edit(it, |it| _ = it.removed_traits.remove(name)));
            instance.edit(strongest, |edit| {
                for (value, is_removed) in said {
                    value.iter().for_each(|value| overlay(&mut edit.traits, name, value));
                    edit.removed_traits.extend(is_removed.then(|| name.clone()));
                }
            });
        }
    }
    for field in ["name", "isActive", "sortOrder", "editorFolder"] {
        let Some(said) = contested(&entries, layers, ATTRIBUTES, |it| it.get(field)) else {
            continue;
        };
        for (entry, said) in entries.iter_mut().zip(said) {
            let Some(value) = said.into_iter().rev().find_map(|it| it.0) else { continue };
            if let Some(instance) = &mut entry.instance {
                for layer in layers {
                    instance.edit(layer, |edit| _ = edit.forget_field(ATTRIBUTES, field));
                }
            }
            change(entry, weakest, |it| _ = record_at(it, ATTRIBUTES).insert(field, value));
        }
    }
}

/// What each side's layers say of `part` of a component, if both changed it in different layers.
fn contested(
    entries: &[&mut Entry; 3],
    layers: &[Address],
    name: &str,
    part: impl Fn(&Value) -> Option<&Value>,
) -> Option<[Vec<Said>; 3]> {
    let said = entries.each_ref().map(|entry| {
        let of_layer = |layer: &Address| {
            let edit = entry.instance.as_ref().and_then(|it| it.edits.get(layer));
            let traits =
                if layer.is_empty() { Some(&entry.traits) } else { edit.map(|it| &it.traits) };
            let value = traits.and_then(|it| it.get(name)).and_then(&part).cloned();
            (value, edit.is_some_and(|it| it.removed_traits.contains(name)))
        };
        layers.iter().map(of_layer).collect::<Vec<Said>>()
    });
    let [base, ours, theirs] = &said;
    let used = (0..layers.len()).filter(|&at| said.iter().any(|it| it[at] != (None, false)));
    (used.count() > 1 && Sides { base, ours, theirs }.pick().is_none()).then_some(said)
}

fn change(entry: &mut Entry, layer: &[u32], change: impl FnOnce(&mut Record)) {
    match &mut entry.instance {
        Some(instance) if !layer.is_empty() => instance.edit(layer, |it| change(&mut it.traits)),
        _ => change(&mut entry.traits),
    }
}

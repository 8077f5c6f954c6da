//! Edits that make entries out of what is there: duplicating, pasting and detaching.

use modoki_ecs::{Guid, Registry};

use super::EditErrorKind::Refused;
use super::find::{Finder, below, describe};
use super::structure::next_order;
use super::{EditError, Plan, Target};
use crate::collections::{HashMap, HashSet};
use crate::document::{Entry, Id, Parent};
use crate::expand::Expansion;
use crate::prefab::Anchor;
use crate::save::respell_entry;

pub(super) fn duplicate(
    expansion: &Expansion<'_>,
    targets: &[Target],
    registry: &Registry,
    new_guid: &mut dyn FnMut() -> Guid,
) -> Result<Plan, EditError> {
    let tops = Finder::new(expansion).tops(targets)?;
    let mut finisher = Finisher::new(expansion);
    copies(expansion, &tops, registry, new_guid, |copy, node| {
        let (parent, name) = (expansion.parents[node], expansion.attributes(node).name);
        finisher.finish(copy, &expansion.address(node), parent, name);
    })
}

/// Copies whose tops are roots, in order.
pub(super) fn cut_out(
    expansion: &Expansion<'_>,
    targets: &[Target],
    registry: &Registry,
    new_guid: &mut dyn FnMut() -> Guid,
) -> Result<Vec<Entry>, EditError> {
    let (tops, mut order) = (Finder::new(expansion).tops(targets)?, -1.0);
    let plan = copies(expansion, &tops, registry, new_guid, |copy, node| {
        order += 1.0;
        copy.set_parent(None);
        copy.set_attribute("sortOrder", order.into(), &expansion.address(node));
    });
    Ok(plan?.put)
}

pub(super) fn paste(
    copied: &Expansion<'_>,
    into: &Expansion<'_>,
    parent: Option<&Target>,
    registry: &Registry,
    new_guid: &mut dyn FnMut() -> Guid,
) -> Result<Plan, EditError> {
    let parent = parent.map(|parent| Finder::new(into).find(parent)).transpose()?;
    let mut finisher = Finisher::new(into);
    copies(copied, copied.families.children(None), registry, new_guid, |copy, node| {
        copy.set_parent(parent.map(|parent| into.as_parent(parent)));
        finisher.finish(copy, &copied.address(node), parent, copied.attributes(node).name);
    })
}

/// `place` gets the copy of each of the `tops`, and its original.
fn copies(
    expansion: &Expansion<'_>,
    tops: &[usize],
    registry: &Registry,
    new_guid: &mut dyn FnMut() -> Guid,
    mut place: impl FnMut(&mut Entry, usize),
) -> Result<Plan, EditError> {
    let nodes = below(expansion, tops);
    let entries: HashSet<usize> =
        nodes.iter().copied().filter(|&it| expansion.is_entry(it)).collect();
    // A member comes along with its instance if that is copied, and otherwise as a plain entity.
    let is_copied = |&node: &usize| match expansion.nodes[node].entry {
        entry if entry == node && entries.contains(&anchor_entry(expansion, node)) => true,
        entry => !expansion.nodes[node].is_removed && (entry == node || !entries.contains(&entry)),
    };
    let copied: Vec<usize> = nodes.into_iter().filter(is_copied).collect();
    refuse_stand_ins(expansion, copied.iter().copied().filter(|&it| !expansion.is_entry(it)))?;
    let guids: HashMap<usize, Guid> = copied.iter().map(|&node| (node, new_guid())).collect();
    let copy_of = |node: usize| {
        let of_member = || {
            Some(
                Anchor::at(*guids.get(&expansion.nodes[node].entry)?).member(&expansion.path(node)),
            )
        };
        guids.get(&node).copied().or_else(of_member)
    };

    // A member that is beside its instance's root is a top, and yet comes along with that.
    let created = tops.iter().filter_map(|top| guids.get(top).copied()).collect();
    let mut plan = Plan { created, ..Plan::default() };
    let (tops, mut ties) = (tops.iter().copied().collect::<HashSet<_>>(), 0..);
    for node in copied {
        let mut entry = match expansion.is_entry(node) {
            true => expansion.entry_of(node).clone(),
            false => plain(expansion, node, registry),
        };
        entry.set_id(Id::Guid(guids[&node]));
        // New GUIDs would put siblings of one sort order in a new order.
        entry.place = ties.next();
        entry.replace_references(|_, text| {
            Some(copy_of(expansion.find(text.parse().ok()?)?)?.to_string())
        });
        let parent = expansion.parents[node].map(|parent| match guids.get(&parent) {
            Some(&copy) => Parent::entry(Id::Guid(copy)),
            None => {
                let original = expansion.as_parent(parent);
                let instance = guids.get(&expansion.nodes[parent].entry);
                Parent { id: instance.map_or(original.id, |&copy| Id::Guid(copy)), ..original }
            }
        });
        entry.set_parent(parent);
        if tops.contains(&node) {
            entry.place = None;
            place(&mut entry, node);
        }
        respell_entry(&mut entry, registry);
        plan.put.push(entry);
    }
    Ok(plan)
}

/// The entry that a node's parent is, or is a member of. For a root, one that does not exist.
fn anchor_entry(expansion: &Expansion<'_>, node: usize) -> usize {
    expansion.parents[node].map_or(usize::MAX, |parent| expansion.nodes[parent].entry)
}

/// Names and orders the top of each copy.
struct Finisher<'a> {
    expansion: &'a Expansion<'a>,
    /// For each name less its number, the highest number that is in use.
    numbers: HashMap<&'a str, u64>,
    next_orders: HashMap<Option<usize>, f64>,
}

impl<'a> Finisher<'a> {
    fn new(expansion: &'a Expansion<'a>) -> Self {
        let mut numbers = HashMap::default();
        for &node in &expansion.order {
            let (stem, number) = split_number(expansion.attributes(node).name);
            numbers.entry(stem).and_modify(|it: &mut u64| *it = number.max(*it)).or_insert(number);
        }
        Self { expansion, numbers, next_orders: HashMap::default() }
    }

    fn finish(&mut self, copy: &mut Entry, root: &[u32], parent: Option<usize>, name: &str) {
        let expansion = self.expansion;
        let order = self.next_orders.entry(parent).or_insert_with(|| next_order(expansion, parent));
        copy.set_attribute("sortOrder", (*order).into(), root);
        *order += 1.0;
        let (stem, _) = split_number(name);
        if let Some(number) = self.numbers.get_mut(stem).filter(|_| !stem.is_empty()) {
            *number += 1;
            copy.set_attribute("name", format!("{stem} ({number})").into(), root);
        }
    }
}

/// `Crate (3)` is the third `Crate`, and `Crate` is the first.
fn split_number(name: &str) -> (&str, u64) {
    let numbered = name.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    let parsed =
        numbered.and_then(|(stem, number)| Some((stem, number.parse::<u32>().ok()?.into())));
    parsed.unwrap_or((name, 1))
}

pub(super) fn detach(
    expansion: &Expansion<'_>,
    target: &Target,
    registry: &Registry,
) -> Result<Plan, EditError> {
    let root = Finder::new(expansion).find(target)?;
    if !expansion.is_entry(root) || expansion.entry_of(root).instance.is_none() {
        let entity = describe(expansion, root);
        return Err(
            Refused.because(format_args!("{entity} is not the root of an instance in this scene"))
        );
    }
    let is_member = |node: usize| expansion.nodes[node].entry == root;
    refuse_stand_ins(expansion, expansion.order.iter().copied().filter(|&node| is_member(node)))?;

    let mut plan = Plan::default();
    for (place, node) in (0..).zip(below(expansion, &[root])) {
        let parent = expansion.parents[node];
        let mut entry = match (is_member(node), expansion.nodes[node].is_removed) {
            (true, true) => continue,
            // It is under a member that is about to be forgotten.
            (false, true) if expansion.is_entry(node) => {
                plan.take.push(expansion.entry_of(node).id);
                continue;
            }
            (true, false) => plain(expansion, node, registry),
            (false, false) if expansion.is_entry(node) && parent.is_some_and(is_member) => {
                expansion.entry_of(node).clone()
            }
            (false, _) => continue,
        };
        let original = expansion.entry_of(root);
        if node == root {
            entry = Entry { traits: entry.traits, instance: None, ..original.clone() };
            entry.keys.remove("name");
        } else {
            entry.set_parent(parent.map(|parent| match is_member(parent) {
                true => Parent::entry(Id::Guid(expansion.nodes[parent].guid)),
                false => expansion.as_parent(parent),
            }));
            entry.place = Some(place);
        }
        respell_entry(&mut entry, registry);
        plan.put.push(entry);
    }
    Ok(plan)
}

/// A member as an entry of its own, with no parent yet.
fn plain(expansion: &Expansion<'_>, node: usize, registry: &Registry) -> Entry {
    let id = Id::Guid(expansion.nodes[node].guid);
    let mut entry = Entry { traits: expansion.flatten(node, registry), ..Entry::new(id) };
    entry.set_id(id);
    entry.set_parent(None);
    entry
}

/// Making a plain entity of a bare root would lose all that the prefab has.
fn refuse_stand_ins(
    expansion: &Expansion<'_>,
    mut members: impl Iterator<Item = usize>,
) -> Result<(), EditError> {
    match members.find(|&node| expansion.frames_of(node).any(|frame| frame.is_stand_in)) {
        Some(node) => Err(Refused.because(format_args!(
            "the prefab of {} is missing; restore it first",
            describe(expansion, node)
        ))),
        None => Ok(()),
    }
}

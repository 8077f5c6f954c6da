//! Takes back the removal of an instance's member, if the other side has worked on it or below it.

use std::collections::{BTreeMap, BTreeSet};

use modoki_ecs::{Record, Value};

use super::{Conflict, ConflictKind, Sides};
use crate::document::{Address, Document, Entry, Id, MemberEdit};
use crate::expand::Expansion;
use crate::{EntityLabel, Prefabs};

pub(super) fn keep_what_is_needed(
    sides: Sides<&Document>,
    result: &mut Document,
    prefabs: &Prefabs,
    conflicts: &mut Vec<Conflict>,
) {
    for (remover, keeper, is_ours) in
        [(sides.ours, sides.theirs, true), (sides.theirs, sides.ours, false)]
    {
        for (id, work) in work_on_members(sides.base, remover, keeper, result) {
            let Some(entry) = result.get_mut(id) else { continue };
            let is_kept =
                |member: &Address| edit_in(keeper, id, member).is_none_or(|it| !it.is_removed);
            let edits = entry.instance.iter().flat_map(|instance| &instance.edits);
            let mut removed: BTreeSet<Address> = edits
                .filter(|(member, edit)| edit.is_removed && is_kept(member))
                .map(|(it, _)| it.clone())
                .collect();
            if removed.is_empty() {
                continue;
            }
            let alone = Document::of_entry(entry.clone());
            let expansion = Expansion::of_scene(&alone, prefabs).ok();
            for (worked_on, what) in work {
                for member in at_and_above(&worked_on, expansion.as_ref()) {
                    if let Some(instance) =
                        entry.instance.as_mut().filter(|_| removed.remove(&member))
                    {
                        instance.edit(&member, |edit| edit.is_removed = false);
                        let (ours, theirs) = if is_ours {
                            (None, Some(what.clone()))
                        } else {
                            (Some(what.clone()), None)
                        };
                        let (kind, entity) =
                            (ConflictKind::Removed, Some(EntityLabel::of_member(entry, &member)));
                        conflicts.push(Conflict {
                            kind,
                            entity,
                            field: String::new(),
                            ours,
                            theirs,
                        });
                    }
                }
            }
        }
    }
}

/// By instance, the members that `keeper` has overridden anew or that have a child which only it
/// has there, each with what to show of that.
fn work_on_members(
    base: &Document,
    remover: &Document,
    keeper: &Document,
    result: &Document,
) -> BTreeMap<Id, Vec<(Address, Value)>> {
    let mut work = BTreeMap::<_, Vec<_>>::new();
    for entry in keeper.entries() {
        for (member, traits) in entry.trait_sets().skip(1).filter(|(_, traits)| !traits.is_empty())
        {
            if edit_in(base, entry.id, member).is_none_or(|before| before.traits != *traits) {
                work.entry(entry.id).or_default().push((member.to_vec(), traits.clone().into()));
            }
        }
        let has_parent = |other: &Entry| other.parent == entry.parent;
        if let Some(parent) = entry.parent.as_ref().filter(|parent| !parent.member.is_empty())
            && result.get(entry.id).is_some_and(has_parent)
            && !remover.get(entry.id).is_some_and(has_parent)
        {
            let child = Record::from_iter([("child", EntityLabel::of(entry).to_string())]);
            work.entry(parent.id).or_default().push((parent.member.clone(), child.into()));
        }
    }
    work
}

/// The addresses whose removal takes `member` along. Without the prefab, those are only its own and
/// those of the nested instances that it is in.
fn at_and_above(member: &[u32], instance: Option<&Expansion<'_>>) -> Vec<Address> {
    let mut longest = vec![member.to_vec()];
    if let Some(instance) = instance {
        let nodes =
            std::iter::successors(instance.member(0, member), |&node| instance.parents[node]);
        longest.extend(nodes.map(|node| instance.address(node)));
    }
    longest
        .iter()
        .flat_map(|address| (1..=address.len()).map(|end| address[..end].to_vec()))
        .collect()
}

fn edit_in<'a>(document: &'a Document, id: Id, member: &[u32]) -> Option<&'a MemberEdit> {
    document.get(id)?.instance.as_ref()?.edits.get(member)
}

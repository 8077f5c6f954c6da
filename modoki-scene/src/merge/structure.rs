//! What merging entry by entry cannot see: removals of what the other side needs, and cycles.

use std::collections::BTreeSet;

use modoki_ecs::{Record, Value};

use super::fields::{Same, spell_parent, summary};
use super::{Conflict, ConflictKind, Sides};
use crate::EntityLabel;
use crate::attributes::ATTRIBUTES;
use crate::document::{Document, Entry, Id, Kind};
use crate::tree::{Families, cut_cycles};

pub(super) fn root(sides: Sides<&Document>) -> Option<Id> {
    let roots = sides.map(|document| document.entries().first().map(|root| root.id));
    roots.pick().unwrap_or(roots.ours).filter(|_| sides.ours.kind == Kind::Prefab)
}

/// `result` lacks every entry that a side has removed. If the other side has changed one or hung
/// something from it, that whole removal is taken back.
pub(super) fn keep_what_is_needed(
    sides: Sides<&Document>,
    result: &mut Document,
    conflicts: &mut Vec<Conflict>,
) {
    for (remover, keeper, is_ours) in
        [(sides.ours, sides.theirs, true), (sides.theirs, sides.ours, false)]
    {
        let mut report = |entry: &Entry, field: &str, kept: Value| {
            let (ours, theirs) = if is_ours { (None, Some(kept)) } else { (Some(kept), None) };
            let (entity, field) = (Some(EntityLabel::of(entry)), field.to_owned());
            conflicts.push(Conflict { kind: ConflictKind::Removed, entity, field, ours, theirs });
        };
        let entries = keeper.entries();
        let is_removed: Vec<bool> = entries
            .iter()
            .map(|it| sides.base.get(it.id).is_some() && remover.get(it.id).is_none())
            .collect();
        let mut parents = keeper.parents();
        cut_cycles(&mut parents, |at| entries[at].id);

        let mut needed = Vec::new();
        for (at, entry) in entries.iter().enumerate() {
            let base = sides.base.get(entry.id);
            if let Some(base) = base.filter(|base| is_removed[at] && Same(base) != Same(entry)) {
                report(entry, "", summary(base, entry));
                needed.push(at);
            }
            // Only a parent that the keeper has given it, and that the result has too, counts.
            let is_new_link = base.is_none_or(|base| base.parent != entry.parent)
                && result.get(entry.id).is_some_and(|merged| merged.parent == entry.parent);
            let (Some(host), Some(parent), true) = (parents[at], &entry.parent, is_new_link) else {
                continue;
            };
            let child =
                || Record::from_iter([("child", EntityLabel::of(entry).to_string())]).into();
            if is_removed[host] {
                report(&entries[host], "", child());
                needed.push(host);
            } else if !parent.member.is_empty()
                && result.get(parent.id).is_some_and(|merged| merged.instance.is_none())
                && entries[host].instance.is_some()
            {
                report(&entries[host], "prefab", child());
            }
        }

        let families = Families::new(&parents, |_| ());
        let mut is_back = vec![false; entries.len()];
        for at in needed {
            let up = |&at: &usize| parents[at].filter(|&above| is_removed[above] && !is_back[at]);
            let top = std::iter::successors(Some(at), up).last().unwrap_or(at);
            for at in families.depth_first(&[top], |at| is_removed[at] && !is_back[at]) {
                is_back[at] = true;
                if result.get(entries[at].id).is_none() {
                    result.put(entries[at].clone());
                }
            }
        }
    }
}

/// Gives our parent back to each entry that theirs puts in a cycle, until only cycles that were in
/// our file are left.
pub(super) fn break_cycles(
    sides: Sides<&Document>,
    result: &mut Document,
    conflicts: &mut Vec<Conflict>,
) {
    loop {
        let parents = result.parents();
        let mut moved_back = BTreeSet::new();
        for start in cut_cycles(&mut parents.clone(), |at| at) {
            let up = |&at: &usize| parents[at].filter(|&above| above != start);
            let cycle: Vec<&Entry> =
                std::iter::successors(Some(start), up).map(|at| &result.entries()[at]).collect();
            let is_all_theirs = cycle
                .iter()
                .all(|it| sides.theirs.get(it.id).is_some_and(|their| their.parent == it.parent));
            let is_moved =
                |it: &&&Entry| sides.ours.get(it.id).is_some_and(|our| our.parent != it.parent);
            moved_back
                .extend(cycle.iter().filter(is_moved).map(|it| it.id).filter(|_| !is_all_theirs));
        }
        if moved_back.is_empty() {
            return;
        }
        for id in moved_back {
            let (Some(entry), Some(ours)) = (result.get_mut(id), sides.ours.get(id)) else {
                continue;
            };
            conflicts.push(Conflict {
                kind: ConflictKind::Cycle,
                entity: Some(EntityLabel::of(ours)),
                field: format!("{ATTRIBUTES}.parentId"),
                ours: Some(spell_parent(ours.parent.as_ref())),
                theirs: Some(spell_parent(entry.parent.as_ref())),
            });
            entry.set_parent(ours.parent.clone());
            // Theirs may have removed that parent, having moved this out of it.
            let mut missing = ours.parent.as_ref().map(|parent| parent.id);
            while let Some(above) =
                missing.filter(|&id| result.get(id).is_none()).and_then(|id| sides.ours.get(id))
            {
                result.put(above.clone());
                missing = above.parent.as_ref().map(|parent| parent.id);
            }
        }
    }
}

//! Merges the order of siblings where a file's own order is part of it. Formatting such a file
//! renumbers `sortOrder`, so there the sequences are compared, and not the numbers.

use std::collections::{BTreeMap, BTreeSet};

use modoki_assets::FileError;
use modoki_ecs::Value;

use super::{Conflict, ConflictKind, Sides, expanded};
use crate::attributes::ATTRIBUTES;
use crate::document::{Address, Document, Id, Parent};
use crate::tree::ordinal;
use crate::{EntityLabel, Prefabs};

/// Comparing every pair of more siblings than this takes too long.
const MOST_REORDERED_BY_BOTH: usize = 5_000;

/// Where an entry is among its siblings.
struct Standing {
    parent: Option<Parent>,
    sort_order: f64,
    place: Option<u32>,
    /// The address of its root, if it is an instance.
    root: Address,
}

type Standings = BTreeMap<Id, Standing>;
type Rank = (i64, Option<u32>, Id);

/// Writes the merged order into all three sides, so that merging by field finds it unchanged.
pub(super) fn agree(
    sides: &mut Sides<Document>,
    prefabs: &Prefabs,
    conflicts: &mut Vec<Conflict>,
) -> Result<(), FileError> {
    let Sides { base, ours, theirs } = sides.as_ref();
    if [base, ours, theirs].iter().flat_map(|it| it.entries()).all(|it| it.place.is_none()) {
        return Ok(());
    }
    let standings = sides.as_ref().map(|it| standings(it, prefabs)).transpose()?;
    let all = standings.as_ref();
    let mut families = BTreeMap::<_, BTreeSet<Id>>::new();
    for &id in all.ours.keys().chain(all.theirs.keys()) {
        let parents = all.map(|it| it.get(&id).map(|it| &it.parent));
        let parent = parents.pick().flatten().or(parents.ours).or(parents.theirs);
        families.entry(parent.and_then(Option::as_ref)).or_default().insert(id);
    }
    for (parent, family) in families {
        let has_place = |id: &Id| {
            let mut each = [all.base, all.ours, all.theirs].into_iter().filter_map(|it| it.get(id));
            all.base.contains_key(id) && each.any(|it| it.place.is_some())
        };
        if !family.iter().any(has_place) {
            continue;
        }
        let ranks = all.map(|side| {
            let rank = |&id: &Id| {
                let it = side.get(&id).filter(|it| it.parent.as_ref() == parent)?;
                Some((id, (ordinal(it.sort_order), it.place, id)))
            };
            family.iter().filter_map(rank).collect::<BTreeMap<Id, Rank>>()
        });
        let is_common = |id: &Id| {
            [&ranks.base, &ranks.ours, &ranks.theirs].iter().all(|it| it.contains_key(id))
        };
        let whole = ranks.as_ref().map(|ranks| {
            let mut sequence: Vec<Rank> = ranks.values().copied().collect();
            sequence.sort_unstable();
            sequence
        });
        let common = whole
            .as_ref()
            .map(|it| it.iter().map(|rank| rank.2).filter(is_common).collect::<Vec<_>>());
        let merged = common.as_ref().pick().cloned();
        let merged =
            merged.or_else(|| by_pairs(&common.ours, ranks.as_ref())).unwrap_or_else(|| {
                conflicts.push(clash(sides.as_ref(), common.as_ref()));
                common.ours.clone()
            });

        // The others stay after the common sibling that they follow on their own side.
        let mut after = BTreeMap::<Option<Id>, Vec<Rank>>::new();
        for (sequence, is_ours) in [(&whole.ours, true), (&whole.theirs, false)] {
            let mut last = None;
            for &rank @ (.., id) in sequence {
                if is_common(&id) {
                    last = Some(id);
                } else if is_ours || !ranks.ours.contains_key(&id) {
                    after.entry(last).or_default().push(rank);
                }
            }
        }
        let mut sequence = Vec::new();
        for anchor in [None].into_iter().chain(merged.into_iter().map(Some)) {
            let mut others = after.remove(&anchor).unwrap_or_default();
            others.sort_unstable();
            sequence.extend(anchor.into_iter().chain(others.into_iter().map(|rank| rank.2)));
        }
        number(sides, all, &sequence, common.ours == common.base && common.theirs != common.base);
    }
    Ok(())
}

fn standings(document: &Document, prefabs: &Prefabs) -> Result<Standings, FileError> {
    expanded(document, prefabs, |expansion| {
        let entries = document.entries().iter().enumerate();
        let each = entries.map(|(at, entry)| {
            let (sort_order, root) = (expansion.attributes(at).sort_order, expansion.address(at));
            let (parent, place) = (entry.parent.clone(), entry.place);
            (entry.id, Standing { parent, sort_order, place, root })
        });
        each.collect()
    })
}

/// The order in which each pair that either side has swapped is swapped, if there is one.
fn by_pairs(ids: &[Id], ranks: Sides<&BTreeMap<Id, Rank>>) -> Option<Vec<Id>> {
    if ids.len() > MOST_REORDERED_BY_BOTH {
        return None;
    }
    let ranks: Vec<Sides<Rank>> = ids.iter().map(|id| ranks.map(|it| it[id])).collect();
    let mut sequence = vec![None; ids.len()];
    for (own, &id) in ranks.iter().zip(ids) {
        let is_before = |other: &&Sides<Rank>| {
            let (base, ours) = (other.base < own.base, other.ours < own.ours);
            if ours == base { other.theirs < own.theirs } else { ours }
        };
        sequence[ranks.iter().filter(is_before).count()] = Some(id);
    }
    sequence.into_iter().collect()
}

fn clash(sides: Sides<&Document>, sequences: Sides<&Vec<Id>>) -> Conflict {
    let label = |id: &Id| sides.ours.get(*id).map(EntityLabel::of);
    let names = |ids: &[Id]| {
        Some(Value::List(ids.iter().filter_map(label).map(|it| it.name.into()).collect()))
    };
    let first = sequences.ours.iter().zip(sequences.theirs).find(|(our, their)| our != their);
    Conflict {
        kind: ConflictKind::BothChanged,
        entity: first.and_then(|(id, _)| label(id)),
        field: format!("{ATTRIBUTES}.sortOrder"),
        ours: names(sequences.ours),
        theirs: names(sequences.theirs),
    }
}

/// Keeps each merged `sortOrder` that the sequence allows. Saving turns the places into numbers.
fn number(sides: &mut Sides<Document>, all: Sides<&Standings>, sequence: &[Id], theirs_lead: bool) {
    let mut least = f64::NEG_INFINITY;
    for (&id, place) in sequence.iter().zip(0..) {
        let orders = all.map(|it| it.get(&id).map(|it| it.sort_order));
        let lead = if theirs_lead { orders.theirs } else { orders.ours };
        let merged = orders.pick().flatten().or(lead).or(orders.ours).or(orders.theirs);
        let order = least.max(merged.unwrap_or_default());
        let is_removed = orders.base.is_some() && orders.ours.and(orders.theirs).is_none();
        if !is_removed {
            least = order;
        }
        let mut written = [orders.base, orders.ours, orders.theirs].into_iter().flatten();
        let differs = written.any(|it| it != order);
        let Sides { base, ours, theirs } = sides;
        for (side, standings) in [(base, all.base), (ours, all.ours), (theirs, all.theirs)] {
            let Some((entry, standing)) = side.get_mut(id).zip(standings.get(&id)) else {
                continue;
            };
            entry.place = Some(place);
            if differs {
                entry.set_attribute("sortOrder", order.into(), &standing.root);
            }
        }
    }
}

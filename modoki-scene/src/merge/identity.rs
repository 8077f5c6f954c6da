//! Makes one id mean one entity on all three sides, where the files' own ids do not.

use std::collections::BTreeMap;

use modoki_ecs::Guid;

use super::fields::Same;
use super::{Conflict, ConflictKind};
use crate::EntityLabel;
use crate::collections::{HashMap, HashSet};
use crate::document::{Document, Entry, Id, Kind, free_local_id};
use crate::prefab::{Rows, Token};

/// An entity that was written without a GUID has one that follows its position, which an insertion
/// shifts. Such entities are matched with the base's by name, and then, as renamed, by position.
pub(super) fn match_unidentified(base: &Document, side: &mut Document, name_of_side: &str) {
    let unidentified = |document: &Document| -> Vec<usize> {
        (0..document.entries().len()).filter(|&at| document.entries()[at].is_unidentified).collect()
    };
    let own = unidentified(side);
    if own.is_empty() || side.kind == Kind::Prefab {
        return;
    }
    let mut unclaimed: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
    for entry in unidentified(base).into_iter().rev().map(|at| &base.entries()[at]) {
        if side.get(entry.id).is_none_or(|it| it.is_unidentified) {
            unclaimed.entry(entry.attributes().name).or_default().push(entry);
        }
    }
    let mut ids = HashMap::default();
    for entry in own.iter().map(|&at| &side.entries()[at]) {
        let Some(namesakes) = unclaimed.get_mut(entry.attributes().name) else { continue };
        // Among namesakes, one that is untouched is the best guess, and then the next in the file.
        let untouched = namesakes.iter().rev().take(64).position(|it| it.traits == entry.traits);
        let at = namesakes.len().checked_sub(1 + untouched.unwrap_or(0));
        ids.extend(at.map(|at| (entry.id, namesakes.remove(at).id)));
    }
    let left: HashMap<_, _> =
        unclaimed.into_values().flatten().map(|it| (it.position, it.id)).collect();
    let mut taken = HashSet::default();
    for entry in own.iter().map(|&at| &side.entries()[at]) {
        ids.entry(entry.id).or_insert_with(|| {
            let renamed = left.get(&entry.position).copied().filter(|&id| taken.insert(id));
            renamed
                .unwrap_or_else(|| Id::Guid(Guid::derive(&format!("{}|{name_of_side}", entry.id))))
        });
    }
    change_ids(side, &ids);
}

/// The original numbers a new row after the highest, so two authors give theirs the same id.
pub(super) fn separate_new_rows(
    base: &Document,
    ours: &Document,
    theirs: &mut Document,
    conflicts: &mut Vec<Conflict>,
) {
    if theirs.kind != Kind::Prefab || base.entries().is_empty() {
        return;
    }
    let rows = Rows::of(theirs);
    let (mut ids, mut taken) = (HashMap::default(), HashSet::default());
    let mut paths = Vec::new();
    for (row, their) in theirs.entries().iter().enumerate().skip(1) {
        let Some(our) = ours.get(their.id).filter(|_| base.get(their.id).is_none()) else {
            continue;
        };
        let [our_name, their_name] = [our, their].map(|entry| EntityLabel::of(entry).name);
        if Same(our) == Same(their) || our_name == their_name && !our_name.is_empty() {
            continue;
        }
        let is_taken = |id| {
            [base, ours, &*theirs].iter().any(|it| it.get(id).is_some()) || taken.contains(&id)
        };
        let id = free_local_id(Guid::derive(&format!("{}|{their_name}", their.id)), is_taken);
        taken.insert(id);
        ids.insert(their.id, id);
        paths.push((rows.path(theirs, row), id));
        conflicts.push(Conflict {
            kind: ConflictKind::SameId,
            entity: Some(EntityLabel::of(our)),
            field: "localId".to_owned(),
            ours: Some(our_name.into()),
            theirs: Some(their_name.into()),
        });
    }
    if ids.is_empty() {
        return;
    }
    change_ids(theirs, &ids);
    let paths: HashMap<String, Id> = paths.into_iter().collect();
    for entry in theirs.entries_mut() {
        let is_instance = entry.instance.is_some();
        entry.replace_references(|address, text| {
            let token = Token::parse(text)
                .filter(|it| it.outward >= address.len().max(is_instance.into()))?;
            let mut end = 0;
            let steps = token.path.split('.').map(|step| {
                end += step.len() + 1;
                paths.get(&token.path[..end - 1]).map_or_else(|| step.to_owned(), Id::to_string)
            });
            Some(Token { path: &steps.collect::<Vec<_>>().join("."), ..token }.to_string())
        });
    }
}

fn change_ids(document: &mut Document, ids: &HashMap<Id, Id>) {
    let mut changed = Document::new(document.kind, document.path.clone());
    changed.keys = std::mem::take(&mut document.keys);
    for mut entry in document.entries().iter().cloned() {
        let parent = entry.parent.iter_mut().map(|parent| &mut parent.id);
        parent.chain([&mut entry.id]).for_each(|id| *id = ids.get(id).copied().unwrap_or(*id));
        changed.put(entry);
    }
    *document = changed;
}

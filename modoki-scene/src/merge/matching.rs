//! Finds a side's entries in the base, by name and content where an id cannot be trusted.

use std::collections::BTreeMap;

use super::fields::Same;
use crate::EntityLabel;
use crate::attributes::ATTRIBUTES;
use crate::collections::{HashMap, HashSet};
use crate::document::{Document, Entry, Id, Kind};

#[derive(Default)]
pub(super) struct Matches {
    /// From the side's id to the base's. What is not here was added.
    pub(super) in_base: HashMap<Id, Id>,
    /// The base's entries for which another match is as likely.
    pub(super) guessed: Vec<Id>,
    claimed: HashSet<Id>,
}

/// An entry that its id does not match, and what else there is to know it by.
struct Candidate {
    id: Id,
    position: Option<u32>,
    name: String,
    parent_name: String,
    content: String,
}

type Group<'a> = [Vec<&'a Candidate>; 2];

impl Matches {
    pub(super) fn of(base: &Document, side: &Document) -> Self {
        let mut matches = Self::default();
        let is_trusted = |entry: &Entry| {
            !entry.is_unidentified
                && [base, side].iter().all(|it| !it.repeated_ids.contains(&entry.id))
        };
        for entry in base.entries().iter().filter(|it| is_trusted(it)) {
            // One that is not found is removed, and nothing else may take its place.
            matches.claimed.insert(entry.id);
            if side.get(entry.id).is_some_and(|it| !it.is_unidentified) {
                matches.pair(entry.id, entry.id);
            }
        }
        if let (Kind::Prefab, [old, ..], [new, ..]) = (base.kind, base.entries(), side.entries())
            && !matches.claimed.contains(&old.id)
            && !matches.in_base.contains_key(&new.id)
        {
            matches.pair(old.id, new.id);
        }
        let old = candidates(base, |id| !matches.claimed.contains(&id));
        let new = candidates(side, |id| !matches.in_base.contains_key(&id));
        let all = [&old[..], &new[..]];

        matches.note_displaced(base, side, &new);
        matches.pair_namesakes_in_order(all);
        let is_clear =
            |group: &Group<'_>| group.iter().all(|it| it.len() == 1) || is_unmoved(group);
        // Of identical entries, it cannot be told which are gone.
        let has_all = |[old, new]: &Group<'_>| old.len() <= new.len();
        matches.pair_by(all, |it| (&it.name, &it.content, &it.parent_name), has_all);
        matches.pair_by(all, |it| (&it.name, &it.content), is_clear);
        matches.pair_by(all, |it| (&it.name, &it.parent_name), is_clear);
        matches.pair_by(all, |it| &it.name, is_clear);
        matches.pair_by(all, |it| &it.content, is_unmoved);
        matches.pair_by(all, |it| it.id, |_| false);
        matches
    }

    fn pair(&mut self, old: Id, new: Id) {
        self.claimed.insert(old);
        self.in_base.insert(new, old);
    }

    /// An entry that has lost its name to a new one, which is as it was, may be a pasted copy that
    /// formatting has left with the id.
    fn note_displaced(&mut self, base: &Document, side: &Document, new: &[Candidate]) {
        let new: HashSet<_> = new.iter().map(|it| (&it.name, &it.content)).collect();
        let is_renamed = |id| {
            let entries = base.get(id).zip(side.get(id)).filter(|_| self.in_base.contains_key(&id));
            entries.is_some_and(|(old, new)| old.attributes().name != new.attributes().name)
        };
        let renamed = candidates(base, is_renamed);
        let displaced = renamed.iter().filter(|it| new.contains(&(&it.name, &it.content)));
        self.guessed.extend(displaced.map(|it| it.id));
    }

    /// Siblings of one name that are as many as before are the same ones, unless their contents
    /// fit better in another order.
    fn pair_namesakes_in_order(&mut self, all: [&[Candidate]; 2]) {
        for group in self.groups(all, |it| (&it.name, &it.parent_name)) {
            let [old, new] = &group;
            let changed: Vec<_> =
                old.iter().zip(new).filter(|(old, new)| old.content != new.content).collect();
            let before: HashSet<_> = changed.iter().map(|(old, _)| &old.content).collect();
            if old.len() == new.len() && changed.iter().all(|it| !before.contains(&it.1.content)) {
                self.pair_all(&group, changed.len() < 2 || is_unmoved(&group));
            }
        }
    }

    fn pair_by<'a, K: Ord>(
        &mut self,
        all: [&'a [Candidate]; 2],
        key: impl Fn(&'a Candidate) -> K,
        is_sure: impl Fn(&Group<'_>) -> bool,
    ) {
        for group in self.groups(all, key) {
            self.pair_all(&group, is_sure(&group));
        }
    }

    /// In the order of the files.
    fn pair_all(&mut self, [old, new]: &Group<'_>, is_sure: bool) {
        old.iter().zip(new).for_each(|(old, new)| self.pair(old.id, new.id));
        if !is_sure {
            self.guessed.extend(old.iter().map(|it| it.id));
        }
    }

    /// Those that are left, for each `key` that both files have.
    fn groups<'a, K: Ord>(
        &self,
        [old, new]: [&'a [Candidate]; 2],
        key: impl Fn(&'a Candidate) -> K,
    ) -> Vec<Group<'a>> {
        let mut groups = BTreeMap::<K, Group<'_>>::new();
        for it in old.iter().filter(|it| !self.claimed.contains(&it.id)) {
            groups.entry(key(it)).or_default()[0].push(it);
        }
        for it in new.iter().filter(|it| !self.in_base.contains_key(&it.id)) {
            groups.entry(key(it)).or_default()[1].push(it);
        }
        groups.into_values().filter(|group| group.iter().all(|it| !it.is_empty())).collect()
    }
}

fn is_unmoved([old, new]: &Group<'_>) -> bool {
    old.len() == new.len()
        && old.iter().zip(new).all(|(old, new)| old.id == new.id || old.position == new.position)
}

fn candidates(document: &Document, is_open: impl Fn(Id) -> bool) -> Vec<Candidate> {
    let candidate = |entry: &Entry| {
        let mut bare = without_order(entry);
        bare.attributes_mut().remove("name");
        let parent = entry.parent.as_ref().and_then(|parent| document.get(parent.id));
        Candidate {
            id: entry.id,
            position: entry.position,
            name: EntityLabel::of(entry).name,
            parent_name: parent.map(|it| EntityLabel::of(it).name).unwrap_or_default(),
            content: Same(&bare).content(),
        }
    };
    document.entries().iter().filter(|entry| is_open(entry.id)).map(candidate).collect()
}

/// A copy without the `sortOrder`, which formatting may have changed.
pub(super) fn without_order(entry: &Entry) -> Entry {
    let mut copy = entry.clone();
    copy.forget_attribute("sortOrder");
    copy.traits
        .retain(|name, it| name != ATTRIBUTES || it.as_record().is_none_or(|it| !it.is_empty()));
    copy
}

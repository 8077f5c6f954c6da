//! Makes one id mean one entity on all three sides, where the files' own ids do not.

use modoki_assets::FileError;
use modoki_ecs::Guid;

use super::fields::{Same, summary};
use super::matching::{Matches, without_order};
use super::renaming::change_ids;
use super::{Conflict, ConflictKind, Sides, expanded};
use crate::collections::{HashMap, HashSet};
use crate::document::{Document, Id, Kind, free_local_id};
use crate::tree::{Families, cut_cycles};
use crate::{EntityLabel, Prefabs};

/// An id that a file leaves out or repeats follows the entry's position, which an insertion shifts.
/// Each entity ends with one id: the base's own, else one that a side has written.
pub(super) fn align(
    sides: &mut Sides<Document>,
    prefabs: &Prefabs,
    conflicts: &mut Vec<Conflict>,
) -> Result<(), FileError> {
    let all @ Sides { base, ours, theirs } = sides.as_ref();
    let matches = [ours, theirs].map(|side| Matches::of(base, side));
    let written = base.entries().iter().filter(|it| !it.is_unidentified).map(|it| it.id);
    let mut of_base: HashMap<Id, Id> = written.clone().map(|id| (id, id)).collect();
    let mut ids = Ids { sides: all, taken: written.collect() };
    // Additions with one id keep one, until `separate_additions` has compared them.
    let mut of_added = HashMap::default();
    for is_unidentified in [false, true] {
        if is_unidentified {
            for entry in base.entries() {
                of_base.entry(entry.id).or_insert_with(|| ids.claim(entry.id));
            }
        }
        for (side, matches) in [ours, theirs].into_iter().zip(&matches) {
            for entry in side.entries().iter().filter(|it| it.is_unidentified == is_unidentified) {
                match matches.in_base.get(&entry.id) {
                    Some(&id) => of_base.entry(id).or_insert_with(|| ids.claim(entry.id)),
                    None => of_added.entry(entry.id).or_insert_with(|| ids.claim(entry.id)),
                };
            }
        }
    }
    let [of_ours, of_theirs] = [(ours, &matches[0]), (theirs, &matches[1])].map(|(side, it)| {
        let new = |id| it.in_base.get(&id).map_or_else(|| of_added[&id], |id| of_base[id]);
        side.entries().iter().map(|entry| (entry.id, new(entry.id))).collect()
    });
    let guessed = matches.iter().flat_map(|it| &it.guessed);
    let mut guessed: Vec<Id> = guessed.map(|id| of_base[id]).collect();
    change_ids(&mut sides.base, of_base, prefabs)?;
    change_ids(&mut sides.ours, of_ours, prefabs)?;
    change_ids(&mut sides.theirs, of_theirs, prefabs)?;

    guessed.sort_unstable();
    guessed.dedup();
    conflicts.extend(guessed.into_iter().filter_map(|id| unsure(sides.as_ref(), id)));
    Ok(())
}

/// A guess matters only if it joins changes of both sides.
fn unsure(sides: Sides<&Document>, id: Id) -> Option<Conflict> {
    let [base, ours, theirs] =
        [sides.base, sides.ours, sides.theirs].map(|it| it.get(id).map(without_order));
    let (base, ours, theirs) = (base?, ours?, theirs?);
    Sides { base: &base, ours: &ours, theirs: &theirs }.map(Same).pick().is_none().then(|| {
        Conflict {
            kind: ConflictKind::Unsure,
            entity: Some(EntityLabel::of(&base)),
            field: String::new(),
            ours: Some(summary(&base, &ours)),
            theirs: Some(summary(&base, &theirs)),
        }
    })
}

/// Two authors who each add an entry derive or count up to the same id. Unless the entries are
/// identical, theirs gets another. Returns the pairs that were told apart.
pub(super) fn separate_additions(
    sides: &mut Sides<Document>,
    prefabs: &Prefabs,
) -> Result<Vec<Conflict>, FileError> {
    let mut separated = Vec::new();
    // A new id changes the entries that refer to it, which may then differ too.
    loop {
        let all @ Sides { base, ours, theirs } = sides.as_ref();
        let entries = theirs.entries();
        let is_root = |at| theirs.kind == Kind::Prefab && at == 0;
        let mut is_shared: Vec<bool> = (entries.iter().enumerate())
            .map(|(at, it)| !is_root(at) && base.get(it.id).is_none() && ours.get(it.id).is_some())
            .collect();
        if !is_shared.contains(&true) {
            return Ok(separated);
        }
        // The members of an instance that both have detached are not new.
        expanded(base, prefabs, |base| {
            for (is_shared, entry) in is_shared.iter_mut().zip(entries) {
                *is_shared &= entry.id.guid().and_then(|guid| base.find(guid)).is_none();
            }
        })?;
        let mut parents = theirs.parents();
        cut_cycles(&mut parents, |at| entries[at].id);
        let families = Families::new(&parents, |at| entries[at].id);
        let mut ids = Ids { sides: all, taken: HashSet::default() };
        let mut changed = HashMap::default();
        for at in families.depth_first(families.children(None), |_| true) {
            let their = &entries[at];
            let Some(our) = ours.get(their.id).filter(|_| is_shared[at]) else { continue };
            let follows = their.parent.as_ref().is_some_and(|it| changed.contains_key(&it.id));
            if follows || Same(our) != Same(their) {
                changed.insert(their.id, ids.fresh(their.id));
                separated.push(Conflict {
                    kind: ConflictKind::SameId,
                    entity: Some(EntityLabel::of(their)),
                    field: if their.id.guid().is_some() { "guid" } else { "localId" }.to_owned(),
                    ours: Some(EntityLabel::of(our).name.into()),
                    theirs: Some(EntityLabel::of(their).name.into()),
                });
            }
        }
        if changed.is_empty() {
            return Ok(separated);
        }
        change_ids(&mut sides.theirs, changed, prefabs)?;
    }
}

/// Gives out each id once.
struct Ids<'a> {
    sides: Sides<&'a Document>,
    taken: HashSet<Id>,
}

impl Ids<'_> {
    fn claim(&mut self, wanted: Id) -> Id {
        if self.taken.insert(wanted) { wanted } else { self.fresh(wanted) }
    }

    /// One that no side has. It depends only on the files, so a merge can be repeated.
    fn fresh(&mut self, old: Id) -> Id {
        let Sides { base, ours, theirs } = self.sides;
        let is_taken = |id| {
            self.taken.contains(&id) || [base, ours, theirs].iter().any(|it| it.get(id).is_some())
        };
        let mut guid = Guid::derive(&format!("{old}|merged"));
        while is_taken(Id::Guid(guid)) {
            guid = Guid::derive(&guid.to_string());
        }
        let id = if old.guid().is_some() { Id::Guid(guid) } else { free_local_id(guid, is_taken) };
        self.taken.insert(id);
        id
    }
}

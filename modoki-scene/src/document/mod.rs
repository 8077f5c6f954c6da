//! What scenes and prefabs share: a flat list of entries, in which nothing of the file is lost.

mod entry;
mod identity;
mod migrate;
mod read;
mod read_instance;
pub(crate) mod record;
mod stream;

use std::path::PathBuf;

use modoki_ecs::{Guid, Record};

pub(crate) use self::entry::{Address, Entry, Id, Instance, MemberEdit, Parent, dotted};
pub(crate) use self::identity::{free_local_id, stand_in};
use crate::collections::{HashMap, HashSet};
use crate::{Finding, SceneFormat};

/// The most entities that a scene may have, counting the members of its prefab instances.
pub const MAX_ENTITIES: usize = 2_000_000;

/// The most prefabs that may be nested, each inside the last.
pub const MAX_NESTING: usize = 32;

/// The key that keeps what the original ignores in an instance's `traits`.
pub(crate) const IGNORED_TRAITS: &str = "traits (ignored)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Scene,
    Prefab,
}

#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub(crate) kind: Kind,
    pub(crate) path: PathBuf,
    pub(crate) format: SceneFormat,
    /// The file's top level, apart from the version, `rootLocalId` and `entities`.
    pub(crate) keys: Record,
    /// In no meaningful order, except that a prefab's root is first.
    entries: Vec<Entry>,
    index: HashMap<Id, usize>,
    /// Each entry's own `sortOrder`, noted while it was being read, which spares loading a pass over
    /// all the components. Any change to the entries empties it.
    sort_orders: Vec<f64>,
    /// What reading had to put right. Every other finding follows from the entries.
    pub(crate) repairs: Vec<Finding>,
    /// The ids that the file gives to more than one entry.
    pub(crate) repeated_ids: HashSet<Id>,
    /// Its lights still have the rotations of the original's version 9.
    pub(crate) has_old_aim: bool,
}

impl Document {
    pub(crate) fn new(kind: Kind, path: PathBuf) -> Self {
        Self {
            kind,
            path,
            format: SceneFormat::CURRENT,
            keys: Record::new(),
            entries: Vec::new(),
            index: HashMap::default(),
            sort_orders: Vec::new(),
            repairs: Vec::new(),
            repeated_ids: HashSet::default(),
            has_old_aim: false,
        }
    }

    /// One of the same file, with no entries.
    pub(crate) fn emptied(&self) -> Self {
        Self {
            keys: self.keys.clone(),
            format: self.format,
            ..Self::new(self.kind, self.path.clone())
        }
    }

    /// A scene with nothing else in it, so that one instance can be expanded alone.
    pub(crate) fn of_entry(entry: Entry) -> Self {
        let mut alone = Self::new(Kind::Scene, "the scene".into());
        alone.put(entry);
        alone
    }

    pub(crate) fn id(&self) -> Option<Guid> {
        self.keys.get("id")?.as_str()?.parse().ok()
    }

    pub(crate) fn set_id(&mut self, id: Guid) {
        record::displace(&mut self.keys, "id", |old| {
            old.as_str().is_some_and(|text| text.is_empty() || text.parse::<Guid>().is_ok())
        });
        self.keys.insert("id", id.to_string());
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The caller must leave their ids alone.
    pub(crate) fn entries_mut(&mut self) -> &mut [Entry] {
        self.sort_orders.clear();
        &mut self.entries
    }

    /// The entry's own `sortOrder`. An instance may have another from its prefab.
    pub(crate) fn sort_order(&self, at: usize) -> f64 {
        self.sort_orders
            .get(at)
            .copied()
            .unwrap_or_else(|| self.entries[at].attributes().sort_order)
    }

    pub(crate) fn index_of(&self, id: Id) -> Option<usize> {
        self.index.get(&id).copied()
    }

    pub(crate) fn get(&self, id: Id) -> Option<&Entry> {
        self.index_of(id).map(|at| &self.entries[at])
    }

    pub(crate) fn get_mut(&mut self, id: Id) -> Option<&mut Entry> {
        self.index_of(id).map(|at| &mut self.entries_mut()[at])
    }

    /// Adds an entry, and returns the one with its id that it replaces.
    pub(crate) fn put(&mut self, entry: Entry) -> Option<Entry> {
        self.sort_orders.clear();
        let at = *self.index.entry(entry.id).or_insert(self.entries.len());
        match self.entries.get_mut(at) {
            Some(present) => return Some(std::mem::replace(present, entry)),
            None => self.entries.push(entry),
        }
        None
    }

    pub(crate) fn take(&mut self, id: Id) -> Option<Entry> {
        let at = self.index.remove(&id)?;
        self.sort_orders.clear();
        let entry = self.entries.swap_remove(at);
        if let Some(moved) = self.entries.get(at) {
            self.index.insert(moved.id, at);
        }
        Some(entry)
    }

    /// Makes the entry at `at` a prefab's root.
    fn move_to_front(&mut self, at: usize) {
        self.entries_mut().swap(0, at);
        self.index.extend([0, at].map(|at| (self.entries[at].id, at)));
    }

    /// For each entry, the index of the one that it hangs from, if that is in the document.
    pub(crate) fn parents(&self) -> Vec<Option<usize>> {
        let parent = |entry: &Entry| self.index_of(entry.parent.as_ref()?.id);
        let mut parents: Vec<_> = self.entries.iter().map(parent).collect();
        if let (Kind::Prefab, Some(of_root)) = (self.kind, parents.first_mut()) {
            *of_root = None;
        }
        parents
    }
}

impl Kind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Scene => "scene",
            Self::Prefab => "prefab",
        }
    }
}

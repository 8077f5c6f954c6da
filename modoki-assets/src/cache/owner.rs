use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use modoki_ecs::{AssetKind, AssetRef, FieldType, Value};

use super::key::Key;
use crate::lock::lock;

/// Keeps assets loaded, and all that they depend on, until it is dropped. A scene has one.
///
/// Acquiring and dropping take effect at the next [`Assets::poll`](crate::Assets::poll). An asset
/// is freed when its last owner goes, and acquiring it twice counts once.
#[derive(Debug)]
#[must_use = "dropping an owner releases its assets"]
pub struct AssetOwner {
    pub(super) id: OwnerId,
    ledger: Arc<Mutex<Ledger>>,
    inbox: Arc<Mutex<Inbox>>,
}

pub(super) type OwnerId = u64;

/// How many of an owner's assets have loaded or failed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadProgress {
    /// Those that have.
    pub done: usize,
    /// All that are known. It grows as dependencies turn up.
    pub total: usize,
}

impl LoadProgress {
    /// From 0 to 1. With nothing to load it is 1.
    pub fn fraction(self) -> f64 {
        if self.total == 0 { 1.0 } else { self.done as f64 / self.total as f64 }
    }
}

/// What an owner and the cache both see of it.
#[derive(Debug, Default)]
pub(super) struct Ledger {
    /// What it asked for itself.
    pub(super) roots: BTreeSet<Key>,
    /// How many of those are still in the inbox.
    pub(super) unseen: usize,
    pub(super) progress: LoadProgress,
}

/// What owners have done since the last poll.
#[derive(Debug, Default)]
pub(super) struct Inbox {
    owners_made: OwnerId,
    pub(super) acquired: Vec<(OwnerId, Arc<Mutex<Ledger>>, Key)>,
    pub(super) dropped: Vec<OwnerId>,
}

impl AssetOwner {
    pub(super) fn new(inbox: &Arc<Mutex<Inbox>>) -> Self {
        let made = &mut lock(inbox).owners_made;
        *made += 1;
        Self { id: *made, ledger: Arc::default(), inbox: Arc::clone(inbox) }
    }

    /// Asks for an asset. An empty reference asks for nothing.
    pub fn acquire<K: AssetKind>(&self, asset: &AssetRef<K>) {
        Key::of(asset).into_iter().for_each(|key| self.acquire_key(key));
    }

    /// Asks for every asset that a field's value refers to, in lists and records too. Keywords and
    /// the names of font families are passed over, and a path warns with the GUID to use.
    pub fn acquire_field(&self, field_type: &FieldType, value: &Value) {
        Key::each_in(field_type, value, |key| self.acquire_key(key));
    }

    /// How far it is, as of the last poll, counting what it has asked for since.
    pub fn progress(&self) -> LoadProgress {
        let Ledger { progress, unseen, .. } = *lock(&self.ledger);
        LoadProgress { total: progress.total + unseen, ..progress }
    }

    /// Whether each of its assets, and each dependency of those, has loaded or failed.
    pub fn is_loaded(&self) -> bool {
        let LoadProgress { done, total } = self.progress();
        done == total
    }

    pub(super) fn reports_to(&self, inbox: &Arc<Mutex<Inbox>>) -> bool {
        Arc::ptr_eq(&self.inbox, inbox)
    }

    fn acquire_key(&self, key: Key) {
        let mut ledger = lock(&self.ledger);
        if ledger.roots.insert(key.clone()) {
            ledger.unseen += 1;
            lock(&self.inbox).acquired.push((self.id, Arc::clone(&self.ledger), key));
        }
    }
}

impl Drop for AssetOwner {
    fn drop(&mut self) {
        lock(&self.inbox).dropped.push(self.id);
    }
}

//! The cached assets, by kind. Everything is ordered, so nothing depends on which load won a race.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use modoki_ecs::{AssetKind, AssetRef, Guid};

use super::inputs::Inputs;
use super::key::{Key, Target};
use super::loader::{AnyAsset, AnyLoader};
use super::owner::OwnerId;

#[derive(Default)]
pub(super) struct Shelves(BTreeMap<&'static str, Shelf>);

/// GUIDs and URLs are kept apart so that a look-up can borrow its URL.
#[derive(Default)]
pub(super) struct Shelf {
    pub(super) loader: Option<Arc<dyn AnyLoader>>,
    pub(super) placeholder: Option<AnyAsset>,
    by_guid: BTreeMap<Guid, Slot>,
    by_text: BTreeMap<Arc<str>, Slot>,
}

#[derive(Default)]
pub(super) struct Slot {
    /// The last good version.
    pub(super) asset: Option<AnyAsset>,
    /// Why the last load failed, if it did.
    pub(super) error: Option<String>,
    /// The cache's revision when what the slot shows last changed.
    pub(super) revision: u64,
    pub(super) is_made_in_code: bool,
    pub(super) inputs: Option<Arc<Inputs>>,
    /// Those of the last good version, sorted.
    pub(super) dependencies: Vec<Key>,
    pub(super) owners: BTreeSet<OwnerId>,
}

impl Slot {
    /// Whether its first load has ended.
    pub(super) fn is_settled(&self) -> bool {
        self.asset.is_some() || self.error.is_some()
    }
}

impl Shelf {
    pub(super) fn slots(&self) -> impl Iterator<Item = (Target, &Slot)> {
        let by_guid = self.by_guid.iter().map(|(guid, slot)| (Target::Guid(*guid), slot));
        by_guid.chain(self.by_text.iter().map(|(text, slot)| (Target::Text(text.clone()), slot)))
    }
}

impl Shelves {
    pub(super) fn shelf(&self, kind: &str) -> Option<&Shelf> {
        self.0.get(kind)
    }

    pub(super) fn shelf_or_new(&mut self, kind: &'static str) -> &mut Shelf {
        self.0.entry(kind).or_default()
    }

    pub(super) fn find<K: AssetKind>(&self, asset: &AssetRef<K>) -> Option<&Slot> {
        let shelf = self.shelf(K::NAME)?;
        match asset.guid() {
            Some(guid) => shelf.by_guid.get(&guid),
            None => shelf.by_text.get(asset.url()?),
        }
    }

    pub(super) fn slot(&mut self, key: &Key) -> &mut Slot {
        let shelf = self.shelf_or_new(key.kind);
        match &key.target {
            Target::Guid(guid) => shelf.by_guid.entry(*guid).or_default(),
            Target::Text(text) => shelf.by_text.entry(Arc::clone(text)).or_default(),
        }
    }

    pub(super) fn remove(&mut self, key: &Key) {
        let shelf = self.shelf_or_new(key.kind);
        match &key.target {
            Target::Guid(guid) => shelf.by_guid.remove(guid),
            Target::Text(text) => shelf.by_text.remove(text),
        };
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = (Key, &Slot)> {
        self.0.iter().flat_map(|(&kind, shelf)| {
            shelf.slots().map(move |(target, slot)| (Key { kind, target }, slot))
        })
    }

    pub(super) fn len(&self) -> usize {
        self.0.values().map(|shelf| shelf.by_guid.len() + shelf.by_text.len()).sum()
    }
}

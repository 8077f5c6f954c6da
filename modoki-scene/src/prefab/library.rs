use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use modoki_assets::{AssetSource, EntryKind, FileError, Manifest};
use modoki_ecs::Guid;

use crate::Prefab;

/// The prefabs that instances can be made from, by GUID. A clone is cheap.
///
/// As a resource of a world, it is what [`SpawnPrefab`](crate::SpawnPrefab) draws on.
#[derive(Clone, Default)]
pub struct Prefabs(Arc<BTreeMap<Guid, Prefab>>);

impl Prefabs {
    /// An empty library.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads every prefab in the manifest of `source`, and says which could not be read.
    pub fn read_all(source: &dyn AssetSource, manifest: &Manifest) -> (Self, Vec<FileError>) {
        let (mut prefabs, mut errors) = (Self::new(), Vec::new());
        for entry in manifest.entries().iter().filter(|entry| entry.kind() == EntryKind::Prefab) {
            let bytes = source.read(entry.path());
            match bytes.and_then(|bytes| Prefab::parse(source.locate(entry.path()), &bytes)) {
                Ok(prefab) => _ = prefabs.insert(entry.guid(), prefab),
                Err(error) => errors.push(error),
            }
        }
        (prefabs, errors)
    }

    /// Adds a prefab, and returns the one with that GUID that it replaces. Entities that have been
    /// spawned stay as they are.
    pub fn insert(&mut self, guid: Guid, prefab: Prefab) -> Option<Prefab> {
        Arc::make_mut(&mut self.0).insert(guid, prefab)
    }

    /// Takes a prefab out.
    pub fn remove(&mut self, guid: Guid) -> Option<Prefab> {
        Arc::make_mut(&mut self.0).remove(&guid)
    }

    /// The prefab with this GUID.
    pub fn get(&self, guid: Guid) -> Option<&Prefab> {
        self.0.get(&guid)
    }

    /// Every prefab, in order of GUID.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Guid, &Prefab)> {
        self.0.iter().map(|(guid, prefab)| (*guid, prefab))
    }

    /// Whether one is a clone of the other, and neither has changed since.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl FromIterator<(Guid, Prefab)> for Prefabs {
    fn from_iter<I: IntoIterator<Item = (Guid, Prefab)>>(prefabs: I) -> Self {
        Self(Arc::new(prefabs.into_iter().collect()))
    }
}

impl fmt::Debug for Prefabs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|(guid, prefab)| (guid, prefab.path()))).finish()
    }
}

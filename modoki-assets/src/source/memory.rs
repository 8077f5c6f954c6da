use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::{Arc, Mutex};

use super::not_found;
use crate::lock::lock;
use crate::{AssetSource, FileError};

/// Files in memory. Clones share them, so a test can keep one and edit files under a running game.
#[derive(Clone, Default)]
pub struct MemorySource(Arc<Mutex<Files>>);

#[derive(Default)]
struct Files {
    contents: BTreeMap<String, Vec<u8>>,
    changed: BTreeSet<String>,
}

impl MemorySource {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces a file.
    pub fn insert(&self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        let (path, bytes) = (path.into(), bytes.into());
        let mut files = lock(&self.0);
        files.changed.insert(path.clone());
        files.contents.insert(path, bytes);
    }

    /// Removes a file, and returns what it held.
    pub fn remove(&self, path: &str) -> Option<Vec<u8>> {
        let mut files = lock(&self.0);
        files.changed.insert(path.to_owned());
        files.contents.remove(path)
    }
}

impl<P: Into<String>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemorySource {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let contents = files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect();
        Self(Arc::new(Mutex::new(Files { contents, changed: BTreeSet::new() })))
    }
}

impl AssetSource for MemorySource {
    fn list(&self) -> Vec<Result<String, FileError>> {
        lock(&self.0).contents.keys().cloned().map(Ok).collect()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        lock(&self.0).contents.get(path).cloned().ok_or_else(|| not_found(path))
    }

    fn take_changes(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.0).changed).into_iter().collect()
    }
}

impl fmt::Debug for MemorySource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MemorySource").field(&lock(&self.0).contents.keys()).finish()
    }
}

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::key::Target;
use crate::changes::Changes;
use crate::{AssetSource, Entry, FileError, Manifest};

/// All that a load's result came from. While it is the same, so would the result be.
#[derive(Debug)]
pub(super) struct Inputs {
    pub(super) entry: Option<Entry>,
    /// Each with the hash of its bytes, unless it could not be read.
    files: Vec<(String, Option<u64>)>,
}

impl Inputs {
    pub(super) fn new(manifest: &Manifest, target: &Target) -> Self {
        Self { entry: entry_of(manifest, target).cloned(), files: Vec::new() }
    }

    pub(super) fn read(
        &mut self,
        source: &dyn AssetSource,
        path: String,
    ) -> Result<Vec<u8>, FileError> {
        let read = source.read(&path);
        self.files.push((path, hash(&read)));
        read
    }

    /// Reads no file.
    pub(super) fn may_differ(
        &self,
        manifest: &Manifest,
        target: &Target,
        changes: &Changes,
    ) -> bool {
        self.entry.as_ref() != entry_of(manifest, target)
            || self.files.iter().any(|(path, _)| changes.touch(path))
    }

    pub(super) fn differ(
        &self,
        manifest: &Manifest,
        target: &Target,
        source: &dyn AssetSource,
    ) -> bool {
        self.entry.as_ref() != entry_of(manifest, target)
            || self.files.iter().any(|(path, before)| hash(&source.read(path)) != *before)
    }
}

fn entry_of<'a>(manifest: &'a Manifest, target: &Target) -> Option<&'a Entry> {
    match target {
        Target::Guid(guid) => manifest.get(*guid),
        Target::Text(_) => None,
    }
}

fn hash(read: &Result<Vec<u8>, FileError>) -> Option<u64> {
    read.as_ref().ok().map(|bytes| FixedState::default().hash_one(bytes))
}

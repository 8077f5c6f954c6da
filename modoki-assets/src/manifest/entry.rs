use std::fmt;
use std::sync::Arc;

use modoki_ecs::Guid;

use super::{EntryKind, Slice};

/// One asset of a [`Manifest`](crate::Manifest): a file, or a sprite of a texture.
///
/// `Display` gives its path, and for a named slice `path#name`.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub(super) guid: Guid,
    pub(super) guid_status: GuidStatus,
    pub(super) kind: EntryKind,
    pub(super) path: Arc<str>,
    pub(super) sidecar: Option<Arc<str>>,
    pub(super) slice: Option<Box<Slice>>,
    pub(super) home: Home,
}

/// Whether an entry's GUID is its own for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GuidStatus {
    /// It is written in the file or its sidecar, or derived from one that is.
    Stored,
    /// None is written. The entry has a stand-in, which is derived from its path.
    Missing,
    /// The one that is written belongs to another entry, so this one has a stand-in.
    Duplicate,
}

/// Where a GUID is written, or would be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Home {
    File,
    Sidecar,
    /// At this index of the sidecar's `sprites`.
    Slice(usize),
    /// Nowhere: it follows from the texture's.
    Derived,
}

impl Entry {
    /// Its GUID, or the stand-in for one.
    pub fn guid(&self) -> Guid {
        self.guid
    }

    /// Which of the two that is.
    pub fn guid_status(&self) -> GuidStatus {
        self.guid_status
    }

    /// What it is.
    pub fn kind(&self) -> EntryKind {
        self.kind
    }

    /// Its file in the source. A sprite's is the texture.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// That file's sidecar, if it has one.
    pub fn sidecar_path(&self) -> Option<&str> {
        self.sidecar.as_deref()
    }

    /// What a sprite shows. For a texture it is the whole image.
    pub fn slice(&self) -> Option<&Slice> {
        self.slice.as_deref()
    }

    pub(super) fn slice_name(&self) -> Option<&str> {
        self.slice().filter(|_| matches!(self.home, Home::Slice(_))).map(|slice| &*slice.name)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path)?;
        self.slice_name().map_or(Ok(()), |name| write!(f, "#{name}"))
    }
}

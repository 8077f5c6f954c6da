//! Which asset has which GUID.

mod check;
mod claims;
mod entry;
mod find;
mod kind;
mod lookups;
mod original;
mod scan;
mod slice;
mod store;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

pub use check::ReferenceError;
pub(crate) use check::{is_built_in, is_word};
use claims::Claims;
pub use entry::{Entry, GuidStatus};
pub use kind::EntryKind;
pub(crate) use kind::{looks_like_path, without_ending};
use lookups::Lookups;
pub use lookups::take_lookups;
use modoki_ecs::Guid;
pub use slice::{Slice, SliceBorder};

/// The assets of a source, by GUID and by path. It is built by [`scan`](Self::scan), and stored
/// nowhere.
///
/// Every file but a sidecar has an entry, and every entry has a GUID of its own: see
/// [`GuidStatus`].
#[derive(Clone, Debug, Default)]
pub struct Manifest {
    /// For messages.
    root: PathBuf,
    claims: BTreeMap<Arc<str>, Arc<Claims>>,
    /// Sorted by path.
    entries: Vec<Entry>,
    by_guid: HashMap<Guid, usize>,
    /// Each file's path, by that path in lower case.
    in_any_case: HashMap<String, Arc<str>>,
    warnings: Vec<String>,
    lookups: Arc<Lookups>,
}

/// The GUID of the plain white environment, which has no file and passes every check.
pub const WHITE_ENVIRONMENT: Guid = Guid::from_u128(0xbeef0000_0000_4000_8000_000000000001);

impl Manifest {
    /// The asset with this GUID.
    pub fn get(&self, guid: Guid) -> Option<&Entry> {
        self.by_guid.get(&guid).map(|&at| &self.entries[at])
    }

    /// Every asset, by path. A texture is followed by its sprites.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Duplicate GUIDs, sidecars that are broken or have lost their file, and what was unreadable.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

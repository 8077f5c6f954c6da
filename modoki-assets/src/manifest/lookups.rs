//! Which assets a game has asked for.

use std::collections::BTreeSet;
use std::sync::Mutex;

use modoki_ecs::Guid;

use super::{Entry, Manifest};
use crate::lock::lock;

/// One log serves a manifest and all that are rescanned from it.
#[derive(Debug, Default)]
pub(super) struct Lookups(Mutex<Log>);

#[derive(Debug, Default)]
struct Log {
    seen: BTreeSet<Guid>,
    fresh: Vec<Guid>,
}

impl Manifest {
    pub(super) fn noted<'a>(&self, entry: &'a Entry) -> &'a Entry {
        let log = &mut *lock(&self.lookups.0);
        if log.seen.insert(entry.guid) {
            log.fresh.push(entry.guid);
        }
        entry
    }
}

/// The assets that have been looked up or loaded for the first time since the last call.
pub fn take_lookups(manifest: &Manifest) -> Vec<Guid> {
    std::mem::take(&mut lock(&manifest.lookups.0).fresh)
}

//! Follows changes in the source: first the manifest, and then the assets.

use std::sync::Arc;

use modoki_tasks::{Panicked, Task};

use super::Assets;
use crate::Manifest;
use crate::changes::Changes;

pub(super) type Rescan = Task<(Manifest, Changes)>;

impl Assets {
    /// Brings the manifest up to date now, and has what was read from these files or folders
    /// loaded again. An empty path stands for all. A source that reports changes needs no call.
    pub fn rescan(&mut self, paths: impl IntoIterator<Item = impl Into<String>>) {
        if let Some(outcome) = self.rescan.take().map(|task| self.pool.wait(task)) {
            self.take_scan(outcome);
        }
        let changes = Changes(paths.into_iter().map(Into::into).collect());
        let manifest = self.origins.manifest.rescan(&*self.origins.source, &changes);
        self.take_scan(Ok((manifest, changes)));
    }

    pub(super) fn start_rescan(&mut self) {
        if self.rescan.is_some() {
            return;
        }
        let changes = Changes(self.origins.source.take_changes().into_iter().collect());
        if !changes.0.is_empty() {
            let origins = self.origins.clone();
            self.rescan = Some(self.pool.spawn(|_| async move {
                (origins.manifest.rescan(&*origins.source, &changes), changes)
            }));
        }
    }

    pub(super) fn finish_rescan(&mut self) {
        let Some(outcome) = self.rescan.as_mut().and_then(Task::take) else { return };
        self.rescan = None;
        self.take_scan(outcome);
    }

    fn take_scan(&mut self, outcome: Result<(Manifest, Changes), Panicked>) {
        let (manifest, changes) = match outcome {
            Ok(scanned) => scanned,
            Err(panic) => {
                return self.reports.warn(None, format!("cannot list the assets: {panic}"));
            }
        };
        self.reports.replace(self.origins.manifest.warnings(), manifest.warnings());
        for (key, slot) in self.shelves.slots() {
            if let Some(load) = self.running.get_mut(&key) {
                load.may_be_stale = true;
            } else if slot.inputs.iter().any(|it| it.may_differ(&manifest, &key.target, &changes)) {
                self.waiting.insert(key);
            }
        }
        self.origins.manifest = Arc::new(manifest);
        self.revision += 1;
    }
}

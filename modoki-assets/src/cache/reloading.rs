//! Follows changes in the source: first the manifest, and then the assets.

use std::sync::Arc;

use modoki_tasks::Task;

use super::Assets;
use crate::Manifest;
use crate::changes::Changes;

pub(super) type Rescan = Task<(Manifest, Changes)>;

impl Assets {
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
        let (manifest, changes) = match outcome {
            Ok(scanned) => scanned,
            Err(panic) => return self.reports.warn(format!("cannot list the assets: {panic}")),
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

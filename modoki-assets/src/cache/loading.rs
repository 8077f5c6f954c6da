//! Starts loads, and takes in their results.

use std::path::Path;

use modoki_tasks::Task;

use super::Assets;
use super::inputs::Inputs;
use super::job::{Job, Outcome};
use super::key::{Key, Target};
use crate::manifest::is_built_in;

/// An inline pool runs a slice of every job in each frame, so few may be under way at once.
const MOST_INLINE: usize = 8;

pub(super) struct Load {
    task: Task<Option<Outcome>>,
    /// Files changed while it ran. Starting over each time could starve it, so it is checked after.
    pub(super) may_be_stale: bool,
}

impl Assets {
    pub(super) fn start_loads(&mut self) {
        let most = if self.pool.is_inline() { MOST_INLINE } else { usize::MAX };
        while self.running.len() < most
            && let Some(key) = self.waiting.pop_first()
        {
            match self.job_for(&key) {
                Ok(job) => {
                    let task = self.pool.spawn(|progress| job.run(progress));
                    self.running.insert(key, Load { task, may_be_stale: false });
                }
                Err(problem) => self.fail(&key, problem),
            }
        }
    }

    pub(super) fn finish_loads(&mut self) {
        let finished = self.running.iter().filter(|(_, load)| load.task.is_finished());
        for key in finished.map(|(key, _)| key.clone()).collect::<Vec<_>>() {
            // Taking in one result can free an asset that is further on in the list.
            let Some(mut load) = self.running.remove(&key) else { continue };
            match load.task.take() {
                Some(Ok(Some(outcome))) => self.settle(&key, outcome),
                Some(Err(panic)) => self.fail(&key, format!("cannot reload an asset: {panic}")),
                Some(Ok(None)) | None => {}
            }
            if load.may_be_stale {
                self.waiting.insert(key);
            }
        }
    }

    fn fail(&mut self, key: &Key, problem: String) {
        let inputs = Inputs::new(&self.origins.manifest, &key.target);
        self.settle(key, Outcome::new(Err(problem), Some(inputs)));
    }

    pub(super) fn settle(&mut self, key: &Key, outcome: Outcome) {
        let slot = self.shelves.slot(key);
        let (was_settled, is_good) = (slot.is_settled(), outcome.asset.is_ok());
        if is_good || slot.asset.is_none() {
            self.revision += 1;
            slot.revision = self.revision;
        }
        slot.inputs = outcome.inputs;
        let mut before = Vec::new();
        match outcome.asset {
            Ok(asset) => {
                slot.asset = Some(asset);
                before = std::mem::replace(&mut slot.dependencies, outcome.dependencies);
                slot.error.take().inspect(|mended| self.reports.forget(mended));
            }
            Err(problem) => self.reports.warn(Some(key), slot.error.insert(problem).clone()),
        }
        outcome.warnings.into_iter().for_each(|warning| self.reports.warn(Some(key), warning));
        if is_good {
            self.warn_of_missing_dependencies(key, &outcome.place);
        }
        self.tell_owners(key, was_settled, &before);
    }

    /// They would warn themselves, but without saying which file wants them.
    fn warn_of_missing_dependencies(&mut self, key: &Key, place: &Path) {
        for dependency in self.shelves.slot(key).dependencies.clone() {
            // The slot that this may add is about to get its owners.
            if !self.shelves.slot(&dependency).is_made_in_code
                && let Err(problem) = self.resolve(&dependency)
            {
                self.reports.warn(Some(key), format!("{}: {problem}", place.display()));
                self.reports.remember(&problem);
            }
        }
    }

    fn resolve(&self, key: &Key) -> Result<(), String> {
        let resolved = match &key.target {
            Target::Guid(guid) if is_built_in(key.kind, *guid) => Ok(()),
            Target::Guid(guid) => self.manifest().resolve(key.kind, *guid).map(drop),
            Target::Text(text) => self.manifest().check(key.kind, text),
        };
        resolved.map_err(|error| error.to_string())
    }

    pub(super) fn cancel(&mut self, key: &Key) {
        self.waiting.remove(key);
        self.running.remove(key);
    }

    /// Loads again whatever `is_affected` picks, even though its files are as they were.
    pub(super) fn load_afresh(&mut self, is_affected: impl Fn(&Key) -> bool) {
        let loaded = self.shelves.slots().filter(|(_, slot)| !slot.is_made_in_code);
        for key in loaded.map(|(key, _)| key).filter(is_affected).collect::<Vec<_>>() {
            self.running.remove(&key);
            self.shelves.slot(&key).inputs = None;
            self.waiting.insert(key);
        }
    }

    fn job_for(&mut self, key: &Key) -> Result<Job, String> {
        self.resolve(key)?;
        let loader = self.shelves.shelf(key.kind).and_then(|shelf| shelf.loader.clone());
        let loader = loader.ok_or_else(|| format!("nothing here can load {} assets", key.kind))?;
        let before = self.shelves.slot(key).inputs.clone();
        Ok(Job { target: key.target.clone(), origins: self.origins.clone(), loader, before })
    }
}

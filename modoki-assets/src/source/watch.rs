//! Hears of changes under a folder from the system.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::folder::relative;
use crate::lock::lock;

/// Programs save in several steps, so changes are held back until there is a pause this long.
const QUIET: Duration = Duration::from_millis(50);
/// A file that is written without end holds the others back for no more than this many waits.
const MOST_WAITS: usize = 40;

#[derive(Debug)]
pub(super) struct Watch {
    /// Dropping it closes the channel, which ends the thread.
    _watcher: RecommendedWatcher,
    settled: Arc<Mutex<BTreeSet<String>>>,
}

impl Watch {
    pub(super) fn start(root: &Path) -> io::Result<Self> {
        // Some systems report paths with their links resolved.
        let root = root.canonicalize()?;
        let (changed, changes) = channel();
        let watched = root.clone();
        let hear = move |event: notify::Result<Event>| match event {
            Ok(event) if !event.need_rescan() => {
                // Loading a file is an access too.
                if !matches!(event.kind, EventKind::Access(_)) {
                    let paths = event.paths.iter().filter_map(|path| relative(&watched, path));
                    paths.for_each(|path| _ = changed.send(path));
                }
            }
            // Events were lost, so anything may have changed.
            _ => _ = changed.send(String::new()),
        };
        let mut watcher = notify::recommended_watcher(hear).map_err(io::Error::other)?;
        watcher.watch(&root, RecursiveMode::Recursive).map_err(io::Error::other)?;
        let settled = Arc::default();
        let shared = Arc::clone(&settled);
        thread::Builder::new()
            .name("modoki watcher".into())
            .spawn(move || gather(&changes, &shared))?;
        Ok(Self { _watcher: watcher, settled })
    }

    pub(super) fn take(&self) -> Vec<String> {
        std::mem::take(&mut *lock(&self.settled)).into_iter().collect()
    }
}

fn gather(changes: &Receiver<String>, settled: &Mutex<BTreeSet<String>>) {
    while let Ok(first) = changes.recv() {
        let mut burst = BTreeSet::from([first]);
        for _ in 0..MOST_WAITS {
            thread::sleep(QUIET);
            let Ok(next) = changes.try_recv() else { break };
            burst.extend(changes.try_iter().chain([next]));
        }
        lock(settled).append(&mut burst);
    }
}

//! Hears of changes under a folder from the system.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;
use std::{io, thread};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::folder::relative;
use crate::lock::lock;

/// Programs save in several steps, so changes are held back until there is a pause this long.
const QUIET: Duration = Duration::from_millis(50);
/// A file that is written without end holds the others back for no more than this many waits.
const MOST_WAITS: usize = 40;
/// How often it is checked that the path still leads to the folder which the system watches.
const ROOT_CHECK: Duration = Duration::from_millis(250);
/// The change that stands for all.
const EVERYTHING: String = String::new();

/// Dropping it ends the subscription at once, and the thread at its next check.
#[derive(Debug)]
pub(super) struct Watch(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    root: PathBuf,
    /// `None` while there is no such folder.
    subscription: Mutex<Option<Subscription>>,
    changed: Sender<String>,
    settled: Mutex<BTreeSet<String>>,
}

/// The system follows a folder and not its path, so one that is replaced needs a new subscription.
#[derive(Debug)]
struct Subscription {
    _watcher: RecommendedWatcher,
    folder: Identity,
    /// The folder was deleted or moved. A new one can get its identity.
    has_left: Arc<AtomicBool>,
}

/// Tells folders apart when it was a link or a folder above that changed, which sends no event.
#[derive(Debug, PartialEq)]
struct Identity {
    /// Some systems report paths with their links resolved.
    resolved: PathBuf,
    #[cfg(unix)]
    inode: u64,
    #[cfg(not(unix))]
    created: Option<std::time::SystemTime>,
}

impl Watch {
    pub(super) fn start(root: &Path) -> io::Result<Self> {
        let (root, (changed, changes)) = (std::path::absolute(root)?, channel());
        let subscription = Mutex::new(Some(Subscription::start(&root, changed.clone())?));
        let shared = Arc::new(Shared { root, subscription, changed, settled: Mutex::default() });
        let weak = Arc::downgrade(&shared);
        thread::Builder::new()
            .name("modoki watcher".into())
            .spawn(move || gather(&changes, &weak))?;
        Ok(Self(shared))
    }

    pub(super) fn take(&self) -> Vec<String> {
        std::mem::take(&mut *lock(&self.0.settled)).into_iter().collect()
    }
}

impl Shared {
    /// Subscribes anew if the folder is another than before, and says whether it has come or gone.
    fn follow_root(&self) -> bool {
        let mut subscription = lock(&self.subscription);
        if subscription.as_ref().is_some_and(|it| it.covers(&self.root)) {
            return false;
        }
        let had_folder = subscription.take().is_some();
        *subscription = Subscription::start(&self.root, self.changed.clone()).ok();
        had_folder || subscription.is_some()
    }
}

impl Subscription {
    fn start(root: &Path, changed: Sender<String>) -> io::Result<Self> {
        let (folder, has_left) = (Identity::of(root)?, Arc::new(AtomicBool::new(false)));
        let (watched, left) = (folder.resolved.clone(), Arc::clone(&has_left));
        let hear = move |event: notify::Result<Event>| match event {
            Ok(Event { kind, paths, .. }) if is_departure(kind) && paths.contains(&watched) => {
                left.store(true, Ordering::Relaxed);
                _ = changed.send(EVERYTHING);
            }
            Ok(event) if !event.need_rescan() => {
                // Loading a file is an access too.
                if !matches!(event.kind, EventKind::Access(_)) {
                    let paths = event.paths.iter().filter_map(|path| relative(&watched, path));
                    paths.for_each(|path| _ = changed.send(path));
                }
            }
            // Events were lost, so anything may have changed.
            _ => _ = changed.send(EVERYTHING),
        };
        let mut watcher = notify::recommended_watcher(hear).map_err(io::Error::other)?;
        watcher.watch(&folder.resolved, RecursiveMode::Recursive).map_err(io::Error::other)?;
        Ok(Self { _watcher: watcher, folder, has_left })
    }

    fn covers(&self, root: &Path) -> bool {
        !self.has_left.load(Ordering::Relaxed)
            && Identity::of(root).is_ok_and(|folder| folder == self.folder)
    }
}

impl Identity {
    fn of(folder: &Path) -> io::Result<Self> {
        let metadata = folder.metadata()?;
        Ok(Self {
            resolved: folder.canonicalize()?,
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&metadata),
            #[cfg(not(unix))]
            created: metadata.created().ok(),
        })
    }
}

fn is_departure(kind: EventKind) -> bool {
    matches!(kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)))
}

fn gather(changes: &Receiver<String>, shared: &Weak<Shared>) {
    loop {
        let mut burst = BTreeSet::from_iter(changes.recv_timeout(ROOT_CHECK));
        for _ in 0..MOST_WAITS {
            let Some(has_root_changed) = shared.upgrade().map(|it| it.follow_root()) else {
                return;
            };
            burst.extend(has_root_changed.then_some(EVERYTHING));
            if burst.is_empty() {
                break;
            }
            thread::sleep(QUIET);
            let Ok(next) = changes.try_recv() else { break };
            burst.extend(changes.try_iter().chain([next]));
        }
        let Some(shared) = shared.upgrade() else { return };
        lock(&shared.settled).append(&mut burst);
    }
}

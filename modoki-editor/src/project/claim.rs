//! One editor to a project, and how other programs find it.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use modoki::assets::__private::remove_drafts_of;
use modoki::assets::{FileError, FileErrorKind, read_json};
use serde::{Deserialize, Serialize};

use super::Folder;
use crate::json::pretty;
use crate::refusal::{Reason, Refusal, Result};

const LOCK: &str = "editor.lock";
const ADDRESS: &str = "editor.json";

/// The system lets go of the lock when the process ends, however that happens. The file holds the
/// editor's process id until it ends in good order.
#[derive(Debug)]
pub(crate) struct Claim {
    lock: File,
    address: PathBuf,
}

/// Where an editor listens, and what a request must carry.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Address {
    pub(crate) port: u16,
    pub(crate) token: String,
}

impl Claim {
    pub(crate) fn take(folder: &Folder) -> Result<Self> {
        let path = folder.private(LOCK);
        let open = || {
            fs::create_dir_all(folder.private(""))?;
            fs::write(folder.private(".gitignore"), "*\n")?;
            File::options().create(true).truncate(false).read(true).write(true).open(&path)
        };
        let lock = open().map_err(|error| unwritable(&path, error))?;
        // Whoever only asks whether it is held has it for a moment.
        for _ in 0..10 {
            match lock.try_lock() {
                Ok(()) => {
                    _ = fs::remove_file(folder.private(ADDRESS));
                    take_over(&lock, folder.root()).map_err(|error| unwritable(&path, error))?;
                    return Ok(Self { lock, address: folder.private(ADDRESS) });
                }
                Err(TryLockError::Error(error)) => return Err(unwritable(&path, error)),
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(20)),
            }
        }
        Err(taken(folder.root()))
    }

    pub(crate) fn is_held(root: &Path) -> bool {
        let lock = File::open(Folder::private_in(root, LOCK));
        lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    pub(crate) fn refuse_if_held(root: &Path) -> Result<()> {
        if Self::is_held(root) { Err(taken(root)) } else { Ok(()) }
    }

    /// The file is never readable by others, and never seen half written.
    pub(crate) fn announce(&self, address: &Address) -> Result<()> {
        let draft = self.address.with_extension("tmp");
        let write = || {
            _ = fs::remove_file(&draft);
            let mut options = File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            options.write(true).create_new(true).open(&draft)?.write_all(&pretty(address))?;
            fs::rename(&draft, &self.address)
        };
        write().map_err(|error| unwritable(&self.address, error))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.address);
        _ = self.lock.set_len(0);
    }
}

impl Address {
    /// That of the editor which last had the project open. It may have been killed.
    pub(crate) fn last_known(root: &Path) -> Option<Self> {
        read_json(Folder::private_in(root, ADDRESS)).ok()
    }
}

/// Tidies up after an editor that was killed, and then signs the lock.
fn take_over(mut lock: &File, root: &Path) -> io::Result<()> {
    let mut last = Vec::new();
    lock.read_to_end(&mut last)?;
    if let Ok(killed) = String::from_utf8_lossy(&last).parse() {
        remove_drafts_of(killed, root);
    }
    lock.set_len(0)?;
    lock.rewind()?;
    // A full disk must not keep the author out.
    _ = lock.write_all(std::process::id().to_string().as_bytes());
    Ok(())
}

fn unwritable(path: &Path, error: io::Error) -> Refusal {
    FileError::new(path, FileErrorKind::Write(error)).into()
}

fn taken(root: &Path) -> Refusal {
    Reason::Conflict.because(format!("another editor has {} open; close it first", root.display()))
}

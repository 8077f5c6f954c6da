//! A build's own place in a project.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::output::unwritable;
use crate::error::Error;

/// The folder `.modoki`, for as long as no other build may use it.
pub(super) struct Workshop {
    folder: PathBuf,
    _lock: File,
}

impl Workshop {
    pub(super) fn claim(root: &Path) -> Result<Self, Error> {
        let folder = root.join(".modoki");
        let open = || {
            fs::create_dir_all(&folder)?;
            if !folder.join(".gitignore").exists() {
                fs::write(folder.join(".gitignore"), "*\n")?;
            }
            File::create(folder.join("build.lock"))
        };
        let lock = open().map_err(unwritable(&folder))?;
        // A file system that has no locks is no reason not to build.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            let problem = "is being built already; wait for that build to end";
            return Err(Error::Failed(format!("{} {problem}", root.display())));
        }
        let workshop = Self { folder, _lock: lock };
        // A build that was killed has left its stage.
        let stage = workshop.stage();
        _ = fs::remove_dir_all(&stage);
        fs::create_dir(&stage).map_err(unwritable(&stage))?;
        Ok(workshop)
    }

    /// Where the output is put together.
    pub(super) fn stage(&self) -> PathBuf {
        self.folder.join("stage")
    }

    /// The crate of a project with no code.
    pub(super) fn player(&self) -> PathBuf {
        self.folder.join("player")
    }
}

impl Drop for Workshop {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(self.stage());
    }
}

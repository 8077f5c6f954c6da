//! Where assets' bytes come from.

mod folder;
#[cfg(feature = "http")]
mod http;
mod memory;
mod pack;
#[cfg(feature = "watch")]
mod watch;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

pub use folder::FolderSource;
#[cfg(feature = "http")]
pub use http::HttpSource;
pub use memory::MemorySource;
pub use pack::PackSource;

use crate::{FileError, FileErrorKind};

/// A set of files. Paths are relative to its root, with `/` between the steps.
///
/// Loads call it from worker threads.
pub trait AssetSource: Send + Sync + 'static {
    /// Every file in any order, sidecars included, and an error for each part that is unreadable.
    fn list(&self) -> Vec<Result<String, FileError>>;

    /// A whole file.
    fn read(&self, path: &str) -> Result<Vec<u8>, FileError>;

    /// At least the first `length` bytes of a file, or all that it has.
    fn read_start(&self, path: &str, length: usize) -> Result<Vec<u8>, FileError> {
        let _ = length;
        self.read(path)
    }

    /// Where a file is, as messages should say it.
    fn locate(&self, path: &str) -> PathBuf {
        path.into()
    }

    /// When a file was made, if that is known. It tells a copy from its original.
    fn made_at(&self, path: &str) -> Option<SystemTime> {
        let _ = path;
        None
    }

    /// The files and folders that may have changed since the last call. An empty path stands for
    /// all. It is called in every tick, so it must not block.
    fn take_changes(&self) -> Vec<String> {
        Vec::new()
    }
}

impl<S: AssetSource + ?Sized> AssetSource for Arc<S> {
    fn list(&self) -> Vec<Result<String, FileError>> {
        S::list(self)
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        S::read(self, path)
    }

    fn read_start(&self, path: &str, length: usize) -> Result<Vec<u8>, FileError> {
        S::read_start(self, path, length)
    }

    fn locate(&self, path: &str) -> PathBuf {
        S::locate(self, path)
    }

    fn made_at(&self, path: &str) -> Option<SystemTime> {
        S::made_at(self, path)
    }

    fn take_changes(&self) -> Vec<String> {
        S::take_changes(self)
    }
}

fn not_found(path: impl Into<PathBuf>) -> FileError {
    FileError::new(path, FileErrorKind::Read(io::ErrorKind::NotFound.into()))
}

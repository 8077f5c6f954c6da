use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use crate::{AssetSource, FileError, FileErrorKind, read_file};

/// The files under a folder, through symbolic links too. Names that start with a dot are not
/// listed, and a folder that does not exist has no files.
#[derive(Debug)]
pub struct FolderSource {
    root: PathBuf,
    #[cfg(feature = "watch")]
    watch: Option<super::watch::Watch>,
}

impl FolderSource {
    /// The files under `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self {
            root: root.into(),
            #[cfg(feature = "watch")]
            watch: None,
        }
    }

    /// Starts to [report changes](AssetSource::take_changes), so that assets reload. That goes on
    /// if the folder is deleted and made again, or replaced. If the system will not watch the folder,
    /// the source is still good for reading.
    #[cfg(feature = "watch")]
    pub fn watch(&mut self) -> Result<(), FileError> {
        let refused = |error| FileError::content(&self.root, format!("cannot watch it: {error}"));
        self.watch = Some(super::watch::Watch::start(&self.root).map_err(refused)?);
        Ok(())
    }

    pub(crate) fn inside(&self, path: &str) -> Result<PathBuf, FileError> {
        if Path::new(path).components().all(|step| matches!(step, Component::Normal(_))) {
            return Ok(self.locate(path));
        }
        Err(FileError::content(path, format!("this is no path inside {}", self.root.display())))
    }
}

impl AssetSource for FolderSource {
    fn list(&self) -> Vec<Result<String, FileError>> {
        let listed = |found: walkdir::Result<walkdir::DirEntry>| match found {
            Ok(entry) if entry.file_type().is_file() => Some(
                relative(&self.root, entry.path())
                    .ok_or_else(|| FileError::content(entry.path(), "its name is not Unicode")),
            ),
            Ok(_) => None,
            Err(error) => {
                let path = error.path().unwrap_or(&self.root).to_owned();
                let is_root = error.depth() == 0;
                let cause = error.into_io_error();
                let cause = cause.unwrap_or_else(|| io::Error::other("it links to a folder above"));
                let error = FileError::new(path, FileErrorKind::Read(cause));
                // A broken link fails before the filter sees its name.
                let is_hidden = !is_root && error.path().file_name().is_some_and(is_hidden);
                (!(is_hidden || is_root && error.is_not_found())).then_some(Err(error))
            }
        };
        let walk = WalkDir::new(&self.root).min_depth(1).follow_links(true).into_iter();
        walk.filter_entry(|entry| !is_hidden(entry.file_name())).filter_map(listed).collect()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        read_file(self.inside(path)?)
    }

    fn read_start(&self, path: &str, length: usize) -> Result<Vec<u8>, FileError> {
        let (path, mut bytes) = (self.inside(path)?, Vec::new());
        match File::open(&path).and_then(|file| file.take(length as u64).read_to_end(&mut bytes)) {
            Ok(_) => Ok(bytes),
            Err(error) => Err(FileError::new(path, FileErrorKind::Read(error))),
        }
    }

    fn locate(&self, path: &str) -> PathBuf {
        if path.is_empty() { self.root.clone() } else { self.root.join(path) }
    }

    fn made_at(&self, path: &str) -> Option<SystemTime> {
        let file = self.inside(path).ok()?.metadata().ok()?;
        file.created().or_else(|_| file.modified()).ok()
    }

    #[cfg(feature = "watch")]
    fn take_changes(&self) -> Vec<String> {
        self.watch.as_ref().map(super::watch::Watch::take).unwrap_or_default()
    }
}

fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// A path under `root` as a source spells it, unless it is hidden or not Unicode.
pub(super) fn relative(root: &Path, path: &Path) -> Option<String> {
    let steps = path.strip_prefix(root).ok()?.iter();
    let steps = steps.map(|step| step.to_str().filter(|_| !is_hidden(step)));
    Some(steps.collect::<Option<Vec<_>>>()?.join("/"))
}

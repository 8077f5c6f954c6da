//! Writes all of an import's files, or none.

use std::fs;
use std::path::{Path, PathBuf};

use modoki_assets::{FileError, FileErrorKind, read_file, write_atomically};
use modoki_tasks::Progress;

/// One file of an imported model.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportedFile {
    /// From the assets folder.
    pub path: String,
    /// What the import did to it.
    pub change: FileChange,
    /// What it held, if it has been updated or removed.
    pub before: Option<Vec<u8>>,
}

/// What an import did to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileChange {
    /// It is new.
    Created,
    /// It has other content.
    Updated,
    /// It was not touched.
    Unchanged,
    /// It is gone: an image that is now in another format, or its sidecar.
    Removed,
}

pub(super) enum Content {
    Bytes(Vec<u8>),
    AsItIs,
    Gone,
}

#[derive(Default)]
pub(super) struct Files(pub(super) Vec<(String, Content)>);

/// A change that is ready to be made.
struct Swap {
    target: PathBuf,
    staged: Option<PathBuf>,
    old: Option<Vec<u8>>,
}

impl Files {
    /// The slow part, where the job can be cancelled, writes to a hidden folder. `done` is the
    /// share of the whole job that came before.
    pub(super) async fn write(
        self,
        assets: &Path,
        progress: &Progress,
        done: f64,
    ) -> Result<Vec<ImportedFile>, FileError> {
        let (mut made, count) = (Made::default(), self.0.len());
        let (mut swaps, mut report) = (Vec::new(), Vec::new());
        for (at, (path, content)) in self.0.into_iter().enumerate() {
            let target = assets.join(&path);
            let old = match read_file(&target) {
                Err(error) if error.is_not_found() => None,
                read => Some(read?),
            };
            let (change, new) = match content {
                Content::Bytes(new) if old.is_none() => (FileChange::Created, Some(new)),
                Content::Bytes(new) if old.as_ref() != Some(&new) => {
                    (FileChange::Updated, Some(new))
                }
                Content::Gone if old.is_some() => (FileChange::Removed, None),
                _ => (FileChange::Unchanged, None),
            };
            let before = old.clone().filter(|_| change != FileChange::Unchanged);
            if change != FileChange::Unchanged {
                let staged = new.map(|new| made.stage(assets, at, &new)).transpose()?;
                swaps.push(Swap { target, staged, old });
            }
            report.push(ImportedFile { path, change, before });
            progress.report(done + (1.0 - done) * (at + 1) as f64 / count as f64).await;
        }
        for (at, swap) in swaps.iter().enumerate() {
            if let Err(error) = swap.make(&mut made) {
                swaps[..at].iter().for_each(Swap::undo);
                return Err(FileError::new(&swap.target, FileErrorKind::Write(error)));
            }
        }
        Ok(report)
    }
}

impl Swap {
    fn make(&self, made: &mut Made) -> std::io::Result<()> {
        let Some(staged) = &self.staged else { return fs::remove_file(&self.target) };
        self.target.parent().map_or(Ok(()), |folder| made.folder(folder))?;
        fs::rename(staged, &self.target)
    }

    /// The error that matters is the one that led here.
    fn undo(&self) {
        match &self.old {
            Some(old) => _ = write_atomically(&self.target, old),
            None => _ = fs::remove_file(&self.target),
        }
    }
}

/// The folders that an import has made. Dropping it removes those that did not come to hold an
/// asset.
#[derive(Default)]
struct Made {
    staging: Option<PathBuf>,
    /// The outer come first.
    folders: Vec<PathBuf>,
}

impl Made {
    fn stage(&mut self, assets: &Path, number: usize, bytes: &[u8]) -> Result<PathBuf, FileError> {
        let folder = match self.staging.clone() {
            Some(folder) => folder,
            None => self
                .make_staging(assets)
                .map_err(|it| FileError::new(assets, FileErrorKind::Write(it)))?,
        };
        let path = folder.join(number.to_string());
        write_atomically(&path, bytes).map(|()| path)
    }

    fn make_staging(&mut self, assets: &Path) -> std::io::Result<PathBuf> {
        self.folder(assets)?;
        let mut attempt = 0_u32;
        loop {
            let folder = assets.join(format!(".modoki-import-{attempt}"));
            match fs::create_dir(&folder) {
                Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => attempt += 1,
                created => return created.map(|()| self.staging.insert(folder).clone()),
            }
        }
    }

    fn folder(&mut self, folder: &Path) -> std::io::Result<()> {
        let missing: Vec<_> = folder.ancestors().take_while(|it| !it.exists()).collect();
        self.folders.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(folder)
    }
}

impl Drop for Made {
    fn drop(&mut self) {
        self.staging.iter().for_each(|folder| _ = fs::remove_dir_all(folder));
        self.folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

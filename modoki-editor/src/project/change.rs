//! Changes to files that are made all or none, and can be taken back.

use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;

use modoki::assets::{FileError, FileErrorKind, write_atomically};

use super::{Folder, ProjectPath};
use crate::refusal::{Reason, Result};

#[derive(Clone, Debug)]
pub(crate) enum FileChange {
    /// No bytes remove the file.
    Write(ProjectPath, Option<Vec<u8>>),
    /// It never overwrites.
    Move(ProjectPath, ProjectPath),
    MakeFolder(ProjectPath),
    /// Unless something is in it.
    RemoveFolder(ProjectPath),
}

/// The way back from changes that have been made.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reversal {
    /// The last comes first.
    changes: Vec<FileChange>,
    /// The fingerprints of what was written. If a file has another, going back would lose it.
    left: Vec<(ProjectPath, u64)>,
}

impl Folder {
    pub(crate) fn change(&self, changes: Vec<FileChange>) -> Result<Reversal> {
        let mut reversal = Reversal::default();
        for change in changes {
            if let Err(refusal) = self.make(change, &mut reversal) {
                for back in reversal.changes.into_iter().rev() {
                    // The error that matters is the first.
                    _ = self.make(back, &mut Reversal::default());
                }
                return Err(refusal);
            }
        }
        Ok(reversal)
    }

    /// For files that other code has written, given what each held before.
    pub(crate) fn way_back_to(
        &self,
        before: Vec<(ProjectPath, Option<Vec<u8>>)>,
    ) -> Result<Reversal> {
        let above = before
            .iter()
            .filter(|(_, old)| old.is_none())
            .flat_map(|(path, _)| path.parent().and_above());
        let folders: BTreeSet<_> =
            above.filter(|it| self.in_assets(it).is_some_and(|it| !it.is_empty())).collect();
        let changes = folders.into_iter().map(FileChange::RemoveFolder).collect();
        let mut reversal = Reversal { changes, left: Vec::new() };
        for (path, old) in before {
            let left = fingerprint(self.read_if_there(&path)?.as_deref());
            reversal.note_write(path, old, left);
        }
        Ok(reversal)
    }

    /// Returns what makes the changes again.
    pub(crate) fn reverse(&self, reversal: &Reversal) -> Result<Reversal> {
        for (path, left) in &reversal.left {
            if fingerprint(self.read_if_there(path)?.as_deref()) != *left {
                let problem = format!("`{path}` has been changed since, and that would be lost");
                return Err(Reason::Conflict.because(problem));
            }
        }
        self.change(reversal.changes.iter().rev().cloned().collect())
    }

    fn make(&self, change: FileChange, back: &mut Reversal) -> Result<()> {
        let failed = |path: &ProjectPath| {
            let full = self.locate(path);
            |error: io::Error| FileError::new(full, FileErrorKind::Write(error))
        };
        match change {
            FileChange::Write(path, bytes) => {
                let old = self.read_if_there(&path)?;
                match &bytes {
                    _ if old == bytes => return Ok(()),
                    Some(bytes) => {
                        self.make(FileChange::MakeFolder(path.parent()), back)?;
                        write_atomically(self.locate(&path), bytes)?;
                    }
                    None => fs::remove_file(self.locate(&path)).map_err(failed(&path))?,
                }
                back.note_write(path, old, fingerprint(bytes.as_deref()));
            }
            FileChange::Move(from, to) => {
                // Some systems take two names that differ only in case for one.
                let real = |path| self.locate(path).canonicalize().ok();
                let is_recased =
                    from.as_str().eq_ignore_ascii_case(to.as_str()) && real(&from) == real(&to);
                if !self.exists(&from) {
                    return Err(Reason::NotFound.because(format!("there is no file `{from}`")));
                } else if self.exists(&to) && !is_recased {
                    return Err(Reason::Conflict.because(format!("`{to}` is there already")));
                } else if to.below(&from).is_some() {
                    return Err(Reason::Invalid.because(format!("`{from}` cannot go into itself")));
                }
                self.make(FileChange::MakeFolder(to.parent()), back)?;
                fs::rename(self.locate(&from), self.locate(&to)).map_err(failed(&to))?;
                back.changes.push(FileChange::Move(to, from));
            }
            FileChange::MakeFolder(path) => {
                let missing: Vec<_> =
                    path.and_above().take_while(|it| !self.locate(it).is_dir()).collect();
                for folder in missing.into_iter().rev() {
                    fs::create_dir(self.locate(&folder)).map_err(failed(&folder))?;
                    back.changes.push(FileChange::RemoveFolder(folder));
                }
            }
            FileChange::RemoveFolder(path) => {
                if fs::remove_dir(self.locate(&path)).is_ok() {
                    back.changes.push(FileChange::MakeFolder(path));
                }
            }
        }
        Ok(())
    }
}

impl Reversal {
    pub(crate) fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// How many things were written or moved. Folders count only where nothing else has changed.
    pub(crate) fn file_count(&self) -> usize {
        let is_file = |it: &&FileChange| matches!(it, FileChange::Write(..) | FileChange::Move(..));
        self.changes.iter().filter(is_file).count().max(usize::from(!self.is_empty()))
    }

    /// The files and folders that were changed.
    pub(crate) fn paths(&self) -> Vec<ProjectPath> {
        let paths = self.changes.iter().flat_map(|change| match change {
            FileChange::Move(to, from) => vec![from, to],
            FileChange::Write(path, _)
            | FileChange::MakeFolder(path)
            | FileChange::RemoveFolder(path) => vec![path],
        });
        paths.cloned().collect()
    }

    /// Takes in the changes that came next, so that both are taken back as one.
    pub(crate) fn absorb(&mut self, next: Self) {
        for change in next.changes {
            match change {
                FileChange::Write(path, old) => {
                    let left = next.left.iter().find(|(own, _)| *own == path).map_or(0, |it| it.1);
                    self.note_write(path, old, left);
                }
                other => self.changes.push(other),
            }
        }
    }

    /// Of a file that is written twice, the first content is the one to go back to.
    fn note_write(&mut self, path: ProjectPath, old: Option<Vec<u8>>, left: u64) {
        match self.left.iter_mut().find(|(own, _)| *own == path) {
            Some(known) => known.1 = left,
            None => {
                self.left.push((path.clone(), left));
                self.changes.push(FileChange::Write(path, old));
            }
        }
    }
}

fn fingerprint(bytes: Option<&[u8]>) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

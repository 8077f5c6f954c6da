//! The folder that a build goes to. It may hold other files, which stay as they are.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use modoki::__private::EmbeddedProject;
use modoki::assets::{
    AssetSource, FileError, FileErrorKind, FolderSource, read_json, write_atomically,
};
use serde::{Deserialize, Serialize};

use super::summary::SizedFile;
use crate::error::Error;

/// Lists the files that builds have made, which are the only ones that a build replaces or deletes.
const LEDGER: &str = ".modoki-build.json";
const FORMAT_VERSION: u32 = 1;

pub(super) struct Output {
    folder: PathBuf,
    made: BTreeSet<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Ledger {
    format_version: u32,
    files: BTreeSet<String>,
}

impl Output {
    pub(super) fn new(folder: &Path, project: &EmbeddedProject) -> Result<Self, Error> {
        let refuse = |problem| {
            Err(Error::Failed(format!("{} {problem}; choose another `--out`", folder.display())))
        };
        let (root, out) = (project.folder().unwrap_or(folder), real(folder));
        let assets = project.assets_folder().map_or_else(|| root.join("assets"), Path::to_owned);
        if [assets, root.join("assets")].iter().any(|it| out.starts_with(real(it))) {
            return refuse("is in the assets folder, which a build never writes to");
        } else if out == real(root) || out.starts_with(real(&root.join(".modoki"))) {
            return refuse("is the project's own folder");
        } else if out.exists() && !out.is_dir() {
            return refuse("is not a folder");
        }
        let mut made = match read_json(folder.join(LEDGER)) {
            Ok(Ledger { format_version: ..=FORMAT_VERSION, files }) => files,
            Ok(_) => return refuse("was built by a newer release of Modoki"),
            Err(error) if error.is_not_found() => BTreeSet::new(),
            Err(error) => {
                return Err(Error::Failed(format!("{error}; delete the folder, and build again")));
            }
        };
        made.retain(|it| {
            Path::new(it).components().all(|step| matches!(step, Component::Normal(_)))
        });
        Ok(Self { folder: folder.to_owned(), made })
    }

    /// Fails if a file of `stage` would take the place of one that no build has made.
    pub(super) fn refuse_strangers(&self, stage: &Path) -> Result<(), Error> {
        for name in names_in(stage)? {
            let path = self.folder.join(&name);
            if path.symlink_metadata().is_ok_and(|it| it.is_dir() || !self.made.contains(&name)) {
                return Err(Error::Failed(format!(
                    "{} is in the way, and no build made it; move it, or choose another `--out`",
                    path.display()
                )));
            }
        }
        Ok(())
    }

    /// Puts the files of `stage` in place of the last build's: all of them, or on failure none.
    pub(super) fn replace_with(&self, stage: &Path) -> Result<Vec<SizedFile>, Error> {
        self.refuse_strangers(stage)?;
        let new = names_in(stage)?;
        let all: BTreeSet<_> = self.made.union(&new).cloned().collect();
        // First, so that a build that is killed from here on leaves nothing unlisted.
        self.write_ledger(all.clone())?;
        let outcome = self.exchange(stage, &new);
        for name in &all {
            _ = fs::remove_file(self.aside(name, "new"));
            if outcome.is_ok() {
                _ = fs::remove_file(self.aside(name, "old"));
            }
        }
        self.write_ledger(if outcome.is_ok() { new.clone() } else { self.made.clone() })?;
        outcome?;
        Ok(new.into_iter().map(|name| sized(&self.folder, name)).collect())
    }

    /// Only copying can fill the disk, so it is over before the first rename.
    fn exchange(&self, stage: &Path, new: &BTreeSet<String>) -> Result<(), Error> {
        new.iter().try_for_each(|name| copy(&stage.join(name), &self.aside(name, "new")))?;
        let old = self.made.iter().filter(|name| self.folder.join(name).is_file());
        let leaving = old.map(|name| (self.folder.join(name), self.aside(name, "old")));
        let coming = new.iter().map(|name| (self.aside(name, "new"), self.folder.join(name)));
        let moves: Vec<_> = leaving.chain(coming).collect();
        for (done, (from, to)) in moves.iter().enumerate() {
            if let Err(error) = fs::rename(from, to) {
                moves[..done].iter().rev().for_each(|(from, to)| _ = fs::rename(to, from));
                return Err(unwritable(from)(error));
            }
        }
        Ok(())
    }

    fn aside(&self, name: &str, age: &str) -> PathBuf {
        let path = self.folder.join(name);
        let name = path.file_name().unwrap_or_default().display();
        path.with_file_name(format!(".modoki-{age}-{name}"))
    }

    fn write_ledger(&self, files: BTreeSet<String>) -> Result<(), FileError> {
        let ledger = Ledger { format_version: FORMAT_VERSION, files };
        let bytes = serde_json::to_vec_pretty(&ledger).unwrap_or_default();
        write_atomically(self.folder.join(LEDGER), &bytes)
    }
}

/// With its permissions, and any folders that it needs.
pub(super) fn copy(from: &Path, to: &Path) -> Result<(), Error> {
    let made = to.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| fs::copy(from, to)).map(drop).map_err(unwritable(to))
}

pub(super) fn unwritable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| FileError::new(path, FileErrorKind::Write(error)).into()
}

pub(super) fn sized(folder: &Path, path: String) -> SizedFile {
    SizedFile { bytes: folder.join(&path).metadata().map_or(0, |it| it.len()), path }
}

fn names_in(folder: &Path) -> Result<BTreeSet<String>, FileError> {
    FolderSource::new(folder).list().into_iter().collect()
}

/// Where a path leads, through links and `..`, even if its end is not there yet.
fn real(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    absolute.components().fold(PathBuf::new(), |mut so_far, step| {
        match step {
            Component::ParentDir => _ = so_far.pop(),
            step => so_far.push(step),
        }
        so_far.canonicalize().unwrap_or(so_far)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_that_fails_puts_the_old_files_back() {
        let folder = tempfile::tempdir().unwrap();
        let [stage, out] = ["stage", "out"].map(|name| folder.path().join(name));
        for name in ["a", "b"] {
            write_atomically(stage.join(name), b"new").unwrap();
            write_atomically(out.join(name), b"old").unwrap();
        }
        let output = Output { folder: out.clone(), made: ["a".into(), "b".into()].into() };
        write_atomically(output.aside("b", "old").join("obstacle"), b"").unwrap();
        assert!(output.replace_with(&stage).unwrap_err().to_string().starts_with("cannot write"));
        for name in ["a", "b"] {
            assert_eq!(fs::read(out.join(name)).unwrap(), b"old");
            assert!(!output.aside(name, "new").exists());
        }
    }
}

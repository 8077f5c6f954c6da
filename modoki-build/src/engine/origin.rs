//! For the build script: tells a working copy from what cargo has fetched or unpacked.

use std::fs;
use std::path::{Path, PathBuf};

#[derive(Debug, PartialEq)]
pub(crate) enum Origin {
    WorkingCopy(PathBuf),
    /// `root` is in cargo's cache, which is cleaned out from time to time.
    Fetched {
        url: String,
        commit: String,
        root: PathBuf,
    },
    /// Such as a package, which does not say where the other crates are.
    Unknown,
}

impl Origin {
    /// `package` is the folder of one of the engine's crates.
    pub(crate) fn of(package: &Path) -> Self {
        let is_packaged =
            ["Cargo.toml.orig", ".cargo-checksum.json"].iter().any(|it| package.join(it).exists());
        match package.parent().filter(|_| !is_packaged) {
            Some(root) if root.join(".cargo-ok").exists() => fetched(root).unwrap_or(Self::Unknown),
            Some(root) => Self::WorkingCopy(root.to_owned()),
            None => Self::Unknown,
        }
    }
}

/// Cargo clones `git/checkouts/NAME/COMMIT` from `git/db/NAME`, which it fetches from the URL.
fn fetched(root: &Path) -> Option<Origin> {
    let read = |path: PathBuf| Some(fs::read_to_string(path).ok()?.lines().next()?.to_owned());
    let head = read(root.join(".git/HEAD"))?;
    let commit = match head.strip_prefix("ref: ") {
        Some(branch) => read(root.join(".git").join(branch))?,
        None => head,
    };
    let database = root.ancestors().nth(3)?.join("db").join(root.parent()?.file_name()?);
    let line = read(database.join("FETCH_HEAD"))?;
    let note = line.rsplit('\t').next()?;
    let url = note.split_once("' of ").map_or(note, |(_, url)| url);
    url.contains("://").then(|| Origin::Fetched { url: whole(url), commit, root: root.to_owned() })
}

/// Git leaves the user, and a last `.git`, out of the URL that it notes.
fn whole(url: &str) -> String {
    let exists = |path: &str| Path::new(path).exists();
    match url.split_once("://") {
        Some(("ssh", rest)) if !rest.contains('@') => format!("ssh://git@{rest}"),
        Some(("file", path)) if !exists(path) && exists(&format!("{path}.git")) => {
            format!("{url}.git")
        }
        _ => url.to_owned(),
    }
}

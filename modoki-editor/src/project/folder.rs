//! Keeps every path inside the project.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use modoki::assets::{EntryKind, FileError, FileErrorKind, read_file};

use crate::refusal::{Reason, Result};

/// The editor's own folder in a project. No command can name it.
const PRIVATE: &str = ".modoki";
const SIDECAR: &str = ".meta.json";

#[derive(Clone, Debug)]
pub(crate) struct Folder {
    /// With no links in it.
    root: PathBuf,
    assets: ProjectPath,
}

/// Relative to the project, with `/` between the steps. The project itself is empty.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ProjectPath(String);

impl Folder {
    /// `assets` is a folder below `root`, as `root` is spelled.
    pub(crate) fn new(root: &Path, assets: Option<&Path>) -> Result<Self> {
        let inside = assets.and_then(|assets| assets.strip_prefix(root).ok()?.to_str());
        let assets = ProjectPath(inside.unwrap_or("assets").replace('\\', "/"));
        let real = root.canonicalize().map_err(|it| FileError::new(root, FileErrorKind::Read(it)));
        Ok(Self { root: real?, assets })
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn assets(&self) -> &ProjectPath {
        &self.assets
    }

    /// A path from a command. The file need not exist.
    pub(crate) fn resolve(&self, typed: &str) -> Result<ProjectPath> {
        let forbidden = |why| Reason::Forbidden.because(format!("`{typed}` {why}"));
        let outside = || forbidden("leaves the project; give a path that is relative to it");
        let relative = Path::new(typed).strip_prefix(&self.root).ok().and_then(Path::to_str);
        let relative = relative.unwrap_or(typed).replace('\\', "/");
        let steps: Vec<&str> = relative.split('/').filter(|it| !matches!(*it, "" | ".")).collect();
        // A colon is a drive or a stream on Windows, where the project may be opened next.
        if relative.starts_with('/') || relative.contains(':') || steps.contains(&"..") {
            return Err(outside());
        }
        if relative.contains(char::is_control) {
            return Err(Reason::Invalid.because(format!("{typed:?} has a control character")));
        }
        let path = ProjectPath(steps.join("/"));
        let full = self.locate(&path);
        let present = full.ancestors().find(|above| above.symlink_metadata().is_ok());
        let real = present.and_then(|it| it.canonicalize().ok()).ok_or_else(outside)?;
        let inside = real.strip_prefix(&self.root).map_err(|_| outside())?;
        let real_steps = inside.iter().map(|step| step.as_encoded_bytes());
        match real_steps.chain(steps.iter().map(|it| it.as_bytes())).any(|it| it.starts_with(b"."))
        {
            true => Err(forbidden("is hidden: a name in it starts with a dot")),
            false => Ok(path),
        }
    }

    /// Like [`resolve`](Self::resolve), for a file or a folder below the assets folder.
    pub(crate) fn resolve_asset(&self, typed: &str) -> Result<ProjectPath> {
        let path = self.resolve(typed)?;
        match self.in_assets(&path) {
            Some("") | None => Err(Reason::Invalid
                .because(format!("`{typed}` is not inside the folder `{}`", self.assets))),
            Some(_) => Ok(path),
        }
    }

    /// The path as the manifest spells it.
    pub(crate) fn in_assets<'a>(&self, path: &'a ProjectPath) -> Option<&'a str> {
        path.below(&self.assets)
    }

    /// The other way round.
    pub(crate) fn of_asset(&self, path: &str) -> ProjectPath {
        self.assets.join(path)
    }

    pub(crate) fn kind_of(&self, path: &ProjectPath) -> EntryKind {
        EntryKind::of_path(self.in_assets(path).unwrap_or(path.name()))
    }

    pub(crate) fn locate(&self, path: &ProjectPath) -> PathBuf {
        self.root.join(&path.0)
    }

    pub(crate) fn exists(&self, path: &ProjectPath) -> bool {
        self.locate(path).symlink_metadata().is_ok()
    }

    /// `None` if it is not there.
    pub(crate) fn read_if_there(&self, path: &ProjectPath) -> Result<Option<Vec<u8>>> {
        match self.locate(path) {
            // Reading a pipe would never end.
            full if full.is_file() => Ok(Some(read_file(full)?)),
            full if full.exists() => Err(Reason::Invalid.because(format!("`{path}` is no file"))),
            _ => Ok(None),
        }
    }

    pub(crate) fn read(&self, path: &ProjectPath) -> Result<Vec<u8>> {
        let missing = || Reason::NotFound.because(format!("there is no file `{path}`"));
        self.read_if_there(path)?.ok_or_else(missing)
    }

    /// `path`, or if that is taken, the first numbered name that is free.
    pub(crate) fn unused(&self, path: &ProjectPath) -> ProjectPath {
        let (stem, ending) = path.stem_and_ending();
        let numbered = (2..).map(|number| path.parent().join(&format!("{stem} {number}{ending}")));
        let mut names = std::iter::once(path.clone()).chain(numbered);
        names.find(|it| !self.exists(it)).expect("there is no end of numbers")
    }

    /// One of the editor's own files.
    pub(crate) fn private(&self, name: &str) -> PathBuf {
        Self::private_in(&self.root, name)
    }

    pub(crate) fn private_in(root: &Path, name: &str) -> PathBuf {
        root.join(PRIVATE).join(name)
    }

    /// A new folder's name in the trash.
    pub(crate) fn trash(&self) -> ProjectPath {
        let seconds = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        self.unused(&ProjectPath(format!("{PRIVATE}/trash/{seconds}")))
    }
}

impl ProjectPath {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// The ending is all from the name's first dot on.
    pub(crate) fn stem_and_ending(&self) -> (&str, &str) {
        let name = self.name();
        name.split_at(name.find('.').unwrap_or(name.len()))
    }

    pub(crate) fn parent(&self) -> Self {
        Self(self.0.rsplit_once('/').map_or("", |(parent, _)| parent).to_owned())
    }

    /// Itself, and each folder up to the project's.
    pub(crate) fn and_above(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |path| (!path.0.is_empty()).then(|| path.parent()))
    }

    pub(crate) fn join(&self, rest: &str) -> Self {
        Self(format!("{}/{rest}", self.0).trim_matches('/').to_owned())
    }

    pub(crate) fn sidecar(&self) -> Self {
        Self(format!("{}{SIDECAR}", self.0))
    }

    /// The rest of it, if it is `folder` or is inside that.
    pub(crate) fn below(&self, folder: &Self) -> Option<&str> {
        match self.0.strip_prefix(&folder.0)? {
            rest if rest.is_empty() || folder.0.is_empty() => Some(rest),
            rest => rest.strip_prefix('/'),
        }
    }
}

impl fmt::Display for ProjectPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

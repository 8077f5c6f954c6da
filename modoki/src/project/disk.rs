//! Finds a project on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use modoki_assets::{FileError, FileErrorKind, FolderSource, Manifest, PackSource};

use super::{CONFIG, PACK, Project};
use crate::config::Config;
use crate::{Error, Game};

const ASSET_FOLDERS: [&str; 2] = ["assets", "runtime/assets"];

impl Project {
    /// The project at `path`, or else the game's own.
    pub(crate) fn locate(game: Option<&Game>, path: Option<&Path>) -> Result<Self, Error> {
        // The folder that the code names is the developer's, and need not be on this machine.
        if let Some(shipped) = path.is_none().then(Self::shipped).flatten() {
            return shipped;
        }
        let path = path.or(game.and_then(|game| game.project.as_deref()));
        path.map_or_else(Self::discover, Self::open)
    }

    /// `path` is a project's folder, its config, or a scene file.
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let unreadable = |error| FileError::new(path, FileErrorKind::Read(error));
        if path.metadata().map_err(unreadable)?.is_dir() {
            return Self::in_folder(path);
        }
        let absolute = std::path::absolute(path).map_err(unreadable)?;
        // Through `..` or a link, the folders above the name are not those above the file.
        let folder =
            absolute.parent().map(|it| it.canonicalize().unwrap_or_else(|_| it.to_owned()));
        let folder = folder.unwrap_or_default();
        if path.ends_with(CONFIG) {
            return Self::in_folder(&folder);
        }
        let project = match folder.ancestors().find(|above| above.join(CONFIG).is_file()) {
            Some(root) => Self::in_folder(root)?,
            None => Self::default(),
        };
        Ok(Self { scene_file: Some(path.to_owned()), ..project })
    }

    /// The project that this program was shipped with, if there is a pack beside it.
    pub(crate) fn shipped() -> Option<Result<Self, Error>> {
        let program = std::env::current_exe().ok()?;
        let program = program.canonicalize().unwrap_or(program);
        let folder = program.parent().filter(|folder| folder.join(PACK).is_file())?;
        Some(Self::in_folder(folder).and_then(|project| {
            let pack = Some(Arc::new(PackSource::open(folder.join(PACK))?));
            Ok(Self { assets: None, pack, ..project })
        }))
    }

    /// The project of a game's own program, which may have none.
    pub(crate) fn discover() -> Result<Self, Error> {
        let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let program = std::env::current_exe().ok().and_then(|it| Some(it.parent()?.to_owned()));
        let candidates = [package, program, Some(".".into())];
        match candidates.into_iter().flatten().find(|folder| is_project(folder)) {
            Some(folder) => Self::in_folder(&folder),
            None => Ok(Self::default()),
        }
    }

    fn in_folder(folder: &Path) -> Result<Self, Error> {
        if !is_project(folder) {
            return Err(Error::NotAProject(folder.to_owned()));
        }
        let config = match Config::read(&folder.join(CONFIG)) {
            Err(error) if error.is_not_found() => Config::default(),
            read => read?,
        };
        let assets = assets_in(folder);
        let pack = Some(folder.join(PACK)).filter(|pack| assets.is_none() && pack.is_file());
        let pack = pack.map(PackSource::open).transpose()?.map(Arc::new);
        Ok(Self { config, folder: Some(folder.to_owned()), assets, pack, scene_file: None })
    }

    /// The nearest project that is the folder `path`, or above it.
    pub(crate) fn around(path: &Path) -> Result<Option<Self>, Error> {
        let real =
            path.canonicalize().map_err(|it| FileError::new(path, FileErrorKind::Read(it)))?;
        real.ancestors().find(|above| is_project(above)).map(Self::in_folder).transpose()
    }

    /// Where its assets are, or would be.
    #[cfg(feature = "3d")]
    pub(crate) fn assets_folder(&self) -> Option<PathBuf> {
        self.assets.clone().or_else(|| Some(self.folder.as_ref()?.join(ASSET_FOLDERS[0])))
    }

    /// Its assets folder, and what is in it.
    pub(crate) fn scan(&self) -> Option<(FolderSource, Manifest)> {
        let source = self.source()?;
        let manifest = Manifest::scan(&source);
        Some((source, manifest))
    }
}

fn is_project(folder: &Path) -> bool {
    folder.join(CONFIG).is_file() || assets_in(folder).is_some()
}

fn assets_in(folder: &Path) -> Option<PathBuf> {
    ASSET_FOLDERS.into_iter().map(|name| folder.join(name)).find(|assets| assets.is_dir())
}

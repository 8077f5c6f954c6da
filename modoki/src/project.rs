//! Finds a project on disk, and the scene that it starts with.

use std::path::{Path, PathBuf};

use modoki_assets::{FileError, FileErrorKind};
use modoki_scene::{SceneCatalog, UnknownScene};

use crate::Error;
use crate::config::Config;

const CONFIG: &str = "project.config.json";
const ASSET_FOLDERS: [&str; 2] = ["assets", "runtime/assets"];

/// The default is no project at all, as for a game that is only code.
#[derive(Clone, Debug, Default)]
pub(crate) struct Project {
    pub(crate) config: Config,
    pub(crate) scenes: SceneCatalog,
    /// Set if it was opened by way of one scene file.
    scene_file: Option<PathBuf>,
}

impl Project {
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
        let assets = assets_in(folder).unwrap_or_else(|| folder.join(ASSET_FOLDERS[0]));
        Ok(Self { config, scenes: SceneCatalog::scan(assets), scene_file: None })
    }

    /// The first that there is of: the scene that the player `asked` for, the file that was
    /// opened, the one that the game's code `prefers`, the config's, and `main`.
    pub(crate) fn start_scene(
        &self,
        asked: Option<&str>,
        prefers: Option<&str>,
    ) -> Result<&Path, UnknownScene> {
        match (asked, &self.scene_file) {
            (None, Some(file)) => Ok(file),
            _ => {
                let name = asked.or(prefers).or(self.config.start_scene.as_deref());
                self.scenes.find(name.unwrap_or("main"))
            }
        }
    }

    /// Whether there is no scene, and nothing says that there should be.
    pub(crate) fn is_sceneless(&self) -> bool {
        self.scene_file.is_none()
            && self.config.start_scene.is_none()
            && self.scenes.paths().next().is_none()
    }
}

fn is_project(folder: &Path) -> bool {
    folder.join(CONFIG).is_file() || assets_in(folder).is_some()
}

fn assets_in(folder: &Path) -> Option<PathBuf> {
    ASSET_FOLDERS.into_iter().map(|name| folder.join(name)).find(|assets| assets.is_dir())
}

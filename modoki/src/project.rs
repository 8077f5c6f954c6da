//! Finds a project on disk, and the scene that it starts with.

use std::path::{Path, PathBuf};

use modoki_assets::{FileError, FileErrorKind, FolderSource, Manifest};
use modoki_scene::{Prefabs, SceneCatalog, UnknownScene};

use crate::Error;
use crate::config::Config;

pub(crate) const CONFIG: &str = "project.config.json";
const ASSET_FOLDERS: [&str; 2] = ["assets", "runtime/assets"];

/// The default is no project at all, as for a game that is only code.
#[derive(Clone, Debug, Default)]
pub(crate) struct Project {
    pub(crate) config: Config,
    pub(crate) scenes: SceneCatalog,
    pub(crate) folder: Option<PathBuf>,
    assets: Option<PathBuf>,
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
        let (scenes, folder) = (SceneCatalog::scan(&assets), Some(folder.to_owned()));
        Ok(Self { config, scenes, folder, assets: Some(assets), scene_file: None })
    }

    /// The nearest project that is the folder `path`, or above it.
    pub(crate) fn around(path: &Path) -> Result<Option<Self>, Error> {
        let real =
            path.canonicalize().map_err(|it| FileError::new(path, FileErrorKind::Read(it)))?;
        real.ancestors().find(|above| is_project(above)).map(Self::in_folder).transpose()
    }

    /// Its assets folder, and what is in that.
    pub(crate) fn scan(&self) -> Option<(FolderSource, Manifest)> {
        let source = FolderSource::new(self.assets.as_ref()?);
        let manifest = Manifest::scan(&source);
        Some((source, manifest))
    }

    /// Every prefab, and the errors of those that cannot be read.
    pub(crate) fn prefabs(&self) -> (Prefabs, Vec<FileError>) {
        self.scan().map(|(source, all)| Prefabs::read_all(&source, &all)).unwrap_or_default()
    }

    /// What the prefs of a project with no code are kept under.
    pub(crate) fn id(&self) -> String {
        let folder = self.folder.as_ref().and_then(|folder| folder.canonicalize().ok());
        let name = folder.and_then(|it| Some(it.file_name()?.to_string_lossy().into_owned()));
        self.config.id.clone().or(name).unwrap_or_else(|| "untitled".to_owned())
    }

    /// A scene file's path from the assets folder, or else its name. It is the same on every machine.
    pub(crate) fn name_of(&self, file: &Path) -> String {
        let real = |path: &Path| {
            Some(path.parent()?.join(".").canonicalize().ok()?.join(path.file_name()?))
        };
        let inside = self.assets.as_deref().and_then(|assets| {
            let plain = file.strip_prefix(assets).ok().map(Path::to_owned);
            plain.or_else(|| {
                Some(real(file)?.strip_prefix(assets.canonicalize().ok()?).ok()?.to_owned())
            })
        });
        let path = inside.unwrap_or_else(|| file.file_name().unwrap_or_default().into());
        path.iter().map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/")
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

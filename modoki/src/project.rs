//! Finds a project on disk, and the scene that it starts with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use modoki_assets::{
    Assets, EntryKind, FileError, FileErrorKind, FolderSource, Manifest, PackSource,
};
use modoki_ecs::World;
use modoki_scene::{Scene, supply_scene};

use crate::Error;
use crate::config::Config;

pub(crate) const CONFIG: &str = "project.config.json";
/// What a shipped game has in place of its assets folder.
pub(crate) const PACK: &str = "assets.pack";
const ASSET_FOLDERS: [&str; 2] = ["assets", "runtime/assets"];

/// The default is no project at all, as for a game that is only code.
#[derive(Clone, Debug, Default)]
pub(crate) struct Project {
    pub(crate) config: Config,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) assets: Option<PathBuf>,
    pub(crate) pack: Option<Arc<PackSource>>,
    /// Set if it was opened by way of one scene file.
    pub(crate) scene_file: Option<PathBuf>,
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

    /// A shipped project, from the bytes of its config and its pack.
    #[cfg(target_family = "wasm")]
    pub(crate) fn downloaded(config: &[u8], pack: Vec<u8>) -> Result<Self, Error> {
        let config = Config::of(Path::new(CONFIG), modoki_assets::parse_json(CONFIG, config)?)?;
        let pack = Some(Arc::new(PackSource::from_bytes(PACK, pack)?));
        Ok(Self { config, pack, ..Self::default() })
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

    /// Its assets folder.
    pub(crate) fn source(&self) -> Option<FolderSource> {
        self.assets.as_ref().map(FolderSource::new)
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

    /// What the prefs of a project with no code are kept under.
    pub(crate) fn id(&self) -> String {
        let folder = self.folder.as_ref().and_then(|folder| folder.canonicalize().ok());
        let name = folder.and_then(|it| Some(it.file_name()?.to_string_lossy().into_owned()));
        self.config.id.clone().or(name).unwrap_or_else(|| "untitled".to_owned())
    }

    /// The name of the first that there is of: the scene that the player `asked` for, the file that
    /// was opened, the one that the game's code `prefers`, and the config's.
    pub(crate) fn start_scene(
        &self,
        world: &mut World,
        asked: Option<&str>,
        prefers: Option<&str>,
    ) -> Result<Option<String>, Error> {
        let Some(file) = self.scene_file.as_deref().filter(|_| asked.is_none()) else {
            return Ok(asked.or(prefers).or(self.config.start_scene()).map(str::to_owned));
        };
        let listed = self.path_in_assets(file).zip(world.resource::<Assets>());
        let entry = listed.as_ref().and_then(|(path, assets)| assets.manifest().at(path));
        let guid = match entry.filter(|entry| entry.kind() == EntryKind::Scene) {
            Some(entry) => entry.guid(),
            None => supply_scene(world, Scene::read(file)?)?,
        };
        Ok(Some(guid.to_string()))
    }

    pub(crate) fn path_in_assets(&self, file: &Path) -> Option<String> {
        let folder = std::path::absolute(file).ok()?.parent()?.canonicalize().ok()?;
        let inside = folder.strip_prefix(self.assets.as_ref()?.canonicalize().ok()?).ok()?;
        let steps = inside.iter().chain(file.file_name()).map(|step| step.to_str());
        Some(steps.collect::<Option<Vec<_>>>()?.join("/"))
    }
}

fn is_project(folder: &Path) -> bool {
    folder.join(CONFIG).is_file() || assets_in(folder).is_some()
}

fn assets_in(folder: &Path) -> Option<PathBuf> {
    ASSET_FOLDERS.into_iter().map(|name| folder.join(name)).find(|assets| assets.is_dir())
}

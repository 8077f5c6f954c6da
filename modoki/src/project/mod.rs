//! A project, and the scene that it starts with.

#[cfg(not(target_family = "wasm"))]
mod disk;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use modoki_assets::{Assets, EntryKind, FolderSource, PackSource};
use modoki_ecs::World;
use modoki_scene::{Scene, supply_scene};

use crate::Error;
use crate::config::Config;

pub(crate) const CONFIG: &str = "project.config.json";
/// What a shipped game has in place of its assets folder.
pub(crate) const PACK: &str = "assets.pack";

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
    /// A shipped project, from the bytes of its config and its pack.
    #[cfg(target_family = "wasm")]
    pub(crate) fn downloaded(config: &[u8], pack: Vec<u8>) -> Result<Self, Error> {
        let config = Config::of(Path::new(CONFIG), modoki_assets::parse_json(CONFIG, config)?)?;
        let pack = Some(Arc::new(PackSource::from_bytes(PACK, pack)?));
        Ok(Self { config, pack, ..Self::default() })
    }

    /// Its assets folder.
    pub(crate) fn source(&self) -> Option<FolderSource> {
        self.assets.as_ref().map(FolderSource::new)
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

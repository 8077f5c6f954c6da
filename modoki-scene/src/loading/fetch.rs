//! Gets a scene's file, and all that it needs, into the cache.

use std::collections::BTreeMap;
use std::sync::Arc;

use modoki_assets::{
    AssetLoader, AssetOwner, Assets, Entry, EntryKind, LoadContext, LoadError, LoadState, Manifest,
};
use modoki_ecs::{AssetKind, AssetRef, Guid, Registry, World};
use modoki_frame::CurrentScene;

use super::prefab_cache::{Origin, acquire_needs};
use super::{SceneAssets, SceneError, warn_of_assets};
use crate::scene::parse_scene;
use crate::{Context, Prefab, Prefabs, Scene};

impl AssetKind for Scene {
    const NAME: &str = "scene";
}

pub(super) struct SceneFiles;
pub(super) struct PrefabFiles;

impl AssetLoader for SceneFiles {
    type Asset = Scene;

    async fn load(&self, context: &mut LoadContext) -> Result<Scene, LoadError> {
        let bytes = context.read().await?;
        Ok(parse_scene(context.place(), &bytes, context.reference::<Scene>().guid())?)
    }
}

impl AssetLoader for PrefabFiles {
    type Asset = Prefab;

    async fn load(&self, context: &mut LoadContext) -> Result<Prefab, LoadError> {
        let bytes = context.read().await?;
        Ok(Prefab::parse(context.place(), &bytes)?)
    }
}

/// The scenes that code has supplied, with their file names. A resource.
pub(super) struct Supplied {
    owner: AssetOwner,
    names: BTreeMap<Guid, String>,
}

impl Supplied {
    pub(super) fn new(owner: AssetOwner) -> Self {
        Self { owner, names: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, assets: &mut Assets, scene: Scene) -> Guid {
        let name = scene.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        let guid = scene.guid().unwrap_or_else(|| Guid::derive(&format!("supplied:{name}")));
        assets.insert(&self.owner, guid, scene);
        self.names.insert(guid, name);
        guid
    }
}

pub(super) struct Fetch {
    pub(super) identity: CurrentScene,
    file: AssetRef<Scene>,
    owner: AssetOwner,
    /// Once all that it needs is there too.
    complete: Option<Arc<Scene>>,
}

impl Fetch {
    pub(super) fn start(world: &World, name: &str) -> Result<Self, SceneError> {
        let assets = world.resource::<Assets>().ok_or_else(SceneError::no_plugin)?;
        let supplied = name.parse().ok().zip(world.resource::<Supplied>());
        let (guid, path) = match supplied.and_then(|(guid, it)| it.names.get_key_value(&guid)) {
            Some((guid, name)) => {
                (*guid, assets.manifest().get(*guid).map_or(&**name, Entry::path))
            }
            None => {
                let entry =
                    assets.manifest().find(EntryKind::Scene, name).map_err(SceneError::new)?;
                (entry.guid(), entry.path())
            }
        };
        let (file, owner) = (guid.into(), assets.new_owner());
        owner.acquire(&file);
        Ok(Self { identity: CurrentScene::new(path).with_guid(guid), file, owner, complete: None })
    }

    /// Gives the scene once all is loaded, which is at once if it `may_block`.
    pub(super) fn advance(
        &mut self,
        world: &mut World,
        may_block: bool,
    ) -> Result<Option<Arc<Scene>>, SceneError> {
        while self.complete.is_none() {
            let mut assets = world.resource_mut::<Assets>().ok_or_else(SceneError::no_plugin)?;
            let assets = assets.untracked();
            let mut warnings = if may_block { assets.wait(&self.owner) } else { assets.poll() };
            // Even if an older version is there: the author expects to see the file as it is.
            let failure = match assets.state(&self.file) {
                LoadState::Failed(cause) => Some(SceneError::new(cause)),
                _ => None,
            };
            let scene = assets.get_shared(&self.file).filter(|_| self.owner.is_loaded());
            warnings.retain(|it| {
                failure.as_ref().is_none_or(|failure| !it.as_str().contains(&failure.0))
            });
            warn_of_assets(world, warnings);
            let Some(scene) = failure.map_or(Ok(scene), Err)? else { break };
            let held = self.held_prefabs(world);
            acquire_needs(world, &self.owner, |it| scene.needs(it).with_prefabs(held, it));
            self.complete = self.owner.is_loaded().then_some(scene);
        }
        Ok(self.complete.clone())
    }

    /// Among them are those that only another asset names, such as a timeline.
    fn held_prefabs(&self, world: &World) -> Vec<Guid> {
        let Some(assets) = world.resource::<Assets>() else { return Vec::new() };
        let held = assets.iter::<Prefab>().filter(|(at, _)| assets.is_held_by(&self.owner, at));
        held.filter_map(|(at, _)| at.guid()).collect()
    }

    /// From 0 to 1. It can fall, as more turns out to be needed.
    pub(super) fn progress(&self) -> f64 {
        let progress = self.owner.progress();
        let unknown = usize::from(self.complete.is_none());
        progress.done as f64 / (progress.total + unknown) as f64
    }

    pub(super) fn into_scene_assets(self, world: &World, scene: &Scene) -> SceneAssets {
        let mut assets = SceneAssets::new(self.owner);
        assets.origin =
            world.resource().zip(world.resource()).map(|(cache, prefabs): (&Assets, _)| {
                // With no component known, only the prefabs of instances are found.
                let prefabs = scene.needs(Context::new(&Registry::default(), prefabs)).prefabs;
                let missing = prefabs
                    .iter()
                    .copied()
                    .filter(|it| cache.manifest().get(*it).is_none())
                    .collect();
                Origin { scene: self.file, prefabs, missing, revision: cache.revision() }
            });
        assets
    }
}

/// What spawning a scene draws on.
pub(super) fn surroundings(world: &World) -> Result<(Prefabs, Arc<Manifest>), SceneError> {
    let manifest = world.resource::<Assets>().ok_or_else(SceneError::no_plugin)?.manifest();
    Ok((world.resource().cloned().unwrap_or_default(), Arc::clone(manifest)))
}

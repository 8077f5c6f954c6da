//! Takes a request from [`Scenes`] to the swap, a little before each tick.

use std::sync::Arc;

use modoki_assets::{Assets, FileError};
use modoki_ecs::World;
use modoki_frame::__private::{Loading, SceneLoader};
use modoki_frame::CurrentScene;
use modoki_tasks::{Pool, Task};

use super::fetch::{Fetch, surroundings};
use super::navigation::{Request, Way};
use super::persistent::carry_over;
use super::prefab_cache::mirror_prefabs;
use super::{SceneAssets, SceneError, Scenes, status, warn_of_assets};
use crate::Scene;

/// The share of a load's progress that its files make up. The rest is the staging world.
const FILES_SHARE: f64 = 0.9;

pub(super) struct Loader {
    pool: Pool,
    load: Option<Load>,
    preload: Option<Fetch>,
    /// From when a load is ready until the swap.
    arriving: Option<SceneAssets>,
}

struct Load {
    fetch: Fetch,
    way: Way,
    /// With the structure version of the running world that it was staged from.
    build: Option<(u64, Task<Result<World, FileError>>)>,
}

impl SceneLoader for Loader {
    fn poll(&mut self, world: &mut World, may_block: bool) -> Loading {
        let is_scene_whole = tend_assets(world, may_block, self.load.is_none());
        self.take_requests(world);
        match self.load.take() {
            Some(load) => self.advance(world, load, may_block),
            None if !is_scene_whole => Loading::UnderWay,
            None => {
                self.advance_preload(world, may_block);
                Loading::Idle
            }
        }
    }

    fn before_swap(&mut self, world: &mut World, staged: &mut World) {
        self.arriving.iter().for_each(|owner| carry_over(world, staged, owner));
        Scenes::run_before_swap(world, staged);
    }

    fn after_swap(&mut self, world: &mut World, mut old: World) {
        status::set(world, |it| it.load_progress = 1.0);
        if self.preload.take_if(|fetch| Some(&fetch.identity) == world.resource()).is_some() {
            status::set(world, |it| it.preload_progress = 0.0);
        }
        if let Some(assets) = self.arriving.take() {
            world.insert_resource(assets);
        }
        Scenes::run_after_swap(world, &mut old);
        // The scene's first tick is next, and may read what its persistent entities name.
        tend_assets(world, true, false);
    }
}

/// Says whether all that the running scene has asked for is there. Unless it `may_reload`, a
/// change to the scene's files is left to be noticed later.
fn tend_assets(world: &mut World, may_block: bool, may_reload: bool) -> bool {
    let tend = |world: &mut World, held: &mut SceneAssets| {
        let Some(mut assets) = world.resource_mut::<Assets>() else { return true };
        let assets = assets.untracked();
        let mut warnings = if may_block { assets.wait(held) } else { assets.poll() };
        if let Some(setups) = held.from_setup.as_ref().filter(|it| may_block && !it.is_loaded()) {
            warnings.extend(assets.wait(setups));
        }
        let origin = held.origin.as_mut().filter(|_| may_reload);
        let has_changed = origin.is_some_and(|origin| origin.has_changed(assets));
        warn_of_assets(world, warnings);
        if let Some(mut scenes) = world.resource_mut::<Scenes>().filter(|_| has_changed) {
            scenes.request.get_or_insert(Request::Reload);
        }
        held.is_complete()
    };
    let is_whole = world.resource_scope(tend);
    mirror_prefabs(world);
    is_whole.unwrap_or(true)
}

impl Loader {
    pub(super) fn new(pool: Pool) -> Self {
        Self { pool, load: None, preload: None, arriving: None }
    }

    fn take_requests(&mut self, world: &mut World) {
        let Some(mut scenes) = world.resource_mut::<Scenes>() else { return };
        let scenes = scenes.untracked();
        let (preload, request) = (scenes.preload.take(), scenes.request.take());
        if let Some(name) = preload {
            status::set(world, |it| (it.preload_progress, it.load_error) = Default::default());
            self.preload = name.and_then(|name| {
                Fetch::start(world, &name)
                    .map_err(|it| status::preload_failed(world, &name, it))
                    .ok()
            });
        }
        let wanted = match request {
            None => return,
            Some(Request::Cancel) => None,
            Some(Request::Go(name, way)) => Some((name, way)),
            Some(Request::Reload) => {
                let guid = world.resource().and_then(|scene: &CurrentScene| scene.guid);
                if guid.is_none() {
                    world.warn("there is no scene file to reload");
                }
                guid.map(|guid| (guid.to_string(), Way::InPlace))
            }
        };
        status::set(world, |it| (it.load_progress, it.load_error) = Default::default());
        self.load = wanted.and_then(|(name, way)| {
            let fetch =
                Fetch::start(world, &name).map_err(|it| status::load_failed(world, &name, &it));
            Some(Load { fetch: fetch.ok()?, way, build: None })
        });
    }

    fn advance_preload(&mut self, world: &mut World, may_block: bool) {
        let Some(fetch) = &mut self.preload else { return };
        match fetch.advance(world, may_block) {
            Ok(_) => status::report(world, |it| &mut it.preload_progress, fetch.progress()),
            Err(error) => {
                status::preload_failed(world, &fetch.identity.path, error);
                self.preload = None;
            }
        }
    }

    fn advance(&mut self, world: &mut World, mut load: Load, may_block: bool) -> Loading {
        match self.try_advance(world, &mut load, may_block) {
            Ok(None) => {
                status::report(
                    world,
                    |it| &mut it.load_progress,
                    load.fetch.progress() * FILES_SHARE,
                );
                self.load = Some(load);
                Loading::UnderWay
            }
            Ok(Some((scene, staged))) => {
                let (from, to) = (
                    world.resource().and_then(|it: &CurrentScene| it.guid),
                    load.fetch.identity.clone(),
                );
                if let Some(mut scenes) = world.resource_mut::<Scenes>() {
                    scenes.note_move(from, to.guid, load.way);
                }
                self.arriving = Some(load.fetch.into_scene_assets(world, &scene));
                Loading::Ready(Box::new(staged), to)
            }
            Err(error) => {
                status::load_failed(world, &load.fetch.identity.path, &error);
                drop(load);
                self.poll(world, may_block)
            }
        }
    }

    fn try_advance(
        &self,
        world: &mut World,
        load: &mut Load,
        may_block: bool,
    ) -> Result<Option<(Arc<Scene>, World)>, SceneError> {
        let Some(scene) = load.fetch.advance(world, may_block)? else { return Ok(None) };
        // The new handles depend on the old world's, so a run repeats only if that stood still.
        let version = world.structure_version();
        let mut task = match load.build.take() {
            Some((staged_from, task)) if staged_from == version => task,
            _ => self.build(world, Arc::clone(&scene))?,
        };
        let outcome = if may_block {
            self.pool.wait(task)
        } else {
            self.pool.run_slices();
            let Some(outcome) = task.take() else {
                load.build = Some((version, task));
                return Ok(None);
            };
            outcome
        };
        let path = &load.fetch.identity.path;
        let built = outcome.map_err(|panic| SceneError::new(format_args!("{path}: {panic}")))?;
        Ok(Some((scene, built.map_err(SceneError::new)?)))
    }

    fn build(
        &self,
        world: &World,
        scene: Arc<Scene>,
    ) -> Result<Task<Result<World, FileError>>, SceneError> {
        let (mut staged, (prefabs, manifest)) = (world.staging(), surroundings(world)?);
        Ok(self.pool.spawn(move |_| async move {
            scene.spawn_among(&mut staged, &prefabs, Some(&manifest))?;
            Ok(staged)
        }))
    }
}

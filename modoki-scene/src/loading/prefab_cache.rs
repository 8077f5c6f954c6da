//! What the running scene holds in the cache, and the [`Prefabs`] that follow from that.

use std::collections::BTreeSet;
use std::ops::Deref;

use modoki_assets::{AssetOwner, Assets, LoadState};
use modoki_ecs::{AssetKind, AssetRef, FieldType, Guid, World};

use super::warn_of_assets;
use crate::{Context, Needs, Prefab, Prefabs, Scene};

/// The [`AssetOwner`] of the running scene, as a resource.
///
/// What a system acquires through it is there in the next tick, which waits for it, and stays until
/// the scene ends.
#[derive(Debug)]
pub struct SceneAssets {
    owner: AssetOwner,
    /// The prefabs that are there with all that they need, as of a revision of the cache.
    fetched: (u64, BTreeSet<Guid>),
    pub(super) origin: Option<Origin>,
    /// The first scene also keeps what the game's setup acquired.
    pub(super) from_setup: Option<Box<Self>>,
}

/// The files that a scene's entities came from.
#[derive(Debug)]
pub(super) struct Origin {
    pub(super) scene: AssetRef<Scene>,
    pub(super) prefabs: BTreeSet<Guid>,
    /// Those of the prefabs that had no file.
    pub(super) missing: Vec<Guid>,
    /// Of the cache, when they were last seen to be the same.
    pub(super) revision: u64,
}

impl SceneAssets {
    pub(super) fn new(owner: AssetOwner) -> Self {
        Self { owner, fetched: Default::default(), origin: None, from_setup: None }
    }

    /// Whether simulation may read `asset` in this tick, with the same result in every run. If
    /// not, it is acquired, and may be read in the next. It may have failed to load.
    ///
    /// An asset that only another owner holds, such as a preloaded scene, comes when a thread is
    /// done with it, so it does not count.
    pub fn request<K: AssetKind>(&self, assets: &Assets, asset: &AssetRef<K>) -> bool {
        let holds = |scene: &Self| assets.is_held_by(scene, asset);
        if holds(self) || self.from_setup.as_deref().is_some_and(holds) {
            return true;
        }
        self.acquire(asset);
        assets.is_made_in_code(asset)
    }

    /// Whether the owners of this scene have all that they asked for.
    pub(super) fn is_complete(&self) -> bool {
        self.is_loaded() && self.from_setup.as_ref().is_none_or(|setups| setups.is_loaded())
    }
}

impl Deref for SceneAssets {
    type Target = AssetOwner;

    fn deref(&self) -> &AssetOwner {
        &self.owner
    }
}

impl Origin {
    /// Whether one of the files has turned up, or has a new version that loaded, since the last call.
    pub(super) fn has_changed(&mut self, assets: &Assets) -> bool {
        let seen = std::mem::replace(&mut self.revision, assets.revision());
        if seen == self.revision {
            return false;
        }
        let is_new = |revision, state: LoadState<'_>| revision > seen && state == LoadState::Loaded;
        let mut prefabs = self.prefabs.iter().map(|guid| AssetRef::<Prefab>::from(*guid));
        self.missing.extract_if(.., |guid| assets.manifest().get(*guid).is_some()).count() > 0
            || is_new(assets.revision_of(&self.scene), assets.state(&self.scene))
            || prefabs.any(|prefab| is_new(assets.revision_of(&prefab), assets.state(&prefab)))
    }
}

/// Which of the [`Prefabs`] came from the cache, and not from code. A resource.
#[derive(Default)]
struct Mirrored {
    revision: u64,
    guids: Vec<Guid>,
}

/// Brings the [`Prefabs`] up to date with the cache.
pub(super) fn mirror_prefabs(world: &mut World) {
    let Some(assets) = world.resource::<Assets>() else { return };
    let (revision, mirrored) = (assets.revision(), world.resource::<Mirrored>());
    if mirrored.is_some_and(|mirrored| mirrored.revision == revision) {
        return;
    }
    let mut prefabs = world.resource::<Prefabs>().cloned().unwrap_or_default();
    mirrored.iter().flat_map(|it| &it.guids).for_each(|guid| _ = prefabs.remove(*guid));
    let mut guids = Vec::new();
    for (guid, prefab) in assets.iter::<Prefab>().filter_map(|(at, it)| Some((at.guid()?, it))) {
        if prefabs.get(guid).is_none() {
            prefabs.insert(guid, prefab.clone());
            guids.push(guid);
        }
    }
    world.insert_resource(prefabs);
    world.insert_resource(Mirrored { revision, guids });
}

/// Asks for what is known to be needed so far. Each prefab that loads may show more.
pub(super) fn acquire_needs(
    world: &mut World,
    owner: &AssetOwner,
    needs: impl FnOnce(Context<'_>) -> Needs,
) {
    mirror_prefabs(world);
    if let Some(prefabs) = world.resource() {
        acquire(needs(Context::new(world.registry(), prefabs)), world, owner);
    }
}

pub(crate) fn acquire(needs: Needs, world: &World, owner: &AssetOwner) {
    let Some(assets) = world.resource::<Assets>() else { return };
    // Spawning reports a missing prefab, and can name the entity too.
    for &guid in needs.prefabs.iter().filter(|guid| assets.manifest().get(**guid).is_some()) {
        owner.acquire(&AssetRef::<Prefab>::from(guid));
    }
    let by_guid = needs.assets.iter().map(|(guid, kind)| (guid.to_string(), *kind));
    for (text, kind) in by_guid.chain(needs.urls) {
        owner.acquire_field(&FieldType::Asset(kind), &text.into());
    }
}

/// Has the running scene hold a prefab and all that it needs, and waits for them.
pub(crate) fn fetch_prefab(world: &mut World, guid: Guid) {
    let revision = |world: &World| world.resource().map_or(0, Assets::revision);
    let is_there =
        |held: &SceneAssets| held.fetched.0 == revision(world) && held.fetched.1.contains(&guid);
    if world.resource().is_none_or(is_there) {
        return;
    }
    let needs = |context: Context<'_>| {
        let mut needs = context.prefabs.get(guid).map(|it| it.needs(context)).unwrap_or_default();
        needs.prefabs.insert(guid);
        needs
    };
    world.resource_scope(|world, held: &mut SceneAssets| {
        loop {
            acquire_needs(world, held, needs);
            let Some(mut assets) = world.resource_mut::<Assets>().filter(|_| !held.is_loaded())
            else {
                break;
            };
            let warnings = assets.untracked().wait(held);
            warn_of_assets(world, warnings);
        }
        if std::mem::replace(&mut held.fetched.0, revision(world)) != held.fetched.0 {
            held.fetched.1.clear();
        }
        held.fetched.1.insert(guid);
    });
}

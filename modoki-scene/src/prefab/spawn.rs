//! Instances that a game makes while it runs.

use modoki_assets::{Assets, LoadState};
use modoki_ecs::{AssetRef, ChildOf, Commands, Entity, Guid, World};
use modoki_frame::Rng;
use modoki_transform::Transform;

use super::Anchor;
use crate::collections::HashSet;
use crate::expand::Expansion;
use crate::loading::fetch_prefab;
use crate::{Context, Prefab, Prefabs, check, spawn};

/// Makes an instance of a prefab in the world's [`Prefabs`] resource. With the
/// [`ScenePlugin`](crate::ScenePlugin), one that is not there yet is loaded on the spot.
///
/// ```
/// use modoki_ecs::prelude::*;
/// use modoki_scene::{Prefab, SpawnPrefab};
/// use modoki_transform::Transform;
///
/// #[derive(Component, Clone, Default)]
/// struct Cannon {
///     ball: AssetRef<Prefab>,
/// }
///
/// fn fire(cannons: Query<(Entity, &Cannon)>, mut commands: Commands) {
///     for (entity, cannon) in &cannons {
///         commands.spawn_prefab(&cannon.ball, entity, Transform::from_xyz(0.0, 0.0, -1.0));
///     }
/// }
/// # World::new().run(fire).unwrap();
/// ```
pub trait SpawnPrefab: Sealed {
    /// Spawns `prefab` under `parent`, or as a root, and returns the instance's root.
    ///
    /// `pose` is relative to the parent. Its position and rotation replace those of the prefab's
    /// root, and its scale multiplies the root's. With `None`, the root is as the prefab has it.
    ///
    /// The root's GUID comes from the world's [`Rng`], and the members' derive from that. If the
    /// prefab is missing there is a warning, and the root is an empty entity with the pose. If the
    /// parent has died, nothing is spawned.
    fn spawn_prefab(
        &mut self,
        prefab: impl Into<AssetRef<Prefab>>,
        parent: impl Into<Option<Entity>>,
        pose: impl Into<Option<Transform>>,
    ) -> Entity;
}

pub trait Sealed {}
impl Sealed for Commands<'_> {}
impl Sealed for World {}

/// The handle can be stored and given further commands at once, which see the whole instance.
impl SpawnPrefab for Commands<'_> {
    fn spawn_prefab(
        &mut self,
        prefab: impl Into<AssetRef<Prefab>>,
        parent: impl Into<Option<Entity>>,
        pose: impl Into<Option<Transform>>,
    ) -> Entity {
        let (prefab, pose) = (prefab.into().guid(), pose.into());
        let root = match parent.into() {
            Some(parent) => self.spawn(ChildOf(parent)),
            None => self.spawn(()),
        };
        self.run(move |world| grow(world, root, prefab, pose));
        root
    }
}

impl SpawnPrefab for World {
    fn spawn_prefab(
        &mut self,
        prefab: impl Into<AssetRef<Prefab>>,
        parent: impl Into<Option<Entity>>,
        pose: impl Into<Option<Transform>>,
    ) -> Entity {
        let root = match parent.into() {
            Some(parent) => self.spawn(ChildOf(parent)),
            None => self.spawn(()),
        };
        grow(self, root, prefab.into().guid(), pose.into());
        root
    }
}

/// The prefabs of one state of the library that have been checked, so that spawning a thousand
/// bullets checks theirs once.
#[derive(Default)]
struct Checked {
    library: Prefabs,
    prefabs: HashSet<Guid>,
}

/// Makes the bare entity `root` an instance of `prefab`.
fn grow(world: &mut World, root: Entity, prefab: Option<Guid>, pose: Option<Transform>) {
    if !world.contains(root) {
        return;
    }
    let anchor = Anchor::at(world.resource_or_default::<Rng>().guid());
    if let Err(problem) = instantiate(world, root, prefab, anchor) {
        if !prefab.is_some_and(|prefab| has_failed_to_load(world, prefab)) {
            world.warn(format!("{problem}, so an empty entity is spawned in its place"));
        }
        // It was seen to be alive.
        let _ = world.set_guid(root, anchor.root);
    }
    if let Some(pose) = pose {
        let scale = world.get::<Transform>(root).map_or(pose.scale, |own| own.scale * pose.scale);
        let _ = world.insert(root, pose.with_scale(scale));
    }
}

/// The cache has then warned, and given the cause.
fn has_failed_to_load(world: &World, prefab: Guid) -> bool {
    let prefab = AssetRef::<Prefab>::from(prefab);
    world.resource::<Assets>().is_some_and(|assets| {
        assets.get(&prefab).is_none() && matches!(assets.state(&prefab), LoadState::Failed(_))
    })
}

fn instantiate(
    world: &mut World,
    root: Entity,
    guid: Option<Guid>,
    anchor: Anchor,
) -> Result<(), String> {
    let guid = guid.ok_or("`spawn_prefab` was not given the GUID of a prefab")?;
    fetch_prefab(world, guid);
    let library = world.resource::<Prefabs>().cloned().unwrap_or_default();
    let prefab = library.get(guid).ok_or_else(|| format!("the prefab {guid} is not loaded"))?;
    let expansion =
        Expansion::of_prefab(prefab, anchor, &library).map_err(|error| error.to_string())?;
    let spawned = spawn::spawn(&expansion, world, Some(root));

    let mut checked = world.resource_or_default::<Checked>();
    if !checked.library.is_same(&library) {
        *checked = Checked { library: library.clone(), prefabs: HashSet::default() };
    }
    if checked.prefabs.insert(guid) {
        let context = Context::new(world.registry(), &library);
        let findings = check::after_spawning(&expansion, context, spawned.is_flawed);
        findings.iter().for_each(|finding| world.warn(finding.to_string()));
    }
    Ok(())
}

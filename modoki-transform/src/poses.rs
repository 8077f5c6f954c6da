//! World poses that are worked out on demand.

use std::fmt;

use glam::{DAffine3, DVec3};
use modoki_ecs::{Entity, EntityError, Hierarchy, Mut, Query, World};

use crate::decompose::inverse;
use crate::{SingularParent, Transform};

/// Why a world pose could not be read or set. Nothing changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PoseError {
    /// The entity does not exist, or cannot go under the parent.
    Entity(EntityError),
    /// The entity has no [`Transform`].
    NoTransform(Entity),
    /// The world pose of this entity's parent has no inverse.
    SingularParent(Entity),
    /// The pose that was asked of this entity is NaN or infinite.
    NotFinite(Entity),
}

impl fmt::Display for PoseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entity(error) => error.fmt(f),
            Self::NoTransform(entity) => write!(f, "entity {entity} has no Transform"),
            Self::SingularParent(entity) => write!(f, "entity {entity}: {SingularParent}"),
            Self::NotFinite(entity) => {
                write!(f, "entity {entity} cannot take a pose that is NaN or infinite")
            }
        }
    }
}

impl std::error::Error for PoseError {}

impl From<EntityError> for PoseError {
    fn from(error: EntityError) -> Self {
        Self::Entity(error)
    }
}

/// A child's world matrix, unless it is not finite. Getters and cache share it, so they agree.
#[inline(always)]
pub(crate) fn compose(parent: Option<&DAffine3>, local: DAffine3) -> Option<DAffine3> {
    // `map_or` is left as a call, with three copies of the matrix.
    let world = match parent {
        Some(parent) => *parent * local,
        None => local,
    };
    world.is_finite().then_some(world)
}

pub trait Source {
    fn tree(&self) -> &Hierarchy;
    fn local(&self, entity: Entity) -> Option<&Transform>;
}

pub trait SourceMut: Source {
    fn local_mut(&mut self, entity: Entity) -> Option<Mut<'_, Transform>>;
}

macro_rules! query_source {
    ($Data:ty) => {
        impl Source for Query<'_, $Data> {
            fn tree(&self) -> &Hierarchy {
                self.hierarchy()
            }

            fn local(&self, entity: Entity) -> Option<&Transform> {
                self.get(entity).ok()
            }
        }

        impl Poses for Query<'_, $Data> {}
    };
}

query_source!(&Transform);
query_source!(&mut Transform);

impl PosesMut for Query<'_, &mut Transform> {}
impl SourceMut for Query<'_, &mut Transform> {
    fn local_mut(&mut self, entity: Entity) -> Option<Mut<'_, Transform>> {
        self.get_mut(entity).ok()
    }
}

impl Poses for World {}
impl Source for World {
    fn tree(&self) -> &Hierarchy {
        self.hierarchy()
    }

    fn local(&self, entity: Entity) -> Option<&Transform> {
        self.get(entity)
    }
}

impl PosesMut for World {}
impl SourceMut for World {
    fn local_mut(&mut self, entity: Entity) -> Option<Mut<'_, Transform>> {
        self.get_mut(entity)
    }
}

/// World poses that are always fresh, at a cost that follows the entity's depth.
///
/// A [`World`] has these methods, and so has an unfiltered `Query<&Transform>` or
/// `Query<&mut Transform>`, which can see every ancestor.
///
/// ```
/// use modoki_ecs::prelude::*;
/// use modoki_transform::{Poses, PosesMut, Transform, glam::DVec3};
///
/// #[derive(Component)]
/// struct Follow(Option<Entity>);
///
/// fn follow(followers: Query<(Entity, &Follow)>, mut poses: Query<&mut Transform>) -> SystemResult {
///     for (camera, target) in &followers {
///         let Some(target) = target.0 else { continue };
///         let behind = poses.world_position(target)? + DVec3::new(0.0, 2.0, 6.0);
///         poses.set_world_position(camera, behind)?;
///     }
///     Ok(())
/// }
/// # World::new().run(follow).unwrap();
/// ```
pub trait Poses: Source {
    /// The matrix that takes a point from the entity's space to the world's.
    fn world_matrix(&self, entity: Entity) -> Result<DAffine3, PoseError> {
        chain_matrix(self, entity).ok_or_else(|| absent(self, entity))
    }

    /// Where the entity is in the world.
    fn world_position(&self, entity: Entity) -> Result<DVec3, PoseError> {
        Ok(self.world_matrix(entity)?.translation)
    }

    /// The [world matrix](Self::world_matrix) as position, rotation and scale, less any shear.
    /// For a root, that is its own `Transform`.
    fn world_pose(&self, entity: Entity) -> Result<Transform, PoseError> {
        let mut pose = *self.local(entity).ok_or_else(|| absent(self, entity))?;
        if self.has_parent(entity) || !pose.is_finite() {
            pose.set_matrix(&self.world_matrix(entity)?);
        }
        Ok(pose)
    }

    /// Whether the entity has a parent with a `Transform`. If not, its local pose is its world pose.
    fn has_parent(&self, entity: Entity) -> bool {
        self.tree().parent(entity).is_some_and(|parent| self.local(parent).is_some())
    }

    /// The world matrix of the entity's parent, or the identity without [one](Self::has_parent).
    fn parent_world_matrix(&self, entity: Entity) -> Result<DAffine3, PoseError> {
        if !self.tree().contains(entity) {
            return Err(EntityError::NotFound(entity).into());
        }
        Ok(self
            .tree()
            .parent(entity)
            .and_then(|parent| chain_matrix(self, parent))
            .unwrap_or_default())
    }

    /// The `Transform` that would give the entity the matrix `world`, as
    /// [`Transform::set_from_world`] picks it.
    fn world_to_local(&self, entity: Entity, world: &DAffine3) -> Result<Transform, PoseError> {
        local_under(self, entity, &self.parent_world_matrix(entity)?, world)
    }
}

/// Places entities in world space, by writing the local `Transform` that puts them there.
pub trait PosesMut: Poses + SourceMut {
    /// Gives the entity this world matrix, less any shear that its `Transform` would need.
    fn set_world_matrix(&mut self, entity: Entity, world: &DAffine3) -> Result<(), PoseError> {
        let local = self.world_to_local(entity, world)?;
        write(self, entity, local)
    }

    /// Gives the entity this position, rotation and scale in the world.
    fn set_world_pose(&mut self, entity: Entity, world: &Transform) -> Result<(), PoseError> {
        match self.has_parent(entity) {
            true => self.set_world_matrix(entity, &world.matrix()),
            false => write(self, entity, *world),
        }
    }

    /// Moves the entity to this point of the world. Its rotation and scale stay as they are.
    fn set_world_position(&mut self, entity: Entity, position: DVec3) -> Result<(), PoseError> {
        let local = *self.local(entity).ok_or_else(|| absent(self, entity))?;
        let to_parent = inverse(&self.parent_world_matrix(entity)?);
        let to_parent = to_parent.map_err(|_| PoseError::SingularParent(entity))?;
        write(self, entity, local.with_position(to_parent.transform_point3(position)))
    }
}

/// Like [`World::set_parent`], but changes the entity's `Transform` so that it stays where it is.
///
/// Under a parent that is turned and unevenly scaled, the position is kept but the shape may not
/// be, since a `Transform` holds no shear. From a system, call it in
/// [`Commands::run`](modoki_ecs::Commands::run).
pub fn set_parent_in_place(
    world: &mut World,
    child: Entity,
    parent: impl Into<Option<Entity>>,
) -> Result<(), PoseError> {
    let parent = parent.into();
    let above = parent.and_then(|parent| chain_matrix(world, parent)).unwrap_or_default();
    let local = match chain_matrix(world, child) {
        Some(matrix) if above != world.parent_world_matrix(child)? => {
            Some(local_under(world, child, &above, &matrix)?)
        }
        _ => None,
    };
    world.set_parent(child, parent)?;
    local.map_or(Ok(()), |local| write(world, child, local))
}

fn absent(source: &(impl Source + ?Sized), entity: Entity) -> PoseError {
    match source.tree().contains(entity) {
        true => PoseError::NoTransform(entity),
        false => EntityError::NotFound(entity).into(),
    }
}

fn local_under(
    source: &(impl Source + ?Sized),
    entity: Entity,
    parent: &DAffine3,
    world: &DAffine3,
) -> Result<Transform, PoseError> {
    let mut local = *source.local(entity).ok_or_else(|| absent(source, entity))?;
    local.set_from_world(parent, world).map_err(|_| PoseError::SingularParent(entity))?;
    local.is_finite().then_some(local).ok_or(PoseError::NotFinite(entity))
}

fn write(
    source: &mut (impl SourceMut + ?Sized),
    entity: Entity,
    local: Transform,
) -> Result<(), PoseError> {
    if !local.is_finite() {
        return Err(PoseError::NotFinite(entity));
    }
    let written = source.local_mut(entity).map(|mut present| present.set_if_different(local));
    written.map(drop).ok_or_else(|| absent(source, entity))
}

/// Multiplies from the top down, as the cache does, since rounding depends on the order.
fn chain_matrix(source: &(impl Source + ?Sized), entity: Entity) -> Option<DAffine3> {
    let upward = std::iter::once(entity).chain(source.tree().ancestors(entity));
    let mut upward = upward.map_while(|entity| source.local(entity));
    // Only a chain deeper than this allocates.
    let lower: [_; 32] = {
        let mut upward = upward.by_ref().fuse();
        std::array::from_fn(|_| upward.next())
    };
    let upper: Vec<_> = if lower[31].is_some() { upward.collect() } else { Vec::new() };
    let downward = upper.into_iter().rev().chain(lower.into_iter().rev().flatten());
    downward.fold(None, |parent, local| {
        Some(compose(parent.as_ref(), local.matrix()).or(parent).unwrap_or_default())
    })
}

use glam::DAffine3;
use modoki_ecs::Entity;

/// Moves are remembered for this many ids together, so that a search skips those at rest.
pub(crate) const BLOCK: usize = 64;

/// The world matrix of every entity that has a [`Transform`](crate::Transform), as of the last
/// [`propagate`](crate::propagate). It is a resource, which the first propagation adds.
#[derive(Debug, Default)]
pub struct WorldPoses {
    /// By numeric id, like `matrices`. They are apart so that checking many stays in cache.
    pub(crate) owners: Vec<Owner>,
    pub(crate) matrices: Vec<DAffine3>,
    /// For each block of ids, the version at which a pose in it last came, moved or went.
    pub(crate) blocks_moved_at: Vec<u64>,
    pub(crate) version: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Owner {
    pub(crate) entity: Option<Entity>,
    pub(crate) moved_at: u64,
}

impl WorldPoses {
    /// The matrix that takes a point from the entity's space to the world's. O(1).
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&DAffine3> {
        self.owner(entity).map(|_| &self.matrices[entity.id() as usize])
    }

    /// A number that rises with each propagation that adds, moves or drops a pose. It starts at 0.
    #[inline]
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Whether the entity has a pose that was worked out after the cache had this `version`.
    #[inline]
    pub fn moved_since(&self, entity: Entity, version: u64) -> bool {
        self.owner(entity).is_some_and(|owner| owner.moved_at > version)
    }

    /// The ids in the blocks where a pose came, moved or went after this `version`.
    pub(crate) fn stirred_since(&self, version: u64) -> impl Iterator<Item = usize> {
        let blocks = if version < self.version { &self.blocks_moved_at[..] } else { &[] };
        let stirred = (0..).step_by(BLOCK).zip(blocks).filter(move |(_, at)| **at > version);
        stirred.flat_map(|(first, _)| first..self.owners.len().min(first + BLOCK))
    }

    /// Drops every pose, and returns the version that it is left at.
    pub(crate) fn clear(&mut self) -> u64 {
        let version = self.version + u64::from(!self.owners.is_empty());
        *self = Self { version, ..Self::default() };
        version
    }

    #[inline(always)]
    pub(crate) fn owner(&self, entity: Entity) -> Option<&Owner> {
        self.owners.get(entity.id() as usize).filter(|owner| owner.entity == Some(entity))
    }
}

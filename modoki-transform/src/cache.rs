use glam::{DAffine3, DMat3, DVec3};
use modoki_ecs::Entity;

/// Moves are remembered for this many slots together, so that a search skips those at rest.
pub(crate) const BLOCK: usize = 64;

/// In place of a slot.
pub(crate) const NONE: u32 = u32::MAX;

/// The world matrix of every entity that has a [`Transform`](crate::Transform), as of the last
/// [`propagate`](crate::propagate). It is a resource, which the first propagation adds.
#[derive(Debug, Default)]
pub struct WorldPoses {
    /// By numeric id. A parent's slot is lower than its children's.
    pub(crate) slots: Vec<u32>,
    /// By slot, like the next two. They are apart since most moves leave the axes as they are.
    pub(crate) owners: Vec<Option<Entity>>,
    pub(crate) axes: Vec<DMat3>,
    pub(crate) spots: Vec<Spot>,
    /// For each block of slots, the version at which a pose in it last came or moved.
    pub(crate) blocks_moved_at: Vec<u64>,
    /// For each block of numeric ids, the version at which one last lost its pose.
    pub(crate) blocks_lost_at: Vec<u64>,
    pub(crate) version: u64,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(crate) struct Spot {
    pub(crate) translation: DVec3,
    pub(crate) moved_at: u64,
}

impl WorldPoses {
    /// The matrix that takes a point from the entity's space to the world's. O(1).
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<DAffine3> {
        Some(self.matrix(self.slot_of(entity)?))
    }

    /// Where the entity is in the world. O(1).
    #[inline]
    pub fn position(&self, entity: Entity) -> Option<DVec3> {
        Some(self.spots[self.slot_of(entity)?].translation)
    }

    /// Whether the entity has a pose.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.slot_of(entity).is_some()
    }

    /// A number that rises with each propagation that adds, moves or drops a pose. It starts at 0.
    #[inline]
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Whether the entity has a pose that was worked out after the cache had this `version`.
    #[inline]
    pub fn moved_since(&self, entity: Entity, version: u64) -> bool {
        self.slot_of(entity).is_some_and(|slot| self.spots[slot].moved_at > version)
    }

    /// The entities for which [`Self::moved_since`] holds, with their slots.
    #[inline]
    pub(crate) fn movers(&self, version: u64) -> impl Iterator<Item = (Entity, usize)> {
        let slots = self.in_blocks_after(&self.blocks_moved_at, version, self.owners.len());
        let moved = slots.filter(move |&slot| self.spots[slot].moved_at > version);
        moved.filter_map(|slot| Some((self.owners[slot]?, slot)))
    }

    /// The numeric ids that have lost a pose after this `version`, and those near them.
    pub(crate) fn ids_near_losses(&self, version: u64) -> impl Iterator<Item = usize> {
        self.in_blocks_after(&self.blocks_lost_at, version, self.slots.len())
    }

    #[inline]
    fn in_blocks_after(
        &self,
        blocks: &[u64],
        version: u64,
        end: usize,
    ) -> impl Iterator<Item = usize> {
        let blocks = if version < self.version { blocks } else { &[] };
        let later = (0..).step_by(BLOCK).zip(blocks).filter(move |(_, at)| **at > version);
        later.flat_map(move |(first, _)| first..end.min(first + BLOCK))
    }

    /// Drops every pose, and returns the version that it is left at.
    pub(crate) fn clear(&mut self) -> u64 {
        let version = self.version + u64::from(!self.owners.is_empty());
        *self = Self { version, ..Self::default() };
        version
    }

    #[inline(always)]
    pub(crate) fn slot_of(&self, entity: Entity) -> Option<usize> {
        let slot = *self.slots.get(entity.id() as usize)? as usize;
        (*self.owners.get(slot)? == Some(entity)).then_some(slot)
    }

    #[inline(always)]
    pub(crate) fn matrix(&self, slot: usize) -> DAffine3 {
        DAffine3 { matrix3: self.axes[slot], translation: self.spots[slot].translation }
    }
}

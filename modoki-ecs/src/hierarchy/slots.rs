use std::cell::{Cell, RefCell};
use std::num::NonZeroU32;

use crate::Entity;
use crate::prefetch::prefetch_past;

/// Changes of structure are remembered for this many ids together.
const BLOCK: usize = 64;

/// Where an entity's row is.
#[derive(Clone, Copy)]
pub(crate) struct Location {
    pub(crate) table: u32,
    pub(crate) row: u32,
}

impl Location {
    const NOWHERE: Self = Self { table: u32::MAX, row: 0 };

    #[inline(always)]
    pub(crate) fn new(table: u32, row: usize) -> Self {
        Self { table, row: row as u32 }
    }

    #[inline(always)]
    pub(crate) fn is_somewhere(&self) -> bool {
        self.table != Self::NOWHERE.table
    }
}

#[derive(Clone, Copy)]
struct Slot {
    /// Of the tenant, or of the next one while the slot is vacant.
    generation: NonZeroU32,
    location: Location,
    /// When the tenant came under its parent, which orders siblings of equal sort order.
    arrival: u32,
}

/// The generational slot map behind [`Entity`].
///
/// A handle can be reserved through a shared reference, while queries run. Generations step by
/// two, and a staged world takes the other parity above all generations so far. So it shares no
/// handle with the world that it will replace, however long that one goes on running.
pub(crate) struct Slots {
    slots: Vec<Slot>,
    vacant: RefCell<Vec<u32>>,
    /// The lowest id never handed out. Reserved ids can lie beyond `slots`.
    next_fresh: Cell<u32>,
    first_generation: NonZeroU32,
    highest_generation: u32,
    next_arrival: u32,
    pub(crate) len: usize,
    pub(crate) structure_version: u64,
    /// For each block of ids, the structure version that its last change brought.
    restructured_at: Vec<Cell<u64>>,
}

impl Slots {
    pub(crate) fn new(first_generation: NonZeroU32) -> Self {
        Self {
            slots: Vec::new(),
            vacant: RefCell::default(),
            next_fresh: Cell::new(0),
            first_generation,
            highest_generation: first_generation.get(),
            next_arrival: 0,
            len: 0,
            structure_version: 0,
            restructured_at: Vec::new(),
        }
    }

    /// Empty slots whose handles differ from all that these have given out, or will.
    pub(crate) fn successor(&self) -> Self {
        // Starting again from the bottom leaves every slot at least 2^30 generations.
        let floor = if self.highest_generation < 1 << 31 { self.highest_generation } else { 0 };
        let same_parity = (floor + 1) % 2 == self.first_generation.get() % 2;
        Self::new(NonZeroU32::MIN.saturating_add(floor + u32::from(same_parity)))
    }

    pub(crate) fn take_over_from(&mut self, old: &Self) {
        if self.first_generation > old.first_generation {
            self.highest_generation = self.highest_generation.max(old.highest_generation);
        }
        self.structure_version = old.structure_version + 1;
        let blocks = self.restructured_at.len().max(old.restructured_at.len());
        self.restructured_at = vec![Cell::new(self.structure_version); blocks];
    }

    /// Counts one change of structure, to the entity that has or had `id`.
    #[inline(always)]
    pub(crate) fn restructure(&mut self, id: u32) {
        self.structure_version += 1;
        self.include_in_change(id);
    }

    /// Makes `id` a part of the last change of structure.
    #[inline(always)]
    pub(crate) fn include_in_change(&self, id: u32) {
        self.restructured_at[id as usize / BLOCK].set(self.structure_version);
    }

    pub(crate) fn restructured_since(&self, version: u64) -> impl Iterator<Item = u32> {
        let blocks = if version < self.structure_version { &self.restructured_at[..] } else { &[] };
        let changed = (0..).step_by(BLOCK).zip(blocks).filter(move |(_, at)| at.get() > version);
        changed.flat_map(|(first, _)| first..first + BLOCK as u32)
    }

    #[cold]
    fn cover_blocks(&mut self) {
        self.restructured_at.resize(self.slots.len().div_ceil(BLOCK), Cell::new(0));
    }

    #[inline(always)]
    pub(crate) fn locate(&self, entity: Entity) -> Option<Location> {
        self.locate_or_nowhere(entity).filter(Location::is_somewhere)
    }

    /// Spares a test to a caller who looks the table up anyway, since none has the number that a
    /// handle gets while it is only reserved.
    #[inline(always)]
    pub(crate) fn locate_or_nowhere(&self, entity: Entity) -> Option<Location> {
        let slot = self.slots.get(entity.index())?;
        (slot.generation == entity.generation).then_some(slot.location)
    }

    #[inline]
    pub(crate) fn tenant(&self, id: u32) -> Option<Entity> {
        let slot = self.slots.get(id as usize)?;
        let entity = Entity { id, generation: slot.generation };
        slot.location.is_somewhere().then_some(entity)
    }

    /// The handle for an id that is known to be in use.
    #[inline]
    pub(crate) fn handle(&self, id: u32) -> Entity {
        Entity { id, generation: self.slots[id as usize].generation }
    }

    pub(crate) fn tenants(&self) -> impl Iterator<Item = Entity> {
        (0..self.slots.len() as u32).filter_map(|id| self.tenant(id))
    }

    #[inline]
    pub(crate) fn arrival(&self, id: u32) -> u32 {
        self.slots[id as usize].arrival
    }

    /// A handle that resolves once it is passed to [`Self::occupy`].
    #[inline]
    pub(crate) fn reserve(&self) -> Entity {
        let vacant = self.vacant.borrow_mut().pop();
        vacant.map_or_else(|| self.reserve_fresh(1), |id| self.handle(id))
    }

    #[inline(always)]
    pub(crate) fn reserve_mut(&mut self) -> Entity {
        self.vacant.get_mut().pop().map_or_else(|| self.reserve_fresh(1), |id| self.handle(id))
    }

    /// The first of `count` handles with consecutive ids.
    #[inline(always)]
    fn reserve_fresh(&self, count: usize) -> Entity {
        let id = self.next_fresh.get();
        let next = u32::try_from(count).ok().and_then(|count| id.checked_add(count));
        self.next_fresh.set(next.expect("a world holds fewer than 2^32 entities"));
        Entity { id, generation: self.first_generation }
    }

    pub(crate) fn make_room(&mut self, additional: usize) {
        self.slots.reserve(additional.saturating_sub(self.vacant.get_mut().len()));
    }

    #[inline(always)]
    pub(crate) fn occupy(&mut self, entity: Entity, location: Location) {
        let slot = Slot { generation: entity.generation, location, arrival: self.take_arrivals(1) };
        if entity.index() == self.slots.len() {
            prefetch_past(self.slots.as_ptr_range().end);
            self.slots.push(slot);
        } else {
            self.cover(entity.index() + 1);
            self.slots[entity.index()] = slot;
        }
        if entity.index() / BLOCK >= self.restructured_at.len() {
            self.cover_blocks();
        }
        self.len += 1;
        self.restructure(entity.id);
    }

    /// Makes `count` entities, for the rows of `table` that follow `entities`.
    pub(crate) fn occupy_many(&mut self, count: usize, table: u32, entities: &mut Vec<Entity>) {
        let reused = count.min(self.vacant.get_mut().len());
        for _ in 0..reused {
            let entity = self.reserve_mut();
            self.occupy(entity, Location::new(table, entities.len()));
            entities.push(entity);
        }
        let Entity { id, generation } = self.reserve_fresh(count - reused);
        let (fresh, row) = ((count - reused) as u32, entities.len() as u32);
        let arrival = self.take_arrivals(fresh);
        self.cover(id as usize);
        self.slots.extend((0..fresh).map(|n| Slot {
            generation,
            location: Location { table, row: row + n },
            arrival: arrival + n,
        }));
        entities.extend((id..id + fresh).map(|id| Entity { id, generation }));
        self.len += fresh as usize;
        self.structure_version += u64::from(fresh);
        if fresh > 0 {
            self.cover_blocks();
            self.restructured_at[id as usize / BLOCK..].fill(Cell::new(self.structure_version));
        }
    }

    /// Adds vacant slots for ids that were reserved and are not occupied yet.
    #[inline]
    fn cover(&mut self, len: usize) {
        if len > self.slots.len() {
            let generation = self.first_generation;
            self.slots.resize(len, Slot { generation, location: Location::NOWHERE, arrival: 0 });
        }
    }

    #[inline(always)]
    pub(crate) fn relocate(&mut self, entity: Entity, location: Location) {
        self.slots[entity.index()].location = location;
    }

    /// Puts `entity` behind all that have arrived so far.
    pub(crate) fn rearrive(&mut self, entity: Entity) {
        self.slots[entity.index()].arrival = self.take_arrivals(1);
    }

    #[inline(always)]
    pub(crate) fn vacate(&mut self, entity: Entity) {
        self.release(entity);
        self.len -= 1;
        self.restructure(entity.id);
    }

    /// Ends a handle, whether it was occupied or only reserved.
    #[inline(always)]
    pub(crate) fn release(&mut self, entity: Entity) {
        self.cover(entity.index() + 1);
        let slot = &mut self.slots[entity.index()];
        slot.location = Location::NOWHERE;
        // A slot that has used up its generations is never handed out again.
        if let Some(next) = slot.generation.checked_add(2) {
            slot.generation = next;
            self.highest_generation = self.highest_generation.max(next.get());
            self.vacant.get_mut().push(entity.id);
        }
    }

    #[inline(always)]
    fn take_arrivals(&mut self, count: u32) -> u32 {
        if self.next_arrival.checked_add(count).is_none() {
            self.renumber_arrivals();
        }
        self.next_arrival += count;
        self.next_arrival - count
    }

    #[cold]
    fn renumber_arrivals(&mut self) {
        let mut tenants: Vec<_> = self.tenants().collect();
        tenants.sort_unstable_by_key(|entity| self.arrival(entity.id));
        for (arrival, entity) in (0..).zip(&tenants) {
            self.slots[entity.index()].arrival = arrival;
        }
        self.next_arrival = tenants.len() as u32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spawn(slots: &mut Slots) -> Entity {
        let entity = slots.reserve();
        slots.occupy(entity, Location::new(0, 0));
        entity
    }

    #[test]
    fn a_slot_that_runs_out_of_generations_is_retired() {
        let mut slots = Slots::new(NonZeroU32::new(u32::MAX - 2).unwrap());
        let ids = [(); 3].map(|()| {
            let entity = spawn(&mut slots);
            slots.vacate(entity);
            assert!(slots.locate(entity).is_none());
            entity.id
        });
        assert_eq!(ids, [0, 0, 1]);
        assert_eq!(slots.successor().first_generation.get(), 2);
    }

    #[test]
    fn arrivals_keep_their_order_when_the_counter_runs_out() {
        let mut slots = Slots::new(NonZeroU32::MIN);
        slots.next_arrival = u32::MAX - 3;
        let (first, second) = (spawn(&mut slots), spawn(&mut slots));
        slots.rearrive(first);
        let third = spawn(&mut slots);
        assert_eq!([second, first, third].map(|entity| slots.arrival(entity.id)), [0, 1, 2]);
    }
}

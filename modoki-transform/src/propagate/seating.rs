//! Gives each pose a slot after its parent's, as entities come, go and change parents.

use glam::DMat3;
use modoki_ecs::__private::{child_ids, parent_id};
use modoki_ecs::Entity;

use super::Pass;
use super::holes::Holes;
use super::nodes::{AT_REST, Results, TURNED};
use crate::Transform;
use crate::cache::{BLOCK, NONE, Spot};
use crate::poses::compose;

#[derive(Default)]
pub(super) struct Seating {
    pub(super) holes: Holes,
    /// How many have been seated since the order of the slots was last looked at.
    pub(super) edits: usize,
    /// The numeric ids of the entities that wait for a seat. Each has a transform.
    waiting: Vec<u32>,
    /// By numeric id.
    is_waiting: Vec<bool>,
    climbed: Vec<u32>,
}

impl Seating {
    pub(super) fn queue(&mut self, id: u32) {
        if id as usize >= self.is_waiting.len() {
            self.is_waiting.resize(id as usize + 1, false);
        }
        if !std::mem::replace(&mut self.is_waiting[id as usize], true) {
            self.waiting.push(id);
        }
    }

    fn take(&mut self, id: u32) -> bool {
        self.is_waiting.get_mut(id as usize).is_some_and(std::mem::take)
    }
}

impl<'a> Pass<'a> {
    /// Notes that `entity` has lost its transform.
    pub(super) fn forget(&mut self, entity: Entity) {
        let Some(slot) = self.poses.slot_of(entity) else { return };
        self.vacate(slot);
        self.poses.slots[entity.id() as usize] = NONE;
        self.poses.blocks_lost_at[entity.id() as usize / BLOCK] = self.version;
        self.has_changed = true;
        self.hierarchy.children(entity).for_each(|child| self.unseat(child));
    }

    /// Notes that `entity` may have another parent.
    pub(super) fn unseat(&mut self, entity: Entity) {
        if self.transforms.contains(entity) {
            self.memory.seating.queue(entity.id());
        }
    }

    /// Seats those that wait and all below them, each once, and parents first.
    #[inline]
    pub(super) fn seat_all(&mut self) {
        let mut next = 0;
        while let Some(&id) = self.memory.seating.waiting.get(next) {
            let children = child_ids(self.hierarchy, id);
            children.filter_map(|id| self.hierarchy.find_by_id(id)).for_each(|it| self.unseat(it));
            next += 1;
        }
        for at in 0..next {
            let seating = &mut self.memory.seating;
            let mut above = Some(seating.waiting[at]);
            while let Some(id) = above.filter(|&id| seating.take(id)) {
                seating.climbed.push(id);
                above = parent_id(self.hierarchy, id);
            }
            while let Some(id) = self.memory.seating.climbed.pop() {
                self.seat(id);
            }
        }
        self.memory.seating.edits += next;
        self.memory.seating.waiting.clear();
    }

    fn seat(&mut self, id: u32) {
        let entity = self.hierarchy.find_by_id(id).expect("only the living wait");
        let slot_of = |id: u32| self.poses.slots.get(id as usize).copied().filter(|&it| it != NONE);
        let (parent, old) = (parent_id(self.hierarchy, id).and_then(slot_of), slot_of(id));
        let lowest = parent.map_or(0, |parent| parent + 1);
        let slot = match old {
            Some(old) if old >= lowest => old as usize,
            _ => {
                old.into_iter().for_each(|old| self.vacate(old as usize));
                self.occupy(entity, lowest as usize)
            }
        };
        let (transform, nodes) = (self.transform_of(entity), &mut self.memory.nodes);
        (nodes.parents[slot], nodes.marks[slot]) = (parent.unwrap_or(NONE), TURNED);
        nodes.set(slot, transform);
        self.memory.marked.note(1, [slot as u32], &nodes.marks);
        self.has_changed = true;
        if parent.is_none() {
            self.place_with_care(slot);
        }
    }

    /// Works one pose out. If that is not finite, it takes its parent's.
    pub(super) fn place_with_care(&mut self, slot: usize) {
        let parent = Some(self.memory.nodes.parents[slot]).filter(|&parent| parent != NONE);
        let above = parent.map(|parent| self.poses.matrix(parent as usize));
        let matrix = compose(above.as_ref(), self.memory.nodes.matrix(slot));
        Results::of(self.poses, self.version).set(slot, matrix.or(above).unwrap_or_default());
        if let (None, Some(entity)) = (matrix, self.poses.owners[slot]) {
            self.memory.nodes.spoil(slot);
            self.warn_not_finite(entity);
        }
    }

    pub(super) fn transform_of(&self, entity: Entity) -> &'a Transform {
        self.transforms.get(entity).expect("every loss of a transform has been noted")
    }

    fn vacate(&mut self, slot: usize) {
        let nodes = &mut self.memory.nodes;
        (self.poses.owners[slot], nodes.parents[slot], nodes.marks[slot]) = (None, NONE, AT_REST);
        self.memory.seating.holes.add(slot);
    }

    /// The hole that is nearest after the parent keeps a tree together.
    fn occupy(&mut self, entity: Entity, lowest: usize) -> usize {
        let (poses, holes) = (&mut *self.poses, &mut self.memory.seating.holes);
        let slot = holes.take_from(lowest).unwrap_or_else(|| {
            self.memory.nodes.push_hole();
            poses.owners.push(None);
            poses.axes.push(DMat3::IDENTITY);
            poses.spots.push(Spot::default());
            poses.blocks_moved_at.resize(poses.owners.len().div_ceil(BLOCK), 0);
            holes.cover(poses.owners.len());
            poses.owners.len() - 1
        });
        let id = entity.id() as usize;
        if id >= poses.slots.len() {
            poses.slots.resize(id + 1, NONE);
            poses.blocks_lost_at.resize(id / BLOCK + 1, 0);
        }
        (poses.slots[id], poses.owners[slot]) = (slot as u32, Some(entity));
        slot
    }
}

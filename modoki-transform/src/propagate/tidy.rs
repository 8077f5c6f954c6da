//! Sorts the slots so that each subtree lies together, and closes the holes.

use super::holes::Holes;
use super::{Memory, Pass};
use crate::cache::{BLOCK, NONE};

/// Slots this close are in the processor's cache together. Fewer than this are never tidied.
const NEAR: usize = if cfg!(test) { 16 } else { 4096 };

impl Pass<'_> {
    /// It costs a few sweeps of all slots. So it waits for a pass that has swept many anyway, or for
    /// a third to be holes, and its cost is spread over the edits that have led to either.
    pub(super) fn tidy_if_worth_it(&mut self, swept: usize) {
        let Memory { nodes, seating, .. } = &mut *self.memory;
        let len = nodes.len();
        let is_due = seating.edits >= len / 8 && swept >= len / 4;
        if is_due {
            seating.edits = 0;
        }
        if len > NEAR && (seating.holes.len() > len / 3 || is_due && is_scattered(&nodes.parents)) {
            self.tidy();
        }
    }

    #[cold]
    fn tidy(&mut self) {
        let (Memory { nodes, seating, .. }, poses) = (&mut *self.memory, &mut *self.poses);
        let sizes = poses.owners.iter().map(|owner| u32::from(owner.is_some())).collect();
        let new_slots = depth_first(&nodes.parents, sizes);
        let mut order = vec![0; nodes.len() - seating.holes.len()];
        for (old, &new) in (0..).zip(&new_slots).filter(|&(_, &new)| new != NONE) {
            order[new as usize] = old;
        }
        for slot in nodes.parents.iter_mut().chain(&mut poses.slots).filter(|slot| **slot != NONE) {
            *slot = new_slots[*slot as usize];
        }
        nodes.marks.truncate(order.len());
        reorder(&mut nodes.parents, &order);
        reorder(&mut nodes.shapes, &order);
        reorder(&mut nodes.turns, &order);
        reorder(&mut nodes.positions, &order);
        reorder(&mut poses.owners, &order);
        reorder(&mut poses.axes, &order);
        reorder(&mut poses.spots, &order);
        let blocks = poses.spots.chunks(BLOCK);
        let moved_at = blocks.map(|spots| spots.iter().fold(0, |last, it| it.moved_at.max(last)));
        poses.blocks_moved_at = moved_at.collect();
        seating.holes = Holes::default();
        seating.holes.cover(order.len());
    }
}

/// Whether a sweep would often jump to a parent that it has not seen lately.
fn is_scattered(parents: &[u32]) -> bool {
    let mut last_far = NONE;
    let is_jump = |&(slot, &parent): &(usize, &u32)| {
        slot.saturating_sub(parent as usize) > NEAR
            && std::mem::replace(&mut last_far, parent) != parent
    };
    parents.iter().enumerate().filter(is_jump).count() > parents.len() / 16
}

/// The place of each slot in a depth-first walk, or [`NONE`] for a hole. `sizes` is 0 for a hole,
/// and else 1.
fn depth_first(parents: &[u32], mut sizes: Vec<u32>) -> Vec<u32> {
    for (slot, &parent) in parents.iter().enumerate().rev().filter(|(_, it)| **it != NONE) {
        sizes[parent as usize] += sizes[slot];
    }
    // Once a slot has its place, its size gives way to the place of its next child.
    let mut next_root = 0;
    let place = |(slot, &parent): (usize, &u32)| {
        let size = sizes[slot];
        let next = sizes.get_mut(parent as usize).unwrap_or(&mut next_root);
        let place = *next;
        *next += size;
        sizes[slot] = place + 1;
        if size == 0 { NONE } else { place }
    };
    parents.iter().enumerate().map(place).collect()
}

fn reorder<T: Copy>(items: &mut Vec<T>, order: &[u32]) {
    *items = order.iter().map(|&old| items[old as usize]).collect();
}

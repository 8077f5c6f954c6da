//! Passes marks down to descendants.

use modoki_ecs::__private::child_ids;

use super::Pass;
use super::nodes::{AT_REST, Mark, Nodes, SLID};
use crate::cache::{BLOCK, NONE};

/// Following a mark through the hierarchy costs about as much as scanning this many slots.
const SCAN_RATIO: usize = if cfg!(test) { 4 } else { 128 };

/// Where the marks are.
#[derive(Default)]
pub(super) struct Marked {
    /// The marked slots, roots too, while they are few.
    listed: Vec<u32>,
    are_many: bool,
    /// Once marks have spread, the slots of the poses to work out, in rising order. None is a root.
    pub(super) stale: Vec<u32>,
}

impl Marked {
    /// Notes that some of `count` slots have been marked.
    #[inline]
    pub(super) fn note(
        &mut self,
        count: usize,
        slots: impl IntoIterator<Item = u32>,
        marks: &[Mark],
    ) {
        self.are_many |= self.listed.len() + count > marks.len() / SCAN_RATIO;
        if !self.are_many {
            let is_marked = |slot: &u32| marks.get(*slot as usize).is_some_and(|&it| it != AT_REST);
            self.listed.extend(slots.into_iter().filter(is_marked));
        }
    }

    pub(super) fn stop_listing(&mut self) {
        self.are_many = true;
    }

    /// Wipes the marks, and returns how many poses were stale.
    #[inline]
    pub(super) fn clear(&mut self, marks: &mut [Mark]) -> usize {
        match std::mem::take(&mut self.are_many) {
            true => marks.fill(AT_REST),
            false => self.listed.iter().for_each(|&slot| marks[slot as usize] = AT_REST),
        }
        self.listed.clear();
        self.stale.drain(..).len()
    }
}

impl Pass<'_> {
    pub(super) fn spread(&mut self) {
        self.follow_hierarchy();
        let (Nodes { parents, marks, .. }, marked) =
            (&mut self.memory.nodes, &mut self.memory.marked);
        if marked.are_many {
            return scan(parents, marks, &mut marked.stale);
        }
        marked.listed.sort_unstable();
        marked.listed.dedup();
        for &slot in &marked.listed {
            if inherit(marks, slot as usize, parents[slot as usize]) != AT_REST {
                marked.stale.push(slot);
            }
        }
    }

    /// Lists the descendants of what is listed, unless they turn out to be many.
    fn follow_hierarchy(&mut self) {
        let (marks, marked) = (&mut self.memory.nodes.marks, &mut self.memory.marked);
        let mut next = 0;
        while let Some(&slot) = marked.listed.get(next).filter(|_| !marked.are_many) {
            next += 1;
            let Some(owner) = self.poses.owners[slot as usize] else { continue };
            for child in child_ids(self.hierarchy, owner.id()) {
                if marked.are_many {
                    return;
                }
                let slot = self.poses.slots.get(child as usize).copied().unwrap_or(NONE);
                if let Some(mark @ &mut AT_REST) = marks.get_mut(slot as usize) {
                    *mark = SLID;
                    marked.note(1, [slot], marks);
                }
            }
        }
    }
}

/// Has a slot take on its parent's mark, and returns what is left for the sweep to do there.
#[inline(always)]
fn inherit(marks: &mut [Mark], slot: usize, parent: u32) -> Mark {
    match marks.get(parent as usize) {
        Some(&above) => {
            marks[slot] |= above;
            marks[slot]
        }
        None => AT_REST,
    }
}

/// Visits every slot. A parent's mark is final by then, since it comes first.
fn scan(parents: &[u32], marks: &mut [Mark], stale: &mut Vec<u32>) {
    let marks = &mut marks[..parents.len()];
    for (first, block) in (0..).step_by(BLOCK).zip(parents.chunks(BLOCK)) {
        if block.iter().fold(NONE, |all, parent| all & parent) == NONE {
            continue;
        }
        // Every mark has its lowest bit set. Those are collected, as a branch would be a gamble.
        let mut found = 0_u64;
        for (slot, &parent) in (first..).zip(block) {
            found = found >> 1 | u64::from(inherit(marks, slot, parent)) << (BLOCK - 1);
        }
        found >>= BLOCK - block.len();
        if found == u64::MAX {
            stale.extend(first as u32..(first + BLOCK) as u32);
            continue;
        }
        stale.extend((0..found.count_ones()).map(|_| {
            let lowest = found.trailing_zeros();
            found &= found - 1;
            first as u32 + lowest
        }));
    }
}

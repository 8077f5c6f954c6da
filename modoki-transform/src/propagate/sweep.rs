//! Works out the poses that are stale.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use glam::{DAffine3, DMat3, DVec3};
use modoki_ecs::__private::prefetch;
use modoki_tasks::Pool;

use super::lanes::{Lanes, Loop, run_with_best_lanes};
use super::nodes::{AT_REST, Mark, Nodes, Results, TURNED};
use super::{LOOK_AHEAD, Memory, Pass};
use crate::cache::{BLOCK, NONE};

/// A mark for a pose that has been worked out ahead of the sweep.
const EARLY: Mark = 4;

/// The poses of the parents that have children in a later part of the sweep. They are worked out
/// and copied first, so that no thread waits for another or reads what it writes.
#[derive(Default)]
pub(super) struct Bridges {
    /// In rising order.
    slots: Vec<u32>,
    poses: Vec<DAffine3>,
    climbed: Vec<u32>,
}

impl Pass<'_> {
    pub(super) fn sweep(&mut self) {
        let shared = self.sharing(self.memory.marked.stale.len());
        let is_finite = shared.and_then(|(pool, parts)| self.sweep_on(pool, parts));
        let is_finite = is_finite.unwrap_or_else(|| {
            let Memory { nodes, marked, bridges, .. } = &*self.memory;
            sweep_part(&marked.stale, nodes, bridges, &mut Results::of(self.poses, self.version))
        });
        if !is_finite {
            self.sweep_with_care();
        }
    }

    /// `None` if it did nothing, because the parts would depend too much on each other.
    fn sweep_on(&mut self, pool: &Pool, parts: usize) -> Option<bool> {
        let Memory { nodes, marked, bridges, .. } = &mut *self.memory;
        let parts = cut(&marked.stale, parts, nodes.len());
        bridges.find(parts.clone(), &nodes.parents, marked.stale.len() / 16 + 4)?;
        let mut rest = Results::of(self.poses, self.version);
        bridges.build(nodes, &mut rest);

        let (nodes, bridges, is_finite) = (&*nodes, &*bridges, AtomicBool::new(true));
        let parts = parts.map(move |(slots, stale)| (stale, rest.split_front(slots.len())));
        pool.for_each(parts, |(stale, mut results)| {
            is_finite.fetch_and(sweep_part(stale, nodes, bridges, &mut results), Relaxed);
        });
        Some(is_finite.into_inner())
    }

    /// Does the sweep again, and keeps what is not finite from spreading.
    #[cold]
    fn sweep_with_care(&mut self) {
        for at in 0..self.memory.marked.stale.len() {
            let slot = self.memory.marked.stale[at] as usize;
            // It may have been spoiled by an ancestor that has since been mended.
            if let (Some(owner), true) =
                (self.poses.owners[slot], self.memory.nodes.positions[slot].is_nan())
            {
                let transform = self.transform_of(owner);
                self.memory.nodes.set(slot, transform);
            }
            self.place_with_care(slot);
        }
    }
}

/// Cuts all `len` slots into ranges of whole blocks, which have about equal shares of `stale`.
fn cut(
    stale: &[u32],
    parts: usize,
    len: usize,
) -> impl Iterator<Item = (Range<usize>, &[u32])> + Clone {
    let bound = move |part: usize| match stale.get(part * stale.len().div_ceil(parts)) {
        _ if part == 0 => 0,
        Some(&slot) => slot as usize / BLOCK * BLOCK,
        None => len,
    };
    let place = |bound: usize| stale.partition_point(|&slot| (slot as usize) < bound);
    let ranges = (0..parts).map(move |part| bound(part)..bound(part + 1));
    ranges.map(move |slots| (slots.clone(), &stale[place(slots.start)..place(slots.end)]))
}

impl Bridges {
    /// `None` if there are more than `most`.
    fn find<'a>(
        &mut self,
        parts: impl Iterator<Item = (Range<usize>, &'a [u32])>,
        parents: &[u32],
        most: usize,
    ) -> Option<()> {
        self.slots.clear();
        for (slots, stale) in parts.filter(|(slots, _)| slots.start > 0) {
            for parent in stale.iter().map(|&slot| parents[slot as usize]) {
                if (parent as usize) < slots.start && self.slots.last() != Some(&parent) {
                    self.slots.push(parent);
                }
            }
            (self.slots.len() <= most).then_some(())?;
        }
        self.slots.sort_unstable();
        self.slots.dedup();
        Some(())
    }

    /// The sweep works them out again, and then sees whether they are finite.
    fn build(&mut self, nodes: &mut Nodes, all: &mut Results<'_>) {
        self.poses.clear();
        for at in 0..self.slots.len() {
            let mut slot = self.slots[at] as usize;
            while nodes.parents[slot] != NONE && (AT_REST + 1..EARLY).contains(&nodes.marks[slot]) {
                self.climbed.push(slot as u32);
                slot = nodes.parents[slot] as usize;
            }
            self.climbed.reverse();
            sweep_part(&self.climbed, nodes, self, all);
            self.climbed.drain(..).for_each(|slot| nodes.marks[slot as usize] |= EARLY);
            let slot = self.slots[at] as usize;
            let translation = all.spots[slot].translation;
            self.poses.push(DAffine3 { matrix3: all.axes[slot], translation });
        }
    }

    #[inline(never)]
    fn pose_of(&self, slot: u32) -> (&DMat3, &DVec3) {
        let pose = &self.poses[self.slots.partition_point(|&bridge| bridge < slot)];
        (&pose.matrix3, &pose.translation)
    }
}

/// Says whether all is sure to be finite. The products are those of `poses::compose`, to the bit.
fn sweep_part(stale: &[u32], nodes: &Nodes, bridges: &Bridges, results: &mut Results<'_>) -> bool {
    let results = results.with_len(results.axes.len());
    run_with_best_lanes(Sweep { stale, nodes, bridges, results })
}

struct Sweep<'a> {
    stale: &'a [u32],
    nodes: &'a Nodes,
    bridges: &'a Bridges,
    results: Results<'a>,
}

impl Loop for Sweep<'_> {
    type Output = bool;

    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> bool {
        let Self { stale, nodes, bridges, mut results } = self;
        // With one length, one check of a slot serves all.
        let (first, len) = (results.first, results.axes.len());
        let (parents, marks) = (&nodes.parents[first..][..len], &nodes.marks[first..][..len]);
        let (shapes, turns) = (&nodes.shapes[first..][..len], &nodes.turns[first..][..len]);
        let (positions, mut results) = (&nodes.positions[first..][..len], results.with_len(len));
        // Where most slots are stale, the processor sees what is coming, and hints are only in the way.
        let span =
            stale.last().zip(stale.first()).map_or(0, |(last, first)| (last - first) as usize);
        let hints = if span > 2 * stale.len() { stale.get(LOOK_AHEAD..) } else { None };
        let (mut hints, mut sum) = (hints.unwrap_or_default().iter(), lanes.load(&DVec3::ZERO));
        for &slot in stale {
            if let Some(later) = hints.next().map(|&slot| slot as usize - first) {
                let parent = (parents[later] as usize).wrapping_sub(first);
                prefetch(&positions[later], 1);
                prefetch(&results.spots[later], 1);
                prefetch(results.spots.as_ptr().wrapping_add(parent), 1);
                prefetch(results.axes.as_ptr().wrapping_add(parent), 1);
                if marks[later] & TURNED == TURNED {
                    prefetch(&shapes[later].scale, 1);
                    prefetch(&turns[later], 1);
                    prefetch(&results.axes[later], 1);
                }
            }
            let at = slot as usize - first;
            let (axes, origin) = match (parents[at] as usize).wrapping_sub(first) {
                parent if parent < len => {
                    (&results.axes[parent], &results.spots[parent].translation)
                }
                _ => bridges.pose_of(parents[at]),
            };
            let above = lanes.load_columns(axes);
            let translation = lanes.add(lanes.transform(above, positions[at]), lanes.load(origin));
            let mut all = translation;
            if marks[at] & TURNED == TURNED {
                prefetch(results.axes.as_ptr().wrapping_add(at + LOOK_AHEAD), 1);
                let (local, own) = (turns[at].matrix(shapes[at].scale), &mut results.axes[at]);
                let x = lanes.transform(above, local.x_axis);
                let y = lanes.transform(above, local.y_axis);
                let z = lanes.transform(above, local.z_axis);
                (own.x_axis, own.y_axis, own.z_axis) =
                    (lanes.store(x), lanes.store(y), lanes.store(z));
                all = lanes.add(lanes.add(all, x), lanes.add(y, z));
            }
            results.slide(at, lanes.store(translation));
            sum = lanes.add(sum, all);
        }
        lanes.store(sum).is_finite()
    }
}

//! Compares transforms with their copies, and brings those up to date.

#[cfg(target_arch = "x86_64")]
mod in_fours;

use std::ptr;

use glam::DVec3;
use modoki_ecs::__private::prefetch;
use modoki_ecs::Entity;

use super::LOOK_AHEAD;
use super::nodes::{AT_REST, Mark, Nodes, Results, SLID, Shape, TURNED, is_same, split_front};
use crate::cache::NONE;
use crate::dial::sin_cos;
use crate::euler::SinCos;
use crate::{Transform, WorldPoses};

/// How many rows are taken one by one before a try at taking four at a time.
const SHORTEST_STRETCH: usize = 16;
const LONGEST_STRETCH: usize = 512;

/// All that taking transforms in writes, for a range of slots.
pub(super) struct Intake<'a> {
    pub(super) slots: &'a [u32],
    parents: &'a [u32],
    shapes: &'a mut [Shape],
    turns: &'a mut [SinCos],
    positions: &'a mut [DVec3],
    marks: &'a mut [Mark],
    results: Results<'a>,
}

impl<'a> Intake<'a> {
    #[inline(always)]
    pub(super) fn whole(poses: &'a mut WorldPoses, nodes: &'a mut Nodes, version: u64) -> Self {
        let Nodes { parents, shapes, turns, positions, marks } = nodes;
        let (slots, results) = Results::beside_slots(poses, version);
        Self { slots, parents, shapes, turns, positions, marks, results }
    }

    /// See [`Results::split_front`].
    pub(super) fn split_front(&mut self, len: usize) -> Self {
        let parents;
        (parents, self.parents) = self.parents.split_at(len);
        Self {
            slots: self.slots,
            parents,
            shapes: split_front(&mut self.shapes, len),
            turns: split_front(&mut self.turns, len),
            positions: split_front(&mut self.positions, len),
            marks: split_front(&mut self.marks, len),
            results: self.results.split_front(len),
        }
    }

    /// The slot that `at` counts from, in the methods here.
    pub(super) fn first(&self) -> usize {
        self.results.first
    }

    pub(super) fn marks(&self) -> &[Mark] {
        self.marks
    }

    #[inline(always)]
    pub(super) fn slot_of(&self, entity: Entity) -> u32 {
        self.slots.get(entity.id() as usize).map_or(NONE, |slot| *slot)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, at: usize) {
        prefetch(self.parents.as_ptr().wrapping_add(at), 1);
        prefetch(self.shapes.as_ptr().wrapping_add(at), 1);
        prefetch(self.positions.as_ptr().wrapping_add(at), 1);
    }

    /// Says whether any was news. It hands `refuse` the rows that it cannot [take](Self::take).
    pub(super) fn take_run(
        &mut self,
        entities: &[Entity],
        transforms: &[Transform],
        refuse: &mut dyn FnMut(usize),
    ) -> bool {
        let (mut row, mut stretch, mut is_news) = (0, SHORTEST_STRETCH, false);
        while row < entities.len() {
            let end = entities.len().min(row + stretch);
            let news = self
                .take_each(&entities[row..end], &transforms[row..end], &mut |at| refuse(row + at));
            is_news |= news != AT_REST;
            let in_fours = match news {
                #[cfg(target_arch = "x86_64")]
                TURNED => self.take_turned_roots(&entities[end..], &transforms[end..]),
                _ => 0,
            };
            // A try that fails is wasted, so they become rarer.
            stretch = if in_fours > SHORTEST_STRETCH { SHORTEST_STRETCH } else { 2 * stretch }
                .min(LONGEST_STRETCH);
            row = end + in_fours;
        }
        is_news
    }

    /// Returns all their marks in one.
    #[inline(never)]
    fn take_each(
        &mut self,
        entities: &[Entity],
        transforms: &[Transform],
        refuse: &mut dyn FnMut(usize),
    ) -> Mark {
        let (mut this, mut news) = (self.trimmed(), AT_REST);
        for (row, (&entity, transform)) in entities.iter().zip(transforms).enumerate() {
            let at = this.place_of(entity);
            prefetch(ptr::from_ref(transform).wrapping_add(2 * LOOK_AHEAD), 1);
            prefetch(this.shapes.as_ptr().wrapping_add(at).wrapping_add(2 * LOOK_AHEAD), 1);
            match this.take(at, transform) {
                Some(mark) => news |= mark,
                None => refuse(row),
            }
        }
        news
    }

    /// With one length, one check of a slot serves all.
    #[inline(always)]
    fn trimmed(&mut self) -> Intake<'_> {
        let len = self.marks.len();
        Intake {
            slots: self.slots,
            parents: &self.parents[..len],
            shapes: &mut self.shapes[..len],
            turns: &mut self.turns[..len],
            positions: &mut self.positions[..len],
            marks: self.marks,
            results: self.results.with_len(len),
        }
    }

    /// Beyond the end, if the entity's slot is not here.
    #[inline(always)]
    fn place_of(&self, entity: Entity) -> usize {
        (self.slot_of(entity) as usize).wrapping_sub(self.first())
    }

    /// `None` if the slot is not here, or the pose may not be finite.
    #[inline(always)]
    pub(super) fn take(&mut self, at: usize, transform: &Transform) -> Option<Mark> {
        let parent = *self.parents.get(at)?;
        // What gets past this differs from a spoiled shape.
        is_finite(transform.position.element_sum() + transform.scale.x).then_some(())?;
        let mark = match parent {
            NONE => self.take_root(at, transform)?,
            _ => self.take_child(at, transform),
        };
        self.marks[at] = mark;
        Some(mark)
    }

    #[inline(always)]
    fn take_root(&mut self, at: usize, transform: &Transform) -> Option<Mark> {
        prefetch(self.results.spots.as_ptr().wrapping_add(at + 2 * LOOK_AHEAD), 1);
        if self.shapes[at].fits(transform) {
            if is_same(self.results.spots[at].translation, transform.position) {
                return Some(AT_REST);
            }
            self.results.slide(at, transform.position);
            return Some(SLID);
        }
        // No entry of a rotation is much above 1, so with room to spare the axes are finite.
        is_finite((transform.rotation + transform.scale * 2.0).element_sum()).then_some(())?;
        prefetch(self.results.axes.as_ptr().wrapping_add(at + LOOK_AHEAD), 1);
        self.shapes[at].set(transform);
        self.results.set(at, transform.matrix());
        Some(TURNED)
    }

    /// Takes sines and cosines again only for an angle that has changed.
    #[inline(always)]
    fn take_child(&mut self, at: usize, transform: &Transform) -> Mark {
        let has_slid = !is_same(self.positions[at], transform.position);
        if has_slid {
            self.positions[at] = transform.position;
        }
        if self.shapes[at].fits(transform) {
            return if has_slid { SLID } else { AT_REST };
        }
        prefetch(self.turns.as_ptr().wrapping_add(at + LOOK_AHEAD), 1);
        let (shape, turn) = (&mut self.shapes[at], &mut self.turns[at]);
        for axis in 0..3 {
            if transform.rotation[axis] != shape.rotation[axis] {
                (turn.sin[axis], turn.cos[axis]) = sin_cos(transform.rotation[axis]);
            }
        }
        shape.set(transform);
        TURNED
    }
}

/// Stays in the vector registers, as `f64::is_finite` does not.
#[inline(always)]
fn is_finite(number: f64) -> bool {
    !(number * 0.0).is_nan()
}

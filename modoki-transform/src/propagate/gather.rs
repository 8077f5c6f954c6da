//! Takes in the transforms that have been written, in the way that suits how they lie.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use modoki_ecs::__private::prefetch;
use modoki_ecs::Entity;
use modoki_tasks::Pool;

use super::intake::Intake;
use super::nodes::AT_REST;
use super::{Memory, Pass};
use crate::Transform;
use crate::cache::{BLOCK, NONE};

/// In runs no longer than this the processor cannot see what is coming, so their rows are pooled
/// into batches, whose memory is asked for together.
const SHORT: usize = 8;
const BATCH: usize = 32;

impl Pass<'_> {
    /// Takes runs of neighbouring rows. Every loss of a transform has been noted.
    #[inline]
    pub(super) fn gather<'w>(
        &mut self,
        runs: impl Iterator<Item = (&'w [Entity], &'w [Transform])>,
    ) {
        let mut runs = runs.peekable();
        while let Some((entities, transforms)) = runs.peek().copied() {
            if entities.len() > SHORT {
                self.gather_run(entities, transforms);
                runs.next();
                continue;
            }
            let (mut batch, mut len) = ([(&entities[0], &transforms[0]); BATCH], 0);
            while let Some((entities, transforms)) =
                runs.next_if(|(entities, _)| entities.len() <= SHORT.min(BATCH - len))
            {
                for row in entities.iter().zip(transforms) {
                    prefetch(row.0, 1);
                    (batch[len], len) = (row, len + 1);
                }
            }
            self.gather_scattered(&batch[..len]);
        }
    }

    fn gather_run(&mut self, entities: &[Entity], transforms: &[Transform]) {
        let shared = self.sharing(entities.len());
        if let Some(left) =
            shared.and_then(|(pool, parts)| self.gather_on(pool, parts, entities, transforms))
        {
            let left: Vec<_> = left.iter().map(|&row| (&entities[row], &transforms[row])).collect();
            return left.chunks(BATCH).for_each(|batch| self.gather_scattered(batch));
        }
        let Memory { nodes, seating, marked, .. } = &mut *self.memory;
        let mut all = Intake::whole(self.poses, nodes, self.version);
        if all.take_run(entities, transforms, &mut |row| seating.queue(entities[row].id())) {
            self.has_changed = true;
            marked.note(entities.len(), entities.iter().map(|it| all.slot_of(*it)), all.marks());
        }
    }

    fn gather_scattered(&mut self, rows: &[(&Entity, &Transform)]) {
        let Memory { nodes, seating, marked, .. } = &mut *self.memory;
        let mut all = Intake::whole(self.poses, nodes, self.version);
        for &(entity, transform) in rows {
            prefetch(transform, 1);
            all.prefetch(all.slot_of(*entity) as usize);
        }
        for &(entity, transform) in rows {
            let slot = all.slot_of(*entity);
            match all.take(slot as usize, transform) {
                None => seating.queue(entity.id()),
                Some(AT_REST) => {}
                Some(_) => {
                    self.has_changed = true;
                    marked.note(1, [slot], all.marks());
                }
            }
        }
    }

    /// Gives each thread some rows, and the slots that theirs should be among. Returns the rows that
    /// are left over, or `None` if it did nothing because the slots are in another order.
    fn gather_on(
        &mut self,
        pool: &Pool,
        parts: usize,
        entities: &[Entity],
        transforms: &[Transform],
    ) -> Option<Vec<usize>> {
        let mut rest = Intake::whole(self.poses, &mut self.memory.nodes, self.version);
        let (slots, len) = (rest.slots, rest.marks().len());
        let size = entities.len().div_ceil(parts);
        let starts = (0..entities.len()).step_by(size);
        let slot_at = |row: usize| slots.get(entities.get(row)?.id() as usize).copied();
        // The first row of each part, and enough between them that a shuffle cannot pass by luck.
        let samples = starts.clone().flat_map(|start| (0..8).map(move |at| start + at * size / 8));
        let mut samples = samples.map(|row| slot_at(row).unwrap_or(NONE));
        if !samples.clone().is_sorted() || samples.all(|slot| slot == NONE) {
            return None;
        }
        let parts = starts.map(move |start| {
            let next = slot_at(start + size).filter(|&slot| slot != NONE);
            let end = next.map_or(len, |slot| slot as usize / BLOCK * BLOCK);
            (start..entities.len().min(start + size), rest.split_front(end - rest.first()))
        });
        let (has_changed, left) = (AtomicBool::new(false), Mutex::new(Vec::new()));
        pool.for_each(parts, |(rows, mut part)| {
            let (first, mut refused) = (rows.start, Vec::new());
            let (entities, transforms) = (&entities[rows.clone()], &transforms[rows]);
            let is_news = part.take_run(entities, transforms, &mut |row| refused.push(first + row));
            has_changed.fetch_or(is_news, Relaxed);
            left.lock().unwrap_or_else(PoisonError::into_inner).append(&mut refused);
        });
        self.has_changed |= has_changed.into_inner();
        self.memory.marked.stop_listing();
        let mut left = left.into_inner().unwrap_or_else(PoisonError::into_inner);
        left.sort_unstable();
        Some(left)
    }
}

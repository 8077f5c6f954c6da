//! One propagation. It works in numeric ids, and visits only what has moved.

use std::{mem, ptr};

use glam::{DAffine3, DVec3};
use modoki_ecs::__private::{child_ids, parent_id, prefetch};
use modoki_ecs::{Entity, EntityMap, Hierarchy, Warnings};

use crate::cache::{BLOCK, Owner};
use crate::local::{LocalPose, Shape, is_same};
use crate::poses::compose;
use crate::{Transform, WorldPoses};

/// Jobs that are taken off the stack together. None depends on another, so their loads overlap.
const BATCH: usize = 64;

/// How many poses before it is needed a pose's memory is asked for.
const LOOK_AHEAD: usize = 12;

/// What lasts from one pass to the next.
#[derive(Default)]
pub(crate) struct Memory {
    /// By numeric id, like the next two. A root's is not kept up, since its world matrix says all.
    locals: Vec<LocalPose>,
    shapes: Vec<Shape>,
    states: Vec<State>,
    warned: EntityMap<()>,
    // The rest is empty between passes, and is kept for its capacity.
    finished_parents: Vec<u32>,
    stale: Vec<u32>,
    climbed: Vec<u32>,
    jobs: Vec<Job>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// No entity with this id has a transform.
    Absent,
    Fresh,
    Stale,
    /// Fresh, and a climb has found that all its ancestors are.
    Clear,
    /// A climb has found a stale ancestor.
    Covered,
}

/// A pose to work out, under a parent whose own is final.
#[derive(Clone, Copy)]
struct Job {
    id: u32,
    parent: Option<u32>,
}

pub(crate) struct Pass<'a> {
    poses: &'a mut WorldPoses,
    memory: &'a mut Memory,
    hierarchy: &'a Hierarchy,
    warnings: &'a Warnings,
    /// The cache's version once this pass has changed it.
    version: u64,
    moved: bool,
    last_taken: u32,
}

impl<'a> Pass<'a> {
    pub(crate) fn new(
        poses: &'a mut WorldPoses,
        memory: &'a mut Memory,
        hierarchy: &'a Hierarchy,
        warnings: &'a Warnings,
    ) -> Self {
        let version = poses.version + 1;
        Self { poses, memory, hierarchy, warnings, version, moved: false, last_taken: 0 }
    }

    /// Notes that `entity` has lost its transform. All losses come before the other news.
    pub(crate) fn forget(&mut self, entity: Entity) {
        if self.poses.owner(entity).is_some() {
            self.poses.owners[entity.id() as usize].entity = None;
            self.poses.blocks_moved_at[entity.id() as usize / BLOCK] = self.version;
            self.memory.states[entity.id() as usize] = State::Absent;
            self.moved = true;
            for child in self.hierarchy.children(entity) {
                if self.poses.owner(child).is_some() {
                    self.mark_stale(child.id());
                }
            }
        }
    }

    /// Notes that `entity` has changed parents.
    pub(crate) fn take_move(&mut self, entity: Entity, transform: &Transform) {
        if self.poses.owner(entity).is_some() {
            self.take_whole(entity.id(), transform);
            self.mark_stale(entity.id());
        }
    }

    /// Notes that the transform of `entity` has been added or written. These come last.
    #[inline(always)]
    pub(crate) fn take_local(&mut self, entity: Entity, transform: &Transform) {
        let (id, at) = (entity.id(), entity.id() as usize);
        let (state, parent) = (self.state(id), parent_id(self.hierarchy, id));
        let is_in_order = mem::replace(&mut self.last_taken, id).wrapping_add(1) == id;
        if is_in_order {
            prefetch(ptr::from_ref(transform).wrapping_add(LOOK_AHEAD), 1);
            prefetch(self.memory.shapes.as_ptr().wrapping_add(at + LOOK_AHEAD), 1);
            self.prefetch_result(at + LOOK_AHEAD);
        }
        if state == State::Absent {
            self.admit(entity, transform);
        } else if state == State::Fresh && self.memory.shapes[at].fits(transform) {
            let is_done = match parent {
                None => self.slide_root(id, transform.position),
                Some(_) => is_same(self.memory.locals[at].position, transform.position),
            };
            if is_done {
                return;
            }
        }
        if parent.is_none() {
            self.memory.shapes[at] = Shape::of(transform);
            self.place(Job { id, parent }, transform.matrix());
            return self.note_children(id);
        }
        if is_in_order {
            prefetch(self.memory.locals.as_ptr().wrapping_add(at + LOOK_AHEAD), 1);
        }
        self.memory.locals[at].set(&mut self.memory.shapes[at], transform);
        // Under a parent that is finished, it can be finished too, while its data is at hand.
        if parent.is_some_and(|parent| !self.is_finished(parent)) {
            return self.mark_stale(id);
        }
        self.refresh(Job { id, parent });
        self.note_children(id);
    }

    /// Works out each stale pose once, and says whether the cache has changed.
    pub(crate) fn finish(mut self) -> bool {
        self.mark_unfinished_children();
        self.queue_highest_stale();
        // The jobs are a stack, so a batch's children come next, while it is still in cache.
        while !self.memory.jobs.is_empty() {
            let mut batch = [Job { id: 0, parent: None }; BATCH];
            let kept = self.memory.jobs.len().saturating_sub(BATCH);
            let batch = &mut batch[..self.memory.jobs.len() - kept];
            batch.copy_from_slice(&self.memory.jobs[kept..]);
            self.memory.jobs.truncate(kept);

            batch.reverse();

            batch.iter().take(LOOK_AHEAD).for_each(|&job| self.prefetch(job));
            self.queue_children(batch);
            for (at, &job) in batch.iter().enumerate() {
                if let Some(&later) = batch.get(at + LOOK_AHEAD) {
                    self.prefetch(later);
                }
                self.refresh(job);
            }
        }
        self.moved
    }

    #[inline(always)]
    fn state(&self, id: u32) -> State {
        self.memory.states.get(id as usize).copied().unwrap_or(State::Absent)
    }

    /// Whether this pass has worked its pose out.
    #[inline(always)]
    fn is_finished(&self, id: u32) -> bool {
        self.poses.owners.get(id as usize).is_some_and(|owner| owner.moved_at == self.version)
    }

    /// The parent, unless it has no transform and so ends the chain.
    #[inline(always)]
    fn posed_parent(&self, id: u32) -> Option<u32> {
        parent_id(self.hierarchy, id).filter(|&parent| self.state(parent) != State::Absent)
    }

    fn admit(&mut self, entity: Entity, transform: &Transform) {
        let at = entity.id() as usize;
        if at >= self.memory.states.len() {
            self.poses.owners.resize(at + 1, Owner::default());
            self.poses.matrices.resize(at + 1, DAffine3::IDENTITY);
            self.poses.blocks_moved_at.resize(at / BLOCK + 1, 0);
            self.memory.locals.resize(at + 1, LocalPose::IDENTITY);
            self.memory.shapes.resize(at + 1, Shape::IDENTITY);
            self.memory.states.resize(at + 1, State::Absent);
        }
        self.poses.owners[at].entity = Some(entity);
        self.memory.states[at] = State::Fresh;
        self.take_whole(entity.id(), transform);
    }

    /// Relies on nothing that is remembered, which may be a root's.
    fn take_whole(&mut self, id: u32, transform: &Transform) {
        self.memory.locals[id as usize] = LocalPose::of(transform);
        self.memory.shapes[id as usize] = Shape::of(transform);
    }

    #[inline(always)]
    fn mark_stale(&mut self, id: u32) {
        if mem::replace(&mut self.memory.states[id as usize], State::Stale) != State::Stale {
            self.memory.stale.push(id);
        }
    }

    /// Moves a root that has not turned or grown, without loading its local pose. Says whether the
    /// result was finite.
    #[inline(always)]
    fn slide_root(&mut self, id: u32, translation: DVec3) -> bool {
        let matrix = &mut self.poses.matrices[id as usize];
        if is_same(matrix.translation, translation) {
            return true;
        }
        let is_finite = compose(None, DAffine3 { translation, ..*matrix }).is_some();
        if is_finite {
            matrix.translation = translation;
            self.set_finished(id);
            self.note_children(id);
        }
        is_finite
    }

    #[inline(always)]
    fn note_children(&mut self, finished: u32) {
        if child_ids(self.hierarchy, finished).next().is_some() {
            self.memory.finished_parents.push(finished);
        }
    }

    fn mark_unfinished_children(&mut self) {
        for at in 0..self.memory.finished_parents.len() {
            for child in child_ids(self.hierarchy, self.memory.finished_parents[at]) {
                if self.state(child) != State::Absent && !self.is_finished(child) {
                    self.mark_stale(child);
                }
            }
        }
        self.memory.finished_parents.clear();
    }

    /// Queues the stale entities that have no stale ancestor, the first of them on top.
    fn queue_highest_stale(&mut self) {
        while let Some(id) = self.memory.stale.pop() {
            let parent = self.posed_parent(id);
            if self.state(id) == State::Stale && !self.is_at_or_below_stale(parent) {
                self.memory.jobs.push(Job { id, parent });
            }
        }
        for id in self.memory.climbed.drain(..) {
            self.memory.states[id as usize] = State::Fresh;
        }
    }

    /// It leaves its answer on the way, so no ancestor is climbed through twice in a pass.
    #[inline(always)]
    fn is_at_or_below_stale(&mut self, mut next: Option<u32>) -> bool {
        let path_start = self.memory.climbed.len();
        while let Some(id) = next.filter(|&id| self.state(id) == State::Fresh) {
            self.memory.climbed.push(id);
            next = self.posed_parent(id);
        }
        let is_covered = next.is_some_and(|id| self.state(id) != State::Clear);
        for &id in &self.memory.climbed[path_start..] {
            self.memory.states[id as usize] =
                if is_covered { State::Covered } else { State::Clear };
        }
        is_covered
    }

    /// Keeps the order of the stack, so that entities spawned in order are visited in order.
    fn queue_children(&mut self, batch: &[Job]) {
        let Memory { jobs, states, .. } = &mut *self.memory;
        let first = jobs.len();
        for &Job { id: parent, .. } in batch {
            for id in child_ids(self.hierarchy, parent) {
                if states.get(id as usize).is_some_and(|&state| state != State::Absent) {
                    jobs.push(Job { id, parent: Some(parent) });
                }
            }
        }
        jobs[first..].reverse();
    }

    #[inline(always)]
    fn prefetch(&self, Job { id, parent }: Job) {
        prefetch(self.memory.locals.as_ptr().wrapping_add(id as usize), 1);
        prefetch(self.poses.matrices.as_ptr().wrapping_add(parent.unwrap_or(id) as usize), 1);
        self.prefetch_result(id as usize);
    }

    #[inline(always)]
    fn prefetch_result(&self, at: usize) {
        let matrix = self.poses.matrices.as_ptr().wrapping_add(at);
        prefetch(matrix, 1);
        // A matrix can end in a third line.
        prefetch(matrix.wrapping_add(1).cast::<f64>().wrapping_sub(1), 1);
        prefetch(self.poses.owners.as_ptr().wrapping_add(at), 1);
    }

    #[inline(always)]
    fn refresh(&mut self, job: Job) {
        self.place(job, self.memory.locals[job.id as usize].matrix());
    }

    #[inline(always)]
    fn place(&mut self, Job { id, parent }: Job, local: DAffine3) {
        let at = id as usize;
        let above = parent.map(|parent| &self.poses.matrices[parent as usize]);
        match compose(above, local) {
            Some(matrix) => self.poses.matrices[at] = matrix,
            None => self.contain(id, parent),
        }
        self.set_finished(id);
    }

    #[inline(always)]
    fn set_finished(&mut self, id: u32) {
        self.poses.owners[id as usize].moved_at = self.version;
        self.poses.blocks_moved_at[id as usize / BLOCK] = self.version;
        self.memory.states[id as usize] = State::Fresh;
        self.moved = true;
    }

    #[cold]
    fn contain(&mut self, id: u32, parent: Option<u32>) {
        let above = parent.map(|parent| self.poses.matrices[parent as usize]);
        self.poses.matrices[id as usize] = above.unwrap_or_default();
        // Its matrix no longer has its shape, so it must not slide.
        self.memory.shapes[id as usize].spoil();
        if let Some(entity) = self.poses.owners[id as usize].entity
            && self.memory.warned.insert(entity, ()).is_none()
        {
            self.warnings.warn(format!(
                "{}: its Transform gives a pose that is NaN or infinite, so it stays at its parent's pose",
                self.hierarchy.describe(entity)
            ));
        }
    }
}

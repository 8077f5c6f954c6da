//! Brings the cache up to date, visiting only what has moved.

use glam::{DAffine3, DVec3};
use modoki_ecs::{
    Changed, Entity, Hierarchy, Query, Removed, Reparented, ResMut, SystemState, Warnings, World,
};

use crate::cache::Owner;
use crate::euler::{SinCos, sin_cos};
use crate::poses::compose;
use crate::{Transform, WorldPoses};

/// Updates the resource [`WorldPoses`] for every entity whose pose, or an ancestor's, has changed.
///
/// Its cost follows the number of such entities, so calling it again at once does nothing. It is
/// an exclusive system, and an app runs it at priorities 170 and 200.
pub fn propagate(world: &mut World) {
    if world.resource::<WorldPoses>().is_none() {
        world.insert_resource(WorldPoses::default());
        let inputs = SystemState::new(world).expect("propagation's parameters do not conflict");
        world.insert_resource(Propagator { inputs, memory: Memory::default() });
    }
    world.resource_scope(|world, Propagator { inputs, memory }: &mut Propagator| {
        let (changed, removed, reparented, mut poses, warnings) =
            inputs.get(world).expect("the cache is in the world that the state was made for");
        if changed.is_empty() && removed.is_empty() && reparented.is_empty() {
            return;
        }
        let (hierarchy, version) = (changed.hierarchy(), poses.version + 1);
        let mut pass =
            Pass { poses: poses.untracked(), memory, hierarchy, warnings, version, moved: false };
        removed.iter().for_each(|entity| pass.forget(entity));
        changed.iter().for_each(|(entity, transform)| pass.take_local(entity, transform));
        reparented.iter().for_each(|entity| pass.mark_stale(entity));
        pass.refresh_stale();
        if pass.moved {
            poses.version = version;
        }
    });
}

type Inputs<'w> = (
    Query<'w, (Entity, &'static Transform), Changed<Transform>>,
    Removed<'w, Transform>,
    Reparented<'w>,
    ResMut<'w, WorldPoses>,
    &'w Warnings,
);

struct Propagator {
    inputs: SystemState<Inputs<'static>>,
    memory: Memory,
}

#[derive(Default)]
struct Memory {
    /// By numeric id, like `flags`.
    locals: Vec<LocalPose>,
    flags: Vec<Flags>,
    // The rest is empty between passes, and is kept for its capacity.
    stale: Vec<Entity>,
    climbed: Vec<Entity>,
    parents: Vec<Entity>,
}

#[derive(Clone, Copy, Default)]
struct Flags {
    stale: bool,
    /// This pass has dealt with every stale entity from here up.
    climbed: bool,
    warned: bool,
}

/// A copy of a transform with its sines and cosines, which are taken again only for an angle that
/// has changed.
#[derive(Clone, Copy)]
struct LocalPose {
    transform: Transform,
    turn: SinCos,
}

impl LocalPose {
    const IDENTITY: Self =
        Self { transform: Transform::IDENTITY, turn: SinCos { sin: DVec3::ZERO, cos: DVec3::ONE } };

    #[inline(always)]
    fn set(&mut self, transform: &Transform) {
        for axis in 0..3 {
            if transform.rotation[axis] != self.transform.rotation[axis] {
                (self.turn.sin[axis], self.turn.cos[axis]) = sin_cos(transform.rotation[axis]);
            }
        }
        self.transform = *transform;
    }

    #[inline(always)]
    fn matrix(&self) -> DAffine3 {
        let Transform { position, scale, .. } = self.transform;
        DAffine3 { matrix3: self.turn.matrix(scale), translation: position }
    }
}

struct Pass<'a> {
    poses: &'a mut WorldPoses,
    memory: &'a mut Memory,
    hierarchy: &'a Hierarchy,
    warnings: &'a Warnings,
    version: u64,
    moved: bool,
}

#[inline(always)]
fn index(entity: Entity) -> usize {
    entity.id() as usize
}

impl Pass<'_> {
    #[inline(always)]
    fn has_pose(&self, entity: Entity) -> bool {
        self.poses.owner(entity).is_some()
    }

    /// The parent, unless it has no transform and so ends the chain.
    #[inline(always)]
    fn posed_parent(&self, entity: Entity) -> Option<Entity> {
        self.hierarchy.parent(entity).filter(|&parent| self.has_pose(parent))
    }

    fn forget(&mut self, entity: Entity) {
        if self.has_pose(entity) {
            self.poses.owners[index(entity)].entity = None;
            self.moved = true;
            self.hierarchy.children(entity).for_each(|child| self.mark_stale(child));
        }
    }

    #[inline(always)]
    fn take_local(&mut self, entity: Entity, transform: &Transform) {
        if !self.has_pose(entity) {
            self.admit(entity);
        } else if self.memory.locals[index(entity)].transform == *transform {
            return;
        }
        self.memory.locals[index(entity)].set(transform);
        if self.hierarchy.parent(entity).is_none()
            && self.hierarchy.children(entity).next().is_none()
        {
            // Nothing depends on it or comes before it, so it is done while its data is at hand.
            self.refresh(entity, None);
        } else {
            self.mark_stale(entity);
        }
    }

    fn admit(&mut self, entity: Entity) {
        let at = index(entity);
        if at >= self.poses.owners.len() {
            self.poses.owners.resize(at + 1, Owner::default());
            self.poses.matrices.resize(at + 1, DAffine3::IDENTITY);
            self.memory.locals.resize(at + 1, LocalPose::IDENTITY);
            self.memory.flags.resize(at + 1, Flags::default());
        }
        self.poses.owners[at].entity = Some(entity);
        self.memory.flags[at] = Flags::default();
    }

    #[inline(always)]
    fn mark_stale(&mut self, entity: Entity) {
        if self.has_pose(entity)
            && !std::mem::replace(&mut self.memory.flags[index(entity)].stale, true)
        {
            self.memory.stale.push(entity);
        }
    }

    fn refresh_stale(&mut self) {
        for at in 0..self.memory.stale.len() {
            let entity = self.memory.stale[at];
            if self.memory.flags[index(entity)].stale && self.has_pose(entity) {
                let top = self.highest_stale(entity);
                self.refresh_subtree(top);
            }
        }
        self.memory.stale.clear();
        for entity in self.memory.climbed.drain(..) {
            self.memory.flags[index(entity)].climbed = false;
        }
    }

    /// Starting there works each pose out once. No ancestor is climbed through twice in a pass.
    #[inline]
    fn highest_stale(&mut self, entity: Entity) -> Entity {
        let (mut top, mut below) = (entity, entity);
        while let Some(parent) = self.posed_parent(below) {
            let flags = &mut self.memory.flags[index(parent)];
            if std::mem::replace(&mut flags.climbed, true) {
                break;
            }
            if flags.stale {
                top = parent;
            }
            self.memory.climbed.push(parent);
            below = parent;
        }
        top
    }

    /// Breadth first, so that siblings share one load of their parent's matrix.
    fn refresh_subtree(&mut self, top: Entity) {
        let above = self.posed_parent(top).map(|parent| self.poses.matrices[index(parent)]);
        self.refresh(top, above.as_ref());
        self.memory.parents.push(top);
        let mut next = 0;
        while let Some(&parent) = self.memory.parents.get(next) {
            let above = self.poses.matrices[index(parent)];
            for child in self.hierarchy.children(parent) {
                if self.has_pose(child) {
                    self.refresh(child, Some(&above));
                    if self.hierarchy.children(child).next().is_some() {
                        self.memory.parents.push(child);
                    }
                }
            }
            next += 1;
        }
        self.memory.parents.clear();
    }

    #[inline(always)]
    fn refresh(&mut self, entity: Entity, parent: Option<&DAffine3>) {
        let at = index(entity);
        match compose(parent, self.memory.locals[at].matrix()) {
            Some(matrix) => self.poses.matrices[at] = matrix,
            None => self.contain(entity, parent),
        }
        self.poses.owners[at].moved_at = self.version;
        self.memory.flags[at].stale = false;
        self.moved = true;
    }

    #[cold]
    fn contain(&mut self, entity: Entity, parent: Option<&DAffine3>) {
        self.poses.matrices[index(entity)] = parent.copied().unwrap_or_default();
        if !std::mem::replace(&mut self.memory.flags[index(entity)].warned, true) {
            self.warnings.warn(format!(
                "{}: its Transform gives a pose that is NaN or infinite, so it stays at its parent's pose",
                self.hierarchy.describe(entity)
            ));
        }
    }
}

//! Brings the cache of world poses up to date.
//!
//! Each pose has a *slot* in a set of arrays, after its parent's. A pass has four steps:
//!
//! 1. [`gather`] copies the transforms that were written, marks their slots, and finishes roots.
//! 2. [`seating`] finds slots for the entities that are new, or under new ancestors.
//! 3. [`spread`] marks all that lies below a mark, and lists it in the order of the slots.
//! 4. [`sweep`] works the listed poses out, so it goes through memory once, and forwards.
//!
//! The first and the last step use several threads when they have enough to do. [`tidy`] sorts the
//! slots again when edits have scattered them.

mod gather;
mod holes;
mod intake;
mod lanes;
mod nodes;
mod seating;
mod spread;
mod sweep;
mod tidy;

use modoki_ecs::{
    Changed, Entity, EntityMap, Hierarchy, Query, Removed, Reparented, Res, ResMut, SystemState,
    Warnings, World,
};
use modoki_tasks::Pool;
use nodes::Nodes;
#[cfg(target_arch = "x86_64")]
pub(crate) use nodes::Shape;
use seating::Seating;
use spread::Marked;
use sweep::Bridges;

use crate::{Transform, WorldPoses};

/// The fewest poses that are worth handing to a thread. Tests use few, to meet every path.
const FEWEST_TO_SHARE: usize = if cfg!(test) { 16 } else { 8192 };

/// How many poses before it is needed a pose's memory is asked for.
const LOOK_AHEAD: usize = 12;

/// Updates the resource [`WorldPoses`] for every entity whose pose, or an ancestor's, has changed.
///
/// Its cost follows the number of such entities, so calling it again at once does nothing. It is
/// an exclusive system, and an app runs it at priorities 170 and 200.
///
/// If the world has a [`Pool`] as a resource, as an app's does, its threads help when 16,384 poses
/// or more have changed. The result is the same to the bit.
pub fn propagate(world: &mut World) {
    let resumed = world.resource_scope(|world, propagator: &mut Propagator| propagator.run(world));
    if resumed.flatten().is_none() {
        let mut propagator = Propagator::start(world);
        propagator.run(world).expect("it was made for this world and this cache");
        world.insert_resource(propagator);
    }
}

type Inputs<'w> = (
    Query<'w, (Entity, &'static Transform), Changed<Transform>>,
    Query<'w, &'static Transform>,
    Removed<'w, Transform>,
    Reparented<'w>,
    ResMut<'w, WorldPoses>,
    &'w Warnings,
    Option<Res<'w, Pool>>,
);

struct Propagator {
    inputs: SystemState<Inputs<'static>>,
    memory: Memory,
    /// The version that it left the cache at.
    version: u64,
}

/// What lasts from one pass to the next, if only for its capacity.
#[derive(Default)]
struct Memory {
    nodes: Nodes,
    seating: Seating,
    marked: Marked,
    bridges: Bridges,
    warned: EntityMap<()>,
}

struct Pass<'a> {
    poses: &'a mut WorldPoses,
    memory: &'a mut Memory,
    transforms: &'a Query<'a, &'static Transform>,
    hierarchy: &'a Hierarchy,
    warnings: &'a Warnings,
    pool: Option<&'a Pool>,
    /// The cache's version once this pass has changed it.
    version: u64,
    has_changed: bool,
}

impl Propagator {
    /// Empties the cache, which the first run then fills.
    fn start(world: &mut World) -> Self {
        let version = world.resource_or_default::<WorldPoses>().clear();
        let inputs = SystemState::new(world).expect("propagation's parameters do not conflict");
        Self { inputs, memory: Memory::default(), version }
    }

    /// `None` if it cannot go on from its last run: the cache has been removed or replaced, or
    /// the world is a staging world that has been swapped.
    fn run(&mut self, world: &mut World) -> Option<()> {
        let (changed, transforms, removed, reparented, mut poses, warnings, pool) =
            self.inputs.get(world).ok()?;
        if poses.version != self.version {
            return None;
        }
        let mut pass = Pass {
            poses: poses.untracked(),
            memory: &mut self.memory,
            transforms: &transforms,
            hierarchy: transforms.hierarchy(),
            warnings,
            pool: pool.as_deref(),
            version: self.version + 1,
            has_changed: false,
        };
        removed.iter().for_each(|entity| pass.forget(entity));
        pass.gather(changed.slices());
        reparented.iter().for_each(|entity| pass.unseat(entity));
        if pass.finish() {
            self.version += 1;
            poses.version = self.version;
        }
        Some(())
    }
}

impl<'a> Pass<'a> {
    /// Says whether the cache has changed.
    #[inline]
    fn finish(mut self) -> bool {
        self.seat_all();
        if self.has_changed {
            self.spread();
            self.sweep();
        }
        let swept = self.memory.marked.clear(&mut self.memory.nodes.marks);
        if self.has_changed {
            self.tidy_if_worth_it(swept);
        }
        self.has_changed
    }

    /// The pool, and how many parts to make, if this many poses are worth sharing out.
    #[inline]
    fn sharing(&self, poses: usize) -> Option<(&'a Pool, usize)> {
        let is_worth_it = cfg!(not(target_family = "wasm")) && poses >= 2 * FEWEST_TO_SHARE;
        let pool = self.pool.filter(|pool| is_worth_it && pool.parallelism() > 1)?;
        // More parts than threads, so that one that is held up leaves its share to the others.
        Some((pool, (poses / FEWEST_TO_SHARE).min(4 * pool.parallelism())))
    }

    #[cold]
    fn warn_not_finite(&mut self, entity: Entity) {
        if self.memory.warned.insert(entity, ()).is_none() {
            self.warnings.warn(format!(
                "{}: its Transform gives a pose that is NaN or infinite, so it stays at its parent's pose",
                self.hierarchy.describe(entity)
            ));
        }
    }
}

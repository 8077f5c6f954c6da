//! Gathers what has changed in a world, and hands it to a [`Pass`].

use modoki_ecs::{
    Changed, Entity, Query, Removed, Reparented, ResMut, SystemState, Warnings, World,
};

use crate::pass::{Memory, Pass};
use crate::{Transform, WorldPoses};

/// Updates the resource [`WorldPoses`] for every entity whose pose, or an ancestor's, has changed.
///
/// Its cost follows the number of such entities, so calling it again at once does nothing. It is
/// an exclusive system, and an app runs it at priorities 170 and 200.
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
);

struct Propagator {
    inputs: SystemState<Inputs<'static>>,
    memory: Memory,
    /// The version that it left the cache at.
    version: u64,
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
        let (changed, all, removed, reparented, mut poses, warnings) =
            self.inputs.get(world).ok()?;
        if poses.version != self.version {
            return None;
        }
        let hierarchy = changed.hierarchy();
        let mut pass = Pass::new(poses.untracked(), &mut self.memory, hierarchy, warnings);
        removed.iter().for_each(|entity| pass.forget(entity));
        for entity in &reparented {
            if let Ok(transform) = all.get(entity) {
                pass.take_move(entity, transform);
            }
        }
        for (entity, transform) in &changed {
            pass.take_local(entity, transform);
        }
        if pass.finish() {
            self.version += 1;
            poses.version = self.version;
        }
        Some(())
    }
}

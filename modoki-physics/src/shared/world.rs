//! The resource, and the life of the simulation behind it.

use std::cell::RefCell;

use modoki_ecs::{Entity, Tick, World};
use modoki_frame::Time;

use super::dim::{Collider, Joint, RigidBody};
use super::orders::Order;
use super::simulation::Simulation;
use crate::PhysicsLayers;

super::dim::named! {
    /// The simulation, as a resource: it pushes bodies, and answers questions about them.
    ///
    /// Pushes wait for the next step, so they work on a body that was spawned in this tick. They take a
    /// body or any collider that is part of it, and do nothing to one that is inactive or gone.
    ///
    /// Queries see the world as it was at the start of the tick, or from priority 175 on, after the step.
    #[derive(Default)]
    pub struct PhysicsWorld as PhysicsWorld2D or PhysicsWorld3D {
        /// `None` while the world has no body, collider or joint.
        pub(super) simulation: Option<Box<Simulation>>,
        pub(super) orders: Vec<(Entity, Order)>,
        /// Warnings from queries, which have no world to give them to.
        pub(super) complaints: RefCell<Vec<String>>,
        layers_seen: Tick,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Sync,
    Step,
}

fn has_parts(world: &World) -> bool {
    !world.query::<&Collider>().is_empty()
        || !world.query::<&RigidBody>().is_empty()
        || !world.query::<&Joint>().is_empty()
}

impl PhysicsWorld {
    /// The colliders that touch or overlap the collider on `entity`, or any that is part of its body.
    /// One that touches several parts comes once for each.
    pub fn touching(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.simulation.iter().flat_map(move |simulation| {
            simulation.parts_of(entity).flat_map(|part| simulation.ledger.partners(part))
        })
    }

    /// Whether two entities touch or overlap. Each may be a collider, or a body of several.
    pub fn are_touching(&self, a: Entity, b: Entity) -> bool {
        let body_of = |part| self.simulation.as_ref()?.body_of(part);
        self.touching(a).any(|other| other == b || body_of(other) == Some(b))
    }

    /// The entity of the body that `entity` is, or is a part of.
    pub fn body_of(&self, entity: Entity) -> Option<Entity> {
        self.simulation.as_ref()?.body_of(entity)
    }

    /// The mass of that body, in kilograms, once it is in the simulation.
    pub fn mass(&self, entity: Entity) -> Option<f64> {
        let simulation = self.simulation.as_ref()?;
        let body = simulation.bodies.get(simulation.body_of(entity)?)?;
        Some(simulation.rapier.bodies[body.handle].mass().into())
    }

    pub(super) fn forget(&mut self) {
        self.simulation = None;
        self.orders.clear();
    }

    pub(super) fn run(world: &mut World, stage: Stage) {
        let is_idle = |this: &Self| this.simulation.is_none() && this.orders.is_empty();
        if !world.resource().is_some_and(is_idle) || has_parts(world) {
            world.resource_scope(|world, this: &mut Self| this.update(world, stage));
        }
    }

    fn update(&mut self, world: &mut World, stage: Stage) {
        self.complaints.get_mut().drain(..).for_each(|complaint| world.warn(complaint));
        if let Some(mut old) = self.simulation.take_if(|it| it.swap_count != world.swap_count()) {
            old.ledger.leave_scene(world);
        }
        let simulation = self.simulation.get_or_insert_with(|| Box::new(Simulation::new(world)));
        if world.resource_changed_since::<PhysicsLayers>(self.layers_seen) {
            simulation.set_layers(world);
        }
        self.layers_seen = world.checkpoint();

        Order::teleport_all(&self.orders, world);
        simulation.sync(world);
        self.orders.drain(..).for_each(|(entity, order)| simulation.obey(world, entity, order));
        if stage == Stage::Step {
            simulation.step(world, world.resource().map_or(0.0, |time: &Time| time.delta));
            simulation.ledger.report(world);
        }
        simulation.changes.ignore_writes_so_far(world);
        if stage == Stage::Step && simulation.is_empty() && !has_parts(world) {
            self.simulation = None;
        }
    }
}

impl std::fmt::Debug for PhysicsWorld {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PhysicsWorld").finish_non_exhaustive()
    }
}

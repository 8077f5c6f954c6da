//! Tests through the public API.

mod changes;
mod hierarchy;
mod memory;
mod model;
mod queries;
mod reflection;
mod swap;
mod systems;

use crate::prelude::*;
use crate::{IntoSystem, System};

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
struct A(u32);

#[derive(Component, Clone, Debug, Default, PartialEq)]
struct B(String);

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
struct Tag;

/// A system that leaves its findings where a test can pick them up.
struct Probe(System);

#[derive(Default)]
struct Found(Vec<Entity>);

impl Probe {
    fn new<M>(world: &mut World, system: impl IntoSystem<M>) -> Self {
        world.insert_resource(Found::default());
        Self(System::new(world, system).unwrap())
    }

    /// Finds the entities that pass `F`.
    fn of<F: crate::QueryFilter>(world: &mut World) -> Self {
        Self::new(world, |query: Query<Entity, F>, mut found: ResMut<Found>| {
            found.0.extend(&query);
            assert_eq!(query.iter().count(), found.0.len());
            assert_eq!(query.slices().flatten().copied().collect::<Vec<_>>(), found.0);
            assert!(found.0.iter().all(|&entity| query.contains(entity)));
        })
    }

    fn of_removed<C: Component>(world: &mut World) -> Self {
        Self::new(world, |removed: Removed<C>, mut found: ResMut<Found>| found.0.extend(&removed))
    }

    fn run(&mut self, world: &mut World) -> Vec<Entity> {
        self.0.run(world).unwrap();
        std::mem::take(&mut world.resource_or_default::<Found>().0)
    }
}

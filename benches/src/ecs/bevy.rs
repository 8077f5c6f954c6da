use bevy_ecs::change_detection::ContiguousRef;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;

use super::components::{Body, Data, Facing, Health, Position, Velocity, body, hash};
use super::rounds::{COUNT, IDLE_RUNS, PASSES};
use super::{Ecs, Run, Style};
use crate::harness::{Checksum, Round};

type Bodies<'w, 's> = Query<'w, 's, (&'static mut Position, &'static Velocity)>;

fn by_for(mut bodies: Bodies) {
    for (mut position, velocity) in &mut bodies {
        position.advance(velocity);
    }
}

fn by_for_each(mut bodies: Bodies) {
    bodies.iter_mut().for_each(|(mut position, velocity)| position.advance(velocity));
}

fn in_parallel(mut bodies: Bodies) {
    bodies.par_iter_mut().for_each(|(mut position, velocity)| position.advance(velocity));
}

fn by_slices(mut bodies: Bodies) {
    for (mut positions, velocities) in bodies.contiguous_iter_mut().unwrap() {
        positions.iter_mut().zip(velocities).for_each(|(it, velocity)| it.advance(velocity));
    }
}

fn by_parallel_slices(mut bodies: Bodies) {
    bodies.contiguous_par_iter_mut().unwrap().for_each(|(mut positions, velocities)| {
        positions.iter_mut().zip(velocities).for_each(|(it, velocity)| it.advance(velocity));
    });
}

fn prepared<M>(world: &mut World, function: impl IntoSystem<(), (), M>) -> Run<World> {
    let mut system = IntoSystem::into_system(function);
    system.initialize(world);
    Box::new(move |world| system.run((), world).unwrap())
}

impl Ecs for World {
    type Entity = Entity;

    #[inline]
    fn spawn_one(&mut self, body: Body) -> Entity {
        self.spawn(body).id()
    }

    fn spawn_many(&mut self, bodies: impl ExactSizeIterator<Item = Body>) {
        self.spawn_batch(bodies);
    }

    #[inline]
    fn add(&mut self, entity: Entity, component: impl Data) {
        self.entity_mut(entity).insert(component);
    }

    #[inline]
    fn take<C: Data>(&mut self, entity: Entity) {
        self.entity_mut(entity).remove::<C>();
    }

    #[inline]
    fn destroy(&mut self, entity: Entity) {
        self.despawn(entity);
    }

    fn heal(&mut self, entity: Entity) {
        self.get_mut::<Health>(entity).unwrap().0 += 1;
    }

    fn movement(&mut self, style: Style) -> Run<Self> {
        match style {
            Style::For => prepared(self, by_for),
            Style::ForEach => prepared(self, by_for_each),
            Style::Slices => prepared(self, by_slices),
            Style::Parallel => prepared(self, in_parallel),
            Style::ParallelSlices => prepared(self, by_parallel_slices),
        }
    }

    fn lookup(&mut self, entities: Vec<Entity>) -> Run<Self, u64> {
        let mut state = SystemState::<Query<&Health>>::new(self);
        Box::new(move |world| {
            let query = state.get(world).unwrap();
            entities.iter().map(|&entity| u64::from(query.get(entity).unwrap().0)).sum()
        })
    }

    fn change_reader(&mut self) -> Run<Self, u64> {
        let mut state = SystemState::<Query<&Health, Changed<Health>>>::new(self);
        Box::new(move |world| state.get(world).unwrap().iter().map(|it| u64::from(it.0)).sum())
    }

    fn sum_of<C: Data>(&mut self, value: fn(&C) -> u32) -> u64 {
        // As an app does each frame. Without it, the log of removals grows for ever.
        self.clear_trackers();
        self.query::<&C>().iter(self).map(|it| u64::from(value(it))).sum()
    }

    fn hash_bodies(&mut self) -> u64 {
        let mut bodies = self.query::<(&Position, &Velocity, &Facing, &Health)>();
        bodies.iter(self).map(hash).fold(0, u64::wrapping_add)
    }
}

/// The changed query with nothing changed, for a component that opts in to summary ticks.
pub fn summary_ticks() -> Round {
    #[derive(Component)]
    #[component(summary_tick)]
    struct Health(u32);

    let mut world = World::new();
    world.spawn_batch((0..COUNT).map(body).map(|it| (it.0, it.1, it.2, Health(it.3.0))));
    let mut state = SystemState::<Query<Ref<Health>>>::new(&mut world);
    let mut read = move || -> u64 {
        let query = state.get(&world).unwrap();
        let tables = query.contiguous_iter().unwrap().map(ContiguousRef::split);
        tables
            .filter(|(_, ticks)| ticks.summary_tick_is_changed() != Some(false))
            .map(|(values, ticks)| {
                let changed = values.iter().zip(ticks.is_changed_iter()).filter(|(_, is)| *is);
                changed.map(|(health, _)| u64::from(health.0)).sum::<u64>()
            })
            .sum()
    };
    assert!(read() > 0, "the first run sees everything");
    Box::new(move |meter| {
        let mut pass = || meter.time(IDLE_RUNS, || (0..IDLE_RUNS).map(|_| read()).sum::<u64>());
        Checksum::Exact((0..PASSES).map(|_| pass()).sum())
    })
}

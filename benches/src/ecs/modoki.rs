use modoki_ecs::prelude::*;
use modoki_ecs::{System, SystemState};

use super::components::{Body, Data, Facing, Health, Position, Velocity, hash};
use super::{Ecs, Run, Style};

type Bodies<'w> = Query<'w, (&'static mut Position, &'static Velocity)>;

fn by_for(mut bodies: Bodies) {
    for (mut position, velocity) in &mut bodies {
        position.advance(velocity);
    }
}

fn by_for_each(mut bodies: Bodies) {
    bodies.iter_mut().for_each(|(mut position, velocity)| position.advance(velocity));
}

fn in_parallel(mut bodies: Bodies, pool: Res<Pool>) {
    bodies.par_iter_mut(&pool).for_each(|(mut position, velocity)| position.advance(velocity));
}

fn by_slices(mut bodies: Bodies) {
    for (positions, velocities) in bodies.slices_mut() {
        positions.iter_mut().zip(velocities).for_each(|(it, velocity)| it.advance(velocity));
    }
}

fn by_parallel_slices(mut bodies: Bodies, pool: Res<Pool>) {
    for (positions, velocities) in bodies.slices_mut() {
        let size = positions.len().div_ceil(4 * pool.parallelism());
        pool.for_each(
            positions.chunks_mut(size).zip(velocities.chunks(size)),
            |(part, velocities)| {
                part.iter_mut().zip(velocities).for_each(|(it, velocity)| it.advance(velocity));
            },
        );
    }
}

impl Ecs for World {
    type Entity = Entity;

    #[inline]
    fn spawn_one(&mut self, body: Body) -> Entity {
        self.spawn(body)
    }

    fn spawn_many(&mut self, bodies: impl ExactSizeIterator<Item = Body>) {
        self.spawn_batch(bodies);
    }

    #[inline]
    fn add(&mut self, entity: Entity, component: impl Data) {
        self.insert(entity, component).unwrap();
    }

    #[inline]
    fn take<C: Data>(&mut self, entity: Entity) {
        self.remove::<C>(entity);
    }

    #[inline]
    fn destroy(&mut self, entity: Entity) {
        self.despawn(entity);
    }

    fn heal(&mut self, entity: Entity) {
        self.get_mut::<Health>(entity).unwrap().0 += 1;
    }

    fn movement(&mut self, style: Style) -> Run<Self> {
        self.insert_resource(crate::harness::modoki_pool());
        let system = match style {
            Style::For => System::new(self, by_for),
            Style::ForEach => System::new(self, by_for_each),
            Style::Slices => System::new(self, by_slices),
            Style::Parallel => System::new(self, in_parallel),
            Style::ParallelSlices => System::new(self, by_parallel_slices),
        };
        let mut system = system.unwrap();
        Box::new(move |world| system.run(world).unwrap())
    }

    fn lookup(&mut self, entities: Vec<Entity>) -> Run<Self, u64> {
        let mut state = SystemState::<Query<&Health>>::new(self).unwrap();
        Box::new(move |world| {
            let query = state.get(world).unwrap();
            entities.iter().map(|&entity| u64::from(query.get(entity).unwrap().0)).sum()
        })
    }

    fn change_reader(&mut self) -> Run<Self, u64> {
        let mut state = SystemState::<Query<&Health, Changed<Health>>>::new(self).unwrap();
        Box::new(move |world| state.get(world).unwrap().iter().map(|it| u64::from(it.0)).sum())
    }

    fn sum_of<C: Data>(&mut self, value: fn(&C) -> u32) -> u64 {
        self.query::<&C>().iter().map(|it| u64::from(value(it))).sum()
    }

    fn hash_bodies(&mut self) -> u64 {
        let bodies = self.query::<(&Position, &Velocity, &Facing, &Health)>();
        bodies.iter().map(hash).fold(0, u64::wrapping_add)
    }
}

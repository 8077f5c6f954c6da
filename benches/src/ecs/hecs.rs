use hecs::{ChangeTracker, Entity, PreparedQuery, World};

use super::components::{Body, Data, Facing, Health, Position, Velocity, hash};
use super::{Ecs, Run, Style};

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
        self.insert_one(entity, component).unwrap();
    }

    #[inline]
    fn take<C: Data>(&mut self, entity: Entity) {
        self.remove_one::<C>(entity).unwrap();
    }

    #[inline]
    fn destroy(&mut self, entity: Entity) {
        self.despawn(entity).unwrap();
    }

    fn heal(&mut self, entity: Entity) {
        self.query_one_mut::<&mut Health>(entity).unwrap().0 += 1;
    }

    fn movement(&mut self, style: Style) -> Run<Self> {
        match style {
            Style::For => Box::new(|world| {
                for (position, velocity) in world.query_mut::<(&mut Position, &Velocity)>() {
                    position.advance(velocity);
                }
            }),
            Style::ForEach | Style::Parallel => {
                let mut bodies = PreparedQuery::<(&mut Position, &Velocity)>::new();
                Box::new(move |world| {
                    bodies.query_mut(world).for_each(|(it, velocity)| it.advance(velocity));
                })
            }
            Style::Slices | Style::ParallelSlices => Box::new(|world| {
                for table in world.archetypes() {
                    let columns = table.get::<&mut Position>().zip(table.get::<&Velocity>());
                    if let Some((mut positions, velocities)) = columns {
                        let pairs = positions.iter_mut().zip(velocities.iter());
                        pairs.for_each(|(it, velocity)| it.advance(velocity));
                    }
                }
            }),
        }
    }

    fn lookup(&mut self, entities: Vec<Entity>) -> Run<Self, u64> {
        Box::new(move |world| {
            let view = world.view_mut::<&Health>();
            entities.iter().map(|&entity| u64::from(view.get(entity).unwrap().0)).sum()
        })
    }

    /// hecs records no writes; its tracker compares each value with a copy.
    fn change_reader(&mut self) -> Run<Self, u64> {
        let mut tracker = ChangeTracker::<Health>::new();
        Box::new(move |world| {
            tracker.track(world).changed().map(|(_, _, health)| u64::from(health.0)).sum()
        })
    }

    fn sum_of<C: Data>(&mut self, value: fn(&C) -> u32) -> u64 {
        self.query_mut::<&C>().into_iter().map(|it| u64::from(value(it))).sum()
    }

    fn hash_bodies(&mut self) -> u64 {
        let bodies = self.query_mut::<(&Position, &Velocity, &Facing, &Health)>();
        bodies.into_iter().map(hash).fold(0, u64::wrapping_add)
    }
}

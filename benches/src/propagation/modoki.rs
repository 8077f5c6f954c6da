use modoki_ecs::prelude::*;
use modoki_transform::glam::DVec3;
use modoki_transform::{Transform, WorldPoses, propagate};

use super::Scene;
use super::forest::Pose;

struct Velocity(DVec3);

impl Component for Velocity {}

fn widen(vector: [f32; 3]) -> DVec3 {
    vector.map(f64::from).into()
}

pub fn new() -> World {
    let mut world = World::new();
    world.insert_resource(crate::harness::modoki_pool());
    world
}

fn pool(world: &World) -> Pool {
    world.resource::<Pool>().unwrap().clone()
}

impl Scene for World {
    type Entity = Entity;

    fn spawn(&mut self, pose: Pose, parent: Option<Entity>) -> Entity {
        let transform = Transform::from_position(widen(pose.position))
            .with_rotation(widen(pose.rotation))
            .with_scale(widen([pose.scale; 3]));
        match parent {
            Some(parent) => self.spawn((transform, ChildOf(parent))),
            None => self.spawn(transform),
        }
    }

    fn despawn(&mut self, entity: Entity) {
        self.despawn(entity);
    }

    fn set_parent(&mut self, child: Entity, parent: Entity) {
        self.set_parent(child, parent).unwrap();
    }

    fn set_velocity(&mut self, entity: Entity, velocity: [f32; 3]) {
        self.insert(entity, Velocity(widen(velocity))).unwrap();
    }

    fn shift(&mut self, entities: &[Entity], distance: f32) {
        let mut transforms = self.query_mut::<&mut Transform>();
        for &entity in entities {
            transforms.get_mut(entity).unwrap().position.x += f64::from(distance);
        }
    }

    fn turn(&mut self, entities: &[Entity], angle: f32) {
        let mut transforms = self.query_mut::<&mut Transform>();
        for &entity in entities {
            transforms.get_mut(entity).unwrap().rotation.z += f64::from(angle);
        }
    }

    fn turn_all(&mut self, angle: f32) {
        let (pool, mut transforms) = (pool(self), self.query_mut::<&mut Transform>());
        transforms.par_iter_mut(&pool).for_each(|mut it| it.rotation.z += f64::from(angle));
    }

    fn fly(&mut self, step: f32) {
        let (pool, mut bodies) = (pool(self), self.query_mut::<(&mut Transform, &Velocity)>());
        bodies.par_iter_mut(&pool).for_each(|(mut transform, velocity)| {
            transform.position += velocity.0 * f64::from(step);
        });
    }

    fn propagate(&mut self) {
        propagate(self);
    }

    fn locate(&self, entity: Entity, point: [f32; 3]) -> [f32; 3] {
        let pose = self.resource::<WorldPoses>().unwrap().get(entity).unwrap();
        pose.transform_point3(widen(point)).as_vec3().into()
    }
}

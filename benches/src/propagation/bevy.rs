use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_math::{EulerRot, Quat, Vec3};
use bevy_transform::prelude::*;
use bevy_transform::systems::{
    mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms,
};

use super::Scene;
use super::forest::Pose;

#[derive(Component)]
struct Velocity(Vec3);

pub struct BevyScene {
    world: World,
    schedule: Schedule,
    transforms: QueryState<&'static mut Transform>,
    bodies: QueryState<(&'static mut Transform, &'static Velocity)>,
}

/// The systems of Bevy's `TransformPlugin`, in its order.
pub fn new(optimizations: StaticTransformOptimizations) -> BevyScene {
    let (mut world, mut schedule) = (World::new(), Schedule::default());
    world.insert_resource(optimizations);
    // The systems are a chain, so the parallel executor would only add its overhead.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems(
        (mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms).chain(),
    );
    BevyScene { transforms: world.query(), bodies: world.query(), world, schedule }
}

impl Scene for BevyScene {
    type Entity = Entity;

    fn spawn(&mut self, pose: Pose, parent: Option<Entity>) -> Entity {
        let [x, y, z] = pose.rotation;
        let transform = Transform::from_translation(pose.position.into())
            .with_rotation(Quat::from_euler(EulerRot::XYZ, x, y, z))
            .with_scale(Vec3::splat(pose.scale));
        match parent {
            Some(parent) => self.world.spawn((transform, ChildOf(parent))).id(),
            None => self.world.spawn(transform).id(),
        }
    }

    fn despawn(&mut self, entity: Entity) {
        self.world.despawn(entity);
    }

    fn set_parent(&mut self, child: Entity, parent: Entity) {
        self.world.entity_mut(child).insert(ChildOf(parent));
    }

    fn set_velocity(&mut self, entity: Entity, velocity: [f32; 3]) {
        self.world.entity_mut(entity).insert(Velocity(velocity.into()));
    }

    fn shift(&mut self, entities: &[Entity], distance: f32) {
        let mut transforms = self.transforms.query_mut(&mut self.world);
        for &entity in entities {
            transforms.get_mut(entity).unwrap().translation.x += distance;
        }
    }

    fn turn(&mut self, entities: &[Entity], angle: f32) {
        let mut transforms = self.transforms.query_mut(&mut self.world);
        let turn = Quat::from_rotation_z(angle);
        for &entity in entities {
            transforms.get_mut(entity).unwrap().rotate_local(turn);
        }
    }

    fn turn_all(&mut self, angle: f32) {
        let turn = Quat::from_rotation_z(angle);
        self.transforms.par_iter_mut(&mut self.world).for_each(|mut it| it.rotate_local(turn));
    }

    fn fly(&mut self, step: f32) {
        let bodies = self.bodies.par_iter_mut(&mut self.world);
        bodies.for_each(|(mut transform, velocity)| transform.translation += velocity.0 * step);
    }

    fn propagate(&mut self) {
        self.schedule.run(&mut self.world);
        self.world.clear_trackers();
    }

    fn locate(&self, entity: Entity, point: [f32; 3]) -> [f32; 3] {
        self.world.get::<GlobalTransform>(entity).unwrap().transform_point(point.into()).into()
    }
}

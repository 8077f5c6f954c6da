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
    takes_slices: bool,
    transforms: QueryState<&'static mut Transform>,
    bodies: QueryState<(&'static mut Transform, &'static Velocity)>,
}

/// The systems of Bevy's `TransformPlugin`, in its order.
pub fn new(skips_static: bool, takes_slices: bool) -> BevyScene {
    let (mut world, mut schedule) = (World::new(), Schedule::default());
    world.insert_resource(match skips_static {
        true => StaticTransformOptimizations::Enabled,
        false => StaticTransformOptimizations::Disabled,
    });
    // The systems are a chain, so the parallel executor would only add its overhead.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems(
        (mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms).chain(),
    );
    BevyScene { transforms: world.query(), bodies: world.query(), world, schedule, takes_slices }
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
        let mut transforms = self.transforms.query_mut(&mut self.world);
        if self.takes_slices {
            let slices = transforms.contiguous_par_iter_mut().unwrap();
            slices.for_each(|mut slice| slice.iter_mut().for_each(|it| it.rotate_local(turn)));
        } else {
            transforms.par_iter_mut().for_each(|mut it| it.rotate_local(turn));
        }
    }

    fn fly(&mut self, step: f32) {
        let mut bodies = self.bodies.query_mut(&mut self.world);
        let fly = |it: &mut Transform, velocity: &Velocity| it.translation += velocity.0 * step;
        if self.takes_slices {
            bodies.contiguous_par_iter_mut().unwrap().for_each(|(mut slice, velocities)| {
                slice.iter_mut().zip(velocities).for_each(|(it, velocity)| fly(it, velocity));
            });
        } else {
            bodies.par_iter_mut().for_each(|(mut it, velocity)| fly(&mut it, velocity));
        }
    }

    fn propagate(&mut self) {
        self.schedule.run(&mut self.world);
        self.world.clear_trackers();
    }

    fn locate(&self, entity: Entity, point: [f32; 3]) -> [f32; 3] {
        self.world.get::<GlobalTransform>(entity).unwrap().transform_point(point.into()).into()
    }
}

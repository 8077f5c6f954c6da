//! Each test runs in both dimensions, in the XY plane, in metres, with Y up.

mod bad_data;
mod bodies;
mod characters;
mod events;
mod joints;
mod queries;
mod random;

use glam::DVec2;
use modoki_ecs::prelude::*;
use modoki_ecs::{Bundle, ResMut};
use modoki_frame::{App, Phase, Priority, Time};
use modoki_transform::{Poses, Transform};

pub(in super::super) use self::rig::{Rig, near};
use super::collision::Collision;
use super::dim::tests::{METER, at, ball, block, capsule, flat, probe, spin, v};
use super::dim::{
    Collider, Controller, DVector, Joint, JointType, OnCollision, RigidBody, Settings, UP,
};
use super::plugin::PhysicsPlugin;
use super::world::PhysicsWorld;
use crate::{BodyType, PhysicsFilter, PhysicsLayers};

/// Turned to the left by `angle`.
fn tilted(transform: Transform, angle: f64) -> Transform {
    transform.with_rotation([0.0, 0.0, angle * f64::from(UP.y)])
}

mod rig {
    use super::*;

    #[track_caller]
    pub(in super::super::super) fn near(actual: f64, expected: f64, tolerance: f64) {
        assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
    }

    pub(in super::super::super) struct Rig {
        pub(crate) app: App,
        /// All so far.
        pub(crate) events: Vec<Collision>,
    }

    impl Rig {
        pub(crate) fn new() -> Self {
            let mut app = App::new();
            app.add_plugin(modoki_input::InputPlugin).add_plugin(PhysicsPlugin {});
            Self { app, events: Vec::new() }
        }

        /// With a floor whose top is at 0.
        pub(crate) fn with_floor() -> (Self, Entity) {
            let mut rig = Self::new();
            let floor = rig.spawn((at(0.0, -1.0), block(50.0, 1.0)));
            (rig, floor)
        }

        pub(crate) fn weightless() -> Self {
            let mut rig = Self::new();
            rig.spawn(Settings::default().with_gravity(DVector::ZERO));
            rig
        }

        pub(crate) fn world(&mut self) -> &mut World {
            self.app.world_mut()
        }

        pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
            self.world().spawn(bundle)
        }

        pub(crate) fn get<C: Component + Clone>(&self, entity: Entity) -> C {
            self.app.world().get::<C>(entity).unwrap().clone()
        }

        pub(crate) fn edit<C: Component>(&mut self, entity: Entity) -> Mut<'_, C> {
            self.world().get_mut(entity).unwrap()
        }

        pub(crate) fn physics(&mut self) -> ResMut<'_, PhysicsWorld> {
            self.world().resource_mut().unwrap()
        }

        pub(crate) fn run(&mut self, ticks: u32) -> &mut Self {
            for _ in 0..ticks {
                self.app.tick();
                self.world().publish_events();
                self.events.extend(self.app.world().events::<Collision>());
            }
            self
        }

        /// In the world.
        pub(crate) fn place(&self, entity: Entity) -> DVec2 {
            let position = self.app.world().world_position(entity).unwrap();
            DVec2::new(position.x, position.y * f64::from(UP.y)) / METER
        }

        pub(crate) fn velocity(&self, entity: Entity) -> DVec2 {
            flat(self.get::<RigidBody>(entity).velocity)
        }

        pub(crate) fn warnings(&self) -> Vec<String> {
            self.app.world().warnings().to_vec()
        }

        /// The phases of all events between the two.
        pub(crate) fn phases(&self, a: Entity, b: Entity) -> Vec<Phase> {
            let between = self.events.iter().filter_map(|event| event.seen_from(a));
            between.filter(|event| event.other == b).map(|event| event.phase).collect()
        }
    }
}

//! Rigid bodies, joints and character controllers, in 2D and 3D. It needs no window or GPU.
//!
//! ```
//! # #[cfg(feature = "3d")] {
//! use modoki_frame::App;
//! use modoki_physics::{Collider3D, PhysicsPlugin3D, RigidBody3D};
//! use modoki_transform::Transform;
//!
//! let mut app = App::new();
//! app.add_plugin(PhysicsPlugin3D);
//! let world = app.world_mut();
//! world.spawn((Transform::from_xyz(0.0, -1.0, 0.0), Collider3D::cuboid([10.0, 1.0, 10.0])));
//! let ball = world.spawn((Transform::from_xyz(0.0, 3.0, 0.0), RigidBody3D::dynamic(), Collider3D::sphere(0.5)));
//! for _ in 0..120 {
//!     app.tick();
//! }
//! let height = app.world().get::<Transform>(ball).map(|transform| transform.position.y);
//! assert!(height.is_some_and(|height| (height - 0.5).abs() < 0.01));
//! # }
//! ```
//!
//! The components are the truth: write one, and the simulation follows. Each type has a twin for the
//! other dimension.
//!
//! | to | see |
//! |---|---|
//! | make something move, or stand in the way | `RigidBody2D`, `Collider2D` |
//! | tie two bodies together | `Joint2D` |
//! | walk and jump | `CharacterController2D` |
//! | push bodies, and cast rays and shapes | the resource `PhysicsWorld2D` |
//! | learn what has met | the event `Collision2D`, or `OnCollision2D` for actions |
//! | set gravity, and what meets what | `Physics2D`, `PhysicsLayers` |
//!
//! | feature | adds |
//! |---|---|
//! | `2d`, `3d` (default) | that dimension |
//! | `cross-platform-determinism` | the same results on every platform, and not only in every run |
#![forbid(unsafe_code)]
#![cfg(any(feature = "2d", feature = "3d"))]

mod check;
mod components;
#[cfg(feature = "2d")]
mod dim2;
#[cfg(feature = "3d")]
mod dim3;
mod filter;
mod layers;

pub use components::{BodyType, CharacterMode};
#[cfg(feature = "2d")]
pub use components::{
    CharacterController2D, Collider2D, ColliderShape2D, Joint2D, JointType2D, OnCollision2D,
    Physics2D, RigidBody2D,
};
#[cfg(feature = "3d")]
pub use components::{
    CharacterController3D, Collider3D, ColliderShape3D, Joint3D, JointType3D, OnCollision3D,
    Physics3D, RigidBody3D,
};
#[cfg(feature = "2d")]
pub use dim2::{
    Collision2D, Contact2D, Contour, Hit2D, PhysicsPlugin2D, PhysicsWorld2D, Points, Probe2D,
    collider_outline as collider_outline_2d,
};
#[cfg(feature = "3d")]
pub use dim3::{
    ColliderMeshAsset, Collision3D, CollisionMesh, Contact3D, Hit3D, PhysicsPlugin3D,
    PhysicsWorld3D, Probe3D, collider_outline as collider_outline_3d,
};
pub use filter::PhysicsFilter;
pub use layers::{PhysicsLayers, PhysicsLayersError};

/// As a resource: whether each solid enter also puts `@contact` in the journal, with its point, normal
/// and speed. The engine turns it on in headless runs, tests and replays.
#[derive(modoki_ecs::Setters, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct JournalContacts {
    /// It is off at first.
    pub enabled: bool,
}

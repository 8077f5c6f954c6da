//! Double-precision poses, and their incremental propagation through a hierarchy. It needs no
//! window, GPU or frame loop.
//!
//! ```
//! # #[cfg(feature = "ecs")] {
//! use modoki_ecs::{ChildOf, World};
//! use modoki_transform::{Poses, Transform, WorldPoses, glam::DVec3, propagate};
//!
//! let mut world = World::new();
//! let ship = world.spawn(Transform::from_xyz(100.0, 0.0, 0.0).with_scale(DVec3::splat(2.0)));
//! let mast = world.spawn((ChildOf(ship), Transform::from_xyz(0.0, 3.0, 0.0)));
//!
//! // A getter is always fresh.
//! assert_eq!(world.world_position(mast), Ok(DVec3::new(100.0, 6.0, 0.0)));
//!
//! // The cache is for loops over many entities, and is as fresh as the last `propagate`.
//! propagate(&mut world);
//! let cached = world.resource::<WorldPoses>().and_then(|poses| poses.get(mast));
//! assert_eq!(cached, world.world_matrix(mast).ok());
//! # }
//! ```
//!
//! - **Write the `Transform`, and that is all.** It is relative to the parent. There is nothing to
//!   announce or refresh.
//! - **World = parent's world × local**, as affine matrices, so shear survives. A parent without a
//!   `Transform` ends the chain: its children are placed in world space.
//! - **Getters or cache.** The methods of `Poses` walk up the hierarchy each time. `WorldPoses`
//!   answers in O(1); in an app it is updated at priorities 170 and 200, so between the two it
//!   lacks what physics has done. When both are fresh they agree to the bit.
//! - **A pose that is not finite does not spread.** The entity takes its parent's world pose, and
//!   propagation warns once.
//! - Sines and cosines are worked out in plain arithmetic, so results are the same on every platform.
//!
//! With default features off, the crate is [`Transform`] and its maths, with no ECS.

#[cfg(feature = "ecs")]
mod blend;
#[cfg(feature = "ecs")]
mod cache;
mod decompose;
mod dial;
mod euler;
#[cfg(all(feature = "ecs", target_arch = "x86_64"))]
mod four;
pub mod math;
#[cfg(feature = "ecs")]
mod parent_watch;
#[cfg(feature = "ecs")]
mod poses;
#[cfg(feature = "ecs")]
mod propagate;
#[cfg(feature = "ecs")]
mod steps;
#[cfg(test)]
mod tests;
mod transform;

#[cfg(feature = "ecs")]
pub use blend::Teleports;
#[cfg(feature = "ecs")]
pub use cache::WorldPoses;
pub use decompose::SingularParent;
pub use glam;
#[cfg(feature = "ecs")]
pub use poses::{PoseError, Poses, PosesMut, set_parent_in_place};
#[cfg(feature = "ecs")]
pub use propagate::propagate;
pub use transform::Transform;

/// For Modoki's own crates. Outside the stability promise.
#[cfg(feature = "ecs")]
#[doc(hidden)]
pub mod __private {
    pub use crate::blend::{BlendStamp, BlendedPoses, PreviousPoses};
    pub use crate::euler::angles_of;
    pub use crate::parent_watch::ParentWatch;
    pub use crate::steps::{Step, follow_steps};
}

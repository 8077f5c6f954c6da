//! Runs a world: the [`App`], its pipeline of systems, fixed time steps and the frame driver.
//! It knows no window and no GPU.
//!
//! ```
//! use modoki_ecs::prelude::*;
//! use modoki_frame::{App, Priority, Time};
//! use modoki_transform::Transform;
//!
//! fn fall(mut bodies: Query<&mut Transform>, time: Res<Time>) {
//!     for mut transform in &mut bodies {
//!         transform.position.y -= 2.0 * time.delta;
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_system(Priority::GAME, fall);
//! let stone = app.world_mut().spawn(Transform::default());
//! for _ in 0..60 {
//!     app.tick();
//! }
//! let height = app.world().get::<Transform>(stone).map(|transform| transform.position.y);
//! assert!(height.is_some_and(|height| (height + 2.0).abs() < 1e-9));
//! ```
//!
//! A **tick** runs every system once, by [`Priority`], and moves [`Time`] on by one fixed step. A
//! **frame** runs the ticks that are due by the [`Clock`], and then the other frame callbacks,
//! such as renderers. Systems never see the clock, so a run does not depend on the frame rate.
#![forbid(unsafe_code)]

mod app;
mod clock;
mod driver;
mod failure;
mod pipeline;
mod priority;
mod rng;
mod rotate;
mod simulation;
mod system_config;
#[cfg(test)]
mod tests;
mod time;
mod viewport;

pub use app::{App, Plugin, SetupError};
pub use clock::{Clock, ManualClock, SystemClock};
pub use driver::{Frame, FrameDriver};
pub use priority::{FramePriority, Priority};
pub use rng::Rng;
pub use rotate::{Axis, Paused, Rotate3D};
pub use system_config::{IntoSystemConfig, SystemConfig, SystemName};
pub use time::{PlayState, Time};
pub use viewport::Viewport;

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
//!
//! | game code that | is a |
//! |---|---|
//! | runs in every tick | system: [`App::add_system`] |
//! | answers to events | [`Manager`], with [`Action`]s and [`Jobs`] |
//! | holds what the UI shows | [`Store`]: [`App::add_store`], [`NamedValues`] |
//! | mirrors a store into entities | projection: [`App::add_projection`] |
//! | wraps a platform | [`Service`] |
#![forbid(unsafe_code)]

mod action;
mod action_spec;
mod app;
mod boundary;
mod clock;
mod crossing;
mod driver;
mod failure;
mod game_store;
mod hash;
mod jobs;
mod journal;
mod manager;
mod managers;
mod missing;
mod order;
mod owned;
mod pairs;
mod pipeline;
mod priority;
mod rng;
mod rotate;
mod runner;
mod scene;
mod service;
mod setup_error;
mod simulation;
mod source;
mod stores;
mod system_config;
#[cfg(test)]
mod tests;
mod time;
mod timer;
mod unread;
mod values;
mod viewport;

pub use action::{Action, ActionError, Actions};
pub use action_spec::ActionSpec;
pub use app::{App, Plugin};
pub use clock::{Clock, ManualClock, SystemClock};
pub use crossing::{Crossing, Phase};
pub use driver::Frame;
pub use failure::{Failure, Role};
pub use game_store::{FontStatus, GameState};
pub use hash::StateHash;
pub use jobs::{Job, Jobs};
pub use journal::{Journal, JournalEntry, Level};
pub use manager::{Manager, ManagerSpec, Scope};
pub use modoki_store::Store;
pub use modoki_tasks::Progress;
pub use priority::{FramePriority, Priority};
pub use rng::Rng;
pub use rotate::{Axis, Paused, Rotate3D};
pub use scene::CurrentScene;
pub use service::Service;
pub use setup_error::SetupError;
pub use system_config::{IntoSystemConfig, SystemConfig, SystemName};
pub use time::{PlayState, Time};
pub use timer::{DespawnAfter, Timer, TimerId, Timers};
pub use values::{NameError, NamedValues};
pub use viewport::{Insets, Viewport};

/// For Modoki's own crates. Outside the stability promise.
#[doc(hidden)]
pub mod __private {
    pub use crate::action::with_origin;
    pub use crate::app::{attach_loader, attach_tape, replay_jobs, work_on_jobs};
    pub use crate::boundary::{Arrival, Tape};
    pub use crate::crossing::{CrossingActions, Party};
    pub use crate::failure::catch;
    pub use crate::missing::explain_missing;
    pub use crate::pairs::Pairs;
    pub use crate::scene::{Loading, SceneLoader};
    pub use crate::unread::UnreadFields;
    pub use crate::values::{Home, StoreChanges, peek_value};
}

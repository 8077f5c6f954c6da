//! An ECS game engine for 2D and 3D games, whose runs repeat exactly.
//!
//! A game is a project folder of scenes, and a small crate that adds components and systems:
//!
//! ```
//! use modoki::prelude::*;
//!
//! /// Turns an entity about its Y axis.
//! #[derive(Component, Clone, Default)]
//! struct Spin {
//!     /// Radians per second.
//!     #[field(range = -10.0..=10.0)]
//!     speed: f64,
//! }
//!
//! fn spin(mut spinners: Query<(&mut Transform, &Spin)>, time: Res<Time>) {
//!     for (mut transform, spin) in &mut spinners {
//!         transform.rotation.y += spin.speed * time.delta;
//!     }
//! }
//!
//! fn game() -> Game {
//!     Game::new("spinner").setup(|app| {
//!         app.register::<Spin>().add_system(Priority::GAME, spin);
//!     })
//! }
//!
//! // A test runs it with no window. Here it spawns the entity that a scene would have.
//! let mut test = Harness::new(&game())?;
//! let top = (Named::new("Top"), Transform::default(), Spin { speed: 2.0 });
//! test.app_mut().world_mut().spawn(top);
//! test.step(60)?;
//! assert!((test.get::<Transform>("Top")?.rotation.y - 2.0).abs() < 1e-9);
//! # TestResult::Ok(())
//! ```
//!
//! Its program is one call, to [`run`]: `fn main() -> ExitCode { modoki::run(game()) }`.
//!
//! Each module here is a crate of its own, and works without the others.
//!
//! | feature | adds |
//! |---|---|
//! | `2d` (default) | shapes and canvases |
//! | `3d` (default) | cameras, lights and meshes |
//! | `ui` (default) | flexbox nodes and text |
//! | `anim` (default) | keyframes, tweens, flipbooks and timelines |
//! | `audio` (default) | sources, buses and cues |
//! | `audio-output` | sound in a window; on Linux it links libasound |
//! | `particles` (default) | particle effects |
//! | `physics2d`, `physics3d` (default) | bodies, colliders, joints and characters |
//! | `zones` (default) | trigger volumes that need no physics |
//! | `cross-platform-determinism` | physics that gives the same bits on every platform |
//! | `all-scripts` (default) | more than Latin in the built-in font |
//! | `ogg`, `mp3`, `flac` (default) | those sound formats, beside WAV |
//! | `jpeg`, `webp` (default) | those image formats, beside PNG |
//! | `wayland` (default) | a native window under Wayland, in place of XWayland |
//! | `watch` (default) | reloading of changed files, in a window |
//! | `gamepad` | gamepads; on Linux it links libudev |
//! | `http` | a source for assets at network URLs |
//! | `unstable-wgpu` | the wgpu objects that a layer draws with; outside the stability promise |
#![forbid(unsafe_code)]

pub mod capacitor;
#[cfg(all(feature = "anim", feature = "2d", feature = "physics2d"))]
mod character_animator;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(feature = "ui")]
mod clipboard;
#[cfg(all(feature = "2d", feature = "physics2d"))]
mod collider_sprites;
mod config;
mod dump;
#[cfg(not(target_family = "wasm"))]
mod embed;
mod error;
#[cfg(test)]
mod fuzz;
mod game;
mod host;
mod launch;
#[cfg(not(target_family = "wasm"))]
mod left_out;
#[cfg(all(feature = "3d", feature = "physics3d"))]
mod mesh_colliders;
mod outlines;
mod plugin;
mod prefs;
pub mod prelude;
mod project;
#[cfg(feature = "audio")]
mod sound;
#[cfg(feature = "2d")]
mod sprite_assets;
#[cfg(not(target_family = "wasm"))]
mod testing;
mod ui_layer;
mod window_settings;

#[cfg(all(feature = "anim", feature = "2d", feature = "physics2d"))]
pub use character_animator::CharacterAnimator2D;
#[cfg(not(target_family = "wasm"))]
pub use cli::run;
#[cfg(feature = "ui")]
pub use clipboard::Clipboard;
pub use dump::Dump;
use error::Error;
pub use game::Game;
#[cfg(target_family = "wasm")]
pub use host::web::run;
#[cfg(feature = "anim")]
pub use modoki_anim as anim;
#[cfg(feature = "audio")]
pub use modoki_audio as audio;
#[cfg(feature = "3d")]
pub use modoki_model as model;
#[cfg(feature = "2d")]
pub use modoki_paint as paint;
#[cfg(feature = "particles")]
pub use modoki_particles as particles;
#[cfg(any(feature = "physics2d", feature = "physics3d"))]
pub use modoki_physics as physics;
pub use modoki_transform::{glam, math};
#[cfg(feature = "ui")]
pub use modoki_ui as ui;
#[cfg(feature = "zones")]
pub use modoki_zones as zones;
pub use outlines::Outlines;
pub use plugin::EnginePlugin;
pub use prefs::{MemoryPrefs, Prefs, PrefsStorage};
#[cfg(not(target_family = "wasm"))]
pub use testing::{Harness, HarnessBuilder, TestError, TestResult};
pub use ui_layer::UiLayer;
pub use window_settings::{CursorGrab, WindowSettings};
pub use {
    log, modoki_assets as assets, modoki_frame as frame, modoki_gpu as gpu, modoki_input as input,
    modoki_scene as scene, modoki_store as store, modoki_tasks as tasks,
    modoki_transform as transform,
};

/// Entities, components, queries and systems: the crate `modoki-ecs`.
pub mod ecs {
    // These shadow the derives of the same names, so that a game needs only this crate.
    pub use modoki_derive::{EngineComponent as Component, EngineFieldValue as FieldValue};
    pub use modoki_ecs::*;

    /// What most systems need.
    pub mod prelude {
        pub use modoki_derive::{EngineComponent as Component, EngineFieldValue as FieldValue};
        pub use modoki_ecs::prelude::*;
    }
}

/// For Modoki's own programs. Outside the stability promise.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod __private {
    pub use crate::cli::{dispatch, stock_commands};
    pub use crate::config::Orientation;
    pub use crate::embed::{Embedded, EmbeddedProject, Player, outline_2d, outline_3d};
    pub use crate::error::Error;
    pub use crate::host::{Interrupt, WinitInput, event_loop};
}

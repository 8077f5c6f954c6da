//! Hosts give an app its frames, its input and something to draw on.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(feature = "3d")]
mod layer3d;
mod screen;
#[cfg(target_family = "wasm")]
pub(crate) mod web;

#[cfg(all(feature = "audio", not(target_family = "wasm")))]
pub(crate) use self::desktop::sound;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::desktop::{Ending, RecordingFile, run};
#[cfg(not(target_family = "wasm"))]
pub use self::desktop::{Interrupt, WinitInput, event_loop};

//! Keys, mice, touches and gamepads as named buttons and axes. It knows no window.
//!
//! A host pushes [`InputEvent`]s into the [`InputQueue`]. Each tick drains the queue through the
//! [`Bindings`] into [`Input`], which systems read.
//!
//! ```
//! use modoki_frame::App;
//! use modoki_input::{Input, InputEvent, InputPlugin, InputQueue, Key};
//!
//! let mut app = App::new();
//! app.add_plugin(InputPlugin);
//! app.world_mut().resource_or_default::<InputQueue>().push(InputEvent::key(Key::Space, true));
//! app.tick();
//! assert!(app.world().resource::<Input>().is_some_and(|input| input.pressed("jump")));
//! ```
//!
//! A [`Recorder`] writes all that enters a run, and a [`Replay`] repeats it.
//!
//! The feature `gamepad` adds `Gamepads`, which reads real pads through gilrs.
#![forbid(unsafe_code)]

mod actions;
mod bindings;
mod config;
mod control;
mod device;
mod devices;
mod event;
mod event_format;
#[cfg(feature = "gamepad")]
mod gamepads;
mod input;
mod key;
mod names;
mod pad;
mod picking;
mod plugin;
mod pointer;
mod queue;
mod recording;
mod switches;
#[cfg(test)]
mod tests;
mod text_entry;
mod unknown;

pub use bindings::Bindings;
pub use control::{AxisSource, Control};
pub use device::Device;
pub use event::InputEvent;
#[cfg(feature = "gamepad")]
pub use gamepads::Gamepads;
pub use input::Input;
pub use key::Key;
pub use names::UnknownControl;
pub use pad::{Pad, PadAxis, PadButton};
pub use picking::{Pickable, PointerEvent, PointerEventKind};
pub use plugin::InputPlugin;
pub use pointer::{MouseButton, Pointer};
pub use queue::InputQueue;
pub use recording::{Recorder, Replay, ReplayError, RunStart};
pub use text_entry::{EditCommand, TextEntry};

/// For Modoki's own crates. Outside the stability promise.
#[doc(hidden)]
pub mod __private {
    pub use crate::picking::{CursorCover, Picker};
}

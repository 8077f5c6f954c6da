use std::ops::Range;

use glam::DVec2;

use crate::pad::PRESS_AT;
use crate::{Device, EditCommand, Key, MouseButton, PadAxis, PadButton};

/// Numbers are clamped to this size, so that no sum or product of them overflows.
pub(crate) const LARGEST: f64 = 1e9;

/// Something that a player did. Places are in logical pixels from the viewport's top left corner.
///
/// Serde writes it as a list that starts with its kind, such as `["key","KeyW",true]`, and refuses
/// numbers that are not finite.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum InputEvent {
    /// A key went down or up.
    #[non_exhaustive]
    Key { key: Key, down: bool },
    /// A held key repeated. It is no press.
    KeyRepeat { key: Key },
    /// Text was typed, or committed by an input method.
    Text { text: String },
    /// An input method's unfinished text changed; empty text ends it. `cursor` is in bytes.
    Compose { text: String, cursor: Option<Range<usize>> },
    /// The platform's shortcut for a command on text was used. What is pasted comes as `Text`.
    Edit { command: EditCommand },
    /// The cursor moved to a place.
    MouseMove { position: DVec2 },
    /// The cursor left the viewport.
    MouseLeave,
    /// A mouse button went down or up.
    #[non_exhaustive]
    MouseButton { button: MouseButton, down: bool },
    /// The mouse itself moved, in its own units, right and down. It goes on under a grabbed cursor.
    MouseMotion { delta: DVec2 },
    /// The wheel turned, in notches, right and up.
    #[non_exhaustive]
    Wheel { delta: DVec2 },
    /// A finger came down.
    #[non_exhaustive]
    TouchStart { id: u64, position: DVec2 },
    /// A finger moved.
    #[non_exhaustive]
    TouchMove { id: u64, position: DVec2 },
    /// A finger was lifted.
    TouchEnd { id: u64 },
    /// The system took a finger's touch away.
    TouchCancel { id: u64 },
    /// A gamepad was plugged in. Pressing or pushing anything on it says as much.
    PadConnected { pad: u8 },
    /// A gamepad was unplugged, which lets go of all that it held.
    PadDisconnected { pad: u8 },
    /// A gamepad's button went down or up.
    PadButton { pad: u8, button: PadButton, down: bool },
    /// A gamepad's axis moved. The dead zone is applied later.
    PadAxis { pad: u8, axis: PadAxis, value: f64 },
    /// Holds a named button, as one more control bound to it would, or lets go.
    Button { name: String, down: bool },
    /// Adds `value` to a named axis until it is set again.
    Axis { name: String, value: f64 },
    /// The game lost the player's attention, which lets go of everything.
    FocusLost,
}

impl InputEvent {
    /// A key goes down or up.
    pub const fn key(key: Key, down: bool) -> Self {
        Self::Key { key, down }
    }

    /// A named button is held or let go.
    pub fn button(name: impl Into<String>, down: bool) -> Self {
        Self::Button { name: name.into(), down }
    }

    /// A named axis is pushed, until it is set again.
    pub fn axis(name: impl Into<String>, value: f64) -> Self {
        Self::Axis { name: name.into(), value }
    }

    /// The cursor moves to a place.
    pub const fn mouse_move(x: f64, y: f64) -> Self {
        Self::MouseMove { position: DVec2::new(x, y) }
    }

    /// A mouse button goes down or up.
    pub const fn mouse_button(button: MouseButton, down: bool) -> Self {
        Self::MouseButton { button, down }
    }

    /// The mouse itself moves, right and down.
    pub const fn mouse_motion(x: f64, y: f64) -> Self {
        Self::MouseMotion { delta: DVec2::new(x, y) }
    }

    /// The wheel turns by notches, right and up.
    pub const fn wheel(x: f64, y: f64) -> Self {
        Self::Wheel { delta: DVec2::new(x, y) }
    }

    /// A finger comes down at a place.
    pub const fn touch_start(id: u64, x: f64, y: f64) -> Self {
        Self::TouchStart { id, position: DVec2::new(x, y) }
    }

    /// A finger moves to a place.
    pub const fn touch_move(id: u64, x: f64, y: f64) -> Self {
        Self::TouchMove { id, position: DVec2::new(x, y) }
    }

    /// Text is typed.
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text { text: text.into() }
    }

    /// Whether it only lets go of something. Whatever filters events must pass these on, or the
    /// game goes on seeing the thing held.
    pub fn is_release(&self) -> bool {
        match self {
            Self::Key { down, .. }
            | Self::MouseButton { down, .. }
            | Self::PadButton { down, .. }
            | Self::Button { down, .. } => !down,
            Self::PadAxis { value, .. } | Self::Axis { value, .. } => *value == 0.0,
            Self::Compose { text, .. } => text.is_empty(),
            Self::MouseLeave
            | Self::TouchEnd { .. }
            | Self::TouchCancel { .. }
            | Self::PadDisconnected { .. }
            | Self::FocusLost => true,
            Self::KeyRepeat { .. }
            | Self::Text { .. }
            | Self::Edit { .. }
            | Self::MouseMove { .. }
            | Self::MouseMotion { .. }
            | Self::Wheel { .. }
            | Self::TouchStart { .. }
            | Self::TouchMove { .. }
            | Self::PadConnected { .. } => false,
        }
    }

    /// The device that it shows to be in use. A nudged mouse or a drifting stick shows nothing.
    pub(crate) fn active_device(&self) -> Option<Device> {
        match self {
            Self::Key { down: true, .. } => Some(Device::Keyboard),
            Self::MouseButton { down: true, .. } | Self::Wheel { .. } => Some(Device::Mouse),
            Self::TouchStart { .. } => Some(Device::Touch),
            Self::PadButton { down: true, .. } => Some(Device::Gamepad),
            Self::PadAxis { value, .. } if value.abs() >= PRESS_AT => Some(Device::Gamepad),
            _ => None,
        }
    }

    /// The event with its numbers in range, or nothing if one is not finite.
    pub(crate) fn checked(mut self) -> Option<Self> {
        // Adding zero turns -0 into 0, which files cannot tell from it.
        let fit =
            |number: f64, most: f64| number.is_finite().then(|| number.clamp(-most, most) + 0.0);
        match &mut self {
            Self::MouseMove { position: pair }
            | Self::TouchStart { position: pair, .. }
            | Self::TouchMove { position: pair, .. }
            | Self::MouseMotion { delta: pair }
            | Self::Wheel { delta: pair } => {
                *pair = DVec2::new(fit(pair.x, LARGEST)?, fit(pair.y, LARGEST)?);
            }
            Self::PadAxis { value, .. } => *value = fit(*value, 1.0)?,
            Self::Axis { value, .. } => *value = fit(*value, LARGEST)?,
            Self::Compose { text, cursor } => {
                cursor.take_if(|range| text.get(range.clone()).is_none());
            }
            _ => {}
        }
        Some(self)
    }
}

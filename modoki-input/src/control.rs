//! What named buttons and axes can be bound to.

use std::fmt;
use std::str::FromStr;

use crate::{Device, Key, MouseButton, PadAxis, PadButton, UnknownControl};

/// Anything on a device that is either down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A button of any gamepad.
    Pad(PadButton),
    /// A notch of the wheel away from the player: pressed and released in one tick.
    WheelUp,
    /// A notch of the wheel towards the player.
    WheelDown,
    /// Down while any finger is.
    Touch,
}

impl Control {
    const PLAIN: [Self; 3] = [Self::WheelUp, Self::WheelDown, Self::Touch];

    /// Its name in files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            Self::Mouse(button) => button.name(),
            Self::Pad(button) => button.name(),
            Self::WheelUp => "WheelUp",
            Self::WheelDown => "WheelDown",
            Self::Touch => "Touch",
        }
    }

    /// What to show a player.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Key(key) => key.label(),
            Self::Mouse(button) => button.label(),
            Self::Pad(button) => button.label(),
            Self::WheelUp => "Wheel Up",
            Self::WheelDown => "Wheel Down",
            Self::Touch => "Tap",
        }
    }

    /// The kind of device that has it.
    pub const fn device(self) -> Device {
        match self {
            Self::Key(_) => Device::Keyboard,
            Self::Mouse(_) | Self::WheelUp | Self::WheelDown => Device::Mouse,
            Self::Pad(_) => Device::Gamepad,
            Self::Touch => Device::Touch,
        }
    }

    fn names() -> impl Iterator<Item = &'static str> + Clone {
        let plain = Self::PLAIN.map(Self::name);
        Key::names().chain(MouseButton::names()).chain(PadButton::names()).chain(plain)
    }

    /// Only keys go by their short names here: `A` and `Left` are keys.
    fn find(name: &str) -> Option<Self> {
        Key::find(name)
            .map(Self::Key)
            .or_else(|| MouseButton::named(name).map(Self::Mouse))
            .or_else(|| PadButton::named(name).map(Self::Pad))
            .or_else(|| Self::PLAIN.into_iter().find(|it| it.name().eq_ignore_ascii_case(name)))
    }
}

/// Anything on a device that gives a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AxisSource {
    /// 1 while it is down, and in the tick of a tap too short to be held.
    Control(Control),
    /// The axis of whichever gamepad pushes it furthest.
    Pad(PadAxis),
    /// The pointer's drag to the right, in logical pixels.
    DragX,
    /// The pointer's drag downwards, in logical pixels.
    DragY,
    /// This tick's [mouse motion](crate::Input::motion) to the right. It is not clamped.
    MotionX,
    /// This tick's mouse motion downwards. It is not clamped.
    MotionY,
    /// This tick's notches of the [wheel](crate::Input::wheel) to the right. It is not clamped.
    WheelX,
    /// This tick's notches of the wheel upwards. It is not clamped.
    WheelY,
}

impl AxisSource {
    const PLAIN: [Self; 6] =
        [Self::DragX, Self::DragY, Self::MotionX, Self::MotionY, Self::WheelX, Self::WheelY];

    /// Its name in files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Control(control) => control.name(),
            Self::Pad(axis) => axis.name(),
            Self::DragX => "DragX",
            Self::DragY => "DragY",
            Self::MotionX => "MotionX",
            Self::MotionY => "MotionY",
            Self::WheelX => "WheelX",
            Self::WheelY => "WheelY",
        }
    }

    /// Whether it is a distance per tick, which has no natural end, and not a level.
    pub(crate) fn is_relative(self) -> bool {
        matches!(self, Self::MotionX | Self::MotionY | Self::WheelX | Self::WheelY)
    }

    fn names() -> impl Iterator<Item = &'static str> + Clone {
        PadAxis::names().chain(Self::PLAIN.map(Self::name)).chain(Control::names())
    }

    fn find(name: &str) -> Option<Self> {
        Control::find(name)
            .map(Self::Control)
            .or_else(|| PadAxis::named(name).map(Self::Pad))
            .or_else(|| Self::PLAIN.into_iter().find(|it| it.name().eq_ignore_ascii_case(name)))
    }
}

macro_rules! spelled_by_name {
    ($($Type:ty: $kind:literal),*) => {$(
        impl fmt::Display for $Type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $Type {
            type Err = UnknownControl;

            fn from_str(name: &str) -> Result<Self, UnknownControl> {
                Self::find(name).ok_or_else(|| UnknownControl::new($kind, name, Self::names()))
            }
        }
    )*};
}

spelled_by_name!(Control: "key or button", AxisSource: "axis source");

macro_rules! control_from {
    ($($Variant:ident($Type:ty)),*) => {$(
        impl From<$Type> for Control {
            fn from(control: $Type) -> Self {
                Self::$Variant(control)
            }
        }
    )*};
}

control_from!(Key(Key), Mouse(MouseButton), Pad(PadButton));

impl<C: Into<Control>> From<C> for AxisSource {
    fn from(control: C) -> Self {
        Self::Control(control.into())
    }
}

impl From<PadAxis> for AxisSource {
    fn from(axis: PadAxis) -> Self {
        Self::Pad(axis)
    }
}

use std::fmt;

/// A kind of device that a player uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// `keyboard`.
    Keyboard,
    /// `pointer`.
    Mouse,
    /// `touch`.
    Touch,
    /// `gamepad`.
    Gamepad,
}

impl Device {
    /// Its name in scene files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Keyboard => "keyboard",
            Self::Mouse => "pointer",
            Self::Touch => "touch",
            Self::Gamepad => "gamepad",
        }
    }

    /// Whether a player who uses one has the other at hand.
    pub(crate) fn goes_with(self, other: Self) -> bool {
        let is_on_desk = |device| matches!(device, Self::Keyboard | Self::Mouse);
        self == other || (is_on_desk(self) && is_on_desk(other))
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

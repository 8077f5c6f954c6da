//! One gamepad's state.

use glam::DVec2;

use crate::names::controls;
use crate::switches::Switches;

controls! {
    /// A gamepad's button, by its place: `South` is A on an Xbox pad, whose labels these have.
    ///
    /// The triggers and the sticks' directions follow their [`PadAxis`]: down from 0.5, and up
    /// again below 0.4.
    PadButton, "pad button" {
        South "PadSouth" "A", East "PadEast" "B", West "PadWest" "X", North "PadNorth" "Y",
        LeftBumper "PadLeftBumper" "LB", RightBumper "PadRightBumper" "RB",
        LeftTrigger "PadLeftTrigger" "LT", RightTrigger "PadRightTrigger" "RT",
        Select "PadSelect" "Select", Start "PadStart" "Start", Home "PadHome" "Home",
        Up "PadUp" "D-pad Up", Down "PadDown" "D-pad Down",
        Left "PadLeft" "D-pad Left", Right "PadRight" "D-pad Right",
        LeftStick "PadLeftStick" "LS", RightStick "PadRightStick" "RS",
        LeftStickUp "PadLeftStickUp" "LS Up", LeftStickDown "PadLeftStickDown" "LS Down",
        LeftStickLeft "PadLeftStickLeft" "LS Left", LeftStickRight "PadLeftStickRight" "LS Right",
        RightStickUp "PadRightStickUp" "RS Up", RightStickDown "PadRightStickDown" "RS Down",
        RightStickLeft "PadRightStickLeft" "RS Left",
        RightStickRight "PadRightStickRight" "RS Right",
    }
}

controls! {
    /// A stick's axis, from -1 to 1 with up and right positive, or a trigger's pull, from 0 to 1.
    PadAxis, "pad axis" {
        LeftX "PadLeftX" "LS X", LeftY "PadLeftY" "LS Y",
        RightX "PadRightX" "RS X", RightY "PadRightY" "RS Y",
        LeftPull "PadLeftPull" "LT", RightPull "PadRightPull" "RT",
    }
}

/// An axis holds a button from this value up.
pub(crate) const PRESS_AT: f64 = 0.5;
/// Lower than [`PRESS_AT`], so that a trembling thumb does not press again and again.
pub(crate) const RELEASE_BELOW: f64 = 0.4;

impl PadAxis {
    /// The buttons that it holds, each with the sign of its direction.
    fn buttons(self) -> &'static [(PadButton, f64)] {
        use PadButton::*;
        match self {
            Self::LeftX => &[(LeftStickLeft, -1.0), (LeftStickRight, 1.0)],
            Self::LeftY => &[(LeftStickDown, -1.0), (LeftStickUp, 1.0)],
            Self::RightX => &[(RightStickLeft, -1.0), (RightStickRight, 1.0)],
            Self::RightY => &[(RightStickDown, -1.0), (RightStickUp, 1.0)],
            Self::LeftPull => &[(LeftTrigger, 1.0)],
            Self::RightPull => &[(RightTrigger, 1.0)],
        }
    }

    fn other_of_stick(self) -> Option<Self> {
        match self {
            Self::LeftX => Some(Self::LeftY),
            Self::LeftY => Some(Self::LeftX),
            Self::RightX => Some(Self::RightY),
            Self::RightY => Some(Self::RightX),
            Self::LeftPull | Self::RightPull => None,
        }
    }
}

/// One gamepad, for games that tell players apart.
#[derive(Clone, Debug, PartialEq)]
pub struct Pad {
    id: u8,
    pub(crate) is_connected: bool,
    pub(crate) buttons: Switches<PadButton>,
    pub(crate) dead_zone: f64,
    axes: [f64; PadAxis::ALL.len()],
}

impl Pad {
    pub(crate) fn new(id: u8, dead_zone: f64) -> Self {
        Self { id, is_connected: true, buttons: Switches::default(), dead_zone, axes: [0.0; _] }
    }

    /// Its number, which stays the same while it is plugged in.
    pub fn id(&self) -> u8 {
        self.id
    }

    /// False in the tick that it is unplugged, which is the last to list it.
    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    /// Whether the button is down.
    pub fn held(&self, button: PadButton) -> bool {
        self.buttons.held.contains(&button)
    }

    /// Whether the button went down in this tick.
    pub fn pressed(&self, button: PadButton) -> bool {
        self.buttons.pressed.contains(&button)
    }

    /// Whether the button went up in this tick.
    pub fn released(&self, button: PadButton) -> bool {
        self.buttons.released.contains(&button)
    }

    /// The axis, rising from 0 at the edge of the dead zone. A stick's dead zone is round, so
    /// that it bends no direction.
    pub fn axis(&self, axis: PadAxis) -> f64 {
        let value = self.axes[axis as usize];
        let across = axis.other_of_stick().map_or(0.0, |other| self.axes[other as usize]);
        let length = DVec2::new(value, across).length();
        if length <= self.dead_zone {
            return 0.0;
        }
        value / length * ((length.min(1.0) - self.dead_zone) / (1.0 - self.dead_zone))
    }

    pub(crate) fn set_axis(&mut self, axis: PadAxis, value: f64) {
        self.axes[axis as usize] = value;
        for &(button, sign) in axis.buttons() {
            let threshold = if self.held(button) { RELEASE_BELOW } else { PRESS_AT };
            self.buttons.set(button, value * sign >= threshold);
        }
    }

    pub(crate) fn release_all(&mut self) {
        self.buttons.release_all();
        self.axes = [0.0; _];
    }
}

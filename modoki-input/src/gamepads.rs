//! Real gamepads, through gilrs.

use std::io;

use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};

use crate::{InputEvent, PadAxis, PadButton};

/// The machine's gamepads. A host polls it before each frame.
#[derive(Debug)]
pub struct Gamepads {
    gilrs: Gilrs,
    /// gilrs sends no event for a pad that was there from the start.
    unannounced: Vec<usize>,
}

impl Gamepads {
    /// Starts listening. It fails where the system gives no access to gamepads, not when there is
    /// none.
    pub fn open() -> io::Result<Self> {
        // The default filters have a dead zone, which would come on top of the game's.
        let builder = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false);
        let gilrs = builder.build().map_err(|error| io::Error::other(error.to_string()))?;
        let unannounced = gilrs.gamepads().map(|(id, _)| id.into()).collect();
        Ok(Self { gilrs, unannounced })
    }

    /// Hands `push` what has happened since the last call, in order. It does not block.
    pub fn poll(&mut self, mut push: impl FnMut(InputEvent)) {
        for id in self.unannounced.drain(..) {
            translate(id, EventType::Connected, &mut push);
        }
        while let Some(event) = self.gilrs.next_event() {
            translate(event.id.into(), event.event, &mut push);
        }
    }
}

pub(crate) fn translate(id: usize, event: EventType, push: &mut impl FnMut(InputEvent)) {
    let Ok(pad) = u8::try_from(id) else { return };
    let switch = |button, down| InputEvent::PadButton { pad, button, down };
    let level = |axis, value: f32| InputEvent::PadAxis { pad, axis, value: value.into() };
    match event {
        EventType::Connected => push(InputEvent::PadConnected { pad }),
        EventType::Disconnected => push(InputEvent::PadDisconnected { pad }),
        EventType::ButtonPressed(it, _) | EventType::ButtonReleased(it, _) => {
            if let Some(button) = button(it) {
                push(switch(button, matches!(event, EventType::ButtonPressed(..))));
            }
        }
        // Triggers that are mere switches send these too, with 0 or 1.
        EventType::ButtonChanged(Button::LeftTrigger2, pull, _) => {
            push(level(PadAxis::LeftPull, pull));
        }
        EventType::ButtonChanged(Button::RightTrigger2, pull, _) => {
            push(level(PadAxis::RightPull, pull));
        }
        EventType::AxisChanged(axis, value, _) => {
            let mut hat = |negative, positive| {
                push(switch(negative, value < -0.5));
                push(switch(positive, value > 0.5));
            };
            match axis {
                Axis::DPadX => hat(PadButton::Left, PadButton::Right),
                Axis::DPadY => hat(PadButton::Down, PadButton::Up),
                Axis::LeftStickX => push(level(PadAxis::LeftX, value)),
                Axis::LeftStickY => push(level(PadAxis::LeftY, value)),
                Axis::RightStickX => push(level(PadAxis::RightX, value)),
                Axis::RightStickY => push(level(PadAxis::RightY, value)),
                // On a pad with no mapping, these may be triggers or a stick.
                Axis::LeftZ | Axis::RightZ | Axis::Unknown => {}
            }
        }
        _ => {}
    }
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Home,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        // The triggers' buttons follow their pull.
        Button::LeftTrigger2 | Button::RightTrigger2 => return None,
        Button::C | Button::Z | Button::Unknown => return None,
    })
}

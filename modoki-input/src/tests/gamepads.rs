use gilrs::ev::Code;
use gilrs::{Axis, Button, EventType};

use super::*;
use crate::gamepads::translate;

/// The hardware's own number for a control, which the translation does not look at.
fn code() -> Code {
    Button::South.to_nec().unwrap()
}

fn from_pad(id: usize, events: impl IntoIterator<Item = EventType>) -> Vec<InputEvent> {
    let mut translated = Vec::new();
    events.into_iter().for_each(|event| translate(id, event, &mut |it| translated.push(it)));
    translated
}

#[test]
fn a_pad_drives_the_default_bindings_until_it_is_unplugged() {
    let mut rig = Rig::new();
    let input = rig.tick(from_pad(
        3,
        [
            EventType::Connected,
            EventType::ButtonPressed(Button::South, code()),
            EventType::ButtonChanged(Button::South, 1.0, code()),
            EventType::ButtonChanged(Button::LeftTrigger2, 0.8, code()),
            EventType::AxisChanged(Axis::LeftStickY, 1.0, code()),
            EventType::AxisChanged(Axis::RightStickX, -1.0, code()),
        ],
    ));
    assert_eq!((state(input, "jump"), state(input, "aim")), (PRESSED, PRESSED));
    assert_eq!((input.axis("moveY"), input.axis("lookX"), input.pads()[0].id()), (1.0, -1.0, 3));

    let input = rig.tick(from_pad(3, [EventType::Disconnected]));
    assert_eq!((state(input, "jump"), state(input, "aim")), (RELEASED, RELEASED));
    assert_eq!(input.axis("moveY"), 0.0);
}

#[test]
fn a_hat_is_the_d_pad() {
    let mut rig = Rig::new();
    let states = [1.0, -1.0, 0.0].map(|value| {
        let input = rig.tick(from_pad(0, [EventType::AxisChanged(Axis::DPadY, value, code())]));
        [state(input, "navUp"), state(input, "navDown")]
    });
    assert_eq!(states, [[PRESSED, IDLE], [RELEASED, PRESSED], [IDLE, RELEASED]]);
}

#[test]
fn a_bumper_is_no_trigger_and_what_has_no_name_is_dropped() {
    let released = [Button::LeftTrigger, Button::LeftTrigger2, Button::Unknown]
        .map(|button| EventType::ButtonReleased(button, code()));
    assert_eq!(from_pad(0, released), [pad_button(0, PadButton::LeftBumper, false)]);
    assert_eq!(from_pad(256, [EventType::Connected]), []);
}

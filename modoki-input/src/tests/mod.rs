mod actions;
mod config;
mod devices;
#[cfg(feature = "gamepad")]
mod gamepads;
mod queue;
mod recording;
mod replay;

use modoki_frame::App;

use crate::*;

struct Rig {
    app: App,
}

impl Rig {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugin(InputPlugin);
        Self { app }
    }

    fn queue<T>(&mut self, change: impl FnOnce(&mut InputQueue) -> T) -> T {
        change(&mut self.app.world_mut().resource_or_default())
    }

    fn bind(&mut self, change: impl FnOnce(&mut Bindings) -> &mut Bindings) {
        change(&mut self.app.world_mut().resource_or_default());
    }

    fn push(&mut self, events: impl IntoIterator<Item = InputEvent>) {
        self.queue(|queue| events.into_iter().for_each(|event| queue.push(event)));
    }

    fn tick(&mut self, events: impl IntoIterator<Item = InputEvent>) -> &Input {
        self.push(events);
        self.app.tick();
        self.app.world().resource().unwrap()
    }
}

/// Held, pressed and released.
fn state(input: &Input, button: &str) -> [bool; 3] {
    [input.held(button), input.pressed(button), input.released(button)]
}

const IDLE: [bool; 3] = [false, false, false];
const PRESSED: [bool; 3] = [true, true, false];
const HELD: [bool; 3] = [true, false, false];
const RELEASED: [bool; 3] = [false, false, true];
const TAPPED: [bool; 3] = [false, true, true];

fn down(key: Key) -> InputEvent {
    InputEvent::key(key, true)
}

fn up(key: Key) -> InputEvent {
    InputEvent::key(key, false)
}

fn pad_button(pad: u8, button: PadButton, down: bool) -> InputEvent {
    InputEvent::PadButton { pad, button, down }
}

fn pad_axis(pad: u8, axis: PadAxis, value: f64) -> InputEvent {
    InputEvent::PadAxis { pad, axis, value }
}

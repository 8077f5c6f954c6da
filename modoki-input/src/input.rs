use std::ops::Range;

use glam::DVec2;
use modoki_ecs::Warnings;

use crate::actions::{Actions, ButtonState};
use crate::devices::Devices;
use crate::queue::Entry;
use crate::unknown::{Kind, UnknownNames};
use crate::{Bindings, Control, Device, InputEvent, InputQueue, Key, Pad, Pointer};

/// What the player is doing in this tick, as a resource.
///
/// A press is seen by exactly one tick. A tap shorter than a tick is both pressed and released in
/// it, and not held. A name that is no button or axis reads as up or 0, and warns once.
#[derive(Debug, Default)]
pub struct Input {
    events: Vec<InputEvent>,
    devices: Devices,
    actions: Actions,
    device: Option<Device>,
    unknown: UnknownNames,
    has_bindings: bool,
    /// Whether the queue was drained in this run of the pipeline.
    is_fresh: bool,
}

/// Named buttons and axes.
impl Input {
    /// Whether anything bound to the button is down.
    pub fn held(&self, button: &str) -> bool {
        self.button(button).held
    }

    /// Whether the button went down in this tick.
    pub fn pressed(&self, button: &str) -> bool {
        self.button(button).pressed
    }

    /// Whether the button went up in this tick.
    pub fn released(&self, button: &str) -> bool {
        self.button(button).released
    }

    /// The sum of the axis's sources, clamped to between -1 and 1. Mouse motion and the wheel are
    /// added after the clamp.
    pub fn axis(&self, axis: &str) -> f64 {
        let state = self.actions.axes.get(axis);
        if state.is_none() {
            self.unknown.note(Kind::Axis, axis);
        }
        state.map_or(0.0, |state| state.value)
    }

    /// Two axes as a direction no longer than 1, so that a diagonal is no faster.
    pub fn vector(&self, x: &str, y: &str) -> DVec2 {
        DVec2::new(self.axis(x), self.axis(y)).clamp_length_max(1.0)
    }

    /// The kind of device that the player last pressed something on.
    pub fn device(&self) -> Option<Device> {
        self.device
    }

    /// What to press for the button on that device, such as `Enter` or `A`: see
    /// [`Bindings::prompt`]. It is empty until a device is used.
    pub fn prompt(&self, button: &str) -> &str {
        if !self.actions.bindings.has_button(button) {
            self.unknown.note(Kind::Button, button);
        }
        self.device.map_or("", |device| self.actions.bindings.prompt(button, device))
    }

    fn button(&self, name: &str) -> ButtonState {
        self.actions.buttons.get(name).copied().unwrap_or_else(|| {
            self.unknown.note(Kind::Button, name);
            ButtonState::default()
        })
    }
}

/// The devices themselves.
impl Input {
    /// Whether a key, a mouse button or a button of any pad is down.
    pub fn raw_held(&self, control: impl Into<Control>) -> bool {
        self.devices.controls.held.contains(&control.into())
    }

    /// Whether it went down in this tick.
    pub fn raw_pressed(&self, control: impl Into<Control>) -> bool {
        self.devices.controls.pressed.contains(&control.into())
    }

    /// Whether it went up in this tick.
    pub fn raw_released(&self, control: impl Into<Control>) -> bool {
        self.devices.controls.released.contains(&control.into())
    }

    /// All that went down in this tick, in order: for "press any key", and for rebinding.
    pub fn raw_presses(&self) -> &[Control] {
        &self.devices.controls.pressed
    }

    /// Whether the system repeated a held key in this tick.
    pub fn repeated(&self, key: Key) -> bool {
        self.devices.repeats.contains(&key)
    }

    /// The mouse or a finger: whichever goes down first has it until it lets go.
    pub fn pointer(&self) -> Pointer {
        self.devices.pointers.primary
    }

    /// The fingers that are down or were lifted in this tick, oldest first.
    pub fn touches(&self) -> &[Pointer] {
        &self.devices.pointers.touches
    }

    /// Where the cursor is in logical viewport pixels, unless it has left or has not been seen.
    pub fn mouse_position(&self) -> Option<DVec2> {
        let pointers = &self.devices.pointers;
        pointers.is_mouse_inside.then_some(pointers.mouse_position)
    }

    /// How far the mouse itself moved in this tick, in its own units, right and down.
    pub fn motion(&self) -> DVec2 {
        self.devices.motion
    }

    /// How far the wheel turned in this tick, in notches, right and up.
    pub fn wheel(&self) -> DVec2 {
        self.devices.wheel
    }

    /// What was typed in this tick.
    pub fn text(&self) -> &str {
        &self.devices.text
    }

    /// An input method's unfinished text, or an empty string.
    pub fn composition(&self) -> &str {
        &self.devices.composition
    }

    /// The bytes of the [composition](Self::composition) that its cursor covers, if it shows one.
    pub fn composition_cursor(&self) -> Option<Range<usize>> {
        self.devices.composition_cursor.clone()
    }

    /// The gamepads, in the order they were plugged in.
    pub fn pads(&self) -> &[Pad] {
        &self.devices.pads
    }

    /// What this tick drained from the queue, in order, intercepted events included. Pushing them
    /// into another app's empty queue before the same tick gives that app the same input.
    pub fn events(&self) -> &[InputEvent] {
        &self.events
    }
}

impl Input {
    pub(crate) fn tick(
        &mut self,
        queue: &mut InputQueue,
        bindings: &Bindings,
        have_bindings_changed: bool,
    ) {
        self.forget_changes();
        self.is_fresh = true;
        // A game that takes the bindings for writing in every tick must not cost a copy in each.
        if !self.has_bindings || (have_bindings_changed && self.actions.bindings != *bindings) {
            self.has_bindings = true;
            self.devices.set_dead_zone(bindings.dead_zone());
            self.actions.rebind(bindings, &self.devices.controls.held);
        }
        for Entry { event, is_intercepted } in queue.drain() {
            self.device = event.active_device().or(self.device);
            if !is_intercepted {
                self.apply(&event);
            }
            self.events.push(event);
        }
        self.actions.update_axes(&self.devices);
    }

    /// Runs in paused frames too, where a press would otherwise be seen again and again.
    pub(crate) fn settle(&mut self, bindings: &Bindings, warnings: &Warnings) {
        if !std::mem::take(&mut self.is_fresh) {
            self.forget_changes();
            self.actions.update_axes(&self.devices);
        }
        self.unknown.report(bindings, warnings);
    }

    fn forget_changes(&mut self) {
        self.events.clear();
        self.devices.begin_tick();
        self.actions.begin_tick();
    }

    fn apply(&mut self, event: &InputEvent) {
        match event {
            InputEvent::Button { name, down } => match self.actions.buttons.get_mut(name) {
                Some(button) => button.is_held_directly = *down,
                None => self.unknown.note(Kind::Button, name),
            },
            InputEvent::Axis { name, value } => match self.actions.axes.get_mut(name) {
                Some(axis) => axis.direct = *value,
                None => self.unknown.note(Kind::Axis, name),
            },
            InputEvent::FocusLost => self.actions.release_direct(),
            _ => {}
        }
        self.devices.apply(event, |down| self.actions.update_buttons(down));
    }
}

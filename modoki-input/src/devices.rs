//! The state of the devices, before any names are given to it.

use std::ops::Range;

use glam::DVec2;

use crate::pointer::Pointers;
use crate::switches::Switches;
use crate::{AxisSource, Control, InputEvent, Key, MouseButton, Pad, PadButton};

#[derive(Clone, Debug, Default)]
pub(crate) struct Devices {
    /// Of all devices. A pad's button is down while it is on any pad.
    pub(crate) controls: Switches<Control>,
    pub(crate) repeats: Vec<Key>,
    pub(crate) pointers: Pointers,
    /// In the order they were plugged in.
    pub(crate) pads: Vec<Pad>,
    pub(crate) motion: DVec2,
    pub(crate) wheel: DVec2,
    pub(crate) text: String,
    pub(crate) composition: String,
    pub(crate) composition_cursor: Option<Range<usize>>,
    /// What a touchpad has scrolled towards its next whole notch.
    partial_notch: f64,
    dead_zone: f64,
}

impl Devices {
    pub(crate) fn begin_tick(&mut self) {
        self.controls.begin_tick();
        self.pointers.begin_tick();
        self.pads.retain(Pad::is_connected);
        self.pads.iter_mut().for_each(|pad| pad.buttons.begin_tick());
        self.repeats.clear();
        self.text.clear();
        (self.motion, self.wheel) = (DVec2::ZERO, DVec2::ZERO);
    }

    pub(crate) fn set_dead_zone(&mut self, dead_zone: f64) {
        self.dead_zone = dead_zone;
        self.pads.iter_mut().for_each(|pad| pad.dead_zone = dead_zone);
    }

    /// Applies an event, and calls `changed` with the controls that are down after each step of it.
    pub(crate) fn apply(&mut self, event: &InputEvent, mut changed: impl FnMut(&[Control])) {
        match *event {
            InputEvent::Key { key, down } => self.controls.set(key.into(), down),
            InputEvent::KeyRepeat { key } => {
                if self.controls.held.contains(&key.into()) {
                    self.repeats.push(key);
                }
            }
            InputEvent::Text { ref text } => self.text.push_str(text),
            InputEvent::Compose { ref text, ref cursor } => self.compose(text, cursor.clone()),
            InputEvent::MouseMove { position } => self.pointers.move_mouse(position),
            InputEvent::MouseLeave => self.pointers.is_mouse_inside = false,
            InputEvent::MouseButton { button, down } => {
                match (button, down, self.controls.held.contains(&button.into())) {
                    (MouseButton::Left, true, false) => self.pointers.press_mouse(),
                    (MouseButton::Left, false, _) => self.pointers.release(None, false),
                    _ => {}
                }
                self.controls.set(button.into(), down);
            }
            InputEvent::MouseMotion { delta } => self.motion += delta,
            InputEvent::Wheel { delta } => {
                if let Some(notch) = self.turn_wheel(delta) {
                    self.controls.set(notch, true);
                    changed(&self.controls.held);
                    self.controls.set(notch, false);
                }
            }
            InputEvent::TouchStart { id, position } => self.pointers.start_touch(id, position),
            InputEvent::TouchMove { id, position } => self.pointers.move_touch(id, position),
            InputEvent::TouchEnd { id } => self.pointers.release(Some(id), false),
            InputEvent::TouchCancel { id } => self.pointers.release(Some(id), true),
            InputEvent::PadConnected { pad } => self.on_pad(pad, event, |_| {}),
            InputEvent::PadDisconnected { pad } => self.on_pad(pad, event, |pad| {
                pad.release_all();
                pad.is_connected = false;
            }),
            InputEvent::PadButton { pad, button, down } => {
                self.on_pad(pad, event, |pad| pad.buttons.set(button, down));
            }
            InputEvent::PadAxis { pad, axis, value } => {
                self.on_pad(pad, event, |pad| pad.set_axis(axis, value));
            }
            InputEvent::FocusLost => {
                self.controls.release_all();
                self.pointers.cancel_all();
                self.pads.iter_mut().for_each(Pad::release_all);
                self.compose("", None);
                self.partial_notch = 0.0;
            }
            InputEvent::Button { .. } | InputEvent::Axis { .. } | InputEvent::Edit { .. } => {}
        }
        self.controls.set(Control::Touch, self.pointers.is_touched());
        changed(&self.controls.held);
    }

    pub(crate) fn value(&self, source: AxisSource) -> f64 {
        match source {
            AxisSource::Control(control) => {
                let Switches { held, pressed, .. } = &self.controls;
                f64::from(held.contains(&control) || pressed.contains(&control))
            }
            AxisSource::Pad(axis) => {
                let further = |a: f64, b: f64| if b.abs() > a.abs() { b } else { a };
                self.pads.iter().map(|pad| pad.axis(axis)).fold(0.0, further)
            }
            AxisSource::DragX => self.pointers.primary.drag().x,
            AxisSource::DragY => self.pointers.primary.drag().y,
            AxisSource::MotionX => self.motion.x,
            AxisSource::MotionY => self.motion.y,
            AxisSource::WheelX => self.wheel.x,
            AxisSource::WheelY => self.wheel.y,
        }
    }

    fn compose(&mut self, text: &str, cursor: Option<Range<usize>>) {
        text.clone_into(&mut self.composition);
        self.composition_cursor = cursor;
    }

    /// The control to pulse, if the wheel has come to a whole notch.
    fn turn_wheel(&mut self, delta: DVec2) -> Option<Control> {
        self.wheel += delta;
        let has_reversed = self.partial_notch * delta.y < 0.0;
        let turned = delta.y + if has_reversed { 0.0 } else { self.partial_notch };
        self.partial_notch = turned.fract();
        (turned.abs() >= 1.0).then_some(if turned > 0.0 {
            Control::WheelUp
        } else {
            Control::WheelDown
        })
    }

    /// Changes a pad. Any event but a release plugs it in.
    fn on_pad(&mut self, id: u8, event: &InputEvent, change: impl FnOnce(&mut Pad)) {
        let plugs_in = !event.is_release();
        if plugs_in && self.pads.iter().all(|pad| pad.id() != id) {
            self.pads.push(Pad::new(id, self.dead_zone));
        }
        if let Some(pad) = self.pads.iter_mut().find(|pad| pad.id() == id) {
            pad.is_connected |= plugs_in;
            change(pad);
        }
        for &button in PadButton::ALL {
            self.controls.set(button.into(), self.pads.iter().any(|pad| pad.held(button)));
        }
    }
}

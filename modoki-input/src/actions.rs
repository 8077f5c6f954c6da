//! The state of the named buttons and axes.

use std::collections::BTreeMap;

use crate::devices::Devices;
use crate::{Bindings, Control};

#[derive(Clone, Debug)]
pub(crate) struct Actions {
    /// As of this tick. The maps below have the same names, so they can be walked in step.
    pub(crate) bindings: Bindings,
    pub(crate) buttons: BTreeMap<String, ButtonState>,
    pub(crate) axes: BTreeMap<String, AxisState>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ButtonState {
    pub(crate) held: bool,
    pub(crate) pressed: bool,
    pub(crate) released: bool,
    /// By an event that names it.
    pub(crate) is_held_directly: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AxisState {
    pub(crate) value: f64,
    /// What an event that names it has set.
    pub(crate) direct: f64,
}

impl Default for Actions {
    fn default() -> Self {
        Self { bindings: Bindings::empty(), buttons: BTreeMap::new(), axes: BTreeMap::new() }
    }
}

impl Actions {
    pub(crate) fn begin_tick(&mut self) {
        for button in self.buttons.values_mut() {
            (button.pressed, button.released) = (false, false);
        }
    }

    pub(crate) fn rebind(&mut self, bindings: &Bindings, down: &[Control]) {
        fn carry_over<T: Copy + Default>(states: &BTreeMap<String, T>, name: &str) -> (String, T) {
            (name.to_owned(), states.get(name).copied().unwrap_or_default())
        }
        self.bindings = bindings.clone();
        self.buttons =
            bindings.button_names().map(|name| carry_over(&self.buttons, name)).collect();
        self.axes = bindings.axis_names().map(|name| carry_over(&self.axes, name)).collect();
        self.update_buttons(down);
        // The key that a player has just chosen is still down, and was not meant as a press.
        self.buttons.values_mut().for_each(|button| button.pressed = false);
    }

    pub(crate) fn release_direct(&mut self) {
        self.buttons.values_mut().for_each(|button| button.is_held_directly = false);
        self.axes.values_mut().for_each(|axis| axis.direct = 0.0);
    }

    pub(crate) fn update_buttons(&mut self, down: &[Control]) {
        for (button, controls) in self.buttons.values_mut().zip(self.bindings.buttons.values()) {
            let held = button.is_held_directly || controls.iter().any(|it| down.contains(it));
            button.pressed |= held && !button.held;
            button.released |= !held && button.held;
            button.held = held;
        }
    }

    pub(crate) fn update_axes(&mut self, devices: &Devices) {
        for (axis, sources) in self.axes.values_mut().zip(self.bindings.axes.values()) {
            let (mut level, mut relative) = (axis.direct, 0.0);
            for (&source, scale) in sources {
                let sum = if source.is_relative() { &mut relative } else { &mut level };
                *sum += devices.value(source) * scale;
            }
            axis.value = level.clamp(-1.0, 1.0) + relative;
        }
    }
}

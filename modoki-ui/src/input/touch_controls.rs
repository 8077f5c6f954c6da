//! Turns grips on on-screen controls into named input.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use modoki_ecs::Entity;
use modoki_input::{InputEvent, InputQueue};

use super::Handler;
use super::pointer::Hold;
use crate::length::not_negative;
use crate::node::{Stale, middle};
use crate::{UiTouchButton, UiTouchStick};

/// What the game was last told. Several controls may share a name.
#[derive(Default)]
pub(super) struct TouchControls {
    buttons: BTreeSet<String>,
    axes: BTreeMap<String, f64>,
    sticks: Vec<Entity>,
    unsent: Vec<InputEvent>,
}

impl TouchControls {
    fn change_to(&mut self, buttons: BTreeSet<String>, axes: BTreeMap<String, f64>) {
        let toggled = self.buttons.symmetric_difference(&buttons);
        self.unsent.extend(toggled.map(|name| InputEvent::button(name, buttons.contains(name))));
        let let_go = self.axes.keys().filter(|name| !axes.contains_key(*name));
        self.unsent.extend(let_go.map(|name| InputEvent::axis(name, 0.0)));
        let moved = axes.iter().filter(|&(name, value)| self.axes.get(name) != Some(value));
        self.unsent.extend(moved.map(|(name, &value)| InputEvent::axis(name, value)));
        (self.buttons, self.axes) = (buttons, axes);
    }
}

impl Handler<'_> {
    /// A menu sees them first, as it does a pad's buttons.
    pub(super) fn send_touch_controls(&mut self, queue: &mut InputQueue) {
        let mut unsent = std::mem::take(&mut self.ui.pointers.controls.unsent);
        for event in unsent.drain(..) {
            if !self.keyboard_takes(&event) || event.is_release() {
                queue.push(event);
            }
        }
        self.ui.pointers.controls.unsent = unsent;
    }

    pub(super) fn update_touch_controls(&mut self) {
        let (tree, pointers) = (&mut *self.tree, &mut self.ui.pointers);
        for index in pointers.controls.sticks.drain(..) {
            if let Some(index) = tree.index_of(index) {
                tree.nodes[index].knob = DVec2::ZERO;
                tree.spoil(Stale::Scroll);
            }
        }
        let (mut buttons, mut axes) = (BTreeSet::new(), BTreeMap::new());
        let mut push = |axis: &String, value: f64| {
            if !axis.is_empty() && value.is_finite() {
                *axes.entry(axis.clone()).or_default() += value;
            }
        };
        for grip in &pointers.grips {
            let button = self.world.get::<UiTouchButton>(grip.entity);
            let stick = self.world.get::<UiTouchStick>(grip.entity).zip(tree.index_of(grip.entity));
            if let (Hold::TouchButton, Some(button)) = (grip.hold, button) {
                buttons.extend((!button.button.is_empty()).then(|| button.button.clone()));
                push(&button.axis, button.value);
            } else if let (Hold::Stick, Some((stick, index))) = (grip.hold, stick) {
                let node = &mut tree.nodes[index];
                let travel = node.knob_travel().max(1.0);
                node.knob = (grip.position - middle(node.rect)).clamp_length_max(travel);
                let dead_zone = not_negative(stick.dead_zone).min(0.95);
                let strength = (node.knob.length() / travel - dead_zone) / (1.0 - dead_zone);
                let tilt = node.knob.normalize_or_zero() * strength.clamp(0.0, 1.0);
                push(&stick.x_axis, tilt.x);
                push(&stick.y_axis, -tilt.y);
                pointers.controls.sticks.push(grip.entity);
                tree.spoil(Stale::Scroll);
            }
        }
        pointers.controls.change_to(buttons, axes);
    }
}

//! Keys and gamepads move the focus and confirm, through the game's own bindings.

use std::collections::BTreeMap;

use modoki_ecs::Entity;
use modoki_input::{Bindings, Control, InputEvent, Key, PadAxis, PadButton};

use super::Handler;
use super::target::{Role, role};
use crate::UiEvent;
use crate::focus::{Candidates, Direction};

const REPEAT_DELAY: f64 = 0.4;
const REPEAT_PERIOD: f64 = 0.1;
/// A stick counts as pushed from the first tilt, and as let go below the second.
const TILTS: (f64, f64) = (0.5, 0.4);
/// A held key takes no more repeats than this to cross a slider, however fine its step is.
const MOST_SLIDER_STEPS: f64 = 100.0;

#[derive(Clone, Copy, PartialEq)]
enum Intent {
    Go(Direction),
    Confirm,
    Cancel,
}

const INTENTS: [(&str, Intent); 6] = [
    ("navUp", Intent::Go(Direction::Up)),
    ("navDown", Intent::Go(Direction::Down)),
    ("navLeft", Intent::Go(Direction::Left)),
    ("navRight", Intent::Go(Direction::Right)),
    ("confirm", Intent::Confirm),
    ("cancel", Intent::Cancel),
];

#[derive(Default)]
pub(crate) struct Keyboard {
    modifiers: Vec<Key>,
    /// The direction that is held, and the tick in which it next repeats.
    going: Option<(Direction, u64)>,
    /// The slider that the held direction has moved.
    slid: Option<Entity>,
    /// The button that `confirm` is holding down.
    pub confirming: Option<Entity>,
    /// A held key that the UI took as a command, and whose letter is not to be typed.
    spent: Option<Key>,
    is_text_spent: bool,
    /// Where each pad's left stick points, by axis.
    sticks: BTreeMap<(u8, bool), PadButton>,
}

impl Keyboard {
    pub(super) fn holds(&self, keys: [Key; 2]) -> bool {
        keys.iter().any(|key| self.modifiers.contains(key))
    }

    pub(super) fn is_shifted(&self) -> bool {
        self.holds([Key::ShiftLeft, Key::ShiftRight])
    }

    fn note_modifier(&mut self, key: Key, down: bool) {
        use Key::*;
        self.modifiers.retain(|held| *held != key);
        let all = [
            ShiftLeft,
            ShiftRight,
            ControlLeft,
            ControlRight,
            AltLeft,
            AltRight,
            MetaLeft,
            MetaRight,
        ];
        self.modifiers.extend((down && all.contains(&key)).then_some(key));
    }
}

impl Handler<'_> {
    pub(super) fn keyboard_takes(&mut self, event: &InputEvent) -> bool {
        let is_text_spent = std::mem::take(&mut self.ui.keyboard.is_text_spent);
        match *event {
            InputEvent::Key { key, down, .. } => {
                self.ui.keyboard.note_modifier(key, down);
                self.ui.keyboard.spent.take_if(|spent| *spent == key);
                if down { self.press_key(key) } else { self.switch(key.into(), false) }
            }
            InputEvent::KeyRepeat { key } if self.ui.keyboard.spent == Some(key) => {
                self.ui.keyboard.is_text_spent = true;
                true
            }
            InputEvent::KeyRepeat { key: Key::Tab } => self.tab(),
            InputEvent::KeyRepeat { key: Key::Enter | Key::NumpadEnter } => self.ui.is_editing(),
            InputEvent::KeyRepeat { key } => self.edit_by_key(key),
            InputEvent::Text { .. } if is_text_spent => true,
            InputEvent::PadButton { button, down, .. } => self.switch(button.into(), down),
            InputEvent::PadAxis { pad, axis, value } => {
                self.tilt(pad, axis, value);
                // A level that the game missed would stay wrong until the stick moved again.
                false
            }
            InputEvent::Button { ref name, down } => {
                let intent = INTENTS.iter().find(|(button, _)| button == name);
                intent.is_some_and(|&(_, intent)| self.intend(intent, down))
            }
            InputEvent::FocusLost | InputEvent::PadDisconnected { .. } => {
                self.stop_going();
                self.ui.keyboard = Keyboard::default();
                self.ui.editor.iter_mut().for_each(|editor| editor.compose("", None));
                false
            }
            _ => self.typing_takes(event),
        }
    }

    fn press_key(&mut self, key: Key) -> bool {
        let is_vertical = matches!(key, Key::ArrowUp | Key::ArrowDown);
        let is_composing = self.ui.editor.as_ref().is_some_and(|editor| editor.is_composing());
        match key {
            _ if is_composing => true,
            Key::Tab => self.tab(),
            _ if self.ui.is_editing() && !is_vertical => self.edit_by_key(key),
            _ => {
                let takes = self.switch(key.into(), true) || self.ui.is_editing();
                let label = key.label();
                if takes && (key == Key::Space || label.len() == 1 || label.starts_with("Num ")) {
                    (self.ui.keyboard.spent, self.ui.keyboard.is_text_spent) = (Some(key), true);
                }
                takes
            }
        }
    }

    fn switch(&mut self, control: Control, down: bool) -> bool {
        self.bound_intent(control).is_some_and(|intent| self.intend(intent, down))
    }

    fn bound_intent(&self, control: Control) -> Option<Intent> {
        let bindings = self.world.resource::<Bindings>()?;
        INTENTS.iter().find(|(name, _)| bindings.button(name).contains(&control)).map(|it| it.1)
    }

    /// The left stick navigates as the d-pad does.
    fn tilt(&mut self, pad: u8, axis: PadAxis, value: f64) {
        let (id, [less, more]) = match axis {
            PadAxis::LeftX => ((pad, false), [PadButton::Left, PadButton::Right]),
            PadAxis::LeftY => ((pad, true), [PadButton::Down, PadButton::Up]),
            _ => return,
        };
        let (button, was) =
            (if value < 0.0 { less } else { more }, self.ui.keyboard.sticks.get(&id).copied());
        let now =
            (value.abs() >= if was == Some(button) { TILTS.1 } else { TILTS.0 }).then_some(button);
        if now == was {
            return;
        }
        for (button, down) in [(was, false), (now, true)] {
            let Some(button) = button else { continue };
            _ = match down {
                true => self.ui.keyboard.sticks.insert(id, button),
                false => self.ui.keyboard.sticks.remove(&id),
            };
            if let Some(intent @ Intent::Go(_)) = self.bound_intent(button.into()) {
                self.intend(intent, down);
            }
        }
    }

    /// The node that has the focus, unless it has gone since the last layout.
    fn holder(&self) -> Option<(Entity, usize)> {
        self.ui.focus.holder.and_then(|it| Some((it, self.tree.usable(self.world, it)?)))
    }

    fn candidates(&self) -> Candidates<'_> {
        Candidates { world: self.world, tree: self.tree, scope: self.ui.scope() }
    }

    /// Says whether the UI had a use for it.
    fn intend(&mut self, intent: Intent, down: bool) -> bool {
        match (intent, down, self.holder()) {
            (Intent::Go(direction), false, _) => {
                if self.ui.keyboard.going.is_some_and(|(going, _)| going == direction) {
                    self.stop_going();
                }
            }
            (Intent::Confirm, false, _) => self.ui.keyboard.confirming = None,
            (Intent::Cancel, true, _) if self.ui.is_editing() => self.ui.stop_editing(),
            (Intent::Cancel, true, _) if !self.ui.scope().is_empty() => self.ui.pop_scope(),
            (Intent::Cancel, ..) | (.., None) => return false,
            (Intent::Go(direction), true, Some(_)) => {
                self.stop_going();
                self.go(direction, REPEAT_DELAY);
            }
            (Intent::Confirm, true, Some((entity, index))) => {
                match role(index, self.tree, self.world) {
                    Some(Role::Field) if self.ui.is_editing() => self.submit_field(),
                    Some(Role::Field) => self.ui.go_to(entity, self.tree),
                    Some(Role::Button) => {
                        self.ui.keyboard.confirming = Some(entity);
                        self.report(entity, UiEvent::Click, None);
                    }
                    _ => return false,
                }
                self.ui.focus.is_ring_hidden = false;
            }
        }
        true
    }

    fn go(&mut self, direction: Direction, seconds_to_repeat: f64) {
        let Some((entity, index)) = self.holder() else { return self.stop_going() };
        let wait = (seconds_to_repeat / self.step).round().max(1.0) as u64;
        self.ui.keyboard.going = Some((direction, self.tick + wait));
        self.ui.focus.is_ring_hidden = false;
        match self.tree.nodes[index].slider() {
            Some(slider) if direction.vector().x != 0.0 => {
                let stride = slider.step.max((slider.max - slider.min) / MOST_SLIDER_STEPS);
                self.slide(index, slider.snap(slider.value + stride * direction.vector().x));
                self.ui.keyboard.slid = Some(entity);
            }
            _ => match self.candidates().towards(entity, direction) {
                Some(next) => self.ui.go_to(next, self.tree),
                // With nowhere to go, a focused box of text can still be read to its end.
                None => _ = self.tree.scroll_by(index, direction.vector() * 40.0),
            },
        }
    }

    fn stop_going(&mut self) {
        self.ui.keyboard.going = None;
        if let Some(index) = self.ui.keyboard.slid.take().and_then(|it| self.tree.index_of(it)) {
            self.submit_slider(index);
        }
    }

    /// Counted in ticks, so that a pad repeats as a key does.
    pub(super) fn repeat_navigation(&mut self) {
        self.ui.keyboard.is_text_spent = false;
        if let Some((direction, _)) = self.ui.keyboard.going.filter(|&(_, at)| at <= self.tick) {
            self.go(direction, REPEAT_PERIOD);
        }
    }

    fn tab(&mut self) -> bool {
        let Some((entity, _)) = self.holder() else { return false };
        if let Some(next) = self.candidates().after(entity, self.ui.keyboard.is_shifted()) {
            self.ui.go_to(next, self.tree);
        }
        self.ui.focus.is_ring_hidden = false;
        true
    }
}

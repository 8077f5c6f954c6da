use std::mem::discriminant;

use glam::DVec2;

use crate::InputEvent;
use crate::event::LARGEST;
use crate::pad::{PRESS_AT, RELEASE_BELOW};

/// From this many events on, only the latest release or level of each control is kept.
pub(crate) const FULL: usize = 1024;
/// From this many on, one `FocusLost` stands for all further releases.
pub(crate) const OVERFULL: usize = 2 * FULL;

/// The events that wait for the next tick, as a resource.
///
/// Pushing what one tick drained into an empty queue gives the same events again, which is what
/// lets a recording replay.
#[derive(Clone, Debug, Default)]
pub struct InputQueue {
    entries: Vec<Entry>,
    is_gated: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) event: InputEvent,
    pub(crate) is_intercepted: bool,
}

impl InputQueue {
    /// Adds an event, unless it has a number that is not finite.
    ///
    /// Motion merges with like motion since the last press or release. When 1,024 events wait,
    /// further presses and text are dropped, but whatever is let go is still let go.
    pub fn push(&mut self, event: InputEvent) {
        let Some(event) = event.checked() else { return };
        let is_plug = matches!(event, InputEvent::PadConnected { .. });
        if self.is_gated && !event.is_release() && !is_plug {
            return;
        }
        if self.entries.len() >= FULL {
            self.overflow(event);
        } else if !self.merge(&event) {
            self.append(event);
        }
    }

    /// Forgets the waiting events, releases too. To keep a player out, use
    /// [`set_gated`](Self::set_gated).
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// Shuts the player out of the game, or lets them back in. Shutting lets go of everything, and
    /// a key that is down when the gate opens gives no press.
    pub fn set_gated(&mut self, is_gated: bool) {
        if is_gated && !self.is_gated {
            self.push(InputEvent::FocusLost);
        }
        self.is_gated = is_gated;
    }

    /// Whether the player is shut out.
    pub fn is_gated(&self) -> bool {
        self.is_gated
    }

    /// Shows `takes` each waiting event in order, and keeps from the game those it returns true
    /// for. Releases are shown but cannot be taken.
    ///
    /// Call it from a system that runs before `engine.input`. Taken events are still in
    /// [`Input::events`](crate::Input::events), and a replay shows them to that system again.
    pub fn intercept(&mut self, mut takes: impl FnMut(&InputEvent) -> bool) {
        for entry in self.entries.iter_mut().filter(|entry| !entry.is_intercepted) {
            entry.is_intercepted = takes(&entry.event) && !entry.event.is_release();
        }
    }

    pub(crate) fn waiting(&self) -> impl Iterator<Item = &InputEvent> {
        self.entries.iter().map(|entry| &entry.event)
    }

    /// Puts back what was [`waiting`](Self::waiting) in another run, whatever the gate says.
    pub(crate) fn replace(&mut self, events: Vec<InputEvent>) {
        self.clear();
        events.into_iter().filter_map(InputEvent::checked).for_each(|event| self.append(event));
    }

    pub(crate) fn drain(&mut self) -> impl Iterator<Item = Entry> {
        self.entries.drain(..)
    }

    fn append(&mut self, event: InputEvent) {
        self.entries.push(Entry { event, is_intercepted: false });
    }

    /// Folds motion into an earlier event, if nothing between them could tell.
    fn merge(&mut self, event: &InputEvent) -> bool {
        use InputEvent::{Axis, MouseMotion, PadAxis, Wheel};
        let recent = self.entries.iter_mut().rev();
        let Some(earlier) = recent
            .take_while(|entry| is_motion(&entry.event) && !entry.is_intercepted)
            .map(|entry| &mut entry.event)
            .find(|earlier| is_same_control(earlier, event))
        else {
            return false;
        };
        match (earlier, event) {
            (MouseMotion { delta: sum }, MouseMotion { delta })
            | (Wheel { delta: sum }, Wheel { delta }) => {
                *sum = (*sum + *delta).clamp(DVec2::splat(-LARGEST), DVec2::splat(LARGEST));
            }
            (PadAxis { value: old, .. }, PadAxis { value, .. })
            | (Axis { value: old, .. }, Axis { value, .. }) => {
                if band(*old) != band(*value) {
                    return false;
                }
                *old = *value;
            }
            (earlier, _) => *earlier = event.clone(),
        }
        true
    }

    fn overflow(&mut self, event: InputEvent) {
        use InputEvent::{Axis, FocusLost, MouseMove, PadAxis, PadDisconnected};
        // A stick seldom comes to rest at exactly zero, so levels count as much as releases.
        if !event.is_release() && !matches!(event, PadAxis { .. } | Axis { .. } | MouseMove { .. })
        {
            return;
        }
        let is_overfull = self.entries.len() >= OVERFULL;
        let (event, from) = match event {
            PadDisconnected { .. } => (event, FULL),
            _ if is_overfull => (FocusLost, OVERFULL),
            _ => (event, FULL),
        };
        // The latest goes last, since a `FocusLost` must follow all that it lets go of.
        let earlier = self.entries[from..].iter().position(|it| is_same_control(&it.event, &event));
        match earlier {
            Some(_) if is_overfull => return,
            Some(at) => drop(self.entries.remove(from + at)),
            None => {}
        }
        self.append(event);
    }
}

fn is_motion(event: &InputEvent) -> bool {
    use InputEvent::{Axis, MouseMotion, MouseMove, PadAxis, TouchMove, Wheel};
    matches!(
        event,
        MouseMove { .. }
            | MouseMotion { .. }
            | Wheel { .. }
            | TouchMove { .. }
            | PadAxis { .. }
            | Axis { .. }
    )
}

/// For motion and releases: whether two events are of one kind and about one thing.
fn is_same_control(a: &InputEvent, b: &InputEvent) -> bool {
    use InputEvent::{Axis, PadAxis, TouchMove};
    match (a, b) {
        (TouchMove { id: a, .. }, TouchMove { id: b, .. }) => a == b,
        (Axis { name: a, .. }, Axis { name: b, .. }) => a == b,
        (PadAxis { pad, axis, .. }, PadAxis { pad: b, axis: b_axis, .. }) => {
            pad == b && axis == b_axis
        }
        _ if is_motion(a) => discriminant(a) == discriminant(b),
        _ => a == b,
    }
}

/// Values of one band hold the same buttons, so merging within it loses no flick of a stick.
fn band(value: f64) -> [bool; 4] {
    [value == 0.0, value < 0.0, value.abs() >= RELEASE_BELOW, value.abs() >= PRESS_AT]
}

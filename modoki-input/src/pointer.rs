//! The mouse and fingers.

use glam::DVec2;

use crate::names::controls;

controls! {
    /// A mouse's button. Both `MouseLeft` and `left` parse.
    MouseButton, "mouse button" {
        Left "MouseLeft" "Click", Right "MouseRight" "Right Click",
        Middle "MouseMiddle" "Middle Click", Back "MouseBack" "Mouse 4",
        Forward "MouseForward" "Mouse 5",
    }
}

/// A finger, or the mouse with its left button. Places are in logical pixels from the viewport's
/// top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// The finger's id, or `None` for the mouse.
    pub touch: Option<u64>,
    /// Where it is, or last was.
    pub position: DVec2,
    /// Where it last went down.
    pub origin: DVec2,
    /// Whether it is down.
    pub held: bool,
    /// Whether it went down in this tick.
    pub pressed: bool,
    /// Whether it went up in this tick.
    pub released: bool,
    /// Whether that release was the system's doing, as when the window lost focus: not a click.
    pub cancelled: bool,
}

impl Pointer {
    /// How far it has moved since it went down. Zero when it is up.
    pub fn drag(&self) -> DVec2 {
        if self.held { self.position - self.origin } else { DVec2::ZERO }
    }

    fn begin_tick(&mut self) {
        (self.pressed, self.released, self.cancelled) = (false, false, false);
    }

    fn press(&mut self, touch: Option<u64>, position: DVec2) {
        *self = Self { touch, position, origin: position, held: true, pressed: true, ..*self };
    }

    fn release(&mut self, cancelled: bool) {
        if self.held {
            *self = Self { held: false, released: true, cancelled, ..*self };
        }
    }

    fn is_held_by(&self, touch: Option<u64>) -> bool {
        self.held && self.touch == touch
    }
}

/// More fingers than this at once are ignored, so that lost ends cannot fill memory.
const MOST_TOUCHES: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pointers {
    pub(crate) primary: Pointer,
    pub(crate) touches: Vec<Pointer>,
    pub(crate) mouse_position: DVec2,
    pub(crate) is_mouse_inside: bool,
}

impl Pointers {
    pub(crate) fn begin_tick(&mut self) {
        self.touches.retain(|touch| touch.held);
        self.each().for_each(Pointer::begin_tick);
    }

    pub(crate) fn move_mouse(&mut self, position: DVec2) {
        (self.mouse_position, self.is_mouse_inside) = (position, true);
        // The tick that sees a finger lift must also see where.
        let is_fingers =
            self.primary.touch.is_some() && (self.primary.held || self.primary.released);
        if !is_fingers {
            (self.primary.touch, self.primary.position) = (None, position);
        }
    }

    pub(crate) fn press_mouse(&mut self) {
        if !self.primary.held {
            self.primary.press(None, self.mouse_position);
        }
    }

    pub(crate) fn start_touch(&mut self, id: u64, position: DVec2) {
        let held = || self.touches.iter().filter(|touch| touch.held);
        if held().any(|touch| touch.touch == Some(id)) {
            return self.move_touch(id, position);
        }
        if held().count() == MOST_TOUCHES {
            return;
        }
        let mut touch = Pointer::default();
        touch.press(Some(id), position);
        self.touches.push(touch);
        if !self.primary.held {
            self.primary.press(Some(id), position);
        }
    }

    pub(crate) fn move_touch(&mut self, id: u64, position: DVec2) {
        self.each().filter(|it| it.is_held_by(Some(id))).for_each(|it| it.position = position);
    }

    /// Lifts a finger, or for `None` the mouse.
    pub(crate) fn release(&mut self, touch: Option<u64>, cancelled: bool) {
        self.each().filter(|it| it.is_held_by(touch)).for_each(|it| it.release(cancelled));
    }

    pub(crate) fn cancel_all(&mut self) {
        self.each().for_each(|pointer| pointer.release(true));
    }

    pub(crate) fn is_touched(&self) -> bool {
        self.touches.iter().any(|touch| touch.held)
    }

    fn each(&mut self) -> impl Iterator<Item = &mut Pointer> {
        self.touches.iter_mut().chain([&mut self.primary])
    }
}

//! Spreads input over frames where it would mean something else in one.
//!
//! A field sees a frame's events all at once. If a slow frame had some typing and the Enter that
//! ends it, the field would have let go by the time that shortcuts look, and they would take the
//! same keys.

use egui::{Event, Key};

/// The shortcut is deferred, the Hierarchy comes to the front, and its field takes the focus.
const RENAME_FRAMES: u8 = 3;

#[derive(Default)]
pub(super) struct Trickle {
    waiting: Vec<Event>,
    /// Frames to go until the field that F2 has asked for is there.
    pause: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Typing,
    /// A key that moves the focus.
    Leaving,
    Clicking,
}

impl Trickle {
    /// Queues `events`, and leaves in their place those for this frame.
    pub(super) fn pass(&mut self, events: &mut Vec<Event>) {
        self.waiting.append(events);
        if self.pause > 0 {
            self.pause -= 1;
            return;
        }
        let mut kinds =
            self.waiting.iter().enumerate().filter_map(|(at, it)| Some((at, kind_of(it)?)));
        let first = kinds.next().map(|(_, kind)| kind);
        let other = kinds.find(|(_, kind)| Some(*kind) != first || *kind == Kind::Leaving);
        events.extend(self.waiting.drain(..other.map_or(self.waiting.len(), |(at, _)| at)));
        if events.iter().any(|it| matches!(it, Event::Key { key: Key::F2, pressed: true, .. })) {
            self.pause = RENAME_FRAMES;
        }
    }

    pub(super) fn has_more(&self) -> bool {
        self.pause > 0 || !self.waiting.is_empty()
    }
}

fn kind_of(event: &Event) -> Option<Kind> {
    match event {
        Event::Key { pressed: false, .. } => None,
        Event::Key { key: Key::Enter | Key::Escape | Key::Tab | Key::F2, .. } => {
            Some(Kind::Leaving)
        }
        Event::Key { .. } | Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Copy => {
            Some(Kind::Typing)
        }
        Event::PointerButton { .. } => Some(Kind::Clicking),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_and_what_ends_it_come_in_frames_of_their_own_and_in_order() {
        let key = |key, pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Default::default(),
        };
        let typing = vec![key(Key::Delete, true), Event::Text("e".into()), Event::PointerGone];
        let frames = [
            typing,
            vec![key(Key::Tab, true), key(Key::Tab, false)],
            vec![key(Key::Enter, true)],
            vec![key(Key::F2, true)],
            vec![],
            vec![],
            vec![],
            vec![Event::Cut],
        ];
        let (mut trickle, mut events) = (Trickle::default(), frames.concat());
        for expected in frames {
            trickle.pass(&mut events);
            assert_eq!(std::mem::take(&mut events), expected);
        }
        assert!(!trickle.has_more());
    }
}

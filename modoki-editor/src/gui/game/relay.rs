//! Turns the window's input into the game's. It knows no egui.

use modoki::glam::DVec2;
use modoki::input::{InputEvent, MouseButton};
use modoki::paint::Rect;

/// The finger that the mouse plays. Real ones count up from zero.
const MOUSE_FINGER: u64 = 1 << 40;

/// Where the game is shown.
#[derive(Clone, Copy)]
pub(super) struct Glass {
    /// In the window's points.
    pub(super) rect: Rect,
    /// The size of the game's viewport.
    pub(super) size: DVec2,
    /// Whether a menu or the like is between it and the pointer.
    pub(super) is_covered: bool,
    /// Whether the mouse acts as a finger.
    pub(super) has_touch: bool,
}

#[derive(Default)]
pub(super) struct Relay {
    has_focus: bool,
    /// In the window. It is followed without the focus too, for the click that brings that.
    mouse: Option<DVec2>,
    /// Where the game was last told that the mouse is.
    told: Option<DVec2>,
    buttons: Vec<MouseButton>,
    fingers: Vec<u64>,
}

impl Relay {
    /// Without a `glass` the game has no focus, and lets go of all that it held.
    pub(super) fn pass(
        &mut self,
        events: &[InputEvent],
        glass: Option<Glass>,
        feed: &mut impl FnMut(InputEvent),
    ) {
        if std::mem::replace(&mut self.has_focus, glass.is_some()) && glass.is_none() {
            self.let_go(feed);
        }
        for event in events {
            match *event {
                InputEvent::MouseMove { position } => self.mouse = Some(position),
                InputEvent::MouseLeave => self.mouse = None,
                _ => {}
            }
            match glass {
                Some(glass) => self.pass_one(event, glass, feed),
                None if matches!(event, InputEvent::PadDisconnected { .. }) => feed(event.clone()),
                None => {}
            }
        }
    }

    fn let_go(&mut self, feed: &mut impl FnMut(InputEvent)) {
        self.told.take().into_iter().for_each(|_| feed(InputEvent::MouseLeave));
        feed(InputEvent::FocusLost);
        self.buttons.clear();
        self.fingers.clear();
    }

    fn pass_one(&mut self, event: &InputEvent, glass: Glass, feed: &mut impl FnMut(InputEvent)) {
        use InputEvent::*;
        let inside = |at: DVec2| (at - glass.rect.min()) / glass.rect.size() * glass.size;
        let over = self.mouse.filter(|at| glass.rect.contains(*at) && !glass.is_covered);
        let id = MOUSE_FINGER;
        let as_finger = match (event, self.mouse) {
            _ if !glass.has_touch => None,
            (MouseButton { button: self::MouseButton::Left, down: true, .. }, _) => {
                over.map(|at| InputEvent::touch_start(id, at.x, at.y))
            }
            (MouseButton { button: self::MouseButton::Left, .. }, _) => Some(TouchEnd { id }),
            (MouseMove { .. }, Some(at)) => Some(InputEvent::touch_move(id, at.x, at.y)),
            _ => None,
        };
        match *as_finger.as_ref().unwrap_or(event) {
            TouchStart { id, position, .. } if glass.rect.contains(position) => {
                self.fingers.push(id);
                feed(InputEvent::touch_start(id, inside(position).x, inside(position).y));
            }
            TouchMove { id, position, .. } if self.fingers.contains(&id) => {
                feed(InputEvent::touch_move(id, inside(position).x, inside(position).y))
            }
            ref end @ (TouchEnd { id } | TouchCancel { id }) if self.fingers.contains(&id) => {
                self.fingers.retain(|it| *it != id);
                feed(end.clone());
            }
            TouchStart { .. } | TouchMove { .. } | TouchEnd { .. } | TouchCancel { .. } => {}
            MouseMove { .. }
            | MouseLeave
            | MouseButton { .. }
            | MouseMotion { .. }
            | Wheel { .. }
                if glass.has_touch => {}
            MouseMove { .. } | MouseLeave | MouseButton { .. } | Wheel { .. } => {
                // A drag that began in the game goes on outside it.
                let at = if self.buttons.is_empty() { over } else { self.mouse }.map(inside);
                if std::mem::replace(&mut self.told, at) != at {
                    feed(at.map_or(MouseLeave, |position| MouseMove { position }));
                }
                match *event {
                    MouseButton { button, down: true, .. } if over.is_some() => {
                        self.buttons.push(button)
                    }
                    MouseButton { button, down: false, .. } if self.buttons.contains(&button) => {
                        self.buttons.retain(|it| *it != button)
                    }
                    Wheel { .. } if over.is_some() => {}
                    _ => return,
                }
                feed(event.clone());
            }
            FocusLost => self.let_go(feed),
            _ => feed(event.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use InputEvent as Event;
    use modoki::input::Key;

    use super::*;

    /// A viewport that is shown at half its size, offset in the window.
    const GLASS: Glass = Glass {
        rect: Rect::new(100.0, 50.0, 200.0, 100.0),
        size: DVec2::new(400.0, 200.0),
        is_covered: false,
        has_touch: false,
    };

    fn left(down: bool) -> Event {
        Event::mouse_button(MouseButton::Left, down)
    }

    fn passed(relay: &mut Relay, glass: Option<Glass>, events: &[Event]) -> Vec<Event> {
        let mut passed = Vec::new();
        relay.pass(events, glass, &mut |event| passed.push(event));
        passed
    }

    #[test]
    fn the_click_that_brings_the_focus_counts_and_a_drag_goes_on_outside() {
        let relay = &mut Relay::default();
        assert_eq!(
            passed(relay, None, &[Event::mouse_move(150.0, 75.0), Event::key(Key::Space, true)]),
            []
        );
        let drag =
            [left(true), Event::mouse_move(90.0, 75.0), left(false), Event::mouse_move(80.0, 75.0)];
        let wanted = [
            Event::mouse_move(100.0, 50.0),
            left(true),
            Event::mouse_move(-20.0, 50.0),
            left(false),
            Event::MouseLeave,
        ];
        assert_eq!(passed(relay, Some(GLASS), &drag), wanted);
        assert_eq!(
            passed(relay, Some(GLASS), &[left(true), Event::wheel(0.0, 1.0), left(false)]),
            []
        );
        let under_a_menu = [Event::mouse_move(150.0, 75.0), left(true)];
        assert_eq!(passed(relay, Some(Glass { is_covered: true, ..GLASS }), &under_a_menu), []);
    }

    #[test]
    fn losing_the_focus_lets_go_once() {
        let (relay, key) = (&mut Relay::default(), [Event::key(Key::Space, true)]);
        assert_eq!(passed(relay, Some(GLASS), &key), key);
        assert_eq!(passed(relay, None, &key), [Event::FocusLost]);
        assert_eq!(passed(relay, None, &key), []);
    }

    #[test]
    fn on_a_touch_screen_the_mouse_is_a_finger_and_never_hovers() {
        let (relay, glass) = (&mut Relay::default(), Some(Glass { has_touch: true, ..GLASS }));
        let moved = |x| Event::mouse_move(x, 75.0);
        let swipe = [
            moved(110.0),
            moved(150.0),
            left(true),
            moved(200.0),
            left(false),
            moved(210.0),
            Event::wheel(0.0, 1.0),
        ];
        let id = MOUSE_FINGER;
        let wanted = [
            Event::touch_start(id, 100.0, 50.0),
            Event::touch_move(id, 200.0, 50.0),
            Event::TouchEnd { id },
        ];
        assert_eq!(passed(relay, glass, &swipe), wanted);
        let real = [
            Event::touch_start(0, 0.0, 0.0),
            Event::touch_start(1, 110.0, 60.0),
            Event::TouchEnd { id: 0 },
        ];
        assert_eq!(passed(relay, glass, &real), [Event::touch_start(1, 20.0, 20.0)]);
    }
}

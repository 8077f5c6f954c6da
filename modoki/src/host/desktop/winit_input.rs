//! Turns winit's events into the input crate's.

#[cfg(feature = "gamepad")]
use modoki_input::Gamepads;
use modoki_input::{EditCommand, InputEvent, Key, MouseButton, TextEntry};
use winit::dpi::{LogicalPosition, LogicalSize, PhysicalPosition};
use winit::event::{
    self, DeviceEvent, Ime, KeyEvent, MouseScrollDelta, Touch, TouchPhase, WindowEvent,
};
use winit::keyboard::{self, KeyCode, ModifiersState, PhysicalKey};
use winit::window::Window;

use crate::launch::Launched;

/// Logical pixels of a touchpad's scrolling that count as one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 50.0;

/// What a window and the gamepads have said so far.
#[derive(Default)]
pub struct WinitInput {
    modifiers: ModifiersState,
    is_in_background: bool,
    /// As the window was last told.
    text_entry: TextEntry,
    #[cfg(feature = "gamepad")]
    gamepads: Option<Gamepads>,
}

impl WinitInput {
    /// Opens the gamepads too.
    pub fn new() -> Self {
        Self {
            #[cfg(feature = "gamepad")]
            gamepads: Gamepads::open()
                .inspect_err(|error| log::warn!(target: "modoki", "no gamepads: {error}"))
                .ok(),
            ..Self::default()
        }
    }

    pub(super) fn window_event(
        &mut self,
        game: &mut Launched,
        window: &Window,
        event: &WindowEvent,
    ) {
        self.translate(event, window.scale_factor(), &mut |event| game.feed(event));
        if let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event
            && event.state.is_pressed()
            // What is pasted is recorded, so the clipboard is read only for a player who is typing.
            && self.text_entry.is_active
        {
            match shortcut(&event.logical_key, key(event.physical_key), self.modifiers) {
                Some(Shortcut::Edit(command)) => game.feed(InputEvent::Edit { command }),
                #[cfg(feature = "ui")]
                Some(Shortcut::Paste) => crate::clipboard::paste(game),
                _ => {}
            }
        }
    }

    /// Translates the mouse's own motion.
    pub fn device_event(&self, event: &DeviceEvent, push: &mut impl FnMut(InputEvent)) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = *event
            && !self.is_in_background
        {
            push(InputEvent::mouse_motion(x, y));
        }
    }

    /// Reads the gamepads.
    #[cfg_attr(not(feature = "gamepad"), expect(unused_variables))]
    pub fn poll(&mut self, push: &mut impl FnMut(InputEvent)) {
        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.poll(|event| {
                let is_plug = matches!(event, InputEvent::PadConnected { .. });
                if !self.is_in_background || is_plug || event.is_release() {
                    push(event);
                }
            });
        }
    }

    /// Reads the gamepads, and turns input methods on or off as the game asks.
    pub(super) fn before_frame(&mut self, game: &mut Launched, window: &Window) {
        self.poll(&mut |event| game.feed(event));
        let wanted = game.app.world().resource::<TextEntry>().copied().unwrap_or_default();
        if wanted.is_active != self.text_entry.is_active {
            window.set_ime_allowed(wanted.is_active);
        }
        if wanted.is_active && wanted != self.text_entry {
            let TextEntry { position, size, .. } = wanted;
            let corner = LogicalPosition::new(position.x, position.y);
            window.set_ime_cursor_area(corner, LogicalSize::new(size.x, size.y));
        }
        self.text_entry = wanted;
    }

    /// `scale` is the physical pixels in a logical one.
    pub fn translate(
        &mut self,
        event: &WindowEvent,
        scale: f64,
        push: &mut impl FnMut(InputEvent),
    ) {
        let logical = |at: PhysicalPosition<f64>| (at.x / scale, at.y / scale);
        match *event {
            WindowEvent::Focused(is_focused) => {
                self.is_in_background = !is_focused;
                if !is_focused {
                    self.modifiers = ModifiersState::empty();
                    push(InputEvent::FocusLost);
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // These stand for keys that were down when focus came, such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput { is_synthetic: true, .. } => {}
            WindowEvent::KeyboardInput { ref event, .. } => self.keyboard(event, push),
            WindowEvent::Ime(Ime::Commit(ref text)) => push(InputEvent::text(text)),
            WindowEvent::Ime(Ime::Preedit(ref text, cursor)) => {
                let cursor = cursor.map(|(start, end)| start..end);
                push(InputEvent::Compose { text: text.clone(), cursor });
            }
            WindowEvent::Ime(Ime::Disabled) => {
                push(InputEvent::Compose { text: String::new(), cursor: None });
            }
            WindowEvent::CursorMoved { position, .. } => {
                let (x, y) = logical(position);
                push(InputEvent::mouse_move(x, y));
            }
            WindowEvent::CursorLeft { .. } => push(InputEvent::MouseLeave),
            WindowEvent::MouseInput { state, button, .. } => {
                if let Some(button) = mouse_button(button) {
                    push(InputEvent::mouse_button(button, state.is_pressed()));
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let (x, y) = match delta {
                    MouseScrollDelta::LineDelta(x, y) => (x.into(), y.into()),
                    MouseScrollDelta::PixelDelta(pixels) => {
                        let (x, y) = logical(pixels);
                        (x / PIXELS_PER_NOTCH, y / PIXELS_PER_NOTCH)
                    }
                };
                // winit says where the content goes, which is left when the wheel goes right.
                push(InputEvent::wheel(-x, y));
            }
            WindowEvent::Touch(Touch { id, phase, location, .. }) => {
                let (x, y) = logical(location);
                match phase {
                    TouchPhase::Started => push(InputEvent::touch_start(id, x, y)),
                    TouchPhase::Moved => push(InputEvent::touch_move(id, x, y)),
                    TouchPhase::Ended => {
                        push(InputEvent::touch_move(id, x, y));
                        push(InputEvent::TouchEnd { id });
                    }
                    TouchPhase::Cancelled => push(InputEvent::TouchCancel { id }),
                }
            }
            _ => {}
        }
    }

    fn keyboard(&self, event: &KeyEvent, push: &mut impl FnMut(InputEvent)) {
        let down = event.state.is_pressed();
        match key(event.physical_key) {
            Some(key) if event.repeat => push(InputEvent::KeyRepeat { key }),
            Some(key) => push(InputEvent::key(key, down)),
            None => {}
        }
        if let Some(text) = event.text.as_deref().filter(|it| down && is_typed(it, self.modifiers))
        {
            push(InputEvent::text(text));
        }
    }
}

#[derive(Debug, PartialEq)]
enum Shortcut {
    Edit(EditCommand),
    Paste,
}

/// Shortcuts go by the letter on a key, or by its place in a layout with no Latin letters.
fn shortcut(
    meaning: &keyboard::Key,
    place: Option<Key>,
    modifiers: ModifiersState,
) -> Option<Shortcut> {
    let command =
        if cfg!(target_vendor = "apple") { ModifiersState::SUPER } else { ModifiersState::CONTROL };
    let latin = meaning.to_text().filter(|text| text.is_ascii());
    let letter =
        latin.or(place.map(Key::label)).filter(|_| modifiers - ModifiersState::SHIFT == command);
    match letter?.to_ascii_lowercase().as_str() {
        "a" => Some(Shortcut::Edit(EditCommand::SelectAll)),
        "c" => Some(Shortcut::Edit(EditCommand::Copy)),
        "x" => Some(Shortcut::Edit(EditCommand::Cut)),
        "v" => Some(Shortcut::Paste),
        _ => None,
    }
}

/// winit gives text for Enter and for Ctrl+C too. Ctrl with Alt is how Windows spells AltGr.
fn is_typed(text: &str, modifiers: ModifiersState) -> bool {
    let is_shortcut = modifiers.super_key() || (modifiers.control_key() && !modifiers.alt_key());
    !is_shortcut && !text.chars().any(char::is_control)
}

fn mouse_button(button: event::MouseButton) -> Option<MouseButton> {
    Some(match button {
        event::MouseButton::Left => MouseButton::Left,
        event::MouseButton::Right => MouseButton::Right,
        event::MouseButton::Middle => MouseButton::Middle,
        event::MouseButton::Back => MouseButton::Back,
        event::MouseButton::Forward => MouseButton::Forward,
        event::MouseButton::Other(_) => return None,
    })
}

fn key(physical: PhysicalKey) -> Option<Key> {
    let PhysicalKey::Code(code) = physical else { return None };
    macro_rules! keys {
        ($($Same:ident)*; $($Theirs:ident=$Ours:ident)*) => {
            match code {
                $(KeyCode::$Same => Some(Key::$Same),)*
                $(KeyCode::$Theirs => Some(Key::$Ours),)*
                _ => None,
            }
        };
    }
    keys! {
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 ArrowUp ArrowDown
        ArrowLeft ArrowRight Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown
        ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight CapsLock NumLock ScrollLock
        PrintScreen Pause ContextMenu Backquote Minus Equal BracketLeft BracketRight Backslash
        Semicolon Quote Comma Period Slash IntlBackslash IntlRo IntlYen F1 F2 F3 F4 F5 F6 F7 F8 F9
        F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 Numpad0 Numpad1 Numpad2 Numpad3
        Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd NumpadSubtract NumpadMultiply
        NumpadDivide NumpadDecimal NumpadComma NumpadEqual NumpadEnter BrowserBack;
        KeyA=A KeyB=B KeyC=C KeyD=D KeyE=E KeyF=F KeyG=G KeyH=H KeyI=I KeyJ=J KeyK=K KeyL=L KeyM=M
        KeyN=N KeyO=O KeyP=P KeyQ=Q KeyR=R KeyS=S KeyT=T KeyU=U KeyV=V KeyW=W KeyX=X KeyY=Y KeyZ=Z
        SuperLeft=MetaLeft SuperRight=MetaRight
    }
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;

    fn at_150_percent(event: WindowEvent) -> Vec<InputEvent> {
        let mut events = Vec::new();
        WinitInput::default().translate(&event, 1.5, &mut |it| events.push(it));
        events
    }

    #[test]
    fn places_and_distances_are_logical() {
        let (device_id, at) = (DeviceId::dummy(), PhysicalPosition::new(150.0, 75.0));
        let moved = WindowEvent::CursorMoved { device_id, position: at };
        assert_eq!(at_150_percent(moved), [InputEvent::mouse_move(100.0, 50.0)]);

        let (delta, phase) = (MouseScrollDelta::PixelDelta(at), TouchPhase::Ended);
        let scrolled = WindowEvent::MouseWheel { device_id, delta, phase };
        assert_eq!(at_150_percent(scrolled), [InputEvent::wheel(-2.0, 1.0)]);

        let lifted = Touch { device_id, phase, location: at, force: None, id: 9 };
        assert_eq!(
            at_150_percent(WindowEvent::Touch(lifted)),
            [InputEvent::touch_move(9, 100.0, 50.0), InputEvent::TouchEnd { id: 9 }]
        );
    }

    #[test]
    fn an_input_method_composes_and_commits() {
        let composing = WindowEvent::Ime(Ime::Preedit("に".into(), Some((0, 3))));
        let expected = InputEvent::Compose { text: "に".into(), cursor: Some(0..3) };
        assert_eq!(at_150_percent(composing), [expected]);
        let committed = WindowEvent::Ime(Ime::Commit("日本".into()));
        assert_eq!(at_150_percent(committed), [InputEvent::text("日本")]);
    }

    #[test]
    fn a_shortcut_goes_by_its_letter_in_any_layout() {
        let command = if cfg!(target_vendor = "apple") {
            ModifiersState::SUPER
        } else {
            ModifiersState::CONTROL
        };
        let pressed = |letter: &str, place, with| {
            shortcut(&keyboard::Key::Character(letter.into()), Some(place), with)
        };
        assert_eq!(pressed("a", Key::Q, command), Some(Shortcut::Edit(EditCommand::SelectAll)));
        assert_eq!(pressed("q", Key::A, command), None);
        assert_eq!(pressed("м", Key::V, command), Some(Shortcut::Paste));
        assert_eq!(pressed("v", Key::V, command | ModifiersState::ALT), None);
    }

    #[test]
    fn shortcuts_and_control_keys_type_nothing_but_alt_gr_does() {
        assert!(!is_typed("c", ModifiersState::CONTROL) && !is_typed("c", ModifiersState::SUPER));
        assert!(!is_typed("\r", ModifiersState::empty()));
        assert!(is_typed("@", ModifiersState::CONTROL | ModifiersState::ALT));
    }
}

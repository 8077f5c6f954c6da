//! A player who does anything, on every device.

use modoki::input::InputEvent;
use modoki::prelude::*;

/// Those that get ahead in a level are listed more than once.
const KEYS: [Key; 14] = {
    use Key::*;
    [D, D, D, W, W, Space, Space, Space, A, S, Enter, Tab, ArrowDown, ArrowUp]
};
const PAD_BUTTONS: [PadButton; 5] =
    [PadButton::South, PadButton::South, PadButton::East, PadButton::Down, PadButton::Left];
const PAD_AXES: [PadAxis; 3] = [PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX];

pub(crate) struct Monkey {
    pub(crate) rng: Rng,
    pub(crate) scenes: &'static [&'static str],
    /// Each new finger has a new id, as on a phone.
    pub(crate) last_finger: u64,
}

impl Monkey {
    /// What it does before one tick.
    pub(crate) fn act(&mut self, game: &mut Harness, may_navigate: bool) {
        while self.rng.chance(0.3) {
            let viewport = game.world().resource::<Viewport>().copied().unwrap_or_default();
            game.input(self.event(viewport));
        }
        let world = game.app_mut().world_mut();
        if self.rng.chance(0.002) {
            let [width, height] = [(); 2].map(|()| self.rng.between(1.0, 2000.0));
            world.insert_resource(Viewport::new(width, height).with_scale_factor(1.5));
        }
        if may_navigate && self.rng.chance(0.004) {
            self.navigate(&mut world.resource_or_default());
        }
    }

    fn event(&mut self, viewport: Viewport) -> InputEvent {
        let [x, y] = [viewport.width, viewport.height].map(|it| it * self.rng.between(-0.1, 1.1));
        let (down, value) = (self.rng.chance(0.5), self.rng.between(-1.0, 1.0));
        let (pad, finger) = (self.rng.int(0..2) as u8, self.rng.int(0..3) as u64);
        let id = self.last_finger.saturating_sub(finger);
        match self.rng.int(0..200) {
            0..80 => InputEvent::key(self.pick(&KEYS), down),
            80..100 => InputEvent::mouse_move(x, y),
            100..120 => InputEvent::mouse_button(MouseButton::Left, down),
            120..135 => InputEvent::PadButton { pad, button: self.pick(&PAD_BUTTONS), down },
            135..145 => InputEvent::PadAxis { pad, axis: self.pick(&PAD_AXES), value },
            145..155 => {
                self.last_finger += 1;
                InputEvent::touch_start(self.last_finger, x, y)
            }
            155..165 => InputEvent::touch_move(id, x, y),
            165..185 => InputEvent::TouchEnd { id },
            185..188 => InputEvent::wheel(0.0, value * 3.0),
            188..191 => InputEvent::mouse_motion(x, y),
            191..193 => InputEvent::text("é"),
            193..196 => InputEvent::PadDisconnected { pad },
            196 => InputEvent::FocusLost,
            _ => InputEvent::key(Key::Escape, down),
        }
    }

    fn navigate(&mut self, scenes: &mut Scenes) {
        let scene = self.pick(self.scenes);
        match self.rng.int(0..8) {
            0..3 => scenes.load(scene),
            3 => scenes.replace(scene),
            4 => scenes.back(),
            5 => scenes.reload(),
            6 => scenes.preload(scene),
            _ => {
                scenes.load(scene);
                scenes.cancel();
            }
        }
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.int(0..items.len() as i64) as usize]
    }
}

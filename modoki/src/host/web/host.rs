//! What the page may ask of the game.
#![allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]

use modoki_frame::{Insets, Viewport};
use modoki_gpu::__private::{BrowserApi, WindowSurface};
use modoki_gpu::{GpuError, PixelSize};
use modoki_input::{InputEvent, Replay, TextEntry};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::page;
use crate::host::screen::{Output, Screen, viewport_size};
use crate::launch::Launched;
use crate::{CursorGrab, Dump, WindowSettings};

/// A canvas with a device that draws on it.
#[wasm_bindgen]
pub struct Surface(WindowSurface);

/// A canvas keeps to the first API that is tried on it, so each try needs a new one.
#[wasm_bindgen(js_name = openSurface)]
pub async fn open_surface(canvas: HtmlCanvasElement, is_webgpu: bool) -> Result<Surface, String> {
    let api = if is_webgpu { BrowserApi::WebGpu } else { BrowserApi::WebGl2 };
    WindowSurface::on_canvas(canvas, api).await.map(Surface).map_err(|error| error.to_string())
}

#[wasm_bindgen]
pub struct Host {
    launched: Launched,
    /// With one, the player is ignored, and the canvas follows the viewport.
    replay: Option<Replay>,
    pixel_ratio_cap: f64,
    screen: Option<Screen>,
    /// As the page was last told.
    settings: Option<WindowSettings>,
    text_entry: TextEntry,
    #[cfg(feature = "audio")]
    sound: Option<modoki_audio::OfflineOutput>,
}

impl Host {
    pub(super) fn new(launched: Launched, replay: Option<Replay>, pixel_ratio_cap: f64) -> Self {
        Self {
            launched,
            replay,
            pixel_ratio_cap,
            screen: None,
            settings: None,
            text_entry: TextEntry::default(),
            #[cfg(feature = "audio")]
            sound: None,
        }
    }

    fn fit_canvas(&self) {
        if let Some(screen) = &self.screen
            && let Output::Window(surface) = &mut screen.shared().output
        {
            surface.resize(viewport_size(self.launched.app.world()));
        }
    }

    fn tell_page(&mut self) {
        let world = self.launched.app.world();
        if let Some(wanted) = world.resource::<WindowSettings>()
            && self.settings.as_ref() != Some(wanted)
        {
            let is_locked = wanted.cursor_grab == CursorGrab::Locked;
            page::set_window(&wanted.title, wanted.fullscreen, is_locked);
            self.settings = Some(wanted.clone());
        }
        let wanted: TextEntry = world.resource().copied().unwrap_or_default();
        if std::mem::replace(&mut self.text_entry, wanted) != wanted {
            let TextEntry { is_active, position, size, .. } = wanted;
            page::set_text_entry(is_active, position.x, position.y, size.x, size.y);
        }
    }
}

#[wasm_bindgen]
impl Host {
    /// Draws on `surface` from now on. The world is kept.
    pub fn attach(&mut self, surface: Surface) {
        if let Some(lost) = self.screen.take() {
            let blank = Output::Picture(PixelSize::default());
            if let Output::Window(surface) = std::mem::replace(&mut lost.shared().output, blank) {
                // Chromium can deadlock the page if a lost device is garbage-collected.
                std::mem::forget(surface.gpu().clone());
            }
            self.launched.ui_layer.iter().for_each(|layer| layer.renew());
        }
        self.screen = Some(Screen::in_window(&mut self.launched, surface.0));
    }

    /// Sizes are in CSS pixels, and the insets go clockwise from the top.
    pub fn resize(&mut self, width: f64, height: f64, pixel_ratio: f64, insets: &[f64]) {
        let (&[top, right, bottom, left], None) = (insets, &self.replay) else { return };
        let viewport = Viewport::new(width, height)
            .with_scale_factor(pixel_ratio.min(self.pixel_ratio_cap))
            .with_safe_area(Insets::new(top, right, bottom, left));
        self.launched.set_viewport(viewport);
    }

    /// Takes an event as recordings spell it. One for a key that has no name here is dropped.
    pub fn input(&mut self, json: &str) {
        if let (Ok(event), None) = (serde_json::from_str::<InputEvent>(json), &self.replay) {
            self.launched.feed(event);
        }
    }

    /// Lets frames run.
    pub fn resume(&mut self) {
        self.launched.app.start();
    }

    /// Holds the game still. The page may never be woken again, so the prefs are saved now.
    pub fn suspend(&mut self) {
        self.launched.app.stop();
        crate::prefs::save_now(self.launched.app.world_mut());
    }

    /// Runs a frame if one is due. False means that the device is lost.
    pub fn frame(&mut self) -> bool {
        self.fit_canvas();
        self.launched.app.poll();
        self.tell_page();
        let is_lost = |it: &Screen| matches!(it.shared().fault, Some(GpuError::DeviceLost(_)));
        !self.screen.as_ref().is_some_and(is_lost)
    }

    /// Runs one tick, whatever the time.
    pub fn step(&mut self) {
        self.fit_canvas();
        self.launched.app.step();
    }

    /// The state, as `--dump` writes it.
    pub fn dump(&self) -> String {
        serde_json::to_string(&Dump::of(self.launched.app.world())).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = hasQuit)]
    pub fn has_quit(&self) -> bool {
        self.launched.app.has_quit()
    }

    /// Ends the game, and gives what to tell the player.
    pub fn end(self) -> Result<String, String> {
        match self.replay.map(Replay::finish) {
            None => Ok("The game has ended.".to_owned()),
            Some(Ok(ticks)) => Ok(format!("Replayed {ticks} ticks.")),
            Some(Err(error)) => Err(error.to_string()),
        }
    }
}

#[cfg(feature = "audio")]
#[wasm_bindgen]
impl Host {
    /// The next `seconds` of sound, left and right in turn.
    pub fn sound(&mut self, sample_rate: u32, seconds: f64) -> Vec<f32> {
        let world = self.launched.app.world_mut();
        let output = self.sound.get_or_insert_with(|| {
            let mut audio = world.resource_or_default::<modoki_audio::Audio>();
            audio.untracked().render_offline(sample_rate)
        });
        output.render(seconds).into_flattened()
    }
}

//! What the page does for the game. `modoki build` writes the other half, `page.js`.

use std::error::Error;
use std::time::Duration;

use log::{Level, LevelFilter, Log, Metadata, Record};
use modoki_frame::Clock;
use wasm_bindgen::prelude::*;

use super::host::Host;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// A file that the page has downloaded. It is given away, so that it is not held twice.
    #[wasm_bindgen(js_name = takeFile)]
    pub(super) fn take_file(name: &str) -> Option<Vec<u8>>;

    /// A parameter of the page's address.
    pub(super) fn option(name: &str) -> Option<String>;

    #[wasm_bindgen(js_name = freshSeed)]
    pub(super) fn fresh_seed() -> u32;

    /// Hands over a game that is in its first scene.
    pub(super) fn play(host: Host);

    /// Stops the game, and shows the player why.
    pub(super) fn fail(message: &str);

    #[wasm_bindgen(js_name = setWindow)]
    pub(super) fn set_window(title: &str, is_fullscreen: bool, is_cursor_locked: bool);

    #[wasm_bindgen(js_name = setTextEntry)]
    pub(super) fn set_text_entry(is_active: bool, x: f64, y: f64, width: f64, height: f64);

    #[cfg(feature = "ui")]
    #[wasm_bindgen(js_name = copyText)]
    pub(crate) fn copy_text(text: &str);

    #[wasm_bindgen(catch, js_name = readStored)]
    pub(crate) fn read_stored(key: &str) -> Result<Option<String>, JsValue>;

    #[wasm_bindgen(catch, js_name = writeStored)]
    pub(crate) fn write_stored(key: &str, text: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = hasPlugin)]
    pub(crate) fn has_plugin(plugin: &str) -> bool;

    /// The options and the answer are JSON text.
    #[wasm_bindgen(js_name = callPlugin)]
    pub(crate) fn call_plugin(
        plugin: &str,
        method: &str,
        options: &str,
    ) -> wasm_bindgen_futures::js_sys::Promise;

    #[wasm_bindgen(js_name = frameTime)]
    fn frame_time() -> f64;

    #[wasm_bindgen(js_name = log)]
    fn write_log(level: &str, message: &str);
}

/// The page throws only text.
pub(crate) fn thrown(value: JsValue) -> Box<dyn Error> {
    value.as_string().unwrap_or_else(|| format!("{value:?}")).into()
}

/// When the display began the present frame, which is steadier than when the game was called.
pub(crate) struct FrameClock;

impl Clock for FrameClock {
    fn now(&self) -> Duration {
        Duration::try_from_secs_f64(frame_time() / 1000.0).unwrap_or_default()
    }
}

/// Sends `log` to the browser's console, unless the game has a logger of its own.
pub(super) fn start_logging() {
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

struct Console;

impl Log for Console {
    /// Drivers and decoders log what they recover from. What they do not reaches us as an error.
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        let quiet = ["wgpu", "naga", "cosmic_text", "fontdb", "symphonia"];
        !quiet.iter().any(|name| metadata.target().starts_with(name))
    }

    fn log(&self, record: &Record<'_>) {
        let level = match record.level() {
            Level::Error => "error",
            Level::Warn => "warn",
            _ => "info",
        };
        if self.enabled(record.metadata()) {
            write_log(level, &record.args().to_string());
        }
    }

    fn flush(&self) {}
}

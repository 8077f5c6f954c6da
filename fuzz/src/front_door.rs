//! The parsers of the crate `modoki`. They are private there, so their files are compiled here.
#![allow(dead_code, reason = "only the reading in these files is fuzzed")]

#[path = "../../modoki/src/config.rs"]
pub mod config;
#[path = "../../modoki/src/testing/expectation.rs"]
mod expectation;
#[path = "../../modoki/src/testing/keys.rs"]
mod keys;
#[path = "../../modoki/src/prefs/format.rs"]
mod prefs;
#[path = "../../modoki/src/testing/scenario.rs"]
mod scenario;
#[path = "../../modoki/src/testing/unique_keys.rs"]
mod unique_keys;
#[path = "../../modoki/src/window_settings.rs"]
pub mod window_settings;

use std::path::Path;

use modoki_assets::parse_json;
pub use window_settings::WindowSettings;

pub fn read_config(bytes: &[u8]) {
    if let Ok(json) = parse_json("config", bytes) {
        _ = config::Config::of(Path::new("config"), json);
    }
}

pub fn read_scenario(bytes: &[u8]) {
    thread_local!(static FILE: tempfile::NamedTempFile = tempfile::NamedTempFile::new().unwrap());
    FILE.with(|file| {
        std::fs::write(file, bytes).unwrap();
        _ = scenario::Scenario::read(file.path());
    });
}

/// What was read can be saved, and that reads as the same.
pub fn read_prefs(bytes: &[u8]) {
    let read = |bytes: &[u8]| prefs::read(Path::new("prefs"), bytes).ok();
    let Some(values) = read(bytes) else { return };
    let saved = prefs::write(&values).unwrap();
    assert_eq!(prefs::write(&read(saved.as_bytes()).unwrap()).unwrap(), saved);
}

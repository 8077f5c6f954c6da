//! The crate that plays a project with no code.

use std::path::Path;

use modoki::__private::EmbeddedProject;
use modoki::assets::{FileError, write_atomically};

use super::features::needed_by;
use super::packing::Selection;
use super::workshop::Workshop;
use crate::cargo::Package;
use crate::engine::Engine;
use crate::error::Error;

/// Names that cargo keeps for itself, or that the engine has.
const TAKEN: [&str; 6] = ["build", "deps", "examples", "incremental", "test", "modoki"];

/// Writes it, with only the features that the shipped assets need.
pub(super) fn write(
    project: &EmbeddedProject,
    selection: &Selection,
    engine: Option<Engine>,
    workshop: &Workshop,
) -> Result<Package, Error> {
    let engine = engine.map_or_else(Engine::of_this_build, Ok);
    let engine = engine.map_err(|error| Error::Failed(error.to_string()))?;
    let mut features = needed_by(&*selection.source, &selection.packed)?;
    let is_steered = ["ui", "physics2d", "physics3d"].iter().any(|it| features.contains(it));
    let defaults = [("sound", features.contains("audio")), ("gamepads", is_steered)];
    let defaults: Vec<_> = defaults.iter().filter(|it| it.1).map(|it| it.0).collect();
    features.insert("wayland");
    let dependency = engine.dependency("modoki", &Vec::from_iter(features));
    let (id, name) = (project.id(), project.name());
    let binary = program_name(&name);
    let manifest = format!(
        r#"# `modoki build` writes this crate afresh each time.
[package]
name = "player"
edition = "2024"
publish = false

[[bin]]
name = "{binary}"
path = "main.rs"

[features]
default = {defaults:?}
sound = ["modoki/audio-output"]
gamepads = ["modoki/gamepad"]
cross-platform-determinism = ["modoki/cross-platform-determinism"]

[dependencies]
{dependency}

[profile.dev]
debug = false

[profile.dev.package."*"]
opt-level = 1

[profile.release]
strip = true

[workspace]
"#
    );
    let main = format!(
        "#![cfg_attr(not(debug_assertions), windows_subsystem = \"windows\")]\n\n\
         fn main() -> std::process::ExitCode {{\n    \
         modoki::run(modoki::Game::new({id:?}).name({name:?}))\n}}\n"
    );
    let folder = workshop.player();
    let is_new = update(&folder.join("Cargo.toml"), &manifest)?;
    update(&folder.join("main.rs"), &main)?;
    if let Some(lock) = engine.lock_file().filter(|_| is_new) {
        write_atomically(folder.join("Cargo.lock"), lock.as_bytes())?;
    }
    Package::of(&folder)?.ok_or_else(|| Error::Failed(format!("{} is gone", folder.display())))
}

/// Leaves a file that is right alone, or cargo would build it again. Says whether it wrote.
fn update(path: &Path, text: &str) -> Result<bool, FileError> {
    match std::fs::read_to_string(path).is_ok_and(|old| old == text) {
        true => Ok(false),
        false => write_atomically(path, text.as_bytes()).map(|()| true),
    }
}

fn program_name(title: &str) -> String {
    let words = title.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    match words.collect::<Vec<_>>().join("-").to_ascii_lowercase() {
        name if name.is_empty() => "game".to_owned(),
        name if TAKEN.contains(&&*name) || name.starts_with(|it: char| it.is_ascii_digit()) => {
            format!("game-{name}")
        }
        name => name,
    }
}

//! Holds the manual against the repository and the engine. `manual.rs` runs its Rust examples.

mod components;
mod first_game;
mod links;
mod systems;

use crate::support::repository;

/// A text file, by its path in the repository.
fn read(path: &str) -> String {
    let text = std::fs::read_to_string(repository().join(path));
    text.unwrap_or_else(|error| panic!("{path}: {error}")).replace("\r\n", "\n")
}

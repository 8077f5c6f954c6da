//! A 2D platformer.

use modoki::prelude::*;

/// The game, for its program, its editor and its tests.
pub fn game() -> Game {
    Game::new("lantern")
}

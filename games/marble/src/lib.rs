//! A 3D physics game.

use modoki::prelude::*;

/// The game, for its program, its editor and its tests.
pub fn game() -> Game {
    Game::new("marble")
}

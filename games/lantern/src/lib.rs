//! A 2D platformer. Wick gathers fireflies, and lights the beacon at the end of each level.
//!
//! The levels, the menus and the HUD are scenes and prefabs. So are the effects: each is a prefab
//! with particles and a sound, which a component names and the code only spawns.

mod camera;
mod haptics;
mod hazards;
mod hero;
mod level;
mod patrol;
mod pause;
mod props;
mod run;

use modoki::prelude::*;

/// The game, for its program, its editor and its tests.
pub fn game() -> Game {
    Game::new("lantern").setup(|app| {
        app.add_plugin(run::plugin)
            .add_plugin(level::plugin)
            .add_plugin(pause::plugin)
            .add_plugin(haptics::plugin)
            .add_plugin(hero::plugin)
            .add_plugin(hazards::plugin)
            .add_plugin(props::plugin)
            .add_plugin(patrol::plugin)
            .add_plugin(camera::plugin);
    })
}

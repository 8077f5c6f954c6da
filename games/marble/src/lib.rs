//! Roll a marble over floating islands, and reach the goal before the clock runs out.

mod camera;
mod course;
mod graphics;
mod level;
mod marble;
mod news;
mod props;
mod records;
#[cfg(feature = "sound")]
mod sound;

use modoki::prelude::*;

/// The game, for its program, its editor and its tests.
pub fn game() -> Game {
    Game::new("marble").setup(|app| {
        app.add_plugin(level::plugin)
            .add_plugin(marble::plugin)
            .add_plugin(course::plugin)
            .add_plugin(props::plugin)
            .add_plugin(camera::plugin)
            .add_plugin(records::plugin)
            .add_plugin(graphics::plugin)
            .add_plugin(news::plugin);
        #[cfg(feature = "sound")]
        app.add_plugin(sound::plugin);
    })
}

//! The web host. The page downloads the files, listens to the player and asks for each frame.

mod host;
pub(crate) mod page;

use std::error::Error;
use std::io::Cursor;
use std::process::ExitCode;

use modoki_input::Replay;

use self::host::Host;
use crate::Game;
use crate::launch::{Launch, Mode};
use crate::project::{CONFIG, PACK, Project};

/// Hands `game` to the page that `modoki build` wrote, and returns. The page goes on playing it.
pub fn run(game: Game) -> ExitCode {
    page::start_logging();
    std::panic::set_hook(Box::new(|panic| page::fail(&format!("the game {panic}"))));
    match start(&game) {
        Ok(host) => page::play(host),
        Err(error) => page::fail(&error.to_string()),
    }
    ExitCode::SUCCESS
}

fn start(game: &Game) -> Result<Host, Box<dyn Error>> {
    let file = |name| page::take_file(name).ok_or_else(|| format!("the page has no {name}"));
    let project = Project::downloaded(&file(CONFIG)?, file(PACK)?)?;
    let recording = page::take_file("recording").map(Cursor::new);
    let replay = recording.map(Replay::open).transpose()?;
    let seed = match page::option("seed") {
        Some(text) => text.parse().map_err(|_| format!("the seed `{text}` is no whole number"))?,
        None => page::fresh_seed().into(),
    };
    let scene = page::option("scene");
    let mode = replay.as_ref().map_or(Mode::Played { is_recorded: false }, Mode::Replayed);
    let (game, scene) = (Some(game), scene.as_deref());
    let launch = Launch { game, project: &project, scene, seed, size: None, mode };
    let launched = launch.start(|_| {})?;
    Ok(Host::new(launched, replay, project.config.pixel_ratio_cap))
}

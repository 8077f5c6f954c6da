//! Writes a run to a file tick by tick, and plays it again.

mod format;
mod recorder;
mod replay;

use modoki_ecs::{Record, Setters};
use modoki_frame::Viewport;

pub use recorder::Recorder;
pub use replay::{Replay, ReplayError};

/// What a run starts from. A replay must set an app up the same way.
#[derive(Setters, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RunStart {
    /// The game's id.
    pub game: String,
    /// The first scene's path from the assets folder, if it has one.
    pub scene: Option<String>,
    /// The seed of the [`Rng`](modoki_frame::Rng).
    pub seed: u64,
    /// The viewport that the game's setup saw.
    pub viewport: Viewport,
    /// The player's prefs.
    pub prefs: Record,
}

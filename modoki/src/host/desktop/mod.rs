//! The desktop's hosts: in a window by the clock, or headless as fast as frames go.

mod headless;
mod interrupt;
#[cfg(feature = "audio")]
pub(crate) mod sound;
mod stats;
mod tape;
mod window;
mod window_style;
mod winit_input;

use std::hash::{BuildHasher, RandomState};

use modoki_gpu::Image;

pub use self::interrupt::Interrupt;
pub(crate) use self::tape::RecordingFile;
pub use self::window::event_loop;
pub use self::winit_input::WinitInput;
use crate::cli::RunOptions;
use crate::launch::{Launch, Launched, Mode};
use crate::project::Project;
use crate::{Error, Game, MemoryPrefs};

/// What a run leaves.
pub(crate) struct Ending {
    pub(crate) launched: Launched,
    /// The last frame, if a screenshot was asked for.
    pub(crate) picture: Option<Image>,
    /// How recording or replaying went. The other results are of use even if it went badly.
    pub(crate) verdict: Result<(), Error>,
}

pub(crate) fn run(game: Option<&Game>, options: &RunOptions) -> Result<Ending, Error> {
    let project = Project::locate(game, options.path.as_deref())?;
    let replay = options.replay.as_deref().map(tape::ReplayFile::open).transpose()?;
    let (mode, seed) = match &replay {
        Some(file) => (Mode::Replayed(&file.replay), 1),
        None if options.headless => (Mode::Headless(MemoryPrefs::default()), 1),
        None => (Mode::Played { is_recorded: options.record.is_some() }, fresh_seed()),
    };
    let (scene, seed) = (options.scene.as_deref(), options.seed.unwrap_or(seed));
    let launch = Launch { game, project: &project, scene, seed, size: options.size, mode };
    let mut launched = launch.start(|_| {})?;
    if options.outlines {
        launched.app.insert_resource(crate::Outlines::ALL);
    }

    let recording =
        options.record.as_deref().map(|it| tape::RecordingFile::start(it, &mut launched));
    let stats = options.stats.then(|| stats::Stats::attach(&mut launched.app));
    let interrupt = interrupt::Interrupt::listen();
    let picture = if options.headless {
        headless::run(&mut launched, options, &interrupt)?
    } else {
        window::run(&mut launched, options, interrupt.clone())?
    };
    if let Some(stats) = stats {
        stats.borrow().report(launched.app.world());
    }
    let recorded = recording.map_or(Ok(()), tape::RecordingFile::finish);
    let verdict = recorded.and(replay.map_or(Ok(()), tape::ReplayFile::finish));
    let is_cut_short = options.headless && interrupt.has_come();
    let verdict = verdict.and(if is_cut_short { Err(Error::Interrupted) } else { Ok(()) });
    Ok(Ending { launched, picture, verdict })
}

/// Short enough to type after `--seed`.
#[expect(clippy::disallowed_methods, reason = "this is where the seed comes from")]
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

//! Hosts give an app its frames: in a window by the clock, or headless as fast as they go.

mod headless;
mod screen;
mod stats;
mod window;
mod winit_input;

use modoki_frame::{App, Viewport};
use modoki_gpu::{Image, PixelSize};

use crate::cli::RunOptions;
use crate::launch::launch;
use crate::{Error, Game};

const DEFAULT_SIZE: PixelSize = PixelSize::new(1280, 720);

/// What a run leaves.
pub(crate) struct Ending {
    pub(crate) app: App,
    /// The last frame, if a screenshot was asked for.
    pub(crate) picture: Option<Image>,
}

pub(crate) fn run(game: Option<&Game>, options: &RunOptions) -> Result<Ending, Error> {
    let size = options.size.unwrap_or(DEFAULT_SIZE);
    let viewport = Viewport::new(size.width.into(), size.height.into());
    let mut launched = launch(game, options.path.as_deref(), options.scene.as_deref(), viewport)?;
    let stats = options.stats.then(|| stats::Stats::attach(&mut launched.app));
    let picture = if options.headless {
        headless::run(&mut launched.app, size, options)?
    } else {
        window::run(&mut launched, size, options)?
    };
    if let Some(stats) = stats {
        stats.borrow().report(launched.app.world());
    }
    Ok(Ending { app: launched.app, picture })
}

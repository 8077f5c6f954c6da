use modoki_frame::{App, PlayState};
use modoki_gpu::{Gpu, Image, PixelSize};

use super::screen::{Output, Screen};
use crate::Error;
use crate::cli::RunOptions;

/// Runs one tick a frame. Only the last frame is drawn, and only for a screenshot.
pub(super) fn run(
    app: &mut App,
    size: PixelSize,
    options: &RunOptions,
) -> Result<Option<Image>, Error> {
    // Opened first, so that a long run does not end by finding that there is no GPU.
    let gpu = options.screenshot.as_ref().map(|_| Gpu::headless()).transpose()?;
    if let Some(gpu) = &gpu {
        gpu.check_size(size)?;
    }
    let frames = options.frames.unwrap_or(1);
    for _ in 1..frames {
        app.step();
    }
    let screen = gpu.map(|gpu| Screen::attach(app, &gpu, Output::Picture(size)));
    if frames == 0 {
        show_without_ticking(app);
    } else {
        app.step();
    }
    Ok(screen.map(|screen| screen.picture()).transpose()?)
}

fn show_without_ticking(app: &mut App) {
    app.insert_resource(PlayState::Stopped).start();
    // The first frame after a start is always due.
    app.poll();
    app.stop();
}

use modoki_frame::{App, PlayState};
use modoki_gpu::{Gpu, Image};

use super::interrupt::Interrupt;
use crate::Error;
use crate::cli::RunOptions;
use crate::host::screen::{Output, Screen, viewport_size};
use crate::launch::Launched;

/// Runs one tick a frame. Frames are drawn only for a screenshot: the last, or with `--stats` all.
pub(super) fn run(
    launched: &mut Launched,
    options: &RunOptions,
    interrupt: &Interrupt,
) -> Result<Option<Image>, Error> {
    // Opened first, so that a long run does not end by finding that there is no GPU.
    let gpu = options.screenshot.as_ref().map(|_| Gpu::headless()).transpose()?;
    if let Some(gpu) = &gpu {
        gpu.check_size(viewport_size(launched.app.world()))?;
    }
    let attach = |launched: &mut Launched| {
        let output = Output::Picture(viewport_size(launched.app.world()));
        gpu.as_ref().map(|gpu| Screen::attach(launched, gpu, output))
    };
    let early = options.stats.then(|| attach(launched));
    let frames = options.frames.unwrap_or(if options.replay.is_some() { u64::MAX } else { 1 });
    for _ in 1..frames {
        if launched.app.has_quit() || interrupt.has_come() {
            break;
        }
        launched.app.step();
    }
    let screen = early.unwrap_or_else(|| attach(launched));
    if frames == 0 {
        show_without_ticking(&mut launched.app);
    } else {
        launched.app.step();
    }
    Ok(screen.map(|screen| screen.picture()).transpose()?)
}

fn show_without_ticking(app: &mut App) {
    app.insert_resource(PlayState::Stopped).start();
    // The first frame after a start is always due.
    app.poll();
    app.stop();
}

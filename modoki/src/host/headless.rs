use modoki_frame::{App, PlayState, Viewport};
use modoki_gpu::{Gpu, Image, PixelSize};

use super::interrupt::Interrupt;
use super::screen::{Output, Screen};
use crate::Error;
use crate::cli::RunOptions;
use crate::launch::Launched;

/// Runs one tick a frame. Only the last frame is drawn, and only for a screenshot.
pub(super) fn run(
    launched: &mut Launched,
    options: &RunOptions,
    interrupt: &Interrupt,
) -> Result<Option<Image>, Error> {
    // Opened first, so that a long run does not end by finding that there is no GPU.
    let gpu = options.screenshot.as_ref().map(|_| Gpu::headless()).transpose()?;
    if let Some(gpu) = &gpu {
        gpu.check_size(picture_size(&launched.app))?;
    }
    let frames = options.frames.unwrap_or(if options.replay.is_some() { u64::MAX } else { 1 });
    for _ in 1..frames {
        if launched.app.has_quit() || interrupt.has_come() {
            break;
        }
        launched.app.step();
    }
    let output = Output::Picture(picture_size(&launched.app));
    let screen = gpu.map(|gpu| Screen::attach(launched, &gpu, output));
    if frames == 0 {
        show_without_ticking(&mut launched.app);
    } else {
        launched.app.step();
    }
    Ok(screen.map(|screen| screen.picture()).transpose()?)
}

fn picture_size(app: &App) -> PixelSize {
    let viewport = app.world().resource::<Viewport>().copied().unwrap_or_default();
    let physical = |logical: f64| (logical * viewport.scale_factor).round().max(1.0) as u32;
    PixelSize::new(physical(viewport.width), physical(viewport.height))
}

fn show_without_ticking(app: &mut App) {
    app.insert_resource(PlayState::Stopped).start();
    // The first frame after a start is always due.
    app.poll();
    app.stop();
}

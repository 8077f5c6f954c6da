//! Makes a window what the [`WindowSettings`] ask for.

use modoki_gpu::__private::WindowSurface;
use modoki_gpu::PixelSize;
use winit::dpi::LogicalSize;
use winit::window::{CursorGrabMode, Fullscreen, Window, WindowAttributes};

use crate::{CursorGrab, WindowSettings};

pub(super) fn attributes(settings: &WindowSettings, size: Option<PixelSize>) -> WindowAttributes {
    let size = size.map_or(settings.size(), |size| [size.width, size.height].map(f64::from));
    Window::default_attributes()
        .with_title(title(settings))
        .with_inner_size(LogicalSize::<f64>::from(size))
        .with_fullscreen(fullscreen(settings))
}

/// Only what differs is applied, so the player's own resizing stands.
pub(super) fn update(
    window: &Window,
    surface: &mut WindowSurface,
    old: &WindowSettings,
    new: &WindowSettings,
) {
    if new.title != old.title {
        window.set_title(&title(new));
    }
    if new.fullscreen != old.fullscreen {
        window.set_fullscreen(fullscreen(new));
    }
    if new.size() != old.size() {
        _ = window.request_inner_size(LogicalSize::<f64>::from(new.size()));
    }
    if new.cursor_grab != old.cursor_grab {
        grab_cursor(window, new.cursor_grab);
    }
    surface.set_vsync(new.vsync);
}

/// winit panics on a NUL.
fn title(settings: &WindowSettings) -> String {
    settings.title.replace(char::is_control, " ")
}

fn fullscreen(settings: &WindowSettings) -> Option<Fullscreen> {
    settings.fullscreen.then_some(Fullscreen::Borderless(None))
}

/// X11 cannot lock a cursor and macOS cannot confine one, so each mode stands in for the other.
/// A window that is not shown yet can do neither, so call it again when focus comes.
pub(super) fn grab_cursor(window: &Window, grab: CursorGrab) {
    let modes: &[_] = match grab {
        CursorGrab::Free => &[CursorGrabMode::None],
        CursorGrab::Confined => &[CursorGrabMode::Confined, CursorGrabMode::Locked],
        CursorGrab::Locked => &[CursorGrabMode::Locked, CursorGrabMode::Confined],
    };
    if !modes.iter().any(|mode| window.set_cursor_grab(*mode).is_ok()) {
        log::debug!(target: "modoki", "the system would not set the cursor grab to {grab:?}");
    }
    window.set_cursor_visible(grab != CursorGrab::Locked);
}

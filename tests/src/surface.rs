//! A window's surface with no game around it, so that it can be made empty and be lost.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use modoki::gpu::Compositor;
use modoki::gpu::unstable::WindowSurface;
use modoki::prelude::*;
use modoki_render2d::Renderer2D;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle,
};
use winit::window::Window;

use crate::support::display::Display;
use crate::support::{Folder, finish};

/// Set for the second run of the test, which has the display.
const INSIDE: &str = "MODOKI_TEST_HAS_DISPLAY";

/// A window whose native one is replaced, as a phone's is when the game comes back.
#[derive(Debug)]
struct Replaceable {
    windows: [Window; 2],
    present: AtomicUsize,
}

impl HasWindowHandle for Replaceable {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        self.windows[self.present.load(Ordering::Relaxed)].window_handle()
    }
}

impl HasDisplayHandle for Replaceable {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        self.windows[0].display_handle()
    }
}

fn draw_through_a_loss() {
    let events = EventLoop::builder().with_any_thread(true).build().unwrap();
    #[expect(deprecated, reason = "the test needs no events")]
    let windows = [0, 100].map(|x| {
        let at = Window::default_attributes().with_position(PhysicalPosition::new(x, 0));
        events.create_window(at.with_inner_size(PhysicalSize::new(64, 64))).unwrap()
    });
    let window = Arc::new(Replaceable { windows, present: 0.into() });
    let mut surface = WindowSurface::new(Arc::clone(&window), (64, 64)).unwrap();
    let (mut compositor, mut layer) = (Compositor::new(surface.gpu()), Renderer2D::new());
    let mut app = App::new();
    app.add_plugin(modoki::EnginePlugin);
    let square = Renderable2D::new(Sprite::Square).with_half_size([99.0, 99.0]);
    let square = app.world_mut().spawn((Transform::default(), square));
    let mut show = |surface: &mut WindowSurface, color| {
        app.world_mut().get_mut::<Renderable2D>(square).unwrap().color = Color::rgb(color);
        app.tick();
        compositor.begin_frame(surface.size(), 1.0)?;
        compositor.draw(&mut layer, app.world())?;
        surface.present(&compositor)
    };

    for size in [(64, 64), (0, 0), (64, 0), (64, 64)] {
        surface.resize(size);
        show(&mut surface, 0xff0000).unwrap();
    }
    let lost = u64::from(window.windows[0].id()).to_string();
    finish(std::process::Command::new("xdotool").args(["windowclose", &lost]), 0);
    window.present.store(1, Ordering::Relaxed);
    // The outer test ends this, once it has seen the second window.
    for _ in 0..2400 {
        if let Err(error) = show(&mut surface, 0x00ff00) {
            eprintln!("{error}");
        }
        std::thread::sleep(std::time::Duration::from_millis(25));
    }
}

#[test]
fn a_surface_resumes_after_having_no_size_and_is_rebuilt_when_it_is_lost() {
    if std::env::var_os(INSIDE).is_some() {
        return draw_through_a_loss();
    }
    // winit takes the display from the environment, and makes one event loop in a process.
    let (display, folder) = (Display::start(), Folder::with(&[]));
    let mut again = folder.command(std::env::current_exe().unwrap(), "surface::");
    let _inside = display.show(again.env(INSIDE, "1"));
    display.expect_pixel(130, 30, [0, 255, 0]);
}

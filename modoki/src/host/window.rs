//! The desktop host: one winit window, with frames paced by the app's driver.

use std::panic;
use std::sync::Arc;

use modoki_frame::{App, Viewport};
use modoki_gpu::{GpuError, Image, PixelSize, WindowSurface};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::screen::{Output, Screen};
use super::winit_input::WinitInput;
use crate::Error;
use crate::cli::RunOptions;
use crate::launch::Launched;

pub(super) fn run(
    launched: &mut Launched,
    size: PixelSize,
    options: &RunOptions,
) -> Result<Option<Image>, Error> {
    let Launched { app, title } = launched;
    let input = WinitInput::new();
    let mut host =
        Host { app, title, size, input, frames_left: options.frames, open: None, failure: None };
    event_loop()?.run_app(&mut host).map_err(|error| Error::Window(error.to_string()))?;
    if let Some(failure) = host.failure {
        return Err(failure);
    }
    let wanted = host.open.filter(|_| options.screenshot.is_some());
    Ok(wanted.map(|open| open.screen.picture()).transpose()?)
}

/// winit panics when a system library is missing, so that is turned into an error too.
fn event_loop() -> Result<EventLoop<()>, Error> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let made = panic::catch_unwind(EventLoop::new);
    panic::set_hook(hook);
    let cause = match made {
        Ok(Ok(event_loop)) => return Ok(event_loop),
        // The message starts with a place in winit's source, which would mean nothing to a player.
        Ok(Err(error)) => error.to_string().rsplit(": ").next().unwrap_or_default().to_owned(),
        Err(panic) => panic.downcast::<String>().map_or("winit panicked".to_owned(), |text| *text),
    };
    Err(Error::Window(cause.trim_end_matches('.').to_owned()))
}

struct Host<'a> {
    app: &'a mut App,
    title: &'a str,
    /// In logical pixels.
    size: PixelSize,
    input: WinitInput,
    frames_left: Option<u64>,
    open: Option<OpenWindow>,
    failure: Option<Error>,
}

struct OpenWindow {
    window: Arc<Window>,
    screen: Screen,
}

impl OpenWindow {
    fn new(app: &mut App, window: Arc<Window>) -> Result<Self, GpuError> {
        let size = window.inner_size();
        let surface = WindowSurface::new(Arc::clone(&window), (size.width, size.height))?;
        let gpu = surface.gpu().clone();
        let open =
            Self { window, screen: Screen::attach(app, &gpu, Output::Window(surface.into())) };
        open.fit(app);
        Ok(open)
    }

    fn fit(&self, app: &mut App) {
        let (size, scale) = (self.window.inner_size(), self.window.scale_factor());
        if let Output::Window(surface) = &mut self.screen.shared().output {
            surface.resize((size.width, size.height));
        }
        // A minimised window has no size, and the game should not be laid out for that.
        if size.width > 0 && size.height > 0 {
            let LogicalSize { width, height } = size.to_logical(scale);
            app.insert_resource(Viewport::new(width, height).with_scale_factor(scale));
        }
    }

    /// Opens a new device if the last frame lost the old one. The world is kept.
    fn recover(self, app: &mut App) -> Result<Self, GpuError> {
        if !matches!(self.screen.shared().fault, Some(GpuError::DeviceLost(_))) {
            return Ok(self);
        }
        // A window has one surface at a time.
        self.screen.shared().output = Output::Picture(PixelSize::default());
        Self::new(app, self.window)
    }
}

impl Host<'_> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), Error> {
        let attributes = Window::default_attributes()
            .with_title(self.title)
            .with_inner_size(LogicalSize::new(self.size.width, self.size.height));
        let window =
            events.create_window(attributes).map_err(|it| Error::Window(it.to_string()))?;
        self.open = Some(OpenWindow::new(self.app, window.into())?);
        self.app.start();
        Ok(())
    }

    fn run_due_frame(&mut self) -> Result<(), Error> {
        if let Some(open) = &self.open {
            self.input.before_frame(self.app.world_mut(), &open.window);
        }
        if self.frames_left != Some(0) && self.app.poll() {
            self.frames_left = self.frames_left.map(|left| left - 1);
            self.open = self.open.take().map(|open| open.recover(self.app)).transpose()?;
        }
        Ok(())
    }

    fn settle(&mut self, events: &ActiveEventLoop, outcome: Result<(), Error>) {
        self.failure = self.failure.take().or(outcome.err());
        if self.failure.is_some() || self.frames_left == Some(0) {
            events.exit();
        }
    }
}

impl ApplicationHandler for Host<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = self.open(events);
            self.settle(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(open) = &self.open {
            self.input.window_event(self.app.world_mut(), &open.window, &event);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.open.iter().for_each(|open| open.fit(self.app));
            }
            // Some systems send nothing else while the window is being dragged to a new size.
            WindowEvent::RedrawRequested => self.about_to_wait(events),
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.input.device_event(self.app.world_mut(), &event);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if events.exiting() {
            return;
        }
        let ran = self.run_due_frame();
        self.settle(events, ran);
        let wait = self.app.time_to_next_frame();
        events.set_control_flow(wait.map_or(ControlFlow::Wait, ControlFlow::wait_duration));
    }
}

//! The desktop host: one winit window, with frames paced by the app's driver.

use std::panic;
use std::sync::Arc;

use modoki_frame::Viewport;
use modoki_gpu::__private::WindowSurface;
use modoki_gpu::{GpuError, Image, PixelSize};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::interrupt::Interrupt;
use super::window_style;
use super::winit_input::WinitInput;
use crate::cli::RunOptions;
use crate::host::screen::{Output, Screen};
use crate::launch::Launched;
use crate::{CursorGrab, Error, Prefs, WindowSettings};

pub(super) fn run(
    launched: &mut Launched,
    options: &RunOptions,
    interrupt: Interrupt,
) -> Result<Option<Image>, Error> {
    let mut host = Host {
        interrupt,
        launched,
        input: WinitInput::new(),
        is_replay: options.replay.is_some(),
        frames_left: options.frames,
        open: None,
        failure: None,
    };
    event_loop()?.run_app(&mut host).map_err(|error| Error::Window(error.to_string()))?;
    if let Some(failure) = host.failure {
        return Err(failure);
    }
    let wanted = host.open.filter(|_| options.screenshot.is_some());
    Ok(wanted.map(|open| open.screen.picture()).transpose()?)
}

/// winit panics when a system library is missing, so that is turned into an error too.
pub fn event_loop() -> Result<EventLoop<()>, Error> {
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
    launched: &'a mut Launched,
    input: WinitInput,
    interrupt: Interrupt,
    /// Then the window follows the viewport, and not the other way round.
    is_replay: bool,
    frames_left: Option<u64>,
    open: Option<OpenWindow>,
    failure: Option<Error>,
}

struct OpenWindow {
    window: Arc<Window>,
    screen: Screen,
    /// As the window was last told.
    settings: WindowSettings,
}

impl Host<'_> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), Error> {
        let mut settings = WindowSettings::default();
        self.read_settings(&mut settings);
        let window = events.create_window(window_style::attributes(&settings, self.launched.size));
        self.attach(window.map_err(|error| Error::Window(error.to_string()))?.into(), settings)?;
        #[cfg(feature = "audio")]
        super::sound::open_device(self.launched.app.world_mut());
        self.launched.app.start();
        Ok(())
    }

    fn attach(&mut self, window: Arc<Window>, settings: WindowSettings) -> Result<(), GpuError> {
        let size = window.inner_size();
        let mut surface = WindowSurface::new(Arc::clone(&window), (size.width, size.height))?;
        surface.set_vsync(settings.vsync);
        window_style::grab_cursor(&window, settings.cursor_grab);
        let screen = Screen::in_window(self.launched, surface);
        self.open = Some(OpenWindow { window, screen, settings });
        self.fit();
        Ok(())
    }

    fn fit(&mut self) {
        let Some(OpenWindow { window, screen, .. }) = &self.open else { return };
        let (size, scale) = (window.inner_size(), window.scale_factor());
        if let Output::Window(surface) = &mut screen.shared().output {
            surface.resize((size.width, size.height));
        }
        if !self.is_replay {
            let LogicalSize { width, height } = size.to_logical(scale);
            self.launched.set_viewport(Viewport::new(width, height).with_scale_factor(scale));
        }
    }

    fn read_settings(&self, settings: &mut WindowSettings) {
        let world = self.launched.app.world();
        if let Some(wanted) = world.resource::<WindowSettings>() {
            settings.clone_from(wanted);
        }
        if let Some(viewport) = world.resource::<Viewport>().filter(|_| self.is_replay) {
            (settings.width, settings.height) = (viewport.width as u32, viewport.height as u32);
            (settings.fullscreen, settings.cursor_grab) = (false, CursorGrab::Free);
        }
    }

    fn run_due_frame(&mut self) -> Result<(), Error> {
        let Some(open) = &self.open else { return Ok(()) };
        if !self.is_replay {
            self.input.before_frame(self.launched, &open.window);
        }
        let before = self.launched.app.world().checkpoint();
        if self.frames_left == Some(0) || !self.launched.app.poll() {
            return Ok(());
        }
        self.frames_left = self.frames_left.map(|left| left - 1);
        let world = self.launched.app.world();
        if self.is_replay || world.resource_changed_since::<WindowSettings>(before) {
            self.restyle();
        }
        Ok(self.recover()?)
    }

    fn restyle(&mut self) {
        let mut wanted = WindowSettings::default();
        self.read_settings(&mut wanted);
        let Some(open) = self.open.as_mut().filter(|open| open.settings != wanted) else { return };
        if let Output::Window(surface) = &mut open.screen.shared().output {
            window_style::update(&open.window, surface, &open.settings, &wanted);
        }
        open.settings = wanted;
        // Some systems resize at once, and send no event.
        self.fit();
    }

    /// Opens a new device if the last frame lost the old one. The world is kept.
    fn recover(&mut self) -> Result<(), GpuError> {
        let is_lost = |open: &mut OpenWindow| {
            matches!(open.screen.shared().fault, Some(GpuError::DeviceLost(_)))
        };
        let Some(OpenWindow { window, screen, settings }) = self.open.take_if(is_lost) else {
            return Ok(());
        };
        // A window has one surface at a time.
        screen.shared().output = Output::Picture(PixelSize::default());
        self.launched.ui_layer.iter().for_each(|layer| layer.renew());
        self.attach(window, settings)
    }

    fn settle(&mut self, events: &ActiveEventLoop, outcome: Result<(), Error>) {
        self.failure = self.failure.take().or(outcome.err());
        let is_over = self.frames_left == Some(0) || self.launched.app.has_quit();
        if is_over || self.failure.is_some() || self.interrupt.has_come() {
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
        let Some(open) = &self.open else { return };
        if !self.is_replay {
            self.input.window_event(self.launched, &open.window, &event);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => self.fit(),
            WindowEvent::Focused(true) => {
                window_style::grab_cursor(&open.window, open.settings.cursor_grab);
            }
            WindowEvent::Focused(false) => {
                window_style::grab_cursor(&open.window, CursorGrab::Free);
                // Untracked, since a replay's systems would not see the change.
                self.launched.app.world_mut().resource_or_default::<Prefs>().untracked().flush();
            }
            // Some systems send nothing else while the window is being dragged to a new size.
            WindowEvent::RedrawRequested => self.about_to_wait(events),
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if !self.is_replay {
            self.input.device_event(&event, &mut |event| self.launched.feed(event));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if events.exiting() {
            return;
        }
        let ran = self.run_due_frame();
        self.settle(events, ran);
        let wait = self.launched.app.time_to_next_frame();
        events.set_control_flow(wait.map_or(ControlFlow::Wait, ControlFlow::wait_duration));
    }
}

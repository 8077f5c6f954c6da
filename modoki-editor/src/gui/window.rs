//! The editor's window. It draws only when something has happened.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Align2, Area, Frame, Id, Ui, UiKind, ViewportId};
use modoki::__private::{WinitInput, event_loop};
use modoki::assets::Assets;
use modoki::frame::PlayState;
use modoki::gpu::__private::WindowSurface;
use modoki::gpu::GpuError;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Window, WindowId};

use super::action::Action;
use super::screen::Screen;
use super::shell::{ProjectDialog, Shell};
use super::theme;
use super::trickle::Trickle;
use crate::console::Level;
use crate::host::Host;
use crate::preferences::Preferences;
use crate::refusal::{Reason, Refusal, Result};
use crate::setup::GameEditor;

/// Input that comes faster than this shares a frame.
const SHORTEST_FRAME: Duration = Duration::from_millis(7);
const LAYOUT_PERIOD: Duration = Duration::from_secs(2);
/// How long the author must have left the editor alone before new code takes its place.
const LULL: Duration = Duration::from_millis(700);

/// Runs until the editor ends or has a successor, and gives the project to open next, if any.
/// With no host, it only asks for that.
pub(crate) fn show(host: Option<&mut Host>, setup: &GameEditor) -> Result<Option<PathBuf>> {
    let events = event_loop()?;
    let (mut shell, mut preferences) = (Shell::new(setup), Preferences::read());
    if let Some(host) = &host {
        let proxy = events.create_proxy();
        host.inbox().wake_by(move || _ = proxy.send_event(()));
        preferences.note_project(host.editor.root());
    }
    shell.adopt(preferences);
    let (now, launcher) = (Instant::now(), ProjectDialog::new(None, false));
    let mut window = EditorWindow {
        host,
        setup,
        shell,
        launcher,
        input: WinitInput::new(),
        open: None,
        failure: None,
        due: Some(now),
        last_frame: now,
        last_input: now,
        seen: Default::default(),
        saved: (now, Preferences::default()),
    };
    events.run_app(&mut window).map_err(|error| Reason::Failed.because(error))?;
    window.save_preferences();
    window.failure.map_or(Ok(window.shell.shared.next_project), Err)
}

struct EditorWindow<'a> {
    host: Option<&'a mut Host>,
    setup: &'a GameEditor,
    shell: Shell,
    launcher: ProjectDialog,
    input: WinitInput,
    open: Option<Open>,
    failure: Option<Refusal>,
    /// When the next frame is wanted.
    due: Option<Instant>,
    last_frame: Instant,
    last_input: Instant,
    /// What the last frame showed: see [`Self::news`].
    seen: ([u64; 3], Option<String>),
    saved: (Instant, Preferences),
}

struct Open {
    window: Arc<Window>,
    surface: WindowSurface,
    screen: Screen,
    egui: egui_winit::State,
    trickle: Trickle,
    title: String,
}

impl EditorWindow<'_> {
    fn create(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let monitor = events.primary_monitor().or(events.available_monitors().next());
        let room = monitor.map(|it| it.size().to_logical::<f64>(it.scale_factor()));
        let [width, height] = self.shell.preferences.window_size.unwrap_or([1600.0, 900.0]);
        let fit = |side: f64, room: Option<f64>| side.min(room.unwrap_or(4096.0)).max(480.0);
        let size = LogicalSize::new(
            fit(width, room.map(|it| it.width)),
            fit(height, room.map(|it| it.height)),
        );
        let window = events
            .create_window(Window::default_attributes().with_title("Modoki").with_inner_size(size));
        let window = window.map_err(|error| modoki::__private::Error::Window(error.to_string()))?;
        self.attach(window.into()).map_err(|error| Reason::Failed.because(error))
    }

    fn attach(&mut self, window: Arc<Window>) -> Result<(), GpuError> {
        let size = window.inner_size();
        let surface = WindowSurface::new(Arc::clone(&window), (size.width, size.height))?;
        let (context, gpu) = (egui::Context::default(), surface.gpu());
        theme::install(&context);
        context.set_zoom_factor(
            self.shell.preferences.zoom.filter(|it| (0.5..=3.0).contains(it)).unwrap_or(1.0),
        );
        let (scale, largest) =
            (Some(window.scale_factor() as f32), Some(gpu.max_texture_size() as usize));
        let egui =
            egui_winit::State::new(context, ViewportId::ROOT, &*window, scale, None, largest);
        self.host.iter_mut().for_each(|host| host.router.draw_on(gpu));
        self.open = Some(Open {
            screen: Screen::new(gpu),
            window,
            surface,
            egui,
            trickle: Trickle::default(),
            title: String::new(),
        });
        Ok(())
    }

    fn draw(&mut self) -> Result<(), GpuError> {
        let Self { open: Some(open), host, shell, launcher, .. } = self else { return Ok(()) };
        let (context, size) = (open.egui.egui_ctx().clone(), open.window.inner_size());
        self.last_frame = Instant::now();
        let mut is_cancelled = false;
        let mut input = open.egui.take_egui_input(&open.window);
        open.trickle.pass(&mut input.events);
        if open.trickle.has_more() {
            context.request_repaint();
        }
        let mut output = context.run_ui(input, |ui| match host {
            Some(host) => {
                shell.frame(ui, &mut host.editor, Some(&mut open.screen), host.building.as_deref())
            }
            None => is_cancelled = launch(ui, launcher, shell),
        });
        let wait = output.viewport_output.get(&ViewportId::ROOT).map(|it| it.repaint_delay);
        self.due = wait.and_then(|wait| self.last_frame.checked_add(wait));
        let commands = output.viewport_output.remove(&ViewportId::ROOT).map(|it| it.commands);
        let (commands, (info, actions)) = (commands.unwrap_or_default(), &mut Default::default());
        egui_winit::process_viewport_commands(&context, info, commands, &open.window, actions);
        open.egui.handle_platform_output(&open.window, output.platform_output);
        if is_cancelled {
            output.textures_delta.clear();
            self.open = None;
            return Ok(());
        }
        let title = host.as_ref().map_or("Modoki".to_owned(), |host| {
            let (editor, mark) = (&host.editor, if host.editor.is_unsaved() { "*" } else { "" });
            format!(
                "{}{mark} - {} - Modoki",
                editor.titles().last().unwrap_or_default(),
                editor.name()
            )
        });
        if open.title != title {
            open.window.set_title(&title);
            open.title = title;
        }
        let logical = size.to_logical::<f64>(open.window.scale_factor());
        if logical.height > 0.0 {
            shell.preferences.window_size = Some([logical.width, logical.height]);
        }
        shell.preferences.zoom = Some(context.zoom_factor());

        let primitives = context.tessellate(output.shapes, output.pixels_per_point);
        open.surface.resize((size.width, size.height));
        open.screen.draw(
            &primitives,
            &mut output.textures_delta,
            open.surface.size(),
            output.pixels_per_point,
        )?;
        open.surface.present(&open.screen.compositor)
    }

    /// A lost device takes the panels' pictures with it. The editor itself is kept.
    fn recover(&mut self, fault: GpuError) -> Result<()> {
        let Some(Open { window, surface, .. }) =
            self.open.take_if(|_| matches!(fault, GpuError::DeviceLost(_)))
        else {
            self.host.iter_mut().for_each(|host| host.editor.console.say(Level::Error, &fault));
            self.seen = self.news();
            return Ok(());
        };
        drop(surface);
        let preferences = self.shell.preferences();
        self.shell = Shell::new(self.setup);
        self.shell.adopt(preferences);
        self.due = Some(Instant::now());
        self.attach(window).map_err(|error| Reason::Failed.because(error))
    }

    /// It differs whenever the editor has something new to show.
    fn news(&self) -> ([u64; 3], Option<String>) {
        let Some(Host { editor, building, .. }) = self.host.as_deref() else {
            return Default::default();
        };
        let assets = editor.world().resource().map_or(0, Assets::revision);
        let last_line = editor.console.lines().back().map_or(0, |line| line.sequence);
        ([editor.revision(), assets, last_line], building.clone())
    }

    fn save_preferences(&mut self) {
        let now = self.shell.preferences();
        if now != self.saved.1 {
            now.write();
        }
        self.saved = (Instant::now(), now);
    }

    fn is_over(&self) -> bool {
        let Some((host, open)) = self.host.as_ref().zip(self.open.as_ref()) else {
            return self.open.is_none() || self.shell.shared.next_project.is_some();
        };
        let context = open.egui.egui_ctx();
        let is_in_use = self.last_input.elapsed() < LULL
            || context.input(|input| {
                input.pointer.any_down() || input.focused && self.shell.shared.dialog.is_some()
            });
        host.is_over() || host.successor().is_some() && !is_in_use
    }

    /// Does what is due, and says how long to sleep.
    fn turn(&mut self) -> Result<Duration> {
        let mut wait = Duration::from_secs(1);
        if let Some(host) = &mut self.host {
            self.input.poll(&mut |event| self.shell.shared.player_input.push(event));
            let is_playing = host.editor.play_state() == PlayState::Playing;
            let has_frame = is_playing && host.editor.time_to_update().is_zero();
            host.update();
            wait = host.editor.time_to_update();
            if has_frame || !self.shell.shared.player_input.is_empty() || self.news() != self.seen {
                self.due = Some(self.last_frame);
            }
        }
        let due = |this: &Self| this.due.map(|due| due.max(this.last_frame + SHORTEST_FRAME));
        if due(self).is_some_and(|due| due <= Instant::now()) {
            self.seen = self.news();
            self.draw().or_else(|fault| self.recover(fault))?;
            // What a panel did in this frame shows in all of them in the next.
            wait = Duration::ZERO;
        }
        if self.saved.0.elapsed() > LAYOUT_PERIOD {
            self.save_preferences();
        }
        Ok(due(self).map_or(wait, |due| wait.min(due.saturating_duration_since(Instant::now()))))
    }
}

/// The window of an editor that has no project yet. Says whether the author has given up.
fn launch(ui: &mut Ui, dialog: &mut ProjectDialog, shell: &mut Shell) -> bool {
    ui.painter().rect_filled(ui.max_rect(), 0.0, theme::BACKDROP);
    let area = Area::new(Id::unique("launcher"))
        .kind(UiKind::Modal)
        .anchor(Align2::CENTER_CENTER, [0.0; 2]);
    let shown = area.show(ui.ctx(), |ui| {
        Frame::window(ui.style()).show(ui, |ui| {
            ui.set_width(520.0);
            ui.spacing_mut().item_spacing.y = 8.0;
            shell.shared.next_project =
                dialog.show(ui, &shell.preferences).or(shell.shared.next_project.take());
        });
    });
    shown.response.should_close()
}

impl ApplicationHandler for EditorWindow<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            self.failure = self.create(events).err();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        let (shared, points) = (&mut self.shell.shared, open.egui.egui_ctx().pixels_per_point());
        if self.host.is_some() {
            self.input.translate(&event, points.into(), &mut |it| shared.player_input.push(it));
        }
        let is_key = matches!(event, WindowEvent::KeyboardInput { .. });
        if is_key
            || matches!(event, WindowEvent::MouseInput { .. } | WindowEvent::MouseWheel { .. })
        {
            self.last_input = Instant::now();
        }
        if open.egui.on_window_event(&open.window, &event).repaint {
            self.due = Some(self.last_frame);
        }
        match event {
            WindowEvent::CloseRequested if self.host.is_some() => {
                shared.deferred.push(Action::Quit)
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            // Some systems send nothing else while the window is being dragged to a new size.
            WindowEvent::RedrawRequested => self.about_to_wait(events),
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if self.shell.shared.game_has_keys {
            self.input.device_event(&event, &mut |it| self.shell.shared.player_input.push(it));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match self.turn() {
            Ok(wait) => events.set_control_flow(ControlFlow::wait_duration(wait)),
            Err(failure) => self.failure = Some(failure),
        }
        if self.failure.is_some() || self.is_over() {
            events.exit();
        }
    }
}

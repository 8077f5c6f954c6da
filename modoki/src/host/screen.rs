//! Draws an app's layers from its frame callbacks.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use modoki_ecs::World;
use modoki_frame::{App, Frame, FramePriority, GameState, Store, Viewport};
use modoki_gpu::__private::WindowSurface;
use modoki_gpu::{Compositor, Gpu, GpuError, Layer, PixelSize};

use crate::launch::Launched;

/// After every layer, an editor's included.
const PRESENT: FramePriority = FramePriority(1000);

pub(super) enum Output {
    Picture(PixelSize),
    Window(Box<WindowSurface>),
}

/// The compositor that the callbacks share.
#[derive(Clone)]
pub(super) struct Screen(Rc<RefCell<Shared>>);

pub(super) struct Shared {
    compositor: Compositor,
    pub(super) output: Output,
    /// The first thing that went wrong in the last frame.
    pub(super) fault: Option<GpuError>,
}

impl Screen {
    pub(super) fn in_window(launched: &mut Launched, surface: WindowSurface) -> Self {
        let gpu = surface.gpu().clone();
        if let Some(store) = launched.app.world().resource::<Store<GameState>>() {
            let name = gpu.adapter_name();
            store.writer().update(|state| state.renderer = name);
        }
        Self::attach(launched, &gpu, Output::Window(surface.into()))
    }

    /// Makes a game draw on `gpu`, in place of any screen that it had.
    pub(super) fn attach(launched: &mut Launched, gpu: &Gpu, output: Output) -> Self {
        let app = &mut launched.app;
        let shared = Shared { compositor: Compositor::new(gpu), output, fault: None };
        let screen = Self(Rc::new(RefCell::new(shared)));
        screen.add_step(app, "engine.beginFrame", FramePriority::RENDER_3D - 1, Shared::begin);
        #[cfg(feature = "3d")]
        {
            let layer = super::layer3d::Layer3D::new(app.world_mut(), gpu);
            screen.add_layer(app, FramePriority::RENDER_3D, layer);
        }
        #[cfg(feature = "2d")]
        screen.add_layer(app, FramePriority::RENDER_2D, modoki_render2d::Renderer2D::new());
        if let Some(layer) = launched.ui_layer.clone() {
            screen.add_layer(app, FramePriority::RENDER_2D + 1, layer);
        }
        screen.add_step(app, "engine.present", PRESENT, Shared::present);
        screen
    }

    fn add_layer(&self, app: &mut App, priority: FramePriority, mut layer: impl Layer + 'static) {
        let key = format!("engine.render{}", layer.name());
        self.add_step(app, &key, priority, move |it, world| it.compositor.draw(&mut layer, world));
    }

    fn add_step(
        &self,
        app: &mut App,
        key: &str,
        priority: FramePriority,
        mut step: impl FnMut(&mut Shared, &mut World) -> Result<(), GpuError> + 'static,
    ) {
        let screen = self.clone();
        app.add_frame_callback(
            key.to_owned(),
            priority,
            move |world: &mut World, frame: &Frame| {
                let shared = &mut *screen.shared();
                shared.compositor.set_tick_fraction(frame.tick_fraction);
                step(shared, world).inspect_err(|error| {
                    shared.fault.get_or_insert_with(|| error.clone());
                })
            },
        );
    }

    pub(super) fn shared(&self) -> RefMut<'_, Shared> {
        self.0.borrow_mut()
    }

    /// The last frame. One that lacks a layer is an error, so that nobody takes it for the truth.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn picture(&self) -> Result<modoki_gpu::Image, GpuError> {
        let shared = self.shared();
        shared.fault.clone().map_or_else(|| shared.compositor.read_back(), Err)
    }
}

/// The viewport in physical pixels.
pub(super) fn viewport_size(world: &World) -> PixelSize {
    let viewport = world.resource::<Viewport>().copied().unwrap_or_default();
    let physical = |logical: f64| (logical * viewport.scale_factor).round().max(1.0) as u32;
    PixelSize::new(physical(viewport.width), physical(viewport.height))
}

impl Shared {
    fn begin(&mut self, world: &mut World) -> Result<(), GpuError> {
        self.fault = None;
        let size = match &self.output {
            Output::Picture(size) => *size,
            Output::Window(surface) => surface.size(),
        };
        let scale_factor =
            world.resource().map_or(1.0, |viewport: &Viewport| viewport.scale_factor);
        self.compositor.begin_frame(size, scale_factor)
    }

    fn present(&mut self, world: &mut World) -> Result<(), GpuError> {
        world.insert_resource(self.compositor.stats());
        match &mut self.output {
            Output::Picture(_) => Ok(()),
            Output::Window(surface) => surface.present(&self.compositor),
        }
    }
}

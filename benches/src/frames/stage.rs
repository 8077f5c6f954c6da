//! Runs frames as a window does, and times the part that is Modoki's.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use modoki::EnginePlugin;
use modoki::frame::{Frame, FramePriority, ManualClock};
use modoki::gpu::{Compositor, Gpu, GpuError, Image, Layer, LayerFrame};
use modoki::prelude::*;

use super::scenes::{Motion, Scene};
use crate::harness::Meter;

const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);

pub struct Stage {
    app: App,
    clock: ManualClock,
    tick_fraction: Rc<Cell<f64>>,
    renderer: Box<dyn Layer>,
    compositor: Compositor,
    size: (u32, u32),
}

impl Stage {
    pub fn new(gpu: &Gpu, scene: Scene, count: usize, motion: Motion) -> Self {
        let (clock, size) = (ManualClock::default(), scene.size);
        let mut app = App::with_clock(clock.clone());
        app.add_plugin(EnginePlugin).set_target_fps(0);
        app.insert_resource(Viewport::new(size.0.into(), size.1.into()));
        (scene.set_up)(&mut app, count, motion);

        let tick_fraction = Rc::new(Cell::new(1.0));
        let told = Rc::clone(&tick_fraction);
        let tell = move |_: &mut World, frame: &Frame| told.set(frame.tick_fraction);
        app.add_frame_callback("fraction", FramePriority::RENDER_3D, tell).start();
        app.poll();
        // Frames fall half way between ticks, so what moves is blended.
        clock.advance(STEP / 2);
        let (renderer, compositor) = ((scene.renderer)(), Compositor::new(gpu));
        Self { app, clock, tick_fraction, renderer, compositor, size }
    }

    /// Runs a frame of one tick, and waits for its picture.
    pub fn frame(&mut self, meter: &mut Meter) -> Result<Image, GpuError> {
        self.clock.advance(STEP);
        self.compositor.begin_frame(self.size, 1.0)?;
        let Self { app, tick_fraction, renderer, .. } = self;
        let mut timed = Timed { app, tick_fraction, renderer: renderer.as_mut(), meter };
        self.compositor.draw(&mut timed, &World::default())?;
        self.compositor.read_back()
    }
}

/// Being a layer puts the tick and the drawing in one span, which ends before they are submitted.
struct Timed<'a> {
    app: &'a mut App,
    tick_fraction: &'a Cell<f64>,
    renderer: &'a mut dyn Layer,
    meter: &'a mut Meter,
}

impl Layer for Timed<'_> {
    fn name(&self) -> &str {
        self.renderer.name()
    }

    fn draw(&mut self, _: &World, frame: &mut LayerFrame<'_>) -> Result<(), GpuError> {
        self.meter.time(1, || {
            self.app.poll();
            frame.tick_fraction = self.tick_fraction.get();
            self.renderer.draw(self.app.world(), frame)
        })
    }
}

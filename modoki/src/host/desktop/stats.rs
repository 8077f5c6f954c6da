//! `--stats`: what frames cost, by the wall clock.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use modoki_ecs::World;
use modoki_frame::{App, Clock, Frame, FramePriority, Rng, SystemClock, Time};
use modoki_gpu::FrameStats;

use crate::cli::tell;

#[derive(Default)]
pub(super) struct Stats {
    clock: SystemClock,
    /// When the part of the frame that is being timed began.
    mark: Duration,
    simulating: Cost,
    drawing: Cost,
    /// After the first frame that was drawn.
    late_pipelines: u32,
}

#[derive(Default)]
struct Cost {
    frames: u32,
    total: Duration,
    worst: Duration,
}

impl Stats {
    pub(super) fn attach(app: &mut App) -> Rc<RefCell<Self>> {
        let stats = Rc::new(RefCell::new(Self::default()));
        let mut at = |key, priority, count: fn(&mut Self, &World, Duration)| {
            let stats = Rc::clone(&stats);
            app.add_frame_callback(key, priority, move |world: &mut World, _: &Frame| {
                let stats = &mut *stats.borrow_mut();
                let now = stats.clock.now();
                let spent = now - std::mem::replace(&mut stats.mark, now);
                count(stats, world, spent);
            });
        };
        at("engine.stats.begin", FramePriority(i32::MIN), |_, _, _| {});
        at("engine.stats.simulated", FramePriority::ECS + 1, |it, _, spent| {
            it.simulating.add(spent)
        });
        at("engine.stats.drawn", FramePriority(i32::MAX), |it, world, spent| {
            if let Some(frame) = world.resource::<FrameStats>() {
                it.late_pipelines +=
                    if it.drawing.frames > 0 { frame.pipelines_compiled } else { 0 };
                it.drawing.add(spent);
            }
        });
        stats
    }

    pub(super) fn report(&self, world: &World) {
        tell(format_args!(
            "frames: {} in {:.2} s\nticks: {}\nentities: {}\nseed: {}",
            self.simulating.frames,
            self.mark.as_secs_f64(),
            world.resource::<Time>().map_or(0, |time| time.tick),
            world.entity_count(),
            world.resource().map_or(0, Rng::seed)
        ));
        self.simulating.report("simulation");
        self.drawing.report("drawing");
        if let Some(last) = world.resource::<FrameStats>() {
            let FrameStats { draw_calls, bytes_uploaded, .. } = last;
            tell(format_args!(
                "last frame: {draw_calls} draw calls, {bytes_uploaded} bytes uploaded"
            ));
            if cfg!(feature = "3d") {
                tell(format_args!(
                    "last frame in 3D: {} instances drawn, at most {} draw calls a pass, {} bytes of \
                     instance data uploaded\npipelines compiled after the first frame: {}",
                    last.instances_drawn,
                    last.most_draw_calls_in_a_pass,
                    last.instance_bytes_uploaded,
                    self.late_pipelines
                ));
            }
        }
    }
}

impl Cost {
    fn add(&mut self, spent: Duration) {
        self.frames = self.frames.saturating_add(1);
        self.total += spent;
        self.worst = self.worst.max(spent);
    }

    fn report(&self, what: &str) {
        if let Some(mean) = self.total.checked_div(self.frames) {
            let [mean, worst] = [mean, self.worst].map(|time| time.as_secs_f64() * 1e3);
            tell(format_args!("{what}: {mean:.3} ms a frame, {worst:.3} ms at worst"));
        }
    }
}

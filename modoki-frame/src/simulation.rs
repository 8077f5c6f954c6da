//! Turns real time into ticks.

use std::ops::ControlFlow;
use std::time::Duration;

use modoki_ecs::{Record, World};
use modoki_transform::__private::PreviousPoses;

use crate::boundary::{Boundary, notify_listeners};
use crate::managers::Managers;
use crate::pipeline::Pipeline;
use crate::runner::Runner;
use crate::scene::{Loading, SceneLoader};
use crate::{CurrentScene, Frame, Journal, Priority, Scope, Time, Timers};

/// The most real time that one frame makes up for. Beyond it the game slows down, where it would
/// otherwise fall ever further behind.
const LONGEST_BACKLOG: Duration = Duration::from_millis(100);

/// A resource that is there once the run is to end.
pub(crate) struct Quit;

#[derive(Default)]
pub(crate) struct Simulation {
    pub(crate) runner: Runner,
    pub(crate) pipeline: Pipeline,
    pub(crate) managers: Managers,
    pub(crate) boundary: Boundary,
    pub(crate) loader: Option<Box<dyn SceneLoader>>,
    /// Real time that no tick has covered yet. It is kept from systems, which must not depend on it.
    backlog: Duration,
    /// Whether the poses from before the coming tick are kept, for frames to blend from.
    is_blended: bool,
}

impl Simulation {
    pub(crate) fn run_frame(&mut self, frame: &Frame) {
        if frame.is_step {
            self.tick(true);
            return;
        }
        if !self.runner.is_playing() {
            self.backlog = Duration::ZERO;
            return self.present();
        }
        // What is left over from the last frame is less than a step, and is never dropped.
        self.backlog += frame.real_delta.min(LONGEST_BACKLOG.max(self.step()));
        if frame.index == 0 {
            // So that the first picture has a tick to show.
            self.backlog = self.backlog.max(self.step());
        }
        while self.runner.is_playing()
            && let Some(rest) = self.backlog.checked_sub(self.step())
        {
            let is_last = rest < self.step();
            if is_last {
                PreviousPoses::keep(&mut self.runner.world);
            }
            self.is_blended = is_last;
            if !self.tick(false) {
                // The wait is not made up for.
                self.backlog = Duration::ZERO;
                break;
            }
            self.backlog = rest;
        }
    }

    /// See [`Frame::tick_fraction`].
    pub(crate) fn tick_fraction(&self, frame: &Frame) -> f64 {
        match self.runner.is_playing() && !frame.is_step {
            true => self.backlog.div_duration_f64(self.step()).min(1.0),
            false => 1.0,
        }
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.runner.world.resource::<Quit>().is_some()
    }

    /// Says whether it ran. Unless it `may_block`, it does not while a scene is loading.
    pub(crate) fn tick(&mut self, may_block: bool) -> bool {
        if self.has_quit() {
            return false;
        }
        self.runner.is_ticking = true;
        let flow = self.try_tick(may_block);
        self.runner.is_ticking = false;
        PreviousPoses::end_tick(&mut self.runner.world, std::mem::take(&mut self.is_blended));
        if flow.is_break() {
            self.runner.world.insert_resource(Quit);
        }
        flow == ControlFlow::Continue(true)
    }

    fn try_tick(&mut self, may_block: bool) -> ControlFlow<(), bool> {
        self.boundary.admit_all(&mut self.runner)?;
        if !self.let_scene_in(may_block) {
            return ControlFlow::Continue(false);
        }
        let world = &mut self.runner.world;
        let number = world.resource_or_default::<Time>().tick + 1;
        world.resource_or_default::<Journal>().untracked().tick = number;
        self.boundary.before_systems(world);
        self.run_pipeline(Priority(i32::MIN));
        self.boundary.after_tick(&self.runner.world, self.has_quit())?;
        ControlFlow::Continue(true)
    }

    /// Swaps in a scene that is ready. Returns false while one is on its way.
    fn let_scene_in(&mut self, may_block: bool) -> bool {
        let Some(mut loader) = self.loader.take() else { return true };
        let status = loader.poll(&mut self.runner.world, may_block);
        let is_waiting = matches!(status, Loading::UnderWay);
        if let Loading::Ready(mut staged, scene) = status {
            self.leave_scene();
            loader.before_swap(&mut self.runner.world, &mut staged);
            let old = self.runner.world.swap(*staged);
            self.enter_scene(scene, |world| loader.after_swap(world, old));
        }
        self.loader = Some(loader);
        !is_waiting
    }

    /// Runs only the part of a tick that shows the world.
    pub(crate) fn present(&mut self) {
        let mut time = self.runner.world.resource_or_default::<Time>();
        if time.delta != 0.0 {
            time.delta = 0.0;
        }
        self.boundary.warn_of_pause(&self.runner.world);
        self.boundary.admit_store_writes(&mut self.runner);
        self.let_scene_in(false);
        self.run_pipeline(Priority::TRANSFORM);
        PreviousPoses::end_tick(&mut self.runner.world, false);
    }

    fn run_pipeline(&mut self, from: Priority) {
        self.runner.world.publish_events();
        self.pipeline.run(&mut self.runner, from);
        notify_listeners(&mut self.runner);
    }

    fn step(&self) -> Duration {
        self.runner.world.resource().unwrap_or(&Time::default()).step_duration()
    }

    /// Ends what belongs to the running scene, while its entities are still there.
    pub(crate) fn leave_scene(&mut self) {
        self.boundary.admit_strays(&mut self.runner);
        self.managers.end(&mut self.runner, |manager| manager.scope() == Scope::Scene);
        let world = &mut self.runner.world;
        if world.resource::<CurrentScene>().is_some() {
            world.resource_or_default::<Timers>().clear();
            world.resource_or_default::<Time>().scale = 1.0;
        }
    }

    pub(crate) fn leave_game(&mut self) {
        self.leave_scene();
        self.managers.end(&mut self.runner, |manager| manager.scope() == Scope::Game);
    }

    /// Starts what belongs to a scene whose entities are there. `first` goes before the managers.
    pub(crate) fn enter_scene(&mut self, scene: CurrentScene, first: impl FnOnce(&mut World)) {
        let world = &mut self.runner.world;
        let to = scene.path.clone();
        let left = world.insert_resource(scene);
        let (kind, payload) = match &left {
            Some(left) => ("@scene-swapped", vec![("from", left.path.clone()), ("to", to)]),
            None => ("@scene-loaded", vec![("path", to)]),
        };
        world.resource_or_default::<Journal>().record(kind, Record::from_iter(payload));
        world.resource_or_default::<Time>().mark_scene(left.is_none());
        first(world);
        self.runner.settle();
        if left.is_none() {
            self.managers.start(&mut self.runner, Scope::Game);
        }
        self.managers.start(&mut self.runner, Scope::Scene);
    }
}

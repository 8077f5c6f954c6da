//! Turns real time into ticks.

use std::time::Duration;

use modoki_ecs::World;

use crate::pipeline::Pipeline;
use crate::{Frame, PlayState, Priority, Time};

/// The most real time that one frame makes up for. Beyond it the game slows down, where it would
/// otherwise fall ever further behind.
const LONGEST_BACKLOG: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(crate) struct Simulation {
    pub(crate) world: World,
    pub(crate) pipeline: Pipeline,
    /// Real time that no tick has covered yet. It is kept from systems, which must not depend on it.
    backlog: Duration,
}

impl Simulation {
    pub(crate) fn run_frame(&mut self, frame: &Frame) {
        if frame.is_step {
            return self.run_pipeline(true);
        }
        if !self.is_playing() {
            self.backlog = Duration::ZERO;
            return self.run_pipeline(false);
        }
        // What is left over from the last frame is less than a step, and is never dropped.
        self.backlog += frame.real_delta.min(LONGEST_BACKLOG.max(self.step()));
        if frame.index == 0 {
            // So that the first picture has a tick to show.
            self.backlog = self.backlog.max(self.step());
        }
        while self.is_playing()
            && let Some(rest) = self.backlog.checked_sub(self.step())
        {
            self.backlog = rest;
            self.run_pipeline(true);
        }
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.world.resource().is_none_or(|state: &PlayState| *state == PlayState::Playing)
    }

    /// A whole tick, or only the part that presents.
    pub(crate) fn run_pipeline(&mut self, simulate: bool) {
        let mut time = self.world.resource_or_default::<Time>();
        if !simulate && time.delta != 0.0 {
            time.delta = 0.0;
        }
        self.world.publish_events();
        self.pipeline
            .run(&mut self.world, if simulate { Priority(i32::MIN) } else { Priority::TRANSFORM });
    }

    fn step(&self) -> Duration {
        self.world.resource().unwrap_or(&Time::default()).step_duration()
    }
}

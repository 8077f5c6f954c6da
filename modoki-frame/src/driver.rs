use std::borrow::Cow;
use std::time::Duration;

use modoki_ecs::{SystemOutput, SystemResult};

use crate::failure::{Streak, attempt};
use crate::{Clock, FramePriority, Role};

const SECOND: Duration = Duration::from_secs(1);

/// What a frame callback is told.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// How many frames came before this one.
    pub index: u64,
    /// Real time since the last frame. It is zero for the first after a start, and for a step.
    pub real_delta: Duration,
    /// Whether it is a single [step](crate::App::step), which does not go by the clock.
    pub is_step: bool,
    /// How far to draw moved things, from 0 (where they were before the last tick) to 1. It is 1 for
    /// a step, and unless an [`App`](crate::App) is playing. It follows real time, so no system sees it.
    pub tick_fraction: f64,
}

/// Runs keyed callbacks on a context `C` once a frame, by priority, at a target rate.
pub(crate) struct FrameDriver<C> {
    callbacks: Vec<Callback<C>>,
    clock: Box<dyn Clock>,
    report: fn(&mut C, String),
    starts: usize,
    target_fps: u32,
    frames: u64,
    /// `None` until the first frame after a start.
    pace: Option<Pace>,
    fps: f64,
}

pub(crate) struct Callback<C> {
    key: Cow<'static, str>,
    priority: FramePriority,
    run: Box<dyn FnMut(&mut C, &Frame) -> SystemResult>,
    failures: Streak,
}

#[derive(Clone, Copy)]
struct Pace {
    last_frame: Duration,
    /// When the last frame was due. Counting from here keeps late frames from lowering the rate.
    last_due: Duration,
    window_start: Duration,
    window_frames: u32,
}

impl<C> FrameDriver<C> {
    pub(crate) fn new(clock: impl Clock, report: fn(&mut C, String)) -> Self {
        let (callbacks, clock) = (Vec::new(), Box::new(clock));
        Self {
            callbacks,
            clock,
            report,
            starts: 0,
            target_fps: 60,
            frames: 0,
            pace: None,
            fps: 0.0,
        }
    }

    pub(crate) fn add_callback<Out: SystemOutput>(
        &mut self,
        key: impl Into<Cow<'static, str>>,
        priority: FramePriority,
        mut callback: impl FnMut(&mut C, &Frame) -> Out + 'static,
    ) {
        let run =
            Box::new(move |context: &mut C, frame: &Frame| callback(context, frame).into_result());
        self.put_callback(Callback { key: key.into(), priority, run, failures: Streak::default() });
    }

    pub(crate) fn put_callback(&mut self, callback: Callback<C>) {
        self.remove_callback(&callback.key);
        let at = self.callbacks.partition_point(|earlier| earlier.priority <= callback.priority);
        self.callbacks.insert(at, callback);
    }

    pub(crate) fn take_callback(&mut self, key: &str) -> Option<Callback<C>> {
        self.callbacks.extract_if(.., |callback| callback.key == key).next()
    }

    pub(crate) fn remove_callback(&mut self, key: &str) -> bool {
        self.take_callback(key).is_some()
    }

    pub(crate) fn callbacks(&self) -> impl Iterator<Item = (&str, FramePriority)> {
        self.callbacks.iter().map(|callback| (&*callback.key, callback.priority))
    }

    pub(crate) fn start(&mut self) {
        self.starts += 1;
    }

    pub(crate) fn stop(&mut self) {
        self.starts = self.starts.saturating_sub(1);
        if !self.is_running() {
            (self.pace, self.fps) = (None, 0.0);
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.starts > 0
    }

    pub(crate) fn target_fps(&self) -> u32 {
        self.target_fps
    }

    pub(crate) fn set_target_fps(&mut self, fps: u32) {
        self.target_fps = fps;
    }

    pub(crate) fn fps(&self) -> f64 {
        self.fps
    }

    pub(crate) fn time_to_next_frame(&self) -> Option<Duration> {
        self.is_running().then(|| self.wait_from(self.clock.now()))
    }

    pub(crate) fn poll(&mut self, context: &mut C) -> bool {
        let now = self.clock.now();
        if !self.is_running() || !self.wait_from(now).is_zero() {
            return false;
        }
        let real_delta = self.keep_pace(now);
        self.run_frame(context, real_delta, false);
        true
    }

    pub(crate) fn step(&mut self, context: &mut C) {
        self.run_frame(context, Duration::ZERO, true);
    }

    fn interval(&self) -> Duration {
        SECOND.checked_div(self.target_fps).unwrap_or_default()
    }

    fn wait_from(&self, now: Duration) -> Duration {
        // A display that refreshes at the target rate asks a little early half of the time, and
        // refusing would lose a whole refresh. The next frame is due no sooner for it.
        let slack = self.interval() / 16;
        self.pace.map_or(Duration::ZERO, |pace| {
            (pace.last_due + self.interval() - slack).saturating_sub(now)
        })
    }

    /// Counts a frame at `now`, and returns the time since the last.
    fn keep_pace(&mut self, now: Duration) -> Duration {
        let interval = self.interval();
        let Some(pace) = &mut self.pace else {
            self.pace =
                Some(Pace { last_frame: now, last_due: now, window_start: now, window_frames: 0 });
            return Duration::ZERO;
        };
        // Frames that were missed altogether are not made up for.
        let due = pace.last_due + interval;
        pace.last_due = if now >= due + interval { now } else { due };
        pace.window_frames += 1;
        let window = now.saturating_sub(pace.window_start);
        if window >= SECOND {
            self.fps = f64::from(pace.window_frames) / window.as_secs_f64();
            (pace.window_start, pace.window_frames) = (now, 0);
        }
        now.saturating_sub(std::mem::replace(&mut pace.last_frame, now))
    }

    fn run_frame(&mut self, context: &mut C, real_delta: Duration, is_step: bool) {
        let frame = Frame { index: self.frames, real_delta, is_step, tick_fraction: 1.0 };
        self.frames += 1;
        self.callbacks.retain_mut(|Callback { key, run, failures, .. }| {
            if let Some(report) =
                failures.count(attempt(|| run(context, &frame)), Role::FrameCallback, key)
            {
                (self.report)(context, report.to_string());
            }
            !failures.is_over()
        });
    }
}

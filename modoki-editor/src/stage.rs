//! An app whose world the editor shows.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use modoki::__private::Embedded;
use modoki::ecs::World;
use modoki::frame::{Frame, FramePriority, Journal, PlayState, SystemClock, Viewport};

use crate::console::{Console, Level};

/// How long systems are timed before their figures are shown.
const PROFILE_PERIOD: Duration = Duration::from_millis(500);
pub(crate) const MOST_FRAMES: usize = 180;

pub(crate) struct Stage {
    pub(crate) game: Embedded,
    /// No other stage of this editor has it. A renderer serves one world.
    pub(crate) number: u64,
    tick_fraction: Rc<Cell<f64>>,
    warnings_seen: usize,
    journal_seen: u64,
    pub(crate) profile: Vec<SystemTime>,
    timed_since: Instant,
    frames_timed: u32,
    pub(crate) frames: VecDeque<FrameTime>,
    /// The start of the last frame, unless the game was paused since.
    last_frame: Option<Instant>,
}

/// What one system costs.
#[derive(Clone, Debug)]
pub struct SystemTime {
    /// Its name.
    pub name: String,
    /// Its priority.
    pub priority: i32,
    /// The mean for a frame, over the last half second.
    pub time: Duration,
}

/// How long one frame of a playing game took.
#[derive(Clone, Copy, Debug)]
pub struct FrameTime {
    /// Running the game: its systems, and taking in assets.
    pub ticks: Duration,
    /// Since the frame before, with drawing, the editor's panels and waiting.
    pub whole: Duration,
}

impl Stage {
    pub(crate) fn new(mut game: Embedded, number: u64, state: PlayState) -> Self {
        let tick_fraction = Rc::new(Cell::new(1.0));
        let shared = Rc::clone(&tick_fraction);
        let note = move |_: &mut World, frame: &Frame| shared.set(frame.tick_fraction);
        let app = game.app_mut();
        app.add_frame_callback("editor.frame", FramePriority::EDITOR_3D, note);
        app.insert_resource(state).time_systems(SystemClock::default());
        app.start();
        let (profile, timed_since) = (Vec::new(), Instant::now());
        Self {
            game,
            number,
            tick_fraction,
            warnings_seen: 0,
            journal_seen: 0,
            frames: VecDeque::new(),
            last_frame: None,
            profile,
            timed_since,
            frames_timed: 0,
        }
    }

    pub(crate) fn world(&self) -> &World {
        self.game.app().world()
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        self.game.app_mut().world_mut()
    }

    pub(crate) fn state(&self) -> PlayState {
        self.world().resource().copied().unwrap_or_default()
    }

    pub(crate) fn set_state(&mut self, state: PlayState) {
        self.world_mut().insert_resource(state);
    }

    pub(crate) fn viewport(&self) -> Viewport {
        self.world().resource().copied().unwrap_or_default()
    }

    /// Says whether that changed it.
    pub(crate) fn set_viewport(&mut self, viewport: Viewport) -> bool {
        self.viewport() != viewport && self.world_mut().insert_resource(viewport).is_some()
    }

    pub(crate) fn tick_fraction(&self) -> f64 {
        self.tick_fraction.get()
    }

    /// Runs a frame if one is due.
    pub(crate) fn poll(&mut self) {
        let (start, state) = (Instant::now(), self.state());
        if !self.game.app_mut().poll() {
            return;
        }
        let before =
            std::mem::replace(&mut self.last_frame, (state == PlayState::Playing).then_some(start));
        if let Some(before) = before.filter(|_| state == PlayState::Playing) {
            self.frames.push_back(FrameTime { ticks: start.elapsed(), whole: start - before });
            self.frames.drain(..self.frames.len().saturating_sub(MOST_FRAMES));
        }
        // Who pauses a game wants to read what it cost while it played.
        if state == PlayState::Paused {
            self.game.app_mut().take_system_times();
            (self.timed_since, self.frames_timed) = (start, 0);
            return;
        }
        self.frames_timed += 1;
        if self.timed_since.elapsed() >= PROFILE_PERIOD {
            self.take_profile();
        }
    }

    pub(crate) fn step(&mut self) {
        self.game.app_mut().step();
        self.frames_timed += 1;
    }

    /// Brings poses and layout up to date, and runs no tick.
    pub(crate) fn present(&mut self) {
        let state = self.state();
        if state == PlayState::Playing {
            self.set_state(PlayState::Paused);
        }
        self.game.app_mut().tick();
        if state == PlayState::Playing {
            self.set_state(state);
        }
    }

    pub(crate) fn take_profile(&mut self) {
        let app = self.game.app_mut();
        let (times, frames) = (app.take_system_times(), self.frames_timed.max(1));
        let timed = app.systems().zip(times).map(|((name, priority), time)| SystemTime {
            name: name.to_owned(),
            priority: priority.0,
            time: time / frames,
        });
        self.profile = timed.collect();
        (self.timed_since, self.frames_timed) = (Instant::now(), 0);
    }

    pub(crate) fn pass_journal(&mut self, console: &mut Console) {
        let world = self.game.app().world();
        let Some(journal) = world.resource::<Journal>() else { return };
        let new =
            journal.iter().rev().take_while(|entry| entry.sequence >= self.journal_seen).count();
        for entry in journal.iter().skip(journal.iter().len() - new) {
            self.journal_seen = entry.sequence + 1;
            console.record(entry, world);
        }
    }

    pub(crate) fn pass_warnings(&mut self, console: &mut Console) {
        for warning in self.world().warnings().after(self.warnings_seen) {
            self.warnings_seen += 1;
            console.say(Level::Warn, warning);
        }
    }
}

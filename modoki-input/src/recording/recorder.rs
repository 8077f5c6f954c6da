use std::cell::RefCell;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::rc::Rc;

use modoki_ecs::World;
use modoki_frame::__private::{Arrival, Tape, attach_tape};
use modoki_frame::{App, StateHash};
use serde::Serialize;

use super::RunStart;
use super::format::{Hashes, Header, Line};
use crate::InputQueue;

/// Writes all that enters an app, and the hashes of its state, in one line of JSON for each tick.
///
/// Each line is written as its tick ends, so a crash leaves a recording that plays up to there.
#[must_use = "`finish` writes the end mark, and tells of any error"]
pub struct Recorder(Rc<RefCell<Recording>>);

struct Recording {
    out: Box<dyn Write>,
    /// What is still to be written. Nothing is, before the first tick.
    buffer: Vec<u8>,
    error: Option<io::Error>,
    ticks: u64,
    line: Line,
    state: StateHash,
    hashes: Hashes,
}

impl Recorder {
    /// Records `app` from its next tick on. It must have been set up as `start` says, and not have
    /// run a tick.
    ///
    /// If the first write fails, the app quits. After a later failure it warns and goes on.
    pub fn start(app: &mut App, start: &RunStart, out: impl Write + 'static) -> Self {
        let mut recording = Recording {
            out: Box::new(out),
            buffer: Vec::new(),
            error: None,
            ticks: 0,
            line: Line::default(),
            state: StateHash::default(),
            hashes: Hashes::default(),
        };
        recording.error = recording.add(&Header::from(start)).err();
        let shared = Rc::new(RefCell::new(recording));
        attach_tape(app, Attached(Rc::clone(&shared)));
        Self(shared)
    }

    /// Ends the recording, and returns how many ticks it has.
    pub fn finish(self) -> io::Result<u64> {
        let recording = &mut *self.0.borrow_mut();
        // An error stays in its place, so that further ticks write nothing.
        if let Some(error) = recording.error.replace(io::ErrorKind::NotConnected.into()) {
            return Err(error);
        }
        recording.write(&Line { end: Some(recording.ticks), ..Line::default() })?;
        Ok(recording.ticks)
    }
}

impl Recording {
    fn add(&mut self, line: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.buffer, line)?;
        self.buffer.write_all(b"\n")
    }

    fn write(&mut self, line: &Line) -> io::Result<()> {
        self.add(line)?;
        self.out.write_all(&self.buffer)?;
        self.buffer.clear();
        self.out.flush()
    }
}

struct Attached(Rc<RefCell<Recording>>);

impl Tape for Attached {
    fn is_replay(&self) -> bool {
        false
    }

    fn begin_tick(&mut self, _: &mut Vec<Arrival>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn before_systems(&mut self, world: &mut World) {
        let recording = &mut *self.0.borrow_mut();
        // Not what the tick consumes: a replay's systems will push their own events again.
        let waiting = world.resource::<InputQueue>().into_iter().flat_map(InputQueue::waiting);
        recording.line.input = waiting.cloned().collect();
    }

    fn after_tick(&mut self, world: &World, arrived: &[Arrival], quit: bool) -> ControlFlow<()> {
        let recording = &mut *self.0.borrow_mut();
        if recording.error.is_some() {
            return ControlFlow::Continue(());
        }
        recording.ticks += 1;
        recording.state.update(world);
        let line = Line {
            tick: Some(recording.ticks),
            arrived: arrived.iter().map(Into::into).collect(),
            quit,
            hashes: recording.hashes.changes_to(&recording.state),
            ..std::mem::take(&mut recording.line)
        };
        recording.error = recording.write(&line).err();
        recording.hashes.apply(line.hashes);
        match &recording.error {
            Some(_) if recording.ticks == 1 => return ControlFlow::Break(()),
            Some(error) => {
                world.warn(format!("the recording stops at tick {}: {error}", recording.ticks))
            }
            None => {}
        }
        ControlFlow::Continue(())
    }
}

impl std::fmt::Debug for Recorder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}

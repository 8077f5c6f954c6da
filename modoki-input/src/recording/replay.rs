use std::cell::RefCell;
use std::fmt;
use std::io::{BufRead, Read};
use std::ops::ControlFlow;
use std::rc::Rc;

use modoki_ecs::World;
use modoki_frame::__private::{Arrival, Tape, attach_tape, replay_jobs};
use modoki_frame::{App, Rng, StateHash};
use serde::de::DeserializeOwned;

use super::RunStart;
use super::format::{ENGINE_VERSION, FORMAT_VERSION, Hashes, Header, Line, Versions};
use crate::{InputEvent, InputQueue};

/// The most bytes in one line, as in any other file.
const LONGEST_LINE: u64 = 512 << 20;

/// Plays a [`Recorder`](crate::Recorder)'s file into an app, and checks the state at every tick.
/// The app quits at the end, or at the first error.
///
/// ```
/// use modoki_frame::App;
/// use modoki_input::{InputPlugin, Replay};
///
/// fn check(recording: Vec<u8>) -> Result<u64, modoki_input::ReplayError> {
///     let replay = Replay::open(std::io::Cursor::new(recording))?;
///     let mut app = App::new();
///     replay.prepare(&mut app);
///     app.add_plugin(InputPlugin); // The game's setup, and its first scene.
///     replay.attach(&mut app);
///     while !app.has_quit() {
///         app.tick();
///     }
///     replay.finish()
/// }
/// ```
#[must_use = "`finish` tells whether the run repeated"]
pub struct Replay {
    start: RunStart,
    playback: Rc<RefCell<Playback>>,
}

struct Playback {
    lines: Lines,
    /// The version that made the recording, if it is not this one.
    other_engine: Option<String>,
    has_warned: bool,
    error: Option<ReplayError>,
    ticks: u64,
    /// Whether the recorded game quit in the present tick.
    quits: bool,
    is_at_end: bool,
    input: Vec<InputEvent>,
    state: StateHash,
    recorded: Hashes,
}

/// Why a recording did not play to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum ReplayError {
    /// The file cannot be read from this line on, counted from 1.
    #[non_exhaustive]
    Unreadable { line: u64, cause: String },
    /// The file stops in this line, or before it, after this many whole ticks.
    #[non_exhaustive]
    Truncated { line: u64, ticks: u64 },
    /// In this tick, counted from 1, these [parts](StateHash::parts) first came out differently.
    #[non_exhaustive]
    Diverged { tick: u64, parts: Vec<String> },
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable { line, cause } => write!(f, "line {line}: {cause}"),
            Self::Truncated { line, ticks: 0 } => {
                write!(f, "line {line}: the recording is empty, or truncated before its first tick")
            }
            Self::Truncated { line, ticks } => {
                write!(f, "line {line}: the recording is truncated after tick {ticks}")
            }
            Self::Diverged { tick, parts } => {
                write!(f, "the replay diverged at tick {tick}, in: {}", parts.join(", "))
            }
        }
    }
}

impl std::error::Error for ReplayError {}

impl Replay {
    /// Reads the first line. The others are read as they are played.
    pub fn open(reader: impl BufRead + 'static) -> Result<Self, ReplayError> {
        let mut lines = Lines { reader: Box::new(reader), text: Vec::new(), number: 0 };
        lines.advance(0)?;
        let not_ours = |error| match error {
            ReplayError::Unreadable { line, cause } => {
                ReplayError::Unreadable { line, cause: format!("this is not a recording: {cause}") }
            }
            truncated => truncated,
        };
        let Versions { format_version, engine } = lines.parse(0).map_err(not_ours)?;
        if format_version > FORMAT_VERSION {
            return Err(lines.unreadable(format_args!(
                "it has formatVersion {format_version}, and this release reads up to \
                 {FORMAT_VERSION}; update Modoki"
            )));
        }
        let start = RunStart::from(lines.parse::<Header>(0)?);
        let playback = Playback {
            lines,
            other_engine: Some(engine).filter(|engine| engine != ENGINE_VERSION),
            has_warned: false,
            error: None,
            ticks: 0,
            quits: false,
            is_at_end: false,
            input: Vec::new(),
            state: StateHash::default(),
            recorded: Hashes::default(),
        };
        Ok(Self { start, playback: Rc::new(RefCell::new(playback)) })
    }

    /// What the recorded run started from.
    pub fn start(&self) -> &RunStart {
        &self.start
    }

    /// Gives a new app the seed and the viewport, and keeps its jobs from running. Call it before
    /// the game's setup. The scene and the prefs are left to the caller.
    pub fn prepare(&self, app: &mut App) {
        app.insert_resource(Rng::new(self.start.seed)).insert_resource(self.start.viewport);
        replay_jobs(app);
    }

    /// Has the app take its ticks from the recording. Call it once the first scene is entered.
    pub fn attach(&self, app: &mut App) {
        attach_tape(app, Attached(Rc::clone(&self.playback)));
    }

    /// Whether all of the recording has been played.
    pub fn is_at_end(&self) -> bool {
        self.playback.borrow().is_at_end
    }

    /// How many ticks were played, or the error that stopped it.
    ///
    /// A recording of another engine version warns of differing hashes, and is no error.
    pub fn finish(self) -> Result<u64, ReplayError> {
        let playback = self.playback.borrow();
        playback.error.clone().map_or(Ok(playback.ticks), Err)
    }
}

impl Playback {
    /// `None` at the end mark.
    fn next_tick(&mut self) -> Result<Option<Line>, ReplayError> {
        self.lines.advance(self.ticks)?;
        let (line, next): (Line, _) = (self.lines.parse(self.ticks)?, self.ticks + 1);
        match (line.tick, line.end) {
            (Some(tick), None) if tick == next => Ok(Some(line)),
            (None, Some(ticks)) if ticks == self.ticks => Ok(None),
            _ => Err(self.lines.unreadable(format_args!("expected tick {next} here"))),
        }
    }

    fn stop(&mut self, error: ReplayError) -> ControlFlow<()> {
        self.error = Some(error);
        ControlFlow::Break(())
    }
}

struct Attached(Rc<RefCell<Playback>>);

impl Tape for Attached {
    fn is_replay(&self) -> bool {
        true
    }

    fn begin_tick(&mut self, arrived: &mut Vec<Arrival>) -> ControlFlow<()> {
        let playback = &mut *self.0.borrow_mut();
        let line = match playback.next_tick() {
            Ok(Some(line)) => line,
            Ok(None) => {
                playback.is_at_end = true;
                return ControlFlow::Break(());
            }
            Err(error) => return playback.stop(error),
        };
        playback.quits = line.quit;
        playback.input = line.input;
        arrived.extend(line.arrived.into_iter().map(Arrival::from));
        playback.recorded.apply(line.hashes);
        ControlFlow::Continue(())
    }

    fn before_systems(&mut self, world: &mut World) {
        let input = std::mem::take(&mut self.0.borrow_mut().input);
        world.resource_or_default::<InputQueue>().replace(input);
    }

    fn after_tick(&mut self, world: &World, _: &[Arrival], has_quit: bool) -> ControlFlow<()> {
        let playback = &mut *self.0.borrow_mut();
        playback.ticks += 1;
        playback.is_at_end = has_quit && playback.quits;
        if playback.has_warned {
            return ControlFlow::Continue(());
        }
        playback.state.update(world);
        let mut parts: Vec<_> = playback.recorded.changes_to(&playback.state).into_keys().collect();
        parts.extend((has_quit != playback.quits).then(|| "whether the game quit".to_owned()));
        if parts.is_empty() {
            return ControlFlow::Continue(());
        }
        let diverged = ReplayError::Diverged { tick: playback.ticks, parts };
        let Some(other) = &playback.other_engine else { return playback.stop(diverged) };
        world.warn(format!("{diverged}; it goes on, since Modoki {other} made the recording"));
        playback.has_warned = true;
        ControlFlow::Continue(())
    }
}

struct Lines {
    reader: Box<dyn BufRead>,
    text: Vec<u8>,
    number: u64,
}

impl Lines {
    /// Moves to the next line that is not blank.
    fn advance(&mut self, ticks: u64) -> Result<(), ReplayError> {
        loop {
            self.text.clear();
            self.number += 1;
            match self.reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.text) {
                Err(error) => return Err(self.unreadable(error)),
                Ok(0) => return Err(ReplayError::Truncated { line: self.number, ticks }),
                Ok(length) if length as u64 == LONGEST_LINE => {
                    return Err(self.unreadable("it is over the limit of 512 MB"));
                }
                Ok(_) if self.text.trim_ascii().is_empty() => {}
                Ok(_) => return Ok(()),
            }
        }
    }

    fn parse<T: DeserializeOwned>(&self, ticks: u64) -> Result<T, ReplayError> {
        let text = self.text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.text);
        serde_json::from_slice(text.trim_ascii_end()).map_err(|error| {
            if !error.is_data() && text.starts_with(b"{") && !text.ends_with(b"\n") {
                return ReplayError::Truncated { line: self.number, ticks };
            }
            // serde counts lines within this one.
            self.unreadable(error.to_string().replace(" at line 1 column ", " at column "))
        })
    }

    fn unreadable(&self, cause: impl fmt::Display) -> ReplayError {
        ReplayError::Unreadable { line: self.number, cause: cause.to_string() }
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("start", self.start()).finish_non_exhaustive()
    }
}

//! What the editor, the game and the compiler have said.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use modoki::assets::__private::guids_in;
use modoki::ecs::{Guid, Value, World};
use modoki::frame::{self, JournalEntry};
use modoki::scene::{Finding, Severity};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MOST_LINES: usize = 1000;
const MOST_EVENTS: usize = 10_000;

/// The last thousand messages, and the journal of the game's last run.
#[derive(Debug, Default)]
pub struct Console {
    lines: VecDeque<Line>,
    journal: VecDeque<Line>,
    count: u64,
}

/// One message.
#[derive(Clone, Debug, Serialize)]
pub struct Line {
    /// It rises with each message.
    pub sequence: u64,
    /// How bad it is.
    pub level: Level,
    /// It may have several lines.
    pub text: String,
    /// The entity that it is about, if that is known for certain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entity: Option<Guid>,
    /// How many times in a row it came.
    pub repeats: u32,
    /// For a line of the journal.
    #[serde(skip)]
    pub event: Option<Event>,
}

/// What a line of the journal has beside its text, which is its kind and its payload's JSON.
#[derive(Clone, Debug)]
pub struct Event {
    /// When it happened.
    pub tick: u64,
    in_words: String,
}

impl Line {
    /// Its text. That of an event has names in place of GUIDs, as they were when it happened.
    pub fn in_words(&self) -> &str {
        self.event.as_ref().map_or(&self.text, |event| &event.in_words)
    }
}

/// How bad a message is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Level {
    Info,
    Warn,
    Error,
}

impl Console {
    /// Oldest first.
    pub fn lines(&self) -> &VecDeque<Line> {
        &self.lines
    }

    /// The last 10,000 events of the running game, or of the one that ran last. Oldest first.
    pub fn journal(&self) -> &VecDeque<Line> {
        &self.journal
    }

    /// It rises with each change, and no line has a higher `sequence`.
    pub fn revision(&self) -> u64 {
        self.count
    }

    /// Adds a message.
    pub fn say(&mut self, level: Level, text: impl ToString) {
        self.push(level, text.to_string(), None);
    }

    pub(crate) fn report(&mut self, finding: &Finding) {
        let level = if finding.severity == Severity::Error { Level::Error } else { Level::Warn };
        self.push(level, finding.to_string(), finding.entity.as_ref().and_then(|it| it.guid));
    }

    pub(crate) fn clear(&mut self) {
        self.lines.clear();
        self.count += 1;
    }

    pub(crate) fn clear_journal(&mut self) {
        self.journal.clear();
        self.count += 1;
    }

    pub(crate) fn record(&mut self, entry: &JournalEntry, world: &World) {
        let level = match entry.level {
            frame::Level::Error => Level::Error,
            frame::Level::Warn => Level::Warn,
            _ => Level::Info,
        };
        let text = match &entry.payload {
            Value::Null => entry.kind.to_string(),
            payload => format!("{} {payload}", entry.kind),
        };
        let event = Some(Event { tick: entry.tick, in_words: in_words(entry, world) });
        self.count += 1;
        self.journal.drain(..self.journal.len().saturating_sub(MOST_EVENTS - 1));
        self.journal.push_back(Line {
            sequence: self.count,
            level,
            text,
            entity: None,
            repeats: 1,
            event,
        });
    }

    fn push(&mut self, level: Level, text: String, entity: Option<Guid>) {
        self.count += 1;
        let repeats =
            self.lines.pop_back_if(|last| last.text == text).map_or(1, |it| it.repeats + 1);
        if self.lines.len() == MOST_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(Line {
            sequence: self.count,
            level,
            text,
            entity,
            repeats,
            event: None,
        });
    }
}

fn in_words(entry: &JournalEntry, world: &World) -> String {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let details = match &entry.payload {
        Value::Null => return entry.kind.to_string(),
        Value::Record(fields) => {
            let fields = fields.iter().map(|(key, value)| format!("{key}: {}", plain(value)));
            fields.collect::<Vec<_>>().join(", ")
        }
        other => plain(other),
    };
    let name_of = |guid| Some((guid, world.name(world.find_by_guid(guid)?)?));
    let named = guids_in(details.as_bytes()).filter_map(name_of);
    let text = format!("{}   {details}", entry.kind);
    named.fold(text, |text, (guid, name)| text.replace(&guid.to_string(), name))
}

struct Logger(SyncSender<(Level, String)>);

/// Sends the process's log to standard error and to the receiver, unless the game has a logger.
pub(crate) fn capture_log() -> Receiver<(Level, String)> {
    let (sender, receiver) = sync_channel(MOST_LINES);
    if log::set_logger(Box::leak(Box::new(Logger(sender)))).is_ok() {
        log::set_max_level(log::LevelFilter::Info);
    }
    receiver
}

impl log::Log for Logger {
    /// Drivers and window systems log what they recover from.
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        const NOISY: [&str; 9] = [
            "wgpu",
            "naga",
            "winit",
            "calloop",
            "sctk",
            "cosmic_text",
            "fontdb",
            "egui",
            "symphonia",
        ];
        !NOISY.iter().any(|name| metadata.target().starts_with(name))
    }

    fn log(&self, record: &log::Record<'_>) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let (level, prefix) = match record.level() {
            log::Level::Error => (Level::Error, "error: "),
            log::Level::Warn => (Level::Warn, "warning: "),
            _ => (Level::Info, ""),
        };
        _ = writeln!(std::io::stderr(), "{prefix}{}", record.args());
        // The editor reads a world's warnings from that world.
        if record.module_path().is_none_or(|module| !module.starts_with("modoki_ecs")) {
            _ = self.0.try_send((level, record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

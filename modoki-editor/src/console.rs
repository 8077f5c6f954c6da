//! What the editor, the game and the compiler have said.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use modoki::ecs::Guid;
use modoki::scene::{Finding, Severity};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MOST_LINES: usize = 1000;

/// The last thousand messages.
#[derive(Debug, Default)]
pub struct Console {
    lines: VecDeque<Line>,
    count: u64,
}

/// One message.
#[derive(Clone, Debug, Serialize)]
pub struct Line {
    /// It rises by one with each message.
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
    }

    fn push(&mut self, level: Level, text: String, entity: Option<Guid>) {
        self.count += 1;
        let repeats =
            self.lines.pop_back_if(|last| last.text == text).map_or(1, |it| it.repeats + 1);
        if self.lines.len() == MOST_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(Line { sequence: self.count, level, text, entity, repeats });
    }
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

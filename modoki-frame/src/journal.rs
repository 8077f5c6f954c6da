use std::borrow::Cow;
use std::collections::VecDeque;

use modoki_ecs::Value;

/// What has happened in a run, for tests and tools, as a resource. It keeps the newest 10,000
/// entries. Gameplay should use events, since a tool may empty the journal or switch it off.
#[derive(Clone, Debug)]
pub struct Journal {
    entries: VecDeque<JournalEntry>,
    capacity: usize,
    recorded: u64,
    pub(crate) tick: u64,
}

/// One thing that happened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JournalEntry {
    /// How many entries were recorded before it.
    pub sequence: u64,
    /// The tick that it happened in, or else the one before it.
    pub tick: u64,
    /// What kind of thing it was. The engine's kinds start with `@`.
    pub kind: Cow<'static, str>,
    /// The details.
    pub payload: Value,
    /// How serious it was.
    pub level: Level,
}

/// How serious a [`JournalEntry`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Part of a normal run.
    #[default]
    Info,
    /// Odd, but handled.
    Warn,
    /// Something failed.
    Error,
}

impl Default for Journal {
    fn default() -> Self {
        Self { entries: VecDeque::new(), capacity: 10_000, recorded: 0, tick: 0 }
    }
}

impl Journal {
    /// Adds an entry.
    pub fn record(&mut self, kind: impl Into<Cow<'static, str>>, payload: impl Into<Value>) {
        self.record_at(Level::Info, kind, payload);
    }

    /// Adds an entry of this level.
    pub fn record_at(
        &mut self,
        level: Level,
        kind: impl Into<Cow<'static, str>>,
        payload: impl Into<Value>,
    ) {
        if self.capacity == 0 {
            return;
        }
        self.keep_newest(self.capacity - 1);
        let (sequence, tick) = (self.recorded, self.tick);
        let (kind, payload) = (kind.into(), payload.into());
        self.entries.push_back(JournalEntry { sequence, tick, kind, payload, level });
        self.recorded += 1;
    }

    /// The entries, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &JournalEntry> + ExactSizeIterator {
        self.entries.iter()
    }

    /// The entries of one kind, oldest first.
    pub fn of_kind(&self, kind: &str) -> impl DoubleEndedIterator<Item = &JournalEntry> {
        self.iter().filter(move |entry| entry.kind == kind)
    }

    /// Takes all entries out.
    pub fn drain(&mut self) -> impl Iterator<Item = JournalEntry> {
        self.entries.drain(..)
    }

    /// How many entries it keeps. At 0 it is off, and a payload need not be built.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Sets how many entries it keeps.
    pub fn set_capacity(&mut self, capacity: usize) {
        self.capacity = capacity;
        self.keep_newest(capacity);
    }

    fn keep_newest(&mut self, count: usize) {
        self.entries.drain(..self.entries.len().saturating_sub(count));
    }
}

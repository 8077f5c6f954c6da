//! How long work says what it is doing, and is told to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::Error;

/// Something that has happened in a build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    /// The next part of the work has begun.
    Step(String),
    /// How far that part has come.
    Progress {
        /// How many items are finished.
        done: u32,
        /// How many there are.
        total: u32,
        /// Those in hand.
        current: String,
    },
    /// A line that a tool has printed.
    Output(String),
    /// A fault that does not stop the work.
    Warning(String),
    /// A fault that will make it fail.
    Error(String),
}

/// Stops a build from another thread. Its clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Ends the tool that is running, and starts no other.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether that has been asked for.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Whoever follows a build.
pub struct Reporter<'a> {
    listener: Box<dyn FnMut(Report) + 'a>,
    pub(crate) cancel: Option<Cancel>,
}

impl<'a> Reporter<'a> {
    /// Hands each report to `listener`.
    pub fn new(listener: impl FnMut(Report) + 'a) -> Self {
        Self { listener: Box::new(listener), cancel: None }
    }

    /// Lets `cancel` stop the build. Its tools then no longer hear the terminal's Ctrl-C.
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    pub(crate) fn report(&mut self, report: Report) {
        (self.listener)(report);
    }

    /// Begins the next part of the work, unless the build is cancelled.
    pub(crate) fn step(&mut self, text: impl Into<String>) -> Result<(), Error> {
        self.go_on().map(|()| self.report(Report::Step(text.into())))
    }

    pub(crate) fn go_on(&self) -> Result<(), Error> {
        match self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            true => Err(Error::Cancelled),
            false => Ok(()),
        }
    }
}

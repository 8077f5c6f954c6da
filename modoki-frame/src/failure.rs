//! Keeps one failing part of a game from taking the others with it.

use std::fmt::{self, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};

use modoki_tasks::Panicked;

/// Failures in a row after which a system or a callback is removed.
const LIMIT: u32 = 10;

/// An error that a part of a game returned, or its panic. A [reset hook](crate::App::on_failure)
/// is told of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// What kind of part it was.
    pub role: Role,
    /// The part's name. A command has none.
    pub name: String,
    /// The message of the error or the panic.
    pub cause: String,
}

/// A kind of code that an app runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A system or a projection.
    System,
    /// An action's handler.
    Action,
    /// A manager's `init` or `dispose`.
    Manager,
    /// A job, or the callback that takes its result.
    Job,
    /// A queued command.
    Command,
    /// A hook of the game.
    Hook,
    /// A frame callback.
    FrameCallback,
}

impl Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::System => "system",
            Self::Action => "action",
            Self::Manager => "manager",
            Self::Job => "job",
            Self::Command => "command",
            Self::Hook => "hook",
            Self::FrameCallback => "frame callback",
        })
    }
}

impl Failure {
    pub(crate) fn new(role: Role, name: &str, cause: String) -> Self {
        Self { role, name: name.to_owned(), cause }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.name {
            "" => write!(f, "a {} failed: {}", self.role, self.cause),
            name => write!(f, "{} `{name}` failed: {}", self.role, self.cause),
        }
    }
}

impl std::error::Error for Failure {}

/// Runs `work`, and turns its error or its panic into text.
///
/// A world stays consistent through a panic, though what `work` had begun stays half done.
#[inline]
pub(crate) fn attempt<T, E: Display>(work: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    catch(work)?.map_err(|error| error.to_string())
}

/// Runs `work`, and turns its panic into text.
#[inline]
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| Panicked::from(panic).to_string())
}

/// How many times in a row something has failed.
#[derive(Default)]
pub(crate) struct Streak(u32);

/// The failures of a streak that are worth telling.
pub(crate) enum Report {
    First(Failure),
    Removal(String),
}

impl Streak {
    #[inline]
    pub(crate) fn count(
        &mut self,
        outcome: Result<(), String>,
        role: Role,
        name: &str,
    ) -> Option<Report> {
        let Err(cause) = outcome else {
            self.0 = 0;
            return None;
        };
        self.0 += 1;
        match self.0 {
            1 => Some(Report::First(Failure::new(role, name, cause))),
            LIMIT => Some(Report::Removal(format!(
                "{role} `{name}` is removed after {LIMIT} failures in a row: {cause}"
            ))),
            _ => None,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.0 >= LIMIT
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::First(failure) => failure.fmt(f),
            Self::Removal(message) => f.write_str(message),
        }
    }
}

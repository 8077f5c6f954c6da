//! Keeps one failing system or callback from taking the others with it.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Failures in a row after which a system or a callback is removed.
const LIMIT: u32 = 10;

/// Runs `work`, and turns its error or its panic into text.
///
/// A world stays consistent through a panic, though what `work` had begun stays half done.
#[inline]
pub(crate) fn attempt<E: Display>(work: impl FnOnce() -> Result<(), E>) -> Result<(), String> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(|error| error.to_string()),
        Err(panic) => {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or_else(|| panic.downcast_ref::<&str>().copied());
            Err(format!("it panicked: {}", message.unwrap_or("no message")))
        }
    }
}

/// How many times in a row something has failed.
#[derive(Default)]
pub(crate) struct Streak(u32);

impl Streak {
    /// Counts an outcome. Returns a report for the first failure of a streak, and for the last.
    #[inline]
    pub(crate) fn count(
        &mut self,
        outcome: Result<(), String>,
        kind: &str,
        name: &str,
    ) -> Option<String> {
        let Err(cause) = outcome else {
            self.0 = 0;
            return None;
        };
        self.0 += 1;
        match self.0 {
            1 => Some(format!("{kind} `{name}` failed: {cause}")),
            LIMIT => {
                Some(format!("{kind} `{name}` is removed after {LIMIT} failures in a row: {cause}"))
            }
            _ => None,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.0 >= LIMIT
    }
}

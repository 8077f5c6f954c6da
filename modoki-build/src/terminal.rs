//! Shows a build on standard error.

use std::io::{self, IsTerminal, Write};

use crate::report::{Report, Reporter};

const BAR: u32 = 24;
/// The names after the bar are cut here, so that the line fits 80 columns.
const LONGEST_NAMES: usize = 38;

/// Writes reports to standard error. On a terminal, a bar stays below them until it is dropped.
#[derive(Debug, Default)]
pub struct Terminal {
    /// The last line, which has no end yet.
    bar: String,
}

impl Terminal {
    /// A reporter that only writes here.
    pub fn reporter() -> Reporter<'static> {
        let mut terminal = Self::default();
        Reporter::new(move |report| terminal.show(&report))
    }

    /// Writes one report. It does not panic when nobody is listening.
    pub fn show(&mut self, report: &Report) {
        let line = match report {
            Report::Progress { .. } if !io::stderr().is_terminal() => return,
            Report::Progress { done, total, current } => {
                let full = "=".repeat((BAR * done.min(total) / total.max(&1)) as usize);
                let width = BAR as usize;
                let bar = format!("[{full:width$}] {done}/{total} {current:.LONGEST_NAMES$}");
                return self.write("", bar);
            }
            Report::Step(text) => return self.write(&format!("{text}\n"), String::new()),
            Report::Output(text) => format!("{text}\n"),
            Report::Warning(text) => labelled("warning", text),
            Report::Error(text) => labelled("error", text),
        };
        self.write(&line, self.bar.clone());
    }

    fn write(&mut self, lines: &str, bar: String) {
        let erased = match self.bar.chars().count() {
            0 => String::new(),
            width => format!("\r{:width$}\r", ""),
        };
        self.bar = bar;
        _ = write!(io::stderr(), "{erased}{lines}{}", self.bar);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.write("", String::new());
    }
}

/// The compiler's messages come with their label.
fn labelled(label: &str, text: &str) -> String {
    match text.strip_prefix(label).is_some_and(|rest| rest.starts_with([':', '['])) {
        true => format!("{text}\n"),
        false => format!("{label}: {text}\n"),
    }
}

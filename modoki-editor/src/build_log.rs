//! All that a build has said. Each reader follows it at its own pace, so none holds another up.

use std::path::PathBuf;

use modoki_build::__private::{Report, Shipped, Target};
use tokio::sync::watch;

/// From here on a tool's chatter is dropped, so that it cannot fill memory.
const MOST_REPORTS: usize = 20_000;

pub(crate) type Feed = watch::Receiver<BuildLog>;

#[derive(Debug)]
pub(crate) struct BuildLog {
    pub(crate) target: Target,
    pub(crate) reports: Vec<Report>,
    /// `None` while it runs.
    pub(crate) ending: Option<Ending>,
}

#[derive(Debug)]
pub(crate) enum Ending {
    Shipped(Shipped),
    /// The native project is in this folder.
    Scaffolded(PathBuf),
    Cancelled,
    Failed(String),
}

impl BuildLog {
    pub(crate) fn add(&mut self, report: Report) {
        let is_chatter = matches!(report, Report::Output(_) | Report::Progress { .. });
        if self.reports.len() < MOST_REPORTS || !is_chatter {
            self.reports.push(report);
        }
    }

    /// The present step, and how far it has come from 0 to 1, if that is known.
    pub(crate) fn position(&self) -> (&str, Option<f64>) {
        let mut progress = None;
        for report in self.reports.iter().rev() {
            match report {
                Report::Step(step) => return (step, progress),
                Report::Progress { done, total: total @ 1.., .. } => {
                    progress.get_or_insert(f64::from(*done) / f64::from(*total));
                }
                _ => {}
            }
        }
        ("Starting", None)
    }
}

impl Ending {
    pub(crate) fn is_success(&self) -> bool {
        matches!(self, Self::Shipped(_) | Self::Scaffolded(_))
    }

    pub(crate) fn message(&self) -> String {
        match self {
            Self::Shipped(shipped) => shipped.to_string(),
            Self::Scaffolded(folder) => format!("The native project is in {}", folder.display()),
            Self::Cancelled => "the build was cancelled".to_owned(),
            Self::Failed(cause) => cause.clone(),
        }
    }
}

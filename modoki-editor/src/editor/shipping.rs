//! Builds for players. One runs at a time, on a thread of its own, from the files as they are saved.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::{self, JoinHandle};

use modoki_build::__private::{Build, Cancel, Error, Report, Reporter, Target, add_native_target};
use tokio::sync::watch;

use super::Editor;
use crate::build_log::{BuildLog, Ending, Feed};
use crate::command::BuildOrder;
use crate::console::Level;
use crate::refusal::{Reason, Result};

/// The build that is running, or else the last one. Dropping it ends the build.
pub(super) struct Job {
    feed: Feed,
    cancel: Cancel,
    /// `None` once the Console has been told how it ended.
    thread: Option<JoinHandle<()>>,
    /// How many of its reports the Console has had.
    told: usize,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.cancel();
        self.thread.take().into_iter().for_each(|thread| _ = thread.join());
    }
}

impl Editor {
    /// The build that is running, or else the last one.
    pub(crate) fn build_feed(&self) -> Option<&Feed> {
        self.job.as_ref().map(|job| &job.feed)
    }

    pub(crate) fn is_building(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.thread.is_some())
    }

    pub(super) fn build(&mut self, order: BuildOrder) -> Result<()> {
        self.refuse_second_build()?;
        if !order.force && self.is_unsaved() {
            return Err(Reason::Unsaved.because(
                "there is unsaved work; save it, or give `force` to build the files as they are",
            ));
        }
        let mut build = Build::new(self.root(), order.platform.into());
        let features = order.features.split([',', ' ']).filter(|it| !it.is_empty());
        build.features.named = features.map(str::to_owned).collect();
        (build.is_dev, build.features.no_default) = (order.dev, order.no_default_features);
        self.start_job(build.target, move |reporter| build.run(reporter).map(Ending::Shipped))
    }

    pub(super) fn add_native_target(&mut self, target: Target) -> Result<()> {
        self.refuse_second_build()?;
        let root = self.root().to_owned();
        self.start_job(target, move |reporter| {
            add_native_target(&root, target, reporter).map(Ending::Scaffolded)
        })
    }

    pub(super) fn cancel_build(&mut self) -> Result<()> {
        let running = self.job.as_ref().filter(|job| job.thread.is_some());
        running
            .map(|job| job.cancel.cancel())
            .ok_or(Reason::Conflict.because("no build is running"))
    }

    /// Passes what a build has said on to the Console.
    pub(super) fn follow_build(&mut self) {
        let Some(job) = self.job.as_mut().filter(|job| job.thread.is_some()) else { return };
        let log = job.feed.borrow();
        for report in &log.reports[std::mem::replace(&mut job.told, log.reports.len())..] {
            match report {
                Report::Step(text) => self.console.say(Level::Info, text),
                Report::Warning(text) => self.console.say(Level::Warn, text),
                Report::Error(text) => self.console.say(Level::Error, text),
                Report::Progress { .. } | Report::Output(_) => {}
            }
        }
        if let Some(ending) = &log.ending {
            let level =
                if matches!(ending, Ending::Failed(_)) { Level::Error } else { Level::Info };
            self.console.say(level, ending.message());
            job.thread = None;
        }
    }

    fn refuse_second_build(&mut self) -> Result<()> {
        self.follow_build();
        match self.is_building() {
            true => Err(Reason::Conflict.because("a build is running; wait for it, or cancel it")),
            false => Ok(()),
        }
    }

    fn start_job(
        &mut self,
        target: Target,
        work: impl FnOnce(&mut Reporter<'_>) -> Result<Ending, Error> + Send + 'static,
    ) -> Result<()> {
        let (log, feed) = watch::channel(BuildLog { target, reports: Vec::new(), ending: None });
        let cancel = Cancel::default();
        let switch = cancel.clone();
        let run = move || {
            let reporter = Reporter::new(|report| log.send_modify(|log| log.add(report)));
            let outcome =
                catch_unwind(AssertUnwindSafe(|| work(&mut reporter.with_cancel(switch))));
            let ending = match outcome {
                Ok(Ok(ending)) => ending,
                Ok(Err(Error::Cancelled)) => Ending::Cancelled,
                Ok(Err(error)) => Ending::Failed(error.to_string()),
                Err(_) => Ending::Failed("the build has panicked".to_owned()),
            };
            log.send_modify(|log| log.ending = Some(ending));
        };
        let thread = thread::Builder::new().name("modoki build".into()).spawn(run);
        let thread = Some(thread.map_err(|error| Reason::Failed.because(error))?);
        self.job = Some(Job { feed, cancel, thread, told: 0 });
        Ok(())
    }
}

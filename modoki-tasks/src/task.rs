use std::any::Any;
use std::fmt;
use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

use async_task::{FallibleTask, Runnable};

/// A job that has been started. Dropping it cancels the job.
#[must_use = "dropping a task cancels its job"]
pub struct Task<T> {
    /// `None` once the outcome has been taken.
    outcome: Option<FallibleTask<Result<T, Panicked>>>,
    progress: Progress,
}

/// A job's side of its [`Task`].
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Status>);

#[derive(Debug, Default)]
struct Status {
    /// The bits of an `f64`.
    fraction: AtomicU64,
    is_cancelled: AtomicBool,
}

/// The message of a panic that was caught.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panicked(String);

impl<T: Send + 'static> Task<T> {
    pub(crate) fn start<Job: Future<Output = T> + Send + 'static>(
        job: impl FnOnce(Progress) -> Job + Send + 'static,
        schedule: impl Fn(Runnable) + Send + Sync + 'static,
    ) -> Self {
        let progress = Progress::default();
        let jobs_side = progress.clone();
        let guarded = async move {
            let mut job = pin!(async move { job(jobs_side).await });
            poll_fn(|context| match catch_unwind(AssertUnwindSafe(|| job.as_mut().poll(context))) {
                Ok(polled) => polled.map(Ok),
                Err(panic) => Poll::Ready(Err(Panicked::from(panic))),
            })
            .await
        };
        let (runnable, task) = async_task::spawn(guarded, schedule);
        runnable.schedule();
        Self { outcome: Some(task.fallible()), progress }
    }
}

impl<T> Task<T> {
    /// What the job last reported, from 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from_bits(self.progress.0.fraction.load(Relaxed))
    }

    /// Whether the job has ended.
    pub fn is_finished(&self) -> bool {
        self.outcome.as_ref().is_none_or(FallibleTask::is_finished)
    }

    pub(crate) fn is_taken(&self) -> bool {
        self.outcome.is_none()
    }

    /// The job's outcome, once, when it has finished. It never blocks.
    pub fn take(&mut self) -> Option<Result<T, Panicked>> {
        let mut finished = self.outcome.take_if(|task| task.is_finished())?;
        match Pin::new(&mut finished).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Some(outcome)) => Some(outcome),
            _ => Some(Err(Panicked("its pool was dropped".to_owned()))),
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.0.is_cancelled.store(true, Relaxed);
    }
}

impl<T> fmt::Debug for Task<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Task").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

impl Progress {
    /// Says how much is done, from 0 to 1, and ends the slice. A cancelled job does not go on.
    pub async fn report(&self, fraction: f64) {
        if !fraction.is_nan() {
            self.0.fraction.store(fraction.clamp(0.0, 1.0).to_bits(), Relaxed);
        }
        self.pause().await;
    }

    /// Ends the slice. A cancelled job does not go on.
    pub async fn pause(&self) {
        let mut has_paused = false;
        poll_fn(|context| {
            if std::mem::replace(&mut has_paused, true) {
                return Poll::Ready(());
            }
            context.waker().wake_by_ref();
            Poll::Pending
        })
        .await;
    }

    /// Whether the task has been dropped, for leaving a long slice early.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
    }
}

impl From<Box<dyn Any + Send>> for Panicked {
    fn from(panic: Box<dyn Any + Send>) -> Self {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| panic.downcast_ref::<&str>().copied());
        Self(message.unwrap_or("no message").to_owned())
    }
}

impl fmt::Display for Panicked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it panicked: {}", self.0)
    }
}

impl std::error::Error for Panicked {}

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use modoki_ecs::{FieldValue, SystemOutput, SystemResult, Value, World};
use modoki_tasks::{Pool, Progress, Task};

use crate::owned::Name;

/// Starts work off the main thread, as a resource. Results and progress enter the game at a tick
/// boundary. They are recorded, so a replay does not run the work again.
///
/// The work is an async function. On the web, in a headless run or the harness, and
/// [with an inline pool](Self::with_pool), it runs on the main thread, a slice in each tick. So
/// it should `await` its [`Progress`] every few milliseconds.
///
/// ```
/// use modoki_ecs::prelude::*;
/// use modoki_frame::{Job, Jobs};
///
/// #[derive(Default)]
/// struct Opponent {
///     thinking: Option<Job>,
///     chosen: Option<u32>,
/// }
///
/// fn think(mut opponent: ResMut<Opponent>, mut jobs: ResMut<Jobs>) {
///     let search = |progress: modoki_frame::Progress| async move {
///         let mut best = 0;
///         for depth in 1..=8 {
///             best = depth * 7 % 5;
///             progress.report(f64::from(depth) / 8.0).await;
///         }
///         best
///     };
///     opponent.thinking = Some(jobs.spawn("chess.think", search, |world, best: u32| {
///         world.resource_or_default::<Opponent>().chosen = Some(best);
///     }));
/// }
/// ```
pub struct Jobs {
    /// `None` in a replay.
    pool: Option<Pool>,
    pub(crate) running: BTreeMap<u64, Running>,
    pub(crate) made: u64,
}

/// A job that has been started. Dropping it cancels the job, so a job ends with the manager that
/// holds it.
#[must_use = "dropping a job cancels it; keep it, or `detach` it"]
pub struct Job(Option<Shared>);

pub(crate) struct Running {
    pub(crate) name: Name,
    pub(crate) shared: Shared,
    pub(crate) deliver: Box<dyn FnOnce(&mut World, Value) -> SystemResult + Send>,
}

#[derive(Clone)]
pub(crate) struct Shared(Arc<Mutex<Status>>);

pub(crate) struct Status {
    pub(crate) task: Option<Task<Value>>,
    /// As of the last tick boundary.
    pub(crate) progress: f64,
    pub(crate) is_over: bool,
}

impl Shared {
    pub(crate) fn status(&self) -> MutexGuard<'_, Status> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn end(&self) {
        let mut status = self.status();
        (status.task, status.is_over) = (None, true);
    }
}

/// On a pool with threads, where there are any.
impl Default for Jobs {
    fn default() -> Self {
        Self::with_pool(Pool::new())
    }
}

impl Jobs {
    /// Jobs that run on `pool`. On an [inline](Pool::inline) one they end in the same tick in
    /// every run.
    pub fn with_pool(pool: Pool) -> Self {
        Self { pool: Some(pool), running: BTreeMap::new(), made: 0 }
    }

    pub(crate) fn replayed() -> Self {
        Self { pool: None, running: BTreeMap::new(), made: 0 }
    }

    /// Starts `work`, and has `deliver` take its result, unless it is cancelled first. If `work`
    /// panics, that is reported as a [`Failure`](crate::Failure) and `deliver` is not called.
    pub fn spawn<T: FieldValue, Work: Future<Output = T> + Send + 'static, Out: SystemOutput>(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        work: impl FnOnce(Progress) -> Work + Send + 'static,
        deliver: impl FnOnce(&mut World, T) -> Out + Send + 'static,
    ) -> Job {
        // The result goes by way of a value in every run, so that it is the same in a replay.
        let work = |progress| async move { work(progress).await.to_value() };
        let deliver = |world: &mut World, result: Value| {
            deliver(world, T::from_value(&result)?).into_result()
        };
        let task = self.pool.as_ref().map(|pool| pool.spawn(work));
        let shared = Shared(Arc::new(Mutex::new(Status { task, progress: 0.0, is_over: false })));
        let job = Job(Some(shared.clone()));
        self.made += 1;
        self.running
            .insert(self.made, Running { name: name.into(), shared, deliver: Box::new(deliver) });
        job
    }

    /// The names of the jobs that have been neither delivered nor cancelled, oldest first.
    pub fn running(&self) -> impl Iterator<Item = &str> {
        self.running.values().filter(|job| !job.shared.status().is_over).map(|job| &*job.name)
    }

    /// Runs one slice of each job, if the pool is inline, and says whether any still has work.
    pub(crate) fn work(&self) -> bool {
        self.pool.iter().for_each(Pool::run_slices);
        let is_working = |job: &Running| {
            job.shared.status().task.as_ref().is_some_and(|task| !task.is_finished())
        };
        self.running.values().any(is_working)
    }

    pub(crate) fn cancel_all(&mut self) {
        std::mem::take(&mut self.running).into_values().for_each(|job| job.shared.end());
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        self.cancel_all();
    }
}

impl Job {
    /// How much was done at the last tick boundary, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.0.as_ref().map_or(0.0, |shared| shared.status().progress)
    }

    /// Whether it has been delivered, or has failed.
    pub fn is_finished(&self) -> bool {
        self.0.as_ref().is_none_or(|shared| shared.status().is_over)
    }

    /// Stops it at the end of its present slice. Its result is never delivered.
    pub fn cancel(self) {}

    /// Lets it run without a handle, at most until the game ends.
    pub fn detach(mut self) {
        self.0 = None;
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.iter().for_each(Shared::end);
    }
}

impl fmt::Debug for Jobs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.running()).finish()
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

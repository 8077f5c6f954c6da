use std::sync::{Arc, Mutex, Once};
use std::{fmt, thread};

use async_task::Runnable;
use crossbeam_channel::{Receiver, Sender, select};

use crate::crew::Crew;
use crate::{Panicked, Progress, Task};

/// Runs jobs and parallel loops. Clones share their threads, which start when they are first needed
/// and end with the last clone. Loops have threads of their own, so they never wait for a job.
#[derive(Clone)]
pub struct Pool(Arc<Shared>);

struct Shared {
    threads: usize,
    crew: Crew,
    start_threads: Once,
    schedule: Sender<Runnable>,
    ready: Receiver<Runnable>,
    /// Nothing is sent on it. The workers stop when it closes.
    alive: (Sender<()>, Receiver<()>),
}

impl Default for Pool {
    fn default() -> Self {
        Self::new()
    }
}

impl Pool {
    /// A pool with a thread for each core but one. Jobs get at least two, so that a long one does
    /// not hold up all others. On wasm it is inline.
    pub fn new() -> Self {
        if cfg!(target_family = "wasm") {
            return Self::inline();
        }
        let spare_cores = thread::available_parallelism().map_or(0, |cores| cores.get() - 1);
        Self::with_crew(spare_cores.max(2), Crew::of(spare_cores))
    }

    /// A pool with no threads. Its jobs move only in [`run_slices`](Self::run_slices) and
    /// [`wait`](Self::wait), in the order they were spawned, so they finish at the same point in
    /// every run.
    pub fn inline() -> Self {
        Self::with_threads(0)
    }

    /// A pool with this many threads beside the caller's. With 0 it is [inline](Self::inline).
    pub fn with_threads(threads: usize) -> Self {
        Self::with_crew(threads, Crew::of(threads))
    }

    fn with_crew(threads: usize, crew: Crew) -> Self {
        let (schedule, ready) = crossbeam_channel::unbounded();
        let alive = crossbeam_channel::bounded(0);
        Self(Arc::new(Shared { threads, crew, start_threads: Once::new(), schedule, ready, alive }))
    }

    /// Whether it has no threads.
    pub fn is_inline(&self) -> bool {
        self.0.threads == 0
    }

    /// How many threads a [loop](Self::for_each) can use, with the caller's.
    #[inline]
    pub fn parallelism(&self) -> usize {
        self.0.crew.size() + 1
    }

    /// Calls `work` for each item, on the pool's threads and the caller's, and returns when all are
    /// done. If `work` panics, so does this.
    ///
    /// While the threads are helping another loop, the caller does all of this one.
    ///
    /// Items are handed out one by one, so each should be tens of microseconds of work or more. For
    /// a run to repeat, the result must not depend on which is done first.
    ///
    /// ```
    /// let mut heights = vec![0_u32; 100_000];
    /// let rows = heights.chunks_mut(10_000).zip(0..);
    /// modoki_tasks::Pool::new().for_each(rows, |(row, number)| row.fill(number));
    /// assert_eq!(heights[99_999], 9);
    /// ```
    pub fn for_each<Items>(&self, items: Items, work: impl Fn(Items::Item) + Sync)
    where
        Items: IntoIterator<IntoIter: Send, Item: Send>,
    {
        let items = items.into_iter();
        let most = items.size_hint().1.unwrap_or(usize::MAX);
        let items = Mutex::new(items.fuse());
        let next = || items.lock().ok()?.next();
        self.0.crew.join_in(most.saturating_sub(1), &|| std::iter::from_fn(next).for_each(&work));
    }

    /// Starts a job. Dropping the task cancels it at the end of its present slice.
    ///
    /// # Panics
    /// If the system will start no thread at all.
    pub fn spawn<Job>(
        &self,
        job: impl FnOnce(Progress) -> Job + Send + 'static,
    ) -> Task<Job::Output>
    where
        Job: Future<Output: Send + 'static> + Send + 'static,
    {
        self.0.start_threads.call_once(|| self.start_threads());
        // A weak handle, or the jobs in the queue would keep the queue alive.
        let pool = Arc::downgrade(&self.0);
        Task::start(job, move |runnable| {
            if let Some(pool) = pool.upgrade() {
                let _ = pool.schedule.send(runnable);
            }
        })
    }

    /// On an inline pool, runs one slice of each job that is ready. Otherwise it does nothing.
    pub fn run_slices(&self) {
        if self.is_inline() {
            let ready = &self.0.ready;
            ready.try_iter().take(ready.len()).for_each(|slice| _ = slice.run());
        }
    }

    /// Blocks until a task of this pool has finished. An inline pool runs its jobs meanwhile.
    ///
    /// # Panics
    /// If the task's outcome has been [taken](Task::take) already.
    pub fn wait<T>(&self, mut task: Task<T>) -> Result<T, Panicked> {
        assert!(!task.is_taken(), "there is nothing to wait for: the task's outcome was taken");
        loop {
            self.run_slices();
            if let Some(outcome) = task.take() {
                return outcome;
            }
            if !self.is_inline() || self.0.ready.is_empty() {
                thread::sleep(std::time::Duration::from_micros(100));
            }
        }
    }

    fn start_threads(&self) {
        for number in 0..self.0.threads {
            let (ready, alive) = (self.0.ready.clone(), self.0.alive.1.clone());
            let work = move || {
                while let Some(slice) =
                    select! { recv(ready) -> it => it.ok(), recv(alive) -> _ => None }
                {
                    slice.run();
                }
            };
            let started =
                thread::Builder::new().name(format!("modoki worker {number}")).spawn(work);
            // Fewer threads will do, but with none every job would wait for ever.
            assert!(started.is_ok() || number > 0, "the system would not start a worker thread");
        }
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool").field("threads", &self.0.threads).finish_non_exhaustive()
    }
}

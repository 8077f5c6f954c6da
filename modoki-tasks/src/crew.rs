//! The threads that help the caller with a loop.

#[cfg(not(target_family = "wasm"))]
pub(crate) use threaded::Crew;

#[cfg(not(target_family = "wasm"))]
mod threaded {
    use std::panic::AssertUnwindSafe;
    use std::sync::{Mutex, OnceLock, TryLockError};

    use rayon_core::{ThreadPool, ThreadPoolBuilder};

    pub(crate) struct Crew {
        size: usize,
        /// `None` if the system would not start them. A panic in a loop leaves them sound.
        threads: AssertUnwindSafe<OnceLock<Option<ThreadPool>>>,
        /// Held by the loop that they are helping.
        turn: Mutex<()>,
    }

    impl Crew {
        pub(crate) fn of(size: usize) -> Self {
            Self { size, threads: AssertUnwindSafe(OnceLock::new()), turn: Mutex::new(()) }
        }

        #[inline]
        pub(crate) fn size(&self) -> usize {
            self.size
        }

        /// Runs `work` here, and at the same time on at most `wanted` other threads.
        pub(crate) fn join_in(&self, wanted: usize, work: &(dyn Fn() + Sync)) {
            let helpers = wanted.min(self.size);
            let start = || {
                let builder = ThreadPoolBuilder::new().num_threads(self.size);
                builder.thread_name(|number| format!("modoki loop {number}")).build().ok()
            };
            // A scope waits for every helper to have run, so it must not queue behind another loop.
            let turn = self.turn.try_lock();
            let is_free = !matches!(turn, Err(TryLockError::WouldBlock));
            match (helpers > 0 && is_free).then(|| self.threads.get_or_init(start)) {
                Some(Some(threads)) => threads.in_place_scope(|scope| {
                    (0..helpers).for_each(|_| scope.spawn(|_| work()));
                    work();
                }),
                _ => work(),
            }
        }
    }
}

#[cfg(target_family = "wasm")]
pub(crate) struct Crew;

#[cfg(target_family = "wasm")]
impl Crew {
    pub(crate) fn of(_size: usize) -> Self {
        Self
    }

    #[inline]
    pub(crate) fn size(&self) -> usize {
        0
    }

    pub(crate) fn join_in(&self, _wanted: usize, work: &(dyn Fn() + Sync)) {
        work();
    }
}

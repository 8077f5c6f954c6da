use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
use std::time::Instant;

#[cfg(target_family = "wasm")]
use web_time::Instant;

/// Tells an [`App`](crate::App) the real time.
pub trait Clock: 'static {
    /// The time since some fixed moment. It should never go back.
    fn now(&self) -> Duration;
}

/// The operating system's monotonic clock. It starts when it is first read.
#[derive(Clone, Debug, Default)]
pub struct SystemClock(std::cell::OnceCell<Instant>);

impl Clock for SystemClock {
    #[allow(clippy::disallowed_methods, reason = "this is the one place that reads the clock")]
    fn now(&self) -> Duration {
        self.0.get_or_init(Instant::now).elapsed()
    }
}

/// A clock that moves only when told to, for tests. Its clones share one time.
#[derive(Clone, Debug, Default)]
pub struct ManualClock(Arc<AtomicU64>);

impl ManualClock {
    /// Moves the time on.
    pub fn advance(&self, by: Duration) {
        let later = self.now().saturating_add(by);
        self.0.store(later.as_nanos().try_into().unwrap_or(u64::MAX), Relaxed);
    }
}

impl Clock for ManualClock {
    fn now(&self) -> Duration {
        Duration::from_nanos(self.0.load(Relaxed))
    }
}

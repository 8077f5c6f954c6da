use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Turns Ctrl-C and SIGTERM into a request to end, so that prefs and recordings are finished.
/// A second one ends the process at once.
#[derive(Clone)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Starts to listen.
    pub fn listen() -> Self {
        let has_come = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            // If the system refuses, the signal does what it always does.
            _ = flag::register_conditional_default(signal, Arc::clone(&has_come))
                .and_then(|_| flag::register(signal, Arc::clone(&has_come)));
        }
        Self(has_come)
    }

    /// Whether the process has been asked to end.
    pub fn has_come(&self) -> bool {
        self.0.load(Relaxed)
    }
}

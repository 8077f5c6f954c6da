use std::sync::{Mutex, MutexGuard, PoisonError};

/// No code here can panic between two writes that belong together, so poison means nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

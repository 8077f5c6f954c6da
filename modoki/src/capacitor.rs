//! Calls to the native plugins of a phone app, for a [`Service`](modoki_frame::Service) to wrap.
//!
//! An answer must reach the game through a job, so that it is recorded:
//!
//! ```
//! use modoki::capacitor;
//! use modoki::ecs::{Record, Value};
//! use modoki::frame::Jobs;
//! use modoki::prelude::*;
//!
//! #[derive(Default)]
//! struct Battery(Option<f64>);
//!
//! fn read_battery(mut jobs: ResMut<Jobs>) {
//!     let ask = |_| async {
//!         let answer = capacitor::call("Device", "getBatteryInfo", Record::new()).await.ok()?;
//!         answer.get("batteryLevel").and_then(Value::as_f64)
//!     };
//!     jobs.spawn("battery", ask, |world, level| _ = world.insert_resource(Battery(level))).detach();
//! }
//! ```

use std::fmt;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use modoki_ecs::{Record, Value};

/// Whether the game runs in a phone app that has this plugin.
#[cfg_attr(not(target_family = "wasm"), expect(unused_variables))]
pub fn has_plugin(plugin: &str) -> bool {
    #[cfg(target_family = "wasm")]
    return crate::host::web::page::has_plugin(plugin);
    #[cfg(not(target_family = "wasm"))]
    false
}

/// Calls a plugin's method at once. The answer can be awaited, or dropped.
#[cfg_attr(not(target_family = "wasm"), expect(unused_variables))]
pub fn call(plugin: &str, method: &str, options: Record) -> Call {
    let call = Call(Arc::default());
    if !has_plugin(plugin) {
        call.settle(Err(CallError::NoPlugin(plugin.to_owned())));
        return call;
    }
    #[cfg(target_family = "wasm")]
    {
        use crate::host::web::page::{call_plugin, thrown};
        let options = serde_json::to_string(&Value::from(options)).unwrap_or_default();
        let promise = wasm_bindgen_futures::JsFuture::from(call_plugin(plugin, method, &options));
        let (waiting, name) = (Call(Arc::clone(&call.0)), format!("{plugin}.{method}"));
        wasm_bindgen_futures::spawn_local(async move {
            let text = promise.await.map(|it| it.as_string().unwrap_or_default()).map_err(thrown);
            let answer = text.and_then(|text| Ok(serde_json::from_str(&text)?));
            waiting.settle(answer.map_err(|it| CallError::Failed(format!("{name}: {it}"))));
        });
    }
    call
}

/// The answer to a [`call`], once it comes.
#[derive(Debug)]
pub struct Call(Arc<Mutex<Slot>>);

#[derive(Debug, Default)]
struct Slot {
    answer: Option<Result<Value, CallError>>,
    waker: Option<Waker>,
}

impl Call {
    fn slot(&self) -> MutexGuard<'_, Slot> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn settle(&self, answer: Result<Value, CallError>) {
        let waiting =
            std::mem::replace(&mut *self.slot(), Slot { answer: Some(answer), waker: None });
        waiting.waker.into_iter().for_each(Waker::wake);
    }
}

impl Future for Call {
    type Output = Result<Value, CallError>;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let mut slot = self.slot();
        slot.waker = Some(context.waker().clone());
        slot.answer.take().map_or(Poll::Pending, Poll::Ready)
    }
}

/// Why a [`call`] has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CallError {
    /// This is no phone app, or it lacks the plugin of this name.
    NoPlugin(String),
    /// The plugin refused, or lacks the method.
    Failed(String),
}

impl fmt::Display for CallError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPlugin(name) => write!(f, "there is no Capacitor plugin `{name}` here"),
            Self::Failed(cause) => f.write_str(cause),
        }
    }
}

impl std::error::Error for CallError {}

#[cfg(test)]
mod tests {
    use modoki_tasks::Pool;

    use super::*;

    #[test]
    fn off_a_phone_a_call_ends_at_once_and_names_the_plugin() {
        let pool = Pool::inline();
        let task = pool.spawn(|_| call("Haptics", "impact", Record::new()));
        assert_eq!(pool.wait(task).unwrap(), Err(CallError::NoPlugin("Haptics".into())));
    }

    #[test]
    fn a_late_answer_wakes_the_job_that_waits_for_it() {
        let (pool, call) = (Pool::inline(), Call(Arc::default()));
        let waiting = Call(Arc::clone(&call.0));
        let mut task = pool.spawn(|_| waiting);
        pool.run_slices();
        assert!(!task.is_finished());
        call.settle(Ok(Value::Bool(true)));
        pool.run_slices();
        assert_eq!(task.take().unwrap().unwrap(), Ok(Value::Bool(true)));
    }
}

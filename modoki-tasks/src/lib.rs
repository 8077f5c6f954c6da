//! A worker pool for [parallel loops](Pool::for_each), and for jobs that report progress and can be
//! cancelled.
//!
//! A job is an async function. The work between two of its awaits is a *slice*. On a pool with
//! threads, slices run as soon as they can. An [inline](Pool::inline) pool has none, as on the web:
//! its owner runs the slices, a few each frame, and the same job works unchanged.
//!
//! ```
//! use modoki_tasks::Pool;
//!
//! let pool = Pool::new();
//! let task = pool.spawn(|progress| async move {
//!     let mut sum = 0_u64;
//!     for round in 0..10 {
//!         sum += (0..1000).sum::<u64>();
//!         progress.report(f64::from(round) / 10.0).await;
//!     }
//!     sum
//! });
//! assert_eq!(pool.wait(task), Ok(4_995_000));
//! ```
#![forbid(unsafe_code)]

mod crew;
mod pool;
mod task;
#[cfg(test)]
mod tests;

pub use pool::Pool;
pub use task::{Panicked, Progress, Task};

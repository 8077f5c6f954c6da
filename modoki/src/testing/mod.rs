//! Tests a game with no window and no GPU: from Rust, or from scenario files.

mod builder;
mod checking;
mod error;
mod expectation;
mod harness;
mod keys;
mod playing;
mod scenario;
#[cfg(feature = "ui")]
mod ui;
mod unique_keys;

pub use builder::HarnessBuilder;
pub use error::{TestError, TestResult};
pub use harness::Harness;
pub(crate) use scenario::Scenario;

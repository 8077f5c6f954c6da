//! Makes Modoki projects, builds their code, and ships them.
//!
//! It serves the `modoki` program and the editor, and promises nothing to other crates.
#![forbid(unsafe_code)]

mod cargo;
mod cli;
mod engine;
mod error;
mod handover;
mod new;
mod page;
mod process;
mod report;
mod ship;
mod terminal;

/// For Modoki's own programs. Outside the stability promise.
#[doc(hidden)]
pub mod __private {
    pub use crate::cargo::{Compilation, Features, Package, Profile};
    pub use crate::cli::{dispatch, stock_commands};
    pub use crate::engine::{Engine, EngineError};
    pub use crate::error::Error;
    pub use crate::handover::with_no_code_flag;
    pub use crate::new::{NewProject, Template};
    pub use crate::report::{Cancel, Report, Reporter};
    pub use crate::ship::{Build, Shipped, Target, add_native_target};
    pub use crate::terminal::Terminal;
}

//! Makes Modoki projects, builds their code, and ships them.
//!
//! It serves the `modoki` program and the editor, and promises nothing to other crates. This is
//! what `modoki new --template data` does:
//!
//! ```
//! use modoki_build::__private::{NewProject, Template};
//!
//! # let games = tempfile::tempdir()?;
//! let folder = games.path().join("yard");
//! NewProject::new(&folder, Template::Data).with_title("The Yard").write()?;
//! assert!(std::fs::read_to_string(folder.join("project.config.json"))?.contains("The Yard"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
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

//! Drives cargo: finds a project's programs, and builds one.

mod compilation;
mod package;

pub use compilation::{Compilation, Features, Profile};
pub use package::Package;

use crate::process::Tool;

const RUSTUP: &str = match cfg!(windows) {
    true => "`winget install Rustlang.Rustup`",
    false => "`curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh`",
};

const CARGO: Tool = Tool { name: "cargo", variable: "CARGO", remedy: RUSTUP };

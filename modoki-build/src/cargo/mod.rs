//! Drives cargo: finds a project's programs, and builds one.

mod compilation;
mod package;

use std::path::Path;

pub use compilation::{Compilation, Features, Profile};
pub use package::Package;

use crate::error::Error;
use crate::process::Tool;

const RUSTUP: &str = match cfg!(windows) {
    true => "`winget install Rustlang.Rustup`",
    false => "`curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh`",
};

const CARGO: Tool = Tool { name: "cargo", variable: "CARGO", remedy: RUSTUP };
const RUSTC: Tool = Tool { name: "rustc", variable: "RUSTC", remedy: RUSTUP };

/// The triple of a web build.
pub(crate) const WASM: &str = "wasm32-unknown-unknown";

/// Fails unless the toolchain that is used in the folder `root` has the library for [`WASM`].
/// It asks the compiler, since not every toolchain is rustup's.
pub(crate) fn need_wasm_target(root: &Path) -> Result<(), Error> {
    let mut command = RUSTC.command();
    command.current_dir(root).args(["--print", "target-libdir", "--target", WASM]);
    let output = command.output().map_err(|error| RUSTC.fault(error))?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(Error::Failed(format!("rustc failed: {}", said.trim())));
    }
    match Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir() {
        true => Ok(()),
        false => Err(Error::MissingTool {
            tool: "Rust's target for the web",
            remedy: "`rustup target add wasm32-unknown-unknown`",
        }),
    }
}

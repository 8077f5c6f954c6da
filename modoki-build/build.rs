//! Notes where the source came from, while cargo's cache still knows.

#[path = "src/engine/origin.rs"]
mod origin;

use std::path::PathBuf;
use std::{env, fs, io};

use origin::Origin;

fn main() -> io::Result<()> {
    // Cargo gives each commit that it fetches a folder of its own, and a working copy is known by
    // its path alone. So no commit is a reason to run again.
    println!("cargo::rerun-if-changed=build.rs");
    let folder = |variable| PathBuf::from(env::var_os(variable).unwrap_or_default());
    let (source, lock) = match Origin::of(&folder("CARGO_MANIFEST_DIR")) {
        Origin::WorkingCopy(root) => (root.display().to_string(), Vec::new()),
        Origin::Fetched { url, commit, root } => {
            (format!("{url}#{commit}"), fs::read(root.join("Cargo.lock")).unwrap_or_default())
        }
        Origin::Unknown => Default::default(),
    };
    println!("cargo::rustc-env=MODOKI_BUILT_FROM={source}");
    fs::write(folder("OUT_DIR").join("engine.lock"), lock)
}

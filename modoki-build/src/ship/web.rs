//! From the compiler's wasm file to a folder that a browser plays.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use modoki::assets::{FileError, read_file, write_atomically};
use wasm_bindgen_cli_support::Bindgen;

use super::reorder;
use crate::error::Error;
use crate::page;

/// Adds `game.js`, `game_bg.wasm` and the page to a `folder` that has the pack and the config.
pub(super) fn write(wasm: &Path, folder: &Path, title: &str) -> Result<(), Error> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("game").typescript(false);
    bindgen.remove_name_section(true).remove_producers_section(true);
    // It panics at some things that it does not expect in a module.
    let cause = match catch_unwind(AssertUnwindSafe(|| bindgen.web(true)?.generate(folder))) {
        Ok(Ok(())) => {
            return shrink(&folder.join(page::PROGRAM))
                .and_then(|()| Ok(page::write(folder, title)?));
        }
        Ok(Err(error)) => format!("{error:#}"),
        Err(_) => "wasm-bindgen has panicked".to_owned(),
    };
    Err(Error::Failed(format!("cannot make the bindings of {}: {cause}", wasm.display())))
}

fn shrink(program: &Path) -> Result<(), Error> {
    let ordered = reorder::by_likeness(&read_file(program)?);
    let ordered = ordered.map_err(|error| FileError::content(program, error.to_string()))?;
    Ok(write_atomically(program, &ordered)?)
}

//! Results go to standard output or to files, and messages to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use log::Level;
use modoki_assets::{FileError, FileErrorKind, write_atomically};

use super::RunOptions;
use crate::host::Ending;
use crate::{Dump, Error};

/// Drivers, decoders and window systems log what they recover from. What they do not reaches us as an error.
const DEFAULT_FILTER: &str = "info,wgpu=off,naga=off,winit=error,calloop=error,sctk=error,\
    cosmic_text=error,fontdb=error,symphonia=off";

/// Sends `log` to standard error, filtered by `RUST_LOG`, unless the game has a logger of its own.
pub(super) fn start_logging() {
    let _ = env_logger::Builder::from_env(env_logger::Env::new().default_filter_or(DEFAULT_FILTER))
        .format(|out, record| match record.level() {
            Level::Error => writeln!(out, "error: {}", record.args()),
            Level::Warn => writeln!(out, "warning: {}", record.args()),
            Level::Info => writeln!(out, "{}", record.args()),
            _ => writeln!(out, "{}: {}", record.target(), record.args()),
        })
        .try_init();
}

/// Unlike `eprintln`, it does not panic when nobody is listening.
pub(crate) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Writes all that can be written, and returns the first failure.
pub(super) fn write_results(options: &RunOptions, ending: Ending) -> Result<(), Error> {
    let dump = Dump::of(ending.launched.app.world());
    let dumped = options.dump.as_deref().map(|path| write_dump(path, dump));
    if let Some((path, picture)) = options.screenshot.as_deref().zip(ending.picture.as_ref()) {
        picture.write_png(path)?;
    }
    dumped.unwrap_or(Ok(()))?;
    ending.verdict
}

fn write_dump(path: &Path, dump: Dump<'_>) -> Result<(), FileError> {
    let write = |out: &mut dyn Write| {
        serde_json::to_writer(&mut *out, &dump)?;
        writeln!(out).and_then(|()| out.flush())
    };
    if path != Path::new("-") {
        let mut bytes = Vec::new();
        write(&mut bytes).map_err(|error| FileError::new(path, FileErrorKind::Write(error)))?;
        return write_atomically(path, &bytes);
    }
    match write(&mut BufWriter::new(io::stdout().lock())) {
        // A reader such as `head` has had all that it wants.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(FileError::new("standard output", FileErrorKind::Write(error)))
        }
        _ => Ok(()),
    }
}

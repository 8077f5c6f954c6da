//! The subcommands of the stock program that make, build and ship projects.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{ArgMatches, Command};

use crate::error::Error;

/// The subcommands that this crate adds to the stock program.
pub fn stock_commands() -> Vec<Command> {
    Vec::new()
}

/// Carries out a parsed command line, unless it is for another crate.
pub fn dispatch(matches: &ArgMatches) -> Option<ExitCode> {
    let outcome: Result<ExitCode, Error> = match matches.subcommand()? {
        _ => None,
    }?;
    Some(outcome.unwrap_or_else(|error| {
        _ = writeln!(io::stderr(), "error: {error}");
        ExitCode::FAILURE
    }))
}

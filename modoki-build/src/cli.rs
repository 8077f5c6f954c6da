//! The subcommands of the stock program that make, build and ship projects.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{ArgMatches, Command};

use crate::error::Error;
use crate::{handover, new, ship};

/// The subcommands that this crate adds to the stock program.
pub fn stock_commands() -> Vec<Command> {
    vec![new::command(), ship::command()]
}

/// Carries out a parsed command line, unless it is for another crate.
pub fn dispatch(matches: &ArgMatches) -> Option<ExitCode> {
    let outcome: Result<ExitCode, Error> = match matches.subcommand()? {
        ("new", inner) => Some(new::run(inner)),
        ("build", inner) => Some(ship::run(inner)),
        (name, inner) => handover::run(name, inner).transpose(),
    }?;
    Some(outcome.unwrap_or_else(|error| {
        _ = writeln!(io::stderr(), "error: {error}");
        ExitCode::FAILURE
    }))
}

//! The `modoki` program, which makes, runs, edits and ships projects.
#![forbid(unsafe_code)]

use std::process::ExitCode;

use clap::Command;
use modoki::__private::{dispatch, stock_commands};
use modoki_build::__private as build;
use modoki_editor::__private as editor;

fn main() -> ExitCode {
    let program = Command::new("modoki")
        .about("Makes, runs, edits and ships Modoki projects")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(stock_commands().into_iter().map(build::with_no_code_flag))
        .subcommands(build::stock_commands())
        .subcommands(editor::stock_commands());
    let matches = program.get_matches();
    let outcome = build::dispatch(&matches).or_else(|| editor::dispatch(&matches));
    outcome.unwrap_or_else(|| dispatch(None, &matches))
}

//! The `modoki` program, which runs projects that have no code of their own.
#![forbid(unsafe_code)]

use std::process::ExitCode;

use clap::Command;
use modoki::__private::{dispatch, stock_commands};

fn main() -> ExitCode {
    let program = Command::new("modoki")
        .about("Runs Modoki projects")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(stock_commands());
    dispatch(None, &program.get_matches())
}

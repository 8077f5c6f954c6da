//! The command line that the stock program and every game's own program share.

mod options;
mod output;

use std::process::ExitCode;

use clap::{ArgMatches, Command};

pub(crate) use self::options::RunOptions;
use crate::{Game, host};

/// Plays `game` as its command line says. It takes the flags of `modoki run`; see `--help`.
///
/// It returns 0 on success and 1 on failure, and exits with 2 if the command line is wrong.
pub fn run(game: Game) -> ExitCode {
    let program = RunOptions::command(false)
        .about(format!("Plays {}", game.name.as_ref().unwrap_or(&game.id)))
        .args_conflicts_with_subcommands(true)
        .subcommand(RunOptions::command(false));
    dispatch(Some(&game), &program.get_matches())
}

/// The subcommands of the stock program that a game's program has too.
pub fn stock_commands() -> Vec<Command> {
    vec![RunOptions::command(true)]
}

/// Carries out a parsed command line. `game` is `None` for the stock program.
pub fn dispatch(game: Option<&Game>, matches: &ArgMatches) -> ExitCode {
    output::start_logging();
    let options = RunOptions::from(matches.subcommand().map_or(matches, |(_, inner)| inner));
    match host::run(game, &options).and_then(|ending| output::write_results(&options, &ending)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

pub(crate) use output::tell;

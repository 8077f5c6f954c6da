//! The command line that the stock program and every game's own program share.

mod check;
mod documents;
mod fmt;
#[cfg(feature = "3d")]
mod import;
mod merge;
mod options;
mod output;
mod test;

use std::process::ExitCode;

use clap::{ArgMatches, Command};

pub(crate) use self::options::RunOptions;
use crate::{Error, Game, host};

/// Plays `game` as its command line says. It takes the flags of `modoki run`, and the subcommands
/// `test`, `check`, `fmt`, `import` and `merge`; see `--help`.
///
/// It returns 0 on success and 1 on failure, and exits with 2 if the command line is wrong.
pub fn run(game: Game) -> ExitCode {
    let program = RunOptions::command(false)
        .about(format!("Plays {}", game.name.as_ref().unwrap_or(&game.id)))
        .args_conflicts_with_subcommands(true)
        .subcommands(commands(false));
    dispatch(Some(&game), &program.get_matches())
}

/// The subcommands of the stock program that a game's program has too.
pub fn stock_commands() -> Vec<Command> {
    commands(true)
}

fn commands(needs_path: bool) -> Vec<Command> {
    let with_path = [RunOptions::command, test::command, check::command, fmt::command];
    let commands = with_path.into_iter().map(|command| command(needs_path));
    #[cfg(feature = "3d")]
    let commands = commands.chain([import::command(needs_path)]);
    commands.chain([merge::command()]).collect()
}

/// Carries out a parsed command line. `game` is `None` for the stock program.
pub fn dispatch(game: Option<&Game>, matches: &ArgMatches) -> ExitCode {
    output::start_logging();
    let outcome = match matches.subcommand() {
        Some(("test", inner)) => test::run(game, inner),
        Some(("check", inner)) => check::run(game, inner),
        Some(("fmt", inner)) => fmt::run(game, inner),
        #[cfg(feature = "3d")]
        Some(("import", inner)) => import::run(game, inner),
        Some(("merge", inner)) => merge::run(game, inner),
        Some((_, inner)) => play(game, inner),
        None => play(game, matches),
    };
    outcome.unwrap_or_else(|error| {
        output::tell(format_args!("error: {error}"));
        ExitCode::FAILURE
    })
}

fn play(game: Option<&Game>, matches: &ArgMatches) -> Result<ExitCode, Error> {
    let options = RunOptions::from(matches);
    output::write_results(&options, host::run(game, &options)?).map(|()| ExitCode::SUCCESS)
}

pub(crate) use output::tell;

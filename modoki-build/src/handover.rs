//! Builds a project's own program, and lets that carry out the stock program's command line.

use std::path::{Path, PathBuf};
use std::process::{self, ExitCode, Stdio};
use std::time::Duration;
use std::{env, io, thread};

use clap::{Arg, ArgAction, ArgMatches, Command};
use modoki::__private::{EmbeddedProject, Interrupt};

use crate::cargo::{Compilation, Package};
use crate::error::Error;
use crate::report::{Cancel, Report, Reporter};
use crate::terminal::Terminal;

const NO_CODE: &str = "no-code";
const LOOK_PERIOD: Duration = Duration::from_millis(50);

/// How a subcommand is told its project.
#[derive(Clone, Copy)]
struct Naming {
    argument: &'static str,
    /// Any file or folder in the project will do.
    takes_parts: bool,
}

/// `None` for a subcommand that needs no game's code. Git runs `merge` while the code may have
/// conflicts of its own.
fn naming_in(subcommand: &str) -> Option<Naming> {
    match subcommand {
        "run" => Some(Naming { argument: "path", takes_parts: false }),
        "test" | "check" | "fmt" => Some(Naming { argument: "path", takes_parts: true }),
        "import" => Some(Naming { argument: "project", takes_parts: false }),
        _ => None,
    }
}

/// Gives `--no-code` to a subcommand of the stock program, if it would use a project's code.
pub fn with_no_code_flag(subcommand: Command) -> Command {
    let help = "Build and run none of the project's code; its components are then unknown";
    let flag = Arg::new(NO_CODE).long(NO_CODE).help(help).action(ArgAction::SetTrue);
    let flag = naming_in(subcommand.get_name()).map(|_| flag);
    subcommand.args(flag)
}

/// `None` if it is left to the stock program, which also reports a project that cannot be opened.
pub(crate) fn run(subcommand: &str, matches: &ArgMatches) -> Result<Option<ExitCode>, Error> {
    let naming = naming_in(subcommand).filter(|_| !matches.get_flag(NO_CODE));
    let root = naming.and_then(|it| root_of(matches.get_one::<PathBuf>(it.argument)?, it));
    let Some(root) = root else { return Ok(None) };
    let Some(game) = game_in(&root)? else { return Ok(None) };
    let program = build(&game)?;
    // Without 3D, a game has no `import`, and no postprocessors for it either.
    if subcommand == "import" && !has_subcommand(&program, subcommand) {
        return Ok(None);
    }
    let outcome = give_way_to(process::Command::new(&program).args(env::args_os().skip(1)));
    let failed = |error| Error::Failed(format!("cannot start {}: {error}", program.display()));
    outcome.map(Some).map_err(failed)
}

fn root_of(path: &Path, naming: Naming) -> Option<PathBuf> {
    let folder_of = |path: &Path| match EmbeddedProject::open(None, Some(path)) {
        Err(modoki::__private::Error::NotAProject(_)) => Ok(None),
        opened => opened.map(|project| project.folder().map(Path::to_owned)),
    };
    let real = path.canonicalize().ok()?;
    let above = real.ancestors().skip(1).filter(|_| naming.takes_parts);
    [path].into_iter().chain(above).find_map(|it| folder_of(it).transpose())?.ok()
}

fn game_in(root: &Path) -> Result<Option<Compilation>, Error> {
    let game = Package::of(root).and_then(|found| found.map(|it| it.game()).transpose());
    game.map_err(|error| {
        Error::Failed(format!("{error}\nTo go on without the project's code, add --{NO_CODE}."))
    })
}

/// It says nothing if there is nothing to do, and a signal ends cargo too.
fn build(game: &Compilation) -> Result<PathBuf, Error> {
    let (interrupt, cancel) = (Interrupt::listen(), Cancel::default());
    let (heard, switch) = (interrupt.clone(), cancel.clone());
    thread::spawn(move || {
        while !heard.has_come() {
            thread::sleep(LOOK_PERIOD);
        }
        switch.cancel();
    });
    let (mut terminal, mut has_worked) = (Terminal::default(), false);
    let show = |report: Report| {
        if let Report::Output(line) = &report {
            has_worked |= !line.trim_start().starts_with("Finished");
        }
        if has_worked || !matches!(report, Report::Output(_)) {
            terminal.show(&report);
        }
    };
    let program = game.run(&mut Reporter::new(show).with_cancel(cancel))?;
    if interrupt.has_come() { Err(Error::Cancelled) } else { Ok(program) }
}

fn has_subcommand(program: &Path, name: &str) -> bool {
    let mut asking = process::Command::new(program);
    asking.args(["help", name]).stdin(Stdio::null());
    asking.output().is_ok_and(|answer| answer.status.success())
}

/// The process keeps its id, so its parent sees the game's own status and signals reach the game.
#[cfg(unix)]
fn give_way_to(command: &mut process::Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

/// The console gives Ctrl-C to both, and this process has been listening since the build.
#[cfg(not(unix))]
fn give_way_to(command: &mut process::Command) -> io::Result<ExitCode> {
    process::exit(command.status()?.code().unwrap_or(1))
}

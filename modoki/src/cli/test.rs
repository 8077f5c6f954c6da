//! `modoki test`: runs scenario files, and reports as `cargo test` does.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use modoki_assets::{FileError, FileErrorKind};
use modoki_tasks::Panicked;
use walkdir::{DirEntry, WalkDir};

use crate::project::Project;
use crate::testing::Scenario;
use crate::{Error, Game};

const EXTENSION: &str = ".scenario.json";

pub(super) fn command(needs_path: bool) -> Command {
    Command::new("test").about("Runs scenario files, with no window and no GPU").args([
        Arg::new("path")
            .value_name("PATH")
            .help("A project, a folder in one, or one scenario file")
            .value_parser(value_parser!(PathBuf))
            .required(needs_path),
        Arg::new("record")
            .long("record")
            .value_name("DIR")
            .help("Write each scenario's run there as NAME.jsonl, to watch with --replay")
            .value_parser(value_parser!(PathBuf)),
    ])
}

pub(super) fn run(game: Option<&Game>, matches: &ArgMatches) -> Result<ExitCode, Error> {
    let path = matches.get_one::<PathBuf>("path");
    let project = match path.map(|path| Project::around(path)).transpose()?.flatten() {
        Some(project) => project,
        None if game.is_some() => Project::locate(game, None)?,
        None => return Err(Error::NotAProject(path.cloned().unwrap_or_default())),
    };
    let place = path.or(project.folder.as_ref()).map_or(Path::new("."), PathBuf::as_path);
    let files = scenarios_in(place)?;

    // A failed scenario shows its warnings, and one that passes should not bury the report.
    let usual_level = log::max_level();
    if std::env::var_os("RUST_LOG").is_none() {
        log::set_max_level(log::LevelFilter::Off);
    }
    // The exit status tells the outcome even if nobody reads the report.
    let say = |line: &str| _ = writeln!(io::stdout(), "{line}");
    say(&format!("running {} scenario{}", files.len(), if files.len() == 1 { "" } else { "s" }));
    let mut failures = Vec::new();
    for file in &files {
        let inside = file.strip_prefix(place).ok().filter(|_| place.is_dir());
        let recording = matches.get_one::<PathBuf>("record").map(|folder| {
            let name = inside.or(file.file_name().map(Path::new)).unwrap_or(file);
            folder.join(name).with_extension("").with_extension("jsonl")
        });
        let name = inside.unwrap_or(file).display();
        let failure = failure_of(file, game, &project, recording.as_deref());
        say(&format!("test {name} ... {}", if failure.is_none() { "ok" } else { "FAILED" }));
        failures.extend(failure.map(|failure| format!("\n---- {name} ----\n{failure}")));
    }
    log::set_max_level(usual_level);

    failures.iter().for_each(|failure| say(failure));
    let (failed, verdict) = (failures.len(), if failures.is_empty() { "ok" } else { "FAILED" });
    say(&format!("\ntest result: {verdict}. {} passed; {failed} failed", files.len() - failed));
    Ok(if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn failure_of(
    file: &Path,
    game: Option<&Game>,
    project: &Project,
    recording: Option<&Path>,
) -> Option<String> {
    let mut warnings = Vec::new();
    // The app catches a system's panic, but not one in the game's setup.
    let play =
        AssertUnwindSafe(|| Scenario::read(file)?.run(game, project, recording, &mut warnings));
    let error =
        catch_unwind(play).unwrap_or_else(|panic| Err(Panicked::from(panic).into())).err()?;
    Some(
        warnings
            .iter()
            .fold(error.to_string(), |text, warning| format!("{text}\nwarning: {warning}")),
    )
}

fn scenarios_in(place: &Path) -> Result<Vec<PathBuf>, FileError> {
    if place.is_file() {
        return Ok(vec![place.to_owned()]);
    }
    let is_ours = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && name != "target" && name != "node_modules"
    };
    let mut files = Vec::new();
    for entry in
        WalkDir::new(place).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_ours)
    {
        let entry = entry.map_err(|error| {
            FileError::new(
                error.path().unwrap_or(place).to_owned(),
                FileErrorKind::Read(error.into()),
            )
        })?;
        if entry.file_name().to_string_lossy().to_lowercase().ends_with(EXTENSION) {
            files.push(entry.into_path());
        }
    }
    if files.is_empty() {
        return Err(FileError::content(place, format!("it has no file named *{EXTENSION}")));
    }
    Ok(files)
}

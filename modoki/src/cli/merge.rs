//! `modoki merge`: a git merge driver for scenes and prefabs.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use modoki_assets::write_atomically;
use modoki_scene::{Finding, merge_files};

use super::documents::{Documents, counted, say};
use super::tell;
use crate::project::Project;
use crate::{Error, Game};

const SIDES: [&str; 3] = ["base", "ours", "theirs"];

pub(super) fn command() -> Command {
    let file = |name, value, help| {
        Arg::new(name).value_name(value).help(help).value_parser(value_parser!(PathBuf))
    };
    Command::new("merge").about("Merges two versions of a scene or a prefab, as a git driver").args(
        [
            file("base", "BASE", "The version that both started from: git's %O").required(true),
            file("ours", "OURS", "Our version, which the result replaces: %A").required(true),
            file("theirs", "THEIRS", "Their version: %B").required(true),
            file("name", "NAME", "The file's own path, for messages and to find its project: %P"),
        ],
    )
}

pub(super) fn run(game: Option<&Game>, matches: &ArgMatches) -> Result<ExitCode, Error> {
    let path = |name| matches.get_one::<PathBuf>(name).map(PathBuf::as_path);
    let paths @ [base, ours, theirs] = SIDES.map(|side| path(side).unwrap_or(Path::new("")));
    let name = path("name").unwrap_or(ours);
    // Only migration needs the prefabs, and in the midst of a merge the config may not even parse.
    let folder = name.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    let project = Project::around(folder).ok().flatten().unwrap_or_default();

    let merged = match merge_files(base, ours, theirs, Documents::of(project, game)?.context()) {
        Ok(merged) => merged,
        Err(error) => {
            // Git's names for the three files say nothing.
            let side =
                paths.iter().position(|path| *path == error.path()).map_or("", |at| SIDES[at]);
            let (name, problem) = (name.display(), Finding::from(&error).problem);
            tell(format_args!(
                "error: {name} is not merged, and stays as ours: in {side}, {problem}"
            ));
            return Ok(ExitCode::FAILURE);
        }
    };
    write_atomically(ours, &merged.result)?;
    for conflict in &merged.conflicts {
        say(format_args!("conflict: {}: {conflict}", name.display()));
    }
    if merged.conflicts.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    let conflicts = counted(merged.conflicts.len(), "conflict");
    tell(format_args!(
        "{} has {conflicts}; all else is merged, and the file loads",
        name.display()
    ));
    Ok(ExitCode::FAILURE)
}

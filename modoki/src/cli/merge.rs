//! `modoki merge`: a git merge driver for scenes and prefabs.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use modoki_assets::{
    Entry, EntryKind, Manifest, MemorySource, parse_json, read_file, write_atomically,
};
use modoki_ecs::Guid;
use modoki_scene::__private::merge_files;
use modoki_scene::{Finding, repeated_key};
use serde::de::IgnoredAny;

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
    let paths @ [_, ours, _] = SIDES.map(|side| path(side).unwrap_or(Path::new("")));
    let name = path("name").unwrap_or(ours);
    // The prefabs are a help and no need, and in the midst of a merge the config may not even parse.
    let folder = name.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    let project = Project::around(folder).ok().flatten().unwrap_or_default();

    let asset = project.path_in_assets(name).filter(|_| path("name").is_some());
    let kind = asset.as_deref().map(EntryKind::of_path);
    if kind.is_some_and(|kind| !matches!(kind, EntryKind::Scene | EntryKind::Prefab)) {
        return merge_as_text(paths, name, "it is no scene or prefab");
    }

    let (documents, stand_in) = (Documents::of(project, game)?, asset.and_then(stand_in_guid));
    let merged = match merge_files(paths, name, stand_in, documents.context()) {
        Ok(merged) => merged,
        Err(error) => {
            // Git's names for the three files say nothing.
            let side = paths.iter().position(|path| *path == error.path());
            let side = side.map(|at| format!("in {}, ", SIDES[at])).unwrap_or_default();
            return merge_as_text(paths, name, &(side + &Finding::from(&error).problem));
        }
    };
    write_atomically(ours, &merged.result)?;
    for pair in &merged.separated {
        tell(format_args!("warning: {}: {pair}, which other files do not follow", name.display()));
    }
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

/// The GUID that a scene at this path in the assets runs under while it has no `id`. The project's
/// own manifest has the one of our version, which may have been given another.
fn stand_in_guid(path: String) -> Option<Guid> {
    let source = MemorySource::new();
    source.insert(&path, "{}");
    Manifest::scan(&source).at(&path).map(Entry::guid)
}

/// As git does without a driver, so that `git add` cannot drop theirs unseen.
fn merge_as_text(paths: [&Path; 3], name: &Path, why: &str) -> Result<ExitCode, Error> {
    let [base, ours, theirs] = paths.map(read_file);
    let (base, ours, theirs) = (base?, ours?, theirs?);
    let (result, problem) = match diffy::merge_bytes(&base, &ours, &theirs) {
        Err(marked) => (marked, Some("the lines that both changed are between markers".to_owned())),
        Ok(clean) => {
            // Lines that merge can still make broken JSON, or hide one side's value.
            let had_repeats = [&ours, &theirs].iter().any(|it| repeated_key(it).is_some());
            let problem = match parse_json::<IgnoredAny>(name, &clean) {
                Ok(_) => repeated_key(&clean).filter(|_| !had_repeats),
                Err(error) => Some(Finding::from(&error).problem),
            };
            (clean, problem)
        }
    };
    write_atomically(paths[1], &result)?;
    tell(format_args!("{} is merged as text: {why}", name.display()));
    problem.iter().for_each(|problem| say(format_args!("conflict: {}: {problem}", name.display())));
    Ok(if problem.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

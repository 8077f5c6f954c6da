//! `modoki check`: says what is wrong with a project's files, and changes none.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Arg, ArgAction, ArgMatches, Command};
use modoki_assets::__private::{Fault, Reach};
use modoki_assets::{AssetSource, EntryKind, FileError, FolderSource, parse_json, read_file};
use modoki_scene::{Context, Finding, Prefab, Severity, repeated_key};
use serde::de::IgnoredAny;
use serde_json::{Value as Json, json};

use super::documents::{Documents, File, counted, path_argument, say};
use super::tell;
use crate::project::CONFIG;
use crate::{Error, Game};

pub(super) fn command(needs_path: bool) -> Command {
    let switch = |name, help| Arg::new(name).long(name).help(help).action(ArgAction::SetTrue);
    Command::new("check").about("Validates scenes, prefabs and references, with no GPU").args([
        path_argument(needs_path),
        switch("json", "Write the findings as JSON"),
        switch("deny-warnings", "Fail on warnings too"),
    ])
}

pub(super) fn run(game: Option<&Game>, matches: &ArgMatches) -> Result<ExitCode, Error> {
    let (files, findings) = match Documents::named(game, matches) {
        Ok(documents) => check_all(&documents),
        // A broken config is a finding like any other.
        Err(Error::File(error)) if !error.is_not_found() => (1, vec![Finding::from(&error)]),
        Err(error) => return Err(error),
    };
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    let warnings = findings.len() - errors;
    if matches.get_flag("json") {
        let findings: Vec<_> = findings.iter().map(to_json).collect();
        say(format_args!(
            "{:#}",
            json!({ "files": files, "errors": errors, "warnings": warnings, "findings": findings })
        ));
    } else {
        findings.iter().for_each(|finding| say(format_args!("{}: {finding}", finding.severity)));
        let [files, errors, warnings] = [(files, "file"), (errors, "error"), (warnings, "warning")]
            .map(|(count, it)| counted(count, it));
        tell(format_args!("checked {files}: {errors}, {warnings}"));
    }
    let has_failed = errors > 0 || warnings > 0 && matches.get_flag("deny-warnings");
    Ok(if has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// How many files there are, and what is wrong with them.
fn check_all(documents: &Documents) -> (usize, Vec<Finding>) {
    let mut files = documents.files();
    files.retain(|file| file.kind != EntryKind::Sprite);
    let check =
        |file| check(file, documents.context()).unwrap_or_else(|error| vec![(&error).into()]);
    let of_files: Vec<Finding> = files.iter().flat_map(check).collect();
    let mut findings =
        if documents.is_whole_project() { check_project(documents) } else { Vec::new() };
    // The scan has met the same syntax errors.
    findings.retain(|early| {
        !of_files.iter().any(|it| it.file == early.file && it.problem == early.problem)
    });
    findings.extend(of_files);
    (files.len(), findings)
}

fn check(file: &File<'_>, context: Context<'_>) -> Result<Vec<Finding>, FileError> {
    let is_json = file.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
    if !is_json && !matches!(file.kind, EntryKind::Scene | EntryKind::Prefab) {
        return Ok(Vec::new());
    }
    let bytes = read_file(&file.path)?;
    let findings = match file.kind {
        EntryKind::Scene => file.scene(&bytes)?.check(context),
        EntryKind::Prefab => Prefab::parse(&file.path, &bytes)?.check(context),
        _ => parse_json::<IgnoredAny>(&file.path, &bytes).map(|_| Vec::new())?,
    };
    let repeated = repeated_key(&bytes).map(|it| Finding::warning(&file.path, it, "join the two"));
    Ok(repeated.into_iter().chain(findings).collect())
}

fn check_project(documents: &Documents) -> Vec<Finding> {
    let project = &documents.project;
    let config = project.folder.as_deref().unwrap_or(Path::new("")).join(CONFIG);
    let mut findings: Vec<_> =
        project.config.warnings.iter().map(|it| located(it, &config)).collect();
    if let Some((source, manifest)) = &documents.assets {
        let files = Arc::new(FolderSource::new(source.locate("")));
        for fault in Reach::new(files, Arc::new(manifest.clone()), &project.config.content).faults()
        {
            if let Fault::Unlisted(problem) = fault {
                findings.push(Finding::warning(&config, problem, ""));
            }
        }
        findings.extend(manifest.warnings().iter().map(|it| located(it, &source.locate(""))));
    }
    findings
}

/// A warning that starts with its file, which is at or below `place`.
fn located(warning: &str, place: &Path) -> Finding {
    let start = place.display().to_string();
    match warning.strip_prefix(&start).and_then(|rest| rest.split_once(": ")) {
        Some((rest, problem)) => Finding::warning(format!("{start}{rest}"), problem, ""),
        None => Finding::warning(place, warning, ""),
    }
}

fn to_json(finding: &Finding) -> Json {
    let entity = finding.entity.as_ref().map(|entity| {
        json!({
            "name": entity.name,
            "guid": entity.guid.map(|guid| guid.to_string()),
            "localId": entity.local_id,
            "position": entity.position,
            "member": entity.member,
        })
    });
    json!({
        "severity": finding.severity.to_string(),
        "file": finding.file.to_string_lossy(),
        "entity": entity,
        "field": finding.field,
        "problem": finding.problem,
        "remedy": finding.remedy,
        "message": finding.to_string(),
    })
}

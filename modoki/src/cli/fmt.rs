//! `modoki fmt`: migrates scenes and prefabs, writes their canonical bytes, and stores the GUIDs
//! that assets lack.

use std::collections::BTreeSet;
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command};
use modoki_assets::{Entry, EntryKind, FileError, GuidStatus, read_file, write_atomically};
use modoki_ecs::{Guid, Value};
use modoki_scene::{Context, Prefab, Scene, has_comments, repeated_key};

use super::documents::{Documents, File, counted, path_argument, say};
use super::tell;
use crate::{Error, Game};

pub(super) fn command(needs_path: bool) -> Command {
    Command::new("fmt").about("Migrates and formats scenes and prefabs, and gives out GUIDs").args(
        [
            path_argument(needs_path),
            Arg::new("check")
                .long("check")
                .help("Write nothing, and fail if a file would change")
                .action(ArgAction::SetTrue),
        ],
    )
}

enum Outcome {
    Unchanged,
    /// What was done, or would be.
    Changed(&'static str),
    LeftAlone(String),
}

pub(super) fn run(game: Option<&Game>, matches: &ArgMatches) -> Result<ExitCode, Error> {
    let (documents, writes) = (Documents::named(game, matches)?, !matches.get_flag("check"));
    let manifest = documents.assets.as_ref().map(|(_, manifest)| manifest);
    let lacking: BTreeSet<Guid> =
        manifest.iter().flat_map(|it| it.lacking_guids()).map(Entry::guid).collect();
    let (mut changed, mut has_failed) = (BTreeSet::new(), false);
    for file in documents.files() {
        let outcome = match (file.kind, file.entry.zip(documents.assets.as_ref())) {
            (EntryKind::Scene | EntryKind::Prefab, _) => format(&file, documents.context(), writes),
            (EntryKind::Data | EntryKind::Other, _) if documents.is_one_file() => {
                let problem = "it is the game's own data, and no scene; a scene is named \
                               `*.scene.json`, or is in a folder named `scenes`";
                Err(FileError::content(&file.path, problem))
            }
            (_, Some((entry, (source, _)))) if lacking.contains(&entry.guid()) => {
                let stored = if writes { entry.store_guid(source) } else { Ok(()) };
                stored.map(|()| {
                    Outcome::Changed(if writes { "gave a GUID to" } else { "would give a GUID to" })
                })
            }
            _ => continue,
        };
        let path = file.path.display();
        match outcome {
            Ok(Outcome::Changed(done)) if changed.insert(file.path.clone()) => {
                say(format_args!("{done} {path}"))
            }
            Ok(Outcome::LeftAlone(why)) => {
                tell(format_args!("warning: {path} is left alone: {why}"))
            }
            Ok(_) => {}
            Err(error) => {
                tell(format_args!("error: {error}"));
                has_failed = true;
            }
        }
    }
    let outcome = if writes { "changed" } else { "would change" };
    tell(format_args!("{} {outcome}", counted(changed.len(), "file")));
    has_failed |= !writes && !changed.is_empty();
    Ok(if has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn format(file: &File<'_>, context: Context<'_>, writes: bool) -> Result<Outcome, FileError> {
    let old = read_file(&file.path)?;
    // An `id` that is there but wrong, or another file's, is for a person to settle.
    let id_for = |written: Option<&Value>| {
        let is_blank = written.is_none_or(|id| *id == Value::Null || id.as_str() == Some(""));
        let stand_in = file.entry.filter(|entry| entry.guid_status() != GuidStatus::Duplicate);
        is_blank.then(|| stand_in.map(Entry::guid).or_else(|| Scene::new("").guid())).flatten()
    };
    let new = if file.kind == EntryKind::Prefab {
        let mut prefab = Prefab::parse(&file.path, &old)?;
        id_for(prefab.key("id")).into_iter().for_each(|id| prefab.set_guid(id));
        (!prefab.is_read_only()).then(|| prefab.to_bytes(context))
    } else {
        let mut scene = file.scene(&old)?;
        id_for(scene.key("id")).into_iter().for_each(|id| scene.set_guid(id));
        (!scene.is_read_only()).then(|| scene.to_bytes(context))
    };
    if let Some(problem) = repeated_key(&old) {
        return Ok(Outcome::LeftAlone(problem));
    }
    Ok(match new.transpose()? {
        _ if has_comments(&old) => {
            Outcome::LeftAlone("it has comments, which would be lost".into())
        }
        None => {
            Outcome::LeftAlone("it is read-only, having keys that are not supported yet".into())
        }
        Some(new) if new == old => Outcome::Unchanged,
        Some(_) if !writes => Outcome::Changed("would format"),
        Some(new) => write_atomically(&file.path, &new).map(|()| Outcome::Changed("formatted"))?,
    })
}

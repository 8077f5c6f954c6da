//! What `check`, `fmt` and `merge` share: a project's scenes and prefabs, and the context for them.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, value_parser};
use modoki_assets::{AssetSource, Entry, EntryKind, FileError, FolderSource, Manifest};
use modoki_ecs::Registry;
use modoki_frame::App;
use modoki_scene::__private::parse_scene;
use modoki_scene::{Context, Prefabs, Scene, ScenePlugin};
use modoki_tasks::Pool;

use crate::project::{CONFIG, Project};
use crate::{EnginePlugin, Error, Game};

pub(super) struct Documents {
    pub(super) project: Project,
    /// `None` for a file that is in no project.
    pub(super) assets: Option<(FolderSource, Manifest)>,
    /// The file or the folder that was named, unless that is the whole project.
    part: Option<PathBuf>,
    registry: Registry,
    prefabs: Prefabs,
}

/// One file that a command is to look at.
pub(super) struct File<'a> {
    pub(super) path: PathBuf,
    pub(super) kind: EntryKind,
    /// Unless it is outside the assets folder.
    pub(super) entry: Option<&'a Entry>,
}

impl File<'_> {
    /// With the GUIDs that a run gives its entities.
    pub(super) fn scene(&self, bytes: &[u8]) -> Result<Scene, FileError> {
        parse_scene(&self.path, bytes, self.entry.map(Entry::guid))
    }
}

pub(super) fn path_argument(is_required: bool) -> Arg {
    Arg::new("path")
        .value_name("PATH")
        .help("A project, a folder in one, or one scene or prefab file")
        .value_parser(value_parser!(PathBuf))
        .required(is_required)
}

impl Documents {
    /// Those at the command's PATH, or else those of the game's own project.
    pub(super) fn named(game: Option<&Game>, matches: &ArgMatches) -> Result<Self, Error> {
        let path = matches.get_one::<PathBuf>("path").map(PathBuf::as_path);
        let (project, part) = match (Project::locate(game, path), path) {
            (Err(error @ Error::NotAProject(_)), Some(folder)) => {
                (Project::around(folder)?.ok_or(error)?, path)
            }
            (project, _) => (project?, path.filter(|it| it.is_file() && !it.ends_with(CONFIG))),
        };
        let documents = Self { part: part.map(Path::to_owned), ..Self::of(project, game)? };
        match part.filter(|_| documents.files().is_empty()) {
            // Or a wrong path would pass every time.
            Some(folder) => Err(FileError::content(folder, "it has no assets in it").into()),
            None => Ok(documents),
        }
    }

    pub(super) fn of(project: Project, game: Option<&Game>) -> Result<Self, Error> {
        let registry = set_up(&project, game)?.world().registry().clone();
        let assets = project.scan();
        // A prefab that cannot be read is reported when its own turn comes.
        let prefabs = assets.as_ref().map(|(source, all)| Prefabs::read_all(source, all).0);
        Ok(Self { project, assets, part: None, registry, prefabs: prefabs.unwrap_or_default() })
    }

    pub(super) fn context(&self) -> Context<'_> {
        let context = Context::new(&self.registry, &self.prefabs);
        self.assets.as_ref().map_or(context, |(_, manifest)| context.with_assets(manifest))
    }

    pub(super) fn is_whole_project(&self) -> bool {
        self.part.is_none()
    }

    pub(super) fn is_one_file(&self) -> bool {
        self.part.as_ref().is_some_and(|path| path.is_file())
    }

    /// In order of path. A texture comes once for each of its sprites too.
    pub(super) fn files(&self) -> Vec<File<'_>> {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let part = self.part.as_deref().map(real);
        let all = self.assets.iter().flat_map(|(source, manifest)| {
            let path = |entry: &Entry| source.locate(entry.path());
            manifest.entries().iter().map(move |it| File {
                path: path(it),
                kind: it.kind(),
                entry: Some(it),
            })
        });
        let mut files: Vec<_> = all
            .filter(|file| part.as_ref().is_none_or(|it| real(&file.path).starts_with(it)))
            .collect();
        if let Some(path) = self.part.as_ref().filter(|path| path.is_file()) {
            let entry = files.first().and_then(|file| file.entry);
            let by_name =
                || EntryKind::of_path(&path.file_name().unwrap_or_default().to_string_lossy());
            let kind = match entry.map_or_else(by_name, Entry::kind) {
                // `modoki run` plays such a file too. One in the assets is the game's own data.
                EntryKind::Data | EntryKind::Other if entry.is_none() => EntryKind::Scene,
                kind => kind,
            };
            files.splice(..files.len().min(1), [File { path: path.clone(), kind, entry }]);
        }
        files
    }
}

/// An app with the engine's and the game's components, which is never run.
pub(super) fn set_up(project: &Project, game: Option<&Game>) -> Result<App, Error> {
    let mut app = App::new();
    if let Some(source) = project.source().filter(|_| game.is_some()) {
        // A game's setup may look assets up.
        app.add_plugin(ScenePlugin::new(source, Pool::inline()));
    }
    app.add_plugin(EnginePlugin).insert_resource(project.config.bindings.clone());
    game.into_iter().for_each(|game| game.install(&mut app));
    match app.setup_errors() {
        [] => Ok(app),
        errors => Err(Error::Setup(errors.to_vec())),
    }
}

/// Writes a line of the result. The exit status tells the outcome even if nobody reads it.
pub(super) fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// `1 file`, `2 files`.
pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

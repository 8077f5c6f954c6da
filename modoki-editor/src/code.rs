//! Builds a game's own editor, and builds it again when the code changes.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use modoki_build::__private::{Compilation, Error, Package, Report, Reporter, Terminal};
use walkdir::WalkDir;

use crate::console::Level;

const LOOK_PERIOD: Duration = Duration::from_millis(300);

/// The editor of the crate in a project's folder.
#[derive(Clone, Debug)]
pub(crate) struct Code(Compilation);

pub(crate) enum BuildEvent {
    Started,
    /// The crates that are being built.
    Progress(String),
    Said(Level, String),
    /// With the program, unless it failed.
    Ended(Option<PathBuf>),
}

/// The files of the code, each with the time of its last change.
pub(crate) type Stamp = Vec<(PathBuf, Option<SystemTime>)>;

impl Code {
    /// `None` for a project with no code.
    pub(crate) fn of(root: &Path) -> Result<Option<Self>, String> {
        let editor = Package::of(root).and_then(|found| found.map(|it| it.editor()).transpose());
        editor.map(|it| it.map(Self)).map_err(|error| error.to_string())
    }

    /// Cargo's own progress goes to standard error, and so do the compiler's messages.
    pub(crate) fn build(&self, tell: &mut dyn FnMut(BuildEvent)) -> Option<PathBuf> {
        tell(BuildEvent::Started);
        let mut terminal = Terminal::default();
        let mut hear = |report| {
            terminal.show(&report);
            match report {
                Report::Progress { current, .. } => tell(BuildEvent::Progress(current)),
                Report::Warning(text) => tell(BuildEvent::Said(Level::Warn, text)),
                Report::Error(text) => tell(BuildEvent::Said(Level::Error, text)),
                Report::Output(line) if line.trim_start().starts_with("Blocking") => {
                    tell(BuildEvent::Progress("waiting for another cargo".to_owned()));
                }
                Report::Step(_) | Report::Output(_) => {}
            }
        };
        let outcome = self.0.run(&mut Reporter::new(&mut hear));
        match &outcome {
            Ok(_) | Err(Error::DoesNotCompile) => {}
            Err(error) => hear(Report::Error(error.to_string())),
        }
        let program = outcome.ok();
        tell(BuildEvent::Ended(program.clone()));
        program
    }

    /// Builds after each burst of changes since `built`, until `tell` says that nobody listens.
    pub(crate) fn watch(
        root: PathBuf,
        mut built: Stamp,
        mut tell: impl FnMut(BuildEvent) -> bool + Send + 'static,
    ) {
        thread::spawn(move || {
            let (mut last, mut is_heard) = (built.clone(), true);
            while is_heard {
                thread::sleep(LOOK_PERIOD);
                let now = Self::stamp(&root);
                if now != built && now == last {
                    built.clone_from(&now);
                    match Self::of(&root) {
                        Ok(code) => {
                            _ = code.map(|code| code.build(&mut |event| is_heard = tell(event)))
                        }
                        Err(cause) => is_heard = tell(BuildEvent::Said(Level::Error, cause)),
                    }
                }
                last = now;
            }
        });
    }

    /// Without the files that have changed since a build began, so that watching builds again.
    pub(crate) fn stamp_as_of(root: &Path, built_at: Option<SystemTime>) -> Stamp {
        let (mut stamp, now) = (Self::stamp(root), SystemTime::now());
        // A file from the future would be built again and again.
        let since = built_at.unwrap_or(now)..now;
        stamp.retain(|(_, changed)| !changed.is_some_and(|it| since.contains(&it)));
        stamp
    }

    fn stamp(root: &Path) -> Stamp {
        let is_searched = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_other = entry.depth() == 1
                && ["assets", "runtime", "target", "dist", "native"].contains(&&*name);
            !(is_other || name.starts_with('.') || name == "node_modules")
        };
        let walk = WalkDir::new(root)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_searched);
        let is_code = |path: &Path| {
            path.ends_with("Cargo.toml") || path.extension().is_some_and(|it| it == "rs")
        };
        let files = walk.flatten().filter(|entry| is_code(entry.path()));
        files
            .map(|it| (it.path().to_owned(), it.metadata().ok().and_then(|it| it.modified().ok())))
            .collect()
    }
}

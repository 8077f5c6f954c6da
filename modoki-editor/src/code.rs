//! Builds a game's own editor, and builds it again when the code changes.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, SystemTime};

use serde_json::Value as Json;
use walkdir::WalkDir;

use crate::console::Level;

const FEATURE: &str = "editor";
const LOOK_PERIOD: Duration = Duration::from_millis(300);

/// The crate in a project's folder.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    root: PathBuf,
    /// Its binary that needs the feature `editor`.
    binary: String,
}

pub(crate) enum BuildEvent {
    Started,
    /// The name of a crate that has been built.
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
        let manifest = root.join("Cargo.toml");
        if !manifest.is_file() {
            return Ok(None);
        }
        let output = cargo(root).args(["metadata", "--no-deps", "--format-version", "1"]).output();
        let output =
            output.map_err(|error| format!("cannot run cargo: {error}; get it from rustup.rs"))?;
        let metadata: Json = serde_json::from_slice(&output.stdout)
            .map_err(|_| String::from_utf8_lossy(&output.stderr).trim().to_owned())?;
        let is_own = |package: &&Json| {
            package["manifest_path"].as_str().and_then(|it| Path::new(it).canonicalize().ok())
                == manifest.canonicalize().ok()
        };
        let has = |list: &Json, item: &str| items(list).any(|it| it == item);
        let mut targets =
            items(&metadata["packages"]).filter(is_own).flat_map(|it| items(&it["targets"]));
        let target =
            targets.find(|it| has(&it["kind"], "bin") && has(&it["required-features"], FEATURE));
        match target.and_then(|target| target["name"].as_str()) {
            Some(binary) => Ok(Some(Self { root: root.to_owned(), binary: binary.to_owned() })),
            None => Err(format!(
                "{} has no binary with `required-features = [\"{FEATURE}\"]`",
                manifest.display()
            )),
        }
    }

    /// Cargo's own progress goes to standard error, and so do the compiler's messages.
    pub(crate) fn build(&self, tell: &mut dyn FnMut(BuildEvent)) -> Option<PathBuf> {
        tell(BuildEvent::Started);
        let program = self.run_cargo(tell).unwrap_or_else(|error| {
            tell(BuildEvent::Said(Level::Error, format!("cannot run cargo: {error}")));
            None
        });
        tell(BuildEvent::Ended(program.clone()));
        program
    }

    fn run_cargo(&self, tell: &mut dyn FnMut(BuildEvent)) -> std::io::Result<Option<PathBuf>> {
        let mut command = cargo(&self.root);
        command.args([
            "build",
            "--message-format=json",
            "--features",
            FEATURE,
            "--bin",
            &self.binary,
        ]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let stderr = child.stderr.take();
        let complaints = thread::spawn(|| {
            let lines =
                stderr.into_iter().flat_map(|it| BufReader::new(it).lines().map_while(Result::ok));
            let shown = lines.inspect(|line| crate::cli::tell(line));
            shown.skip_while(|line| !line.starts_with("error")).collect::<Vec<_>>().join("\n")
        });
        let (mut program, mut has_explained) = (None, false);
        for line in child.stdout.take().into_iter().flat_map(|it| BufReader::new(it).lines()) {
            let message: Json = serde_json::from_str(&line?).unwrap_or_default();
            let (diagnostic, name) = (&message["message"], message["target"]["name"].as_str());
            if let Some(text) =
                diagnostic["rendered"].as_str().filter(|_| diagnostic["level"] != "failure-note")
            {
                let level =
                    if diagnostic["level"] == "warning" { Level::Warn } else { Level::Error };
                has_explained |= level == Level::Error;
                crate::cli::tell(text);
                tell(BuildEvent::Said(level, text.trim_end().to_owned()));
            } else if let Some(name) = name {
                program = message["executable"].as_str().map(PathBuf::from).or(program);
                tell(BuildEvent::Progress(name.to_owned()));
            }
        }
        let (has_succeeded, complaints) =
            (child.wait()?.success(), complaints.join().unwrap_or_default());
        if !has_succeeded && !has_explained {
            tell(BuildEvent::Said(Level::Error, complaints));
        }
        Ok(program.filter(|_| has_succeeded))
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

    pub(crate) fn stamp(root: &Path) -> Stamp {
        let is_searched = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_other =
                entry.depth() == 1 && ["assets", "runtime", "target", "dist"].contains(&&*name);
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

fn cargo(root: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root).stdin(Stdio::null());
    command
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

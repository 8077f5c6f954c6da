//! Makes a project from a template.

mod blanks;
mod cli;
mod names;
mod template;
mod writing;

use std::path::{Path, PathBuf};

use self::blanks::Blanks;
pub(crate) use self::cli::{command, run};
pub use self::template::Template;
use crate::engine::Engine;
use crate::error::Error;

/// Those that a game is likely to grow into.
const OPTIONAL_FEATURES: [&str; 8] =
    ["anim", "particles", "zones", "mp3", "flac", "3d", "physics2d", "physics3d"];

/// A project that is yet to be written.
#[derive(Clone, Debug)]
#[must_use = "call `write`"]
pub struct NewProject {
    folder: PathBuf,
    template: Template,
    title: Option<String>,
    /// In place of this build's.
    engine: Option<Engine>,
}

impl NewProject {
    /// One in `folder`, which must be empty or not be there.
    pub fn new(folder: impl Into<PathBuf>, template: Template) -> Self {
        Self { folder: folder.into(), template, title: None, engine: None }
    }

    /// Sets the name that players see, in place of the folder's. Those of the crate and the app
    /// follow from it.
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// Writes it, with GUIDs that no other project has. A failure leaves nothing behind.
    pub fn write(self) -> Result<(), Error> {
        let title = self.title.unwrap_or_else(|| name_of(&self.folder));
        let title = title.replace(char::is_control, " ").trim().to_owned();
        let package = names::package(&title);
        let mut values = vec![
            ("quoted_title", serde_json::Value::from(&*title).to_string()),
            ("title", title),
            ("app_id", names::app_id(&package)),
            ("library", package.replace('-', "_")),
            ("package", package),
            ("about", self.template.about().to_owned()),
        ];
        let mut lock = None;
        if self.template.has_code() {
            let engine = self.engine.map_or_else(Engine::of_this_build, Ok);
            let (engine, features) =
                (engine.map_err(|it| Error::Failed(it.to_string()))?, self.template.features());
            let others = OPTIONAL_FEATURES.into_iter().filter(|it| !features.contains(it));
            values.extend([
                ("engine", engine.dependency("modoki", features)),
                ("editor_source", engine.source_of("modoki-editor")),
                ("unify_source", engine.source_of("modoki-unify")),
                ("other_features", others.collect::<Vec<_>>().join(", ")),
            ]);
            lock = engine.lock_file();
        }
        let blanks = Blanks { salt: random_bits()?, values };
        let files = self.template.files().into_iter().map(|(path, text)| (path, blanks.fill(text)));
        let files: Vec<_> = files.chain(lock.map(|text| ("Cargo.lock", text))).collect();
        writing::fill_folder(&self.folder, &files)
    }
}

/// Also of `.` and the like.
fn name_of(folder: &Path) -> String {
    let real = folder.canonicalize().unwrap_or_default();
    let name = folder.file_name().or(real.file_name());
    name.map_or_else(|| "My game".to_owned(), |it| it.to_string_lossy().into_owned())
}

#[expect(clippy::disallowed_methods, reason = "no run depends on it")]
fn random_bits() -> Result<u128, Error> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::Failed(format!("the system gave no randomness: {error}")))?;
    Ok(u128::from_le_bytes(bytes))
}

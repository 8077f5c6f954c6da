//! Finding a project, and making one.

use std::path::{Path, PathBuf};

use modoki::__private::EmbeddedProject;
#[cfg(feature = "gui")]
use modoki_build::__private::{NewProject, Template};

use crate::refusal::{Reason, Result};

/// The folder of the project at `path`, or else of the one that the program is started in.
pub(crate) fn root_of(path: Option<&Path>) -> Result<PathBuf> {
    let project = EmbeddedProject::open(None, path)?;
    let root = project.folder().and_then(|folder| folder.canonicalize().ok());
    root.ok_or_else(|| Reason::NotFound.because("there is no project to edit; name its folder"))
}

/// Makes a project in a new folder inside `parent`.
#[cfg(feature = "gui")]
pub(crate) fn create(parent: &Path, name: &str, template: Template) -> Result<PathBuf> {
    let words = name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    let folder = words.collect::<Vec<_>>().join("-").to_lowercase();
    if folder.is_empty() {
        return Err(Reason::Invalid.because("the name needs a letter or a digit"));
    } else if !parent.is_dir() {
        return Err(Reason::NotFound.because(format!("there is no folder {}", parent.display())));
    }
    let root = parent.join(folder);
    let written = NewProject::new(&root, template).with_title(name).write();
    written.map_err(|error| Reason::Failed.because(error))?;
    root_of(Some(&root))
}

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use modoki::__private::EmbeddedProject;
use serde::Deserialize;

use super::{CARGO, Compilation, Features};
use crate::error::Error;

/// The feature that a game's editor is behind.
const EDITOR: &str = "editor";
const EDITOR_CRATE: &str = "modoki-editor";

/// The crate in a project's folder.
#[derive(Clone, Debug)]
pub struct Package {
    root: PathBuf,
    described: Described,
}

/// What `cargo metadata` says, as far as it matters here.
#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Described>,
}

#[derive(Clone, Debug, Deserialize)]
struct Described {
    name: String,
    manifest_path: PathBuf,
    default_run: Option<String>,
    targets: Vec<Target>,
    features: BTreeMap<String, Vec<String>>,
    dependencies: Vec<Dependency>,
}

#[derive(Clone, Debug, Deserialize)]
struct Dependency {
    name: String,
    /// `None` unless it is for tests or a build script.
    kind: Option<String>,
    optional: bool,
}

#[derive(Clone, Debug, Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    #[serde(default, rename = "required-features")]
    required_features: Vec<String>,
}

impl Target {
    fn is_editor(&self) -> bool {
        self.required_features.iter().any(|it| it == EDITOR)
    }
}

impl Package {
    /// The one whose `Cargo.toml` is in the folder `root`. `None` for a project with no code,
    /// and where there is neither a config nor a word of Modoki in the manifest.
    pub fn of(root: &Path) -> Result<Option<Self>, Error> {
        let manifest = root.join("Cargo.toml");
        if !manifest.is_file() || is_a_stranger(root, &manifest) {
            return Ok(None);
        }
        let mut command = CARGO.command();
        command.current_dir(root).args(["metadata", "--no-deps", "--format-version", "1"]);
        let output = command.output().map_err(|error| CARGO.fault(error))?;
        let Ok(Metadata { packages }) = serde_json::from_slice(&output.stdout) else {
            let said = String::from_utf8_lossy(&output.stderr);
            let said = said.trim().trim_start_matches("error: ");
            return Err(Error::Failed(format!("cargo cannot read {}: {said}", manifest.display())));
        };
        let real = manifest.canonicalize().ok();
        match packages.into_iter().find(|it| it.manifest_path.canonicalize().ok() == real) {
            Some(described) => Ok(Some(Self { root: root.to_owned(), described })),
            None => Err(Error::Failed(format!("{} has no `[package]`", manifest.display()))),
        }
    }

    /// The program that plays the game: that of `default-run`, or the only one that is no editor,
    /// or the one that is named as the package.
    pub fn game(&self) -> Result<Compilation, Error> {
        let Described { name, default_run, manifest_path, .. } = &self.described;
        let games: Vec<_> = self.binaries().filter(|it| !it.is_editor()).collect();
        let named = |name: &String| games.iter().find(|it| it.name == *name);
        let only = games.first().filter(|_| games.len() == 1);
        if let Some(game) = default_run.as_ref().and_then(named).or(only).or_else(|| named(name)) {
            return Ok(self.compilation(game));
        }
        let problem = match games.is_empty() {
            true => "has no binary that plays the game; add src/main.rs",
            false => "has several binaries; name the game's with `default-run` under `[package]`",
        };
        Err(Error::Failed(format!("{} {problem}", manifest_path.display())))
    }

    /// The program that needs the feature `editor`.
    pub fn editor(&self) -> Result<Compilation, Error> {
        self.binaries().find(|it| it.is_editor()).map(|it| self.compilation(it)).ok_or_else(|| {
            Error::Failed(format!(
                "{} has no binary with `required-features = [\"{EDITOR}\"]`",
                self.described.manifest_path.display()
            ))
        })
    }

    /// Fails if a build with these features would have the editor in it.
    pub(crate) fn refuse_editor(&self, features: &Features) -> Result<(), Error> {
        let Described { dependencies, manifest_path, features: known, .. } = &self.described;
        let mut on: Vec<&str> = features.named.iter().map(String::as_str).collect();
        on.extend((!features.no_default).then_some("default"));
        let mut next = 0;
        while let Some(&feature) = on.get(next) {
            for implied in known.get(feature).into_iter().flatten() {
                if !on.contains(&&**implied) {
                    on.push(implied);
                }
            }
            next += 1;
        }
        let is_fixed =
            |it: &Dependency| it.name == EDITOR_CRATE && it.kind.is_none() && !it.optional;
        let brings_it = |feature: &&str| {
            *feature == EDITOR
                || feature.trim_start_matches("dep:").split('/').next() == Some(EDITOR_CRATE)
        };
        if dependencies.iter().any(is_fixed) || on.iter().any(brings_it) {
            return Err(Error::Failed(format!(
                "{}: the game would ship with the editor in it; make `{EDITOR_CRATE}` optional, \
                 behind the feature `{EDITOR}`, and build without that feature",
                manifest_path.display()
            )));
        }
        Ok(())
    }

    fn binaries(&self) -> impl Iterator<Item = &Target> {
        self.described.targets.iter().filter(|it| it.kind.iter().any(|kind| kind == "bin"))
    }

    fn compilation(&self, binary: &Target) -> Compilation {
        let required = Features { named: binary.required_features.clone(), no_default: false };
        Compilation::new(&self.root, &binary.name).with_features(&required)
    }
}

/// Any folder with `assets/` counts as a project, but its crate may be some other program.
fn is_a_stranger(root: &Path, manifest: &Path) -> bool {
    !root.join(EmbeddedProject::CONFIG).is_file()
        && std::fs::read_to_string(manifest).is_ok_and(|text| !text.contains("modoki"))
}

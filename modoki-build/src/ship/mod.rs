//! `modoki build`: from a project to what players get.

mod cli;
mod features;
mod likeness;
mod output;
mod packing;
mod phone;
mod player;
mod reorder;
mod summary;
mod target;
mod web;
mod workshop;

use std::path::{Path, PathBuf};

pub(crate) use cli::{command, run};
use modoki::__private::EmbeddedProject;
use modoki::assets::{read_file, write_atomically};
pub use summary::Shipped;
pub use target::Target;

use self::output::Output;
use self::packing::Selection;
use self::phone::Native;
use self::workshop::Workshop;
use crate::cargo::{Compilation, Features, Package, Profile, WASM, need_wasm_target};
use crate::engine::Engine;
use crate::error::Error;
use crate::report::{Report, Reporter};

/// What to build, and how.
#[derive(Clone, Debug)]
pub struct Build {
    /// The project, or a scene file in it.
    pub project: PathBuf,
    /// What it is for.
    pub target: Target,
    /// In place of `dist/TARGET`, or for a phone of `native`, in the project.
    pub out: Option<PathBuf>,
    /// With cargo's dev profile.
    pub is_dev: bool,
    /// Those of the game's crate.
    pub features: Features,
    /// What a project with no code is built with, in place of this program's own.
    pub engine: Option<Engine>,
}

impl Build {
    /// A release build with the default features, into the default folder.
    pub fn new(project: impl Into<PathBuf>, target: Target) -> Self {
        let (out, is_dev, features, engine) = Default::default();
        Self { project: project.into(), target, out, is_dev, features, engine }
    }

    /// Builds it. What is quick to find wrong is found before the compiler starts, and the output
    /// is touched only when all of the new one is ready.
    pub fn run(&self, reporter: &mut Reporter<'_>) -> Result<Shipped, Error> {
        let (project, root) = open(&self.project)?;
        let folder = self.out.clone().unwrap_or_else(|| self.target.usual_folder(&root));
        let native =
            self.target.phone().map(|it| Native::new(&project, it, &folder)).transpose()?;
        let output =
            Output::new(&native.as_ref().map_or(folder.clone(), Native::web_folder), &project)?;
        let workshop = Workshop::claim(&root)?;
        let package = Package::of(&root)?;
        if package.is_some() && self.engine.is_some() {
            let why = "`--engine` has no effect, since the game's Cargo.toml names its engine";
            reporter.report(Report::Warning(why.to_owned()));
        }

        reporter.step("Checking the assets")?;
        let selection = Selection::of(&project, package.is_some(), reporter)?;
        let package = match package {
            Some(package) => package,
            None => player::write(&project, &selection, self.engine.clone(), &workshop)?,
        };
        let compilation = self.compilation(&package, &root)?;
        reporter.step("Packing the assets")?;
        let stage = workshop.stage();
        selection.write_pack(&stage.join(EmbeddedProject::PACK))?;
        copy_config(&root, &stage)?;
        output.refuse_strangers(&stage)?;
        if let Some(native) = &native {
            native.scaffold(reporter)?;
        }

        reporter.step("Compiling the game")?;
        let program = compilation.run(reporter)?;
        match self.target {
            Target::Desktop => {
                output::copy(&program, &stage.join(program.file_name().unwrap_or_default()))?
            }
            Target::Web | Target::Android | Target::Ios => {
                reporter.step("Making the web page")?;
                web::write(&program, &stage, &project.name())?;
            }
        }
        reporter.go_on()?;
        let files = output.replace_with(&stage)?;
        if let Some(native) = &native {
            native.sync(reporter)?;
        }
        let (packed, left_out) = selection.into_lists();
        Ok(Shipped { target: self.target, folder, files, packed, left_out })
    }

    fn compilation(&self, package: &Package, root: &Path) -> Result<Compilation, Error> {
        package.refuse_editor(&self.features)?;
        let game = package.game()?.with_features(&self.features);
        let (game, optimised) = match self.target {
            Target::Desktop => (game, Profile::Release),
            _ => (need_wasm_target(root).map(|()| game.with_target(WASM))?, Profile::Web),
        };
        Ok(game.with_profile(if self.is_dev { Profile::Dev } else { optimised }))
    }
}

/// Scaffolds the native project of a phone, unless it is there, and says where it is.
pub fn add_native_target(
    project: &Path,
    target: Target,
    reporter: &mut Reporter<'_>,
) -> Result<PathBuf, Error> {
    let phone = target.phone().ok_or_else(|| {
        Error::Failed(format!(
            "only android and ios have a native project, and {target} needs none"
        ))
    })?;
    let (project, root) = open(project)?;
    let native = Native::new(&project, phone, &target.usual_folder(&root))?;
    let _workshop = Workshop::claim(&root)?;
    native.scaffold(reporter).map(|()| native.platform_folder())
}

fn open(path: &Path) -> Result<(EmbeddedProject, PathBuf), Error> {
    let project = EmbeddedProject::open(None, Some(path))?;
    let root =
        project.folder().ok_or_else(|| modoki::__private::Error::NotAProject(path.to_owned()))?;
    if project.assets_folder().is_none() && root.join(EmbeddedProject::PACK).is_file() {
        let problem = "is a shipped game; build the project that it came from";
        return Err(Error::Failed(format!("{} {problem}", root.display())));
    }
    let root = root.to_owned();
    Ok((project, root))
}

fn copy_config(root: &Path, stage: &Path) -> Result<(), Error> {
    let bytes = match read_file(root.join(EmbeddedProject::CONFIG)) {
        Err(error) if error.is_not_found() => b"{ \"formatVersion\": 1 }\n".to_vec(),
        read => read?,
    };
    Ok(write_atomically(stage.join(EmbeddedProject::CONFIG), &bytes)?)
}

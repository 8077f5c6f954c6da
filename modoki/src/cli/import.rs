//! `modoki import`: turns a glTF file into a project's meshes, materials, textures and prefab.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use modoki_assets::FileError;
use modoki_model::{FileChange, ImportReport, ModelImport};
use modoki_tasks::Pool;

use super::documents::{counted, say, set_up};
use super::tell;
use crate::host::Interrupt;
use crate::project::Project;
use crate::{Error, Game};

pub(super) fn command(needs_project: bool) -> Command {
    let option =
        |name, value_name, help| Arg::new(name).long(name).value_name(value_name).help(help);
    Command::new("import").about("Imports a glTF model, or imports it again").args([
        Arg::new("file")
            .value_name("FILE")
            .help("A .glb or .gltf file")
            .value_parser(value_parser!(PathBuf))
            .required(true),
        option("project", "DIR", "The project to import it into")
            .value_parser(value_parser!(PathBuf))
            .required(needs_project),
        option("to", "PATH", "A folder or a .glb file in the assets, in place of `models`"),
        option("postprocessor", "NAME", "The game's postprocessor to run from now on, or `none`"),
    ])
}

pub(super) fn run(game: Option<&Game>, matches: &ArgMatches) -> Result<ExitCode, Error> {
    let path = |name| matches.get_one::<PathBuf>(name).map(PathBuf::as_path);
    let (file, project) =
        (path("file").unwrap_or(Path::new("")), Project::locate(game, path("project"))?);
    let assets = project.assets_folder().ok_or_else(|| Error::NotAProject(".".into()))?;
    let mut import = ModelImport::new(set_up(&project, game)?.world(), file, &assets);
    if let Some(destination) = matches.get_one::<String>("to") {
        import = import.with_destination(destination);
    }
    if let Some(name) = matches.get_one::<String>("postprocessor") {
        import = import.with_postprocessor(name);
    }
    let report = finish(import, file)?;
    report.warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    let mut changed = 0;
    for file in &report.files {
        let done = match file.change {
            FileChange::Created => "created",
            FileChange::Updated => "updated",
            FileChange::Removed => "removed",
            _ => continue,
        };
        say(format_args!("{done} {}", assets.join(&file.path).display()));
        changed += 1;
    }
    let prefab = report.prefab.guid().map(|guid| guid.to_string()).unwrap_or_default();
    tell(format_args!("{} changed; the prefab is {prefab}", counted(changed, "file")));
    Ok(ExitCode::SUCCESS)
}

/// It runs on this thread, so an interrupted import has cleaned up by the time that this returns.
fn finish(import: ModelImport, file: &Path) -> Result<ImportReport, Error> {
    let (pool, interrupt) = (Pool::inline(), Interrupt::listen());
    let mut task = pool.spawn(|progress| import.run(progress));
    let mut meter = Meter(None);
    while !interrupt.has_come() {
        meter.show(task.progress());
        pool.run_slices();
        if let Some(outcome) = task.take() {
            return Ok(outcome.map_err(|panic| FileError::content(file, panic.to_string()))??);
        }
    }
    drop(task);
    pool.run_slices();
    Err(Error::Interrupted)
}

/// The percentage that is on the terminal's last line.
struct Meter(Option<u32>);

impl Meter {
    fn show(&mut self, done: f64) {
        let percent = (done * 100.0) as u32;
        if self.0 != Some(percent) && io::stderr().is_terminal() {
            self.0 = Some(percent);
            _ = write!(io::stderr(), "\rimporting {percent:3}%");
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if self.0.is_some() {
            _ = write!(io::stderr(), "\r{:14}\r", "");
        }
    }
}

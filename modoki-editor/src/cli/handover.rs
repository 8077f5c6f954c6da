//! Puts another editor in the place of this one: the game's own, a rebuilt one, or another project's.

use std::path::{Path, PathBuf};
use std::process;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::Options;
use crate::project::Address;
use crate::refusal::{Reason, Result};

/// The variable by which an editor tells the one that takes its place how to go on.
const HANDOVER: &str = "MODOKI_EDITOR_HANDOVER";

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Handover {
    /// Clients keep working across the change.
    pub(super) address: Option<Address>,
    pub(super) has_unsaved_work: bool,
    /// What the compiler warned of.
    pub(super) warnings: Vec<String>,
    /// When the build of this program began. Code that has changed since is not in it.
    pub(super) built_at: Option<SystemTime>,
    /// The project is another, which need not be this game's.
    pub(super) is_any_project: bool,
    pub(super) stock: Option<PathBuf>,
}

impl Handover {
    pub(super) fn received() -> Self {
        std::env::var(HANDOVER)
            .ok()
            .and_then(|it| serde_json::from_str(&it).ok())
            .unwrap_or_default()
    }
}

/// A process has one event loop in its life, so another project gets a program afresh: the stock one
/// if that is known, since a game's editor has only the features of its game.
pub(super) fn switch(project: Option<PathBuf>, options: &Options) -> Result<()> {
    let Some(root) = project else { return Ok(()) };
    let program = options.stock.clone().map_or_else(std::env::current_exe, Ok);
    let program = program.map_err(|error| Reason::Failed.because(error))?;
    let subcommand = options.stock.as_ref().map(|_| "edit").or(options.subcommand);
    let handover = Handover { is_any_project: true, ..Handover::default() };
    hand_over(&program, &root, &Options { path: None, subcommand, ..options.clone() }, handover)
}

/// Puts another editor in this process's place. It returns only if that fails, or has ended.
pub(super) fn hand_over(
    program: &Path,
    root: &Path,
    options: &Options,
    mut handover: Handover,
) -> Result<()> {
    // The environment has a limit.
    handover.warnings.retain(|text| text.len() < 2000);
    handover.warnings.truncate(10);
    // JSON could not hold any other.
    handover.stock = options.stock.clone().filter(|it| it.to_str().is_some());
    let mut command = process::Command::new(runnable(program, root));
    command.args(options.subcommand);
    command
        .arg(options.path.as_deref().unwrap_or(root))
        .args(["--port", &options.port.to_string()]);
    command.args(options.headless.then_some("--headless"));
    command.args(options.until_input_ends.then_some("--until-input-ends"));
    command.env(HANDOVER, serde_json::to_string(&handover).unwrap_or_default());
    #[cfg(unix)]
    let outcome: std::io::Result<process::ExitStatus> =
        Err(std::os::unix::process::CommandExt::exec(&mut command));
    #[cfg(not(unix))]
    let outcome = command.status();
    match outcome {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(Reason::Failed.because(format!("the editor ended with {status}"))),
        Err(error) => {
            Err(Reason::Failed.because(format!("cannot start {}: {error}", program.display())))
        }
    }
}

/// Windows lets nobody replace a running program, so there a copy runs and cargo's stays free.
fn runnable(program: &Path, root: &Path) -> PathBuf {
    let copies =
        (0..100).map(|it| crate::project::Folder::private_in(root, &format!("editor-{it}.exe")));
    let mut made = copies.filter(|copy| cfg!(windows) && std::fs::copy(program, copy).is_ok());
    made.next().unwrap_or_else(|| program.to_owned())
}

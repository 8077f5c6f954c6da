use std::path::PathBuf;

use modoki_frame::App;
use modoki_gpu::PixelSize;

use super::{Harness, TestResult};
use crate::host::RecordingFile;
use crate::launch::{Launch, Mode};
use crate::project::Project;
use crate::{Game, MemoryPrefs};

/// Chooses how a [`Harness`] starts.
#[must_use = "call `start`"]
pub struct HarnessBuilder<'a> {
    game: Option<&'a Game>,
    pub(super) scene: Option<String>,
    pub(super) seed: u64,
    pub(super) size: Option<PixelSize>,
    pub(super) prefs: MemoryPrefs,
    pub(super) allows_failures: bool,
    pub(super) recording: Option<PathBuf>,
    prepare: Vec<Box<dyn FnOnce(&mut App) + 'a>>,
}

impl<'a> HarnessBuilder<'a> {
    pub(super) fn new(game: Option<&'a Game>) -> Self {
        let (scene, size, prefs, allows_failures, recording, prepare) = Default::default();
        Self { game, scene, seed: 1, size, prefs, allows_failures, recording, prepare }
    }

    /// Starts in this scene, by name, path or GUID.
    pub fn scene(self, scene: impl Into<String>) -> Self {
        Self { scene: Some(scene.into()), ..self }
    }

    /// Sets the seed, in place of 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the viewport, in logical pixels.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: Some(PixelSize::new(width, height)), ..self }
    }

    /// Starts with these prefs, and saves into them when the harness is dropped.
    pub fn prefs(self, prefs: &MemoryPrefs) -> Self {
        Self { prefs: prefs.clone(), ..self }
    }

    /// Lets the test go on after a failure, as the game would.
    pub fn allow_failures(self) -> Self {
        Self { allows_failures: true, ..self }
    }

    /// Records the run in a file that `--replay` plays, in a window too. [`Harness::finish`] ends it.
    pub fn record(self, file: impl Into<PathBuf>) -> Self {
        Self { recording: Some(file.into()), ..self }
    }

    /// Adds a hook that runs before the game's setup: the place to replace a service.
    pub fn prepare(mut self, hook: impl FnOnce(&mut App) + 'a) -> Self {
        self.prepare.push(Box::new(hook));
        self
    }

    /// Sets the game up and enters the scene. No tick has run yet.
    pub fn start(self) -> TestResult<Harness> {
        let project = Project::locate(self.game, None)?;
        self.start_in(&project)
    }

    pub(super) fn start_in(self, project: &Project) -> TestResult<Harness> {
        let Self { game, scene, seed, size, prefs, allows_failures, recording, prepare } = self;
        let (scene, mode) = (scene.as_deref(), Mode::Headless(prefs));
        let launch = Launch { game, project, scene, seed, size, mode };
        let mut launched = launch.start(|app| prepare.into_iter().for_each(|hook| hook(app)))?;
        let recorder = recording.map(|path| RecordingFile::start(&path, &mut launched));
        Harness::of(launched, allows_failures, recorder)
    }
}

impl std::fmt::Debug for HarnessBuilder<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("HarnessBuilder")
            .field("scene", &self.scene)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

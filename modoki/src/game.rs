use std::fmt;
use std::path::PathBuf;

use modoki_frame::App;

/// A game's code, and what it is called. [`run`](crate::run) plays one.
#[must_use = "pass it to `modoki::run`"]
pub struct Game {
    pub(crate) id: String,
    pub(crate) name: Option<String>,
    pub(crate) project: Option<PathBuf>,
    pub(crate) start_scene: Option<String>,
    pub(crate) setup: Vec<Box<dyn Fn(&mut App)>>,
}

impl Game {
    /// A game with no code yet. `id` is a short name that never changes, such as `"sky-hopper"`.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), name: None, project: None, start_scene: None, setup: Vec::new() }
    }

    /// Sets the name that players see, in place of the config's `app.appName`.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Sets the project folder. Without one, it is the first that is a project of: the folder of
    /// the package that cargo runs, that of the program, and the current one.
    pub fn project(mut self, folder: impl Into<PathBuf>) -> Self {
        self.project = Some(folder.into());
        self
    }

    /// Sets the scene to start with, by name, path or GUID, in place of the config's.
    pub fn start_scene(mut self, scene: impl Into<String>) -> Self {
        self.start_scene = Some(scene.into());
        self
    }

    /// Adds a hook that registers components, systems and resources. Hooks run in order, after the
    /// engine is set up and before the first scene loads.
    pub fn setup(mut self, hook: impl Fn(&mut App) + 'static) -> Self {
        self.setup.push(Box::new(hook));
        self
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("id", &self.id).finish_non_exhaustive()
    }
}

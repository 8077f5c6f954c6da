use std::fmt;
use std::path::PathBuf;
use std::rc::Rc;

use modoki_ecs::World;
use modoki_frame::{App, Failure, NamedValues};
use modoki_input::{Bindings, Input};
use modoki_scene::Scenes;

use crate::ui_layer::MakeUiLayer;
use crate::{PrefsStorage, UiLayer};

/// A game's code, and what it is called. [`run`](crate::run) plays one, and a
/// [`Harness`](crate::Harness) tests one.
#[derive(Clone)]
#[must_use = "pass it to `modoki::run`"]
pub struct Game {
    pub(crate) id: String,
    pub(crate) name: Option<String>,
    pub(crate) project: Option<PathBuf>,
    pub(crate) start_scene: Option<String>,
    pub(crate) ui_layer: Option<MakeUiLayer>,
    pub(crate) prefs_storage: Option<Rc<dyn Fn() -> Box<dyn PrefsStorage>>>,
    setup: Vec<Rc<dyn Fn(&mut App)>>,
    teardown: Vec<Rc<dyn Fn(&mut App)>>,
    reset: Option<Rc<dyn Fn(&mut World, &Failure)>>,
}

impl Game {
    /// A game with no code yet. `id` is a short name that never changes, such as `"sky-hopper"`.
    /// The player's prefs are kept under it.
    pub fn new(id: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            name: None,
            project: None,
            start_scene: None,
            ui_layer: None,
            prefs_storage: None,
            setup: Vec::new(),
            teardown: Vec::new(),
            reset: None,
        }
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

    /// Adds a hook that registers components, systems, managers and the rest. Hooks run in order,
    /// after the engine is set up and before the first scene loads.
    pub fn setup(mut self, hook: impl Fn(&mut App) + 'static) -> Self {
        self.setup.push(Rc::new(hook));
        self
    }

    /// Adds a hook for what [`App::end_game`] does not undo by itself, such as a plain resource.
    /// Hooks run in reverse order, after the game's managers are disposed.
    pub fn teardown(mut self, hook: impl Fn(&mut App) + 'static) -> Self {
        self.teardown.push(Rc::new(hook));
        self
    }

    /// Sets the hook that puts the game back in order after a failure. See [`App::on_failure`].
    pub fn reset(mut self, hook: impl Fn(&mut World, &Failure) + 'static) -> Self {
        self.reset = Some(Rc::new(hook));
        self
    }

    /// Replaces the engine's UI with a layer of the game's own, so UI nodes are neither laid out
    /// nor drawn. `make` is called again if the GPU is lost, and also when there is none.
    pub fn ui_layer<L: UiLayer + 'static>(mut self, make: impl Fn() -> L + 'static) -> Self {
        self.ui_layer = Some(Rc::new(move || Box::new(make())));
        self
    }

    /// Keeps the player's prefs somewhere other than their file. Headless runs, replays and tests
    /// do not use it.
    pub fn prefs_storage<S: PrefsStorage + 'static>(
        mut self,
        make: impl Fn() -> S + 'static,
    ) -> Self {
        self.prefs_storage = Some(Rc::new(move || Box::new(make())));
        self
    }

    /// Sets the game up in an app that has the [`EnginePlugin`](crate::EnginePlugin), for a host
    /// of your own. [`App::end_game`] undoes it. Such a host also sees to the prefs and the UI layer,
    /// and draws with the crates `modoki-render2d` and `modoki-render3d`.
    pub fn install(&self, app: &mut App) {
        app.begin_game(|app| {
            app.on_teardown(forget_scenes);
            #[cfg(feature = "ui")]
            if self.ui_layer.is_some() {
                engine_ui::set_aside(app);
                app.on_teardown(engine_ui::put_back);
            }
            if let Some(reset) = self.reset.clone() {
                app.on_failure(move |world, failure| reset(world, failure));
            }
            self.setup.iter().for_each(|hook| hook(app));
            for hook in self.teardown.iter().cloned() {
                app.on_teardown(move |app| hook(app));
            }
            add_prompts(app);
        });
    }
}

fn forget_scenes(app: &mut App) {
    if let Some(mut scenes) = app.world_mut().resource_mut::<Scenes>() {
        scenes.cancel();
        scenes.clear_history();
    }
}

fn add_prompts(app: &mut App) {
    let bindings = app.world().resource::<Bindings>();
    let buttons = bindings.into_iter().flat_map(Bindings::button_names).map(str::to_owned);
    for button in buttons.collect::<Vec<_>>() {
        let name = format!("{button}Prompt");
        if !app.world().value_names().contains(&name) {
            app.add_text_source(name, move |world| {
                world.resource::<Input>().map_or("", |it| it.prompt(&button))
            });
        }
    }
}

#[cfg(feature = "ui")]
mod engine_ui {
    use modoki_frame::App;
    use modoki_paint::__private::DisplayList;

    struct SetAside(DisplayList);

    /// Without a display list, canvases are drawn as in a build that has no UI.
    pub(super) fn set_aside(app: &mut App) {
        for system in modoki_ui::__private::SYSTEMS.into_iter().chain([crate::clipboard::SYSTEM]) {
            app.remove_system(system);
        }
        if let Some(list) = app.world_mut().remove_resource() {
            app.insert_resource(SetAside(list));
        }
    }

    pub(super) fn put_back(app: &mut App) {
        if let Some(SetAside(list)) = app.world_mut().remove_resource() {
            app.insert_resource(list);
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("id", &self.id).finish_non_exhaustive()
    }
}

//! From a game and a project to an app with its first scene.

use modoki_assets::{Assets, EntryKind};
use modoki_frame::{App, CurrentScene, Jobs, Rng, Viewport};
use modoki_gpu::PixelSize;
use modoki_input::{InputEvent, InputQueue, Replay, RunStart};
use modoki_scene::{ScenePlugin, start_scene};
use modoki_tasks::Pool;

use crate::prefs::{PlayersPrefs, load_and_keep_saved};
use crate::project::Project;
use crate::ui_layer::SharedUiLayer;
use crate::{EnginePlugin, Error, Game, MemoryPrefs, Prefs, PrefsStorage, WindowSettings};

/// What to start, and how.
pub(crate) struct Launch<'a> {
    /// `None` for the stock program.
    pub(crate) game: Option<&'a Game>,
    pub(crate) project: &'a Project,
    pub(crate) scene: Option<&'a str>,
    pub(crate) seed: u64,
    /// In place of the size that the config or the game asks for.
    pub(crate) size: Option<PixelSize>,
    pub(crate) mode: Mode<'a>,
}

pub(crate) enum Mode<'a> {
    /// With the player's prefs, and jobs on threads. Changed files reload, unless it is recorded.
    Played {
        #[cfg_attr(not(feature = "watch"), expect(dead_code))]
        is_recorded: bool,
    },
    /// With nothing that could differ between two runs.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page always has a canvas"))]
    Headless(MemoryPrefs),
    Replayed(&'a Replay),
}

/// A game that is set up and in its first scene. Dropping it ends the game.
pub(crate) struct Launched {
    pub(crate) app: App,
    pub(crate) start: RunStart,
    pub(crate) ui_layer: Option<SharedUiLayer>,
    /// What the window opens with, in place of the size in its settings.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page sizes its canvas"))]
    pub(crate) size: Option<PixelSize>,
}

impl Launch<'_> {
    /// `prepare` sees the app before the game does.
    pub(crate) fn set_up(&self, prepare: impl FnOnce(&mut App)) -> Result<Launched, Error> {
        let game = self.game.cloned().unwrap_or_else(|| Game::new(self.project.id()));
        let mut app = self.configured_app(&game);
        prepare(&mut app);
        self.add_platform(&mut app, &game);
        let start = RunStart::default()
            .with_game(&game.id)
            .with_seed(app.world_mut().resource_or_default::<Rng>().seed())
            .with_viewport(*app.world_mut().resource_or_default::<Viewport>())
            .with_prefs(app.world_mut().resource_or_default::<Prefs>().to_record());

        game.install(&mut app);
        let ui_layer = game.ui_layer.as_ref().map(SharedUiLayer::new);
        match app.setup_errors() {
            [] => Ok(Launched { app, start, ui_layer, size: self.size }),
            errors => Err(Error::Setup(errors.to_vec())),
        }
    }

    /// Sets the game up, and enters its first scene.
    pub(crate) fn start(self, prepare: impl FnOnce(&mut App)) -> Result<Launched, Error> {
        let mut launched = self.set_up(prepare)?;
        let app = &mut launched.app;
        #[cfg(not(target_family = "wasm"))]
        if self.project.assets.is_some() {
            crate::left_out::warn_of_lookups(app, self.project.config.content.clone());
        }
        self.enter_first_scene(app)?;
        let entered = app.world().resource().map(|scene: &CurrentScene| scene.path.clone());
        launched.start.scene = entered.filter(|path| !path.is_empty());
        match self.mode {
            Mode::Replayed(replay) => {
                let (recorded, own) = (&replay.start().game, &launched.start.game);
                if self.game.is_some() && recorded != own {
                    app.world().warn(format!(
                        "the recording is of the game `{recorded}`, and this is `{own}`"
                    ));
                }
                replay.attach(app);
            }
            _ => self.fit_viewport(app),
        }
        Ok(launched)
    }

    fn enter_first_scene(&self, app: &mut App) -> Result<(), Error> {
        let recorded = match self.mode {
            Mode::Replayed(replay) => replay.start().scene.as_deref(),
            _ => None,
        };
        let preferred = recorded.or(self.game.and_then(|game| game.start_scene.as_deref()));
        let named = self.project.start_scene(app.world_mut(), self.scene, preferred)?;
        let has_scenes = |assets: &Assets| {
            assets.manifest().entries().iter().any(|entry| entry.kind() == EntryKind::Scene)
        };
        if named.is_none() && self.game.is_some() && !app.world().resource().is_some_and(has_scenes)
        {
            app.enter_scene(CurrentScene::default());
            return Ok(());
        }
        Ok(start_scene(app, named.as_deref().unwrap_or("main"))?)
    }

    fn add_files(&self, app: &mut App) {
        if let Some(pack) = self.project.pack.clone() {
            app.add_plugin(ScenePlugin::new(pack, Pool::new()));
            return;
        }
        #[cfg_attr(not(feature = "watch"), expect(unused_mut))]
        let Some(mut source) = self.project.source() else { return };
        #[cfg(feature = "watch")]
        if matches!(self.mode, Mode::Played { is_recorded: false })
            && let Err(error) = source.watch()
        {
            app.world().warn(format!("changed files will not reload: {error}"));
        }
        app.add_plugin(ScenePlugin::new(source, Pool::new()));
    }

    fn configured_app(&self, game: &Game) -> App {
        let config = &self.project.config;
        #[cfg(not(target_family = "wasm"))]
        let mut app = App::new();
        #[cfg(target_family = "wasm")]
        let mut app = App::with_clock(crate::host::web::page::FrameClock);
        config.warnings.iter().for_each(|warning| app.world().warn(warning));
        self.add_files(&mut app);
        app.add_plugin(EnginePlugin).set_target_fps(config.target_fps);
        app.insert_resource(Rng::new(self.seed)).insert_resource(config.bindings.clone());
        #[cfg(feature = "3d")]
        app.insert_resource(config.settings_3d);
        #[cfg(any(feature = "physics2d", feature = "physics3d"))]
        {
            let is_watched = !matches!(self.mode, Mode::Played { .. });
            app.insert_resource(config.physics_layers.clone());
            app.insert_resource(
                modoki_physics::JournalContacts::default().with_enabled(is_watched),
            );
        }

        let mut window = config.window.clone();
        let titles = [game.name.as_ref(), config.name.as_ref(), self.game.map(|game| &game.id)];
        window.title = titles.into_iter().flatten().next().cloned().unwrap_or(window.title);
        self.fit_viewport(app.insert_resource(window));
        match self.mode {
            Mode::Played { .. } => {}
            Mode::Headless(_) => _ = app.insert_resource(Jobs::with_pool(Pool::inline())),
            Mode::Replayed(replay) => replay.prepare(&mut app),
        }
        app
    }

    fn add_platform(&self, app: &mut App, game: &Game) {
        app.add_service::<dyn PrefsStorage>(|| match (&self.mode, &game.prefs_storage) {
            (Mode::Played { .. }, Some(make)) => make(),
            (Mode::Played { .. }, None) => Box::new(PlayersPrefs::of_game(&game.id)),
            (Mode::Headless(prefs), _) => Box::new(prefs.clone()),
            (Mode::Replayed(replay), _) => Box::new(MemoryPrefs::new(replay.start().prefs.clone())),
        });
        app.add_plugin(load_and_keep_saved);
        #[cfg(feature = "ui")]
        app.add_service(|| crate::clipboard::open(matches!(self.mode, Mode::Played { .. })));
    }

    fn fit_viewport(&self, app: &mut App) {
        let asked = self.size.map(|size| [size.width, size.height].map(f64::from));
        let [width, height] =
            asked.unwrap_or(app.world_mut().resource_or_default::<WindowSettings>().size());
        app.insert_resource(Viewport::new(width, height));
    }
}

impl Launched {
    /// A minimised window has no size, and the game is not laid out for that.
    pub(crate) fn set_viewport(&mut self, viewport: Viewport) {
        // A write that changes nothing is not recorded, so systems must not see it either.
        let is_new = self.app.world().resource() != Some(&viewport);
        if is_new && viewport.width > 0.0 && viewport.height > 0.0 {
            self.app.insert_resource(viewport);
        }
    }

    /// Gives the game an event from the player, unless its UI layer takes it.
    pub(crate) fn feed(&mut self, event: InputEvent) {
        let world = self.app.world_mut();
        if !self.ui_layer.as_ref().is_some_and(|layer| layer.takes(&event, world)) {
            world.resource_or_default::<InputQueue>().push(event);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minimised_window_leaves_the_viewport_as_it_was() {
        let (app, start) = (App::new(), RunStart::default());
        let mut launched = Launched { app, start, ui_layer: None, size: None };
        for (width, height) in [(640.0, 360.0), (0.0, 0.0), (640.0, 0.0)] {
            launched.set_viewport(Viewport::new(width, height));
            assert_eq!(launched.app.world().resource(), Some(&Viewport::new(640.0, 360.0)));
        }
    }
}

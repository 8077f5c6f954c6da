//! A game inside another program, as the editor has it.

use std::path::{Path, PathBuf};

use modoki_assets::__private::Content;
use modoki_ecs::{Entity, Value, World};
use modoki_frame::App;
use modoki_gpu::Layer;
use modoki_input::InputEvent;
use modoki_scene::{Scene, supply_scene};
use modoki_transform::glam::{DVec2, DVec3};

use crate::config::{Config, Orientation};
use crate::launch::{Launch, Launched, Mode};
use crate::project::{CONFIG, PACK, Project};
use crate::{Error, Game, MemoryPrefs};

/// A project, with its config as it was when it was opened, and its game.
#[derive(Clone, Debug)]
pub struct EmbeddedProject {
    project: Project,
    /// `None` for the stock program.
    game: Option<Game>,
}

/// Who plays an [`Embedded`] game.
#[derive(Clone, Debug)]
pub enum Player {
    /// With their own prefs, the clipboard and sound.
    Person,
    /// With nothing that could differ between two runs.
    Program(MemoryPrefs),
}

/// An app that is set up for a game. Dropping it ends the game.
pub struct Embedded(Launched);

impl EmbeddedProject {
    /// The name of the config's file.
    pub const CONFIG: &str = CONFIG;
    /// The name of the file that a shipped game has in place of its assets folder.
    pub const PACK: &str = PACK;

    /// The project at `path`, which may be a scene file in it, or else the game's own.
    pub fn open(game: Option<&Game>, path: Option<&Path>) -> Result<Self, Error> {
        Ok(Self { project: Project::locate(game, path)?, game: game.cloned() })
    }

    /// The same project with its config read again.
    pub fn reopened(&self) -> Result<Self, Error> {
        Self::open(self.game.as_ref(), self.folder())
    }

    /// Its folder, unless it was opened by a scene file that is in no project.
    pub fn folder(&self) -> Option<&Path> {
        self.project.folder.as_deref()
    }

    /// Its assets folder, if there is one.
    pub fn assets_folder(&self) -> Option<&Path> {
        self.project.assets.as_deref()
    }

    /// The scene file that it was opened by.
    pub fn scene_file(&self) -> Option<&PathBuf> {
        self.project.scene_file.as_ref()
    }

    /// The name of the scene that the game starts with.
    pub fn start_scene(&self) -> &str {
        let preferred = self.game.as_ref().and_then(|game| game.start_scene.as_deref());
        preferred.or(self.project.config.start_scene()).unwrap_or("main")
    }

    /// What players know it as.
    pub fn name(&self) -> String {
        let own = self.game.as_ref().and_then(|game| game.name.clone());
        own.or(self.project.config.name.clone()).unwrap_or_else(|| self.project.id())
    }

    /// What its prefs are kept under if it has no code.
    pub fn id(&self) -> String {
        self.project.id()
    }

    /// The config's `app.appId`.
    pub fn app_id(&self) -> Option<&str> {
        self.project.config.id.as_deref()
    }

    /// The config's `capacitor.orientation`.
    pub fn orientation(&self) -> Orientation {
        self.project.config.orientation
    }

    /// What the config says to ship.
    pub fn content(&self) -> &Content {
        &self.project.config.content
    }

    /// What is wrong in the config.
    pub fn warnings(&self) -> &[String] {
        &self.project.config.warnings
    }

    /// Whether one of those warnings is of the section `content`.
    pub fn is_content_misread(&self) -> bool {
        self.project.config.is_content_misread
    }

    /// What a run would warn of if the config were this.
    pub fn check_config(config: &Value) -> Result<Vec<String>, Error> {
        Ok(Config::of(Path::new(CONFIG), config.clone())?.warnings)
    }

    /// Sets the game up, and enters no scene. So only its managers of app scope start.
    pub fn set_up(&self) -> Result<Embedded, Error> {
        self.launch(None, 1, Player::Program(MemoryPrefs::default())).set_up(|_| {}).map(Embedded)
    }

    /// Starts the game in `scene`, which stands in for any file with its GUID.
    pub fn play(
        &self,
        scene: Scene,
        seed: u64,
        player: Player,
        prepare: impl FnOnce(&mut App),
    ) -> Result<Embedded, Error> {
        let name = scene.guid().map(|guid| guid.to_string());
        #[cfg(feature = "audio")]
        let is_heard = matches!(player, Player::Person);
        let started = self.launch(name.as_deref(), seed, player).start(|app| {
            // Starting reports a scene that is not there.
            _ = supply_scene(app.world_mut(), scene);
            #[cfg(feature = "audio")]
            if is_heard {
                crate::host::sound::open_device(app.world_mut());
            }
            prepare(app);
        });
        started.map(Embedded)
    }

    fn launch<'a>(&'a self, scene: Option<&'a str>, seed: u64, player: Player) -> Launch<'a> {
        let mode = match player {
            Player::Person => Mode::Played { is_recorded: false },
            Player::Program(prefs) => Mode::Headless(prefs),
        };
        Launch { game: self.game.as_ref(), project: &self.project, scene, seed, size: None, mode }
    }
}

/// The edges of an entity's 3D collider and zone in the world, as far as this build has those.
#[allow(unused_variables, reason = "a build may have nothing to outline")]
pub fn outline_3d(world: &World, entity: Entity, line: &mut dyn FnMut(DVec3, DVec3)) {
    #[cfg(feature = "physics3d")]
    modoki_physics::collider_outline_3d(world, entity, &mut *line);
    #[cfg(feature = "zones")]
    modoki_zones::zone_outline_3d(world, entity, line);
}

/// Like [`outline_3d`], on the entity's canvas.
#[allow(unused_variables, reason = "a build may have nothing to outline")]
pub fn outline_2d(world: &World, entity: Entity, line: &mut dyn FnMut(DVec2, DVec2)) {
    #[cfg(feature = "physics2d")]
    modoki_physics::collider_outline_2d(world, entity, &mut *line);
    #[cfg(feature = "zones")]
    modoki_zones::zone_outline_2d(world, entity, line);
}

impl Embedded {
    /// The app.
    pub fn app(&self) -> &App {
        &self.0.app
    }

    /// The app, for writing.
    pub fn app_mut(&mut self) -> &mut App {
        &mut self.0.app
    }

    /// Gives the game an event from the player.
    pub fn feed(&mut self, event: InputEvent) {
        self.0.feed(event);
    }

    /// The game's own UI, if it has one.
    pub fn ui_layer(&self) -> Option<impl Layer + use<>> {
        self.0.ui_layer.clone()
    }
}

//! From a game and a project to an app with its first scene.

use std::path::Path;

use modoki_frame::{App, Plugin, Viewport};
use modoki_scene::Scene;

use crate::project::Project;
use crate::{Error, Game};

/// The components and systems of every feature that is compiled in. It needs no window or GPU.
#[derive(Clone, Copy, Debug, Default)]
pub struct EnginePlugin;

impl Plugin for EnginePlugin {
    fn build(self, app: &mut App) {
        app.add_plugin(modoki_input::InputPlugin);
        #[cfg(feature = "3d")]
        app.add_plugin(modoki_model::ModelPlugin);
        #[cfg(feature = "2d")]
        app.add_plugin(modoki_paint::PaintPlugin);
        #[cfg(feature = "ui")]
        app.add_plugin(modoki_ui::UiPlugin);
    }
}

pub(crate) struct Launched {
    pub(crate) app: App,
    pub(crate) title: String,
}

/// `game` is `None` for the stock program.
pub(crate) fn launch(
    game: Option<&Game>,
    path: Option<&Path>,
    scene: Option<&str>,
    viewport: Viewport,
) -> Result<Launched, Error> {
    let path = path.or(game.and_then(|game| game.project.as_deref()));
    let project = path.map_or_else(Project::discover, Project::open)?;
    let preferred = game.and_then(|game| game.start_scene.as_deref());
    let is_only_code = game.is_some() && scene.or(preferred).is_none() && project.is_sceneless();
    let scene = if is_only_code {
        None
    } else {
        Some(Scene::read(project.start_scene(scene, preferred)?)?)
    };

    let Project { config, .. } = &project;
    let mut app = App::new();
    config.warnings.iter().for_each(|warning| app.world().warn(warning));
    app.add_plugin(EnginePlugin).insert_resource(viewport).set_target_fps(config.target_fps);
    app.insert_resource(config.bindings.clone());
    #[cfg(feature = "3d")]
    app.insert_resource(config.settings_3d);
    game.iter().flat_map(|game| &game.setup).for_each(|hook| hook(&mut app));
    if !app.setup_errors().is_empty() {
        return Err(Error::Setup(app.setup_errors().to_vec()));
    }
    if let Some(scene) = scene {
        scene.spawn_into(app.world_mut(), &Default::default())?;
    }

    let names = [game.and_then(|it| it.name.as_ref()), config.name.as_ref(), game.map(|it| &it.id)];
    let title = names.into_iter().flatten().next().map_or("Modoki", String::as_str).to_owned();
    Ok(Launched { app, title })
}

//! A game with no window, in which what has loaded is put to use.

use modoki_assets::{Assets, MemorySource};
use modoki_ecs::{FieldValue, Registry};
use modoki_frame::App;
use modoki_scene::{ScenePlugin, start_scene};
use modoki_tasks::Pool;

/// What bindings can name.
#[derive(FieldValue, Default)]
struct State {
    score: i64,
    time: f64,
    name: String,
    items: Vec<f64>,
}

/// Plugins. Each that a parser does without makes its runs faster.
pub type Part = fn(&mut App);
pub const MODELS: Part = |app| _ = app.add_plugin(modoki_model::ModelPlugin);
pub const SPRITES: Part = |app| _ = app.add_plugin(modoki_paint::PaintPlugin);
pub const PARTICLES: Part = |app| _ = app.add_plugin(modoki_particles::ParticlesPlugin);
pub const UI: Part =
    |app| _ = app.add_plugin(modoki_input::InputPlugin).add_plugin(modoki_ui::UiPlugin);
pub const ANIMATION: Part = |app| _ = app.add_plugin(modoki_anim::AnimPlugin);

pub fn app(files: MemorySource) -> App {
    app_of(&[|app| _ = app.add_plugin(modoki::EnginePlugin)], files)
}

pub fn app_of(parts: &[Part], files: MemorySource) -> App {
    let state = State {
        score: i64::MIN,
        time: 1e300,
        name: "é{score}".into(),
        items: vec![-0.5, f64::NAN],
    };
    let mut app = App::new();
    app.add_plugin(ScenePlugin::new(files, Pool::inline())).add_store("state", state);
    parts.iter().for_each(|add| add(&mut app));
    app
}

pub fn registry() -> Registry {
    app(MemorySource::new()).world().registry().clone()
}

pub fn run(app: &mut App, ticks: u32) {
    (0..ticks).for_each(|_| app.tick());
    assert_eq!(app.take_failure(), None);
}

/// Plays a scene of these entities, in which `<PATH>` is the GUID of one of the files.
pub fn play(parts: &[Part], files: &[(&str, &[u8])], entities: &str) -> App {
    const SCENE: &str = "main.scene.json";
    let source = MemorySource::from_iter(files.iter().copied().chain([(SCENE, &b"{}"[..])]));
    let mut app = app_of(parts, source.clone());
    let assets = app.world().resource::<Assets>().unwrap();
    let scene = assets.manifest().entries().iter().fold(entities.to_owned(), |scene, entry| {
        scene.replace(&format!("<{}>", entry.path()), &entry.guid().to_string())
    });
    source.insert(SCENE, format!(r#"{{ "entities": [{scene}] }}"#));
    start_scene(&mut app, SCENE).unwrap();
    // Long ticks reach the ends of clips and lives soon.
    app.world_mut().resource_or_default::<modoki_frame::Time>().set_tick_rate(2);
    run(&mut app, 5);
    app
}

//! What a newcomer gets wrong first, and the advice that comes back.

use std::fs;
use std::path::{Path, PathBuf};

use modoki::prelude::*;

use crate::support::{Folder, MEADOW, assert_contains, finish};

const TYPES: &str = "
    #![allow(unused)]
    use modoki::prelude::*;
    struct Plain;
    #[derive(Component)]
    struct Bare;";

/// The body of a function that has `app`, and a part of the error in it.
const WILL_NOT_COMPILE: &[(&str, &str)] = &[
    ("app.world_mut().spawn(Plain);", "add `#[derive(Component)]`"),
    ("app.world_mut().spawn((Bare, Plain));", "add `#[derive(Component)]`"),
    ("app.world().query::<&Plain>();", "add `#[derive(Component)]`"),
    (
        "#[derive(Clone, Default)] struct A; app.register::<A>();",
        "`#[derive(Component, Clone, Default)]`",
    ),
    ("app.register::<Bare>();", "`#[derive(Default)]`"),
    ("#[derive(Component)] struct A { plain: Plain }", "or `#[field(skip)]` to the field"),
    ("app.add_store(\"plain\", Plain);", "add `#[derive(FieldValue)]`"),
    ("fn a(_: Query<Transform>) {}", "ask for `&T` or `&mut T`"),
    ("fn a(_: Query<&Transform, &Bare>) {}", "put them in one tuple"),
    ("fn a(_: Query<(&Transform, With<Bare>)>) {}", "filters such as `With<T>` go second"),
    ("app.world().query::<&mut Transform>();", "use `query_mut`"),
    ("fn a(_: &Time) {} app.add_system(Priority::GAME, a);", "`Res<Time>`, not `&Time`"),
    ("fn a(_: &mut World, _: Commands) {} app.add_system(Priority::GAME, a);", "only `&mut World`"),
    (
        "fn a() -> bool { true } app.add_system(Priority::GAME, a);",
        "returns `()` or `Result<(), E>`",
    ),
    ("fn a(_: Time) {} app.add_action(\"a\", a);", "`Res<Time>`, not `&Time`"),
    (
        "fn a() {} app.add_system(Priority::GAME, a.after(Priority::GAME));",
        "give the system's function",
    ),
    ("app.add_plugin(Plain);", "`fn(&mut App)`"),
];

/// The engine as this test was built with it, or a later build of the same sources.
fn engine_library(libraries: &Path) -> PathBuf {
    let paths = fs::read_dir(libraries).unwrap().map(|entry| entry.unwrap().path());
    let is_engine = |name: &str| name.starts_with("libmodoki-") && name.ends_with(".rlib");
    let builds = paths.filter(|path| is_engine(&path.file_name().unwrap().to_string_lossy()));
    builds.max_by_key(|path| path.metadata().unwrap().modified().unwrap()).unwrap()
}

#[test]
fn code_that_cannot_compile_is_told_what_to_write() {
    let mut source = TYPES.replace('\n', " ");
    // With only `modoki` to depend on, the derives of both preludes must work.
    source += "mod alone { use modoki::ecs::prelude::*; #[derive(Component)] struct A; }\n";
    for (number, (mistake, _)) in WILL_NOT_COMPILE.iter().enumerate() {
        source += &format!("fn mistake_{number}(app: &mut App) {{ {mistake} }}\n");
    }
    let folder = Folder::with(&[("game.rs", &source)]);
    let libraries = std::env::current_exe().unwrap().parent().unwrap().to_owned();
    let arguments = "game.rs --edition 2024 --crate-type lib --emit metadata --error-format json";
    let mut rustc = folder.command(Path::new(env!("CARGO")).with_file_name("rustc"), arguments);
    rustc.arg("-L").arg(&libraries).arg("--extern");
    rustc.arg(format!("modoki={}", engine_library(&libraries).display()));

    let mut by_line = vec![String::new(); 1 + WILL_NOT_COMPILE.len()];
    for error in finish(&mut rustc, 1).stderr.lines() {
        let error: serde_json::Value = serde_json::from_str(error).unwrap();
        let spans = error["spans"].as_array().unwrap();
        if let Some(span) = spans.iter().find(|span| span["is_primary"] == true) {
            let line = span["line_start"].as_u64().unwrap() as usize;
            by_line[line - 1] += error["rendered"].as_str().unwrap();
        }
    }
    assert_eq!(by_line[0], "");
    for (errors, (mistake, advice)) in by_line[1..].iter().zip(WILL_NOT_COMPILE) {
        assert!(errors.contains(advice), "`{mistake}` should give \"{advice}\":\n{errors}");
    }
}

fn first_error(setup: fn(&mut App)) -> String {
    let started = Harness::new(&Game::new("mistake").setup(setup));
    started.and_then(|mut test| test.step(1).map(drop)).unwrap_err().to_string()
}

#[derive(FieldValue, Default)]
struct Score {
    points: u32,
}

#[test]
fn conflicting_parameters_are_named_with_the_way_out() {
    fn follow(_: Query<&mut Transform, With<Camera>>, _: Query<&Transform>) {}
    let error = first_error(|app| _ = app.add_system(Priority::GAME, follow));
    assert_contains(&error, "follow` cannot run");
    assert_contains(&error, "`Query<&mut Transform, With<Camera>>` and `Query<&Transform>` can");
    assert_contains(&error, "give one a `Without<..>`");

    fn twice(_: Query<(&mut Transform, &Transform)>) {}
    assert_contains(
        &first_error(|app| _ = app.add_system(Priority::GAME, twice)),
        "keep only the `&mut`",
    );
    fn both(_: Res<Time>, _: ResMut<Time>) {}
    assert_contains(
        &first_error(|app| _ = app.add_system(Priority::GAME, both)),
        "keep only one `ResMut`",
    );
}

#[test]
fn a_missing_resource_says_how_that_kind_is_added_or_reached() {
    fn takes<R: Send + 'static>(app: &mut App) {
        app.add_system(Priority::GAME, |_: Res<R>| {});
    }
    assert_contains(
        &first_error(takes::<Score>),
        "no resource `Score`; add it with `insert_resource`",
    );
    assert_contains(&first_error(takes::<Store<Score>>), "add it with `add_store`");
    assert_contains(&first_error(takes::<Service<Score>>), "add it with `add_service`");
    assert_contains(&first_error(takes::<Fog>), "it is a component, so ask for `Query<&Fog>`");
    let stored = |app: &mut App| takes::<Score>(app.add_store("score", Score::default()));
    assert_contains(&first_error(stored), "it is in a store, so ask for `Store<Score>`");
}

#[test]
fn an_unregistered_component_gives_the_call_even_if_its_name_is_close_to_another() {
    let scene = MEADOW.replace("\"Renderable2D\"", "\"Tilt\"");
    let folder =
        Folder::with(&[("assets/scenes/main.scene.json", &scene), ("project.config.json", "{}")]);
    let warnings =
        Harness::new(&Game::new("mistake").project(folder.path(""))).unwrap().warnings().join("\n");
    assert_contains(
        &warnings,
        "`Walker`; if it is the game's own, call `app.register::<Walker>()`",
    );
    assert_contains(
        &warnings,
        "did you mean `Tint`? If it is the game's own, call `app.register::<Tilt>()`",
    );
}

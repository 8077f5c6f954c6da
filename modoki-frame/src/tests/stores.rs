use modoki_ecs::Value;
use modoki_ecs::prelude::*;

use super::*;
use crate::{CurrentScene, GameState, NameError, NamedValues, Priority, Store};

#[derive(FieldValue, Default)]
struct Hud {
    score: u32,
    items: Vec<String>,
    /// Also a field of the game store.
    screen: String,
}

#[derive(FieldValue, Default)]
struct Chat {
    lines: u32,
}

fn store<T: Send + 'static>(app: &mut App) -> &mut Store<T> {
    app.world_mut().resource_mut::<Store<T>>().unwrap().into_inner()
}

#[test]
fn a_projection_runs_first_then_only_after_its_store_changes_or_a_swap() {
    let (mut app, _) = app();
    app.add_store("hud", Hud::default()).add_store("chat", Chat::default());
    app.add_projection(|_: Res<Store<Hud>>, mut log: ResMut<Log>| log.0.push("run"));
    let mut runs_after = |change: fn(&mut App)| {
        change(&mut app);
        ticks(&mut app, 3);
        take_log(&mut app).len()
    };
    assert_eq!(runs_after(|_| {}), 1);
    assert_eq!(runs_after(|app| store::<Chat>(app).lines += 1), 0);
    assert_eq!(runs_after(|app| _ = store::<Hud>(app).set(|hud| &mut hud.score, 0)), 0);
    assert_eq!(runs_after(|app| store::<Hud>(app).score += 1), 1);
    let replace = |app: &mut App| {
        *store(app) = Store::new(Hud::default());
        store::<Hud>(app).score = 9;
    };
    assert_eq!(runs_after(replace), 1);
    assert_eq!(
        runs_after(|app| _ = app.swap_scene(app.world().staging(), CurrentScene::default())),
        1
    );
}

#[test]
fn a_projection_without_a_store_and_a_taken_name_are_refused() {
    let (mut app, _) = app();
    app.add_projection((|_: Res<Store<Hud>>| {}).named("early")).add_store("game", Chat::default());
    let errors: Vec<_> = app.setup_errors().iter().map(ToString::to_string).collect();
    assert!(errors[0].starts_with("projection `early` reads no store"), "{errors:?}");
    assert_eq!(errors[1], "a store of another type is named `game`");
}

#[test]
fn another_threads_writes_enter_at_the_tick_boundary_and_reach_listeners() {
    let (mut app, _) = app();
    app.add_store("hud", Hud::default());
    let (heard, scores) = std::sync::mpsc::channel();
    store::<Hud>(&mut app).subscribe(|hud| hud.score, move |score| heard.send(*score).unwrap());
    app.add_system(Priority::GAME, |hud: Res<Store<Hud>>| {
        let writer = hud.writer();
        std::thread::spawn(move || writer.update(|hud| hud.score += 1)).join().unwrap();
    });
    ticks(&mut app, 3);
    assert_eq!(scores.try_iter().collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_write_that_panics_is_reported_and_the_rest_arrive() {
    let (mut app, _) = app();
    let writer = store::<GameState>(&mut app).writer();
    writer.update(|_| panic!("bad packet"));
    writer.update(|state| state.screen = "lobby".into());
    ticks(&mut app, 2);
    assert_eq!(app.world().value("screen"), Some("lobby".into()));
    assert_eq!(warnings(&app), ["a write to store `game` failed: it panicked: bad packet"]);
}

#[test]
fn names_lead_to_store_fields_and_then_to_read_sources() {
    let (mut app, _) = app();
    let hud = Hud { score: 7, items: vec!["key".into()], screen: "map".into() };
    app.add_store("hud", hud).add_store("level", 3_u8);
    app.add_source("score", |_| 0)
        .add_source("best", |_| 9)
        .add_source("cursed", |_| -> u32 { panic!("no") });
    let names = [
        "score",
        "screen",
        "game.screen",
        "hud.items.0",
        "items.1",
        "level",
        "best",
        "cursed",
        "scroe",
    ];
    let values = Value::List(names.map(|name| app.world().value(name).into()).into());
    assert_eq!(values.to_string(), r#"[7,"map","home","key",null,3,9,null,null]"#);
    assert_eq!(
        warnings(&app),
        [
            "read source `cursed` failed: it panicked: no",
            "no store field or read source is named `scroe`; did you mean `score`?",
        ]
    );
}

#[test]
fn a_field_is_written_by_name_if_the_value_fits() {
    let (mut app, _) = app();
    app.add_store("hud", Hud::default());
    let world = app.world_mut();
    assert_eq!(world.value("score"), Some(0.into()));
    assert_eq!([world.set_value("score", 5), world.set_value("hud.score", 5.0)], [Ok(()), Ok(())]);
    assert!(matches!(world.set_value("score", -1), Err(NameError::Invalid { .. })));
    assert!(matches!(world.set_value("items.0", "key"), Err(NameError::Absent { .. })));
    assert!(matches!(world.set_value("fps", 1), Err(NameError::ReadOnly { .. })));
    assert!(matches!(world.set_value("deltaTime", 1), Err(NameError::ReadOnly { .. })));
    assert_eq!(world.value("score"), Some(5.into()));
    assert_eq!(store::<Hud>(&mut app).version(), 1);
}

#[test]
fn the_game_store_follows_entities_and_the_frame_rate() {
    let (mut app, clock) = app();
    app.world_mut().spawn_batch([(), ()]);
    app.start();
    for _ in 0..30 {
        app.poll();
        clock.advance(ms(50));
    }
    let state = store::<GameState>(&mut app);
    assert_eq!((state.entity_count, state.fps, state.version()), (2, 20, 2));
}

#[test]
fn a_removed_source_has_no_value() {
    let mut app = App::new();
    app.add_source("lives", |_| 3);
    assert_eq!(app.world().value("lives"), Some(3.into()));
    assert!(app.remove_source("lives") && !app.remove_source("lives"));
    assert_eq!(app.world().value("lives"), None);
}

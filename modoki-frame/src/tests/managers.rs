use std::error::Error;
use std::sync::Arc;

use modoki_ecs::prelude::*;

use super::*;
use crate::{Actions, CurrentScene, Journal, Manager, ManagerSpec, NamedValues, Scope};

macro_rules! manager {
    ($Name:ident, $name:literal, $spec:expr) => {
        struct $Name;

        impl Manager for $Name {
            fn spec() -> ManagerSpec {
                ($spec as fn(ManagerSpec) -> ManagerSpec)(ManagerSpec::new($name))
            }

            fn init(world: &mut World) -> Result<Self, Box<dyn Error>> {
                log(world, concat!("+", $name));
                Ok(Self)
            }

            fn dispose(&mut self, world: &mut World) -> SystemResult {
                log(world, concat!("-", $name));
                Ok(())
            }
        }
    };
}

manager!(Everywhere, "any", |spec| spec);
manager!(InLevels, "level", |spec| spec
    .in_scenes(["level"])
    .action("jump", says("jump"))
    .source("lives", |_| 3));
manager!(PerGame, "game", |spec| spec.scope(Scope::Game));
manager!(PerApp, "app", |spec| spec.scope(Scope::App));
manager!(Usurper, "any", |spec| spec.scope(Scope::App));

fn go_to(app: &mut App, path: &str) -> Vec<&'static str> {
    let staged = app.world().staging();
    app.swap_scene(staged, CurrentScene::new(path));
    take_log(app)
}

#[test]
fn scopes_begin_outside_in_and_end_in_reverse() {
    let (mut app, _) = app();
    app.begin_game(|app| {
        app.add_manager::<Everywhere>().add_manager::<InLevels>();
        app.add_manager::<PerGame>().add_manager::<PerApp>();
    });
    assert_eq!(take_log(&mut app), ["+app"]);
    assert_eq!(go_to(&mut app, "title.json"), ["+game", "+any"]);
    assert_eq!(go_to(&mut app, "level1.json"), ["-any", "+any", "+level"]);
    assert_eq!(go_to(&mut app, "level1.json"), ["-level", "-any", "+any", "+level"]);
    app.end_game();
    assert_eq!(take_log(&mut app), ["-level", "-any", "-game"]);
    assert!(app.managers().eq([("engine.time", true), ("app", true)]));
    let journal = app.world().resource::<Journal>().unwrap();
    let kinds: Vec<_> = journal.iter().map(|entry| &*entry.kind).collect();
    assert_eq!(kinds, ["@scene-loaded", "@scene-swapped", "@scene-swapped"]);
}

#[test]
fn actions_sources_and_the_resource_come_and_go_with_a_manager() {
    let (mut app, _) = app();
    go_to(&mut app, "level1.json");
    app.add_manager::<InLevels>();
    let state = |app: &mut App| {
        let (acts, world) = (app.dispatch("jump").is_ok(), app.world());
        (acts, world.try_value("lives").is_ok(), world.resource::<InLevels>().is_some())
    };
    assert_eq!(state(&mut app), (true, true, true));
    go_to(&mut app, "title.json");
    assert_eq!(state(&mut app), (false, false, false));
}

#[test]
fn reusing_a_name_disposes_the_old_manager_first() {
    let (mut app, _) = app();
    app.add_manager::<Everywhere>().enter_scene(CurrentScene::default()).add_manager::<Usurper>();
    assert!(app.remove_manager("any") && !app.remove_manager("any"));
    assert_eq!(take_log(&mut app), ["+any", "-any", "+any", "-any"]);
    assert!(app.world().resource::<Everywhere>().is_none());
}

#[test]
fn a_failed_init_is_reported_and_harms_nothing() {
    struct Broken;

    impl Manager for Broken {
        fn spec() -> ManagerSpec {
            ManagerSpec::new("broken").action("jump", says("broken jump"))
        }

        fn init(world: &mut World) -> Result<Self, Box<dyn Error>> {
            world.resource_or_default::<Actions>().raise("jump");
            assert!(world.swap_count() < 2, "out of luck");
            Err("no board".into())
        }

        fn dispose(&mut self, _: &mut World) -> SystemResult {
            unreachable!("it never started")
        }
    }

    let (mut app, _) = app();
    app.add_manager::<InLevels>().add_manager::<Broken>().add_manager::<Everywhere>();
    assert_eq!(go_to(&mut app, "level1.json"), ["+level", "+any"]);
    go_to(&mut app, "level2.json");
    app.dispatch("jump").unwrap();
    assert_eq!(take_log(&mut app), ["jump"]);
    let expected =
        ["manager `broken` failed: no board", "manager `broken` failed: it panicked: out of luck"];
    assert_eq!(warnings(&app), expected);
}

#[test]
fn dispose_sees_the_old_scene_and_runs_when_the_app_is_dropped() {
    struct Census;
    struct Counts(Arc<std::sync::Mutex<Vec<usize>>>);

    impl Manager for Census {
        fn spec() -> ManagerSpec {
            ManagerSpec::new("census")
        }

        fn init(_: &mut World) -> Result<Self, Box<dyn Error>> {
            Ok(Self)
        }

        fn dispose(&mut self, world: &mut World) -> SystemResult {
            world.resource::<Counts>().unwrap().0.lock().unwrap().push(world.entity_count());
            Ok(())
        }
    }

    let ((mut app, _), counts) = (app(), Arc::default());
    app.insert_resource(Counts(Arc::clone(&counts))).add_manager::<Census>();
    app.enter_scene(CurrentScene::default()).world_mut().spawn(());
    go_to(&mut app, "empty.json");
    drop(app);
    assert_eq!(*counts.lock().unwrap(), [1, 0]);
}

#[test]
fn time_is_counted_from_the_game_the_scene_and_marks() {
    let (mut app, _) = app();
    app.world_mut().resource_or_default::<Time>().set_tick_rate(4);
    ticks(&mut app, 1);
    go_to(&mut app, "title.json");
    ticks(&mut app, 4);
    app.world_mut().resource_or_default::<Time>().mark("gong");
    ticks(&mut app, 4);
    app.world_mut().resource_or_default::<Time>().scale = 0.0;
    go_to(&mut app, "level1.json");
    ticks(&mut app, 2);
    let read = |name| app.world().value(name).and_then(|value| value.as_f64());
    let sources = ["deltaTime", "timeSinceGameStart", "timeSinceSceneLoad"].map(read);
    assert_eq!(sources, [Some(0.25), Some(2.5), Some(0.5)]);
    assert_eq!([time(&app).since("gong"), time(&app).since("bell")], [Some(1.5), None]);
}

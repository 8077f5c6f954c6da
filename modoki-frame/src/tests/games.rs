use modoki_ecs::prelude::*;

use super::*;
use crate::{
    Frame, FramePriority, Manager, ManagerSpec, NamedValues, Priority, Role, Scope, Service, Store,
};

fn inventory(app: &App) -> String {
    let systems: Vec<_> = app.systems().collect();
    let actions: Vec<_> = app.actions().map(|spec| spec.name()).collect();
    let (managers, callbacks): (Vec<_>, Vec<_>) =
        (app.managers().collect(), app.frame_callbacks().collect());
    format!("{:?}", (systems, actions, managers, callbacks, app.world().value_names()))
}

#[test]
fn a_game_that_replaces_and_removes_engine_parts_leaves_them_as_they_were() {
    let (mut app, _) = app();
    app.add_system(Priority::GAME, logs("app").named("own").action("own.act", says("own")));
    app.add_frame_callback("draw", FramePriority::RENDER_2D, |it: &mut World, _: &Frame| {
        log(it, "draw")
    });
    let before = inventory(&app);
    for _ in 0..2 {
        app.begin_game(|app| {
            app.add_system(Priority::AUDIO, logs("game").named("engine.rotate3d"))
                .add_system(Priority::GAME, logs("extra").action("extra.act", || {}))
                .add_action("engine.quit", says("are you sure?"))
                .add_source("deltaTime", |_| 0)
                .add_store("score", 0_u32)
                .add_frame_callback("draw", FramePriority(99), |_: &mut World, _: &Frame| {});
            assert!(app.remove_system("own") && app.remove_manager("engine.time"));
        });
        app.step();
        app.dispatch("engine.quit").unwrap();
        assert!(app.dispatch("own.act").is_err());
        assert_eq!(take_log(&mut app), ["extra", "game", "are you sure?"]);
    }
    app.end_game();
    assert_eq!(inventory(&app), before);
    assert!(app.world().resource::<Store<u32>>().is_none());
    app.step();
    assert_eq!(take_log(&mut app), ["app", "draw"]);
}

#[test]
fn an_engine_system_that_a_game_made_fail_is_back_afterwards() {
    let (mut app, _) = app();
    let before = inventory(&app);
    app.begin_game(|app| _ = app.world_mut().remove_resource::<crate::Timers>());
    ticks(&mut app, 10);
    assert!(app.systems().all(|(name, _)| name != "engine.timers"));
    assert_eq!(inventory(app.end_game()), before);
}

#[test]
fn the_reset_hook_recovers_a_system_before_it_is_removed() {
    struct Divisor(u32);

    let (mut app, _) = app();
    app.begin_game(|app| {
        let divide = |divisor: Res<Divisor>| _ = std::hint::black_box(1 / divisor.0);
        app.insert_resource(Divisor(0)).add_system(Priority::GAME, divide.named("divide"));
        app.on_failure(|world, failure| {
            assert_eq!((failure.role, &*failure.name), (Role::System, "divide"));
            world.insert_resource(Divisor(1));
            log(world, "reset");
        });
    });
    ticks(&mut app, 20);
    assert!(app.systems().any(|(name, _)| name == "divide"));
    app.end_game().add_action("fail", || Err::<(), _>("no"));
    app.dispatch("fail").unwrap_err();
    assert_eq!(take_log(&mut app), ["reset"]);
    assert_eq!(warnings(&app).len(), 2, "{:?}", warnings(&app));
}

#[test]
fn a_service_that_a_test_put_there_stays() {
    type Greeter = dyn Fn() -> &'static str + Send;

    let (mut app, _) = app();
    app.replace_service::<Greeter>(Box::new(|| "fake"));
    app.begin_game(|app| _ = app.add_service::<Greeter>(|| Box::new(|| "real"))).end_game();
    assert_eq!(app.world().resource::<Service<Greeter>>().unwrap()(), "fake");
}

#[test]
fn shutting_down_disposes_the_games_managers_before_its_teardown_and_its_stores() {
    struct Saver<const FOR_APP: bool>;

    impl<const FOR_APP: bool> Manager for Saver<FOR_APP> {
        fn spec() -> ManagerSpec {
            let scope = if FOR_APP { Scope::App } else { Scope::Game };
            ManagerSpec::new(format!("{scope:?}")).scope(scope)
        }

        fn init(_: &mut World) -> Result<Self, Box<dyn std::error::Error>> {
            Ok(Self)
        }

        fn dispose(&mut self, world: &mut World) -> SystemResult {
            world.try_value("score")?;
            log(world, if FOR_APP { "app" } else { "game" });
            Ok(())
        }
    }

    let (mut app, _) = app();
    app.begin_game(|app| {
        app.add_store("score", 42_u32).add_manager::<Saver<true>>().add_manager::<Saver<false>>();
        app.on_teardown(|app| log(app.world_mut(), "teardown")).on_teardown(|_| panic!("oops"));
    });
    app.enter_scene(crate::CurrentScene::default()).shut_down();
    assert_eq!(take_log(&mut app), ["game", "app", "teardown"]);
    assert_eq!(warnings(&app), ["hook `teardown` failed: it panicked: oops"]);
}

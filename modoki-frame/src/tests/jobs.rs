use std::error::Error;
use std::sync::{Arc, mpsc};

use modoki_ecs::prelude::*;
use modoki_tasks::Pool;

use super::*;
use crate::{CurrentScene, Job, Jobs, Manager, ManagerSpec, Progress};

/// Four slices of work, which hold `token` while they last.
fn start(world: &mut World, token: Arc<()>) -> Job {
    let work = |progress: Progress| async move {
        for done in 1..4 {
            progress.report(f64::from(done) / 4.0).await;
        }
        drop(token);
        42
    };
    let deliver =
        |world: &mut World, answer: u32| log(world, if answer == 42 { "42" } else { "?" });
    world.resource_or_default::<Jobs>().spawn("think", work, deliver)
}

fn inline_app() -> App {
    let (mut app, _) = app();
    app.insert_resource(Jobs::with_pool(Pool::inline()));
    app
}

#[test]
fn an_inline_job_takes_a_slice_in_each_tick() {
    let mut app = inline_app();
    let job = start(app.world_mut(), Arc::default());
    let after_a_tick = |_| {
        app.tick();
        (job.progress(), job.is_finished(), take_log(&mut app).len())
    };
    let expected =
        [(0.25, false, 0), (0.5, false, 0), (0.75, false, 0), (1.0, true, 1), (1.0, true, 0)];
    assert_eq!([(); 5].map(after_a_tick), expected);
}

#[test]
fn a_job_runs_off_the_main_thread_and_delivers_only_at_a_boundary() {
    let (mut app, _) = app();
    let (main, (open, gate)) = (std::thread::current().id(), mpsc::channel());
    let work = move |_| async move { gate.recv().is_ok() && std::thread::current().id() != main };
    let deliver =
        |world: &mut World, elsewhere| log(world, if elsewhere { "worker" } else { "main" });
    app.world_mut().resource_or_default::<Jobs>().spawn("wait", work, deliver).detach();
    ticks(&mut app, 3);
    open.send(()).unwrap();
    while app.world().resource::<Jobs>().unwrap().work() {
        std::thread::yield_now();
    }
    assert_eq!(take_log(&mut app), [""; 0]);
    app.tick();
    assert_eq!(take_log(&mut app), ["worker"]);
}

#[test]
fn a_job_ends_with_its_handle_its_manager_or_the_game() {
    struct Opponent(#[expect(dead_code, reason = "holding it is the point")] Job);

    impl Manager for Opponent {
        fn spec() -> ManagerSpec {
            ManagerSpec::new("opponent").in_scenes(["board"])
        }

        fn init(world: &mut World) -> Result<Self, Box<dyn Error>> {
            let token = Arc::clone(world.resource().unwrap());
            Ok(Self(start(world, token)))
        }
    }

    let (mut app, token) = (inline_app(), Arc::new(()));
    app.insert_resource(Arc::clone(&token)).begin_game(|app| _ = app.add_manager::<Opponent>());
    app.enter_scene(CurrentScene::new("board"));
    let held = start(app.world_mut(), Arc::clone(&token));
    start(app.world_mut(), Arc::clone(&token)).detach();
    let running = |app: &App| app.world().resource::<Jobs>().unwrap().running().count();
    app.tick();
    assert_eq!(running(&app), 3);
    held.cancel();
    assert_eq!(running(&app), 2);
    app.enter_scene(CurrentScene::new("title"));
    assert_eq!(running(&app), 1);
    app.end_game();
    start(app.world_mut(), Arc::default()).detach();
    ticks(&mut app, 9);
    assert_eq!(take_log(&mut app), ["42"]);
    assert_eq!(Arc::strong_count(&token), 2, "the cancelled work has been dropped");
}

#[test]
fn a_job_that_panics_is_reported() {
    let mut app = inline_app();
    let work = |_| async { [1_u8].into_iter().find(|n| *n > 1).expect("no move") };
    let job = app
        .world_mut()
        .resource_or_default::<Jobs>()
        .spawn("think", work, |world, _| log(world, "delivered"));
    app.tick();
    assert!(job.is_finished() && take_log(&mut app).is_empty());
    assert_eq!(warnings(&app), ["job `think` failed: it panicked: no move"]);
}

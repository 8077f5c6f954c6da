use std::sync::Barrier;

use modoki::ecs::Value;
use modoki::gpu::{GpuError, Layer, LayerFrame};
use modoki::input::InputEvent;
use modoki::prelude::*;
use modoki::{Dump, EnginePlugin, MemoryPrefs, UiLayer};

use crate::forager::{Diary, Oracle, game};
use crate::support::Folder;

struct Rigged(u64);

impl Oracle for Rigged {
    fn luck(&self) -> u64 {
        self.0
    }
}

#[test]
fn a_harness_plays_a_scene_file() -> TestResult {
    let (project, prefs) = (Folder::for_forager(), MemoryPrefs::default());
    let game = game().project(project.path(""));
    let rig = |app: &mut App| _ = app.replace_service::<dyn Oracle>(Box::new(Rigged(7)));
    let mut test = Harness::builder(&game).prefs(&prefs).prepare(rig).start()?;
    test.hold("D")?.step(30)?.release("D")?.press("jump")?;
    assert_eq!(test.get::<Transform>("Player")?.position.x, 120.0);
    assert_eq!((test.journal("berry")[0].tick, test.value("jumpPrompt")?), (31, "Space".into()));
    test.dispatch("plan")?.wait_for_jobs()?;
    assert_eq!((test.tick_count(), test.resource::<Store<Diary>>()?.route), (33, 7));
    test.step_until(60, |test| Ok(test.entity("Berry").is_err()))?;
    assert_eq!(test.tick_count(), 61);
    drop(test);
    assert_eq!(Harness::builder(&game).prefs(&prefs).start()?.value("visits")?, 2.into());
    Ok(())
}

#[test]
fn a_harness_says_what_is_wrong() -> TestResult {
    let project = Folder::for_forager();
    let game = game().project(project.path("")).setup(|app| {
        let doomed = |time: Res<Time>| assert!(time.tick < 3, "too late");
        app.add_system(Priority::GAME, doomed.named("doomed"));
    });
    let mut test = Harness::new(&game)?;
    let errors = [
        test.press("jmup").map(drop),
        test.dispatch("forge").map(drop),
        test.get::<Rotate3D>("Player").map(drop),
        test.entity("Playr").map(drop),
        test.step_until(2, |_| Ok(false)).map(drop),
        test.step(9).map(drop),
    ];
    assert_eq!(
        errors.map(|error| error.unwrap_err().to_string()),
        [
            "unknown button `jmup`; did you mean `jump`?",
            "unknown action `forge`; did you mean `forage`?",
            "`Player` has no `Rotate3D`",
            "no entity is named `Playr`; did you mean `Player`?",
            "the condition does not hold after 2 ticks",
            "in tick 3, system `doomed` failed: it panicked: too late",
        ]
    );

    let mut test = Harness::builder(&game).allow_failures().start()?;
    test.set_axis("moveX", -1.0)?.step(30)?;
    assert!(test.app().systems().all(|(name, _)| name != "doomed"));
    assert_eq!(test.get::<Transform>("Player")?.position.x, 0.0);

    let mut test = Harness::new(&game.teardown(|_| panic!("untidy")))?;
    test.world().commands().run(|_| panic!("clumsy"));
    assert!(
        test.step(1).unwrap_err().to_string().ends_with("a command failed: it panicked: clumsy")
    );
    assert!(
        test.finish().unwrap_err().to_string().ends_with("`teardown` failed: it panicked: untidy")
    );
    Ok(())
}

#[test]
fn eight_apps_in_parallel_threads_give_what_each_gives_alone() {
    let project = Folder::for_forager();
    let play = |seed: u64, in_step: Option<&Barrier>| -> TestResult<String> {
        let game = game().project(project.path(""));
        let rig = |app: &mut App| _ = app.replace_service::<dyn Oracle>(Box::new(Rigged(seed)));
        let mut test = Harness::builder(&game).seed(seed).prepare(rig).start()?;
        for round in 0..40 {
            in_step.map(Barrier::wait);
            test.press(if round % 9 == seed { "aim" } else { "jump" })?;
            _ = test.app_mut().dispatch(format!("only.in.{seed}"));
        }
        Ok(serde_json::to_string(&Dump::of(test.world()))?)
    };
    let alone: Vec<_> = (1..=8).map(|seed| play(seed, None).unwrap()).collect();
    let barrier = Barrier::new(8);
    let together: Vec<_> = std::thread::scope(|scope| {
        let (play, barrier) = (&play, &barrier);
        let threads: Vec<_> =
            (1..=8).map(|seed| scope.spawn(move || play(seed, Some(barrier)))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap().unwrap()).collect()
    });
    assert_eq!(together, alone);
    assert_eq!(alone.iter().collect::<std::collections::BTreeSet<_>>().len(), 8);
}

/// Takes every key, and forages on Enter.
struct Menu;

impl Layer for Menu {
    fn name(&self) -> &str {
        "menu"
    }

    fn draw(&mut self, _: &World, _: &mut LayerFrame<'_>) -> Result<(), GpuError> {
        Ok(())
    }
}

impl UiLayer for Menu {
    fn input(&mut self, event: &InputEvent, world: &World, actions: &mut Actions) -> bool {
        if *event == InputEvent::key(Key::Enter, true) {
            actions.raise("forage");
        }
        world.value("screen") == Some(Value::from("menu"))
    }
}

#[test]
fn a_ui_layer_takes_input_but_never_a_release() -> TestResult {
    let project = Folder::for_forager();
    let mut test = Harness::new(&game().project(project.path("")).ui_layer(|| Menu))?;
    test.hold("D")?.step(1)?.app_mut().world_mut().set_value("screen", "menu")?;
    test.release("D")?.press("A")?.press("Space")?.press("Enter")?;
    assert_eq!(
        (test.get::<Transform>("Player")?.position.x, test.value("berries")?),
        (62.0, 1.into())
    );
    let layout = test.resource::<modoki::ui::UiLayout>()?;
    assert!(layout.rect(test.entity("Bar")?).is_none());
    assert!(test.app().systems().all(|(name, _)| !name.starts_with("engine.ui")));
    Ok(())
}

#[test]
fn ending_a_game_leaves_the_engine_as_it_was() {
    let parts = |app: &App| {
        let systems: Vec<_> = app.systems().map(|(name, _)| name.to_owned()).collect();
        (systems, app.actions().count(), app.managers().count(), app.world().value_names())
    };
    let mut app = App::new();
    let before = parts(app.add_plugin(EnginePlugin));
    let game = game().ui_layer(|| Menu).teardown(|app| {
        let berries = app.world().value("berries");
        app.insert_resource(berries);
    });
    game.install(&mut app);
    assert_ne!(parts(&app), before);
    app.end_game();
    assert_eq!(parts(&app), before);
    assert_eq!(app.world().resource(), Some(&Some(Value::from(0))));
}

#[test]
fn a_games_reset_hook_saves_a_failing_system() -> TestResult {
    let project = Folder::for_forager();
    let fragile = |diary: Res<Store<Diary>>| assert!(diary.berries < 1, "too full");
    let game = game()
        .project(project.path(""))
        .setup(move |app| _ = app.add_system(Priority::GAME, fragile.named("fragile")))
        .reset(|world, _| world.resource_or_default::<Store<Diary>>().berries = 0);
    let mut test = Harness::builder(&game).allow_failures().start()?;
    test.press("jump")?.step(20)?;
    assert_eq!((test.journal("@failure").len(), test.value("berries")?), (1, 0.into()));
    assert!(test.app().systems().any(|(name, _)| name == "fragile"));
    Ok(())
}

//! Plays the game's scenario files, and what a scenario cannot say.

use std::process::Command;

use modoki::MemoryPrefs;
use modoki::prelude::*;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// Runs the game's own program on its project.
fn succeeds(command: &str, flags: &[&str]) -> TestResult {
    let program = env!("CARGO_BIN_EXE_lantern");
    let output = Command::new(program).args([command, PROJECT]).args(flags).output()?;
    let said = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&said));
    Ok(())
}

fn level(name: &str) -> TestResult<Harness> {
    let mut test = Harness::builder(&lantern::game().project(PROJECT)).scene(name).start()?;
    test.step(2)?;
    Ok(test)
}

fn place(test: &Harness, entity: Entity) -> TestResult<DVec3> {
    Ok(test.world().world_position(entity)?)
}

/// Puts the hero this far above the first entity of that name, and returns where that is.
fn drop_on(test: &mut Harness, name: &str, height: f64) -> TestResult<DVec3> {
    let target = place(test, test.world().find_by_name(name).expect("the level has one"))?;
    let hero = test.entity("Hero")?;
    test.app_mut().world_mut().set_world_position(hero, target - DVec3::Y * height)?;
    Ok(target)
}

fn until_noted(test: &mut Harness, entry: &str) -> TestResult {
    test.step_until(300, |test| Ok(!test.journal(entry).is_empty())).map(drop)
}

#[test]
fn the_scenarios_pass() -> TestResult {
    succeeds("test", &[])
}

#[test]
fn the_files_are_sound_and_canonical() -> TestResult {
    succeeds("check", &["--deny-warnings"])?;
    succeeds("fmt", &["--check"])
}

#[test]
fn the_volume_and_the_best_score_survive_a_restart() -> TestResult {
    let (game, prefs) = (lantern::game().project(PROJECT), MemoryPrefs::default());
    let mut test = Harness::builder(&game).prefs(&prefs).start()?;
    assert_eq!(test.step(2)?.text("Best score")?, None);
    test.click("Open options")?.drag_to("Music volume", 40.0)?.click("Back")?.click("Play")?;
    test.hold("ArrowRight")?.step(90)?;
    test.finish()?;

    let mut test = Harness::builder(&game).prefs(&prefs).start()?;
    assert_eq!(test.step(2)?.text("Best score")?, Some("Best score 30"));
    assert_eq!(test.click("Open options")?.text("Music percent")?, Some("40%"));
    Ok(())
}

#[test]
fn a_beetle_can_be_landed_on_and_a_burr_cannot() -> TestResult {
    let mut test = level("wood")?;
    drop_on(&mut test, "Beetle", 45.0)?;
    until_noted(&mut test, "stomp")?;
    assert_eq!((test.value("run.score")?, test.value("run.hearts")?), (25.into(), 3.into()));

    drop_on(&mut test, "Burr", 45.0)?;
    until_noted(&mut test, "hurt")?;
    assert_eq!(test.step(30)?.value("run.hearts")?, 2.into());
    drop_on(&mut test, "Heart", 0.0)?;
    assert_eq!(test.step(3)?.value("run.hearts")?, 3.into());
    Ok(())
}

#[test]
fn a_fall_leads_back_to_the_last_lamp() -> TestResult {
    let mut test = level("wood")?;
    let lamp = drop_on(&mut test, "Lamp", 0.0)?;
    until_noted(test.hold("ArrowLeft")?, "hurt")?;
    test.release("ArrowLeft")?.step(60)?;
    assert!(place(&test, test.entity("Hero")?)?.distance(lamp) < 20.0);
    assert_eq!(test.value("run.hearts")?, 2.into());
    Ok(())
}

#[test]
fn a_tap_jumps_lower_than_a_hold() -> TestResult {
    let height = |held_for| -> TestResult<f64> {
        let mut test = level("meadow")?;
        let ground = test.get::<Transform>("Hero")?.position.y;
        test.hold("Space")?.step(held_for)?.release("Space")?;
        test.step_until(60, |it| Ok(it.get::<CharacterController2D>("Hero")?.vel_y >= 0.0))?;
        Ok(ground - test.get::<Transform>("Hero")?.position.y)
    };
    assert!(height(2)? < 60.0 && height(24)? > 125.0);
    Ok(())
}

#[test]
fn each_event_sounds_and_the_tune_plays_on_through_a_change_of_scene() -> TestResult {
    let mut test = Harness::new(&lantern::game().project(PROJECT))?;
    let started = |test: &Harness| {
        let phases = test.journal("@audio").into_iter().filter_map(|it| it.payload.get("phase"));
        phases.filter(|phase| phase.as_str() == Some("start")).count()
    };
    assert_eq!(started(test.step(2)?), 1, "the tune");
    assert_eq!(started(test.press("Enter")?.step(5)?), 2, "a click");
    assert_eq!(started(test.press("Space")?.step(60)?), 4, "a jump and a landing");
    Ok(())
}

#[test]
fn a_steady_tick_allocates_nothing_outside_the_solver() -> TestResult {
    let mut test = level("wood")?;
    let app = test.step(400)?.app_mut();
    // Rapier allocates a little whenever bodies move.
    assert!(app.remove_system("engine.physics2d"));
    app.step();
    let counted = allocation_counter::measure(|| (0..120).for_each(|_| app.step()));
    assert_eq!(counted.count_total, 0);
    Ok(())
}

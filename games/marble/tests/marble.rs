//! Plays the game as a player would, with no window.

#[path = "marble/bot.rs"]
mod bot;

use std::process::Command;

use modoki::MemoryPrefs;
use modoki::ecs::Record;
use modoki::prelude::*;

/// Runs the game's program on its project, and gives all that it printed.
fn program(arguments: &[&str]) -> TestResult<String> {
    let run = Command::new(env!("CARGO_BIN_EXE_marble"))
        .args(arguments)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()?;
    let printed = String::from_utf8([run.stdout, run.stderr].concat())?;
    assert!(run.status.success(), "{printed}");
    Ok(printed)
}

#[test]
fn the_scenarios_pass() -> TestResult {
    program(&["test"]).map(drop)
}

#[test]
fn the_files_are_sound_and_canonical() -> TestResult {
    program(&["check", ".", "--deny-warnings"])?;
    program(&["fmt", ".", "--check"]).map(drop)
}

#[test]
fn a_gamepad_wins_the_whole_game_which_replays_and_leaves_best_scores() -> TestResult {
    let recording = concat!(env!("CARGO_TARGET_TMPDIR"), "/marble-win.jsonl");
    let earlier = Record::from_iter([("bestScores", vec![10_u32, 90_000].to_value())]);
    let (game, prefs) = (marble::game(), MemoryPrefs::new(earlier));
    let mut test = Harness::builder(&game).prefs(&prefs).record(recording).start()?;
    test.step(1)?.press("PadSouth")?;
    let mut scores = Vec::new();
    for (level, is_record) in [(1, true), (2, false), (3, true)] {
        bot::roll_to_goal(test.step(30)?.press("PadSouth")?)?;
        test.step_until(120, |test| Ok(test.text("Won heading")?.is_some()))?;
        assert_eq!(test.value("round.level")?, level.into());
        assert_eq!(test.text("New best")?.is_some(), is_record);
        scores.push(test.text("Won score")?.map(str::to_owned));
        test.step(1)?.press("PadSouth")?;
    }
    assert_eq!(test.text("Logo")?, Some("MARBLE"));
    assert_eq!(test.journal("won").len(), 3);
    for kind in ["gem", "topple", "checkpoint", "spring"] {
        assert!(!test.journal(kind).is_empty(), "no {kind}");
    }
    assert_eq!(test.warnings(), [""; 0]);
    let replayed = format!("replayed {} ticks", test.tick_count());
    test.finish()?;
    assert!(program(&["--headless", "--replay", recording])?.contains(&replayed));

    let mut test = Harness::builder(&game).prefs(&prefs).start()?;
    assert_eq!(test.step(1)?.text("Morning Meadow best")?, scores[0].as_deref());
    assert_eq!(test.text("Sunset Mills best")?, Some("★ 90,000"));
    assert_eq!(test.text("Starlight Steps best")?, scores[2].as_deref());
    Ok(())
}

#[test]
fn the_options_survive_a_restart() -> TestResult {
    let (game, prefs) = (marble::game(), MemoryPrefs::default());
    let mut test = Harness::builder(&game).prefs(&prefs).start()?;
    test.click("Options")?.drag_to("Music", 35.0)?.click("Graphics")?.click("Back")?;
    test.finish()?;

    let mut test = Harness::builder(&game).prefs(&prefs).start()?;
    assert_eq!(test.click("Options")?.text("Music level")?, Some("35%"));
    assert_eq!(test.text("Graphics")?, Some("Graphics: plain"));
    test.click("Back")?.click("Sunset Mills")?.step(1)?;
    assert!(!test.get::<NprPostFx>("Sunset")?.enabled);
    test.press("Enter")?.click("Pause")?.click("Options")?.click("Graphics")?;
    assert!(test.get::<NprPostFx>("Sunset")?.enabled);
    Ok(())
}

#[test]
fn a_steady_tick_allocates_only_in_the_physics_solver() -> TestResult {
    let mut test = Harness::builder(&marble::game()).scene("meadow").start()?;
    // The clock's label changes every 60 ticks, so what follows falls between two changes.
    test.step(2)?.press("Enter")?.hold("KeyA")?.step(305)?;
    let app = test.app_mut();
    let count = |app: &mut App| {
        allocation_counter::measure(|| (0..20).for_each(|_| app.step())).count_total
    };
    assert!(count(app) > 0, "rapier allocates, and the counter counts");
    assert!(app.remove_system("engine.physics3d"));
    app.step();
    assert_eq!(count(app), 0);
    Ok(())
}

#[test]
#[ignore = "slow: run it after changing a level or the bot"]
fn the_bot_wins_whenever_it_sets_off() -> TestResult {
    for level in ["meadow", "mills", "stars"] {
        for delay in [2, 71, 149, 233] {
            let mut test = Harness::builder(&marble::game()).scene(level).start()?;
            bot::roll_to_goal(test.step(delay)?.press("PadSouth")?)?;
            let (falls, seconds) = (test.journal("fall").len(), test.value("round.seconds")?);
            println!("{level} after {delay} ticks: {falls} falls, {seconds} seconds left");
        }
    }
    Ok(())
}

//! How a level begins and ends.

use modoki::prelude::*;
use modoki::scene::Scene;

use crate::props::Firefly;
use crate::run::{MOST_HEARTS, Run, Stage};

const POINTS_FOR_A_HEART: u32 = 100;
/// Lets the last effect play, and keeps a late jump from pressing the dialog's button.
const SECONDS_BEFORE_OUTCOME: f64 = 1.4;

/// Makes its scene a level.
#[derive(Component, Clone, Default)]
struct Level {
    title: String,
    /// Without one, clearing this level wins the game.
    next: AssetRef<Scene>,
}

pub(crate) fn plugin(app: &mut App) {
    app.register::<Level>()
        .add_system(Priority::GAME - 10, begin)
        .add_action("level.end", end)
        .add_action("level.showOutcome", show_outcome)
        .add_action("level.next", go_on);
}

fn begin(
    levels: Query<&Level, Added<Level>>,
    fireflies: Query<&Firefly>,
    mut run: ResMut<Store<Run>>,
    mut journal: ResMut<Journal>,
) {
    for level in &levels {
        **run = Run {
            stage: Stage::Playing,
            level: level.title.clone(),
            hearts: MOST_HEARTS,
            fireflies: 0,
            fireflies_in_level: fireflies.iter().count(),
            score: run.banked,
            ..**run
        };
        journal.record("level", level.title.clone());
    }
}

/// The beacon is lit, or the last heart is gone.
fn end(mut run: ResMut<Store<Run>>, mut timers: ResMut<Timers>) {
    run.stage = Stage::Waiting;
    timers.after(SECONDS_BEFORE_OUTCOME, "level.showOutcome");
}

fn show_outcome(
    levels: Query<&Level>,
    mut run: ResMut<Store<Run>>,
    mut journal: ResMut<Journal>,
) -> SystemResult {
    let (stage, entry) = match run.hearts {
        0 => (Stage::Lost, "lost"),
        _ if levels.single()?.next.is_none() => (Stage::Won, "won"),
        _ => (Stage::Cleared, "cleared"),
    };
    run.stage = stage;
    run.score += run.hearts * POINTS_FOR_A_HEART;
    journal.record(entry, run.score);
    Ok(())
}

fn go_on(
    levels: Query<&Level>,
    mut run: ResMut<Store<Run>>,
    mut scenes: ResMut<Scenes>,
) -> SystemResult {
    scenes.replace(levels.single()?.next.guid().ok_or("this is the last level")?);
    run.banked = run.score;
    Ok(())
}

//! One try at a level: the opening, the clock, the pause and the result.

use modoki::input::InputEvent;
use modoki::prelude::*;

use crate::news::News;

const POINTS_A_SECOND: u32 = 10;
const POINTS_A_MARBLE: u32 = 100;
/// The clock is heard for this many last seconds.
const HURRY: u32 = 10;

pub(crate) fn plugin(app: &mut App) {
    app.register::<Level>()
        .add_store("round", Round::default())
        .add_system(Priority::GAME - 1, open)
        .add_system(Priority::GAME, pause_on_button)
        .add_action("level.start", start)
        .add_action("level.countDown", count_down)
        .add_action("level.pause", toggle_pause)
        .add_action("level.win", win)
        .add_action("level.lose", lose)
        .add_action("level.showResult", |mut round: ResMut<Store<Round>>| {
            round.shows_result = true
        });
}

/// Makes a scene a level.
#[derive(Component, Clone, Default)]
#[component(resource)]
struct Level {
    /// Its place in the game, from 1. Its best score is kept under this.
    number: usize,
    /// What the opening calls it.
    title: String,
    /// The time allowed.
    seconds: u32,
    /// The fall that loses the last of them ends the round.
    marbles: u32,
    /// What is switched off when play starts: the Director, with its camera and its title card.
    opening: EntityRef,
}

/// What the HUD and the menus show.
#[derive(FieldValue, Default)]
pub(crate) struct Round {
    pub(crate) stage: Stage,
    pub(crate) level: usize,
    title: String,
    pub(crate) seconds: u32,
    pub(crate) marbles: u32,
    pub(crate) gems: u32,
    pub(crate) gems_in_all: usize,
    pub(crate) score: u32,
    pub(crate) best: u32,
    pub(crate) is_record: bool,
    /// It comes a moment after the end, so that a late jump does not press its first button.
    shows_result: bool,
}

#[derive(FieldValue, Clone, Copy, Default, PartialEq)]
pub(crate) enum Stage {
    #[default]
    Opening,
    Playing,
    Paused,
    Won,
    Lost,
}

fn open(levels: Query<&Level, Added<Level>>, mut round: ResMut<Store<Round>>) {
    for &Level { number, ref title, seconds, marbles, .. } in &levels {
        **round =
            Round { level: number, title: title.clone(), seconds, marbles, ..Round::default() };
    }
}

/// Raised by the end of the opening, or by the button that skips it.
fn start(
    levels: Query<&Level>,
    mut round: ResMut<Store<Round>>,
    mut timers: ResMut<Timers>,
    mut news: EventWriter<News>,
    mut commands: Commands,
) -> SystemResult {
    if round.stage == Stage::Opening {
        if let Some(opening) = levels.single()?.opening.resolve(levels.hierarchy()) {
            commands.set_active(opening, false);
        }
        round.stage = Stage::Playing;
        timers.every(1.0, "level.countDown");
        news.send(News::Start);
    }
    Ok(())
}

fn count_down(
    mut round: ResMut<Store<Round>>,
    mut news: EventWriter<News>,
    mut actions: ResMut<Actions>,
) {
    round.seconds = round.seconds.saturating_sub(1);
    match round.seconds {
        0 => actions.raise("level.lose"),
        1..=HURRY => news.send(News::Hurry),
        _ => {}
    }
}

fn pause_on_button(
    levels: Query<&Level>,
    input: Res<Input>,
    round: Res<Store<Round>>,
    mut actions: ResMut<Actions>,
) {
    let has_left = round.stage == Stage::Playing && input.events().contains(&InputEvent::FocusLost);
    if (input.pressed("pause") || has_left) && !levels.is_empty() {
        actions.raise("level.pause");
    }
}

fn toggle_pause(
    mut round: ResMut<Store<Round>>,
    mut time: ResMut<Time>,
    mut news: EventWriter<News>,
) {
    let (stage, scale, what) = match round.stage {
        Stage::Playing => (Stage::Paused, 0.0, News::Pause),
        Stage::Paused => (Stage::Playing, 1.0, News::Resume),
        _ => return,
    };
    (round.stage, time.scale) = (stage, scale);
    news.send(what);
}

fn win(mut round: ResMut<Store<Round>>, mut timers: ResMut<Timers>, mut news: EventWriter<News>) {
    round.score += round.seconds * POINTS_A_SECOND + round.marbles * POINTS_A_MARBLE;
    round.stage = Stage::Won;
    timers.clear();
    timers.after(1.6, "level.showResult");
    news.send(News::Won);
}

fn lose(mut round: ResMut<Store<Round>>, mut timers: ResMut<Timers>, mut news: EventWriter<News>) {
    round.stage = Stage::Lost;
    timers.clear();
    timers.after(0.8, "level.showResult");
    news.send(News::Lost);
}

//! One go at the game: all that the HUD and the menus show.

use modoki::prelude::*;

pub(crate) const MOST_HEARTS: u32 = 3;
const BEST_SCORE: &str = "bestScore";

/// The store `run`.
#[derive(FieldValue, Default)]
pub(crate) struct Run {
    pub stage: Stage,
    /// The level's title.
    pub level: String,
    pub hearts: u32,
    pub fireflies: usize,
    pub fireflies_in_level: usize,
    pub score: u32,
    /// The score that the level began with, and that another try goes back to.
    pub banked: u32,
    pub best: u32,
}

/// How the level stands. Each outcome has a dialog that is bound to it.
#[derive(FieldValue, Clone, Copy, Default, PartialEq)]
pub(crate) enum Stage {
    /// There is no level, or its outcome is about to show.
    #[default]
    Waiting,
    Playing,
    Cleared,
    Won,
    Lost,
}

pub(crate) fn plugin(app: &mut App) {
    let best = app.world().resource::<Prefs>().and_then(|prefs| prefs.get(BEST_SCORE));
    app.add_store("run", Run { best: best.unwrap_or(0), ..Run::default() })
        .add_action("run.reset", reset)
        .add_projection(keep_best);
}

fn reset(mut run: ResMut<Store<Run>>) {
    **run = Run { best: run.best, ..Run::default() };
}

fn keep_best(mut run: ResMut<Store<Run>>, mut prefs: ResMut<Prefs>) {
    if run.score > run.best {
        run.best = run.score;
        prefs.set(BEST_SCORE, run.best);
    }
}

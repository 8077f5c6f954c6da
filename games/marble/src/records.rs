//! The best score of each level, kept in the player's prefs.

use modoki::prelude::*;

use crate::level::Round;
use crate::news::News;

const PREF: &str = "bestScores";

pub(crate) fn plugin(app: &mut App) {
    let best_scores = app.world_mut().resource_or_default::<Prefs>().get(PREF).unwrap_or_default();
    app.add_store("records", Records { best_scores }).add_system(Priority::GAME, keep_best);
}

/// What the title shows.
#[derive(FieldValue, Default)]
struct Records {
    /// In the order of the levels.
    best_scores: Vec<u32>,
}

fn keep_best(
    news: EventReader<News>,
    mut round: ResMut<Store<Round>>,
    mut records: ResMut<Store<Records>>,
    mut prefs: ResMut<Prefs>,
) {
    if news.iter().any(|news| *news == News::Won) {
        let (scores, index) = (&mut records.best_scores, round.level.saturating_sub(1));
        scores.resize(scores.len().max(index + 1), 0);
        round.is_record = round.score > scores[index];
        round.best = round.score.max(scores[index]);
        scores[index] = round.best;
        prefs.set(PREF, scores.clone());
    }
}

//! What happens in a round, as events. The journal, the records and the sound listen to them.

use modoki::ecs::Record;
use modoki::prelude::*;

use crate::level::Round;

pub(crate) fn plugin(app: &mut App) {
    app.add_system(Priority::GAME, write_journal);
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum News {
    Start,
    Pause,
    Resume,
    Hurry,
    Jump,
    Spring,
    Gem,
    Topple,
    Checkpoint,
    Fall,
    Won,
    Lost,
}

impl News {
    /// Its type in the journal, and its sound's cue.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Pause => "pause",
            Self::Resume => "resume",
            Self::Hurry => "hurry",
            Self::Jump => "jump",
            Self::Spring => "spring",
            Self::Gem => "gem",
            Self::Topple => "topple",
            Self::Checkpoint => "checkpoint",
            Self::Fall => "fall",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

fn write_journal(news: EventReader<News>, round: Res<Store<Round>>, mut journal: ResMut<Journal>) {
    for news in &news {
        let Round { level, score, gems, marbles, .. } = **round;
        let standing =
            [("level", level as u32), ("score", score), ("gems", gems), ("marbles", marbles)];
        journal.record(news.name(), Record::from_iter(standing));
    }
}

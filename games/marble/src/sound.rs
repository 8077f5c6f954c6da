//! When there is sound. Which sound it is, the prefabs `sounds` and `marble` say.

use modoki::prelude::*;

use crate::marble::Marble;
use crate::news::News;

/// The speed at which rolling and knocks are at their loudest.
const FAST: f64 = 9.0;

pub(crate) fn plugin(app: &mut App) {
    app.register::<Knock>()
        .add_system(Priority::GAME, cue_news)
        .add_system(Priority::GAME, rumble)
        .add_system(Priority::GAME, knock);
}

/// Sounds when its body runs into something.
#[derive(Component, Clone, Default)]
struct Knock {
    /// The harder the hit, the louder it plays.
    clip: AssetRef<AudioClip>,
}

fn cue_news(news: EventReader<News>, mut audio: ResMut<Audio>) {
    news.iter().for_each(|news| audio.cue(news.name()));
}

fn rumble(mut marbles: Query<(&Marble, Option<&RigidBody3D>, &mut AudioSource)>, time: Res<Time>) {
    for (marble, body, mut source) in &mut marbles {
        let rolling = body.filter(|_| marble.footing > 0.0 && time.scale > 0.0);
        let pace = rolling.map_or(0.0, |body| (body.velocity.length() / FAST).min(1.0));
        (source.volume, source.pitch) = (0.5 * pace, 0.7 + 0.8 * pace);
    }
}

fn knock(
    collisions: EventReader<Collision3D>,
    knocks: Query<&Knock>,
    mut audio: ResMut<Audio>,
) -> SystemResult {
    for hit in collisions.iter().filter_map(|it| it.seen_from_any(|entity| knocks.contains(entity)))
    {
        if let Some(contact) = hit.contact.filter(|contact| contact.speed > 1.5) {
            let sound = OneShot::new(&knocks.get(hit.this)?.clip);
            audio.play(sound.with_volume((contact.speed / FAST).min(1.0)));
        }
    }
    Ok(())
}

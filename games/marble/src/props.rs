//! Things that move. Those that only spin or swing need no code: they have a `Rotate3D` or an `Animator`.

use modoki::prelude::*;

use crate::level::{Round, Stage};
use crate::news::News;

/// What has fallen this far is out of sight.
const DEPTHS: f64 = -60.0;

pub(crate) fn plugin(app: &mut App) {
    app.register::<Ferry>()
        .register::<Skittle>()
        .add_system(Priority::GAME, set_sail)
        .add_system(Priority::GAME, topple)
        .add_system(Priority::GAME, clear_away);
}

/// Goes to and fro. With a kinematic body, it carries what is on it.
#[derive(Component, Clone, Default)]
struct Ferry {
    /// From where it stands to its other stop.
    trip: DVec3,
    /// How long the trip takes.
    seconds: f64,
    /// How long it waits at each stop.
    wait: f64,
}

/// Scores when it is knocked over.
#[derive(Component, Clone, Default)]
struct Skittle {
    /// What it adds to the score.
    points: u32,
}

fn set_sail(ferries: Query<(Entity, &Ferry), Added<Ferry>>, mut tweens: ResMut<Tweens>) {
    for (entity, ferry) in &ferries {
        let trip = Tween::move_by(ferry.trip, ferry.seconds).ease(Ease::SineInOut);
        // Played there and back, two halves of a wait meet at each stop.
        let half_wait = || Tween::wait(ferry.wait / 2.0);
        tweens.start(entity, half_wait().then(trip).then(half_wait()).yoyo().forever());
    }
}

fn topple(
    skittles: Query<(Entity, &Skittle, &Transform), Changed<Transform>>,
    mut round: ResMut<Store<Round>>,
    mut news: EventWriter<News>,
    mut commands: Commands,
) {
    for (entity, skittle, pose) in &skittles {
        if round.stage == Stage::Playing && pose.up().y < 0.5 {
            round.score += skittle.points;
            commands.remove::<Skittle>(entity);
            news.send(News::Topple);
        }
    }
}

fn clear_away(
    bodies: Query<(Entity, &Transform), (With<RigidBody3D>, Changed<Transform>)>,
    mut commands: Commands,
) {
    for (entity, pose) in &bodies {
        if pose.position.y < DEPTHS {
            commands.despawn(entity);
        }
    }
}

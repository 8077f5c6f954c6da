//! What hurts: thorns and enemies.

use modoki::prelude::*;

use crate::hero::Hero;
use crate::run::Run;

const BOUNCE_SPEED: f64 = 600.0;

/// Hurts the hero on touch. It needs a sensor.
#[derive(Component, Clone, Default)]
struct Hazard;

/// A hazard that the hero beats by coming down on it.
#[derive(Component, Clone, Default)]
struct Stompable {
    points: u32,
    effect: AssetRef<Prefab>,
}

pub(crate) fn plugin(app: &mut App) {
    app.register::<Hazard>().register::<Stompable>().add_system(Priority::GAME, touch);
}

/// Asks what touches now, since a hazard still hurts when the hero's safety runs out inside it.
fn touch(
    mut heroes: Query<(Entity, &mut CharacterController2D, &Transform), With<Hero>>,
    hazards: Query<(Entity, &Transform, Option<&Stompable>), With<Hazard>>,
    physics: Res<PhysicsWorld2D>,
    mut run: ResMut<Store<Run>>,
    mut journal: ResMut<Journal>,
    mut actions: ResMut<Actions>,
    mut commands: Commands,
) {
    let Ok((hero, mut body, hero_pose)) = heroes.single_mut() else { return };
    let is_falling = body.vel_y > 0.0 || body.landed;
    for (hazard, pose, stompable) in physics.touching(hero).filter_map(|it| hazards.get(it).ok()) {
        match stompable.filter(|_| is_falling && hero_pose.position.y < pose.position.y) {
            Some(enemy) => {
                body.vel_y = -BOUNCE_SPEED;
                run.score += enemy.points;
                journal.record("stomp", run.score);
                commands.spawn_prefab(&enemy.effect, None, *pose);
                commands.despawn(hazard);
            }
            None => actions.raise("hero.hurt"),
        }
    }
}

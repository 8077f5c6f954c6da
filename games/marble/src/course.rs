//! What the zones of a course do when the marble, their only occupant, rolls into them.

use modoki::prelude::*;

use crate::level::{Round, Stage};
use crate::marble::Marble;
use crate::news::News;

pub(crate) fn plugin(app: &mut App) {
    app.register::<Gem>()
        .register::<Spring>()
        .register::<Checkpoint>()
        .add_system(Priority::GAME, survey)
        .add_action("gem.collect", collect)
        .add_action("spring.launch", launch)
        .add_action("checkpoint.reach", reach_checkpoint)
        .add_action("abyss.fall", fall)
        .add_action("goal.reach", reach_goal);
}

/// Something to collect.
#[derive(Component, Clone, Default)]
struct Gem {
    /// What it adds to the score.
    points: u32,
    /// What it bursts into.
    sparkle: AssetRef<ParticleEffect>,
}

/// Throws the marble, the same way however it arrives.
#[derive(Component, Clone, Default)]
struct Spring {
    /// Along the spring's own axes.
    velocity: DVec3,
}

/// Where the marble returns to after a fall, once it has been here.
#[derive(Component, Clone, Default)]
struct Checkpoint {
    /// It runs up its pole.
    pennant: EntityRef,
}

fn survey(
    mut marbles: Query<(&mut Marble, &Transform), Added<Marble>>,
    gems: Query<&Gem>,
    mut round: ResMut<Store<Round>>,
) {
    for (mut marble, start) in &mut marbles {
        marble.home = start.position;
        round.gems_in_all = gems.iter().count();
    }
}

fn collect(
    action: Res<Action>,
    gems: Query<&Gem>,
    poses: Query<&Transform>,
    mut round: ResMut<Store<Round>>,
    mut news: EventWriter<News>,
    mut commands: Commands,
) -> SystemResult {
    let zone = Crossing::of(&action)?.this;
    let gem = gems.get(zone)?;
    commands.spawn((poses.world_pose(zone)?, ParticleEmitter::once(gem.sparkle.clone())));
    commands.despawn(zone);
    round.gems += 1;
    round.score += gem.points;
    news.send(News::Gem);
    Ok(())
}

fn launch(
    action: Res<Action>,
    springs: Query<&Spring>,
    poses: Query<&Transform>,
    mut physics: ResMut<PhysicsWorld3D>,
    mut actions: ResMut<Actions>,
    mut news: EventWriter<News>,
) -> SystemResult {
    let Crossing { this: zone, other: marble, .. } = Crossing::of(&action)?;
    physics.set_velocity(marble, poses.world_pose(zone)?.quat() * springs.get(zone)?.velocity);
    actions.raise(Action::new("particles.restart").with_target(zone));
    news.send(News::Spring);
    Ok(())
}

fn reach_checkpoint(
    action: Res<Action>,
    checkpoints: Query<&Checkpoint>,
    poses: Query<&Transform>,
    mut marbles: Query<&mut Marble>,
    mut tweens: ResMut<Tweens>,
    mut news: EventWriter<News>,
    mut commands: Commands,
) -> SystemResult {
    let Crossing { this: zone, other: marble, .. } = Crossing::of(&action)?;
    marbles.get_mut(marble)?.home = poses.world_position(zone)?;
    if let Some(pennant) = checkpoints.get(zone)?.pennant.resolve(poses.hierarchy()) {
        let hoist = Tween::move_by([0.0, 1.5, 0.0], 0.6).ease(Ease::BackOut);
        let blush = Tween::to(|tint: &mut Tint| &mut tint.color, Color::rgb(0xff4d40), 0.3);
        tweens.start(pennant, hoist.with(blush));
    }
    commands.remove::<OnZone3D>(zone);
    news.send(News::Checkpoint);
    Ok(())
}

fn fall(
    mut marbles: Query<(Entity, &Marble, &mut RigidBody3D)>,
    mut round: ResMut<Store<Round>>,
    mut physics: ResMut<PhysicsWorld3D>,
    mut actions: ResMut<Actions>,
    mut news: EventWriter<News>,
    mut commands: Commands,
) -> SystemResult {
    let (entity, marble, mut body) = marbles.single_mut()?;
    if round.stage == Stage::Playing {
        round.marbles = round.marbles.saturating_sub(1);
        news.send(News::Fall);
        if round.marbles > 0 {
            (body.velocity, body.angular_velocity) = (DVec3::ZERO, DVec3::ZERO);
            physics.teleport(entity, marble.home + DVec3::Y);
            return Ok(());
        }
        actions.raise("level.lose");
    }
    commands.set_active(entity, false);
    Ok(())
}

/// Draws the marble into the hoop, and lets the confetti fly.
fn reach_goal(
    action: Res<Action>,
    poses: Query<&Transform>,
    round: Res<Store<Round>>,
    mut tweens: ResMut<Tweens>,
    mut actions: ResMut<Actions>,
    mut commands: Commands,
) -> SystemResult {
    let Crossing { this: zone, other: marble, .. } = Crossing::of(&action)?;
    if round.stage == Stage::Playing {
        commands.remove::<(RigidBody3D, Collider3D)>(marble).insert(marble, Rotate3D::default());
        tweens.start(marble, Tween::move_to(poses.world_position(zone)?, 0.8).ease(Ease::BackOut));
        actions.raise(Action::new("particles.play").with_target(zone));
        actions.raise("level.win");
    }
    Ok(())
}

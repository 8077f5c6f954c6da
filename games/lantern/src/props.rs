//! What helps: pickups, mushrooms and lamps. Each has a sensor whose `OnCollision2D` names its action.

use modoki::prelude::*;

use crate::hero::Hero;
use crate::run::{MOST_HEARTS, Run};

/// Is taken on touch, by the action `pickup.take`.
#[derive(Component, Clone, Default)]
struct Pickup {
    points: u32,
    hearts: u32,
    effect: AssetRef<Prefab>,
}

/// A pickup that the HUD counts.
#[derive(Component, Clone, Default)]
pub(crate) struct Firefly;

/// Throws the hero up, by the action `spring.launch`.
#[derive(Component, Clone, Default)]
struct Spring {
    /// Pixels per second.
    #[field(range = 0.0..=2000.0)]
    speed: f64,
    effect: AssetRef<Prefab>,
}

/// A checkpoint, by the action `lamp.light`.
#[derive(Component, Clone, Default)]
struct Lamp {
    /// An entity that is switched off until then.
    flame: EntityRef,
    /// Whether it ends the level.
    is_beacon: bool,
    effect: AssetRef<Prefab>,
}

pub(crate) fn plugin(app: &mut App) {
    app.register::<Pickup>().register::<Firefly>().register::<Spring>().register::<Lamp>();
    app.add_action("pickup.take", take)
        .add_action("spring.launch", launch)
        .add_action("lamp.light", light);
}

fn take(
    action: Res<Action>,
    pickups: Query<(&Pickup, &Transform, Has<Firefly>)>,
    mut run: ResMut<Store<Run>>,
    mut journal: ResMut<Journal>,
    mut commands: Commands,
) -> SystemResult {
    let entity = Crossing::of(&action)?.this;
    let (pickup, pose, is_firefly) = pickups.get(entity)?;
    run.score += pickup.points;
    run.hearts = (run.hearts + pickup.hearts).min(MOST_HEARTS);
    run.fireflies += usize::from(is_firefly);
    journal.record("pickup", run.score);
    commands.spawn_prefab(&pickup.effect, None, *pose);
    commands.despawn(entity);
    Ok(())
}

fn launch(
    action: Res<Action>,
    mut springs: Query<(&Spring, &mut SpriteAnimator, &Transform)>,
    mut bodies: Query<&mut CharacterController2D>,
    mut commands: Commands,
) -> SystemResult {
    let Crossing { this, other, .. } = Crossing::of(&action)?;
    let (spring, mut animator, pose) = springs.get_mut(this)?;
    bodies.get_mut(other)?.vel_y = -spring.speed;
    animator.restart("bounce");
    commands.spawn_prefab(&spring.effect, None, *pose);
    Ok(())
}

fn light(
    action: Res<Action>,
    lamps: Query<(&Lamp, &Transform)>,
    mut heroes: Query<&mut Hero>,
    hierarchy: &Hierarchy,
    mut journal: ResMut<Journal>,
    mut actions: ResMut<Actions>,
    mut commands: Commands,
) -> SystemResult {
    let Crossing { this, other, .. } = Crossing::of(&action)?;
    let (lamp, pose) = lamps.get(this)?;
    let flame = lamp.flame.resolve(hierarchy).ok_or("the lamp has no flame")?;
    heroes.get_mut(other)?.checkpoint = pose.position;
    commands.set_active(flame, true).remove::<OnCollision2D>(this);
    commands.spawn_prefab(&lamp.effect, flame, None);
    journal.record("lamp", lamp.is_beacon);
    if lamp.is_beacon {
        actions.raise("level.end");
    }
    Ok(())
}

//! Wick. Running and jumping are the engine's `CharacterController2D`, tuned in the prefab.

use modoki::prelude::*;

use crate::haptics::Buzzer;
use crate::run::{Run, Stage};

const SECONDS_OF_SAFETY: f64 = 1.5;
const SECONDS_UNDER_WATER: f64 = 0.35;
const FLINCH_SPEED: f64 = 420.0;

/// The player's character.
#[derive(Component, Clone, Default)]
pub(crate) struct Hero {
    jump_effect: AssetRef<Prefab>,
    land_effect: AssetRef<Prefab>,
    hurt_effect: AssetRef<Prefab>,
    fall_effect: AssetRef<Prefab>,
    /// Plays when the last heart is gone.
    lose_effect: AssetRef<Prefab>,
    /// Where it comes back after a fall.
    #[field(runtime_only)]
    pub checkpoint: DVec3,
    /// For how many more seconds nothing can hurt it.
    #[field(runtime_only)]
    safe_for: f64,
}

pub(crate) fn plugin(app: &mut App) {
    app.register::<Hero>()
        .add_system(Priority::GAME, note_start)
        .add_system(Priority::GAME, steer)
        .add_system(Priority::GAME, recover)
        .add_system(Priority::LATE_UPDATE, raise_dust)
        .add_action("hero.hurt", hurt)
        .add_action("hero.fall", fall)
        .add_action("hero.return", return_to_checkpoint);
}

fn note_start(mut heroes: Query<(&mut Hero, &Transform), Added<Hero>>) {
    for (mut hero, pose) in &mut heroes {
        hero.checkpoint = pose.position;
    }
}

/// Adds to the controller's own reading of the input.
fn steer(
    mut heroes: Query<&mut CharacterController2D, With<Hero>>,
    input: Res<Input>,
    run: Res<Store<Run>>,
) {
    for mut body in &mut heroes {
        if run.stage == Stage::Playing {
            body.drop_through = input.axis("moveY") < -0.8;
        } else {
            (body.direction, body.jump) = (DVec2::ZERO, false);
        }
    }
}

fn raise_dust(
    heroes: Query<(&Hero, &CharacterController2D, &Transform), Active>,
    time: Res<Time>,
    mut commands: Commands,
) {
    // While the game is paused, the controller goes on telling of its last step.
    for (hero, body, pose) in heroes.iter().filter(|_| time.delta > 0.0) {
        if body.jumped {
            commands.spawn_prefab(&hero.jump_effect, None, *pose);
        } else if body.landed {
            commands.spawn_prefab(&hero.land_effect, None, *pose);
        }
    }
}

/// Blinks for as long as it is safe.
fn recover(mut heroes: Query<(&mut Hero, &mut Renderable2D)>, time: Res<Time>) {
    for (mut hero, mut look) in heroes.iter_mut().filter(|(hero, _)| hero.safe_for > 0.0) {
        hero.safe_for = (hero.safe_for - time.delta).max(0.0);
        look.opacity = if hero.safe_for % 0.2 > 0.1 { 0.3 } else { 1.0 };
    }
}

fn hurt(
    mut heroes: Query<(Entity, &mut Hero, &mut CharacterController2D, &Transform)>,
    mut run: ResMut<Store<Run>>,
    mut journal: ResMut<Journal>,
    mut actions: ResMut<Actions>,
    mut buzzer: Buzzer,
    mut commands: Commands,
) -> SystemResult {
    let (entity, mut hero, mut body, pose) = heroes.single_mut()?;
    if hero.safe_for > 0.0 || run.stage != Stage::Playing {
        return Ok(());
    }
    (hero.safe_for, body.vel_y) = (SECONDS_OF_SAFETY, -FLINCH_SPEED);
    run.hearts -= 1;
    journal.record("hurt", run.hearts);
    buzzer.buzz();
    commands.spawn_prefab(&hero.hurt_effect, None, *pose);
    if run.hearts == 0 {
        commands.spawn_prefab(&hero.lose_effect, None, *pose);
        commands.set_active(entity, false);
        actions.raise("level.end");
    }
    Ok(())
}

/// The water raises this. It costs a heart, and after a moment leads back to the last lamp.
fn fall(
    heroes: Query<(&Hero, &Transform)>,
    mut actions: ResMut<Actions>,
    mut timers: ResMut<Timers>,
    mut commands: Commands,
) -> SystemResult {
    let (hero, pose) = heroes.single()?;
    commands.spawn_prefab(&hero.fall_effect, None, *pose);
    actions.raise("hero.hurt");
    timers.after(SECONDS_UNDER_WATER, "hero.return");
    Ok(())
}

fn return_to_checkpoint(
    mut heroes: Query<(Entity, &Hero, &mut Transform), Active>,
    mut teleports: ResMut<Teleports>,
) {
    for (entity, hero, mut pose) in &mut heroes {
        pose.position = hero.checkpoint;
        teleports.add(entity);
    }
}

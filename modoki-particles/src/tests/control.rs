use modoki_ecs::ChildOf;
use modoki_frame::{Action, CurrentScene, Paused, Time};

use super::*;
use crate::__private::shown;

/// One particle a tick.
fn stream() -> ParticleEffect {
    still(0).with_emission(Emission::rate(60.0))
}

impl Rig {
    fn act(&mut self, action: impl Into<Action>) -> &mut Self {
        self.app.dispatch(action.into().with_target(self.entity)).unwrap();
        self
    }
}

#[test]
fn actions_play_pause_stop_and_restart() {
    let mut rig = Rig::new(stream());
    assert_eq!(rig.edit(|it| it.play_on_start = false).run(5).count(), 0);
    assert_eq!(rig.act("particles.play").run(5).count(), 5);
    assert_eq!(rig.act("particles.pause").run(5).count(), 5);
    assert_eq!(rig.act("particles.play").run(5).count(), 10);
    assert_eq!(rig.act("particles.stop").run(5).count(), 10);
    assert_eq!(rig.act(Action::new("particles.burst").with_payload(7)).run(5).count(), 17);
    assert_eq!(rig.act("particles.pause").act("particles.restart").run(2).count(), 2);
    assert_eq!(rig.act("particles.clear").run(1).count(), 1);
}

#[test]
fn a_wrong_target_warns_and_is_no_failure_of_the_game() {
    let mut rig = Rig::new(stream());
    let (rock, gone) = (rig.world().spawn(Named::new("Rock")), rig.world().spawn(()));
    rig.world().despawn(gone);
    for target in [rock, gone] {
        rig.app.dispatch(Action::new("particles.play").with_target(target)).unwrap();
    }
    assert!(rig.app.take_failure().is_none());
    assert_eq!(
        rig.warnings(),
        [r#"action `particles.play`: entity "Rock" has no ParticleEmitter"#]
    );
}

#[test]
fn playing_a_spent_effect_adds_a_cycle_unless_it_ends_a_pause() {
    let mut rig = Rig::new(still(5).with_looping(false));
    assert!(!rig.run(2).emitter().is_emitting() && !rig.emitter().is_finished());
    assert_eq!(rig.act("particles.pause").act("particles.play").run(2).count(), 5);
    assert_eq!(rig.act("particles.play").run(2).count(), 10);
}

#[test]
fn it_freezes_while_inactive_paused_or_at_time_scale_zero_but_not_while_hidden() {
    let mut rig = Rig::new(stream());
    let (entity, parent) = (rig.entity, rig.world().spawn(Transform::default()));
    rig.world().insert(entity, ChildOf(parent)).unwrap();
    let drawn = |rig: &Rig| shown(rig.app.world(), None, ParticleSpace::ThreeD).count();
    assert_eq!((rig.run(3).count(), drawn(&rig)), (3, 1));
    rig.world().set_active(parent, false).unwrap();
    assert_eq!((rig.run(3).count(), drawn(&rig)), (3, 0));
    rig.world().set_active(parent, true).unwrap();
    assert_eq!((rig.edit(|it| it.visible = false).run(3).count(), drawn(&rig)), (6, 0));
    rig.world().resource_mut::<Time>().unwrap().scale = 0.0;
    assert_eq!(rig.run(3).count(), 6);
    rig.world().resource_mut::<Time>().unwrap().scale = 1.0;
    rig.world().insert(entity, Paused).unwrap();
    assert_eq!(rig.run(3).count(), 6);
}

#[test]
fn a_one_shot_plays_one_cycle_and_goes_with_its_last_particle() {
    let lasts = |emitter: ParticleEmitter| {
        let mut rig = Rig::with_files([], emitter);
        let entity = rig.entity;
        (1..200).find(|_| !rig.run(1).app.world().contains(entity))
    };
    assert_eq!(lasts(ParticleEmitter::once(still(9).with_start_lifetime(0.51))), Some(31));
    let stream = stream().with_duration(1.0).with_start_lifetime(0.51);
    assert_eq!(lasts(ParticleEmitter::once(stream.clone())), Some(91));
    assert_eq!(lasts(ParticleEmitter::once(stream).with_play_on_start(false)), None);
    assert_eq!(lasts(ParticleEmitter::once(modoki_ecs::Guid::derive("missing"))), Some(2));
}

#[test]
fn particles_go_with_their_emitter_into_the_next_scene() {
    let mut rig = Rig::new(stream());
    let (entity, mut staged) = (rig.entity, rig.run(4).world().staging());
    rig.entity = rig.world().move_into(entity, &mut staged).unwrap();
    rig.app.swap_scene(staged, CurrentScene::default());
    assert_eq!(rig.run(1).count(), 5);
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let effect =
        ParticleEffect::default().with_trail(Trail::default()).with_noise(Noise::default());
    let mut rig = Rig::new(effect.with_world_space(true).with_collision(Obstacle::floor(0.0)));
    rig.run(5);
    assert_eq!(allocation_counter::measure(|| _ = rig.run(400)).count_total, 0);
    assert!(rig.count() > 80);
}

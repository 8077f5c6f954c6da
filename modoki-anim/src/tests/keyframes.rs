use modoki_frame::Paused;
use modoki_scene::mark_persistent;

use super::*;
use crate::{Animator, ClipEntry, ClipFinished, Keyframe, KeyframeClip};

fn animated<const N: usize>(rig: &mut Rig, clips: [(&str, KeyframeClip); N]) -> Entity {
    let animator = Animator::new(clips.map(|(name, clip)| ClipEntry::new(name, rig.add(clip))));
    let lamp = Lamp { bulbs: vec![Bulb::default(); 2], ..Lamp::default() };
    rig.world().spawn((Named::new("Hero"), Transform::default(), lamp, animator))
}

fn from_to(from: impl Into<f64>, to: impl Into<f64>) -> [Keyframe; 2] {
    [Keyframe::new(0.0, from).linear(), Keyframe::new(0.8, to)]
}

fn every_type() -> KeyframeClip {
    KeyframeClip::new(1.0)
        .with_track("", "Lamp", "color", from_to(0xff0000, 0x0000ff))
        .with_track("", "Lamp", "isLit", from_to(false, true))
        .with_track("", "Lamp", "mode", from_to(0, 1))
        .with_track("", "Lamp", "watts", from_to(0, 61))
        .with_track("", "Lamp", "bulbs.1.glow", from_to(0, 1))
        .with_track("", "Lamp", "bulbs.0.mode", from_to(1, 0))
}

#[test]
fn time_wraps_in_both_directions_and_an_entry_beats_the_animator() {
    let mut rig = Rig::new();
    let hero = animated(&mut rig, [("walk", slide("", 0.0, 10.0))]);
    rig.edit::<Animator>(hero).speed = 4.0;
    assert_eq!(rig.xs(hero), [4.0, 8.0, 2.0]);
    rig.edit::<Animator>(hero).clips[0].speed = Some(-3.0);
    assert_eq!(rig.xs(hero), [9.0, 6.0]);
    rig.edit::<Animator>(hero).clips[0].looping = Some(false);
    assert_eq!(rig.xs(hero), [3.0, 0.0, 0.0]);
}

#[test]
fn a_clip_that_does_not_loop_finishes_once_on_the_right_tick() {
    let mut rig = Rig::new();
    let hero = animated(&mut rig, [("open", slide("", 0.0, 10.0))]);
    rig.edit::<Animator>(hero).looping = false;
    let finished = ClipFinished { entity: hero, clip: "open".into() };
    assert_eq!(rig.tick(11).world().events::<ClipFinished>(), [finished]);
    assert_eq!(rig.tick(9).x(hero), 10.0);
    assert_eq!(rig.journal("@anim-finish", "clip"), [(10, "open".into())]);
}

#[test]
fn each_type_of_field_is_blended_in_its_own_way() {
    let mut rig = Rig::new();
    let hero = animated(&mut rig, [("all", every_type())]);
    let bulbs =
        vec![Bulb { glow: 0.0, mode: Mode::Blinking }, Bulb { glow: 0.25, mode: Mode::Steady }];
    let early = Lamp { color: Color::rgb(0xbf0040), watts: 15, bulbs, ..Lamp::default() };
    assert_eq!(*rig.tick(2).get::<Lamp>(hero), early);
    let late = rig.tick(6).get::<Lamp>(hero);
    assert_eq!((late.is_lit, &late.mode, late.watts), (true, &Mode::Blinking, 61));
    rig.assert_warnings(&[]);
}

#[test]
fn a_held_pose_is_written_but_counts_as_no_change() {
    let mut rig = Rig::new();
    let hero = animated(&mut rig, [("all", every_type())]);
    rig.tick(3).edit::<Animator>(hero).playing = false;
    let (held, before) = (rig.get::<Lamp>(hero).clone(), rig.world().checkpoint());
    rig.tick(3);
    assert!(!rig.world().changed_since::<Lamp>(before));
    assert!(!rig.world().changed_since::<Animator>(before));
    rig.edit::<Lamp>(hero).watts = 999;
    assert_eq!(*rig.tick(1).get::<Lamp>(hero), held);
}

#[test]
fn a_fade_blends_both_running_clips_and_turns_the_short_way() {
    let mut rig = Rig::new();
    let level = |value: f64| [Keyframe::new(0.0, value)];
    let walk = slide("", 0.0, 10.0).with_track("", "Transform", "ry", level(3.0));
    let walk = walk.with_track("", "Lamp", "isLit", level(0.0));
    let run = slide("", 100.0, 100.0).with_track("", "Transform", "ry", level(-3.0));
    let run = run.with_track("", "Lamp", "isLit", level(1.0));
    let hero = animated(
        &mut rig,
        [("walk", walk), ("run", run.with_track("", "Transform", "z", level(7.0)))],
    );
    rig.tick(3).edit::<Animator>(hero).fade_duration = 0.4;
    rig.edit::<Animator>(hero).play("run");

    assert_eq!(rig.xs(hero), [4.0 * 0.75 + 25.0]);
    let pose = *rig.get::<Transform>(hero);
    assert!(pose.rotation.y > 3.0 && pose.position.z == 7.0 && !rig.get::<Lamp>(hero).is_lit);
    assert_eq!(rig.xs(hero), [5.0 * 0.5 + 50.0, 6.0 * 0.25 + 75.0]);
    assert!(rig.get::<Lamp>(hero).is_lit);
    assert_eq!(rig.xs(hero), [100.0]);
    let animator = rig.get::<Animator>(hero);
    assert_eq!((&*animator.fade_from, &*animator.active_clip, animator.time), ("", "run", 0.4));
}

#[test]
fn a_target_is_followed_through_renames_moves_and_respawns() {
    let mut rig = Rig::new();
    let ship = animated(&mut rig, [("wave", slide("Hull/Flag", 0.0, 10.0))]);
    let hull = rig.child(ship, "Hull");
    let flag = rig.child(hull, "Flag");
    assert_eq!(rig.xs(flag), [1.0]);
    rig.world().set_name(flag, "Rag").unwrap();
    let second = rig.child(hull, "Flag");
    assert_eq!((rig.xs(second), rig.x(flag)), ([2.0], 1.0));
    rig.world().set_parent(hull, None).unwrap();
    assert_eq!(rig.xs(second), [2.0]);
    rig.world().set_parent(hull, ship).unwrap();
    rig.world().despawn(second);
    let third = rig.child(hull, "Flag");
    assert_eq!(rig.xs(third), [4.0]);
    rig.assert_warnings(&[r#"`Hull/Flag`, but entity "Hero" has no child `Hull`"#]);
}

#[test]
fn it_stands_still_while_inactive_paused_or_at_time_scale_0() {
    let mut rig = Rig::new();
    let hero = animated(&mut rig, [("walk", slide("", 0.0, 10.0))]);
    let parent = rig.world().spawn(());
    rig.world().set_parent(hero, parent).unwrap();
    rig.tick(1).world().set_active(parent, false).unwrap();
    rig.tick(3).world().set_active(parent, true).unwrap();
    rig.world().insert(hero, Paused).unwrap();
    rig.tick(3).world().remove::<Paused>(hero);
    rig.set_time_scale(0.0);
    rig.tick(3).set_time_scale(2.0);
    assert_eq!(rig.xs(hero), [3.0]);
}

#[test]
fn bad_tracks_warn_once_by_name_and_the_others_play() {
    let mut rig = Rig::new();
    let clip = slide("", 0.0, 10.0)
        .with_track("", "Lamp", "wats", from_to(0, 1))
        .with_track("", "Lamp", "bulbs.0.glo", from_to(0, 1))
        .with_track("", "Lamp", "bulbs.7.glow", from_to(0, 1))
        .with_track("", "Lamp", "label", from_to(0, 1))
        .with_track("", "Lamp", "watts", from_to(-90, -10))
        .with_track("", "Lmap", "watts", from_to(0, 1))
        .with_track("", "EntityAttributes", "sortOrder", from_to(0, 1))
        .with_track("", "Transform", "y", from_to(f64::NAN, 1))
        .with_track("Arm", "Lamp", "watts", from_to(0, 1));
    let hero = animated(&mut rig, [("walk", clip)]);
    rig.child(hero, "Arm");
    assert_eq!(rig.tick(5).get::<Transform>(hero), &Transform::from_xyz(5.0, 0.0, 0.0));
    rig.edit::<Animator>(hero).play("wakl");
    rig.tick(2).edit::<Animator>(hero).play("");
    rig.edit::<Animator>(hero).speed = f64::NAN;
    rig.tick(2).assert_warnings(&[
        r#"entity "Hero": Animator skips a track: unknown field `Lamp.wats`; did you mean `watts`?"#,
        "did you mean `bulbs.0.glow`?",
        "unknown field `Lamp.bulbs.7.glow`",
        "`Lamp.label` is not a number",
        "`Lamp.watts`: expected a whole number",
        "unknown component `Lmap`",
        "`EntityAttributes.sortOrder` cannot be animated",
        "`Transform.y` is not finite",
        r#"entity "Arm" has no Lamp"#,
        "has no clip `wakl`; did you mean `walk`?",
        "must be finite",
    ]);
}

#[test]
fn a_track_can_switch_an_entity() {
    let mut rig = Rig::new();
    let clip =
        KeyframeClip::new(1.0).with_track("Arm", "EntityAttributes", "isActive", from_to(0, 1));
    let hero = animated(&mut rig, [("blink", clip)]);
    let arm = rig.child(hero, "Arm");
    assert_eq!([1, 7].map(|ticks| rig.tick(ticks).world().is_active(arm)), [false, true]);
}

#[test]
fn the_actions_restart_and_toggle_every_kind_of_animator() {
    #[derive(Component, Clone, Default)]
    struct SkeletalAnimator {
        clip: String,
        time: f64,
        playing: bool,
    }

    let mut rig = Rig::new();
    rig.app.register::<SkeletalAnimator>();
    let hero = animated(&mut rig, [("walk", slide("", 0.0, 10.0))]);
    let fox = rig.world().spawn(SkeletalAnimator { time: 3.0, ..Default::default() });
    rig.tick(5);
    let play = |target| Action::new("engine.playClip").with_target(target);
    rig.app.dispatch(play(hero).with_payload("walk")).unwrap();
    rig.app.dispatch(play(fox).with_param("clip", "Run")).unwrap();
    rig.app.dispatch(play(hero).with_payload("wlk")).unwrap();
    assert_eq!(rig.xs(hero), [1.0]);
    let SkeletalAnimator { clip, time, playing } = rig.get(fox);
    assert_eq!((&**clip, *time, *playing), ("Run", 0.0, true));
    for target in [hero, fox] {
        rig.app.dispatch(Action::new("engine.toggleAnimator").with_target(target)).unwrap();
    }
    assert!(rig.xs(hero) == [1.0] && !rig.get::<SkeletalAnimator>(fox).playing);
    rig.assert_warnings(&["has no animator with a clip `wlk`; did you mean `walk`?"]);
}

#[test]
fn a_persistent_animator_misses_no_tick_at_a_swap() {
    let mut rig = Rig::new();
    let hero = animated(&mut rig, [("walk", slide("", 0.0, 10.0))]);
    mark_persistent(rig.world(), hero).unwrap();
    rig.tick(3).swap_scene();
    let hero = rig.tick(1).world().find_by_name("Hero").unwrap();
    assert_eq!((rig.x(hero), rig.xs(hero)), (4.0, [5.0]));
}

#[test]
fn steady_ticks_allocate_nothing_even_in_a_fade() {
    let mut rig = Rig::new();
    let hero = animated(&mut rig, [("one", every_type()), ("two", every_type())]);
    rig.tick(1).edit::<Animator>(hero).fade_duration = 100.0;
    rig.edit::<Animator>(hero).play("two");
    rig.assert_steady_ticks_allocate_nothing();
    assert_eq!(rig.get::<Animator>(hero).fade_from, "one");
}

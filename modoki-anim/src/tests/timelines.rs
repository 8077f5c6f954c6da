use modoki_scene::{Prefab, mark_persistent};

use super::*;
use crate::{Animator, ClipEntry, Director, OnSequence, SequenceEvent, SequencePhase, Timeline};

const PROP: (&str, &str) = (
    "prop.prefab.json",
    r#"{ "entities": [{ "localId": 1, "name": "Prop", "traits": { "Transform": { "y": 2 } } }] }"#,
);

fn directed(rig: &mut Rig, timeline: Timeline) -> Entity {
    let director = Director::new(rig.add(timeline));
    rig.world().spawn((Named::new("Director"), director))
}

fn abc() -> Timeline {
    Timeline::new(1.0).with_signal("", 1.0, "c").with_signal("", 0.0, "a").with_signal("", 0.3, "b")
}

fn props(rig: &mut Rig) -> usize {
    rig.world().hierarchy().find_all_by_name("Prop").count()
}

#[test]
fn each_signal_comes_once_on_its_tick_between_the_start_and_the_end() {
    let mut rig = Rig::new();
    let director = directed(&mut rig, abc());
    rig.world()
        .insert(director, OnSequence::default().with_on_start("c").with_on_end("a"))
        .unwrap();
    let end = SequenceEvent { director, phase: SequencePhase::End };
    assert_eq!(rig.tick(11).world().events::<SequenceEvent>(), [end]);
    assert_eq!(rig.tick(9).heard(), "c@1 a@1 b@3 c@10 a@10");
    assert_eq!(rig.journal("@sequence", "phase"), [(1, "start".into()), (10, "end".into())]);
    assert_eq!(rig.journal("@marker", "action").len(), 3);
    assert_eq!(rig.get::<Director>(director).time, 1.0);

    rig.app.dispatch(Action::new("engine.playTimeline").with_target(director)).unwrap();
    assert_eq!(rig.tick(3).heard(), "c@21 a@21 b@23");
}

#[test]
fn a_wrap_covers_both_ends_and_a_whole_lap_fires_everything_once() {
    let mut rig = Rig::new();
    let director = directed(&mut rig, abc());
    rig.edit::<Director>(director).looping = true;
    assert_eq!(rig.tick(13).heard(), "a@1 b@3 c@10 a@10 b@13");
    rig.edit::<Director>(director).speed = 35.0;
    assert_eq!(rig.tick(1).heard(), "c@14 a@14 b@14");
    assert!((rig.get::<Director>(director).time - 0.8).abs() < 1e-9);
    assert_eq!(rig.journal("@sequence", "phase").len(), 1);
}

#[test]
fn an_inactive_director_holds_its_playhead_and_resumes_there() {
    let mut rig = Rig::new();
    let director = directed(&mut rig, abc());
    rig.tick(2).world().set_active(director, false).unwrap();
    rig.tick(20).world().set_active(director, true).unwrap();
    rig.set_time_scale(0.0);
    rig.tick(5).set_time_scale(1.0);
    assert_eq!(rig.tick(2).heard(), "a@1 b@28");
}

#[test]
fn jumping_and_playing_backwards_set_the_stage_but_signal_nothing() {
    let mut rig = Rig::with_files(&[PROP]);
    let prop = rig.file::<Prefab>(PROP.0);
    let timeline = abc().with_activation("Lamp", 0.5..0.8).with_prefab("", 0.5..0.8, prop);
    let director = directed(&mut rig, timeline);
    let lamp = rig.child(director, "Lamp");
    let state = |rig: &mut Rig| (rig.world().is_active(lamp), props(rig));
    assert_eq!(state(rig.tick(1)), (false, 0));
    rig.edit::<Director>(director).time = 0.6;
    assert_eq!(state(rig.tick(1)), (true, 1));
    rig.edit::<Director>(director).speed = -1.0;
    assert_eq!(state(rig.tick(2)), (true, 1));
    assert_eq!(state(rig.tick(1)), (false, 0));
    assert_eq!(rig.tick(9).heard(), "a@1");
}

#[test]
fn a_keyframe_animator_is_posed_exactly_and_overlapping_blocks_blend() {
    let mut rig = Rig::new();
    let timeline = Timeline::new(3.0).with_clip("Gate", 0.2..1.2, "lift");
    let director = directed(&mut rig, timeline.with_clip("Gate", 0.8..1.8, "far"));
    let clips = [("lift", slide("", 0.0, 10.0)), ("far", slide("", 100.0, 110.0))];
    let animator = Animator::new(clips.map(|(name, clip)| ClipEntry::new(name, rig.add(clip))));
    let gate = rig.child(director, "Gate");
    rig.world().insert(gate, animator.with_playing(false).with_speed(5.0)).unwrap();
    assert_eq!(rig.xs(gate), [0.0, 0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    assert_eq!(rig.xs(gate), [7.0 * 0.75 + 101.0 * 0.25, 55.0, 9.0 * 0.25 + 103.0 * 0.75, 104.0]);
    assert_eq!(rig.tick(40).x(gate), 110.0, "the last pose holds, though the animator loops");
}

#[test]
fn control_blocks_open_and_close_in_every_lap_and_leak_nothing() {
    let mut rig = Rig::with_files(&[PROP]);
    let prop = rig.file::<Prefab>(PROP.0);
    let timeline = Timeline::new(1.0).with_particles("", 0.4..9.0).with_particles("", 0.2..0.4);
    let timeline = timeline.with_prefab("", 0.1..0.3, &prop).with_prefab("", 0.2.., &prop);
    let director = directed(&mut rig, timeline);
    rig.edit::<Director>(director).looping = true;
    let counts = [(); 12].map(|()| props(rig.tick(1)));
    assert_eq!(counts, [1, 2, 1, 1, 1, 1, 1, 1, 1, 0, 1, 2]);
    let heard = rig.heard().replace("particles.", "");
    assert_eq!(heard, "restart@2 pause@4 restart@4 pause@10 restart@12");
    rig.edit::<Director>(director).timeline = AssetRef::NONE;
    assert_eq!(props(rig.tick(1)), 0);
}

#[test]
fn a_subdirector_follows_its_parent_and_ends_with_its_block() {
    let mut rig = Rig::new();
    let timeline = Timeline::new(2.0).with_subdirector("Act", 0.5..1.0);
    let parent = directed(&mut rig, timeline.with_activation("Act", 0.5..1.0));
    let (act, own) = (rig.child(parent, "Act"), Director::new(rig.add(abc())));
    rig.world().insert(act, (own, OnSequence::default().with_on_end("a"))).unwrap();
    rig.edit::<Director>(parent).looping = true;
    assert_eq!(rig.tick(30).heard(), "a@5 b@8 a@10 a@25 b@28 a@30");
    assert_eq!(rig.get::<Director>(act).time, 0.5);
}

#[test]
fn subdirectors_nest_to_any_depth_and_never_multiply() {
    let mut rig = Rig::new();
    let doubled = Timeline::new(1.0).with_subdirector("Act", ..).with_subdirector("Act", ..);
    let director = Director::new(rig.add(doubled));
    let mut deepest = rig.world().spawn(director.clone());
    for _ in 0..2000 {
        deepest = rig.world().spawn((Named::new("Act"), ChildOf(deepest), director.clone()));
    }
    assert_eq!(rig.tick(2).get::<Director>(deepest).time, 0.2);
}

#[test]
fn what_cannot_work_warns_once_by_name_and_the_rest_plays() {
    let mut rig = Rig::new();
    let timeline = abc().with_activation("", 0.5..).with_subdirector("", ..);
    let timeline = timeline.with_subdirector("Lamp", ..).with_activation("Lmap", ..);
    let director = directed(&mut rig, timeline.with_clip("Lamp", .., "glow"));
    rig.child(director, "Lamp");
    assert_eq!(rig.tick(12).heard(), "a@1 b@3 c@10");
    rig.edit::<Director>(director).time = f64::NAN;
    rig.tick(2).assert_warnings(&[
        r#"entity "Director": Director skips an activation track for itself"#,
        "cannot be its own sub-director",
        r#"drives entity "Lamp", which has none"#,
        "has no child `Lmap`; did you mean `Lamp`?",
        "has no animator with a clip `glow`",
        "must be finite",
    ]);
}

#[test]
fn a_persistent_director_goes_on_and_still_owns_what_it_spawned() {
    let mut rig = Rig::with_files(&[PROP]);
    let prop = rig.file::<Prefab>(PROP.0);
    let director = directed(&mut rig, abc().with_prefab("", ..0.5, prop));
    mark_persistent(rig.world(), director).unwrap();
    rig.tick(2).swap_scene();
    assert_eq!([props(rig.tick(2)), props(rig.tick(1))], [1, 0]);
    assert_eq!(rig.heard(), "a@1 b@3");
}

#[test]
fn steady_ticks_allocate_nothing() {
    let mut rig = Rig::new();
    let timeline = Timeline::new(99.0).with_clip("Gate", .., "lift").with_activation("Gate", ..);
    let director = directed(&mut rig, timeline.with_subdirector("Gate", ..));
    let gate = rig.child(director, "Gate");
    let animator = Animator::new([ClipEntry::new("lift", rig.add(slide("", 0.0, 1.0)))]);
    let own = Director::new(rig.add(Timeline::new(99.0)));
    rig.world().insert(gate, (animator, own)).unwrap();
    rig.assert_steady_ticks_allocate_nothing();
}

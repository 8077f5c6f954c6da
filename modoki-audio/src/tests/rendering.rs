//! What is in the samples.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use modoki_frame::{NamedValues, PlayState};
use modoki_scene::mark_persistent;
use modoki_transform::glam::DVec3;

use super::*;
use crate::AudioListener;

fn humming(source: AudioSource) -> (Rig, Entity) {
    let mut rig = Rig::new();
    let source = source.with_clip(rig.tone(400.0, 0.25)).with_looping(true);
    let radio = rig.spawn(source);
    (rig, radio)
}

#[test]
fn pitch_and_volume_apply_live() {
    let (mut rig, radio) = humming(AudioSource::default());
    rig.listen(6).assert_has(400.0, [0.5; 2]).assert_has(600.0, [0.0; 2]);
    rig.source(radio).pitch = 1.5;
    rig.settled().assert_has(600.0, [0.5; 2]).assert_has(400.0, [0.0; 2]);
    (rig.source(radio).pitch, rig.source(radio).volume) = (0.5, 0.3);
    rig.settled().assert_has(200.0, [0.15; 2]);
}

#[test]
fn a_bus_multiplies_the_master_and_leaves_the_others_alone() {
    let (mut rig, radio) = humming(AudioSource::default().with_bus(Bus::Music));
    let beep = AudioSource::new(rig.tone(700.0, 0.1)).with_looping(true);
    rig.spawn(beep);
    rig.world().set_value("audioMusic", 50).unwrap();
    rig.listen(6).assert_has(400.0, [0.25; 2]).assert_has(700.0, [0.5; 2]);
    rig.dispatch(Action::new("audio.setBusVolume").with_param("bus", "master").with_payload(80));
    rig.audio().set_bus_gain(Bus::Sfx, 0.5);
    rig.settled().assert_has(400.0, [0.2; 2]).assert_has(700.0, [0.2; 2]);
    assert_eq!(rig.world().value("audioMasterPct"), Some("80%".into()));
    rig.source(radio).bus = Bus::Ui;
    rig.dispatch(
        Action::new("audio.setBusVolume").with_param("bus", "sfx").with_param("value", -5),
    );
    rig.settled().assert_has(400.0, [0.4; 2]).assert_has(700.0, [0.0; 2]);
    rig.dispatch("audio.toggleMute".into());
    assert!(rig.settled().is_silent());
}

#[test]
fn a_muted_game_starts_in_silence() {
    let (mut rig, _) = humming(AudioSource::default());
    rig.world().set_value("audioMuted", true).unwrap();
    assert!(rig.listen(3).is_silent());
}

#[test]
fn a_spatial_source_pans_at_equal_power_and_falls_off_inversely() {
    let source =
        AudioSource::default().with_spatial(true).with_ref_distance(2.0).with_max_distance(20.0);
    let (mut rig, radio) = humming(source);
    let middle = 0.5 * FRAC_1_SQRT_2;
    for (position, rolloff, expected) in [
        ([0.0, 0.0, 0.0], 1.0, [middle; 2]),
        ([0.0, 0.0, -2.0], 1.0, [middle; 2]),
        ([2.0, 0.0, 0.0], 1.0, [0.0, 0.5]),
        ([-8.0, 0.0, 0.0], 1.0, [0.125, 0.0]),
        ([0.0, 4.0, 0.0], 1.0, [middle / 2.0; 2]),
        ([0.0, 4.0, 0.0], 3.0, [middle / 4.0; 2]),
        ([0.0, 0.0, 900.0], 1.0, [middle / 10.0; 2]),
        ([1.2, 0.0, -1.6], 1.0, [0.5 * 0.2_f64.sqrt(), 0.5 * 0.8_f64.sqrt()]),
    ] {
        rig.world().insert(radio, Transform::from_position(position.into())).unwrap();
        rig.source(radio).rolloff = rolloff;
        rig.settled().assert_has(400.0, expected);
    }
}

#[test]
fn the_first_enabled_listener_hears_from_its_world_pose() {
    let (mut rig, _) = humming(AudioSource::default().with_spatial(true));
    rig.world().spawn((Transform::default(), AudioListener::default().with_enabled(false)));
    let head = rig.world().spawn(Transform::from_xyz(4.0, 0.0, 0.0));
    rig.world().spawn((ChildOf(head), Transform::default(), AudioListener::default()));
    rig.settled().assert_has(400.0, [0.125, 0.0]);
    rig.world().get_mut::<Transform>(head).unwrap().rotation.y = PI;
    rig.settled().assert_has(400.0, [0.0, 0.125]);

    let shot = OneShot::new(rig.tone(700.0, 1.0)).with_position(DVec3::new(6.0, 0.0, 0.0));
    rig.audio().play(shot);
    rig.listen(6).assert_has(700.0, [0.25, 0.0]);
}

#[test]
fn a_loop_has_no_seam_and_no_change_clicks() {
    let (mut rig, radio) = humming(AudioSource::default());
    let mut take = rig.listen(40);
    take.assert_has(400.0, [0.5; 2]);
    let changes: [fn(&mut AudioSource); _] = [
        |it| it.volume = 0.0,
        |it| it.volume = 1.0,
        |it| it.playing = false,
        |it| it.playing = true,
        |it| it.time = 0.1006,
    ];
    for change in changes {
        change(rig.source(radio));
        take.0.extend(rig.listen(4).0);
    }
    rig.world().despawn(radio);
    take.0.extend(rig.listen(2).0);
    // The sine itself moves by up to 0.105, and a cut would by up to 0.5.
    assert!(take.steepest() < 0.16, "{}", take.steepest());
    assert!(rig.listen(1).is_silent());
}

#[test]
fn a_change_of_clip_cuts_or_crossfades_at_equal_power() {
    let (mut rig, radio) = humming(AudioSource::default());
    let (low, high) = (rig.source(radio).clip.clone(), rig.tone(700.0, 0.5));
    rig.listen(5);
    rig.source(radio).clip = high;
    rig.settled().assert_has(700.0, [0.5; 2]).assert_has(400.0, [0.0; 2]);
    (rig.source(radio).clip, rig.source(radio).crossfade_sec) = (low, 1.0);
    rig.listen(27);
    let half = [0.5 * FRAC_1_SQRT_2; 2];
    rig.listen(6).assert_has(400.0, half).assert_has(700.0, half);
    rig.listen(27);
    rig.listen(6).assert_has(400.0, [0.5; 2]).assert_has(700.0, [0.0; 2]);
}

#[test]
fn every_kind_of_pause_is_silent_and_keeps_the_position() {
    let mut rig = Rig::new();
    let source = AudioSource::new(rig.ramp());
    let radio = rig.spawn(source);
    let assert_goes_on_to = |rig: &mut Rig, seconds: f64| {
        let (heard, time) = (rig.listen(6).last(), rig.source(radio).time);
        assert!(
            (heard - seconds).abs() < 1e-3 && (time + 1.0 / 60.0 - seconds).abs() < 1e-9,
            "{heard}, {time}"
        );
    };
    assert_goes_on_to(&mut rig, 0.1);
    rig.dispatch(Action::new("audio.pause").with_target(radio));
    assert!(rig.settled().is_silent());
    rig.dispatch(Action::new("audio.toggle").with_target(radio));
    assert_goes_on_to(&mut rig, 0.2);

    rig.world().set_active(radio, false).unwrap();
    assert!(rig.settled().is_silent());
    rig.world().set_active(radio, true).unwrap();
    assert_goes_on_to(&mut rig, 0.3);

    let hold = |rig: &mut Rig, state: PlayState| {
        rig.app.insert_resource(state).set_target_fps(0).start();
        assert!(rig.app.poll());
        rig.app.insert_resource(PlayState::Playing).stop();
        rig.output.render(0.05);
        assert!(Take(rig.output.render(0.05)).is_silent());
    };
    hold(&mut rig, PlayState::Paused);
    assert_goes_on_to(&mut rig, 0.4);
    hold(&mut rig, PlayState::Stopped);
    assert_goes_on_to(&mut rig, 0.1);
}

#[test]
fn an_output_that_comes_late_joins_in_where_the_ticks_have_got_to() {
    let mut rig = Rig::new();
    let source = AudioSource::new(rig.ramp());
    rig.spawn(source);
    (0..30).for_each(|_| rig.app.tick());
    rig.output = rig.audio().render_offline(RATE);
    assert!((rig.listen(6).last() - 0.6).abs() < 1e-3);
}

#[test]
fn a_swap_stops_sources_but_not_a_persistent_one_or_a_plain_one_shot() {
    let (mut rig, radio) = humming(AudioSource::default());
    mark_persistent(rig.world(), radio).unwrap();
    let (mortal, click) = (AudioSource::new(rig.tone(700.0, 9.0)), rig.tone(900.0, 9.0));
    rig.spawn(mortal.with_volume(0.2));
    rig.audio().play(OneShot::new(click).with_volume(0.2));
    rig.listen(6);
    rig.swap_scene();
    rig.listen(6).assert_has(400.0, [0.5; 2]);
    rig.listen(6)
        .assert_has(400.0, [0.5; 2])
        .assert_has(700.0, [0.0; 2])
        .assert_has(900.0, [0.1; 2]);
    assert_eq!(rig.journal(), "start@1 start@1 start@1 stop@7");
}

#[test]
fn numbers_that_make_no_sense_warn_by_name_and_never_reach_the_samples() {
    let source =
        AudioSource::default().with_volume(f64::NAN).with_pitch(f64::NAN).with_spatial(true);
    let (mut rig, radio) = humming(source.with_ref_distance(-1.0).with_crossfade_sec(f64::NAN));
    let noise = rig.add(AudioClip::mono(0, [f32::NAN; 900]));
    rig.audio().play(OneShot::new(&noise).with_position(DVec3::NAN).with_pitch(-1.0));
    let empty = rig.add(AudioClip::mono(8000, []));
    rig.spawn(AudioSource::new(empty).with_looping(true));
    rig.source(radio).time = f64::NAN;
    rig.settled().assert_has(400.0, [0.5 * FRAC_1_SQRT_2; 2]);
    rig.assert_warnings(&[
        r#"entity "Radio": AudioSource.volume must be from 0 to 16; 1 is used"#,
        "AudioSource.pitch",
        "AudioSource.refDistance",
        "a one-shot's pitch",
    ]);
}

//! What the simulation sees.

use modoki_frame::{StateHash, Time};

use super::*;
use crate::{AudioSettings, BankEntry, Playlist, SoundFinished};

#[test]
fn a_clip_ends_by_tick_count_whatever_the_time_scale() {
    let mut rig = Rig::new();
    let source = AudioSource::new(rig.tone(400.0, 1.0)).with_pitch(2.0);
    let entity = rig.spawn(source);
    rig.world().resource_or_default::<Time>().scale = 0.0;
    rig.listen(30);
    assert!(rig.source(entity).playing);
    rig.listen(2);
    assert_eq!(rig.world().events::<SoundFinished>(), [SoundFinished { entity }]);
    assert_eq!((rig.source(entity).playing, rig.source(entity).time), (false, 0.0));
    assert!(rig.listen(8).is_silent(), "autoplay is for once");
    rig.dispatch(Action::new("audio.play").with_target(entity));
    rig.listen(2);
    rig.dispatch(Action::new("audio.stop").with_target(entity));
    rig.listen(1);
    assert_eq!(rig.journal(), "start@1 end@31 start@41 stop@43");
}

#[test]
fn a_stop_in_the_tick_after_the_start_rewinds() {
    let mut rig = Rig::new();
    let source = AudioSource::new(rig.tone(400.0, 1.0));
    let entity = rig.spawn(source);
    rig.listen(1);
    rig.dispatch(Action::new("audio.stop").with_target(entity));
    rig.listen(2);
    assert_eq!(rig.source(entity).time, 0.0);
    rig.dispatch(Action::new("audio.play").with_target(entity));
    rig.listen(3);
    assert_eq!(rig.journal(), "start@1 stop@2 start@4");
}

#[test]
fn the_state_is_the_same_however_the_output_keeps_up() {
    let run = |seconds_a_tick: Option<f64>| {
        let mut rig = Rig::new();
        let bank = [0.1, 0.2, 0.3].map(|seconds| BankEntry::new("", rig.tone(400.0, seconds)));
        rig.spawn(AudioSource::default().with_clips(bank).with_playlist(Playlist::Shuffle));
        if seconds_a_tick.is_none() {
            rig.world().insert_resource(Audio::default());
        }
        for _ in 0..200 {
            rig.app.tick();
            rig.output.render(seconds_a_tick.unwrap_or(0.0));
        }
        (StateHash::of(rig.world()).value(), rig.journal())
    };
    let silent = run(None);
    assert!(silent.1.matches("end").count() > 10);
    assert_eq!([run(Some(0.0)), run(Some(0.05))], [silent.clone(), silent]);
}

#[test]
fn a_playlist_goes_round_and_starts_a_crossfade_before_the_end() {
    let mut rig = Rig::new();
    let bank = [400.0, 700.0].map(|hertz| BankEntry::new("", rig.tone(hertz, 0.5)));
    let source = AudioSource::default().with_clips(bank).with_playlist(Playlist::Sequential);
    rig.spawn(source.with_crossfade_sec(0.1));
    for hertz in [400.0, 700.0, 400.0] {
        rig.listen(12);
        rig.listen(12).assert_has(hertz, [0.5; 2]);
    }
    assert_eq!(rig.journal(), "start@1 end@25 start@25 end@49 start@49");
}

#[test]
fn beyond_the_limit_the_oldest_one_shot_makes_way() {
    let mut rig = Rig::new();
    let pitches = [300.0, 400.0, 500.0, 600.0, 700.0];
    for hertz in pitches {
        let sound = OneShot::new(rig.tone(hertz, 1.0)).with_volume(0.2);
        rig.audio().play(sound);
        rig.listen(1);
    }
    let take = rig.settled();
    pitches.iter().for_each(|hertz| {
        _ = take.assert_has(*hertz, [if *hertz == 300.0 { 0.0 } else { 0.1 }; 2])
    });
    assert_eq!(rig.audio().voice_count(), 4);
    rig.audio().stop_one_shots();
    assert!(rig.settled().is_silent());
}

#[test]
fn the_overall_limit_spares_loops_and_music_longest() {
    let mut rig = Rig::new();
    let source = AudioSource::new(rig.tone(400.0, 1.0));
    let sources = [
        source.clone().with_bus(Bus::Music),
        source.clone().with_looping(true),
        source.clone(),
        source,
    ];
    let entities = sources.map(|source| rig.spawn(source));
    for (limit, expected) in [
        (3, [true, true, false, true]),
        (2, [true, true, false, false]),
        (1, [true, false, false, false]),
    ] {
        let settings = rig.world().spawn(AudioSettings::default().with_voice_limit(limit));
        rig.listen(2);
        assert_eq!(entities.map(|entity| rig.source(entity).playing), expected);
        rig.world().despawn(settings);
    }
}

#[test]
fn a_cue_plays_each_active_source_that_waits_for_it() {
    let mut rig = Rig::new();
    for (hertz, cue, is_active) in
        [(300.0, "hit", true), (400.0, "hit", false), (500.0, "miss", true)]
    {
        let source = AudioSource::new(rig.tone(hertz, 1.0)).with_play_on_cue(cue).with_volume(0.5);
        let entity = rig.world().spawn(source);
        rig.world().set_active(entity, is_active).unwrap();
    }
    rig.dispatch(Action::new("audio.cue").with_payload("hit"));
    rig.listen(6)
        .assert_has(300.0, [0.25; 2])
        .assert_has(400.0, [0.0; 2])
        .assert_has(500.0, [0.0; 2]);
}

#[test]
fn actions_choose_clips_by_key_or_guid_and_explain_a_miss() {
    let mut rig = Rig::new();
    let [jazz, rock, ping] = [300.0, 400.0, 500.0].map(|hertz| rig.tone(hertz, 1.0));
    let bank = [BankEntry::new("jazz", jazz), BankEntry::new("rock", rock)];
    let radio = rig.spawn(AudioSource::default().with_clips(bank).with_volume(0.4));
    let rock = rig.world().spawn(Named::new("Rock"));
    let on = |name, target| Action::new(name).with_target(target);
    rig.dispatch(on("audio.setClip", radio).with_param("key", "jazz"));
    rig.dispatch(on("audio.playOneShot", radio).with_param("key", "rock"));
    rig.dispatch(
        on("audio.playOneShot", rock).with_param("clip", ping.to_value()).with_param("pitch", 2),
    );
    rig.listen(6)
        .assert_has(300.0, [0.2; 2])
        .assert_has(400.0, [0.2; 2])
        .assert_has(1000.0, [0.5; 2]);
    for seconds in [1.5, 0.0] {
        rig.dispatch(on("audio.toggleCrossfade", radio));
        assert_eq!(rig.source(radio).crossfade_sec, seconds);
    }
    rig.dispatch(on("audio.setClip", radio).with_param("key", "jaz"));
    rig.dispatch(on("audio.play", rock));
    rig.dispatch(on("audio.playOneShot", radio).with_param("bus", "musik"));
    rig.assert_warnings(&[
        r#"entity "Radio" has no clip with the key `jaz`; did you mean `jazz`?"#,
        r#"action `audio.play`: entity "Rock" has no AudioSource"#,
        "did you mean `music`?",
    ]);
}

#[test]
fn a_copy_of_a_playing_source_gets_a_voice_of_its_own() {
    let mut rig = Rig::new();
    let source = AudioSource::new(rig.tone(400.0, 1.0));
    let first = rig.spawn(source);
    rig.listen(3);
    let copy = rig.source(first).clone();
    rig.spawn(copy);
    rig.listen(3);
    assert_eq!((rig.audio().voice_count(), &*rig.journal()), (2, "start@1 start@4"));
}

#[test]
fn steady_ticks_allocate_nothing() {
    let mut rig = Rig::new();
    let source = AudioSource::new(rig.tone(400.0, 0.1)).with_looping(true).with_spatial(true);
    let radio = rig.spawn(source);
    rig.listen(5);
    let counted = allocation_counter::measure(|| {
        for _ in 0..100 {
            rig.world().get_mut::<Transform>(radio).unwrap().position.x += 0.1;
            rig.app.tick();
        }
    });
    assert_eq!(counted.count_total, 0);
}

/// Files leave defaults out, so a change here changes every scene.
#[test]
fn the_names_and_defaults_in_files_are_fixed() {
    let rig = Rig::new();
    let defaults = ["AudioSource", "AudioListener", "AudioSettings"].map(|name| {
        let fields = rig.app.world().registry().find(name).unwrap().create().read_all();
        Value::from(fields).to_string().replace('"', "")
    });
    let source = "{clip:,bus:sfx,volume:1,pitch:1,loop:false,autoplay:false,playOnCue:,spatial:false,\
        refDistance:1,maxDistance:50,rolloff:1,crossfadeSec:0,clips:[],playlist:off,playing:false,time:0}";
    let settings = "{sfxVoiceLimit:4,sfxStealFadeSec:0.01,voiceLimit:128}";
    assert_eq!(defaults, [source, "{enabled:true}", settings]);
}

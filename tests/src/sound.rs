//! Sound where it meets timelines, the UI, prefs and the window.

use modoki::MemoryPrefs;
use modoki::prelude::*;

use crate::support::Folder;
use crate::support::display::Display;

pub(crate) const TONE: &[u8] = include_bytes!("../../modoki-audio/src/tests/clips/tone.ogg");
pub(crate) const TONE_SIDECAR: &str = r#"{ "id": "00000000-0000-4000-8000-00000000000a" }"#;

fn project() -> Folder {
    let scene = r#"{ "entities": [
        { "name": "Intro", "traits": { "Director": { "timeline": "00000000-0000-4000-8000-00000000000b" } } },
        { "name": "Music", "traits": { "RenderableUI": true, "UIElement": { "elementType": "range" },
            "UIBinding": { "inputBinding": "audioMusic" } } }] }"#;
    let timeline = r#"{ "id": "00000000-0000-4000-8000-00000000000b", "tracks": [{ "type": "audio",
        "cues": [{ "t": 0.5, "clip": "00000000-0000-4000-8000-00000000000a", "bus": "music", "volume": 0.5 }] }] }"#;
    let folder = Folder::with(&[
        ("assets/scenes/main.scene.json", scene),
        ("assets/intro.timeline.json", timeline),
        ("assets/tone.ogg.meta.json", TONE_SIDECAR),
    ]);
    folder.write("assets/tone.ogg", TONE);
    folder
}

/// The root mean square on the left, in each of the next ticks.
fn loudness(test: &mut Harness, ticks: u32) -> Vec<f32> {
    let world = test.app_mut().world_mut();
    let mut speakers = world.resource_or_default::<Audio>().render_offline(48_000);
    let next = |_| {
        test.step(1).unwrap();
        let squares = speakers.render(1.0 / 60.0).into_iter().map(|[left, _]| left * left);
        (squares.sum::<f32>() / 800.0).sqrt()
    };
    (0..ticks).map(next).collect()
}

#[test]
fn a_slider_sets_a_bus_for_this_run_and_the_next_and_a_cue_is_heard_on_its_tick() -> TestResult {
    let (project, prefs) = (project(), MemoryPrefs::default());
    let game = Game::new("concert").project(project.path(""));
    let mut first = Harness::builder(&game).prefs(&prefs).start()?;
    first.step(1)?.drag_to("Music", 40.0)?;
    assert_eq!(first.value("audioMusicPct")?, "40%".into());
    first.finish()?;

    let mut second = Harness::builder(&game).prefs(&prefs).start()?;
    let heard = loudness(&mut second, 40);
    assert_eq!(heard.iter().position(|level| *level > 0.0), Some(29));
    let expected = 0.5 * std::f32::consts::FRAC_1_SQRT_2 * 0.5 * 0.4;
    assert!((heard[35] / expected - 1.0).abs() < 0.05, "{heard:?}");
    assert_eq!(second.warnings(), [""; 0]);
    Ok(())
}

#[test]
#[cfg(target_os = "linux")]
fn a_window_with_no_sound_runs_on_after_one_warning() {
    let (display, project) = (Display::start(), project());
    // With an empty configuration, ALSA knows no device.
    project.write("alsa.conf", "");
    let mut command = project.modoki("run . --size 200x120 --frames 5 --dump -");
    let printed =
        display.show(command.env("ALSA_CONFIG_PATH", project.path("alsa.conf"))).finish(0);
    let cause = "no output device";
    let about_sound = |line: &&str| line.contains("sound") || line.contains("ALSA");
    let lines: Vec<_> = printed.stderr.lines().filter(about_sound).collect();
    assert!(matches!(lines[..], [line] if line.contains(cause)), "{}", printed.stderr);
    assert!(printed.stdout.contains("@sequence"), "{}", printed.stdout);
}

#[test]
fn a_file_that_is_missing_or_undecodable_warns_once_and_names_its_first_user() -> TestResult {
    let scene = r#"{ "entities": [
        { "name": "Intro", "traits": { "Director": { "timeline": "00000000-0000-4000-8000-00000000000b" } } },
        { "name": "Idle", "traits": { "AudioSource": { "clip": "00000000-0000-4000-8000-00000000000a" } } },
        { "name": "Radio", "traits": { "AudioSource": { "clip": "00000000-0000-4000-8000-00000000000c", "autoplay": true } } },
        { "name": "Outro", "traits": { "Director": { "timeline": "00000000-0000-4000-8000-00000000000d" } } }] }"#;
    let project = project();
    project.write("assets/scenes/main.scene.json", scene);
    project.write("assets/tone.ogg", "no sound");
    let mut test = Harness::new(&Game::new("broken").project(project.path("")))?;
    let warnings = test.step(40)?.warnings();
    // `Idle` has the clip that the timeline of `Intro` has.
    assert_eq!(warnings.len(), 3, "{warnings:#?}");
    for name in ["Intro", "Radio", "Outro"] {
        let quoted = format!("entity \"{name}\"");
        let count = warnings.iter().filter(|warning| warning.contains(&quoted)).count();
        assert_eq!(count, 1, "{name} in {warnings:#?}");
    }
    Ok(())
}

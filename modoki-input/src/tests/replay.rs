use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

fn number() -> impl Strategy<Value = f64> {
    let odd = [f64::NAN, f64::INFINITY, f64::MIN, -0.0, 0.0, 5e-324];
    prop_oneof![4 => -1.2..1.2, 1 => any::<f64>(), 1 => select(odd.to_vec())]
}

fn event() -> impl Strategy<Value = InputEvent> {
    let keys = select([Key::Space, Key::W, Key::Backslash].to_vec());
    let controls = (keys, select(MouseButton::ALL), select(PadButton::ALL), select(PadAxis::ALL));
    let rest = (0..2_u8, select([0, 1, u64::MAX].to_vec()), any::<bool>(), number(), number());
    (0..20, controls, rest).prop_map(|(kind, (key, mouse, button, axis), (pad, id, down, x, y))| {
        match kind {
            0 => InputEvent::key(key, down),
            1 => InputEvent::KeyRepeat { key },
            2 => InputEvent::text("\"é\n😀"),
            3 => InputEvent::Compose {
                text: "aに".into(),
                cursor: down.then_some(1..(x * 5.0) as _),
            },
            4 => InputEvent::mouse_move(x, y),
            5 => InputEvent::MouseLeave,
            6 => InputEvent::mouse_button(mouse, down),
            7 => InputEvent::mouse_motion(x, y),
            8 => InputEvent::wheel(x, y),
            9 => InputEvent::touch_start(id, x, y),
            10 => InputEvent::touch_move(id, x, y),
            11 => InputEvent::TouchEnd { id },
            12 => InputEvent::TouchCancel { id },
            13 => InputEvent::PadConnected { pad },
            14 => InputEvent::PadDisconnected { pad },
            15 => pad_button(pad, button, down),
            16 => pad_axis(pad, axis, x),
            17 => InputEvent::button("jump", down),
            18 => InputEvent::axis("moveX", x),
            _ => InputEvent::FocusLost,
        }
    })
}

/// Plays each tick's events, and replays what it consumed by way of JSON.
fn assert_replays(ticks: Vec<Vec<InputEvent>>) {
    let (mut played, mut replayed) = (Rig::new(), Rig::new());
    for events in ticks {
        let input = played.tick(events);
        let json = serde_json::to_string(input.events()).unwrap();
        let again = replayed.tick(serde_json::from_str::<Vec<_>>(&json).unwrap());
        // `Debug` shows every field, and tells -0 from 0.
        assert_eq!(format!("{again:?}"), format!("{input:?}"));
        assert!(input.axis("moveX").abs() <= 1.0 && input.motion().is_finite());
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(3);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn what_a_tick_consumed_replays_to_the_same_input(
        ticks in prop::collection::vec(prop::collection::vec(event(), 0..30), 1..8),
    ) {
        assert_replays(ticks);
    }

    #[test]
    fn so_does_a_flood(events in prop::collection::vec(event(), 40), releases in 1000..2060_u64) {
        let flood = (2..releases).map(|id| InputEvent::TouchEnd { id });
        assert_replays(vec![flood.chain(events).collect()]);
    }
}

#[test]
fn stored_events_keep_their_spelling() {
    let events =
        [down(Key::W), InputEvent::mouse_move(3.0, 0.1), pad_axis(1, PadAxis::LeftY, -1.0)];
    let stored = r#"[["key","KeyW",true],["move",3,0.1],["padAxis",1,"PadLeftY",-1]]"#;
    assert_eq!(serde_json::to_string(&events).unwrap(), stored);
}

#[test]
fn a_malformed_event_says_what_is_wrong() {
    for (json, cause) in [
        (r#"{"key":"W"}"#, "expected an input event"),
        (r#"["whell",0,1]"#, "did you mean `wheel`?"),
        (r#"["key","Spaec",true]"#, "item 2 of a `key` event: unknown key `Spaec`"),
        (r#"["key","W"]"#, "found the end of the list"),
        (r#"["leave",1]"#, "has 1 items, not 2"),
        (r#"["plug",256]"#, "from 0 to 255"),
        (r#"["move",null,0]"#, "a finite number"),
    ] {
        let error = serde_json::from_str::<InputEvent>(json).unwrap_err().to_string();
        assert!(error.contains(cause), "{json}: {error}");
    }
}

use modoki_ecs::{FieldValue, Value};

use super::*;

fn configured(json: &str) -> (Bindings, Vec<String>) {
    let mut bindings = Bindings::default();
    let warnings = bindings.apply_config(&serde_json::from_str::<Value>(json).unwrap());
    (bindings, warnings)
}

#[test]
fn a_config_adds_replaces_and_removes_and_leaves_the_rest() {
    let (bindings, warnings) = configured(
        r#"{ "deadZone": 0.1, "axes": { "moveX": { "Q": -1, "PadRightX": 0.5 } },
             "buttons": { "fire": ["MouseLeft", "padnorth"], "jump": "J", "aim": null } }"#,
    );
    assert_eq!(warnings, [""; 0]);
    let mut expected = Bindings::default();
    expected.remove_button("aim");
    expected.remove_axis("moveX");
    expected.set_dead_zone(0.1).set_button("jump", [Key::J]);
    expected.bind_button("fire", MouseButton::Left).bind_button("fire", PadButton::North);
    expected.bind_axis("moveX", Key::Q, -1.0).bind_axis("moveX", PadAxis::RightX, 0.5);
    assert_eq!(bindings, expected);
}

#[test]
fn a_mistake_warns_with_its_place_and_leaves_the_game_playable() {
    for (json, warning) in [
        (
            r#"{"buttons":{"jump":["Spcae"]}}"#,
            "`input.buttons.jump`: unknown key or button `Spcae`",
        ),
        (r#"{"buttons":{"jump":["PadLeftX"]}}"#, "`PadLeftX` is an axis"),
        (r#"{"axes":{"moveX":{"KeyA":"left"}}}"#, "`input.axes.moveX.KeyA`: expected a number"),
        (r#"{"axes":{"moveX":["KeyA"]}}"#, "expected scales such as"),
        (r#"{"deadZone":1}"#, "from 0 to 0.95"),
        (r#"{"butons":{}}"#, "did you mean `buttons`?"),
        ("3", "`input`: expected an object"),
    ] {
        let (bindings, warnings) = configured(json);
        assert!(warnings.len() == 1 && warnings[0].contains(warning), "{json}: {warnings:?}");
        assert_eq!(bindings, Bindings::default(), "{json}");
    }
}

#[test]
fn bindings_of_every_control_can_be_saved_and_read_back() {
    let mut bindings = Bindings::default();
    let keys = Key::ALL.iter().map(|&it| Control::from(it));
    let mouse = MouseButton::ALL.iter().map(|&it| it.into());
    let pad = PadButton::ALL.iter().map(|&it| it.into());
    for control in keys.chain(mouse).chain(pad).chain([Control::WheelUp, Control::Touch]) {
        bindings.bind_button("all", control).bind_axis("all", control, 0.1);
    }
    PadAxis::ALL.iter().for_each(|&axis| _ = bindings.bind_axis("all", axis, -2.0));
    bindings.add_button("unbound").bind_axis("zoom", AxisSource::WheelY, 3.0);
    assert_eq!(Bindings::from_value(&bindings.to_value()).unwrap(), bindings);
}

use glam::{DVec2, dvec2};

use super::*;

#[test]
fn losing_focus_lets_go_of_everything_and_is_no_click() {
    let mut rig = Rig::new();
    let click = InputEvent::mouse_button(MouseButton::Left, true);
    let finger = InputEvent::touch_start(4, 1.0, 1.0);
    rig.tick([down(Key::Space), click, finger, pad_axis(0, PadAxis::LeftX, 1.0)]);
    let input = rig.tick([InputEvent::FocusLost]);
    assert_eq!((state(input, "jump"), input.axis("moveX")), (RELEASED, 0.0));
    assert!(input.raw_released(MouseButton::Left) && input.raw_released(Control::Touch));
    assert!(input.pointer().cancelled && input.touches()[0].cancelled);
}

#[test]
fn the_first_finger_owns_the_pointer_until_it_lifts() {
    let mut rig = Rig::new();
    rig.tick([InputEvent::touch_start(7, 10.0, 10.0), InputEvent::touch_start(2, 50.0, 50.0)]);
    let input = rig.tick([
        InputEvent::touch_move(2, 0.0, 0.0),
        InputEvent::touch_move(7, 13.0, 6.0),
        InputEvent::mouse_move(99.0, 99.0),
    ]);
    assert_eq!(input.pointer().drag(), dvec2(3.0, -4.0));
    assert_eq!(input.touches()[1].drag(), dvec2(-50.0, -50.0));

    let pointer = rig.tick([InputEvent::TouchEnd { id: 7 }]).pointer();
    assert!(pointer.released && !pointer.cancelled);
    assert_eq!((pointer.position, pointer.drag()), (dvec2(13.0, 6.0), DVec2::ZERO));
    let input = rig.tick([]);
    assert_eq!((input.touches().len(), input.pointer().held), (1, false));
}

#[test]
fn a_click_starts_where_the_button_went_down() {
    let mut rig = Rig::new();
    let press = InputEvent::mouse_button(MouseButton::Left, true);
    let input =
        rig.tick([InputEvent::mouse_move(5.0, 5.0), press, InputEvent::mouse_move(8.0, 9.0)]);
    assert_eq!(
        (input.pointer().origin, input.pointer().drag()),
        (dvec2(5.0, 5.0), dvec2(3.0, 4.0))
    );
    assert_eq!(rig.tick([InputEvent::MouseLeave]).mouse_position(), None);
}

#[test]
fn a_touchpad_presses_the_wheel_once_for_a_whole_notch() {
    let mut rig = Rig::new();
    let notches = [0.4, 0.4, 0.4, 0.4]
        .map(|part| rig.tick([InputEvent::wheel(0.0, part)]).raw_pressed(Control::WheelUp));
    assert_eq!(notches, [false, false, true, false]);
}

#[test]
fn text_and_repeats_last_a_tick_and_a_composition_until_it_ends() {
    let mut rig = Rig::new();
    let compose = InputEvent::Compose { text: "にほ".into(), cursor: Some(3..6) };
    assert_eq!(rig.tick([down(Key::Space), InputEvent::text("é"), compose]).text(), "é");
    let input = rig.tick([InputEvent::KeyRepeat { key: Key::Space }]);
    assert_eq!((input.text(), input.composition()), ("", "にほ"));
    assert_eq!((input.repeated(Key::Space), state(input, "jump")), (true, HELD));
    let inside_a_letter = InputEvent::Compose { text: "に".into(), cursor: Some(1..2) };
    assert_eq!(rig.tick([inside_a_letter]).composition_cursor(), None);
}

#[test]
fn the_dead_zone_is_round_and_sticks_rise_from_its_edge() {
    let mut rig = Rig::new();
    let mut stick = |x, y| {
        let moved = [pad_axis(0, PadAxis::LeftX, x), pad_axis(0, PadAxis::LeftY, y)];
        rig.tick(moved).vector("moveX", "moveY")
    };
    assert_eq!(stick(0.1, -0.1), DVec2::ZERO);
    assert!(stick(0.36, 0.48).abs_diff_eq(dvec2(0.3, 0.4), 1e-12));
    assert!(stick(0.1, 0.9).x > 0.09);
}

#[test]
fn a_trembling_trigger_presses_once() {
    let mut rig = Rig::new();
    let states = [0.45, 0.55, 0.45, 0.55, 0.3]
        .map(|pull| state(rig.tick([pad_axis(0, PadAxis::LeftPull, pull)]), "aim"));
    assert_eq!(states, [IDLE, PRESSED, HELD, HELD, RELEASED]);
}

#[test]
fn unplugging_a_pad_releases_only_its_own_buttons() {
    let mut rig = Rig::new();
    rig.tick([
        pad_button(0, PadButton::South, true),
        pad_button(0, PadButton::East, true),
        pad_axis(0, PadAxis::RightY, 1.0),
        pad_button(1, PadButton::East, true),
    ]);
    let input = rig.tick([InputEvent::PadDisconnected { pad: 0 }]);
    assert_eq!((state(input, "jump"), state(input, "cancel")), (RELEASED, HELD));
    assert_eq!(input.axis("lookY"), 0.0);
    assert!(input.pads()[0].released(PadButton::East) && !input.pads()[0].is_connected());
    assert_eq!(rig.tick([]).pads().iter().map(Pad::id).collect::<Vec<_>>(), [1]);
}

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use modoki_ecs::Res;
use modoki_frame::{ManualClock, PlayState, Priority};

use super::*;

#[test]
fn a_button_is_down_while_any_of_its_controls_is() {
    let mut rig = Rig::new();
    assert_eq!(state(rig.tick([down(Key::Enter)]), "confirm"), PRESSED);
    assert_eq!(state(rig.tick([down(Key::Space), up(Key::Enter)]), "confirm"), HELD);
    assert_eq!(state(rig.tick([up(Key::Space)]), "confirm"), RELEASED);
    assert_eq!(state(rig.tick([]), "confirm"), IDLE);
}

#[test]
fn a_tap_between_two_ticks_is_not_lost() {
    let mut rig = Rig::new();
    let input = rig.tick([down(Key::D), up(Key::D)]);
    assert_eq!((state(input, "navRight"), input.axis("moveX")), (TAPPED, 1.0));
    assert_eq!(rig.tick([]).axis("moveX"), 0.0);
}

fn count_jumps(app: &mut App, priority: Priority) -> Arc<AtomicU32> {
    let jumps = Arc::new(AtomicU32::new(0));
    let counter = Arc::clone(&jumps);
    app.add_system(priority, move |input: Res<Input>| {
        counter.fetch_add(input.pressed("jump").into(), Relaxed);
    });
    jumps
}

#[test]
fn one_tick_sees_a_press_whether_frames_run_none_or_three() {
    let clock = ManualClock::default();
    let mut rig = Rig { app: App::with_clock(clock.clone()) };
    rig.app.add_plugin(InputPlugin).set_target_fps(0).start();
    let jumps = count_jumps(&mut rig.app, Priority::GAME);
    rig.app.poll();
    rig.push([down(Key::Space), up(Key::Space)]);
    for (milliseconds, expected) in [(1, 0), (51, 1), (51, 1)] {
        clock.advance(Duration::from_millis(milliseconds));
        assert!(rig.app.poll());
        assert_eq!(jumps.load(Relaxed), expected);
    }
}

#[test]
fn paused_frames_do_not_see_the_last_press_again() {
    let mut rig = Rig::new();
    let jumps = count_jumps(&mut rig.app, Priority::PROJECTION);
    rig.tick([down(Key::Space)]);
    rig.app.insert_resource(PlayState::Paused);
    assert!(rig.tick([]).events().is_empty());
    assert_eq!(state(rig.tick([]), "jump"), HELD);
    assert_eq!(jumps.load(Relaxed), 1);
}

#[test]
fn axes_sum_and_clamp_and_a_diagonal_is_no_faster() {
    let mut rig = Rig::new();
    let input = rig.tick([down(Key::W), down(Key::ArrowUp), down(Key::D)]);
    assert_eq!([input.axis("moveX"), input.axis("moveY")], [1.0, 1.0]);
    assert!((input.vector("moveX", "moveY").length() - 1.0).abs() < 1e-12);
    assert_eq!(rig.tick([down(Key::A)]).axis("moveX"), 0.0);
}

#[test]
fn mouse_motion_passes_the_clamp_and_lasts_one_tick() {
    let mut rig = Rig::new();
    rig.bind(|it| it.bind_axis("lookX", AxisSource::MotionX, 0.5));
    let moves = [InputEvent::mouse_motion(6.0, 0.0), InputEvent::mouse_motion(4.0, 1.0)];
    assert_eq!(rig.tick(moves).axis("lookX"), 5.0);
    assert_eq!(rig.tick([]).axis("lookX"), 0.0);
}

#[test]
fn events_can_name_a_button_or_an_axis() {
    let mut rig = Rig::new();
    let input = rig.tick([InputEvent::button("jump", true), InputEvent::axis("moveX", -0.25)]);
    assert_eq!((state(input, "jump"), state(input, "confirm")), (PRESSED, IDLE));
    assert_eq!(rig.tick([]).axis("moveX"), -0.25);
    let input = rig.tick([InputEvent::FocusLost]);
    assert_eq!((state(input, "jump"), input.axis("moveX")), (RELEASED, 0.0));
}

#[test]
fn rebinding_to_a_held_key_is_no_press_and_keeps_the_pad() {
    let mut rig = Rig::new();
    let chosen = rig.tick([down(Key::J)]).raw_presses()[0];
    rig.bind(|it| it.rebind_button("jump", chosen));
    assert_eq!(state(rig.tick([]), "jump"), HELD);
    assert_eq!(state(rig.tick([up(Key::J), down(Key::Space)]), "jump"), RELEASED);
    assert_eq!(state(rig.tick([pad_button(0, PadButton::South, true)]), "jump"), PRESSED);
}

#[test]
fn prompts_follow_the_last_device_that_was_pressed() {
    let mut rig = Rig::new();
    for (event, prompt) in [
        (InputEvent::mouse_move(1.0, 1.0), ""),
        (down(Key::Q), "Enter"),
        (pad_axis(0, PadAxis::LeftX, 0.1), "Enter"),
        (pad_button(0, PadButton::North, true), "A"),
        (InputEvent::mouse_button(MouseButton::Left, true), "Click"),
        (InputEvent::touch_start(1, 0.0, 0.0), "Tap"),
    ] {
        assert_eq!(rig.tick([event]).prompt("confirm"), prompt);
    }
}

#[test]
fn an_unknown_name_warns_once_with_a_remedy() {
    let mut rig = Rig::new();
    rig.app.add_system(Priority::GAME, |input: Res<Input>| {
        assert!(!input.held("jupm") && !input.held("moveX"));
        assert_eq!(input.axis("throttle"), 0.0);
    });
    (0..3).for_each(|_| rig.app.tick());
    assert_eq!(
        rig.app.world().warnings().to_vec(),
        [
            "unknown input button `jupm`; did you mean `jump`?",
            "unknown input button `moveX`; it is an axis",
            "unknown input axis `throttle`; add it to `input.axes` in the project's config",
        ]
    );
}

#[test]
fn steady_play_allocates_nothing() {
    let mut rig = Rig::new();
    let mut play = || {
        rig.tick([
            down(Key::W),
            InputEvent::mouse_move(1.0, 2.0),
            pad_axis(0, PadAxis::LeftX, 0.9),
        ]);
        rig.tick([up(Key::W), InputEvent::wheel(0.0, 1.0), pad_axis(0, PadAxis::LeftX, 0.0)]);
    };
    (0..3).for_each(|_| play());
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
fn an_unbound_control_is_still_held_and_drives_nothing() {
    let mut rig = Rig::new();
    rig.bind(|it| {
        assert!(it.unbind_button("jump", Key::Space) && !it.unbind_button("jump", Key::Space));
        assert!(it.unbind_axis("moveX", Key::D) && !it.unbind_axis("moveX", Key::D));
        it
    });
    let input = rig.tick([Key::Space, Key::D].map(|key| InputEvent::key(key, true)));
    assert!(input.raw_held(Key::Space) && !input.raw_held(Key::A));
    assert_eq!((input.held("jump"), input.axis("moveX")), (false, 0.0));
}

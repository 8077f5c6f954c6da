use super::*;
use crate::queue::OVERFULL;

#[test]
fn motion_merges_but_not_across_a_press_or_a_flick() {
    let mut rig = Rig::new();
    let moves = || (0..500).map(|x| InputEvent::mouse_move(x.into(), 0.0));
    let input = rig.tick(moves().chain([down(Key::A)]).chain(moves()));
    let last = InputEvent::mouse_move(499.0, 0.0);
    assert_eq!(input.events(), [last.clone(), down(Key::A), last]);
    let flick = [0.9, 1.0, 0.0].map(|pull| pad_axis(0, PadAxis::LeftPull, pull));
    assert_eq!(state(rig.tick(flick), "aim"), TAPPED);
}

#[test]
fn numbers_that_are_not_finite_never_enter() {
    let mut rig = Rig::new();
    let input = rig.tick([
        InputEvent::mouse_move(f64::NAN, 1.0),
        InputEvent::wheel(0.0, f64::NEG_INFINITY),
        InputEvent::axis("moveX", f64::INFINITY),
        pad_axis(0, PadAxis::LeftX, 7.0),
    ]);
    assert_eq!(input.events(), [pad_axis(0, PadAxis::LeftX, 1.0)]);
}

#[test]
fn a_flooded_queue_stays_small_and_leaves_nothing_stuck() {
    for flood in [|_| InputEvent::text("a"), |id| InputEvent::TouchEnd { id }] as [fn(_) -> _; 2] {
        let mut rig = Rig::new();
        rig.tick([down(Key::Space)]);
        let input = rig.tick((0..5000).map(flood).chain([up(Key::Space)]));
        assert_eq!(state(input, "jump"), RELEASED);
        assert!(input.events().len() <= OVERFULL + 1);
    }
}

#[test]
fn a_gate_lets_go_and_what_was_pressed_behind_it_is_no_press() {
    let mut rig = Rig::new();
    rig.tick([down(Key::Space)]);
    rig.queue(|queue| queue.set_gated(true));
    let input = rig.tick([down(Key::P)]);
    assert_eq!((state(input, "jump"), state(input, "pause")), (RELEASED, IDLE));
    rig.queue(|queue| queue.set_gated(false));
    assert_eq!(state(rig.tick([down(Key::F)]), "aim"), PRESSED);
}

#[test]
fn presses_can_be_intercepted_but_not_releases() {
    let mut rig = Rig::new();
    rig.tick([down(Key::Space)]);
    rig.push([up(Key::Space), down(Key::P)]);
    rig.queue(|queue| queue.intercept(|_| true));
    let input = rig.tick([]);
    assert_eq!((state(input, "jump"), state(input, "pause")), (RELEASED, IDLE));
    assert_eq!(input.events(), [up(Key::Space), down(Key::P)]);
}

#[test]
fn clearing_forgets_what_waits() {
    let mut rig = Rig::new();
    rig.push([down(Key::Space)]);
    rig.queue(InputQueue::clear);
    assert_eq!(state(rig.tick([]), "jump"), IDLE);
}

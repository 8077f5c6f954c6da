use glam::dvec3;
use modoki_ecs::{EventReader, Query};
use modoki_frame::Priority;
use modoki_input::PointerEventKind::{self, *};
use modoki_input::{
    InputEvent, InputQueue, MouseButton, Pickable, PointerEvent, Recorder, Replay, RunStart,
};

use super::*;

const DOWN: InputEvent = InputEvent::mouse_button(MouseButton::Left, true);
const UP: InputEvent = InputEvent::mouse_button(MouseButton::Left, false);

fn at(x: f64, y: f64) -> InputEvent {
    InputEvent::mouse_move(x, y)
}

/// A button from 160 to 240 across and 60 to 140 down, under a label that is not pickable.
fn stage() -> (App, Entity) {
    let mut app = app();
    spawn(&mut app, Camera2D::default().with_zoom(2.0), 0.0, 0.0);
    let button = spawn(&mut app, (square(), Pickable::default()), 0.0, 0.0);
    spawn(&mut app, square(), 0.0, 0.0);
    app.tick();
    (app, button)
}

fn play<const N: usize>(app: &mut App, input: [InputEvent; N]) -> Vec<PointerEvent> {
    let mut queue = app.world_mut().resource_mut::<InputQueue>().unwrap();
    input.into_iter().for_each(|event| queue.push(event));
    app.tick();
    app.tick();
    app.world().events().to_vec()
}

#[track_caller]
fn assert_kinds<const N: usize>(app: &mut App, input: [InputEvent; N], kinds: &[PointerEventKind]) {
    assert_eq!(play(app, input).iter().map(|event| event.kind).collect::<Vec<_>>(), kinds);
}

#[test]
fn the_mouse_hovers_and_clicks() {
    let (mut app, _) = stage();
    assert_kinds(&mut app, [at(238.0, 100.0)], &[Enter]);
    assert_kinds(&mut app, [DOWN], &[Press]);
    assert_kinds(&mut app, [at(236.0, 100.0), UP], &[Release, Click]);
    assert_kinds(&mut app, [DOWN, UP], &[Press, Release, Click]);
    assert_kinds(&mut app, [DOWN], &[Press]);
    assert_kinds(&mut app, [UP, DOWN], &[Release, Click, Press]);
    assert_kinds(&mut app, [at(241.0, 100.0), UP], &[Leave, Release]);
    assert_kinds(&mut app, [DOWN], &[]);
    assert_kinds(&mut app, [at(238.0, 100.0), UP], &[Enter]);
}

#[test]
fn a_drag_reports_its_whole_way_in_world_units_and_is_no_click() {
    let (mut app, button) = stage();
    play(&mut app, [at(200.0, 100.0), DOWN]);
    assert_kinds(&mut app, [at(204.0, 100.0)], &[]);
    let [start, drag] = play(&mut app, [at(220.0, 110.0)])[..] else { panic!("two events") };
    assert_eq!((start.kind, start.entity, start.point), (DragStart, button, dvec3(0.0, 0.0, 0.0)));
    assert_eq!((drag.kind, drag.delta), (Drag, dvec3(10.0, 5.0, 0.0)));
    assert_eq!(play(&mut app, [at(224.0, 110.0)])[0].delta, dvec3(2.0, 0.0, 0.0));
    assert_kinds(&mut app, [UP], &[DragEnd, Release]);
}

#[test]
fn despawning_and_losing_focus_end_what_was_begun() {
    let (mut app, button) = stage();
    play(&mut app, [at(200.0, 100.0), DOWN]);
    let kinds: Vec<_> = play(&mut app, [InputEvent::FocusLost]).iter().map(|it| it.kind).collect();
    assert!(kinds.contains(&Release) && !kinds.contains(&Click), "{kinds:?}");

    play(&mut app, [at(200.0, 100.0), DOWN]);
    play(&mut app, [at(220.0, 100.0)]);
    app.world_mut().despawn(button);
    assert_kinds(&mut app, [], &[Leave, DragEnd, Release]);
    assert_kinds(&mut app, [UP], &[]);
}

#[test]
fn each_finger_has_its_own_entity() {
    let (mut app, button) = stage();
    let other = spawn(&mut app, (square(), Pickable::default()), 70.0, 0.0);
    app.tick();
    play(
        &mut app,
        [InputEvent::touch_start(1, 200.0, 100.0), InputEvent::touch_start(2, 340.0, 100.0)],
    );
    let events =
        play(&mut app, [InputEvent::touch_move(1, 340.0, 100.0), InputEvent::TouchEnd { id: 2 }]);
    let events: Vec<_> = events.iter().map(|it| (it.touch.unwrap(), it.entity, it.kind)).collect();
    let expected =
        [(1, button, DragStart), (1, button, Drag), (2, other, Release), (2, other, Click)];
    assert_eq!(events, expected);
}

#[test]
fn a_drag_repeats_in_a_replay() {
    let draggable = || {
        let mut app = app();
        spawn(&mut app, Camera2D::default().with_zoom(2.0), 0.0, 0.0);
        let button = spawn(&mut app, (square(), Pickable::default()), 0.0, 0.0);
        let follow = |events: EventReader<PointerEvent>, mut transforms: Query<&mut Transform>| {
            for event in &events {
                transforms.get_mut(event.entity).unwrap().position += event.delta;
            }
        };
        app.add_system(Priority::GAME, follow);
        (app, button)
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    let (mut played, _) = draggable();
    let start = RunStart::default().with_viewport(Viewport::new(400.0, 200.0));
    let recorder = Recorder::start(&mut played, &start, file.reopen().unwrap());
    played.tick();
    play(&mut played, [at(200.0, 100.0), DOWN]);
    play(&mut played, [at(260.0, 90.0), UP]);
    recorder.finish().unwrap();

    let (mut replayed, button) = draggable();
    let replay = Replay::open(std::io::BufReader::new(file)).unwrap();
    replay.attach(&mut replayed);
    (0..5).for_each(|_| replayed.tick());
    replay.finish().unwrap();
    assert_eq!(replayed.world().get::<Transform>(button).unwrap().position, dvec3(30.0, -5.0, 0.0));
}

use std::f64::consts::TAU;

use modoki_ecs::{ChildOf, World};
use modoki_transform::Transform;

use super::*;
use crate::{Axis, Frame, FramePriority, Paused, Priority, Rotate3D};

#[test]
fn ticks_follow_real_time_at_any_frame_rate() {
    for gaps in [&[4][..], &[50], &[3, 41, 7, 29]] {
        let (mut app, clock) = app();
        app.set_target_fps(0).start();
        app.poll();
        for &gap in gaps.iter().cycle().take(2000 * gaps.len() / gaps.iter().sum::<u64>() as usize)
        {
            clock.advance(ms(gap));
            app.poll();
        }
        assert_eq!(time(&app).tick, 1 + 120, "{gaps:?}");
        assert!((time(&app).elapsed - 121.0 / 60.0).abs() < 1e-12);
    }
}

#[test]
fn a_long_stall_is_dropped_and_drawing_follows_the_ticks() {
    let (mut app, clock) = app();
    app.add_system(Priority::GAME, logs("tick"));
    app.add_frame_callback("draw", FramePriority::RENDER_3D, |world: &mut World, _: &Frame| {
        world.resource_or_default::<Log>().0.push("draw");
    });
    app.start();
    app.poll();
    assert_eq!(take_log(&mut app), ["tick", "draw"]);
    clock.advance(ms(60_000));
    app.poll();
    assert_eq!(take_log(&mut app), [&["tick"; 6][..], &["draw"]].concat());
}

#[test]
fn a_scale_of_zero_stops_time_but_not_ticks_and_a_bad_one_counts_as_zero() {
    let (mut app, _) = app();
    for (scale, delta) in [(0.5, 0.5 / 60.0), (0.0, 0.0), (f64::NAN, 0.0), (-1.0, 0.0)] {
        app.world_mut().resource_or_default::<Time>().scale = scale;
        app.tick();
        assert_eq!(time(&app).delta, delta);
    }
    assert_eq!((time(&app).tick, time(&app).elapsed), (4, 0.5 / 60.0));
    assert_eq!(app.world().warnings().to_vec().len(), 1);
}

#[test]
fn a_scenes_time_component_sets_the_scale_once() {
    let (mut app, _) = app();
    let mut settings = app.world().registry().find("Time").unwrap().create();
    settings.write("timeScale", &2.0.into()).unwrap();
    app.world_mut().spawn_dynamic([settings]);
    app.tick();
    assert_eq!(time(&app).delta, 2.0 / 60.0);
    app.world_mut().resource_or_default::<Time>().scale = 0.0;
    app.tick();
    assert_eq!(time(&app).delta, 0.0);
}

#[test]
fn a_spinner_turns_and_wraps_unless_it_is_paused_or_inactive() {
    let (mut app, _) = app();
    let spinner = (Transform::default(), Rotate3D::default().with_axis(Axis::X).with_speed(-7.0));
    let world = app.world_mut();
    let paused = world.spawn((spinner, Paused));
    let child_of_paused = world.spawn((spinner, ChildOf(paused)));
    let off = world.spawn(());
    let child_of_off = world.spawn((spinner, ChildOf(off)));
    world.set_active(off, false).unwrap();
    (0..60).for_each(|_| app.tick());
    let angle = |entity| app.world().get::<Transform>(entity).unwrap().rotation.x;
    assert!((angle(child_of_paused) - (TAU - 7.0)).abs() < 1e-12);
    assert_eq!([angle(paused), angle(child_of_off)], [0.0; 2]);
}

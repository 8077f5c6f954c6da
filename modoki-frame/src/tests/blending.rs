use std::cell::RefCell;
use std::rc::Rc;

use modoki_ecs::{ChildOf, Entity, Query};
use modoki_transform::__private::BlendedPoses;
use modoki_transform::glam::{DAffine3, DVec3};
use modoki_transform::{Teleports, Transform};

use super::*;
use crate::{Frame, FramePriority, PlayState, Priority};

/// A parent that moves 10 along x in each tick, and the pose at which its child is drawn.
struct Walk {
    app: App,
    clock: ManualClock,
    parent: Entity,
    drawn: Rc<RefCell<DAffine3>>,
}

impl Walk {
    fn new() -> Self {
        let (mut app, clock) = app();
        let parent = app.world_mut().spawn(Transform::default());
        let child = app.world_mut().spawn((Transform::default(), ChildOf(parent)));
        app.add_system(Priority::GAME, move |mut transforms: Query<&mut Transform>| {
            transforms.get_mut(parent).unwrap().position.x += 10.0;
        });
        let drawn = Rc::new(RefCell::new(DAffine3::ZERO));
        let seen = Rc::clone(&drawn);
        app.add_frame_callback("draw", FramePriority::RENDER_2D, move |world, frame: &Frame| {
            seen.replace(BlendedPoses::new(world, frame.tick_fraction).get(child).unwrap());
        });
        app.set_target_fps(0).start();
        Self { app, clock, parent, drawn }
    }

    #[track_caller]
    fn assert_drawn_after(&mut self, ticks: f64, x: f64) {
        self.clock.advance(time(&self.app).step_duration().mul_f64(ticks));
        assert!(self.app.poll());
        let drawn = self.drawn.borrow().translation.x;
        assert!((drawn - x).abs() < 1e-3, "drawn at {drawn}, not {x}");
    }
}

#[test]
fn a_frame_shows_the_last_two_ticks_however_many_it_ran() {
    let mut walk = Walk::new();
    for (ticks, x) in [(0.0, 10.0), (1.25, 12.5), (0.5, 17.5), (3.0, 47.5), (0.5, 52.5)] {
        walk.assert_drawn_after(ticks, x);
    }
}

#[test]
fn a_teleport_takes_the_subtree_along_for_one_tick() {
    let mut walk = Walk::new();
    walk.assert_drawn_after(0.0, 10.0);
    let world = walk.app.world_mut();
    world.get_mut::<Transform>(walk.parent).unwrap().position.x = 1000.0;
    world.resource_mut::<Teleports>().unwrap().add(walk.parent);
    walk.assert_drawn_after(1.5, 1010.0);
    walk.assert_drawn_after(1.0, 1015.0);
}

#[test]
fn steps_and_pauses_show_the_last_tick_and_resuming_does_not_go_back() {
    let mut walk = Walk::new();
    walk.assert_drawn_after(0.0, 10.0);
    walk.assert_drawn_after(1.5, 15.0);
    walk.app.insert_resource(PlayState::Paused);
    walk.assert_drawn_after(1.0, 20.0);
    walk.app.insert_resource(PlayState::Playing);
    walk.assert_drawn_after(0.5, 20.0);
    walk.app.step();
    assert_eq!(walk.drawn.borrow().translation.x, 30.0);
    walk.assert_drawn_after(0.25, 30.0);
}

#[test]
fn a_turn_keeps_its_size_and_a_mirroring_is_not_blended() {
    let mut walk = Walk::new();
    walk.assert_drawn_after(0.0, 10.0);
    walk.app.world_mut().get_mut::<Transform>(walk.parent).unwrap().rotation.z = 1.0;
    walk.assert_drawn_after(1.5, 15.0);
    assert!(walk.drawn.borrow().matrix3.abs_diff_eq(DAffine3::from_rotation_z(0.5).matrix3, 1e-6));

    let mirrored = Transform::from_xyz(20.0, 0.0, 0.0).with_scale(DVec3::new(-1.0, 1.0, 1.0));
    *walk.app.world_mut().get_mut::<Transform>(walk.parent).unwrap() = mirrored;
    walk.assert_drawn_after(1.0, 25.0);
    assert_eq!(walk.drawn.borrow().matrix3.x_axis, DVec3::NEG_X);
}

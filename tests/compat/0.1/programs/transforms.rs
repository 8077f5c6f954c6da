//! `modoki-transform` as a library, with no app.

use std::f64::consts::FRAC_PI_2;

use modoki_ecs::{ChildOf, World};
use modoki_transform::glam::{DQuat, DVec3};
use modoki_transform::{Poses, PosesMut, Transform, WorldPoses, propagate, set_parent_in_place};

#[test]
fn a_crane_turns_and_lets_go_of_its_load() -> Result<(), Box<dyn std::error::Error>> {
    let is_near = |found: DVec3, wanted: [f64; 3]| found.abs_diff_eq(wanted.into(), 1e-9);
    let mut world = World::new();
    let crane = world.spawn(Transform::from_xyz(10.0, 0.0, 0.0).with_scale([2.0; 3]));
    let load = world.spawn((ChildOf(crane), Transform::from_xyz(1.0, 3.0, 0.0)));
    world.get_mut::<Transform>(crane).ok_or("no crane")?.rotate(DQuat::from_rotation_y(FRAC_PI_2));
    assert!(is_near(world.world_position(load)?, [10.0, 6.0, -2.0]));

    propagate(&mut world);
    let cached = world.resource::<WorldPoses>().and_then(|poses| poses.get(load));
    assert!(is_near(cached.ok_or("no pose")?.translation, [10.0, 6.0, -2.0]));

    world.set_world_position(load, DVec3::new(10.0, 0.0, -2.0))?;
    set_parent_in_place(&mut world, load, None)?;
    let pose = *world.get::<Transform>(load).ok_or("no load")?;
    assert!(is_near(pose.position, [10.0, 0.0, -2.0]) && is_near(pose.scale, [2.0; 3]));
    let facing = pose.looking_at(DVec3::new(10.0, 0.0, 5.0), DVec3::Y);
    assert!(is_near(facing.forward(), [0.0, 0.0, 1.0]));
    Ok(())
}

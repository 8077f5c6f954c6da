//! World poses with no window, GPU or frame loop, as a server or a tool would use them.

use modoki_ecs::{ChildOf, World};
use modoki_transform::{Poses, Transform, WorldPoses, propagate};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // An arm of two links, 3 and 2 long. It is 10,000 km out, where an `f32` would count in metres.
    let mut world = World::new();
    let shoulder = world.spawn(Transform::from_xyz(1e7, 0.0, 0.0));
    let elbow = world.spawn((ChildOf(shoulder), Transform::from_xyz(3.0, 0.0, 0.0)));
    let hand = world.spawn((ChildOf(elbow), Transform::from_xyz(2.0, 0.0, 0.0)));

    for degrees in [0.0_f64, 30.0, 60.0, 90.0] {
        for joint in [shoulder, elbow] {
            world.get_mut::<Transform>(joint).ok_or("no joint")?.rotation.z = degrees.to_radians();
        }
        // A getter walks up the hierarchy, so it is always fresh.
        println!("At {degrees:2}° the hand is at {:.3}", world.world_position(hand)?);
    }

    // For many entities, work out all that has moved at once, and read the results.
    propagate(&mut world);
    let pose = world.resource::<WorldPoses>().and_then(|poses| poses.get(elbow));
    println!("The elbow ends at {:.3}", pose.ok_or("no pose")?.translation);
    Ok(())
}

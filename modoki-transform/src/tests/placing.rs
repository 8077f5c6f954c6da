//! The getters, and placing entities in world space.

use modoki_ecs::{ChildOf, EntityError, Query, World};

use super::*;
use crate::{PoseError, Poses, PosesMut, set_parent_in_place};

/// Scaled alike on every axis, mirrored or not, so that it shears nothing.
fn unshearing() -> impl Strategy<Value = Transform> {
    transform().prop_map(|pose| pose.with_scale(pose.scale.signum() * pose.scale.x))
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn reparenting_in_place_keeps_the_world_pose_of_the_whole_subtree(
        above in [unshearing(), unshearing(), unshearing()],
        own in [transform(), transform()],
    ) {
        let mut world = World::new();
        let [old, top] = [above[0], above[1]].map(|pose| world.spawn(pose));
        let (new, bare) = (world.spawn((above[2], ChildOf(top))), world.spawn(ChildOf(top)));
        let moved = world.spawn((own[0], ChildOf(old)));
        let below = world.spawn((own[1], ChildOf(moved)));
        let before = [moved, below].map(|entity| world.world_matrix(entity).unwrap());
        for parent in [Some(new), Some(bare), None, Some(old)] {
            set_parent_in_place(&mut world, moved, parent).unwrap();
            prop_assert_eq!(world.parent(moved), parent);
            assert_close(world.world_matrix(moved).unwrap(), before[0]);
            assert_close(world.world_matrix(below).unwrap(), before[1]);
        }
    }

    #[test]
    fn under_a_parent_that_shears_the_position_is_still_kept(
        [above, own] in [transform(), transform()],
        target in vector(-100.0..100.0),
    ) {
        let mut world = World::new();
        let (parent, child) = (world.spawn(above), world.spawn(own));
        set_parent_in_place(&mut world, child, parent).unwrap();
        prop_assert!(world.world_position(child).unwrap().abs_diff_eq(own.position, 1e-9));

        let before = *world.get::<Transform>(child).unwrap();
        world.set_world_position(child, target).unwrap();
        prop_assert!(world.world_position(child).unwrap().abs_diff_eq(target, 1e-9));
        prop_assert_eq!(world.get::<Transform>(child).unwrap().with_position(before.position), before);
    }

    #[test]
    fn a_world_pose_that_is_set_reads_back(above in unshearing(), [own, target] in [transform(), transform()]) {
        let mut world = World::new();
        let parent = world.spawn(above);
        let child = world.spawn((own, ChildOf(parent)));
        world.run(move |mut poses: Query<&mut Transform>| poses.set_world_pose(child, &target)).unwrap();
        assert_close(world.world_pose(child).unwrap().matrix(), target.matrix());
        world.set_world_pose(parent, &target).unwrap();
        prop_assert_eq!(world.world_pose(parent), Ok(target));
    }
}

#[test]
fn a_parent_without_a_transform_ends_the_chain() {
    let mut world = World::new();
    let pose = Transform::from_xyz(1.0, 2.0, 3.0);
    let top = world.spawn(pose);
    let bare = world.spawn(ChildOf(top));
    let child = world.spawn((pose, ChildOf(bare)));
    assert_eq!((world.has_parent(bare), world.has_parent(child)), (true, false));
    assert_eq!(world.parent_world_matrix(child), Ok(DAffine3::IDENTITY));
    assert_eq!(world.query::<&Transform>().world_pose(child), Ok(pose));
    assert_eq!(world.world_matrix(bare), Err(PoseError::NoTransform(bare)));
    world.despawn(bare);
    assert_eq!(world.world_matrix(child), Err(EntityError::NotFound(child).into()));
}

#[test]
fn what_is_refused_names_its_cause_and_changes_nothing() {
    let mut world = World::new();
    let pose = Transform::from_xyz(1.0, 2.0, 3.0);
    let flat = world.spawn(pose.with_scale([1.0, 0.0, 1.0]));
    let (inside, outside) = (world.spawn((pose, ChildOf(flat))), world.spawn(pose));
    let below = world.spawn((pose, ChildOf(outside)));
    let (tick, version) = (world.checkpoint(), world.structure_version());

    let singular = |entity| Err(PoseError::SingularParent(entity));
    assert_eq!(set_parent_in_place(&mut world, outside, flat), singular(outside));
    assert_eq!(world.set_world_position(inside, DVec3::ZERO), singular(inside));
    assert_eq!(world.set_world_pose(inside, &pose), singular(inside));
    let cycle = EntityError::Cycle { child: outside, parent: below };
    assert_eq!(set_parent_in_place(&mut world, outside, below), Err(cycle.into()));
    assert_eq!(world.set_world_position(below, DVec3::NAN), Err(PoseError::NotFinite(below)));
    let mut half_broken = DAffine3::IDENTITY;
    half_broken.matrix3.y_axis.x = f64::NAN;
    assert_eq!(world.set_world_matrix(below, &half_broken), Err(PoseError::NotFinite(below)));
    assert!(!world.changed_since::<Transform>(tick) && world.structure_version() == version);
}

#[test]
fn edits_that_change_nothing_at_a_pole_leave_the_orientation_alone_however_often() {
    let edits: [fn(&mut World, modoki_ecs::Entity); 5] = [
        |world, it| world.get_mut::<Transform>(it).unwrap().rotate(glam::DQuat::IDENTITY),
        |world, it| {
            let mut pose = world.get_mut::<Transform>(it).unwrap();
            *pose = pose.with_quat(-pose.quat());
        },
        |world, it| {
            let mut pose = world.get_mut::<Transform>(it).unwrap();
            let (forward, up) = (pose.forward(), pose.up());
            pose.look_to(forward, up);
        },
        |world, it| world.set_world_matrix(it, &world.world_matrix(it).unwrap()).unwrap(),
        |world, it| {
            let parent = world.parent(it);
            set_parent_in_place(world, it, None).unwrap();
            set_parent_in_place(world, it, parent).unwrap();
        },
    ];
    // X is the pitch of a camera, and Y is where the angles lock.
    let poles = [FRAC_PI_2, -FRAC_PI_2].map(|pole| [[pole, 0.4, 7.0], [0.4, pole, 7.0]]);
    for &angles in poles.as_flattened() {
        for (number, edit) in edits.iter().enumerate() {
            let mut world = World::new();
            let parent = world.spawn(Transform::IDENTITY.with_rotation([0.3, 0.5, 0.7]));
            let authored = Transform::IDENTITY.with_rotation(angles);
            let entity = world.spawn((authored, ChildOf(parent)));
            (0..1000).for_each(|_| edit(&mut world, entity));
            let pose = world.get::<Transform>(entity).unwrap();
            assert_close(pose.matrix(), authored.matrix());
            // Under another parent the angles were others, so only the orientation comes back.
            let is_reparented = number == edits.len() - 1;
            let keeps_angles = pose.rotation.abs_diff_eq(authored.rotation, 1e-9);
            assert!(is_reparented || keeps_angles, "edit {number} of {angles:?}: {pose:?}");
        }
    }
}

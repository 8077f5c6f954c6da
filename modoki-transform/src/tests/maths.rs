use glam::DQuat;

use super::*;
use crate::SingularParent;

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn matrix_and_quaternion_follow_the_definition(pose in transform()) {
        assert_close(pose.matrix(), naive_matrix(&pose));
        let from_quat =
            DAffine3::from_scale_rotation_translation(pose.scale, pose.quat(), pose.position);
        assert_close(from_quat, naive_matrix(&pose));
    }

    #[test]
    fn a_matrix_decomposes_whatever_the_pose_was_before(pose in transform(), mut other in transform()) {
        assert_close(Transform::from_matrix(&pose.matrix()).matrix(), pose.matrix());
        other.set_matrix(&pose.matrix());
        assert_close(other.matrix(), pose.matrix());
    }

    #[test]
    fn a_flattened_matrix_decomposes_too(pose in transform(), mut other in transform(), flat in 1..8) {
        let kept = DVec3::from_array([1, 2, 4].map(|bit| f64::from(flat & bit == 0)));
        let matrix = pose.with_scale(pose.scale * kept).matrix();
        other.set_matrix(&matrix);
        assert_close(other.matrix(), matrix);
    }

    #[test]
    fn local_to_world_to_local_gives_the_pose_as_authored(
        parents in [transform(), transform()],
        local in transform(),
    ) {
        // The product of two is sheared, as a rule.
        let parent = parents[0].matrix() * parents[1].matrix();
        let world = parent * local.matrix();
        let (mut kept, mut blank) = (local, Transform::IDENTITY);
        kept.set_from_world(&parent, &world).unwrap();
        blank.set_from_world(&parent, &world).unwrap();
        assert_close(kept.matrix(), local.matrix());
        assert_close(blank.matrix(), local.matrix());
        prop_assert!(kept.scale.abs_diff_eq(local.scale, 1e-9), "{kept:?}");
        prop_assert!(kept.rotation.abs_diff_eq(local.rotation, 1e-3), "{kept:?}");
    }

    #[test]
    fn any_quaternion_can_be_set(mut pose in transform(), target in transform()) {
        pose.set_quat(target.quat() * 3.0);
        prop_assert!((pose.quat().dot(target.quat()).abs() - 1.0).abs() < 1e-14);
    }

    #[test]
    fn looking_points_minus_z_at_the_target_and_stays_upright(
        pose in transform(),
        target in vector(-100.0..100.0),
    ) {
        let looking = pose.looking_at(target, DVec3::Y);
        prop_assert!(looking.forward().abs_diff_eq((target - pose.position).normalize(), 1e-12));
        prop_assert!(looking.right().y.abs() < 1e-12 && looking.up().y > 0.0);
    }
}

#[test]
fn turning_bit_by_bit_passes_the_poles_without_a_jump() {
    let mut pose = Transform::IDENTITY;
    (0..64).for_each(|_| pose.rotate(DQuat::from_rotation_y(PI / 16.0)));
    assert!(pose.rotation.abs_diff_eq(DVec3::new(0.0, 4.0 * PI, 0.0), 1e-9), "{pose:?}");
}

#[test]
fn rotate_uses_the_parents_axes_and_rotate_local_its_own() {
    let facing_left = Transform::IDENTITY.with_rotation([0.0, FRAC_PI_2, 0.0]);
    let (mut outer, mut inner) = (facing_left, facing_left);
    outer.rotate(DQuat::from_rotation_x(FRAC_PI_2));
    inner.rotate_local(DQuat::from_rotation_x(FRAC_PI_2));
    assert!(outer.forward().abs_diff_eq(DVec3::NEG_X, 1e-12));
    assert!(inner.forward().abs_diff_eq(DVec3::Y, 1e-12));
}

#[test]
fn directions_that_say_too_little_still_give_a_finite_pose() {
    let pose = Transform::IDENTITY.with_rotation([0.0, 7.0, 0.0]);
    assert_eq!(pose.looking_at(pose.position, DVec3::Y), pose);
    assert_eq!(pose.with_quat(DQuat::from_array([0.0; 4])), pose);
    for up in [DVec3::Y, DVec3::ZERO] {
        let down = pose.looking_at(DVec3::NEG_Y, up);
        assert!(down.forward().abs_diff_eq(DVec3::NEG_Y, 1e-12));
        assert!(down.right().abs_diff_eq(pose.right(), 1e-12));
    }
}

#[test]
fn a_flat_parent_is_refused_but_a_tiny_one_is_not() {
    let (tilted, world) = (Transform::IDENTITY.with_rotation([0.3, 0.5, 0.7]), DAffine3::IDENTITY);
    let mut pose = Transform::from_xyz(1.0, 2.0, 3.0);
    // Under a second turn, no column is zero and the determinant is only nearly so.
    let flat = tilted.with_scale([1.0, 0.0, 1.0]).matrix();
    for parent in [flat, flat * tilted.matrix(), DAffine3::NAN] {
        assert_eq!(pose.set_from_world(&parent, &world), Err(SingularParent));
        assert_eq!(pose, Transform::from_xyz(1.0, 2.0, 3.0));
    }
    let tiny = tilted.with_scale(DVec3::splat(1e-30)).matrix();
    pose.set_from_world(&tiny, &world).unwrap();
    assert_close(tiny * pose.matrix(), world);
}

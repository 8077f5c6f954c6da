use glam::{DMat3, DQuat, DVec2};
use proptest::collection::vec;

use super::*;
use crate::euler::angles_of;
use crate::steps::{Step, angles_after_step, follow_steps};

/// Mostly small, as they must be for four to go together.
fn turn() -> impl Strategy<Value = f64> + Clone {
    prop_oneof![40 => -0.03..0.03, 4 => Just(0.0), 1 => -3.0..3.0]
}

fn assert_together_as_alone<S: Step>(steps: Vec<(S, DVec3)>) {
    let (mut alone, mut together) = (steps.clone(), steps);
    alone.iter_mut().for_each(|(step, angles)| step.follow(angles));
    follow_steps(&mut Vec::from_iter(together.iter_mut().map(|(step, angles)| (*step, angles))));
    let bits = |(_, angles): (S, DVec3)| angles.to_array().map(f64::to_bits);
    assert!(alone.into_iter().map(bits).eq(together.into_iter().map(bits)));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn steps_give_the_same_bits_together_as_alone(
        steps in vec((vector(prop_oneof![9 => -7.0..7.0, 1 => angle()]), vector(turn())), 0..23),
    ) {
        let in_space = |&(before, turn): &(DVec3, DVec3)| {
            let after = DQuat::from_scaled_axis(turn) * Transform::IDENTITY.with_rotation(before).quat();
            (after.as_quat(), before)
        };
        assert_together_as_alone(steps.iter().map(in_space).collect());
        let in_the_plane = |&(before, turn): &(DVec3, DVec3)| {
            ([before.z, before.z + turn.z].map(|angle| DVec2::from_angle(angle).as_vec2()), before)
        };
        assert_together_as_alone(steps.iter().map(in_the_plane).collect());
    }

    #[test]
    fn a_step_in_the_plane_adds_the_angle_between_its_axes(from in -7.0..7.0, turn in turn()) {
        let step = [from, from + turn].map(|angle| DVec2::from_angle(angle).as_vec2());
        let ([before, after], mut angles) = (step.map(|axis| axis.as_dvec2()), DVec3::ONE);
        step.follow(&mut angles);
        let expected = DVec3::ONE + DVec3::Z * libm::atan2(before.perp_dot(after), before.dot(after));
        prop_assert!(angles.abs_diff_eq(expected, 1e-12), "{angles} for {expected}");
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_step_of_any_size_gives_the_angles_that_the_general_way_does(
        before in transform(),
        turn in vector(-1.0..1.0),
        size in prop_oneof![Just(1e-3), Just(0.05), Just(0.2), Just(3.0)],
        length in 0.5..2.0,
    ) {
        let after = DQuat::from_scaled_axis(turn * size) * before.quat();
        let found = angles_after_step(after * length, before.rotation);
        let expected = angles_of(&DMat3::from_quat(after), before.rotation);
        prop_assert!(found.abs_diff_eq(expected, 1e-9), "{found} for {expected}");
        let matrix = Transform::IDENTITY.with_rotation(found).matrix().matrix3;
        prop_assert!(matrix.abs_diff_eq(DMat3::from_quat(after), 1e-11));
    }
}

#[test]
fn steps_about_one_axis_add_up_and_leave_the_others_at_zero() {
    for axis in DVec3::AXES {
        let mut angles = DVec3::ZERO;
        for step in 1..=256 {
            let angle = f64::from(step) * PI / 64.0;
            angles = angles_after_step(DQuat::from_axis_angle(axis, angle), angles);
            assert_eq!(angles * (1.0 - axis), DVec3::ZERO);
            assert!((angles.dot(axis) - angle).abs() < 1e-12, "{angles} for {angle}");
        }
    }
}

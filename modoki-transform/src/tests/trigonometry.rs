use glam::{DMat3, DQuat};

use super::*;
use crate::dial::sin_cos;
use crate::euler::{angles_after_step, angles_of};

fn assert_as_libm(angle: f64) {
    let (ours, theirs) = (sin_cos(angle), libm::sincos(angle));
    for (ours, theirs) in [(ours.0, theirs.0), (ours.1, theirs.1)] {
        // Small results keep their digits too.
        let bound = (theirs.abs() * 1e-15 + angle.abs() * 1e-22).min(3e-16);
        assert!((ours - theirs).abs() <= bound, "{angle}: {ours} for {theirs}");
    }
    assert_eq!(sin_cos(-angle), (-ours.0, ours.1));
}

#[test]
fn sines_and_cosines_agree_with_libm_at_and_between_all_marks_and_at_any_size() {
    (0..=8192).for_each(|at| assert_as_libm(f64::from(at) * PI / 2048.0));
    (0..40_000).for_each(|at| assert_as_libm(f64::from(at) * 0.000_317));
    (-3000..3000).for_each(|power| assert_as_libm(libm::exp(f64::from(power) * 0.02)));
    assert_eq!((sin_cos(FRAC_PI_2).0, sin_cos(PI).1), (1.0, -1.0));
    assert!([f64::NAN, f64::INFINITY].into_iter().all(|angle| sin_cos(angle).0.is_nan()));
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

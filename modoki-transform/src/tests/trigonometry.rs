use super::*;
use crate::dial::sin_cos;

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

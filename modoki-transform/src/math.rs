//! Functions that give the same bits on every platform, as `f64::sin` and its kin do not.
//!
//! Game logic should use these, so that a recording replays on another machine. Arithmetic,
//! `sqrt`, rounding and all of glam are portable as they are.
//!
//! ```
//! use modoki_transform::math;
//!
//! assert_eq!(math::sin(1.0), 0.841_470_984_807_896_5);
//! ```

macro_rules! portable {
    ($($name:ident($($argument:ident),+) = $libm:ident;)*) => {$(
        #[doc = concat!("As [`f64::", stringify!($name), "`].")]
        #[inline]
        pub fn $name($($argument: f64),+) -> f64 {
            libm::$libm($($argument),+)
        }
    )*};
}

portable! {
    sin(angle) = sin;
    cos(angle) = cos;
    tan(angle) = tan;
    asin(sine) = asin;
    acos(cosine) = acos;
    atan(tangent) = atan;
    atan2(y, x) = atan2;
    tanh(x) = tanh;
    exp(power) = exp;
    exp2(power) = exp2;
    ln(x) = log;
    log2(x) = log2;
    log10(x) = log10;
    powf(base, power) = pow;
    cbrt(x) = cbrt;
    hypot(x, y) = hypot;
}

/// As [`f64::sin_cos`].
#[inline]
pub fn sin_cos(angle: f64) -> (f64, f64) {
    libm::sincos(angle)
}

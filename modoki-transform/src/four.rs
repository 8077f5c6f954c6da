//! Four doubles at a time, on a processor that has AVX2.
//!
//! Each lane gets the operations that a lone double would, and none is fused, so the results are
//! the same to the bit.
#![expect(unsafe_code, reason = "the instructions are chosen at run time")]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, Div, Mul, Neg, Sub};

use glam::{DMat3, DVec3};

use crate::Transform;
use crate::cache::Spot;
use crate::dial::{Real, mark_at};
use crate::propagate::Shape;

/// What can be read and written as a row of doubles.
///
/// # Safety
/// It has no padding, and any bits are a value of it.
pub(crate) unsafe trait Doubles {}

// SAFETY: it is `repr(C)`, and has only doubles.
unsafe impl Doubles for DMat3 {}
// SAFETY: likewise.
unsafe impl Doubles for Transform {}
// SAFETY: likewise.
unsafe impl Doubles for Shape {}
// SAFETY: it is `repr(C)`, and has three doubles and a `u64`.
unsafe impl Doubles for Spot {}

/// Proof that the processor has AVX2.
#[derive(Clone, Copy)]
pub struct Avx(());

/// Only an [`Avx`] makes one, so it is proof too.
#[derive(Clone, Copy)]
pub(crate) struct Four(__m256d);

impl Avx {
    #[inline]
    pub(crate) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    /// All of `work` must be inlined, or it is compiled without the instructions.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` is the proof.
        unsafe { run(work) }
    }

    #[inline(always)]
    pub(crate) fn four(self, lanes: [f64; 4]) -> Four {
        Four::of(lanes)
    }

    #[inline(always)]
    pub(crate) fn widen(self, lanes: [f32; 4]) -> Four {
        // SAFETY: `self` is the proof, and there are four to load.
        Four(unsafe { _mm256_cvtps_pd(_mm_loadu_ps(lanes.as_ptr())) })
    }

    /// The doubles from number `AT` on.
    #[inline(always)]
    pub(crate) fn read<const AT: usize, T: Doubles>(self, from: &T) -> Four {
        const { assert!((AT + 4) * 8 <= size_of::<T>()) };
        // SAFETY: `self` is the proof, and they lie within `from`.
        Four(unsafe { _mm256_loadu_pd(std::ptr::from_ref(from).cast::<f64>().add(AT)) })
    }

    /// All the Xs, all the Ys and all the Zs.
    #[inline(always)]
    pub(crate) fn by_axis(self, [a, b, c, d]: [&DVec3; 4]) -> [Four; 3] {
        [
            self.four([a.x, b.x, c.x, d.x]),
            self.four([a.y, b.y, c.y, d.y]),
            self.four([a.z, b.z, c.z, d.z]),
        ]
    }
}

impl Four {
    #[inline(always)]
    fn of(lanes: [f64; 4]) -> Self {
        // SAFETY: both are four doubles.
        Self(unsafe { transmute::<[f64; 4], __m256d>(lanes) })
    }

    #[inline(always)]
    pub(crate) fn lanes(self) -> [f64; 4] {
        // SAFETY: both are four doubles.
        unsafe { transmute(self.0) }
    }

    /// Over the doubles from number `AT` on.
    #[inline(always)]
    pub(crate) fn write<const AT: usize, T: Doubles>(self, to: &mut T) {
        const { assert!((AT + 4) * 8 <= size_of::<T>()) };
        // SAFETY: `self` is the proof, and they lie within `to`, which takes any bits.
        unsafe { _mm256_storeu_pd(std::ptr::from_mut(to).cast::<f64>().add(AT), self.0) }
    }

    #[inline(always)]
    pub(crate) fn with_last(self, last: f64) -> Self {
        // SAFETY: `self` is the proof.
        Self(unsafe { _mm256_blend_pd::<0b1000>(self.0, _mm256_set1_pd(last)) })
    }

    /// All the first lanes, all the second, and so on.
    #[inline(always)]
    pub(crate) fn transposed([Self(a), Self(b), Self(c), Self(d)]: [Self; 4]) -> [Self; 4] {
        // SAFETY: they are the proof.
        unsafe {
            let (even, odd) = (_mm256_unpacklo_pd(a, b), _mm256_unpackhi_pd(a, b));
            let (more_even, more_odd) = (_mm256_unpacklo_pd(c, d), _mm256_unpackhi_pd(c, d));
            [
                Self(_mm256_permute2f128_pd::<0x20>(even, more_even)),
                Self(_mm256_permute2f128_pd::<0x20>(odd, more_odd)),
                Self(_mm256_permute2f128_pd::<0x31>(even, more_even)),
                Self(_mm256_permute2f128_pd::<0x31>(odd, more_odd)),
            ]
        }
    }

    #[inline(always)]
    fn holds_for_all<const COMPARISON: i32>(self, other: Self) -> bool {
        // SAFETY: `self` is the proof.
        unsafe { _mm256_movemask_pd(_mm256_cmp_pd::<COMPARISON>(self.0, other.0)) == 0b1111 }
    }

    #[inline(always)]
    pub(crate) fn equals(self, other: Self) -> bool {
        self.holds_for_all::<_CMP_EQ_OQ>(other)
    }
}

macro_rules! operators {
    ($($Trait:ident $method:ident $instruction:ident,)*) => {$(
        impl $Trait for Four {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: `self` is the proof.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        }

        impl $Trait<f64> for Four {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f64) -> Self {
                self.$method(Self::of([other; 4]))
            }
        }
    )*};
}

operators! {
    Add add _mm256_add_pd,
    Sub sub _mm256_sub_pd,
    Mul mul _mm256_mul_pd,
    Div div _mm256_div_pd,
}

impl Neg for Four {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        // SAFETY: `self` is the proof.
        Self(unsafe { _mm256_xor_pd(self.0, _mm256_set1_pd(-0.0)) })
    }
}

impl Real for Four {
    #[inline(always)]
    fn mark(self) -> (Self, Self) {
        let [a, b, c, d] = self.lanes();
        let [a, b, c, d] = [mark_at(a), mark_at(b), mark_at(c), mark_at(d)];
        (Self::of([a.0, b.0, c.0, d.0]), Self::of([a.1, b.1, c.1, d.1]))
    }

    #[inline(always)]
    fn is_below(self, limit: f64) -> bool {
        self.holds_for_all::<_CMP_LT_OQ>(Self::of([limit; 4]))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        // SAFETY: `self` is the proof.
        Self(unsafe { _mm256_sqrt_pd(self.0) })
    }

    #[inline(always)]
    fn copysign(self, from: Self) -> Self {
        // SAFETY: `self` is the proof.
        Self(unsafe {
            let sign = _mm256_set1_pd(-0.0);
            _mm256_or_pd(_mm256_andnot_pd(sign, self.0), _mm256_and_pd(sign, from.0))
        })
    }
}

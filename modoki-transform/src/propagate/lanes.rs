//! A vector of three doubles, in the widest registers that the processor has.
//!
//! Each kind does the same multiplications and additions in the same order, and fuses none, so the
//! results are the same to the bit.

use glam::{DMat3, DVec3};

#[cfg(target_arch = "x86_64")]
use crate::four::{Avx, Four};

pub(super) trait Lanes: Copy {
    type Vector: Copy;

    fn load(self, vector: &DVec3) -> Self::Vector;
    fn load_columns(self, matrix: &DMat3) -> [Self::Vector; 3];
    fn store(self, vector: Self::Vector) -> DVec3;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn scale(self, vector: Self::Vector, by: f64) -> Self::Vector;

    /// As `DMat3 * DVec3`.
    #[inline(always)]
    fn transform(self, [x, y, z]: [Self::Vector; 3], by: DVec3) -> Self::Vector {
        self.add(self.add(self.scale(x, by.x), self.scale(y, by.y)), self.scale(z, by.z))
    }
}

/// A loop that works with any lanes. All of it must be inlined into `run`.
pub(super) trait Loop {
    type Output;

    fn run(self, lanes: impl Lanes) -> Self::Output;
}

#[inline(never)]
pub(super) fn run_with_best_lanes<L: Loop>(work: L) -> L::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx) = Avx::detect() {
        return avx.run(
            #[inline(always)]
            || work.run(avx),
        );
    }
    work.run(Plain)
}

#[derive(Clone, Copy)]
struct Plain;

impl Lanes for Plain {
    type Vector = DVec3;

    #[inline(always)]
    fn load(self, vector: &DVec3) -> DVec3 {
        *vector
    }

    #[inline(always)]
    fn load_columns(self, matrix: &DMat3) -> [DVec3; 3] {
        [matrix.x_axis, matrix.y_axis, matrix.z_axis]
    }

    #[inline(always)]
    fn store(self, vector: DVec3) -> DVec3 {
        vector
    }

    #[inline(always)]
    fn add(self, a: DVec3, b: DVec3) -> DVec3 {
        a + b
    }

    #[inline(always)]
    fn scale(self, vector: DVec3, by: f64) -> DVec3 {
        vector * by
    }
}

/// The fourth lane means nothing.
#[cfg(target_arch = "x86_64")]
impl Lanes for Avx {
    type Vector = Four;

    #[inline(always)]
    fn load(self, &DVec3 { x, y, z }: &DVec3) -> Four {
        self.four([x, y, z, z])
    }

    /// With the start of the next column as its fourth lane, a column is one load.
    #[inline(always)]
    fn load_columns(self, DMat3 { x_axis: x, y_axis: y, z_axis: z }: &DMat3) -> [Four; 3] {
        [self.four([x.x, x.y, x.z, y.x]), self.four([y.x, y.y, y.z, z.x]), self.load(z)]
    }

    #[inline(always)]
    fn store(self, vector: Four) -> DVec3 {
        let [x, y, z, _] = vector.lanes();
        DVec3 { x, y, z }
    }

    #[inline(always)]
    fn add(self, a: Four, b: Four) -> Four {
        a + b
    }

    #[inline(always)]
    fn scale(self, vector: Four, by: f64) -> Four {
        vector * by
    }
}

#[test]
fn all_lanes_give_the_bits_that_glam_does() {
    struct Product(DMat3, DVec3);

    impl Loop for Product {
        type Output = DVec3;

        #[inline(always)]
        fn run(self, lanes: impl Lanes) -> DVec3 {
            let product = lanes.transform(lanes.load_columns(&self.0), self.1);
            lanes.store(lanes.add(product, lanes.load(&self.1)))
        }
    }

    let mut numbers = (0..).map(|at| libm::tan(f64::from(at)) * f64::from(at % 7 - 3));
    let mut vector = || DVec3::from_array([(); 3].map(|()| numbers.next().unwrap()));
    for _ in 0..1000 {
        let (matrix, by) = (DMat3::from_cols(vector(), vector(), vector()), vector());
        for found in [Product(matrix, by).run(Plain), run_with_best_lanes(Product(matrix, by))] {
            assert!(super::nodes::is_same(found, matrix * by + by), "{matrix} {by}");
        }
    }
}

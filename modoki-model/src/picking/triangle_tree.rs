//! Finds the triangles of a mesh that are near a ray.

use glam::Vec3;

use super::Ray;
use crate::{Bounds, Mesh};

const LEAF: usize = 8;

/// Boxes in boxes. Each halves its triangles along the axis on which they are most spread out.
#[derive(Clone, Debug, Default)]
pub(crate) struct TriangleTree {
    /// Depth first, so a branch's first child follows it.
    boxes: Vec<TreeBox>,
    /// Indices of triangles, leaf by leaf.
    order: Vec<u32>,
}

#[derive(Clone, Debug)]
struct TreeBox {
    corners: (Vec3, Vec3),
    /// The first box that is not inside it.
    next: u32,
    /// Its part of `order`, if it is a leaf.
    triangles: std::ops::Range<u32>,
}

impl TriangleTree {
    pub(crate) fn of(mesh: &Mesh) -> Self {
        let around = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|at| mesh.positions()[at as usize]);
            (a.min(b).min(c), a.max(b).max(c))
        };
        let mut items: Vec<_> = (0..).zip(mesh.triangles().iter().map(around)).collect();
        let mut tree = Self::default();
        tree.add(&mut items);
        tree
    }

    fn add(&mut self, items: &mut [(u32, (Vec3, Vec3))]) {
        let around = items.iter().map(|it| it.1).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let Some(corners) = around else { return };
        let (at, first) = (self.boxes.len(), self.order.len() as u32);
        self.boxes.push(TreeBox { corners, next: 0, triangles: first..first });
        if items.len() <= LEAF {
            self.order.extend(items.iter().map(|it| it.0));
            self.boxes[at].triangles.end = self.order.len() as u32;
        } else {
            let (axis, half) = ((corners.1 - corners.0).max_position(), items.len() / 2);
            let middle = |(least, most): (Vec3, Vec3)| least[axis] + most[axis];
            items.select_nth_unstable_by(half, |a, b| middle(a.1).total_cmp(&middle(b.1)));
            let (low, high) = items.split_at_mut(half);
            self.add(low);
            self.add(high);
        }
        self.boxes[at].next = self.boxes.len() as u32;
    }

    /// Calls `test` with each triangle that the ray may hit within `reach`. It returns the reach
    /// that is left.
    pub(super) fn visit(&self, ray: &Ray, mut reach: f64, mut test: impl FnMut(usize) -> f64) {
        let mut at = 0;
        while let Some(TreeBox { corners: (min, max), next, triangles }) = self.boxes.get(at) {
            let bounds = Bounds { min: min.as_dvec3(), max: max.as_dvec3() };
            if ray.hit_bounds(&bounds).is_some_and(|distance| distance <= reach * (1.0 + 1e-12)) {
                for place in triangles.clone() {
                    reach = test(self.order[place as usize] as usize);
                }
                at += 1;
            } else {
                at = *next as usize;
            }
        }
    }
}

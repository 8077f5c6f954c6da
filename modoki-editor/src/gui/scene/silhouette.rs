//! The line around a mesh, as the camera sees it.

use std::collections::BTreeMap;

use modoki::glam::{DAffine3, DMat3, DVec2, DVec3, Vec3};
use modoki::model::Mesh;

use super::lens::Lens;

/// An edge, with the normals of the faces on its two sides.
struct Edge {
    ends: [Vec3; 2],
    normals: [Vec3; 2],
    faces: i32,
}

/// The edges that can be on a mesh's outline: those between two faces of one plane never are.
pub(super) struct Creases(Vec<Edge>);

impl Creases {
    pub(super) fn of(mesh: &Mesh) -> Self {
        let (least, most) = mesh.bounds();
        // Seams repeat their vertices, and not always to the last bit.
        let weld = |point: Vec3| {
            ((point - least) / (most - least).max_element() * 1e5)
                .round()
                .to_array()
                .map(|it| it as i32)
        };
        let (mut open, mut edges) = (BTreeMap::<_, usize>::new(), Vec::<Edge>::new());
        for triangle in mesh.triangles() {
            let [a, b, c] = triangle.map(|index| mesh.positions()[index as usize]);
            let is_sliver = weld(a) == weld(b) || weld(b) == weld(c) || weld(c) == weld(a);
            let Some(normal) = (b - a).cross(c - a).try_normalize().filter(|_| !is_sliver) else {
                continue;
            };
            for ends in [[a, b], [b, c], [c, a]] {
                let [from, to] = ends.map(weld);
                match open.remove(&[to, from]) {
                    Some(twin) => (edges[twin].normals[1], edges[twin].faces) = (normal, 2),
                    None => {
                        open.insert([from, to], edges.len());
                        // Until it has a second face it is a rim, which is always on the outline.
                        edges.push(Edge { ends, normals: [normal, -normal], faces: 1 });
                    }
                }
            }
        }
        edges.retain(|edge| !edge.normals[0].abs_diff_eq(edge.normals[1], 1e-5));
        Self(edges)
    }

    /// The edges where the surface turns away or ends, in the world. Each runs with its faces on
    /// the same hand as all others do, and comes with how many it has.
    pub(super) fn folds(
        &self,
        matrix: DAffine3,
        lens: &Lens,
    ) -> impl Iterator<Item = ([DVec3; 2], i32)> {
        // Unlike the inverse, the cofactors are still there for a mesh that is scaled flat.
        let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
        let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)).transpose();
        self.0.iter().filter_map(move |edge| {
            let [from, to] = edge.ends.map(|end| matrix.transform_point3(end.as_dvec3()));
            let sight = cofactors * lens.sight_of(from);
            let [first, second] = edge.normals.map(|normal| normal.as_dvec3().dot(sight) < 0.0);
            (first != second).then_some((if first { [from, to] } else { [to, from] }, edge.faces))
        })
    }
}

/// One line in the window around all the meshes that these folds are of. If one reaches behind the
/// camera, the inner lines stay.
pub(super) fn around(folds: &[([DVec3; 2], i32)], lens: &Lens) -> Vec<[DVec2; 2]> {
    let seen = folds
        .iter()
        .map(|&([from, to], faces)| Some(([lens.project(from)?, lens.project(to)?], faces)));
    match seen.collect::<Option<Vec<_>>>() {
        Some(folds) => outermost(&folds),
        None => folds.iter().filter_map(|&(ends, _)| lens.project_line(ends)).collect(),
    }
}

/// The folds that have nothing of a mesh on one side. How many faces cover a point is the
/// winding number of the folds around it.
fn outermost(folds: &[([DVec2; 2], i32)]) -> Vec<[DVec2; 2]> {
    let heights = || folds.iter().flat_map(|(ends, _)| ends.map(|end| end.y));
    let (top, bottom) = (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max));
    let count = folds.len() / 16 + 1;
    let row_of = |y: f64| (((y - top) / (bottom - top) * count as f64) as usize).min(count - 1);
    let mut rows = vec![Vec::new(); count];
    for fold @ ([from, to], _) in folds {
        rows[row_of(from.y.min(to.y))..=row_of(from.y.max(to.y))]
            .iter_mut()
            .for_each(|row| row.push(fold));
    }
    let is_bare = |at: DVec2| {
        let crossings = rows[row_of(at.y)].iter().filter(|([from, to], _)| {
            (from.y <= at.y) != (to.y <= at.y)
                && ((to - from).perp_dot(at - from) > 0.0) == (to.y > from.y)
        });
        crossings
            .map(|([from, to], faces)| if to.y > from.y { *faces } else { -faces })
            .sum::<i32>()
            == 0
    };
    let is_outer = |[from, to]: &[DVec2; 2]| {
        let aside = (to - from).perp().normalize_or_zero() * 0.75;
        is_bare(from.midpoint(*to) + aside) || is_bare(from.midpoint(*to) - aside)
    };
    folds.iter().map(|(ends, _)| *ends).filter(is_outer).collect()
}

#[cfg(test)]
mod tests {
    use modoki::model::{MeshData, Shape};
    use modoki::paint::Rect;

    use super::*;
    use crate::scene_view::Orbit;

    fn outline(mesh: &Mesh, scale: [f64; 3], yaw: f64, pitch: f64) -> Vec<[DVec2; 2]> {
        let view = Orbit { yaw, pitch, distance: 4.0, ..Orbit::default() }.view();
        let lens = Lens::Space(view, Rect::new(-300.0, -300.0, 600.0, 600.0));
        let creases = Creases::of(mesh);
        around(&creases.folds(DAffine3::from_scale(scale.into()), &lens).collect::<Vec<_>>(), &lens)
    }

    #[test]
    fn outlines_have_the_edges_that_the_eye_would_draw() {
        let aslant = |shape: Shape, scale| outline(&shape.mesh(), scale, 0.6, -0.5);
        assert_eq!(aslant(Shape::Cube, [1.0; 3]).len(), 6);
        assert_eq!(aslant(Shape::Cube, [-1.0, 1.5, 1.0]).len(), 6);
        assert_eq!(aslant(Shape::Plane, [1.0; 3]).len(), 4);
        let rim = aslant(Shape::Sphere, [1.0; 3]);
        assert!(
            rim.len() >= 32 && rim.iter().flatten().all(|end| (end.length() - 80.5).abs() < 1.5)
        );
        assert_eq!(outline(&Shape::Torus.mesh(), [1.0; 3], 0.0, 0.0).len(), 2 * 48);
    }

    #[test]
    fn what_lies_inside_the_outline_is_left_out() {
        let cube = Shape::Cube.mesh();
        let leaf = [Vec3::ZERO, Vec3::X, Vec3::Y].map(|it| it / 4.0 + Vec3::Z * 0.6);
        let first = cube.positions().len() as u32;
        let triangles = [cube.triangles(), &[[first, first + 1, first + 2]]].concat();
        let both = Mesh::new(MeshData::new([cube.positions(), &leaf].concat(), triangles)).unwrap();
        assert_eq!(outline(&both, [1.0; 3], 0.0, 0.0).len(), 4);
        assert_eq!(outline(&both, [1.0; 3], 3.1, 0.0).len(), 4);
    }
}

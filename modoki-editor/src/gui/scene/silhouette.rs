//! The edges of a mesh where it turns away from the camera.

use std::collections::BTreeMap;

use modoki::glam::{DAffine3, DVec3, Vec3};
use modoki::model::Mesh;

/// An edge, with the normals of the faces on its two sides.
struct Edge {
    ends: [Vec3; 2],
    normals: [Vec3; 2],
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
        let (mut open, mut edges) = (BTreeMap::new(), Vec::<Edge>::new());
        for triangle in mesh.triangles() {
            let [a, b, c] = triangle.map(|index| mesh.positions()[index as usize]);
            let is_sliver = weld(a) == weld(b) || weld(b) == weld(c) || weld(c) == weld(a);
            let Some(normal) = (b - a).cross(c - a).try_normalize().filter(|_| !is_sliver) else {
                continue;
            };
            for ends in [[a, b], [b, c], [c, a]] {
                let [from, to] = ends.map(weld);
                match open.remove(&[to, from]) {
                    Some(twin) => edges
                        .get_mut::<usize>(twin)
                        .into_iter()
                        .for_each(|it| it.normals[1] = normal),
                    None => {
                        open.insert([from, to], edges.len());
                        // Until it has a second face it is a rim, which is always on the outline.
                        edges.push(Edge { ends, normals: [normal, -normal] });
                    }
                }
            }
        }
        edges.retain(|edge| !edge.normals[0].abs_diff_eq(edge.normals[1], 1e-5));
        Self(edges)
    }

    /// The outline in the world. `sight_of` gives the way that a point is looked at.
    pub(super) fn outline(
        &self,
        matrix: DAffine3,
        sight_of: impl Fn(DVec3) -> DVec3,
    ) -> impl Iterator<Item = [DVec3; 2]> {
        // Unlike the inverse, the cofactors are still there for a mesh that is scaled flat.
        let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
        self.0.iter().filter_map(move |edge| {
            let ends = edge.ends.map(|end| matrix.transform_point3(end.as_dvec3()));
            let sight = sight_of(ends[0]);
            let own =
                DVec3::new(y.cross(z).dot(sight), z.cross(x).dot(sight), x.cross(y).dot(sight));
            let [first, second] = edge.normals.map(|normal| normal.as_dvec3().dot(own) < 0.0);
            (first != second).then_some(ends)
        })
    }
}

#[cfg(test)]
mod tests {
    use modoki::model::Shape;

    use super::*;

    #[test]
    fn outlines_have_the_edges_that_the_eye_would_draw() {
        let outline = |shape: Shape, matrix, sight: DVec3| {
            Creases::of(&shape.mesh()).outline(matrix, |_| sight).collect::<Vec<_>>()
        };
        let (plain, aslant) = (DAffine3::IDENTITY, DVec3::new(-1.0, -2.0, -3.0));
        assert_eq!(outline(Shape::Cube, plain, aslant).len(), 6);
        assert_eq!(
            outline(Shape::Cube, DAffine3::from_scale(DVec3::new(-1.0, 5.0, 1.0)), aslant).len(),
            6
        );
        assert_eq!(outline(Shape::Plane, plain, aslant).len(), 4);
        let rim = outline(Shape::Sphere, plain, aslant);
        assert!(
            rim.len() >= 32
                && rim.iter().flatten().all(|end| end.dot(aslant.normalize()).abs() < 0.1)
        );
    }
}

//! Works out the vertex data that a mesh was not given.

use glam::{Vec2, Vec3, Vec4};

use super::MeshData;

impl MeshData {
    pub(super) fn complete(&mut self) {
        self.uvs.resize(self.positions.len(), Vec2::ZERO);
        if self.normals.is_empty() {
            self.shade_flat();
        }
        self.mend_normals();
        for (tangent, normal) in self.tangents.iter_mut().zip(&self.normals) {
            *tangent = unit_tangent(tangent.truncate(), *normal, tangent.w < 0.0);
        }
        for (joints, weights) in self.joints.iter_mut().zip(&mut self.weights) {
            let shares = weights.to_array().map(|weight| f64::from(weight.max(0.0)));
            let sum: f64 = shares.iter().sum();
            *weights = if sum > 0.0 { shares.map(|it| (it / sum) as f32).into() } else { Vec4::X };
            // Exporters leave any number in a slot that has no weight.
            *joints = std::array::from_fn(|at| if weights[at] > 0.0 { joints[at] } else { 0 });
        }
    }

    fn face_normal(&self, triangle: [u32; 3]) -> Vec3 {
        let [a, b, c] = triangle.map(|at| self.positions[at as usize].as_dvec3());
        (b - a).cross(c - a).normalize_or(Vec3::Y.as_dvec3()).as_vec3()
    }

    fn shade_flat(&mut self) {
        let normals = self.triangles.iter().flat_map(|&it| [self.face_normal(it); 3]).collect();
        let corners = self.triangles.as_flattened().to_vec();
        self.keep_vertices(&corners);
        self.normals = normals;
        self.triangles = (0..corners.len() as u32).step_by(3).map(|a| [a, a + 1, a + 2]).collect();
    }

    /// A normal of no length takes that of a triangle which it is on.
    fn mend_normals(&mut self) {
        let mut lacks_any = false;
        for normal in self.normals.iter_mut().filter(|normal| !normal.is_normalized()) {
            *normal = normal.normalize_or_zero();
            lacks_any |= *normal == Vec3::ZERO;
        }
        if lacks_any {
            let mut spare = vec![Vec3::Y; self.normals.len()];
            for &triangle in &self.triangles {
                let normal = self.face_normal(triangle);
                triangle.into_iter().for_each(|at| spare[at as usize] = normal);
            }
            let pairs = self.normals.iter_mut().zip(spare);
            pairs.filter(|(it, _)| **it == Vec3::ZERO).for_each(|(it, spare)| *it = spare);
        }
    }

    /// Each triangle adds its own tangent to its corners, weighted by their angles.
    pub(super) fn derive_tangents(&mut self) {
        let frames: Vec<_> = self.triangles.iter().map(|&it| self.face_tangent(it)).collect();
        let is_mirrored = self.split_mirrored_seams(&frames);
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for (triangle, frame) in self.triangles.iter().zip(frames) {
            let Some((tangent, _)) = frame else { continue };
            let points = triangle.map(|at| self.positions[at as usize]);
            for (corner, &at) in triangle.iter().enumerate() {
                let edge = |step: usize| points[(corner + step) % 3] - points[corner];
                let cosine = edge(1).normalize_or_zero().dot(edge(2).normalize_or_zero());
                let along = tangent.reject_from_normalized(self.normals[at as usize]);
                sums[at as usize] +=
                    along.normalize_or_zero() * libm::acosf(cosine.clamp(-1.0, 1.0));
            }
        }
        let vertices = sums.into_iter().zip(&self.normals).zip(is_mirrored);
        self.tangents = vertices
            .map(|((sum, normal), is_mirrored)| {
                unit_tangent(sum, *normal, is_mirrored.unwrap_or(false))
            })
            .collect();
    }

    /// The way in which `u` grows and whether the image is mirrored, unless it has no area here.
    fn face_tangent(&self, triangle: [u32; 3]) -> Option<(Vec3, bool)> {
        let [a, b, c] = triangle.map(|at| self.positions[at as usize]);
        let [ua, ub, uc] = triangle.map(|at| self.uvs[at as usize]);
        let (to_b, to_c) = (ub - ua, uc - ua);
        // `v` runs down, so an image that is the right way round has a negative area.
        let area = to_b.perp_dot(to_c);
        let tangent = (((b - a) * to_c.y - (c - a) * to_b.y) / area).try_normalize()?;
        Some((tangent, area > 0.0))
    }

    /// Returns whether each vertex is mirrored, if any triangle says.
    fn split_mirrored_seams(&mut self, frames: &[Option<(Vec3, bool)>]) -> Vec<Option<bool>> {
        let count = self.positions.len();
        let (mut sides, mut twins) = (vec![None; count], vec![None; count]);
        let mut kept: Vec<u32> = (0..count as u32).collect();
        for (triangle, frame) in self.triangles.iter_mut().zip(frames) {
            let Some((_, is_mirrored)) = *frame else { continue };
            for at in triangle {
                if *sides[*at as usize].get_or_insert(is_mirrored) != is_mirrored {
                    *at = *twins[*at as usize].get_or_insert_with(|| {
                        kept.push(*at);
                        sides.push(Some(is_mirrored));
                        kept.len() as u32 - 1
                    });
                }
            }
        }
        if kept.len() > count {
            self.keep_vertices(&kept);
        }
        sides
    }

    /// Makes these vertices the only ones, in this order. The triangles are left to the caller.
    fn keep_vertices(&mut self, kept: &[u32]) {
        fn pick<T: Copy>(items: &mut Vec<T>, kept: &[u32]) {
            if !items.is_empty() {
                *items = kept.iter().map(|&at| items[at as usize]).collect();
            }
        }
        pick(&mut self.positions, kept);
        pick(&mut self.normals, kept);
        pick(&mut self.uvs, kept);
        pick(&mut self.second_uvs, kept);
        pick(&mut self.tangents, kept);
        pick(&mut self.colors, kept);
        pick(&mut self.joints, kept);
        pick(&mut self.weights, kept);
    }
}

fn unit_tangent(along: Vec3, normal: Vec3, is_mirrored: bool) -> Vec4 {
    let unit = if along.is_normalized() { Some(along) } else { along.try_normalize() };
    let unit = unit.unwrap_or_else(|| normal.any_orthonormal_vector());
    unit.extend(if is_mirrored { -1.0 } else { 1.0 })
}

//! The built-in meshes, each centred and of size 1.

use std::f64::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::{Mesh, MeshData};

const ROUND_SEGMENTS: u32 = 32;

pub(crate) fn cube() -> Mesh {
    let mut mesh = MeshData::default();
    for normal in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        add_square(&mut mesh, normal * 0.5, normal, Vec3::Y);
    }
    add_square(&mut mesh, Vec3::Y * 0.5, Vec3::Y, Vec3::NEG_Z);
    add_square(&mut mesh, Vec3::NEG_Y * 0.5, Vec3::NEG_Y, Vec3::Z);
    Mesh::from_complete(mesh)
}

pub(crate) fn plane() -> Mesh {
    let mut mesh = MeshData::default();
    add_square(&mut mesh, Vec3::ZERO, Vec3::Z, Vec3::Y);
    Mesh::from_complete(mesh)
}

pub(crate) fn sphere() -> Mesh {
    const RINGS: u32 = 16;
    let mut mesh = MeshData::default();
    add_lathe(&mut mesh, ROUND_SEGMENTS, RINGS, |ring| {
        let normal = meridian(ring, RINGS);
        Profile { point: normal * 0.5, normal, v: share(ring, RINGS) }
    });
    Mesh::from_complete(mesh)
}

pub(crate) fn cylinder() -> Mesh {
    let mut mesh = MeshData::default();
    add_wall(&mut mesh, 0.5);
    add_cap(&mut mesh, 1.0);
    add_cap(&mut mesh, -1.0);
    Mesh::from_complete(mesh)
}

pub(crate) fn cone() -> Mesh {
    let mut mesh = MeshData::default();
    add_wall(&mut mesh, 0.0);
    add_cap(&mut mesh, -1.0);
    Mesh::from_complete(mesh)
}

pub(crate) fn capsule() -> Mesh {
    const CAP_RINGS: u32 = 8;
    const RADIUS: f32 = 0.25;
    const STRAIGHT: f32 = 0.5;
    let arc = RADIUS * PI as f32;
    let mut mesh = MeshData::default();
    // A sphere whose equator comes twice, once at each end of the straight part.
    add_lathe(&mut mesh, 16, 2 * CAP_RINGS + 1, |ring| {
        let (ring, drop) = if ring <= CAP_RINGS { (ring, 0.0) } else { (ring - 1, STRAIGHT) };
        let normal = meridian(ring, 2 * CAP_RINGS);
        Profile {
            point: normal * RADIUS + Vec2::Y * (STRAIGHT / 2.0 - drop),
            normal,
            v: (share(ring, 2 * CAP_RINGS) * arc + drop) / (arc + STRAIGHT),
        }
    });
    Mesh::from_complete(mesh)
}

pub(crate) fn torus() -> Mesh {
    const RING_SEGMENTS: u32 = 48;
    const TUBE_SEGMENTS: u32 = 16;
    let mut mesh = MeshData::default();
    mesh.add_sheet(RING_SEGMENTS, TUBE_SEGMENTS, |column, row| {
        let outward = circle(column, RING_SEGMENTS).extend(0.0);
        let tube = circle(row, TUBE_SEGMENTS);
        let normal = outward * tube.x - Vec3::Z * tube.y;
        let uv = Vec2::new(share(column, RING_SEGMENTS), share(row, TUBE_SEGMENTS));
        Vertex { position: outward * 0.5 + normal / 6.0, normal, uv }
    });
    Mesh::from_complete(mesh)
}

struct Vertex {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
}

impl MeshData {
    /// Adds a sheet of `columns` by `rows` cells. Seen from its front, columns run to the right and
    /// rows run down. Where an edge of the sheet closes to a point, the empty triangles are left out.
    fn add_sheet(&mut self, columns: u32, rows: u32, at: impl Fn(u32, u32) -> Vertex) {
        let first = self.positions.len() as u32;
        for row in 0..=rows {
            for column in 0..=columns {
                let vertex = at(column, row);
                self.positions.push(vertex.position);
                self.normals.push(vertex.normal);
                self.uvs.push(vertex.uv);
            }
        }
        for row in 0..rows {
            for column in 0..columns {
                let top = first + row * (columns + 1) + column;
                let bottom = top + columns + 1;
                if self.positions[top as usize] != self.positions[top as usize + 1] {
                    self.triangles.push([top, bottom, top + 1]);
                }
                if self.positions[bottom as usize] != self.positions[bottom as usize + 1] {
                    self.triangles.push([bottom, bottom + 1, top + 1]);
                }
            }
        }
    }
}

fn add_square(mesh: &mut MeshData, center: Vec3, normal: Vec3, up: Vec3) {
    mesh.add_sheet(1, 1, |column, row| {
        let uv = Vec2::new(column as f32, row as f32);
        let position = center + up.cross(normal) * (uv.x - 0.5) + up * (0.5 - uv.y);
        Vertex { position, normal, uv }
    });
}

/// The side of a cylinder or a cone.
fn add_wall(mesh: &mut MeshData, top_radius: f32) {
    let ends = [Vec2::new(top_radius, 0.5), Vec2::new(0.5, -0.5)];
    let normal = (ends[1] - ends[0]).perp().normalize();
    add_lathe(mesh, ROUND_SEGMENTS, 1, |end| Profile {
        point: ends[end as usize],
        normal,
        v: end as f32,
    });
}

/// The disc that closes the top (`side` is 1) or the bottom (-1).
fn add_cap(mesh: &mut MeshData, side: f32) {
    mesh.add_sheet(ROUND_SEGMENTS, 1, |column, row| {
        let on_rim = (row == 1) == (side > 0.0);
        let spoke = around_y(column, ROUND_SEGMENTS) * if on_rim { 0.5 } else { 0.0 };
        let uv = Vec2::new(spoke.x, spoke.z * side) + 0.5;
        Vertex { position: spoke + Vec3::Y * side * 0.5, normal: Vec3::Y * side, uv }
    });
}

/// One point of an outline, where x is the distance from the axis and y is the height.
struct Profile {
    point: Vec2,
    normal: Vec2,
    v: f32,
}

/// Turns an outline, given from top to bottom, about the Y axis.
fn add_lathe(mesh: &mut MeshData, segments: u32, rings: u32, profile: impl Fn(u32) -> Profile) {
    mesh.add_sheet(segments, rings, |segment, ring| {
        let Profile { point, normal, v } = profile(ring);
        let outward = around_y(segment, segments);
        Vertex {
            position: outward * point.x + Vec3::Y * point.y,
            normal: outward * normal.x + Vec3::Y * normal.y,
            uv: Vec2::new(share(segment, segments), v),
        }
    });
}

fn share(step: u32, steps: u32) -> f32 {
    step as f32 / steps as f32
}

/// Cosine and sine. The last step equals the first and the axes are exact, so seams and poles
/// close without cracks.
fn circle(step: u32, steps: u32) -> Vec2 {
    let (sin, cos) = libm::sincos(TAU * f64::from(step % steps) / f64::from(steps));
    Vec2::from([cos, sin].map(|value| if value.abs() < 1e-9 { 0.0 } else { value as f32 }))
}

/// From the north pole to the south pole.
fn meridian(step: u32, steps: u32) -> Vec2 {
    let angle = circle(step, 2 * steps);
    Vec2::new(angle.y, angle.x)
}

/// From +Z towards +X.
fn around_y(step: u32, steps: u32) -> Vec3 {
    let angle = circle(step, steps);
    Vec3::new(angle.y, 0.0, angle.x)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::f32::consts::PI;

    use super::*;

    /// Each solid with its half extents and the volume of the ideal shape.
    fn solids() -> [(&'static str, Mesh, Vec3, f32); 6] {
        let half = Vec3::splat(0.5);
        [
            ("cube", cube(), half, 1.0),
            ("sphere", sphere(), half, PI / 6.0),
            ("cylinder", cylinder(), half, PI / 4.0),
            ("cone", cone(), half, PI / 12.0),
            ("capsule", capsule(), Vec3::new(0.25, 0.5, 0.25), PI / 32.0 + PI / 48.0),
            ("torus", torus(), Vec3::new(4.0, 4.0, 1.0) / 6.0, PI * PI / 36.0),
        ]
    }

    fn corners(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 3]> {
        mesh.triangles().iter().map(|triangle| triangle.map(|i| mesh.positions()[i as usize]))
    }

    #[test]
    fn solids_have_their_documented_size_and_face_outwards() {
        for (name, mesh, half, ideal) in solids() {
            let (least, greatest) = mesh.bounds();
            assert!(least.abs_diff_eq(-half, 1e-6) && greatest.abs_diff_eq(half, 1e-6), "{name}");
            let volume: f32 = corners(&mesh).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert!((0.96..1.0001).contains(&(volume / ideal)), "{name}: {volume} of {ideal}");
        }
    }

    #[test]
    fn solids_have_no_cracks() {
        for (name, mesh, ..) in solids() {
            // Adding zero turns -0 into 0.
            let key = |point: Vec3| (point + 0.0).to_array().map(f32::to_bits);
            let mut unmatched = BTreeMap::<_, i32>::new();
            for [a, b, c] in corners(&mesh).map(|triangle| triangle.map(key)) {
                for (from, to) in [(a, b), (b, c), (c, a)] {
                    *unmatched.entry((from.min(to), from.max(to))).or_default() +=
                        if from < to { 1 } else { -1 };
                }
            }
            assert!(unmatched.values().all(|&count| count == 0), "{name}");
        }
    }

    #[test]
    fn normals_are_unit_and_agree_with_the_winding() {
        let named = solids().map(|(name, mesh, ..)| (name, mesh));
        for (name, mesh) in named.into_iter().chain([("plane", plane())]) {
            for (triangle, [a, b, c]) in mesh.triangles().iter().zip(corners(&mesh)) {
                let face = (b - a).cross(c - a).normalize();
                for normal in triangle.map(|i| mesh.normals()[i as usize]) {
                    assert!(normal.is_normalized() && normal.dot(face) > 0.95, "{name} at {a}");
                }
            }
            let in_range = |uv: &Vec2| uv.min_element() >= 0.0 && uv.max_element() <= 1.0;
            assert!(mesh.uvs().iter().all(in_range), "{name}");
        }
    }

    #[test]
    fn the_plane_faces_z_with_its_image_upright() {
        let mesh = plane();
        assert_eq!(mesh.normals(), [Vec3::Z; 4]);
        assert_eq!((mesh.positions()[0], mesh.uvs()[0]), (Vec3::new(-0.5, 0.5, 0.0), Vec2::ZERO));
    }
}

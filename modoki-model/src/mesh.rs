use glam::{Vec2, Vec3};

/// Indexed triangles. Their fronts are wound counter-clockwise.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Where each vertex is.
    pub fn positions(&self) -> &[Vec3] {
        &self.positions
    }

    /// The unit normal of each vertex.
    pub fn normals(&self) -> &[Vec3] {
        &self.normals
    }

    /// The texture coordinates of each vertex, from the top left of an image.
    pub fn uvs(&self) -> &[Vec2] {
        &self.uvs
    }

    /// The three vertices of each triangle.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The least and the greatest corner of the box around the vertices; zero if there are none.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let corners = self.positions.iter().map(|&position| (position, position));
        corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
    }

    /// Adds a sheet of `columns` by `rows` cells. Seen from its front, columns run to the right and
    /// rows run down. Where an edge of the sheet closes to a point, the empty triangles are left out.
    pub(crate) fn add_sheet(&mut self, columns: u32, rows: u32, at: impl Fn(u32, u32) -> Vertex) {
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

pub(crate) struct Vertex {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) uv: Vec2,
}

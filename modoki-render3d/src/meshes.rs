//! Meshes on the GPU.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;
use modoki_gpu::__private::{GpuExt, LayerFrameExt};
use modoki_gpu::LayerFrame;
use modoki_model::Mesh;
use wgpu::BufferUsages;

use crate::resources::buffer;

/// Matches `Vertex` in vertex.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    position: [f32; 3],
    normal: [i16; 4],
    uvs: [[f32; 2]; 2],
    tangent: [i16; 4],
    color: [u16; 4],
}

impl Vertex {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Snorm16x4, 2 => Float32x4, 3 => Snorm16x4, 4 => Unorm16x4,
        ],
    };
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Skin {
    joints: [u16; 4],
    weights: [f32; 4],
}

impl Skin {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![5 => Uint16x4, 6 => Float32x4],
    };
}

#[derive(Clone)]
pub(crate) struct GpuMesh {
    vertices: wgpu::Buffer,
    skin: Option<wgpu::Buffer>,
    indices: wgpu::Buffer,
    /// Made when a wireframe first needs them.
    edges: Option<wgpu::Buffer>,
}

impl GpuMesh {
    /// `None` if it, or its wireframe, would not fit the device's buffers.
    pub(crate) fn new(frame: &mut LayerFrame<'_>, mesh: &Mesh) -> Option<Self> {
        let data = mesh.data();
        let largest =
            (data.positions.len() * size_of::<Vertex>()).max(2 * size_of_val(mesh.triangles()));
        if largest as u64 > frame.gpu.device().limits().max_buffer_size {
            return None;
        }
        let signed = |it: Vec4| (it * f32::from(i16::MAX)).round().to_array().map(|it| it as i16);
        let vertex = |at: usize| Vertex {
            position: data.positions[at].to_array(),
            normal: signed(data.normals[at].extend(0.0)),
            uvs: [data.uvs[at], *data.second_uvs.get(at).unwrap_or(&data.uvs[at])].map(Into::into),
            tangent: data.tangents.get(at).map_or([0; 4], |&tangent| signed(tangent)),
            color: data.colors.get(at).map_or([u16::MAX; 4], |&color| {
                (color * f32::from(u16::MAX)).round().to_array().map(|channel| channel as u16)
            }),
        };
        let vertices: Vec<_> = (0..data.positions.len()).map(vertex).collect();
        let skin: Vec<_> = (data.joints.iter().zip(&data.weights))
            .map(|(&joints, weights)| Skin { joints, weights: weights.to_array() })
            .collect();
        Some(Self {
            vertices: filled(frame, "vertices", &vertices, BufferUsages::VERTEX),
            skin: (!skin.is_empty()).then(|| filled(frame, "skin", &skin, BufferUsages::VERTEX)),
            indices: filled(frame, "indices", mesh.triangles(), BufferUsages::INDEX),
            edges: None,
        })
    }

    /// The same vertices, with indices for a line along each edge.
    pub(crate) fn wireframe(&mut self, frame: &mut LayerFrame<'_>, mesh: &Mesh) -> Self {
        let edges = self.edges.get_or_insert_with(|| {
            let sides = mesh.triangles().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
            let mut edges: Vec<_> = sides.map(|[a, b]| [a.min(b), a.max(b)]).collect();
            edges.sort_unstable();
            edges.dedup();
            filled(frame, "edges", &edges, BufferUsages::INDEX)
        });
        Self { indices: edges.clone(), ..self.clone() }
    }

    /// Returns the number of indices.
    pub(crate) fn bind(&self, pass: &mut wgpu::RenderPass<'_>) -> u32 {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        if let Some(skin) = &self.skin {
            pass.set_vertex_buffer(2, skin.slice(..));
        }
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        (self.indices.size() / size_of::<u32>() as u64) as u32
    }
}

fn filled<T: Pod>(
    frame: &mut LayerFrame<'_>,
    label: &str,
    items: &[T],
    usage: BufferUsages,
) -> wgpu::Buffer {
    let buffer = buffer(frame.gpu.device(), label, size_of_val(items), usage);
    frame.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
    buffer
}

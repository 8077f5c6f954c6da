//! The batches' meshes and instances on the GPU, and the draw calls for them.

use bytemuck::{Pod, Zeroable};
use modoki_gpu::{FrameStats, LayerFrame};
use modoki_model::Mesh;

use crate::batch::{Batch, BatchKey, Instance};
use crate::resources::{Program, Variant, buffer};

const LEAST_CAPACITY: usize = 64;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
}

const BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] = &[
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
    }),
    Some(Instance::LAYOUT),
];

/// One pipeline for plain instances and one for mirrored ones.
pub(crate) struct MeshPipelines([wgpu::RenderPipeline; 2]);

impl MeshPipelines {
    pub(crate) fn new(
        device: &wgpu::Device,
        program: &Program,
        cull_mode: Option<wgpu::Face>,
        variant: &Variant<'_>,
    ) -> Self {
        Self([wgpu::FrontFace::Ccw, wgpu::FrontFace::Cw].map(|front_face| {
            let primitive = wgpu::PrimitiveState { front_face, cull_mode, ..Default::default() };
            program.pipeline(device, &Variant { buffers: BUFFERS, primitive, ..variant.clone() })
        }))
    }

    pub(crate) fn suiting(&self, key: BatchKey) -> &wgpu::RenderPipeline {
        &self.0[usize::from(key.mirrored)]
    }
}

/// The GPU's copy of each batch, at the same index.
#[derive(Default)]
pub(crate) struct Geometry(Vec<GpuBatch>);

struct GpuBatch {
    key: BatchKey,
    mesh: GpuMesh,
    instances: wgpu::Buffer,
    count: u32,
}

#[derive(Clone)]
struct GpuMesh {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    index_count: u32,
}

impl Geometry {
    pub(crate) fn upload(&mut self, frame: &mut LayerFrame<'_>, batches: &mut [Batch]) {
        for (index, batch) in batches.iter_mut().enumerate() {
            if index == self.0.len() {
                let twin = self.0.iter().find(|other| other.key.shape == batch.key.shape);
                let mesh =
                    twin.map_or_else(|| GpuMesh::new(frame, &batch.mesh), |twin| twin.mesh.clone());
                let instances = instance_buffer(frame, batch);
                self.0.push(GpuBatch { key: batch.key, mesh, instances, count: 0 });
            }
            let copy = &mut self.0[index];
            let count = batch.instances().len();
            let capacity = copy.instances.size() as usize / size_of::<Instance>();
            if count > capacity || count.max(LEAST_CAPACITY) * 4 < capacity {
                copy.instances = instance_buffer(frame, batch);
            }
            copy.count = count as u32;
            batch.flush(|slot, changed| {
                let offset = (slot * size_of::<Instance>()) as u64;
                frame.write_buffer(&copy.instances, offset, bytemuck::cast_slice(changed));
            });
        }
    }

    /// Makes one draw call for each batch that is given a pipeline.
    pub(crate) fn draw<'p>(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        stats: &mut FrameStats,
        pipeline_for: impl Fn(BatchKey) -> Option<&'p wgpu::RenderPipeline>,
    ) {
        for batch in self.0.iter().filter(|batch| batch.count > 0) {
            let Some(pipeline) = pipeline_for(batch.key) else { continue };
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, batch.mesh.vertices.slice(..));
            pass.set_vertex_buffer(1, batch.instances.slice(..));
            pass.set_index_buffer(batch.mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..batch.mesh.index_count, 0, 0..batch.count);
            stats.draw_calls += 1;
        }
    }
}

/// An empty buffer with room for the batch, all of which is then due for upload.
fn instance_buffer(frame: &LayerFrame<'_>, batch: &mut Batch) -> wgpu::Buffer {
    batch.mark_all_stale();
    let capacity = batch.instances().len().next_power_of_two().max(LEAST_CAPACITY);
    let size = capacity * size_of::<Instance>();
    buffer(frame.gpu.device(), "instances", size, wgpu::BufferUsages::VERTEX)
}

impl GpuMesh {
    fn new(frame: &mut LayerFrame<'_>, mesh: &Mesh) -> Self {
        let mut filled = |label, bytes: &[u8], usage| {
            let buffer = buffer(frame.gpu.device(), label, bytes.len(), usage);
            frame.write_buffer(&buffer, 0, bytes);
            buffer
        };
        let vertices: Vec<_> = (mesh.positions().iter().zip(mesh.normals()))
            .map(|(position, normal)| Vertex {
                position: position.to_array(),
                normal: normal.to_array(),
            })
            .collect();
        let indices = mesh.triangles().as_flattened();
        Self {
            vertices: filled(
                "vertices",
                bytemuck::cast_slice(&vertices),
                wgpu::BufferUsages::VERTEX,
            ),
            indices: filled("indices", bytemuck::cast_slice(indices), wgpu::BufferUsages::INDEX),
            index_count: indices.len() as u32,
        }
    }
}

//! The batches on the GPU, and the draw calls for them.

use std::ops::Range;

use glam::DVec3;
use modoki_gpu::__private::{GpuExt, LayerFrameExt};
use modoki_gpu::{FrameStats, LayerFrame};
use modoki_model::Mesh;

use crate::culling::{Frustum, Runs, Sight};
use crate::identity::ByIdentity;
use crate::instances::{Batch, BatchKey, Changes, Instance, Instances, Owner};
use crate::materials::{BatchPipelines, Materials, PassPlan};
use crate::meshes::GpuMesh;
use crate::resources::buffer;
use crate::stage::Stage;
use crate::stream::Stream;

const LEAST_CAPACITY: usize = 16;

pub(crate) struct GpuBatch {
    mesh: GpuMesh,
    material: wgpu::BindGroup,
    pipelines: BatchPipelines,
    /// `None` if it is drawn only in sorted order.
    instances: Option<wgpu::Buffer>,
}

/// Which of a batch's pipelines a pass uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Shade,
    Describe,
    Cast,
}

pub(crate) struct Geometry {
    pub(crate) materials: Materials,
    /// `None` for one that is too large.
    meshes: ByIdentity<Mesh, Option<GpuMesh>>,
    plan: Option<PassPlan>,
    /// The indices of the batches, with those of one pipeline together.
    order: Vec<usize>,
    runs: Runs,
    /// The transparent instances in view, from the back, like the next two.
    sorted: Vec<Sorted>,
    sorted_instances: Vec<Instance>,
    sorted_stream: Stream,
}

struct Sorted {
    depth: f64,
    owner: Owner,
    batch: usize,
    slot: usize,
}

/// A pass, and the count of what is drawn in it.
pub(crate) struct Tally<'a, 'p> {
    pub(crate) pass: &'a mut wgpu::RenderPass<'p>,
    pub(crate) stats: &'a mut FrameStats,
    draw_calls: u32,
}

impl<'a, 'p> Tally<'a, 'p> {
    pub(crate) fn new(pass: &'a mut wgpu::RenderPass<'p>, stats: &'a mut FrameStats) -> Self {
        Self { pass, stats, draw_calls: 0 }
    }

    /// Counts one draw call.
    pub(crate) fn count(&mut self, instances: usize) {
        self.draw_calls += 1;
        self.stats.draw_calls += 1;
        self.stats.instances_drawn += instances as u64;
        let most = &mut self.stats.most_draw_calls_in_a_pass;
        *most = self.draw_calls.max(*most);
    }

    /// Returns the number of indices.
    fn bind(&mut self, batch: &GpuBatch, instances: &wgpu::Buffer) -> u32 {
        self.pass.set_bind_group(2, &batch.material, &[]);
        self.pass.set_vertex_buffer(1, instances.slice(..));
        batch.mesh.bind(self.pass)
    }

    fn draw(&mut self, pipeline: &wgpu::RenderPipeline, indices: u32, slots: Range<usize>) {
        self.pass.set_pipeline(pipeline);
        self.pass.draw_indexed(0..indices, 0, slots.start as u32..slots.end as u32);
        self.count(slots.len());
    }
}

impl GpuBatch {
    fn pipeline(&self, purpose: Purpose) -> Option<&wgpu::RenderPipeline> {
        match purpose {
            Purpose::Shade => Some(&self.pipelines.shade),
            Purpose::Describe => self.pipelines.describe.as_ref(),
            Purpose::Cast => self.pipelines.cast.as_ref(),
        }
    }
}

impl Geometry {
    pub(crate) fn new(materials: Materials) -> Self {
        Self {
            materials,
            meshes: ByIdentity::default(),
            plan: None,
            order: Vec::new(),
            runs: Runs::default(),
            sorted: Vec::new(),
            sorted_instances: Vec::new(),
            sorted_stream: Stream::default(),
        }
    }

    /// Frees what was made from assets that have gone.
    pub(crate) fn sweep(&mut self, stage: &Stage<'_>) {
        self.materials.sweep(stage);
        self.meshes.sweep();
    }

    /// Brings the GPU's copy of every batch up to date, whether it is in view or not. A material
    /// that has changed is added to `changes`.
    pub(crate) fn update(
        &mut self,
        frame: &mut LayerFrame<'_>,
        stage: &Stage<'_>,
        instances: &mut Instances,
        changes: &mut Changes,
        plan: PassPlan,
    ) {
        let must_renew = (self.plan.replace(plan) != Some(plan)) | changes.assets;
        if !(must_renew || changes.instances || changes.batches) {
            return;
        }
        for batch in instances.batches_mut() {
            if must_renew || (changes.batches && batch.gpu.is_none()) {
                let (old, mut new) =
                    (batch.gpu.take(), self.prepare(frame, stage, &batch.key, plan));
                if let (Some(old), Some(new)) = (old, &mut new) {
                    new.instances = old.instances;
                    changes.instances |= old.material != new.material;
                    changes.casters |= old.material != new.material;
                }
                batch.gpu = new;
            }
            upload(frame, batch);
        }
        if must_renew || changes.batches {
            let batches = instances.batches();
            let rank =
                |&at: &usize| Some((batches[at].as_ref()?.gpu.as_ref()?.pipelines.order, at));
            self.order.clear();
            self.order.extend((0..batches.len()).filter(|at| rank(at).is_some()));
            self.order.sort_unstable_by_key(rank);
        }
    }

    /// Uploads and compiles all that a batch needs. `None` if it cannot be drawn.
    pub(crate) fn prepare(
        &mut self,
        frame: &mut LayerFrame<'_>,
        stage: &Stage<'_>,
        key: &BatchKey,
        plan: PassPlan,
    ) -> Option<GpuBatch> {
        let Some(mesh) = self.meshes.get_or_make(&key.mesh, || GpuMesh::new(frame, &key.mesh))
        else {
            let (vertices, triangles) = (key.mesh.positions().len(), key.mesh.triangles().len());
            stage.warn(format!(
                "a mesh of {vertices} vertices and {triangles} triangles is too large to draw; split it"
            ));
            return None;
        };
        let mesh =
            if key.material.wireframe { mesh.wireframe(frame, &key.mesh) } else { mesh.clone() };
        let (material, pipelines) = self.materials.prepare(frame, stage, key, plan);
        Some(GpuBatch { mesh, material, pipelines, instances: None })
    }

    /// Draws what is in view and needs no sorting: all casters, or all that is opaque.
    pub(crate) fn draw(
        &mut self,
        tally: &mut Tally<'_, '_>,
        instances: &Instances,
        frustum: &Frustum,
        purpose: Purpose,
    ) {
        for batch in self.order.iter().filter_map(|&at| instances.batches()[at].as_ref()) {
            if let Some(gpu) = &batch.gpu
                && let (Some(pipeline), Some(buffer)) = (gpu.pipeline(purpose), &gpu.instances)
                && (purpose == Purpose::Cast || !batch.key.material.transparent)
            {
                batch.cull(frustum, &mut self.runs);
                if !self.runs.as_slice().is_empty() {
                    let indices = tally.bind(gpu, buffer);
                    let runs = self.runs.as_slice().iter();
                    runs.for_each(|slots| tally.draw(pipeline, indices, slots.clone()));
                }
            }
        }
    }

    /// Orders the transparent instances in view by the centres of their bounds, from the back.
    pub(crate) fn sort_transparent(
        &mut self,
        frame: &mut LayerFrame<'_>,
        instances: &Instances,
        frustum: &Frustum,
        forward: DVec3,
    ) {
        self.sorted.clear();
        let batches = instances.batches();
        for (index, batch) in self.order.iter().filter_map(|&at| Some((at, batches[at].as_ref()?)))
        {
            if !batch.key.material.transparent {
                continue;
            }
            batch.cull(frustum, &mut self.runs);
            for slot in self.runs.as_slice().iter().cloned().flatten() {
                let (bounds, owner) = (&batch.bounds_of_each()[slot], batch.owners()[slot]);
                if frustum.sight(bounds) != Sight::Hidden {
                    let depth = bounds.center().dot(forward) + 0.0;
                    self.sorted.push(Sorted { depth, owner, batch: index, slot });
                }
            }
        }
        self.sorted
            .sort_unstable_by(|a, b| b.depth.total_cmp(&a.depth).then(a.owner.cmp(&b.owner)));
        let instance = |it: &Sorted| Some(batches[it.batch].as_ref()?.instances()[it.slot]);
        self.sorted_instances.clear();
        self.sorted_instances.extend(self.sorted.iter().filter_map(instance));
        let written = self.sorted_stream.update(frame, &self.sorted_instances);
        frame.stats.instance_bytes_uploaded += written.unwrap_or(0);
    }

    /// Neighbours in the order that are of one batch share a draw call.
    pub(crate) fn draw_transparent(
        &self,
        tally: &mut Tally<'_, '_>,
        instances: &Instances,
        purpose: Purpose,
    ) {
        let Some((buffer, count)) = self.sorted_stream.buffer::<Instance>() else { return };
        let mut end = 0;
        for run in self.sorted[..count as usize].chunk_by(|a, b| a.batch == b.batch) {
            let slots = end..end + run.len();
            end = slots.end;
            let gpu = instances.batches()[run[0].batch].as_ref().and_then(|it| it.gpu.as_ref());
            let Some((gpu, fronts)) = gpu.and_then(|it| Some((it, it.pipeline(purpose)?))) else {
                continue;
            };
            let indices = tally.bind(gpu, buffer);
            match gpu.pipelines.shade_backs.as_ref().filter(|_| purpose == Purpose::Shade) {
                None => tally.draw(fronts, indices, slots),
                Some(backs) => slots.for_each(|slot| {
                    tally.draw(backs, indices, slot..slot + 1);
                    tally.draw(fronts, indices, slot..slot + 1);
                }),
            }
        }
    }
}

/// Writes the instances that have changed, in a new buffer if they have outgrown theirs.
fn upload(frame: &mut LayerFrame<'_>, batch: &mut Batch) {
    if batch.key.material.transparent && !batch.key.casts_shadows {
        return;
    }
    let needed = batch.instances().len().max(LEAST_CAPACITY) * size_of::<Instance>();
    let Some(gpu) = &mut batch.gpu else { return };
    gpu.instances.take_if(|it| !(needed..=needed * 4).contains(&(it.size() as usize)));
    let is_new = gpu.instances.is_none();
    let usage = wgpu::BufferUsages::VERTEX;
    let make = || buffer(frame.gpu.device(), "instances", needed.next_power_of_two(), usage);
    let buffer = gpu.instances.get_or_insert_with(make).clone();
    if is_new {
        batch.forget_uploads();
    }
    batch.flush(|slot, changed| {
        let offset = (slot * size_of::<Instance>()) as u64;
        frame.write_buffer(&buffer, offset, bytemuck::cast_slice(changed));
        frame.stats.instance_bytes_uploaded += size_of_val(changed) as u64;
    });
}

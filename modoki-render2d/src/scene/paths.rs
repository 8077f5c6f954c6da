//! The meshes of `Path2D`s. Paths of one outline share a mesh, whatever their colours.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::marker::PhantomData;
use std::sync::{Arc, Weak};

use glam::{DAffine2, DVec2};
use modoki_ecs::{Changed, Component, Entity, EntityMap, Tick, World};
use modoki_gpu::__private::GpuExt;
use modoki_gpu::Gpu;
use modoki_paint::__private::Ink;
use modoki_paint::Path2D;

use super::batches::{Geometry, Sink};
use super::instance::Instance;
use super::region::{Region, scale_step};
use super::tessellation::{Outline, Triangles, reach_of};
use crate::pixels::rgba;

/// A mesh that is not drawn for this many frames is freed.
const IDLE_FRAMES: u32 = 60;

pub(crate) struct Mesh {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_count: u32,
}

struct Cached {
    mesh: Arc<Mesh>,
    idle_frames: u32,
}

struct Look {
    reach: f64,
    /// The last mesh that it used, and the scale that this was made for.
    mesh: (Weak<Mesh>, f64),
}

/// Those that are held in the component `C`.
pub(crate) struct Paths<C> {
    held_in: PhantomData<C>,
    gpu: Gpu,
    looks: EntityMap<Look>,
    meshes: HashMap<Outline, Cached>,
    /// Since the renderer last took the count.
    pub bytes_uploaded: u64,
}

impl<C: Component + Borrow<Path2D>> Paths<C> {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            held_in: PhantomData,
            gpu: gpu.clone(),
            looks: EntityMap::new(),
            meshes: HashMap::new(),
            bytes_uploaded: 0,
        }
    }

    #[cfg(test)]
    pub(crate) fn mesh_count(&self) -> usize {
        self.meshes.len()
    }

    /// Once a frame. Takes in those written since `tick`, and adds them to `edited`.
    pub(super) fn refresh(&mut self, world: &World, tick: Tick, edited: &mut Vec<Entity>) {
        self.meshes.retain(|_, cached| {
            let is_in_a_batch = Arc::strong_count(&cached.mesh) > 1;
            cached.idle_frames = if is_in_a_batch { 0 } else { cached.idle_frames + 1 };
            cached.idle_frames < IDLE_FRAMES
        });
        for (entity, path) in world.query_filtered::<(Entity, &C), Changed<C>>().since(tick) {
            edited.push(entity);
            if let Some(reach) = reach_of(path.borrow()) {
                self.looks.insert(entity, Look { reach, mesh: (Weak::new(), 0.0) });
            } else {
                self.looks.remove(entity);
                let entity = world.describe(entity);
                world.warn(format!(
                    "{entity} is not drawn: a point of its Path2D is NaN or beyond 10,000,000"
                ));
            }
        }
    }

    pub(super) fn emit(
        &mut self,
        world: &World,
        entity: Entity,
        pose: &DAffine2,
        region: &Region,
        sink: &mut impl Sink,
    ) -> Option<()> {
        let look =
            self.looks.get(entity).filter(|it| region.may_show(pose, DVec2::splat(it.reach)))?;
        let path: &Path2D = world.get::<C>(entity)?.borrow();
        let fill = rgba(Ink::new(path.fill_color, path.fill_opacity));
        let stroke = rgba(Ink::new(path.stroke_color, path.stroke_opacity));
        let instance = Instance::path(fill, stroke, pose, region.origin)?;
        let scale = scale_step(region.pixels_per_unit(pose.matrix2).clamp(1e-6, 1e6));
        let mesh = match look.mesh.0.upgrade().filter(|_| look.mesh.1 == scale) {
            Some(mesh) => mesh,
            None => self.mesh(Outline::new(path, scale), world, entity),
        };
        self.looks.get_mut(entity)?.mesh = (Arc::downgrade(&mesh), scale);
        (mesh.index_count > 0).then(|| sink.push(instance, Geometry::Path(mesh)))
    }

    fn mesh(&mut self, outline: Outline, world: &World, entity: Entity) -> Arc<Mesh> {
        let cached = self.meshes.entry(outline).or_insert_with_key(|outline| {
            let Triangles { vertices, indices } = outline.tessellate().unwrap_or_else(|error| {
                let entity = world.describe(entity);
                world.warn(format!(
                    "{entity} is not drawn: its Path2D cannot be filled ({error:?})"
                ));
                Triangles::new()
            });
            let mut buffer = |contents: &[u8], usage| {
                self.bytes_uploaded += contents.len() as u64;
                let buffer = self.gpu.device().create_buffer(&wgpu::BufferDescriptor {
                    label: Some("2D path"),
                    size: contents.len() as u64,
                    usage: wgpu::BufferUsages::COPY_DST | usage,
                    mapped_at_creation: false,
                });
                self.gpu.queue().write_buffer(&buffer, 0, contents);
                buffer
            };
            let mesh = Mesh {
                vertices: buffer(bytemuck::cast_slice(&vertices), wgpu::BufferUsages::VERTEX),
                indices: buffer(bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX),
                index_count: indices.len() as u32,
            };
            Cached { mesh: Arc::new(mesh), idle_frames: 0 }
        });
        Arc::clone(&cached.mesh)
    }
}

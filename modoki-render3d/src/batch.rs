//! The instances that one draw call covers.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3A, Vec3A};
use modoki_ecs::Entity;
use modoki_model::{Mesh, Shape};

use crate::bounds::Bounds;

/// Changes are tracked, and uploaded, this many instances at a time.
const BLOCK: usize = 64;

/// Matches `Instance` in instance.wgsl.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    pub(crate) rows: [[f32; 4]; 3],
    pub(crate) srgb: [u8; 3],
    pub(crate) receives_shadows: u8,
    pub(crate) layers: u32,
}

impl Instance {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Unorm8x4, 6 => Uint32,
        ],
    };

    fn pose(&self) -> Affine3A {
        let [x, y, z, translation] =
            [0, 1, 2, 3].map(|column| Vec3A::from(self.rows.map(|row| row[column])));
        Affine3A { matrix3: Mat3A::from_cols(x, y, z), translation }
    }
}

/// What instances must have in common to be drawn together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BatchKey {
    pub(crate) shape: Shape,
    /// A mirror reverses the winding of triangles, so it takes a pipeline of its own.
    pub(crate) mirrored: bool,
    pub(crate) casts_shadows: bool,
}

pub(crate) struct Batch {
    pub(crate) key: BatchKey,
    pub(crate) mesh: Mesh,
    instances: Vec<Instance>,
    /// The entity of each instance.
    owners: Vec<Entity>,
    stale_blocks: Vec<bool>,
    /// `None` when it has to be measured again.
    bounds: Option<Bounds>,
}

impl Batch {
    pub(crate) fn new(key: BatchKey) -> Self {
        Self {
            key,
            mesh: key.shape.mesh(),
            instances: Vec::new(),
            owners: Vec::new(),
            stale_blocks: Vec::new(),
            bounds: None,
        }
    }

    pub(crate) fn instances(&self) -> &[Instance] {
        &self.instances
    }

    pub(crate) fn owners(&self) -> &[Entity] {
        &self.owners
    }

    /// Returns the new instance's slot.
    pub(crate) fn push(&mut self, owner: Entity, instance: Instance) -> usize {
        let slot = self.instances.len();
        self.instances.push(instance);
        self.owners.push(owner);
        self.stale_blocks.resize(self.instances.len().div_ceil(BLOCK), true);
        self.touch(slot);
        slot
    }

    /// Says whether the instance was different.
    pub(crate) fn set(&mut self, slot: usize, instance: Instance) -> bool {
        let different = self.instances[slot] != instance;
        if different {
            self.instances[slot] = instance;
            self.touch(slot);
        }
        different
    }

    /// Fills the gap with the last instance, and returns that one's owner.
    pub(crate) fn swap_remove(&mut self, slot: usize) -> Option<Entity> {
        self.touch(slot);
        self.instances.swap_remove(slot);
        self.owners.swap_remove(slot);
        self.stale_blocks.truncate(self.instances.len().div_ceil(BLOCK));
        self.owners.get(slot).copied()
    }

    fn touch(&mut self, slot: usize) {
        self.stale_blocks[slot / BLOCK] = true;
        self.bounds = None;
    }

    pub(crate) fn mark_all_stale(&mut self) {
        self.stale_blocks.fill(true);
    }

    /// Passes each run of instances that has changed since the last call, with its first slot.
    pub(crate) fn flush(&mut self, mut upload: impl FnMut(usize, &[Instance])) {
        let mut start = 0;
        for run in self.stale_blocks.chunk_by(|a, b| a == b) {
            let slots: Range<usize> = start..(start + run.len() * BLOCK).min(self.instances.len());
            start = slots.end;
            if run[0] {
                upload(slots.start, &self.instances[slots]);
            }
        }
        self.stale_blocks.fill(false);
    }

    /// The box around all instances, from the floating origin.
    pub(crate) fn bounds(&mut self) -> Option<Bounds> {
        self.bounds = self.bounds.or_else(|| self.measure());
        self.bounds
    }

    fn measure(&self) -> Option<Bounds> {
        if self.instances.is_empty() {
            return None;
        }
        let (min, max) = self.mesh.bounds();
        let (center, half) = (Vec3A::from(min.midpoint(max)), Vec3A::from((max - min) / 2.0));
        let (mut min, mut max) = (Vec3A::MAX, Vec3A::MIN);
        for pose in self.instances.iter().map(Instance::pose) {
            let (center, reach) = (pose.transform_point3a(center), pose.matrix3.abs() * half);
            (min, max) = (min.min(center - reach), max.max(center + reach));
        }
        Some(Bounds { min: min.as_dvec3(), max: max.as_dvec3() })
    }
}

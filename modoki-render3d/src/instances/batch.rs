//! The instances that are drawn together.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DVec3};
use modoki_ecs::Entity;
use modoki_model::{Bounds, Material, Mesh};

use super::parts::rigid_bounds;
use crate::culling::{Frustum, Runs, Sight};
use crate::geometry::GpuBatch;
use crate::identity::address;

/// Changes are tracked and uploaded, and views are tested, this many instances at a time.
const BLOCK: usize = 64;
/// A batch of at most this many is culled instance by instance.
const FEW: usize = 1024;
/// Sending this many unchanged blocks costs about as much as starting another write.
const CHEAP_BLOCKS: usize = 8;

/// Matches `Instance` in instance.wgsl.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    pub(crate) rows: [[f32; 4]; 3],
    pub(crate) srgb: [u8; 3],
    pub(crate) preserve: u8,
    pub(crate) layers: u32,
    /// With the place of its material values in the low bits.
    pub(crate) flags: u32,
    pub(crate) joints: u32,
}

impl Instance {
    pub(crate) const RECEIVES_SHADOWS: u32 = 1 << 31;
    pub(crate) const HAS_COLOR: u32 = 1 << 30;
    pub(crate) const HAS_PRESERVE: u32 = 1 << 29;
    pub(crate) const HAS_VALUES: u32 = 1 << 28;

    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Unorm8x4, 12 => Uint32x3,
        ],
    };
}

#[inline]
pub(super) fn rows_of(matrix: &DAffine3) -> [[f32; 4]; 3] {
    let (turn, shift) = (matrix.matrix3.as_mat3().transpose(), matrix.translation.as_vec3());
    [turn.x_axis.extend(shift.x), turn.y_axis.extend(shift.y), turn.z_axis.extend(shift.z)]
        .map(Into::into)
}

/// What instances must have in common to be drawn together.
#[derive(Clone)]
pub(crate) struct BatchKey {
    pub(crate) mesh: Arc<Mesh>,
    pub(crate) material: Arc<Material>,
    /// A mirror reverses the winding of triangles, so it takes a pipeline of its own.
    pub(crate) mirrored: bool,
    pub(crate) skinned: bool,
    pub(crate) casts_shadows: bool,
}

impl BatchKey {
    pub(crate) fn identity(&self) -> (usize, usize, [bool; 3]) {
        let flags = [self.mirrored, self.skinned, self.casts_shadows];
        (address(&self.mesh), address(&self.material), flags)
    }
}

impl PartialEq for BatchKey {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for BatchKey {}

impl Hash for BatchKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// Whose an instance is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Owner {
    pub(crate) entity: Entity,
    /// Among the entity's instances.
    pub(crate) part: u32,
}

pub(crate) struct Batch {
    pub(crate) key: BatchKey,
    pub(crate) gpu: Option<GpuBatch>,
    /// Of the mesh, unless it is skinned.
    rigid_bounds: Bounds,
    instances: Vec<Instance>,
    owners: Vec<Owner>,
    /// Of each instance, from the floating origin, like those below.
    bounds: Vec<Bounds>,
    blocks: Vec<Block>,
    whole: Bounds,
    is_measured: bool,
    is_uploaded: bool,
    /// How many have been added since neighbours were last put together.
    unsorted: usize,
}

#[derive(Clone, Copy, Default)]
struct Block {
    bounds: Bounds,
    is_measured: bool,
    is_uploaded: bool,
}

impl Batch {
    pub(super) fn new(key: BatchKey) -> Self {
        Self {
            rigid_bounds: rigid_bounds(&key.mesh, &key.material),
            key,
            gpu: None,
            instances: Vec::new(),
            owners: Vec::new(),
            bounds: Vec::new(),
            blocks: Vec::new(),
            whole: Bounds::default(),
            is_measured: false,
            is_uploaded: false,
            unsorted: 0,
        }
    }

    pub(crate) fn instances(&self) -> &[Instance] {
        &self.instances
    }

    pub(crate) fn owners(&self) -> &[Owner] {
        &self.owners
    }

    pub(crate) fn bounds_of_each(&self) -> &[Bounds] {
        &self.bounds
    }

    /// The box around all instances.
    pub(crate) fn bounds(&self) -> Bounds {
        self.whole
    }

    /// Returns the new instance's slot.
    pub(super) fn push(&mut self, owner: Owner, instance: Instance, bounds: Bounds) -> usize {
        let slot = self.instances.len();
        self.instances.push(instance);
        self.owners.push(owner);
        self.bounds.push(bounds);
        self.blocks.resize(slot / BLOCK + 1, Block::default());
        self.unsorted += 1;
        self.touch(slot);
        slot
    }

    /// Says whether the instance was different.
    pub(super) fn set(&mut self, slot: usize, instance: Instance, bounds: Bounds) -> bool {
        let different = std::mem::replace(&mut self.instances[slot], instance) != instance;
        self.note(slot, different, bounds)
    }

    /// Like [`set`](Self::set), for a rigid instance that has only moved.
    #[inline]
    pub(super) fn set_matrix(&mut self, slot: usize, matrix: &DAffine3) -> bool {
        let rows = rows_of(matrix);
        let different = std::mem::replace(&mut self.instances[slot].rows, rows) != rows;
        self.note(slot, different, self.rigid_bounds.transformed(matrix))
    }

    #[inline]
    fn note(&mut self, slot: usize, different: bool, bounds: Bounds) -> bool {
        let (block, old) = (&mut self.blocks[slot / BLOCK], &mut self.bounds[slot]);
        if block.is_measured && *old != bounds {
            // Only one that draws back from a face of its block's box can make that box smaller.
            let low = old.min.cmpeq(block.bounds.min) & bounds.min.cmpgt(old.min);
            let high = old.max.cmpeq(block.bounds.max) & bounds.max.cmplt(old.max);
            (block.is_measured, self.is_measured) = (!(low | high).any(), false);
            block.bounds = block.bounds.union(bounds);
        }
        *old = bounds;
        block.is_uploaded &= !different;
        self.is_uploaded &= !different;
        different
    }

    /// Fills the gap with the last instance, and returns that one's owner.
    pub(super) fn swap_remove(&mut self, slot: usize) -> Option<Owner> {
        self.touch(slot);
        self.blocks[(self.instances.len() - 1) / BLOCK].is_measured = false;
        self.instances.swap_remove(slot);
        self.owners.swap_remove(slot);
        self.bounds.swap_remove(slot);
        self.blocks.truncate(self.instances.len().div_ceil(BLOCK));
        self.owners.get(slot).copied()
    }

    fn touch(&mut self, slot: usize) {
        self.blocks[slot / BLOCK] = Block::default();
        (self.is_measured, self.is_uploaded) = (false, false);
    }

    fn slots_of(&self, blocks: Range<usize>) -> Range<usize> {
        blocks.start * BLOCK..self.instances.len().min(blocks.end * BLOCK)
    }

    /// Once most of a large batch is new, puts neighbours in the same blocks, so that blocks can
    /// be culled. Says whether slots have changed.
    pub(super) fn gather_neighbours(&mut self) -> bool {
        let count = self.instances.len();
        if count <= BLOCK || self.unsorted * 2 <= count {
            return false;
        }
        self.measure();
        let (corner, side) = (self.whole.min, self.whole.size().max_element().max(1e-30));
        let place = |bounds: &Bounds| z_order((bounds.center() - corner) / side);
        let mut order: Vec<_> = self.bounds.iter().map(place).zip(0..count).collect();
        order.sort_unstable();
        self.instances = order.iter().map(|&(_, slot)| self.instances[slot]).collect();
        self.owners = order.iter().map(|&(_, slot)| self.owners[slot]).collect();
        self.bounds = order.iter().map(|&(_, slot)| self.bounds[slot]).collect();
        self.blocks.fill(Block::default());
        (self.unsorted, self.is_measured, self.is_uploaded) = (0, false, false);
        true
    }

    /// Brings the bounds up to date.
    pub(super) fn measure(&mut self) {
        if std::mem::replace(&mut self.is_measured, true) {
            return;
        }
        for (block, each) in self.blocks.iter_mut().zip(self.bounds.chunks(BLOCK)) {
            if !std::mem::replace(&mut block.is_measured, true) {
                block.bounds = each.iter().copied().fold(each[0], Bounds::union);
            }
        }
        let blocks = self.blocks.iter().map(|block| block.bounds);
        self.whole = blocks.reduce(Bounds::union).unwrap_or_default();
    }

    #[cfg(test)]
    pub(super) fn assert_is_measured_tightly(&self) {
        for (block, each) in self.blocks.iter().zip(self.bounds.chunks(BLOCK)) {
            assert_eq!(Some(block.bounds), each.iter().copied().reduce(Bounds::union));
        }
    }

    pub(crate) fn forget_uploads(&mut self) {
        self.blocks.iter_mut().for_each(|block| block.is_uploaded = false);
        self.is_uploaded = false;
    }

    /// Passes each run of instances that has changed since the last call, with its first slot.
    pub(crate) fn flush(&mut self, mut upload: impl FnMut(usize, &[Instance])) {
        if std::mem::replace(&mut self.is_uploaded, true) {
            return;
        }
        let mut changed =
            (0..self.blocks.len()).filter(|&at| !self.blocks[at].is_uploaded).peekable();
        while let Some(first) = changed.next() {
            let mut end = first + 1;
            while let Some(near) = changed.next_if(|&at| at - end <= CHEAP_BLOCKS) {
                end = near + 1;
            }
            let slots = self.slots_of(first..end);
            upload(slots.start, &self.instances[slots]);
        }
        self.blocks.iter_mut().for_each(|block| block.is_uploaded = true);
    }

    /// Finds a few runs of slots that cover every instance in view.
    pub(crate) fn cull(&self, frustum: &Frustum, runs: &mut Runs) {
        let triangles = self.key.mesh.triangles().len();
        runs.clear();
        match frustum.sight(&self.whole) {
            Sight::Hidden => return,
            Sight::Wholly => return runs.add(0..self.instances.len(), triangles),
            Sight::Partly => {}
        }
        for (index, block) in self.blocks.iter().enumerate() {
            let slots = self.slots_of(index..index + 1);
            match frustum.sight(&block.bounds) {
                Sight::Hidden => {}
                Sight::Partly if self.instances.len() <= FEW => slots
                    .filter(|&slot| frustum.sight(&self.bounds[slot]) != Sight::Hidden)
                    .for_each(|slot| runs.add(slot..slot + 1, triangles)),
                _ => runs.add(slots, triangles),
            }
        }
    }
}

/// The place of a point of the unit cube along a curve that keeps neighbours together.
fn z_order(point: DVec3) -> u64 {
    let spread = |share: f64| {
        let mut bits = (share * 65535.0) as u64 & 0xffff;
        bits = (bits | bits << 16) & 0x0000_ff00_00ff;
        bits = (bits | bits << 8) & 0x00f0_0f00_f00f;
        bits = (bits | bits << 4) & 0x0c30_c30c_30c3;
        (bits | bits << 2) & 0x2492_4924_9249
    };
    spread(point.x) | spread(point.y) << 1 | spread(point.z) << 2
}

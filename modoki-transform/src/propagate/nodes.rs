//! Propagation's copy of the hierarchy and the transforms.

use glam::{DAffine3, DMat3, DVec3};

use crate::cache::{BLOCK, NONE, Spot};
use crate::euler::SinCos;
use crate::{Transform, WorldPoses};

/// The bits that say what has happened to a pose in this pass. A child takes on its parent's.
pub(super) type Mark = u8;
pub(super) const AT_REST: Mark = 0;
/// Its translation is stale.
pub(super) const SLID: Mark = 1;
/// Its axes are stale too.
pub(super) const TURNED: Mark = 3;

/// All by slot. A root's turn and position are not kept up, since its world pose says all.
#[derive(Default)]
pub(super) struct Nodes {
    /// [`NONE`] for a root or a hole.
    pub(super) parents: Vec<u32>,
    pub(super) shapes: Vec<Shape>,
    pub(super) turns: Vec<SinCos>,
    pub(super) positions: Vec<DVec3>,
    pub(super) marks: Vec<Mark>,
}

/// What a transform's axes are made from.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Shape {
    pub(super) rotation: DVec3,
    pub(super) scale: DVec3,
}

impl Shape {
    /// Field by field, since a whole `Shape` would go by way of the stack, where reading it stalls.
    #[inline(always)]
    pub(super) fn set(&mut self, transform: &Transform) {
        self.rotation = transform.rotation;
        self.scale = transform.scale;
    }

    #[inline(always)]
    pub(super) fn fits(&self, transform: &Transform) -> bool {
        is_same(self.rotation, transform.rotation) && is_same(self.scale, transform.scale)
    }
}

/// By bits, since the cache agrees with the getters even on the sign of a zero.
#[inline(always)]
pub(super) fn is_same(a: DVec3, b: DVec3) -> bool {
    (0..3).fold(0, |bits, axis| bits | (a[axis].to_bits() ^ b[axis].to_bits())) == 0
}

impl Nodes {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.parents.len()
    }

    pub(super) fn push_hole(&mut self) {
        self.parents.push(NONE);
        self.shapes.push(Shape { rotation: DVec3::ZERO, scale: DVec3::ONE });
        self.turns.push(SinCos::NONE);
        self.positions.push(DVec3::ZERO);
        self.marks.push(AT_REST);
    }

    pub(super) fn set(&mut self, slot: usize, transform: &Transform) {
        self.shapes[slot].set(transform);
        self.turns[slot] = SinCos::of(transform.rotation);
        self.positions[slot] = transform.position;
    }

    pub(super) fn matrix(&self, slot: usize) -> DAffine3 {
        let matrix3 = self.turns[slot].matrix(self.shapes[slot].scale);
        DAffine3 { matrix3, translation: self.positions[slot] }
    }

    /// For a pose that was not finite. Whatever reaches the slot next fails the quick paths.
    pub(super) fn spoil(&mut self, slot: usize) {
        (self.shapes[slot].scale, self.positions[slot]) = (DVec3::NAN, DVec3::NAN);
    }
}

/// The world poses of a range of slots, which one thread writes.
pub(super) struct Results<'a> {
    /// The slot that the slices start at. It begins a block.
    pub(super) first: usize,
    pub(super) axes: &'a mut [DMat3],
    pub(super) spots: &'a mut [Spot],
    blocks_moved_at: &'a mut [u64],
    version: u64,
}

impl<'a> Results<'a> {
    #[inline(always)]
    pub(super) fn of(poses: &'a mut WorldPoses, version: u64) -> Self {
        Self::beside_slots(poses, version).1
    }

    #[inline(always)]
    pub(super) fn beside_slots(poses: &'a mut WorldPoses, version: u64) -> (&'a [u32], Self) {
        let WorldPoses { slots, axes, spots, blocks_moved_at, .. } = poses;
        (slots, Self { first: 0, axes, spots, blocks_moved_at, version })
    }

    /// The same slots, in a form that a loop keeps in registers and checks against one length.
    #[inline(always)]
    pub(super) fn with_len(&mut self, len: usize) -> Results<'_> {
        let (axes, spots) = (&mut self.axes[..len], &mut self.spots[..len]);
        Results { axes, spots, blocks_moved_at: self.blocks_moved_at, ..*self }
    }

    /// Gives up its first `len` slots, which are whole blocks or all that it has.
    pub(super) fn split_front(&mut self, len: usize) -> Self {
        let first = self.first;
        self.first += len;
        Self {
            first,
            axes: split_front(&mut self.axes, len),
            spots: split_front(&mut self.spots, len),
            blocks_moved_at: split_front(&mut self.blocks_moved_at, len.div_ceil(BLOCK)),
            version: self.version,
        }
    }

    /// `at` counts from `first`.
    #[inline(always)]
    pub(super) fn slide(&mut self, at: usize, translation: DVec3) {
        self.spots[at] = Spot { translation, moved_at: self.version };
        self.blocks_moved_at[at / BLOCK] = self.version;
    }

    /// Notes that four poses have moved, and gives the version that their spots must have.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn note_four(&mut self, at: usize) -> u64 {
        self.blocks_moved_at[at / BLOCK] = self.version;
        self.blocks_moved_at[(at + 3) / BLOCK] = self.version;
        self.version
    }

    #[inline(always)]
    pub(super) fn set(&mut self, at: usize, matrix: DAffine3) {
        self.axes[at] = matrix.matrix3;
        self.slide(at, matrix.translation);
    }
}

pub(super) fn split_front<'a, T>(slice: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    slice.split_off_mut(..len).expect("a part lies within the slots")
}

//! Propagation's copy of each transform.

use glam::{DAffine3, DVec3};

use crate::Transform;
use crate::dial::sin_cos;
use crate::euler::SinCos;

/// What a transform's matrix is made from. Its alignment keeps it within two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct LocalPose {
    pub(crate) position: DVec3,
    scale: DVec3,
    turn: SinCos,
}

/// What a [`LocalPose`] was last set from. It is kept apart, since only changes need it.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    rotation: DVec3,
    scale: DVec3,
}

impl Shape {
    pub(crate) const IDENTITY: Self = Self { rotation: DVec3::ZERO, scale: DVec3::ONE };

    #[inline(always)]
    pub(crate) fn of(transform: &Transform) -> Self {
        Self { rotation: transform.rotation, scale: transform.scale }
    }

    #[inline(always)]
    pub(crate) fn fits(&self, transform: &Transform) -> bool {
        is_same(self.rotation, transform.rotation) && is_same(self.scale, transform.scale)
    }

    /// Makes it fit no transform that is finite.
    pub(crate) fn spoil(&mut self) {
        self.scale = DVec3::NAN;
    }
}

impl LocalPose {
    pub(crate) const IDENTITY: Self = Self {
        position: DVec3::ZERO,
        scale: DVec3::ONE,
        turn: SinCos { sin: DVec3::ZERO, cos: DVec3::ONE },
    };

    pub(crate) fn of(&Transform { position, rotation, scale }: &Transform) -> Self {
        Self { position, scale, turn: SinCos::of(rotation) }
    }

    /// Takes sines and cosines again only for an angle that has changed.
    #[inline(always)]
    pub(crate) fn set(&mut self, shape: &mut Shape, transform: &Transform) {
        let Transform { position, rotation, scale } = *transform;
        for axis in 0..3 {
            if rotation[axis] != shape.rotation[axis] {
                (self.turn.sin[axis], self.turn.cos[axis]) = sin_cos(rotation[axis]);
            }
        }
        (self.position, self.scale, *shape) = (position, scale, Shape { rotation, scale });
    }

    #[inline(always)]
    pub(crate) fn matrix(&self) -> DAffine3 {
        DAffine3 { matrix3: self.turn.matrix(self.scale), translation: self.position }
    }
}

/// By bits, since the cache agrees with the getters even on the sign of a zero.
#[inline(always)]
pub(crate) fn is_same(a: DVec3, b: DVec3) -> bool {
    (0..3).fold(0, |bits, axis| bits | (a[axis].to_bits() ^ b[axis].to_bits())) == 0
}

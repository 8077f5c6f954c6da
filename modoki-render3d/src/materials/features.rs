use std::ops::{BitAnd, BitOr};

/// What a material's shader is specialised for. The bits match those in material.wgsl, and the
/// first nine say which maps it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Features(u16);

impl Features {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u16::MAX);
    const COLOR_MAP: Self = Self::map(0);
    const DISPLACEMENT_MAP: Self = Self::map(4);
    const ALPHA_MAP: Self = Self::map(6);
    pub(super) const RELIEF_IS_BUMP: Self = Self(1 << 9);
    pub(super) const VERTEX_COLORS: Self = Self(1 << 10);
    pub(super) const FLAT_SHADING: Self = Self(1 << 11);
    pub(super) const ALPHA_TEST: Self = Self(1 << 12);
    pub(super) const SHOWS_BACKS: Self = Self(1 << 13);
    pub(super) const UNLIT: Self = Self(1 << 14);
    pub(super) const TRANSPARENT: Self = Self(1 << 15);

    pub(super) const fn map(index: usize) -> Self {
        Self(1 << index)
    }

    pub(crate) fn bits(self) -> u16 {
        self.0
    }

    pub(super) fn has(self, other: Self) -> bool {
        self & other == other
    }

    pub(super) fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    /// Those that shape a shadow, so that most materials share one pipeline for it.
    pub(super) fn for_shadows(self) -> Self {
        let holes = Self::ALPHA_TEST | Self::COLOR_MAP | Self::ALPHA_MAP | Self::VERTEX_COLORS;
        self & (Self::DISPLACEMENT_MAP | holes.when(self.has(Self::ALPHA_TEST)))
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Features {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

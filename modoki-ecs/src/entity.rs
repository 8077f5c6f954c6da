use std::fmt;
use std::num::NonZeroU32;

/// An 8-byte handle to an entity: a slot, and the generation of that slot's tenant.
///
/// A handle stops resolving when its entity is despawned or its scene is swapped out, and never
/// reaches the entity that reuses the slot. It means nothing in another run: files refer to
/// entities by [`Guid`](crate::Guid).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(align(8))]
pub struct Entity {
    pub(crate) id: u32,
    pub(crate) generation: NonZeroU32,
}

impl Entity {
    /// The numeric id: small, dense, and reused after a despawn.
    #[inline]
    pub const fn id(self) -> u32 {
        self.id
    }

    /// The whole handle as one number, for a foreign library's user data.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        (self.generation.get() as u64) << 32 | self.id as u64
    }

    /// The handle that [`to_bits`](Self::to_bits) made, or `None` for a number that it never makes.
    #[inline]
    pub const fn from_bits(bits: u64) -> Option<Self> {
        match NonZeroU32::new((bits >> 32) as u32) {
            Some(generation) => Some(Self { id: bits as u32, generation }),
            None => None,
        }
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.id as usize
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.id, self.generation)
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Entity({self})")
    }
}

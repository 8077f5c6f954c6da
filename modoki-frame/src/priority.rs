use std::ops::{Add, Sub};

/// When in a tick a system runs: low first. Offsets work, as in `Priority::GAME + 3`.
///
/// Commands are applied between one priority and the next. Priorities below
/// [`TRANSFORM`](Self::TRANSFORM) are simulation, and are skipped unless the app is
/// [playing](crate::PlayState).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Priority(pub i32);

impl Priority {
    /// [`Time`](crate::Time) moves on.
    pub const TIME: Self = Self(0);
    /// Devices are sampled.
    pub const INPUT: Self = Self(50);
    /// A game's own logic: after input, and before animation and physics.
    pub const GAME: Self = Self(100);
    /// Animation writes its fields.
    pub const ANIMATION: Self = Self(150);
    /// World poses are brought up to date for physics.
    pub const TRANSFORM_PREPASS: Self = Self(170);
    /// Physics steps, and writes poses back.
    pub const PHYSICS: Self = Self(175);
    /// Corrections after physics, such as a camera that follows. The cache of world poses is from
    /// before physics here, so use the getters.
    pub const LATE_UPDATE: Self = Self(185);
    /// World poses are brought up to date for all that follows.
    pub const TRANSFORM: Self = Self(200);
    /// Sound follows the final poses.
    pub const AUDIO: Self = Self(250);
    /// Materials are driven.
    pub const MATERIAL: Self = Self(260);
    /// State is mirrored into what is shown, such as the UI.
    pub const PROJECTION: Self = Self(300);
}

/// When in a frame a callback runs: low first. Offsets work, as in `FramePriority::RENDER_2D + 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FramePriority(pub i32);

impl FramePriority {
    /// The ticks that are due.
    pub const ECS: Self = Self(0);
    /// The 3D layer is drawn.
    pub const RENDER_3D: Self = Self(10);
    /// The 2D and UI layers are drawn.
    pub const RENDER_2D: Self = Self(20);
    /// An editor draws over the 3D layer.
    pub const EDITOR_3D: Self = Self(30);
}

macro_rules! offsets {
    ($($Type:ty),*) => {$(
        impl Add<i32> for $Type {
            type Output = Self;

            fn add(self, offset: i32) -> Self {
                Self(self.0.saturating_add(offset))
            }
        }

        impl Sub<i32> for $Type {
            type Output = Self;

            fn sub(self, offset: i32) -> Self {
                Self(self.0.saturating_sub(offset))
            }
        }
    )*};
}

offsets!(Priority, FramePriority);

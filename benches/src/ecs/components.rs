//! The components, which are the same types in every engine.

use bevy_ecs::component::{Component, Mutable};

/// A component in all three engines.
pub trait Data: modoki_ecs::Component + Component<Mutability = Mutable> {}

impl<C: modoki_ecs::Component + Component<Mutability = Mutable>> Data for C {}

#[derive(Component, Clone, Copy)]
pub struct Position(pub [f32; 3]);

#[derive(Component, Clone, Copy)]
pub struct Velocity(pub [f32; 3]);

#[derive(Component, Clone, Copy)]
pub struct Facing(pub [f32; 4]);

#[derive(Component, Clone, Copy, PartialEq)]
pub struct Health(pub u32);

/// Added and removed.
#[derive(Component)]
pub struct Shield(pub u32);

/// Likewise, in the storage that Bevy offers for that.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub struct SparseShield(pub u32);

/// Spreads entities over archetypes.
#[derive(Component)]
pub struct Marker<const N: usize>;

// Both derives claim the attribute `component`, so Modoki's is left out.
impl modoki_ecs::Component for Position {}
impl modoki_ecs::Component for Velocity {}
impl modoki_ecs::Component for Facing {}
impl modoki_ecs::Component for Health {}
impl modoki_ecs::Component for Shield {}
impl modoki_ecs::Component for SparseShield {}
impl<const N: usize> modoki_ecs::Component for Marker<N> {}

/// Four components, 44 bytes.
pub type Body = (Position, Velocity, Facing, Health);

#[inline]
pub fn body(number: u32) -> Body {
    let x = number as f32;
    (
        Position([x, 0.0, 1.0]),
        Velocity([1.0, 0.5, -0.25]),
        Facing([0.0, x, 0.0, 1.0]),
        Health(number),
    )
}

impl Position {
    #[inline(always)]
    pub fn advance(&mut self, velocity: &Velocity) {
        self.0 = std::array::from_fn(|axis| self.0[axis] + velocity.0[axis]);
    }
}

/// Hashes one entity. Engines order entities differently, so these are summed.
pub fn hash((position, velocity, facing, health): (&Position, &Velocity, &Facing, &Health)) -> u64 {
    let floats = position.0.iter().chain(&velocity.0).chain(&facing.0);
    floats.fold(u64::from(health.0), |hash, float| {
        (hash.rotate_left(23) ^ u64::from(float.to_bits())).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

//! All that 2D and 3D have in common. It is compiled once inside each, and takes its types from there.
//!
//! The solver works in metres and `f32`, as `Vector`; the world in its own units and `f64`, as
//! `DVector`.

mod bodies;
mod changes;
mod characters;
mod colliders;
mod collision;
mod gap;
mod hooks;
mod joints;
mod ledger;
mod mover;
mod orders;
mod plugin;
mod queries;
mod simulation;
mod sweep;
#[cfg(test)]
pub(super) mod tests;
mod world;
mod write_back;

pub(super) use self::bodies::placement_now;
pub use self::{collision::*, plugin::*, queries::*, world::*};
// Rust 1.93 has no `use super as dim`.
mod dim {
    pub(super) use super::super::*;
}

fn check<'w>(
    world: &'w modoki_ecs::World,
    entity: modoki_ecs::Entity,
    component: &'static str,
) -> crate::check::Check<'w> {
    crate::check::Check::new(world, entity, [component, dim::DIMENSION])
}

//! Compares two entities without walking the rest of the hierarchy.

use std::cmp::Ordering;

use modoki_ecs::__private::compare_by;
use modoki_ecs::{Component, Entity, World};
use modoki_transform::WorldPoses;

/// Paints the entity's children from the least world y to the greatest, each with its subtree.
///
/// What stands lower on the screen is then in front. `orderInLayer` still comes first.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(category = "2D")]
pub struct SortByY;

/// What [`SortByY`] orders by.
pub(crate) fn depth(poses: Option<&WorldPoses>, entity: Entity) -> f64 {
    // The sum turns -0 into 0.
    poses.and_then(|poses| poses.position(entity)).map_or(0.0, |position| position.y + 0.0)
}

/// Depth first, but obeying [`SortByY`].
pub(crate) fn painting_order(world: &World, a: Entity, b: Entity) -> Ordering {
    compare_by(world.hierarchy(), a, b, |a, b| {
        match world.parent(a).is_some_and(|parent| world.has::<SortByY>(parent)) {
            true => depth(world.resource(), a).total_cmp(&depth(world.resource(), b)),
            false => Ordering::Equal,
        }
    })
}

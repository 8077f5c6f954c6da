//! Compares two entities without walking the rest of the hierarchy.

use std::cmp::Ordering;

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

/// Depth first: parents before children, and siblings by their order.
pub(crate) fn hierarchy_order(world: &World, a: Entity, b: Entity) -> Ordering {
    compare(world, a, b, |_, _, _| Ordering::Equal)
}

/// Like [`hierarchy_order`], but obeys [`SortByY`].
pub(crate) fn painting_order(world: &World, a: Entity, b: Entity) -> Ordering {
    compare(world, a, b, |parent, a, b| match world.has::<SortByY>(parent) {
        true => depth(world.resource(), a).total_cmp(&depth(world.resource(), b)),
        false => Ordering::Equal,
    })
}

fn compare(
    world: &World,
    a: Entity,
    b: Entity,
    order_children: impl Fn(Entity, Entity, Entity) -> Ordering,
) -> Ordering {
    let (level_a, level_b) = (world.ancestors(a).count(), world.ancestors(b).count());
    let upward = |entity, level: usize| {
        let path = [entity].into_iter().chain(world.ancestors(entity));
        path.skip(level - level_a.min(level_b))
    };
    let apart = upward(a, level_a).zip(upward(b, level_b)).take_while(|(a, b)| a != b);
    let Some((a, b)) = apart.last() else { return level_a.cmp(&level_b) };
    let first = world.parent(a).map_or(Ordering::Equal, |parent| order_children(parent, a, b));
    first.then_with(|| world.sibling_order(a).cmp(&world.sibling_order(b)))
}

//! Finds the entities whose boxes overlap a box, without looking at the rest.

use glam::DVec3;
use modoki_ecs::{Entity, EntityMap};

/// How often the average box may move before the tree is sorted again.
const MOVES_BETWEEN_SORTS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) min: DVec3,
    pub(crate) max: DVec3,
}

impl Bounds {
    const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    pub(crate) fn point(point: DVec3) -> Self {
        Self { min: point, max: point }
    }

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// Zero along an axis that has no limits.
    fn center(&self) -> DVec3 {
        let center = (self.min + self.max) / 2.0;
        DVec3::select(center.is_finite_mask(), center, DVec3::ZERO)
    }
}

/// A complete binary tree in an array. An edit refits one path, and [`tidy`](Self::tidy) sorts the
/// leaves again once edits have worn their order down.
#[derive(Default)]
pub(crate) struct BoundsTree {
    /// Node 1 is the root, node `n` has the children `2n` and `2n + 1`, and the upper half are leaves.
    nodes: Vec<Bounds>,
    /// Until the next `tidy` there may be more than `nodes` has room for.
    leaves: Vec<Option<(Entity, Bounds)>>,
    leaf_of: EntityMap<usize>,
    sorted: usize,
    moves: usize,
}

impl BoundsTree {
    pub(crate) fn set(&mut self, entity: Entity, bounds: Bounds) {
        let leaf = self.leaf_of.get(entity).copied().unwrap_or(self.leaves.len());
        if leaf == self.leaves.len() {
            self.leaves.push(None);
            self.leaf_of.insert(entity, leaf);
        }
        self.leaves[leaf] = Some((entity, bounds));
        self.refit(leaf, bounds);
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        if let Some(leaf) = self.leaf_of.remove(entity) {
            self.leaves[leaf] = None;
            self.refit(leaf, Bounds::EMPTY);
        }
    }

    /// Call it between edits and [`find`](Self::find).
    pub(crate) fn tidy(&mut self) {
        let unsorted = self.leaves.len() - self.sorted;
        if self.leaves.len() <= self.capacity()
            && unsorted.saturating_mul(unsorted) <= 4 * self.sorted
            && self.moves <= MOVES_BETWEEN_SORTS * self.leaves.len()
        {
            return;
        }
        self.leaves.retain(Option::is_some);
        (self.sorted, self.moves) = (self.leaves.len(), 0);
        let capacity = (self.sorted + self.sorted / 8 + 1).next_power_of_two();
        sort(&mut self.leaves, capacity);
        self.nodes.clear();
        self.nodes.resize(2 * capacity, Bounds::EMPTY);
        for (leaf, &(entity, bounds)) in self.leaves.iter().flatten().enumerate() {
            self.leaf_of.insert(entity, leaf);
            self.nodes[capacity + leaf] = bounds;
        }
        for node in (1..capacity).rev() {
            self.nodes[node] = self.nodes[2 * node].union(self.nodes[2 * node + 1]);
        }
    }

    /// Returns how many nodes it looked at.
    pub(crate) fn find(&self, bounds: &Bounds, mut found: impl FnMut(Entity)) -> usize {
        let (mut node, mut looked_at) = (1, 0);
        while let Some(covered) = self.nodes.get(node) {
            looked_at += 1;
            if covered.overlaps(bounds) {
                let Some(leaf) = node.checked_sub(self.capacity()) else {
                    node *= 2;
                    continue;
                };
                if let Some(&Some((entity, _))) = self.leaves.get(leaf) {
                    found(entity);
                }
            }
            // Up past every right child, and over to the next sibling.
            node >>= node.trailing_ones();
            if node == 0 {
                break;
            }
            node += 1;
        }
        looked_at
    }

    fn capacity(&self) -> usize {
        self.nodes.len() / 2
    }

    fn refit(&mut self, leaf: usize, mut bounds: Bounds) {
        self.moves += 1;
        let mut node = self.capacity() + leaf;
        while self.nodes.get(node).is_some_and(|present| *present != bounds) {
            self.nodes[node] = bounds;
            if node == 1 {
                break;
            }
            bounds = bounds.union(self.nodes[node ^ 1]);
            node /= 2;
        }
    }
}

/// Splits along the axis where the centres spread most, as a tree of `capacity` leaves does.
fn sort(leaves: &mut [Option<(Entity, Bounds)>], capacity: usize) {
    let half = capacity / 2;
    if leaves.len() <= 2 {
        return;
    } else if leaves.len() <= half {
        return sort(leaves, half);
    }
    let center = |leaf: &Option<(Entity, Bounds)>| leaf.map_or(DVec3::ZERO, |leaf| leaf.1.center());
    let spread = leaves.iter().map(center).map(Bounds::point).fold(Bounds::EMPTY, Bounds::union);
    let axis = (spread.max - spread.min).max_position();
    leaves.select_nth_unstable_by(half, |a, b| center(a)[axis].total_cmp(&center(b)[axis]));
    let (low, high) = leaves.split_at_mut(half);
    sort(low, half);
    sort(high, half);
}

#[cfg(test)]
mod tests {
    use modoki_ecs::World;

    use super::*;

    #[test]
    fn a_search_among_ten_thousand_looks_at_few_even_after_all_have_moved() {
        let mut world = World::new();
        let entities: Vec<_> = (0..10_000).map(|_| world.spawn(())).collect();
        let mut tree = BoundsTree::default();
        for stride in [1, 7919] {
            let place = |at: usize| {
                let cell = at * stride % 10_000;
                Bounds::point(DVec3::new((cell % 100) as f64, (cell / 100) as f64, 0.0))
            };
            for _ in 0..=MOVES_BETWEEN_SORTS {
                entities.iter().enumerate().for_each(|(at, &entity)| tree.set(entity, place(at)));
                tree.tidy();
            }
            for at in [0, 4321, 9999] {
                let mut found = Vec::new();
                let looked_at = tree.find(&place(at), |entity| found.push(entity));
                assert_eq!(found, [entities[at]]);
                assert!(looked_at < 120, "{looked_at}");
            }
        }
    }
}

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use modoki_ecs::Entity;

const LOWEST: Entity = Entity::from_bits(1 << 32).expect("its generation is 1");
const HIGHEST: Entity = Entity::from_bits(u64::MAX).expect("its generation is not 0");

/// A value for each of some ordered pairs of entities, found from either side, in a fixed order.
#[derive(Debug)]
pub struct Pairs<T> {
    forward: BTreeMap<(Entity, Entity), T>,
    backward: BTreeSet<(Entity, Entity)>,
}

impl<T> Default for Pairs<T> {
    fn default() -> Self {
        Self { forward: BTreeMap::new(), backward: BTreeSet::new() }
    }
}

fn starting_with(entity: Entity) -> RangeInclusive<(Entity, Entity)> {
    (entity, LOWEST)..=(entity, HIGHEST)
}

impl<T> Pairs<T> {
    /// Whether the pair has a value.
    pub fn contains(&self, first: Entity, second: Entity) -> bool {
        self.forward.contains_key(&(first, second))
    }

    /// The pair's value.
    pub fn get_mut(&mut self, first: Entity, second: Entity) -> Option<&mut T> {
        self.forward.get_mut(&(first, second))
    }

    /// Sets the pair's value.
    pub fn insert(&mut self, first: Entity, second: Entity, value: T) {
        self.forward.insert((first, second), value);
        self.backward.insert((second, first));
    }

    /// Takes the pair's value out.
    pub fn remove(&mut self, first: Entity, second: Entity) -> Option<T> {
        self.backward.remove(&(second, first));
        self.forward.remove(&(first, second))
    }

    /// Takes every value out.
    pub fn drain(&mut self) -> impl Iterator<Item = T> + use<T> {
        std::mem::take(self).forward.into_values()
    }

    /// The second entity of each pair that begins with `first`.
    pub fn after(&self, first: Entity) -> impl Iterator<Item = Entity> {
        self.forward.range(starting_with(first)).map(|(pair, _)| pair.1)
    }

    /// The first entity of each pair that ends with `second`.
    pub fn before(&self, second: Entity) -> impl Iterator<Item = Entity> {
        self.backward.range(starting_with(second)).map(|pair| pair.1)
    }
}

use crate::Entity;

/// A map from entities to values, indexed by numeric id: no hashing, and it iterates in id order.
///
/// A value for a despawned entity stays until it is removed, or until the entity that reuses the
/// id gets one. It is never returned for that other entity.
#[derive(Clone, Debug)]
pub struct EntityMap<T> {
    entries: Vec<Option<(Entity, T)>>,
    len: usize,
}

impl<T> Default for EntityMap<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> EntityMap<T> {
    /// An empty map.
    pub const fn new() -> Self {
        Self { entries: Vec::new(), len: 0 }
    }

    /// How many values it holds.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether `entity` has a value.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.get(entity).is_some()
    }

    /// The value for `entity`.
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&T> {
        let (owner, value) = self.entries.get(entity.index())?.as_ref()?;
        (*owner == entity).then_some(value)
    }

    /// The value for `entity`, to change.
    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        let (owner, value) = self.entries.get_mut(entity.index())?.as_mut()?;
        (*owner == entity).then_some(value)
    }

    /// Sets the value for `entity`, and returns the one that it had.
    pub fn insert(&mut self, entity: Entity, value: T) -> Option<T> {
        if entity.index() >= self.entries.len() {
            self.entries.resize_with(entity.index() + 1, || None);
        }
        let previous = self.entries[entity.index()].replace((entity, value));
        self.len += usize::from(previous.is_none());
        previous.filter(|(owner, _)| *owner == entity).map(|(_, value)| value)
    }

    /// Takes out the value for `entity`.
    pub fn remove(&mut self, entity: Entity) -> Option<T> {
        let entry = self.entries.get_mut(entity.index())?;
        let (_, value) = entry.take_if(|(owner, _)| *owner == entity)?;
        self.len -= 1;
        Some(value)
    }

    /// Drops the values for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(Entity, &mut T) -> bool) {
        for entry in &mut self.entries {
            let dropped = entry.take_if(|(entity, value)| !keep(*entity, value));
            self.len -= usize::from(dropped.is_some());
        }
    }

    /// Drops every value, and keeps the memory.
    pub fn clear(&mut self) {
        self.len = 0;
        self.entries.clear();
    }

    /// The entities and their values, in id order.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &T)> {
        self.entries.iter().flatten().map(|(entity, value)| (*entity, value))
    }

    /// The entities and their values, in id order, to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Entity, &mut T)> {
        self.entries.iter_mut().flatten().map(|(entity, value)| (*entity, value))
    }
}

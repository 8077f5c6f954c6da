use crate::bundle::Attributes;
use crate::{Bundle, Component, Entity, EntityError, Mut, World};

/// Entities and their components.
impl World {
    /// Makes an entity from a component, or from a tuple of them.
    ///
    /// ```
    /// # use modoki_ecs::prelude::*;
    /// # #[derive(Component)] struct Health(u32);
    /// # #[derive(Component)] struct Loaded;
    /// let mut world = World::new();
    /// let tank = world.spawn((Named::new("Tank"), Health(100)));
    /// let gun = world.spawn((Named::new("Gun"), ChildOf(tank), Loaded));
    /// assert_eq!(world.parent(gun), world.find_by_name("Tank"));
    /// ```
    ///
    /// # Panics
    /// If the bundle has one type of component twice.
    #[inline]
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.storage.hierarchy.slots.reserve_mut();
        self.spawn_reserved(entity, bundle);
        entity
    }

    #[inline]
    pub(crate) fn spawn_reserved<B: Bundle>(&mut self, entity: Entity, mut bundle: B) {
        if !B::HAS_ATTRIBUTES {
            return self.storage.spawn(entity, bundle);
        }
        let attributes = Attributes::take_from(&mut bundle);
        if attributes.parent.is_some_and(|parent| !self.contains(parent)) {
            return self.storage.hierarchy.slots.release(entity);
        }
        self.storage.spawn(entity, bundle);
        self.apply_attributes(entity, attributes).expect("a new entity can go under any other");
    }

    /// Makes an entity from each bundle, faster than one by one. Returns a handle for each, in order.
    ///
    /// # Panics
    /// As [`spawn`](Self::spawn) does.
    pub fn spawn_batch<B: Bundle>(&mut self, bundles: impl IntoIterator<Item = B>) -> &[Entity] {
        let bundles = bundles.into_iter();
        let (table, first_row) = self.storage.reserve_for::<B>(bundles.size_hint().0);
        if B::HAS_ATTRIBUTES {
            // The table lacks those whose parents have died.
            let mut batch = std::mem::take(&mut self.storage.batch);
            batch.clear();
            batch.extend(bundles.map(|bundle| self.spawn(bundle)));
            self.storage.batch = batch;
            return &self.storage.batch;
        }
        self.storage.spawn_batch(bundles);
        &self.storage.tables()[table].entities[first_row..]
    }

    /// Destroys an entity and all its descendants, children first. Says whether it existed.
    #[inline]
    pub fn despawn(&mut self, entity: Entity) -> bool {
        if !self.contains(entity) {
            return false;
        }
        let mut next = entity;
        loop {
            let hierarchy = self.hierarchy();
            let leaf = hierarchy.first_leaf(next);
            let at = hierarchy.slots.locate(leaf).expect("a tree holds only living entities");
            let parent = if leaf == entity { None } else { hierarchy.parent(leaf) };
            self.storage.despawn_leaf(leaf, at);
            match parent {
                Some(parent) => next = parent,
                None => return true,
            }
        }
    }

    /// Adds components to an entity, replacing those that it has already.
    ///
    /// # Panics
    /// As [`spawn`](Self::spawn) does.
    #[inline]
    pub fn insert<B: Bundle>(&mut self, entity: Entity, mut bundle: B) -> Result<(), EntityError> {
        let at = self.hierarchy().slots.locate(entity).ok_or(EntityError::NotFound(entity))?;
        if B::HAS_ATTRIBUTES {
            self.apply_attributes(entity, Attributes::take_from(&mut bundle))?;
        }
        self.storage.insert(at, bundle);
        Ok(())
    }

    /// Takes a component off an entity, or a tuple of them. One that it lacks comes back as `None`.
    #[inline]
    pub fn remove<B: Bundle>(&mut self, entity: Entity) -> B::Removed {
        const {
            assert!(
                !B::HAS_ATTRIBUTES,
                "clear a name with `set_name`, and a parent with `set_parent`"
            );
        }
        match self.hierarchy().slots.locate(entity) {
            Some(at) => self.storage.remove::<B>(entity, at),
            None => B::gather(&mut Nothing),
        }
    }

    /// An entity's component.
    #[inline]
    pub fn get<C: Component>(&self, entity: Entity) -> Option<&C> {
        self.storage.get(entity)
    }

    /// An entity's component, for writing.
    #[inline]
    pub fn get_mut<C: Component>(&mut self, entity: Entity) -> Option<Mut<'_, C>> {
        self.storage.get_mut(entity)
    }

    /// Whether an entity has a `C`.
    #[inline]
    pub fn has<C: Component>(&self, entity: Entity) -> bool {
        self.get::<C>(entity).is_some()
    }

    fn apply_attributes(
        &mut self,
        entity: Entity,
        attributes: Attributes,
    ) -> Result<(), EntityError> {
        if let Some(parent) = attributes.parent {
            self.set_parent(entity, parent)?;
        }
        attributes.name.map_or(Ok(()), |name| self.set_name(entity, &name))
    }
}

struct Nothing;

impl crate::bundle::Source for Nothing {
    fn take<C: Component>(&mut self) -> Option<C> {
        None
    }
}

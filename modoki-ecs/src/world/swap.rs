use crate::{Entity, EntityError, EntityMap, World};

/// Changing scenes.
impl World {
    /// An empty world with the same registered components, to build the next scene in, on any
    /// thread, and then pass to [`swap`](Self::swap).
    pub fn staging(&self) -> Self {
        Self {
            registry: self.registry.clone(),
            staged_for: Some((self.identity.clone(), self.swap_count)),
            ..Self::with_hierarchy(self.hierarchy().successor())
        }
    }

    /// Moves an entity and its subtree into another world, with every component, registered or not,
    /// and returns its handle there. It becomes a root. Handles inside components are not changed.
    pub fn move_into(&mut self, entity: Entity, other: &mut Self) -> Result<Entity, EntityError> {
        let mut heirs = EntityMap::default();
        for old in self.subtree(entity).collect::<Vec<_>>() {
            let at = self.hierarchy().slots.locate(old).ok_or(EntityError::NotFound(old))?;
            let heir = self.storage.transplant(at, &mut other.storage);
            let tree = self.hierarchy();
            other.set_name(heir, tree.name(old).unwrap_or_default())?;
            other.set_guid(heir, tree.guid(old))?;
            other.set_active(heir, tree.is_active_self(old))?;
            other.set_sort_order(heir, tree.sort_order(old))?;
            other.set_editor_folder(heir, tree.editor_folder(old).unwrap_or_default())?;
            other
                .set_parent(heir, tree.parent(old).and_then(|parent| heirs.get(parent).copied()))?;
            heirs.insert(old, heir);
        }
        self.despawn(entity);
        heirs.get(entity).copied().ok_or(EntityError::NotFound(entity))
    }

    /// How many times it has [swapped](Self::swap).
    pub fn swap_count(&self) -> u64 {
        self.swap_count
    }

    /// Replaces all entities with those of `staged`, and returns a world that holds the old ones.
    ///
    /// Systems, resources, events and the registry stay. Handles from `staged` go on working, and
    /// old ones never resolve. Every new component reads as added, and every old one as removed.
    /// Queued commands are applied first.
    ///
    /// # Panics
    /// Unless `staged` came from this world's [`staging`](Self::staging) since its last swap.
    pub fn swap(&mut self, mut staged: Self) -> Self {
        self.apply_commands();
        staged.apply_commands();
        assert!(
            staged.staged_for.take() == Some((self.identity.clone(), self.swap_count)),
            "`swap` takes a world that `staging` has made since the last swap"
        );
        self.storage.swap(&mut staged.storage);
        self.swap_count += 1;
        self.warnings.absorb(std::mem::take(&mut staged.warnings));
        // Systems that ran in the staging world know its tables and feeds, which it has given away.
        staged.identity = Default::default();
        staged
    }
}

use crate::World;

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

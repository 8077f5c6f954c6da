use crate::{
    ComponentInfo, DynamicComponent, Entity, EntityError, Reflect, ReflectError, Registry, Value,
    World,
};

/// Components by name.
impl World {
    /// Lets files and tools name `C`. It fails if another type has one of its names.
    pub fn register<C: Reflect + Clone + Default>(&mut self) -> Result<(), ReflectError> {
        self.registry.register::<C>()
    }

    /// The registered components.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// The registered components that an entity has, in the order they were registered.
    pub fn components_of(&self, entity: Entity) -> impl Iterator<Item = &ComponentInfo> {
        self.registry.iter().filter(move |info| info.is_on(self, entity))
    }

    /// The value at `path` in the component named `component`. See [`ComponentInfo::read`].
    pub fn read_field(
        &self,
        entity: Entity,
        component: &str,
        path: &str,
    ) -> Result<Value, ReflectError> {
        self.registry.find(component)?.read(self, entity, path)
    }

    /// Writes the value at `path` in the component named `component`. See [`ComponentInfo::write`].
    ///
    /// ```
    /// # use modoki_ecs::prelude::*;
    /// #[derive(Component, Clone, Default)]
    /// struct Door {
    ///     is_open: bool,
    /// }
    ///
    /// let mut world = World::new();
    /// world.register::<Door>()?;
    /// let door = world.spawn(Door::default());
    /// world.write_field(door, "Door", "isOpen", true)?;
    /// assert!(world.get::<Door>(door).is_some_and(|door| door.is_open));
    /// # Ok::<(), modoki_ecs::ReflectError>(())
    /// ```
    pub fn write_field(
        &mut self,
        entity: Entity,
        component: &str,
        path: &str,
        value: impl Into<Value>,
    ) -> Result<(), ReflectError> {
        self.registry.find(component)?.clone().write(self, entity, path, &value.into())
    }

    /// Makes an entity from components of any registered types.
    ///
    /// # Panics
    /// If two are of one type.
    pub fn spawn_dynamic(
        &mut self,
        components: impl IntoIterator<Item = DynamicComponent>,
    ) -> Entity {
        self.storage.spawn_boxed(components.into_iter().map(DynamicComponent::into_boxed).collect())
    }

    /// Adds a component of any registered type to an entity, replacing the one that it has.
    pub fn insert_dynamic(
        &mut self,
        entity: Entity,
        component: DynamicComponent,
    ) -> Result<(), EntityError> {
        component.insert_into(self, entity)
    }
}

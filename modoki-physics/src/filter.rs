use modoki_ecs::Entity;

/// Which colliders a query may find. The default takes all but sensors.
///
/// ```
/// # use modoki_physics::PhysicsFilter;
/// # let player = modoki_ecs::World::new().spawn(());
/// let filter = PhysicsFilter::layers(&["Ground", "Enemy"]).excluding(player);
/// ```
#[derive(Clone, Copy, Default)]
pub struct PhysicsFilter<'a> {
    pub(crate) layers: Option<&'a [&'a str]>,
    pub(crate) excluded: Option<Entity>,
    pub(crate) takes_sensors: bool,
    pub(crate) test: Option<&'a dyn Fn(Entity) -> bool>,
}

impl<'a> PhysicsFilter<'a> {
    /// Every collider that is no sensor.
    pub fn solids() -> Self {
        Self::default()
    }

    /// The solids in these layers. An unknown name warns once.
    pub fn layers(names: &'a [&'a str]) -> Self {
        Self { layers: Some(names), ..Self::default() }
    }

    /// Returns it without the collider of `entity`, or any that is part of its body. This takes the
    /// place of an earlier one; to leave out several, use [`only`](Self::only).
    #[must_use]
    pub fn excluding(self, entity: Entity) -> Self {
        Self { excluded: Some(entity), ..self }
    }

    /// Returns it with sensors too.
    #[must_use]
    pub fn with_sensors(self) -> Self {
        Self { takes_sensors: true, ..self }
    }

    /// Returns it with only the colliders whose entities pass `test`, in place of an earlier test.
    #[must_use]
    pub fn only(self, test: &'a dyn Fn(Entity) -> bool) -> Self {
        Self { test: Some(test), ..self }
    }
}

impl std::fmt::Debug for PhysicsFilter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PhysicsFilter").finish_non_exhaustive()
    }
}

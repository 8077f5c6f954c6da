use modoki_ecs::{Component, Entity, World};

/// The fields, each with its component, for which an entity's file had a value that could not be
/// read. Loading has warned of them, so a system does not warn of the defaults that stand in.
#[derive(Debug)]
pub struct UnreadFields(pub Vec<(&'static str, &'static str)>);

impl Component for UnreadFields {}

impl UnreadFields {
    /// Whether `entity` has this one among them.
    pub fn include(world: &World, entity: Entity, component: &str, field: &str) -> bool {
        world.get::<Self>(entity).is_some_and(|unread| unread.0.contains(&(component, field)))
    }
}

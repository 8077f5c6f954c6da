use std::fmt;

use modoki_assets::AssetOwner;
use modoki_ecs::{Component, Entity, Value, With, World};
use modoki_frame::Rng;

/// This root and its subtree go on into the next scene, in place of that scene's entities with the
/// same GUIDs.
///
/// They get new handles there, so refer to them by GUID.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(category = "Core")]
pub struct Persistent;

/// Why an entity cannot be made [`Persistent`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PersistError {
    /// It does not exist.
    NotFound(Entity),
    /// It has a parent. The text describes it.
    NotARoot(String),
}

impl fmt::Display for PersistError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound(entity) => write!(f, "entity {entity} does not exist"),
            Self::NotARoot(entity) => {
                write!(f, "{entity} has a parent, and only a root can be `Persistent`")
            }
        }
    }
}

impl std::error::Error for PersistError {}

/// Makes a root [`Persistent`], and gives it a GUID if it has none.
pub fn mark_persistent(world: &mut World, entity: Entity) -> Result<(), PersistError> {
    if world.parent(entity).is_some() {
        return Err(PersistError::NotARoot(world.describe(entity).to_string()));
    }
    world.insert(entity, Persistent).map_err(|_| PersistError::NotFound(entity))?;
    if world.guid(entity).is_none() {
        let guid = world.resource_or_default::<Rng>().guid();
        world.set_guid(entity, guid).map_err(|_| PersistError::NotFound(entity))?;
    }
    Ok(())
}

/// Moves the persistent trees into `staged`, and has its `owner` hold their assets.
pub(super) fn carry_over(world: &mut World, staged: &mut World, owner: &AssetOwner) {
    world.apply_commands();
    let is_marked = |world: &World, entity| world.has::<Persistent>(entity);
    for entity in &world.query_filtered::<Entity, With<Persistent>>() {
        if world.ancestors(entity).last().is_some_and(|root| !is_marked(world, root)) {
            let refusal = PersistError::NotARoot(world.describe(entity).to_string());
            world.warn(format!("{refusal}; it ends with its scene"));
        }
    }
    let roots: Vec<_> = world.roots().filter(|root| is_marked(world, *root)).collect();
    // All copies go first, since one may be above another survivor's.
    for survivor in roots.iter().flat_map(|root| world.subtree(*root)) {
        if let Some(copy) = world.guid(survivor).and_then(|guid| staged.find_by_guid(guid)) {
            staged.despawn(copy);
        }
        hold_assets(world, survivor, owner);
    }
    for root in roots {
        // It was seen to be a living root.
        _ = mark_persistent(world, root);
        _ = world.move_into(root, staged);
    }
}

fn hold_assets(world: &World, entity: Entity, owner: &AssetOwner) {
    for info in world.components_of(entity) {
        for field in info.fields() {
            let value = match info.read(world, entity, field.name) {
                Ok(Value::Text(json)) if field.is_json_text => serde_json::from_str(&json).ok(),
                read => read.ok(),
            };
            value.iter().for_each(|value| owner.acquire_field(&field.field_type, value));
        }
    }
}

//! Scenes and prefabs as documents: read, check, edit, merge and save them, and spawn them into a
//! world.
//!
//! ```
//! use modoki_ecs::{Record, World};
//! use modoki_scene::{Context, Edit, Prefabs, Scene};
//! use modoki_transform::Transform;
//!
//! let mut world = World::new();
//! world.register::<Transform>()?;
//! let (registry, prefabs) = (world.registry().clone(), Prefabs::new());
//! let context = Context::new(&registry, &prefabs);
//!
//! let text = r#"{ "entities": [{ "name": "Well", "traits": { "Wishes": { "left": 3 } } }] }"#;
//! let mut scene = Scene::parse("yard.scene.json", text.as_bytes())?;
//! scene.edit(&[Edit::set("Well", "Transform", Record::from_iter([("x", 2)]))], context)?;
//!
//! let well = scene.spawn_into(&mut world, &prefabs)?[0];
//! assert_eq!(world.get::<Transform>(well), Some(&Transform::from_xyz(2.0, 0.0, 0.0)));
//!
//! // What the registry does not know is reported, and is still there after a save.
//! assert_eq!(scene.check(context)[0].problem, "unknown component `Wishes`");
//! assert!(String::from_utf8(scene.to_bytes(context)?)?.contains(r#""left": 3"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An error is a file that cannot load at all. Everything else is a [`Finding`] that names the
//! file, the entity, the field and the remedy.
//!
//! | to | see |
//! |---|---|
//! | load scenes in a running game | [`ScenePlugin`], [`Scenes`], [`Persistent`] |
//! | spawn a scene | [`Scene::spawn_into`], [`Scene::needs`], [`Prefabs`] |
//! | spawn a prefab from a system | [`SpawnPrefab`] |
//! | look into a scene | [`Scene::outline`], [`Scene::check`] |
//! | change one | [`Scene::edit`], [`Edit`], [`Scene::undo`], [`Scene::to_bytes`] |
//! | show its changes in a world | [`Mirror`] |
//! | change a prefab | [`Prefab::open`], [`Scene::apply_overrides`], [`Scene::extract_prefab`] |
//! | merge | [`Scene::merge`], [`Prefab::merge`] |
#![forbid(unsafe_code)]

mod attributes;
mod check;
mod collections;
mod comments;
mod context;
mod document;
mod edit;
mod expand;
mod format;
mod loading;
mod merge;
mod mirror;
mod needs;
mod outline;
mod prefab;
mod references;
mod repeated_keys;
mod save;
mod scene;
mod spawn;
#[cfg(test)]
mod tests;
mod tree;

pub use check::{EntityLabel, Finding, Severity};
pub use comments::has_comments;
pub use context::Context;
pub use document::{MAX_ENTITIES, MAX_NESTING};
pub use edit::{Edit, EditError, EditErrorKind, Edited, Overrides, Target, Undo};
pub use format::{FORMAT_VERSION, SceneFormat};
pub use loading::{
    PersistError, Persistent, SceneAssets, SceneError, ScenePlugin, SceneStatus, Scenes,
    mark_persistent, start_scene, supply_scene,
};
pub use merge::{Conflict, ConflictKind, Merged};
pub use mirror::Mirror;
pub use needs::Needs;
pub use outline::{Outline, SceneEntity};
pub use prefab::{Prefab, PrefabInstance, Prefabs, SpawnPrefab};
pub use repeated_keys::repeated_key;
pub use scene::Scene;

/// For Modoki's own crates. Outside the stability promise.
#[doc(hidden)]
pub mod __private {
    pub use crate::attributes::entity_attributes;
    pub use crate::edit::random_guid;
    pub use crate::loading::warn_of_assets;
    pub use crate::merge::merge_files;
    pub use crate::scene::{excerpt, parse_scene};
}

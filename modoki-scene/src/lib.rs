//! Scene files: reads them into documents, and spawns documents into a world.
//!
//! ```
//! use modoki_ecs::World;
//! use modoki_scene::Scene;
//! use modoki_transform::Transform;
//!
//! let text = r#"{ "entities": [{ "traits": {
//!     "EntityAttributes": { "name": "Well" }, "Transform": { "x": 2 }, "Wishes": { "left": 3 }
//! } }] }"#;
//! let scene = Scene::parse("yard.scene.json", text.as_bytes())?;
//!
//! let mut world = World::new();
//! world.register::<Transform>()?;
//! let well = scene.spawn_into(&mut world)[0];
//! assert_eq!(world.get::<Transform>(well), Some(&Transform::from_xyz(2.0, 0.0, 0.0)));
//!
//! // What the registry does not know is reported, and stays in the document.
//! assert!(world.warnings().to_vec()[0].contains("unknown component `Wishes`"));
//! assert!(scene.entities()[0].component("Wishes").is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An error is a file that cannot load at all. Everything else is a warning that names the file,
//! the entity and the field.
#![forbid(unsafe_code)]

mod attributes;
mod catalog;
mod document;
mod format;
mod identity;
mod light_aim;
mod migrate;
mod outline;
mod spawn;
#[cfg(test)]
mod tests;

pub use attributes::entity_attributes;
pub use catalog::{SceneCatalog, UnknownScene};
pub use document::{MAX_ENTITIES, Scene, SceneEntity};
pub use format::{FORMAT_VERSION, SceneFormat};

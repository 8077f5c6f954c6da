//! An archetype ECS with change detection, a hierarchy and reflection. It is the core of the
//! Modoki engine, and works alone.
//!
//! ```
//! use modoki_ecs::prelude::*;
//!
//! #[derive(Component)]
//! struct Position(f32);
//! #[derive(Component)]
//! struct Velocity(f32);
//!
//! struct Step(f32);
//!
//! fn movement(mut bodies: Query<(&mut Position, &Velocity)>, step: Res<Step>) {
//!     for (mut position, velocity) in &mut bodies {
//!         position.0 += velocity.0 * step.0;
//!     }
//! }
//!
//! let mut world = World::new();
//! world.insert_resource(Step(0.5));
//! let ball = world.spawn((Named::new("Ball"), Position(0.0), Velocity(4.0)));
//! world.run(movement)?;
//! assert_eq!(world.get::<Position>(ball).map(|position| position.0), Some(2.0));
//! # Ok::<(), modoki_ecs::SystemError>(())
//! ```
//!
//! Its goals, in order:
//!
//! 1. **Runs repeat.** Handles and iteration order depend only on what was done to the world.
//! 2. **What did not change costs nothing.** [`Changed`] skips an untouched column in one
//!    comparison, and an untouched block of 64 rows in another. A warm tick allocates nothing.
//! 3. **Identity is built in.** Names, GUIDs, parents and the active state are in the
//!    [`Hierarchy`], whose indexes are never stale.
//! 4. **One derive** gives a [`Component`] the description that files and editors need.
//!
//! Systems run one at a time, in the order that the caller chooses. `modoki-frame` adds priorities
//! and fixed time steps.
//!
//! | to | see |
//! |---|---|
//! | spawn, insert, remove and despawn | [`World`], [`Bundle`], [`Commands`] |
//! | read and write components | [`Query`], [`QueryData`], [`QueryFilter`] |
//! | write a system | [`System`], [`SystemParam`] |
//! | reach fields by name | [`Component`], [`Registry`], [`ComponentInfo`], [`FieldValue`] |
//! | follow changes from outside | [`Watcher`], [`World::checkpoint`], [`SystemState`] |
//! | change scenes | [`World::staging`], [`World::swap`] |
//!
//! The `glam` feature lets glam's vectors be reflected fields.

// Lets the derives' paths resolve in this crate's own tests.
extern crate self as modoki_ecs;

#[macro_use]
mod tuples;

mod bundle;
mod change;
mod collections;
mod commands;
mod component;
mod debug;
mod entity;
mod entity_map;
mod error;
mod events;
mod feed;
mod guid;
mod hierarchy;
mod prefetch;
mod query;
mod reflect;
mod resources;
mod storage;
mod system;
#[cfg(test)]
mod tests;
mod text;
mod tick;
mod warnings;
mod watcher;
mod world;

pub use bundle::{Bundle, ChildOf, Named};
pub use change::{Mut, Ref};
pub use commands::Commands;
pub use component::Component;
pub use entity::Entity;
pub use entity_map::EntityMap;
pub use error::{EntityError, NotSingle};
pub use events::{EventReader, EventWriter};
pub use guid::{Guid, InvalidGuid};
pub use hierarchy::{Hierarchy, SiblingOrder};
pub use modoki_derive::{Component, FieldValue, Setters};
pub use modoki_tasks::Pool;
pub use query::{
    Active, Added, Changed, Has, Or, ParIter, Query, QueryData, QueryFilter, QueryIter,
    ReadOnlyData, With, Without,
};
pub use reflect::{
    AssetKind, AssetRef, Color, ComponentInfo, ComponentKind, DynamicComponent, EntityRef,
    FieldInfo, FieldType, FieldValue, Record, Reflect, ReflectError, Registry, Value, ValueError,
};
pub use resources::{Res, ResMut};
pub use system::{
    AccessConflict, IntoSystem, Local, Removed, Reparented, Switched, System, SystemError,
    SystemOutput, SystemParam, SystemResult, SystemState,
};
pub use tick::Tick;
pub use warnings::Warnings;
pub use watcher::{Changes, Watcher};
pub use world::World;

/// What most systems need.
pub mod prelude {
    pub use crate::{
        Active, Added, AssetRef, Changed, ChildOf, Color, Commands, Component, Entity, EntityRef,
        EventReader, EventWriter, FieldValue, Guid, Has, Hierarchy, Local, Mut, Named, Or, Pool,
        Query, Ref, Removed, Res, ResMut, SystemResult, With, Without, World,
    };
}

/// For the derives and Modoki's own crates. Outside the stability promise.
#[doc(hidden)]
pub mod __private {
    pub use crate::hierarchy::{
        child_ids, compare_by, parent_id, reserve_identities, restructured_ids,
    };
    pub use crate::prefetch::prefetch;
    pub use crate::reflect::{
        Assigned, Exact, Field, FieldHandle, Schema, assign_choice, assign_record,
        choice_from_value, encode_srgb, prefetch_record, record_from_value, record_to_value,
        record_type, write_field_at,
    };
    pub use crate::system::resources_of;
    pub use crate::text::{
        did_you_mean, nearest, out_of_range, register_or_respell, short_type_name,
    };
}

//! Trigger volumes that need no physics. A zone notices the [`ZoneOccupant`]s whose positions are
//! inside it, and its `Transform` gives its centre, rotation and size.
//!
//! ```
//! use modoki_frame::App;
//! use modoki_transform::Transform;
//! use modoki_zones::{Zone3D, ZoneOccupant, Zones, ZonesPlugin};
//!
//! let mut app = App::new();
//! app.add_plugin(ZonesPlugin);
//! let pond = app.world_mut().spawn((Transform::default().with_scale([3.0; 3]), Zone3D::default()));
//! let duck = app.world_mut().spawn((Transform::from_xyz(2.0, 0.0, 0.0), ZoneOccupant));
//! app.tick();
//! assert!(app.world().resource::<Zones>().is_some_and(|zones| zones.contains(pond, duck)));
//! ```
//!
//! Each crossing is a [`ZoneEvent`], a `@zone` entry in the journal, and the action that the zone's
//! [`OnZone2D`] or [`OnZone3D`] names. Every enter gets exactly one exit.
#![forbid(unsafe_code)]

mod bounds_tree;
mod components;
mod membership;
mod outline;
mod plugin;
#[cfg(test)]
mod tests;
mod tracker;
mod volume;

pub use components::{OnZone2D, OnZone3D, Zone2D, Zone3D, ZoneOccupant, ZoneShape2D, ZoneShape3D};
pub use membership::{ZoneEvent, Zones};
pub use outline::{zone_outline_2d, zone_outline_3d};
pub use plugin::ZonesPlugin;

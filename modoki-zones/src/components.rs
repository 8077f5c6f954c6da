use modoki_ecs::{Color, Component, FieldValue, Setters};
use modoki_frame::__private::CrossingActions;
use modoki_frame::Phase;

/// Zones notice this entity. It counts as a point: its position in the world.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(category = "Zones")]
pub struct ZoneOccupant;

/// The shape of a [`Zone2D`]. The entity's scale in the world gives the size.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ZoneShape2D {
    /// Of radius `sx`.
    #[default]
    Circle,
    /// Of full size `sx` by `sy`.
    Box,
    /// Upright, of radius `sx`, and `sy` high with its caps.
    Capsule,
}

/// The shape of a [`Zone3D`]. The entity's scale in the world gives the size.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ZoneShape3D {
    /// Of radius `sx`.
    #[default]
    Sphere,
    /// Of radius `sx` in its XZ plane, at any height.
    Circle,
    /// Upright, of radius `sx`, and `sy` high.
    Cylinder,
    /// Upright, of radius `sx`, and `sy` high with its caps.
    Capsule,
    /// Of full size `sx` by `sy` by `sz`.
    Box,
    /// Of full size `sx` by `sz` in its XZ plane, at any height.
    Plane,
}

macro_rules! zone_components {
    ($Zone:ident, $Shape:ident, $OnZone:ident) => {
        /// An invisible region that notices occupants. Its Transform gives centre, turn and size.
        #[derive(Component, Setters, Clone, Copy, Debug, PartialEq)]
        #[component(category = "Zones")]
        #[non_exhaustive]
        pub struct $Zone {
            /// How the scale is read as a size.
            pub shape: $Shape,
            /// The colour of its outline.
            pub color: Color,
        }

        impl Default for $Zone {
            fn default() -> Self {
                Self::new($Shape::default())
            }
        }

        impl $Zone {
            /// A zone of this shape.
            pub fn new(shape: $Shape) -> Self {
                Self { shape, color: Color::rgb(0x38bdf8) }
            }
        }

        /// Raises actions for the zone on this entity. Their target is the occupant.
        #[derive(Component, Setters, Clone, Debug, Default, PartialEq, Eq)]
        #[component(category = "Zones")]
        #[non_exhaustive]
        pub struct $OnZone {
            /// The action for an occupant that comes in. Empty for none.
            pub on_enter: String,
            /// The action for one that leaves. Empty for none.
            pub on_exit: String,
        }

        impl CrossingActions for $OnZone {
            const COMPONENT: &str = stringify!($OnZone);

            fn action(&self, phase: Phase) -> &str {
                if phase == Phase::Enter { &self.on_enter } else { &self.on_exit }
            }
        }
    };
}

zone_components!(Zone2D, ZoneShape2D, OnZone2D);
zone_components!(Zone3D, ZoneShape3D, OnZone3D);

use modoki_ecs::{Component, FieldValue, Setters};
use modoki_frame::__private::CrossingActions;
use modoki_frame::Phase;

use crate::layers::DEFAULT_LAYER;

macro_rules! collider {
    (
        $Collider:ident, $OnCollision:ident in $category:literal,
        $($(#[$attribute:meta])* $field:ident: $Type:ty = $default:expr,)*
    ) => {
        /// A shape that things meet, scaled with its entity. It is part of the body on this entity,
        /// or else of the one on its parent. With neither, it is static.
        #[derive(Component, Setters, Clone, Debug, PartialEq)]
        #[component(category = $category)]
        #[non_exhaustive]
        pub struct $Collider {
            $($(#[$attribute])* #[field(group = "Shape")] pub $field: $Type,)*
            /// Kilograms for each square metre in 2D, or cubic metre in 3D.
            #[field(range = 0.0.., group = "Material")]
            pub density: f64,
            /// 0 is ice. Two colliders use the mean of theirs.
            #[field(range = 0.0..=2.0, group = "Material")]
            pub friction: f64,
            /// How much it bounces. Two colliders use the mean of theirs.
            #[field(range = 0.0..=1.0, group = "Material")]
            pub restitution: f64,
            /// It reports what overlaps it, and stops nothing.
            #[field(group = "Filter")]
            pub is_sensor: bool,
            /// It stops only what comes from above, as a platform that can be jumped through.
            #[field(group = "Filter")]
            pub one_way: bool,
            /// One of the project's `physics.layers`. If it is empty, the two masks apply.
            #[field(name = "physicsLayer", group = "Filter")]
            pub layer: String,
            /// Without a layer: the groups that it is in.
            #[field(group = "Filter")]
            pub collision_groups: u16,
            /// Without a layer: the groups that it meets. Both sides must agree.
            #[field(group = "Filter")]
            pub collision_mask: u16,
        }

        impl Default for $Collider {
            fn default() -> Self {
                Self {
                    $($field: $default,)*
                    density: 1.0,
                    friction: 0.5,
                    restitution: 0.0,
                    is_sensor: false,
                    one_way: false,
                    layer: DEFAULT_LAYER.into(),
                    collision_groups: u16::MAX,
                    collision_mask: u16::MAX,
                }
            }
        }

        impl $Collider {
            /// Returns it as a sensor.
            #[must_use]
            pub fn sensor(self) -> Self {
                self.with_is_sensor(true)
            }
        }

        /// Raises actions for the collider on this entity. Their target is the other collider's.
        #[derive(Component, Setters, Clone, Debug, Default, PartialEq, Eq)]
        #[component(category = $category)]
        #[non_exhaustive]
        pub struct $OnCollision {
            /// The action for when they meet. Empty for none.
            pub on_enter: String,
            /// The action for when they part. Empty for none.
            pub on_exit: String,
        }

        impl CrossingActions for $OnCollision {
            const COMPONENT: &str = stringify!($OnCollision);

            fn action(&self, phase: Phase) -> &str {
                if phase == Phase::Enter { &self.on_enter } else { &self.on_exit }
            }
        }
    };
}

/// The shape of a [`Collider2D`].
#[cfg(feature = "2d")]
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColliderShape2D {
    /// Of `radius`.
    Circle,
    /// Of `half_size`.
    #[default]
    Box,
    /// Upright, of `radius`. `half_size.y` leaves out its caps.
    Capsule,
    /// The convex hull of three or more `points`.
    Polygon,
    /// An open chain of two or more `points`. It has no mass, so it is for static bodies.
    Polyline,
    /// The inside of three or more `points`, in order round it.
    Concave,
}

#[cfg(feature = "2d")]
collider! {
    Collider2D, OnCollision2D in "Physics 2D",
    /// Which of the sizes below it uses.
    shape: ColliderShape2D = ColliderShape2D::Box,
    /// Of a circle or a capsule.
    #[field(range = 0.0..)]
    radius: f64 = 50.0,
    /// Half of a box. The height is also half of a capsule, without its caps.
    #[field(parts(x = "halfW", y = "halfH"), range = 0.0..)]
    half_size: glam::DVec2 = glam::DVec2::splat(50.0),
    /// Of a polygon, a polyline or a concave shape, in the entity's own space.
    #[field(json_text)]
    points: crate::Points = crate::Points::default(),
}

#[cfg(feature = "2d")]
impl Collider2D {
    /// A circle.
    pub fn circle(radius: f64) -> Self {
        Self::default().with_shape(ColliderShape2D::Circle).with_radius(radius)
    }

    /// A box that reaches this far from its centre.
    pub fn cuboid(half_size: impl Into<glam::DVec2>) -> Self {
        Self::default().with_half_size(half_size)
    }

    /// An upright capsule. `half_height` leaves out its caps.
    pub fn capsule(radius: f64, half_height: f64) -> Self {
        Self::cuboid([radius, half_height]).with_shape(ColliderShape2D::Capsule).with_radius(radius)
    }

    /// The convex hull of `points`.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<glam::DVec2>>) -> Self {
        let points = crate::Points::from_iter(points);
        Self::default().with_shape(ColliderShape2D::Polygon).with_points(points)
    }

    /// An open chain through `points`.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<glam::DVec2>>) -> Self {
        Self::polygon(points).with_shape(ColliderShape2D::Polyline)
    }

    /// The inside of `points`, which need not be convex.
    pub fn concave(points: impl IntoIterator<Item = impl Into<glam::DVec2>>) -> Self {
        Self::polygon(points).with_shape(ColliderShape2D::Concave)
    }
}

/// The shape of a [`Collider3D`].
#[cfg(feature = "3d")]
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColliderShape3D {
    /// Of `half_size`.
    #[default]
    Box,
    /// Of `radius`.
    Sphere,
    /// Upright, of `radius`. `half_height` leaves out its caps.
    Capsule,
    /// Upright, of `radius` and `half_height`.
    Cylinder,
    /// With its tip up, of `radius` and `half_height`.
    Cone,
    /// The convex hull of a mesh.
    Convex,
    /// The triangles of a mesh, with no inside. A dynamic body takes their hull.
    Trimesh,
}

#[cfg(feature = "3d")]
collider! {
    Collider3D, OnCollision3D in "Physics 3D",
    /// Which of the sizes below it uses.
    shape: ColliderShape3D = ColliderShape3D::Box,
    /// Of a sphere, a capsule, a cylinder or a cone.
    #[field(range = 0.0..)]
    radius: f64 = 0.5,
    /// Half of a box.
    #[field(parts(x = "halfW", y = "halfH", z = "halfD"), range = 0.0..)]
    half_size: glam::DVec3 = glam::DVec3::splat(0.5),
    /// Half of a cylinder or a cone, or of a capsule without its caps.
    #[field(range = 0.0..)]
    half_height: f64 = 0.5,
    /// For `convex` and `trimesh`. With none, it is the mesh that the entity draws.
    mesh: modoki_ecs::AssetRef<crate::ColliderMeshAsset> = modoki_ecs::AssetRef::NONE,
}

#[cfg(feature = "3d")]
impl Collider3D {
    /// A box that reaches this far from its centre.
    pub fn cuboid(half_size: impl Into<glam::DVec3>) -> Self {
        Self::default().with_half_size(half_size)
    }

    /// A sphere.
    pub fn sphere(radius: f64) -> Self {
        Self::default().with_shape(ColliderShape3D::Sphere).with_radius(radius)
    }

    /// An upright capsule. `half_height` leaves out its caps.
    pub fn capsule(radius: f64, half_height: f64) -> Self {
        Self::sphere(radius).with_shape(ColliderShape3D::Capsule).with_half_height(half_height)
    }

    /// An upright cylinder.
    pub fn cylinder(radius: f64, half_height: f64) -> Self {
        Self::capsule(radius, half_height).with_shape(ColliderShape3D::Cylinder)
    }

    /// A cone with its tip up.
    pub fn cone(radius: f64, half_height: f64) -> Self {
        Self::capsule(radius, half_height).with_shape(ColliderShape3D::Cone)
    }

    /// The convex hull of the entity's mesh.
    pub fn convex() -> Self {
        Self::default().with_shape(ColliderShape3D::Convex)
    }

    /// The triangles of the entity's mesh.
    pub fn trimesh() -> Self {
        Self::default().with_shape(ColliderShape3D::Trimesh)
    }
}

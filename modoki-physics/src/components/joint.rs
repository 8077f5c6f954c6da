use modoki_ecs::{Component, Entity, EntityRef, FieldValue, Setters};

macro_rules! joint {
    (
        $Joint:ident, $Type:ident in $category:literal, $Vector:ty,
        type = $default_type:ident, length = $length:literal, axis = $default_axis:ident,
        anchor_a($($anchor_a:tt)*), anchor_b($($anchor_b:tt)*), axis($($axis:tt)*),
        $($(#[$variant_attribute:meta])* $Variant:ident,)*
    ) => {
        /// How a joint lets two bodies move.
        #[derive(FieldValue, Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $Type {
            /// It pulls or pushes the anchors until they are `length` apart.
            Spring,
            /// A hinge at the anchors.
            Revolute,
            /// A slider along `axis`.
            Prismatic,
            /// It holds the anchors together, and both bodies at the same rotation.
            Fixed,
            /// It keeps the anchors at most `length` apart.
            Rope,
            $($(#[$variant_attribute])* $Variant,)*
        }

        /// Ties two bodies together. It may sit on any entity, and holds while all three are active.
        #[derive(Component, Setters, Clone, Copy, Debug, PartialEq)]
        #[component(category = $category)]
        #[non_exhaustive]
        pub struct $Joint {
            /// How it lets them move.
            #[field(name = "type")]
            pub joint_type: $Type,
            /// The first body.
            pub entity_a: EntityRef,
            /// The second body.
            pub entity_b: EntityRef,
            /// For code: the two bodies by handle, in place of the references above.
            #[field(skip)]
            pub bodies: Option<[Entity; 2]>,
            /// Where it holds the first body, along that body's axes. Scale plays no part.
            #[field($($anchor_a)*, group = "Anchors")]
            pub anchor_a: $Vector,
            /// Where it holds the second body.
            #[field($($anchor_b)*, group = "Anchors")]
            pub anchor_b: $Vector,
            /// What a slider runs along, and in 3D what a hinge turns about, along each body's axes.
            #[field($($axis)*, group = "Anchors")]
            pub axis: $Vector,
            /// Whether the two bodies still collide with each other.
            pub collide_connected: bool,
            /// Of a spring at rest, or of a rope.
            #[field(range = 0.0.., group = "Spring")]
            pub length: f64,
            /// Newtons for each metre that a spring is stretched.
            #[field(range = 0.0.., group = "Spring")]
            pub stiffness: f64,
            /// Newtons for each metre per second at which a spring stretches.
            #[field(range = 0.0.., group = "Spring")]
            pub damping: f64,
            /// Whether a hinge or a slider stops at the limits.
            #[field(group = "Limits")]
            pub limits_enabled: bool,
            /// Radians for a hinge, and world units for a slider.
            #[field(group = "Limits")]
            pub limit_min: f64,
            /// Radians for a hinge, and world units for a slider.
            #[field(group = "Limits")]
            pub limit_max: f64,
            /// Whether a hinge or a slider drives itself.
            #[field(group = "Motor")]
            pub motor_enabled: bool,
            /// The speed that it drives to, if its stiffness is 0.
            #[field(group = "Motor")]
            pub motor_target_vel: f64,
            /// The angle or place that it drives to, if its stiffness is above 0.
            #[field(group = "Motor")]
            pub motor_target_pos: f64,
            /// How hard it makes for the target position.
            #[field(range = 0.0.., group = "Motor")]
            pub motor_stiffness: f64,
            /// How hard it makes for the target speed, or brakes near the target position.
            #[field(range = 0.0.., group = "Motor")]
            pub motor_damping: f64,
        }

        impl Default for $Joint {
            fn default() -> Self {
                Self {
                    joint_type: $Type::$default_type,
                    entity_a: EntityRef::NONE,
                    entity_b: EntityRef::NONE,
                    bodies: None,
                    anchor_a: <$Vector>::ZERO,
                    anchor_b: <$Vector>::ZERO,
                    axis: <$Vector>::$default_axis,
                    collide_connected: true,
                    length: $length,
                    stiffness: 50.0,
                    damping: 5.0,
                    limits_enabled: false,
                    limit_min: 0.0,
                    limit_max: 0.0,
                    motor_enabled: false,
                    motor_target_vel: 0.0,
                    motor_target_pos: 0.0,
                    motor_stiffness: 0.0,
                    motor_damping: 1.0,
                }
            }
        }

        impl $Joint {
            /// A joint between two bodies, which need no GUIDs. It does not outlast a change of scene.
            pub fn between(joint_type: $Type, a: Entity, b: Entity) -> Self {
                Self { joint_type, bodies: Some([a, b]), ..Self::default() }
            }

            /// Returns it with these limits switched on.
            #[must_use]
            pub fn limited(self, limit_min: f64, limit_max: f64) -> Self {
                Self { limits_enabled: true, limit_min, limit_max, ..self }
            }
        }
    };
}

#[cfg(feature = "2d")]
joint! {
    Joint2D, JointType2D in "Physics 2D", glam::DVec2,
    type = Spring, length = 100.0, axis = X,
    anchor_a(parts(x = "anchorAX", y = "anchorAY")), anchor_b(parts(x = "anchorBX", y = "anchorBY")),
    axis(parts(x = "axisX", y = "axisY")),
}

#[cfg(feature = "3d")]
joint! {
    Joint3D, JointType3D in "Physics 3D", glam::DVec3,
    type = Spherical, length = 1.0, axis = Y,
    anchor_a(parts(x = "anchorAX", y = "anchorAY", z = "anchorAZ")),
    anchor_b(parts(x = "anchorBX", y = "anchorBY", z = "anchorBZ")),
    axis(parts(x = "axisX", y = "axisY", z = "axisZ")),
    /// A ball and socket at the anchors.
    Spherical,
}

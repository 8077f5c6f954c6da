use modoki_ecs::{Component, FieldValue, Setters};

/// What moves a body.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyType {
    /// Gravity, forces and contacts do, and it writes its Transform.
    #[default]
    Dynamic,
    /// Nothing does. If its Transform is written, it jumps there.
    Static,
    /// Its Transform does, and it pushes and carries dynamic bodies on the way.
    Kinematic,
}

macro_rules! rigid_body {
    (
        $Body:ident in $category:literal, $Vector:ty, $Spin:ty,
        velocity($($velocity:tt)*), spin($($spin:tt)*),
        initial_velocity($($initial_velocity:tt)*), initial_spin($($initial_spin:tt)*),
        $($(#[$lock_attribute:meta])* $lock:ident,)*
    ) => {
        /// Puts an entity into the simulation. Its own collider and those of its children give it a
        /// shape and a mass.
        #[derive(Component, Setters, Clone, Copy, Debug, PartialEq)]
        #[component(category = $category)]
        #[non_exhaustive]
        pub struct $Body {
            /// What moves it.
            pub body_type: BodyType,
            /// Slows it down, as air does. About this share of its speed is lost each second.
            #[field(range = 0.0..)]
            pub linear_damping: f64,
            /// The same for its spin.
            #[field(range = 0.0..)]
            pub angular_damping: f64,
            /// Multiplies gravity. 0 floats.
            pub gravity_scale: f64,
            /// It turns only when its Transform is written.
            #[field(group = "Locks")]
            pub fixed_rotation: bool,
            $($(#[$lock_attribute])* pub $lock: glam::BVec3,)*
            /// However fast it is, it does not pass through other moving bodies. No body passes
            /// through a static one.
            pub ccd: bool,
            /// At rest it may fall asleep, and then costs nothing until it is disturbed.
            pub can_sleep: bool,
            /// It starts with this velocity, once.
            #[field($($initial_velocity)*, group = "Launch")]
            pub initial_velocity: $Vector,
            /// It starts with this spin, once, in radians per second.
            #[field($($initial_spin)*, angle, group = "Launch")]
            pub initial_angular_velocity: $Spin,
            /// In world units per second. Writing a dynamic body's takes effect.
            #[field($($velocity)*, runtime_only, group = "State")]
            pub velocity: $Vector,
            /// In radians per second. Writing a dynamic body's takes effect.
            #[field($($spin)*, angle, runtime_only, group = "State")]
            pub angular_velocity: $Spin,
            /// Whether it is asleep.
            #[field(runtime_only, read_only, group = "State")]
            pub is_sleeping: bool,
            /// Whether it has had its initial velocities. Clear it to launch it again.
            #[field(runtime_only, group = "State")]
            pub launched: bool,
        }

        impl Default for $Body {
            fn default() -> Self {
                Self {
                    body_type: BodyType::Dynamic,
                    linear_damping: 0.0,
                    angular_damping: 0.0,
                    gravity_scale: 1.0,
                    fixed_rotation: false,
                    $($lock: glam::BVec3::FALSE,)*
                    ccd: false,
                    can_sleep: true,
                    initial_velocity: Default::default(),
                    initial_angular_velocity: Default::default(),
                    velocity: Default::default(),
                    angular_velocity: Default::default(),
                    is_sleeping: false,
                    launched: false,
                }
            }
        }

        impl $Body {
            /// A [dynamic](BodyType::Dynamic) body. This is the default.
            pub fn dynamic() -> Self {
                Self::default()
            }

            /// A [static](BodyType::Static) body.
            pub fn fixed() -> Self {
                Self::default().with_body_type(BodyType::Static)
            }

            /// A [kinematic](BodyType::Kinematic) body.
            pub fn kinematic() -> Self {
                Self::default().with_body_type(BodyType::Kinematic)
            }
        }
    };
}

#[cfg(feature = "2d")]
rigid_body! {
    RigidBody2D in "Physics 2D", glam::DVec2, f64,
    velocity(parts(x = "vx", y = "vy")), spin(name = "angularVel"),
    initial_velocity(parts(x = "initialVx", y = "initialVy")),
    initial_spin(name = "initialAngularVel"),
}

#[cfg(feature = "3d")]
rigid_body! {
    RigidBody3D in "Physics 3D", glam::DVec3, glam::DVec3,
    velocity(parts(x = "vx", y = "vy", z = "vz")), spin(parts(x = "avx", y = "avy", z = "avz")),
    initial_velocity(parts(x = "initialVx", y = "initialVy", z = "initialVz")),
    initial_spin(parts(x = "initialAvx", y = "initialAvy", z = "initialAvz")),
    /// It does not turn about these axes of the world.
    #[field(parts(x = "lockRotX", y = "lockRotY", z = "lockRotZ"), group = "Locks")]
    lock_rotation,
    /// It does not move along these axes of the world.
    #[field(parts(x = "lockTransX", y = "lockTransY", z = "lockTransZ"), group = "Locks")]
    lock_translation,
}

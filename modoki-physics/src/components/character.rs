use modoki_ecs::{Component, Entity, FieldValue, Setters};

/// How a character gets about.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CharacterMode {
    /// It walks on the ground, falls and jumps.
    #[default]
    Platformer,
    /// It goes in any direction, with no gravity, and always counts as grounded.
    TopDown,
}

macro_rules! character_controller {
    (
        $Controller:ident in $category:literal, $Vector:ty, direction($($direction:tt)*),
        speed = $speed:literal, jump_speed = $jump_speed:literal, skin = $skin:literal,
    ) => {
        /// Moves its entity by sliding along what it meets. It needs a kinematic body and a collider
        /// on the same entity. Writing the position teleports it.
        #[derive(Component, Setters, Clone, Copy, Debug, PartialEq)]
        #[component(category = $category)]
        #[non_exhaustive]
        pub struct $Controller {
            /// How it gets about.
            pub mode: CharacterMode,
            /// Whether the player's input sets its direction and makes it jump.
            pub read_input: bool,
            /// World units per second.
            #[field(range = 0.0..)]
            pub speed: f64,
            /// World units per second that it gains or loses in a second. At 0 it starts and stops at once.
            #[field(range = 0.0..)]
            pub acceleration: f64,
            /// Its upward speed as it leaves the ground.
            #[field(range = 0.0.., group = "Jump")]
            pub jump_speed: f64,
            /// The share of a jump's rise that is lost when the button is let go, so that a tap is a hop.
            #[field(range = 0.0..=1.0, group = "Jump")]
            pub jump_cut: f64,
            /// Multiplies gravity.
            #[field(group = "Jump")]
            pub gravity_scale: f64,
            /// It falls no faster than this. 0 is no limit.
            #[field(range = 0.0.., group = "Jump")]
            pub max_fall_speed: f64,
            /// For how many seconds after walking off a ledge it can still jump.
            #[field(range = 0.0..=0.5, group = "Jump")]
            pub coyote_time: f64,
            /// For how many seconds a jump that was asked for in the air waits for the ground.
            #[field(range = 0.0..=0.5, group = "Jump")]
            pub jump_buffer_time: f64,
            /// A slope steeper than this many degrees is a wall.
            #[field(range = 0.0..=89.0, group = "Ground")]
            pub max_slope_climb_deg: f64,
            /// Standing on a slope steeper than this many degrees, it slips down.
            #[field(range = 0.0..=90.0, group = "Ground")]
            pub min_slope_slide_deg: f64,
            /// It walks up steps of this height.
            #[field(range = 0.0.., group = "Ground")]
            pub autostep_height: f64,
            /// How much room a step must have on top.
            #[field(range = 0.0.., group = "Ground")]
            pub autostep_min_width: f64,
            /// It walks down steps of this height without leaving the ground.
            #[field(range = 0.0.., group = "Ground")]
            pub snap_to_ground_dist: f64,
            /// The gap that it keeps round its shape.
            #[field(range = 0.0..)]
            pub skin: f64,
            /// Where it wants to go, in the world. A length of 1 is `speed`.
            #[field($($direction)*, range = -1.0..=1.0, runtime_only, group = "Input")]
            pub direction: $Vector,
            /// Asks for a jump. The next step clears it.
            #[field(runtime_only, group = "Input")]
            pub jump: bool,
            /// Whether the button is still down. If not, the jump is cut short.
            #[field(runtime_only, group = "Input")]
            pub jump_held: bool,
            /// Asks to fall through the one-way platform below. The next step clears it.
            #[field(runtime_only, group = "Input")]
            pub drop_through: bool,
            /// Its speed of fall or rise, along Y. Write it to bounce.
            #[field(runtime_only, group = "State")]
            pub vel_y: f64,
            /// Whether it stands on something.
            #[field(runtime_only, read_only, group = "State")]
            pub grounded: bool,
            /// Whether a wall stopped it in the last step.
            #[field(runtime_only, read_only, group = "State")]
            pub on_wall: bool,
            /// Whether a ceiling ended its rise in the last step.
            #[field(runtime_only, read_only, group = "State")]
            pub on_ceiling: bool,
            /// Whether it jumped in the last step.
            #[field(runtime_only, read_only, group = "State")]
            pub jumped: bool,
            /// Whether it came down on something in the last step.
            #[field(runtime_only, read_only, group = "State")]
            pub landed: bool,
            /// Whether it has had a step, so that the state means something.
            #[field(runtime_only, read_only, group = "State")]
            pub readback_ready: bool,
            /// The entity of the collider that it stands on.
            #[field(skip)]
            pub ground: Option<Entity>,
            /// The normal of that ground, or else zero.
            #[field(skip)]
            pub ground_normal: $Vector,
        }

        impl Default for $Controller {
            fn default() -> Self {
                Self {
                    mode: CharacterMode::Platformer,
                    read_input: true,
                    speed: $speed,
                    acceleration: 0.0,
                    jump_speed: $jump_speed,
                    jump_cut: 0.0,
                    gravity_scale: 1.0,
                    max_fall_speed: 0.0,
                    coyote_time: 0.0,
                    jump_buffer_time: 0.0,
                    max_slope_climb_deg: 46.0,
                    min_slope_slide_deg: 30.0,
                    autostep_height: 0.0,
                    autostep_min_width: 0.0,
                    snap_to_ground_dist: 0.0,
                    skin: $skin,
                    direction: <$Vector>::ZERO,
                    jump: false,
                    jump_held: false,
                    drop_through: false,
                    vel_y: 0.0,
                    grounded: false,
                    on_wall: false,
                    on_ceiling: false,
                    jumped: false,
                    landed: false,
                    readback_ready: false,
                    ground: None,
                    ground_normal: <$Vector>::ZERO,
                }
            }
        }
    };
}

#[cfg(feature = "2d")]
character_controller! {
    CharacterController2D in "Physics 2D", glam::DVec2, direction(parts(x = "moveX", y = "moveY")),
    speed = 300.0, jump_speed = 650.0, skin = 2.0,
}

#[cfg(feature = "3d")]
character_controller! {
    CharacterController3D in "Physics 3D", glam::DVec3,
    direction(parts(x = "moveX", y = "moveY", z = "moveZ")),
    speed = 5.0, jump_speed = 6.0, skin = 0.02,
}

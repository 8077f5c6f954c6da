use modoki_ecs::{Component, Setters};

/// The scene's settings for 2D physics. Without it, the defaults apply.
#[cfg(feature = "2d")]
#[derive(Component, Setters, Clone, Copy, Debug, PartialEq)]
#[component(resource, category = "Physics 2D")]
#[non_exhaustive]
pub struct Physics2D {
    /// In metres per second squared. Positive Y is down.
    #[field(parts(x = "gravityX", y = "gravityY"))]
    pub gravity: glam::DVec2,
    /// How many pixels make a metre. The solver is tuned for things of about 0.1 to 10 metres.
    #[field(range = 1.0..)]
    pub pixels_per_meter: f64,
}

#[cfg(feature = "2d")]
impl Default for Physics2D {
    fn default() -> Self {
        Self { gravity: glam::DVec2::new(0.0, 9.81), pixels_per_meter: 100.0 }
    }
}

/// The scene's settings for 3D physics. Without it, the defaults apply.
#[cfg(feature = "3d")]
#[derive(Component, Setters, Clone, Copy, Debug, PartialEq)]
#[component(resource, category = "Physics 3D")]
#[non_exhaustive]
pub struct Physics3D {
    /// In metres per second squared.
    #[field(parts(x = "gravityX", y = "gravityY", z = "gravityZ"))]
    pub gravity: glam::DVec3,
    /// How many world units make a metre. The solver is tuned for things of about 0.1 to 10 metres.
    #[field(range = 0.001..)]
    pub units_per_meter: f64,
}

#[cfg(feature = "3d")]
impl Default for Physics3D {
    fn default() -> Self {
        Self { gravity: glam::DVec3::new(0.0, -9.81, 0.0), units_per_meter: 1.0 }
    }
}

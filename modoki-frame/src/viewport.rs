/// The size of what the game is shown in, as a resource. The host keeps it up to date.
#[derive(Clone, Copy, Debug, PartialEq, modoki_ecs::Setters)]
#[non_exhaustive]
pub struct Viewport {
    /// In logical pixels.
    pub width: f64,
    /// In logical pixels.
    pub height: f64,
    /// Physical pixels to a logical one.
    pub scale_factor: f64,
}

impl Viewport {
    /// A viewport whose logical pixels are physical ones.
    pub const fn new(width: f64, height: f64) -> Self {
        Self { width, height, scale_factor: 1.0 }
    }
}

/// 1280 by 720.
impl Default for Viewport {
    fn default() -> Self {
        Self::new(1280.0, 720.0)
    }
}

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
    /// How far notches, rounded corners and system bars reach into it.
    pub safe_area: Insets,
}

/// A distance inward from each edge, in logical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the fields are the edges")]
pub struct Insets {
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
    pub left: f64,
}

impl Insets {
    /// In the order of CSS: clockwise from the top.
    pub const fn new(top: f64, right: f64, bottom: f64, left: f64) -> Self {
        Self { top, right, bottom, left }
    }
}

impl Viewport {
    /// A viewport whose logical pixels are physical ones.
    pub const fn new(width: f64, height: f64) -> Self {
        Self { width, height, scale_factor: 1.0, safe_area: Insets::new(0.0, 0.0, 0.0, 0.0) }
    }
}

/// 1280 by 720.
impl Default for Viewport {
    fn default() -> Self {
        Self::new(1280.0, 720.0)
    }
}

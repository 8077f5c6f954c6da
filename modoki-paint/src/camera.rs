use glam::DVec2;
use modoki_ecs::{Component, Setters};

use crate::ScaleMode;

/// Pans, turns and zooms its nearest [`Canvas2D`](crate::Canvas2D), or under none, the window.
///
/// The entity's position is at the centre of the view, and its scale plays no part. Of several
/// cameras, the first active one in the hierarchy counts.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "2D")]
#[non_exhaustive]
pub struct Camera2D {
    /// 2 shows everything twice as large.
    #[field(range = 0.01..=100.0)]
    pub zoom: f64,
    /// Under no canvas, the size that is fitted to the window. At zero, a unit is a logical pixel.
    #[field(parts(x = "referenceWidth", y = "referenceHeight"))]
    pub reference_size: DVec2,
    /// How the reference size is fitted.
    pub scale_mode: ScaleMode,
}

impl Default for Camera2D {
    fn default() -> Self {
        Self { zoom: 1.0, reference_size: DVec2::ZERO, scale_mode: ScaleMode::Contain }
    }
}

use modoki_ecs::{FieldValue, Setters};

use crate::repair::{Fixer, Repair};

/// How a project's 3D layer is drawn. A resource; changes show in the next frame.
#[derive(Setters, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings3D {
    /// The curve from the scene's light to the screen.
    pub tone_mapping: ToneMapping,
    /// Multiplies the light before the curve.
    pub exposure: f64,
    /// Whether any light may cast shadows.
    pub shadows: bool,
    /// Whether edges are smoothed, with four samples a pixel.
    pub antialias: bool,
}

/// A curve that fits unbounded light into what a screen can show.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ToneMapping {
    /// The contrast of film.
    #[default]
    #[field(name = "ACESFilmic")]
    AcesFilmic,
    /// Soft, and bright colours fade to white without changing hue.
    #[field(name = "AgX")]
    AgX,
    /// Khronos PBR Neutral: keeps base colours true, and compresses only highlights.
    #[field(name = "Neutral")]
    Neutral,
    /// Applies the exposure, then clips.
    #[field(name = "Linear")]
    Linear,
    /// Clips, and ignores the exposure.
    #[field(name = "None")]
    None,
}

impl Default for Settings3D {
    fn default() -> Self {
        Self {
            tone_mapping: ToneMapping::AcesFilmic,
            exposure: 1.2,
            shadows: true,
            antialias: true,
        }
    }
}

impl Settings3D {
    /// The settings as they are drawn with: numbers that make no sense are replaced.
    pub fn sanitized(&self) -> Self {
        self.repair_quietly()
    }
}

impl Repair for Settings3D {
    const NAME: &str = "Settings3D";

    fn repair(&self, fix: &mut Fixer<'_>) -> Self {
        let default = Self::default().exposure;
        Self { exposure: fix.or_default("exposure", self.exposure, 0.0..=1e6, default), ..*self }
    }
}

use glam::DVec2;
use modoki_ecs::{Component, FieldValue, Setters};

use crate::Rect;

/// A surface for the 2D entities under it, measured in design pixels.
///
/// On a UI node it fills that node. On any other entity it fills the window, below the UI.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "2D")]
#[non_exhaustive]
pub struct Canvas2D {
    /// The size that the content was designed for.
    #[field(parts(x = "referenceWidth", y = "referenceHeight"))]
    pub reference_size: DVec2,
    /// How the design is fitted to the space that it gets.
    pub scale_mode: ScaleMode,
    /// Where above the reference size, the design grows up to this to match the shape of its space.
    #[field(parts(x = "maxReferenceWidth", y = "maxReferenceHeight"))]
    pub max_reference_size: DVec2,
}

impl Default for Canvas2D {
    fn default() -> Self {
        Self {
            reference_size: DVec2::new(1080.0, 1920.0),
            scale_mode: ScaleMode::default(),
            max_reference_size: DVec2::ZERO,
        }
    }
}

/// How a [`Canvas2D`] scales its design. The design is centred in every mode.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScaleMode {
    /// The widths match.
    #[field(name = "fitW")]
    FitWidth,
    /// The heights match.
    #[default]
    #[field(name = "fitH")]
    FitHeight,
    /// All of the design shows.
    Contain,
    /// The design covers all of the space.
    Cover,
    /// Positions stretch to match both axes, while shapes scale as with `Contain`.
    Fill,
    /// A design pixel is a logical pixel.
    None,
}

/// Takes a canvas's design pixels to the viewport.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CanvasFit {
    /// Where the design's top left corner lands.
    pub origin: DVec2,
    /// Scales positions.
    pub position_scale: DVec2,
    /// Scales each shape about its pivot.
    pub shape_scale: f64,
}

impl CanvasFit {
    /// Design pixels are logical pixels, counted from `origin`.
    pub(crate) fn unscaled(origin: DVec2) -> Self {
        Self { origin, position_scale: DVec2::ONE, shape_scale: 1.0 }
    }

    /// Fits `canvas` to `space`. A size that is not positive and finite leaves it unscaled.
    pub(crate) fn new(canvas: &Canvas2D, space: Rect) -> Self {
        let usable = |size: DVec2| size.is_finite() && size.min_element() > 0.0;
        let reference = canvas.reference_size;
        if !usable(reference) || !usable(space.size()) {
            return Self::unscaled(space.min());
        }
        let same_shape = space.size() / (space.size() / reference).min_element();
        let limit = canvas.max_reference_size;
        let design = DVec2::select(limit.cmpgt(reference), same_shape.min(limit), reference);
        let ratio = space.size() / design;
        let position_scale = match canvas.scale_mode {
            ScaleMode::FitWidth => DVec2::splat(ratio.x),
            ScaleMode::FitHeight => DVec2::splat(ratio.y),
            ScaleMode::Contain => DVec2::splat(ratio.min_element()),
            ScaleMode::Cover => DVec2::splat(ratio.max_element()),
            ScaleMode::Fill => ratio,
            ScaleMode::None => DVec2::ONE,
        };
        Self {
            origin: space.min() + (space.size() - design * position_scale) / 2.0,
            position_scale,
            shape_scale: position_scale.min_element(),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    const SPACE: Rect = Rect::new(10.0, 20.0, 400.0, 100.0);

    fn canvas(mode: ScaleMode) -> Canvas2D {
        Canvas2D::default().with_reference_size(dvec2(100.0, 50.0)).with_scale_mode(mode)
    }

    #[test]
    fn every_mode_scales_and_centres() {
        for (mode, origin, position_scale, shape_scale) in [
            (ScaleMode::FitWidth, dvec2(10.0, -30.0), dvec2(4.0, 4.0), 4.0),
            (ScaleMode::FitHeight, dvec2(110.0, 20.0), dvec2(2.0, 2.0), 2.0),
            (ScaleMode::Contain, dvec2(110.0, 20.0), dvec2(2.0, 2.0), 2.0),
            (ScaleMode::Cover, dvec2(10.0, -30.0), dvec2(4.0, 4.0), 4.0),
            (ScaleMode::Fill, dvec2(10.0, 20.0), dvec2(4.0, 2.0), 2.0),
            (ScaleMode::None, dvec2(160.0, 45.0), dvec2(1.0, 1.0), 1.0),
        ] {
            let expected = CanvasFit { origin, position_scale, shape_scale };
            assert_eq!(CanvasFit::new(&canvas(mode), SPACE), expected, "{mode:?}");
        }
    }

    #[test]
    fn the_design_grows_towards_the_shape_of_its_space_up_to_the_limit() {
        for (limit, left) in [(50.0, 110.0), (150.0, 60.0), (900.0, 10.0)] {
            let canvas = canvas(ScaleMode::Contain).with_max_reference_size(dvec2(limit, 900.0));
            let fit = CanvasFit::new(&canvas, SPACE);
            assert_eq!((fit.origin, fit.shape_scale), (dvec2(left, 20.0), 2.0));
        }
    }

    #[test]
    fn an_unusable_reference_size_leaves_the_design_unscaled() {
        for width in [0.0, -5.0, f64::NAN, f64::INFINITY] {
            let canvas = canvas(ScaleMode::Cover).with_reference_size(dvec2(width, 50.0));
            assert_eq!(CanvasFit::new(&canvas, SPACE), CanvasFit::unscaled(SPACE.min()));
        }
    }
}

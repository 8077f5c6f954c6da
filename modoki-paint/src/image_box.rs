//! How an image fills a box of the UI.

use glam::DVec2;
use modoki_assets::SliceBorder;
use modoki_ecs::{AssetRef, FieldValue};

use crate::clip::RoundedRect;
use crate::image::LoadedImage;
use crate::{Rect, SpriteImage};

/// How an image is sized to its box. It is centred in every mode, and never tiled.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageMode {
    /// It keeps its shape and covers all of the box.
    #[default]
    Cover,
    /// It keeps its shape and all of it shows.
    Contain,
    /// It is stretched to the box.
    Fill,
    /// A pixel of the image is a logical pixel.
    None,
}

/// A sprite in a box. One that has a border is nine-sliced, whatever the mode.
#[derive(Clone, Debug, PartialEq)]
pub struct ImageBox {
    /// What to draw.
    pub sprite: AssetRef<SpriteImage>,
    /// The image is fitted to its bounds, and cut to its edge.
    pub shape: RoundedRect,
    /// How it is fitted.
    pub mode: ImageMode,
}

/// A part of a texture, and where it goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImagePatch {
    /// In logical pixels. It may stick out of the box.
    pub rect: Rect,
    /// Where the whole texture runs from 0 to 1.
    pub area: Rect,
}

impl ImageBox {
    /// Visits one patch, or up to nine that share their edges exactly.
    pub fn for_each_patch(&self, image: &LoadedImage<'_>, mut visit: impl FnMut(ImagePatch)) {
        let (rect, area) = (self.shape.rect, image.area);
        let Some(SliceBorder { left, right, top, bottom }) = image.border else {
            let ratio = rect.size() / image.size;
            let size = match self.mode {
                ImageMode::Cover => image.size * ratio.max_element(),
                ImageMode::Contain => image.size * ratio.min_element(),
                ImageMode::Fill => rect.size(),
                ImageMode::None => image.size,
            };
            let min = rect.min() + (rect.size() - size) / 2.0;
            return visit(ImagePatch { rect: Rect::from_corners(min, min + size), area });
        };
        let (near, far) = (DVec2::new(left, top), DVec2::new(right, bottom));
        // Insets that overlap shrink until they meet: first in the image, then in the box.
        let fitted = (image.size / (near + far)).min(DVec2::ONE);
        let (near, far) = (near * fitted, far * fitted);
        let scale = (rect.size() / (near + far)).min_element().min(image.border_scale);
        let cuts = |rect: Rect, scale: DVec2| {
            [rect.min(), rect.min() + near * scale, rect.max() - far * scale, rect.max()]
        };
        let (to, from) = (cuts(rect, DVec2::splat(scale)), cuts(area, area.size() / image.size));
        for (column, row) in (0..9).map(|cell| (cell % 3, cell / 3)) {
            let cell = |cuts: [DVec2; 4]| {
                let min = cuts[column].with_y(cuts[row].y);
                Rect::from_corners(min, cuts[column + 1].with_y(cuts[row + 1].y))
            };
            if !cell(to).is_empty() {
                visit(ImagePatch { rect: cell(to), area: cell(from) });
            }
        }
    }
}

//! From logical lengths to whole physical pixels.

use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use modoki_gpu::PixelSize;
use modoki_paint::__private::{Clip, Ink, RoundedRect};
use modoki_paint::Rect;

/// The pixel grid of the frame.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Screen {
    pub size: PixelSize,
    pub scale: f64,
    /// The point of the viewport that is at its top left corner.
    pub corner: DVec2,
    /// The viewport, if the frame is a view of it and not the viewport itself.
    pub viewport: Option<Rect>,
}

/// A clip in physical pixels.
#[derive(Clone, Copy)]
pub(crate) struct PixelClip {
    /// Whole pixels, all on the screen.
    pub bounds: Rect,
    pub rounded: RoundedClips,
}

/// Rounded shapes in physical pixels, innermost first. A radius of zero ends them.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct RoundedClips {
    pub rects: [[f32; 4]; Clip::MOST_ROUNDED],
    pub radii: [f32; Clip::MOST_ROUNDED],
}

impl RoundedClips {
    /// All but the innermost.
    pub(crate) fn outer(&self) -> Self {
        let mut outer = Self::default();
        outer.rects[..Clip::MOST_ROUNDED - 1].copy_from_slice(&self.rects[1..]);
        outer.radii[..Clip::MOST_ROUNDED - 1].copy_from_slice(&self.radii[1..]);
        outer
    }
}

impl Screen {
    pub(crate) fn physical_size(self) -> DVec2 {
        DVec2::new(self.size.width.into(), self.size.height.into())
    }

    pub(crate) fn logical_rect(self) -> Rect {
        Rect::from_corners(self.corner, self.corner + self.physical_size() / self.scale)
    }

    pub(crate) fn to_physical(self, point: DVec2) -> DVec2 {
        (point - self.corner) * self.scale
    }

    /// Rounds edges, not sizes, so that neighbours leave no gap. A hairline keeps one pixel.
    pub(crate) fn snap(self, rect: Rect) -> Rect {
        // Layout's sums are in `f32`: an edge that two boxes share may differ a little between
        // them, and must not fall on both sides of a half.
        let round = |point: DVec2| (self.to_physical(point) + (0.5 + 1.0 / 256.0)).floor();
        let least = DVec2::from(rect.size().cmpgt(DVec2::splat(0.05)));
        let min = round(rect.min());
        Rect::from_corners(min, round(rect.max()).max(min + least))
    }

    pub(crate) fn snap_rounded(self, shape: RoundedRect) -> RoundedRect {
        RoundedRect::new(self.snap(shape.rect), shape.radius * self.scale)
    }

    pub(crate) fn clip(self, clip: &Clip) -> PixelClip {
        let screen = Rect::from_corners(DVec2::ZERO, self.physical_size());
        let mut rounded = RoundedClips::default();
        for (index, &shape) in clip.rounded().iter().enumerate() {
            let shape = self.snap_rounded(shape);
            (rounded.rects[index], rounded.radii[index]) =
                (corners(shape.rect), shape.radius as f32);
        }
        PixelClip { bounds: self.snap(clip.bounds).intersection(screen), rounded }
    }
}

/// Left, top, right and bottom, as the shaders take a rect.
pub(crate) fn corners(rect: Rect) -> [f32; 4] {
    [rect.x, rect.y, rect.max().x, rect.max().y].map(|edge| edge as f32)
}

pub(crate) fn rgba(ink: Ink) -> [u8; 4] {
    [ink.color.r, ink.color.g, ink.color.b, (ink.opacity * 255.0).round() as u8]
}

use cosmic_text::skrifa::instance::Size;
use cosmic_text::skrifa::outline::OutlinePen;
use cosmic_text::skrifa::{GlyphId, MetadataProvider};
use glam::Vec2;
use zeno::{Command, PathBuilder, Point};

use super::fonts::at_weight;
use super::{FaceId, Fonts, GlyphEffect};

/// The tangent of 14°, by which browsers slant a face that has no italic.
const SLANT: f32 = 0.25;

/// A glyph's outline, at no size in particular.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphShape {
    pub(super) face: FaceId,
    pub(super) index: u16,
    pub(super) weight: u16,
    pub(super) slanted: bool,
}

/// How much of each pixel a glyph covers.
#[derive(Debug, PartialEq)]
pub struct GlyphBitmap {
    /// From the start of the glyph's baseline to the top left pixel, y down.
    pub offset: Vec2,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// One byte a pixel, row by row from the top.
    pub coverage: Vec<u8>,
}

impl Fonts {
    /// Draws a glyph at `size` pixels per em, moved right by `shift` (a fraction of a pixel).
    /// A glyph with no ink, such as a space, gives `None`.
    pub fn rasterize(&self, shape: GlyphShape, size: f32, shift: f32) -> Option<GlyphBitmap> {
        self.rasterize_with(shape, size, shift, GlyphEffect::default())
    }

    /// Like [`rasterize`](Self::rasterize), with an effect whose lengths are in pixels.
    pub fn rasterize_with(
        &self,
        shape: GlyphShape,
        size: f32,
        shift: f32,
        effect: GlyphEffect,
    ) -> Option<GlyphBitmap> {
        let slant = if shape.slanted { SLANT } else { 0.0 };
        let mut pen = Pen { path: Vec::new(), shift, slant };
        self.with_face(shape.face, |face| {
            let outline = face.outline_glyphs().get(GlyphId::from(shape.index))?;
            outline.draw((Size::new(size), &at_weight(&face, shape.weight)), &mut pen).ok()
        })?;
        if pen.path.is_empty() {
            return None;
        }
        effect.render(&pen.path)
    }
}

/// Records an outline, turning the font's y-up space into y-down pixels.
struct Pen {
    path: Vec<Command>,
    shift: f32,
    slant: f32,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> Point {
        Point::new(x + y * self.slant + self.shift, -y)
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.push(Command::MoveTo(self.point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.push(Command::LineTo(self.point(x, y)));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.push(Command::QuadTo(self.point(cx, cy), self.point(x, y)));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        let (first, second) = (self.point(cx0, cy0), self.point(cx1, cy1));
        self.path.push(Command::CurveTo(first, second, self.point(x, y)));
    }

    fn close(&mut self) {
        self.path.close();
    }
}

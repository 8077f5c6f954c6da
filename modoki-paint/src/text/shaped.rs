use cosmic_text::{
    Align, CacheKeyFlags, Ellipsize, EllipsizeHeightLimit, Hinting, LayoutLine, ShapeBuffer,
    ShapeLine, Wrap,
};
use glam::Vec2;

use super::{FaceId, GlyphShape, TextAlign, TextStyle};

/// A box that was measured from a text may come back this much narrower, after sums of floats.
const WIDTH_SLACK: f32 = 1.0 / 32.0;

/// The width at which to break lines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextFit {
    /// Break at every chance.
    Narrowest,
    /// Break only at newlines.
    Widest,
    /// Break to stay within this many pixels. A longer word sticks out.
    Within(f32),
}

/// A glyph and where its baseline starts, from the top left of its text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedGlyph {
    /// What to draw.
    pub shape: GlyphShape,
    /// In logical pixels.
    pub position: Vec2,
}

#[derive(Clone, Copy)]
pub(super) struct LineMetrics {
    pub height: f32,
    pub baseline: f32,
}

/// Text whose glyphs are chosen, ready to be broken into lines at any width.
pub struct ShapedText {
    paragraphs: Vec<ShapeLine>,
    style: TextStyle,
    metrics: LineMetrics,
    /// The size when nothing wraps, which answers most of what a layout asks.
    widest: Vec2,
}

impl ShapedText {
    pub(super) fn new(paragraphs: Vec<ShapeLine>, style: TextStyle, metrics: LineMetrics) -> Self {
        let mut text = Self { paragraphs, style, metrics, widest: Vec2::ZERO };
        text.widest = text.size_within(None);
        text
    }

    /// The style that it was shaped with.
    pub fn style(&self) -> TextStyle {
        self.style
    }

    /// The width of the longest line and the height of all lines.
    pub fn measure(&self, fit: TextFit) -> Vec2 {
        match fit {
            TextFit::Narrowest => self.size_within(Some(0.0)),
            TextFit::Within(width) if width < self.widest.x => self.size_within(Some(width)),
            TextFit::Within(_) | TextFit::Widest => self.widest,
        }
    }

    /// Breaks and aligns the lines within `width`, and replaces `glyphs` with the result.
    pub fn place(&self, width: f32, glyphs: &mut Vec<PlacedGlyph>) {
        glyphs.clear();
        let mut baseline = self.metrics.baseline;
        self.for_each_line(Some(width), |line| {
            let spare = (width - line.w).max(0.0);
            let indent = match self.style.align {
                TextAlign::Left => 0.0,
                TextAlign::Center => spare / 2.0,
                TextAlign::Right => spare,
            };
            glyphs.extend(line.glyphs.iter().map(|glyph| PlacedGlyph {
                shape: GlyphShape {
                    face: FaceId(glyph.font_id),
                    index: glyph.glyph_id,
                    slanted: glyph.cache_key_flags.contains(CacheKeyFlags::FAKE_ITALIC),
                },
                position: Vec2::new(indent + glyph.x, baseline + glyph.y)
                    + Vec2::new(glyph.x_offset, -glyph.y_offset) * glyph.font_size,
            }));
            baseline += self.metrics.height;
        });
    }

    fn size_within(&self, width: Option<f32>) -> Vec2 {
        let mut size = Vec2::ZERO;
        self.for_each_line(width, |line| {
            size = Vec2::new(size.x.max(line.w), size.y + self.metrics.height);
        });
        size
    }

    fn for_each_line(&self, width: Option<f32>, mut visit: impl FnMut(&LayoutLine)) {
        let (mut scratch, mut lines) = (ShapeBuffer::default(), Vec::new());
        let mut lines_left = self.style.max_lines.unwrap_or(usize::MAX);
        for paragraph in &self.paragraphs {
            if lines_left == 0 {
                break;
            }
            let ellipsize = match self.style.max_lines {
                Some(_) if self.style.ellipsis => {
                    Ellipsize::End(EllipsizeHeightLimit::Lines(lines_left))
                }
                _ => Ellipsize::None,
            };
            paragraph.layout_to_buffer(
                &mut scratch,
                self.style.size,
                width.map(|width| width + WIDTH_SLACK),
                Wrap::Word,
                ellipsize,
                Some(Align::Left),
                &mut lines,
                None,
                Hinting::Disabled,
            );
            lines.iter().take(lines_left).for_each(&mut visit);
            lines_left = lines_left.saturating_sub(lines.len());
        }
    }
}

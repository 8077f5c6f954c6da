use cosmic_text::{
    Align, CacheKeyFlags, Ellipsize, Hinting, LayoutGlyph, LayoutLine, ShapeBuffer, ShapeLine, Wrap,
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
    pub(super) paragraphs: Vec<ShapeLine>,
    /// The glyph that ends a cut line, if the style asks for one.
    ellipsis: Option<LayoutGlyph>,
    style: TextStyle,
    pub(super) metrics: LineMetrics,
    /// The size when nothing wraps, which answers most of what a layout asks.
    widest: Vec2,
}

impl ShapedText {
    pub(super) fn new(
        paragraphs: Vec<ShapeLine>,
        ellipsis: Option<ShapeLine>,
        style: TextStyle,
        metrics: LineMetrics,
    ) -> Self {
        let ellipsis = ellipsis.and_then(|ellipsis| {
            break_lines(&ellipsis, style.size, None, Wrap::None).pop()?.glyphs.pop()
        });
        let mut text = Self { paragraphs, ellipsis, style, metrics, widest: Vec2::ZERO };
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
            glyphs.extend(line.glyphs.iter().map(|glyph| place_glyph(glyph, indent, baseline)));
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
        let width = width.map(|width| width + WIDTH_SLACK);
        let max_lines = self.style.max_lines.unwrap_or(usize::MAX);
        // A lone line shows as much as fits, and so is cut inside a word.
        let wrap = if self.ellipsis.is_some() && max_lines == 1 { Wrap::None } else { Wrap::Word };
        let lines = self.paragraphs.iter().flat_map(|paragraph| {
            let lines = break_lines(paragraph, self.style.size, width, wrap);
            lines.into_iter().map(|line| (line, paragraph.rtl))
        });
        let mut lines = lines.peekable();
        for number in 1..=max_lines {
            let Some((mut line, right_to_left)) = lines.next() else { break };
            let room = width.unwrap_or(f32::INFINITY);
            if let Some(ellipsis) = &self.ellipsis
                && (line.w > room || number == max_lines && lines.peek().is_some())
            {
                end_with(&mut line, ellipsis, room, right_to_left);
            }
            visit(&line);
        }
    }
}

pub(super) fn place_glyph(glyph: &LayoutGlyph, indent: f32, baseline: f32) -> PlacedGlyph {
    PlacedGlyph {
        shape: GlyphShape {
            face: FaceId(glyph.font_id),
            index: glyph.glyph_id,
            weight: glyph.font_weight.0,
            slanted: glyph.cache_key_flags.contains(CacheKeyFlags::FAKE_ITALIC),
        },
        position: Vec2::new(indent + glyph.x, baseline + glyph.y)
            + Vec2::new(glyph.x_offset, -glyph.y_offset) * glyph.font_size,
    }
}

/// The lines of one paragraph, each starting at an x of zero.
pub(super) fn break_lines(
    paragraph: &ShapeLine,
    size: f32,
    width: Option<f32>,
    wrap: Wrap,
) -> Vec<LayoutLine> {
    let mut lines = Vec::new();
    paragraph.layout_to_buffer(
        &mut ShapeBuffer::default(),
        size,
        width,
        wrap,
        // Its own ellipsis keeps the space that a line was broken at, and knows one paragraph only.
        Ellipsize::None,
        Some(Align::Left),
        &mut lines,
        None,
        Hinting::Disabled,
    );
    for line in &mut lines {
        start_at(&mut line.glyphs, 0.0);
    }
    lines
}

/// Drops glyphs from the end of `line` until `ellipsis` fits within `room`, and puts it there.
fn end_with(line: &mut LayoutLine, ellipsis: &LayoutGlyph, room: f32, right_to_left: bool) {
    let whole = line.w;
    let reach =
        |glyph: &LayoutGlyph| if right_to_left { whole - glyph.x } else { glyph.x + glyph.w };
    line.glyphs.retain(|glyph| reach(glyph) + ellipsis.w <= room);
    let kept = line.glyphs.iter().map(reach).fold(0.0, f32::max);
    if right_to_left {
        start_at(&mut line.glyphs, ellipsis.w);
    }
    line.glyphs.push(LayoutGlyph { x: if right_to_left { 0.0 } else { kept }, ..ellipsis.clone() });
    line.w = kept + ellipsis.w;
}

fn start_at(glyphs: &mut [LayoutGlyph], x: f32) {
    let left = glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
    for glyph in glyphs {
        glyph.x += x - left;
    }
}

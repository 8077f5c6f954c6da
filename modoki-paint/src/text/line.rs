//! One unbroken line, with the place of each grapheme: what a text field needs.

use std::ops::Range;

use cosmic_text::Wrap;
use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use super::shaped::{break_lines, place_glyph};
use super::{Fonts, PlacedGlyph, TextStyle};

/// A shaped line that starts at an x of zero. Offsets are in bytes.
pub struct TextLine {
    glyphs: Vec<PlacedGlyph>,
    /// From left to right.
    cells: Vec<Cell>,
    size: Vec2,
    is_right_to_left: bool,
}

/// A grapheme.
struct Cell {
    bytes: Range<usize>,
    /// The x at which a reader comes to it, and at which they leave it.
    edges: [f32; 2],
}

impl Cell {
    fn extent(&self) -> Range<f32> {
        self.edges[0].min(self.edges[1])..self.edges[0].max(self.edges[1])
    }
}

impl Fonts {
    /// Shapes `text` up to its first line break. The style's alignment and limits do not count.
    pub fn shape_line(&mut self, text: &str, style: TextStyle) -> TextLine {
        let shaped = self.shape(text, TextStyle { max_lines: Some(0), ellipsis: false, ..style });
        let (metrics, paragraph) = (shaped.metrics, shaped.paragraphs.first());
        let line = paragraph.and_then(|it| break_lines(it, style.size, None, Wrap::None).pop());
        let glyphs = line.map(|line| line.glyphs).unwrap_or_default();

        let mut cells = Vec::new();
        for cluster in glyphs.chunk_by(|a, b| a.start == b.start) {
            let left = cluster.iter().map(|it| it.x).fold(f32::INFINITY, f32::min);
            let right = cluster.iter().map(|it| it.x + it.w).fold(left, f32::max);
            let (from, to) = if cluster[0].level.is_rtl() { (right, left) } else { (left, right) };
            let start = cluster[0].start;
            let letters = text.get(start..cluster[0].end).unwrap_or_default();
            // The letters of a ligature share its width.
            let each = (to - from) / letters.graphemes(true).count() as f32;
            cells.extend(letters.grapheme_indices(true).enumerate().map(|(nth, (at, letter))| {
                Cell {
                    bytes: start + at..start + at + letter.len(),
                    edges: [nth, nth + 1].map(|edge| from + each * edge as f32),
                }
            }));
        }
        cells.sort_by(|a, b| a.extent().start.total_cmp(&b.extent().start));
        let width = cells.iter().map(|cell| cell.extent().end).fold(0.0, f32::max);
        TextLine {
            glyphs: glyphs.iter().map(|it| place_glyph(it, 0.0, metrics.baseline)).collect(),
            cells,
            size: Vec2::new(width, metrics.height),
            is_right_to_left: paragraph.is_some_and(|paragraph| paragraph.rtl),
        }
    }
}

impl TextLine {
    /// What to draw.
    pub fn glyphs(&self) -> &[PlacedGlyph] {
        &self.glyphs
    }

    /// An empty line has a height too.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Whether it starts at the right.
    pub fn is_right_to_left(&self) -> bool {
        self.is_right_to_left
    }

    /// Where a caret stands: after the grapheme that ends at `offset`, or else before the next.
    pub fn caret_x(&self, offset: usize) -> f32 {
        let before = self.cells.iter().filter(|cell| cell.bytes.end <= offset);
        let first = || self.cells.iter().min_by_key(|cell| cell.bytes.start).map(|it| it.edges[0]);
        before.max_by_key(|it| it.bytes.end).map(|it| it.edges[1]).or_else(first).unwrap_or(0.0)
    }

    /// The edge between graphemes that is nearest to `x`.
    pub fn offset_at(&self, x: f32) -> usize {
        let cell = self.cells.iter().find(|cell| x < cell.extent().end).or(self.cells.last());
        cell.map_or(
            0,
            |Cell { bytes, edges: [from, to] }| {
                if (x - from).abs() <= (x - to).abs() { bytes.start } else { bytes.end }
            },
        )
    }

    /// The stretches of x that these bytes cover, from left to right.
    pub fn spans(&self, bytes: Range<usize>) -> impl Iterator<Item = Range<f32>> {
        let runs = self.cells.split(move |cell| !bytes.contains(&cell.bytes.start));
        runs.filter_map(|run| Some(run.first()?.extent().start..run.last()?.extent().end))
    }
}

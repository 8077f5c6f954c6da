//! What the UI paints and the 2D renderer draws. Lengths are unrounded logical pixels.

use std::ops::Range;

use glam::DVec2;
use modoki_ecs::{Color, Entity, World};

use crate::Rect;
use crate::text::PlacedGlyph;

/// A rectangle whose four corners are quarter circles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundedRect {
    /// The bounds.
    pub rect: Rect,
    /// At most half of the shorter side.
    pub radius: f64,
}

impl RoundedRect {
    /// Rounds `rect` by as much of `radius` as fits.
    pub fn new(rect: Rect, radius: f64) -> Self {
        Self { rect, radius: radius.min(rect.size().min_element() / 2.0).max(0.0) }
    }

    /// The inner edge of a border of this width.
    pub fn inset(self, width: f64) -> Self {
        Self::new(self.rect.inset(width), self.radius - width)
    }
}

/// Where an item may show: inside both `bounds` and `corners`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    /// What all enclosing clips have in common.
    pub bounds: Rect,
    /// The innermost enclosing clip that is rounded.
    pub corners: Option<RoundedRect>,
}

impl Clip {
    /// Clips to `bounds` alone.
    pub fn new(bounds: Rect) -> Self {
        Self { bounds, corners: None }
    }

    /// This clip, narrowed to `shape`.
    pub fn within(self, shape: RoundedRect) -> Self {
        let corners = if shape.radius > 0.0 { Some(shape) } else { self.corners };
        Self { bounds: self.bounds.intersection(shape.rect), corners }
    }
}

/// A colour and its opacity, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    /// In sRGB.
    pub color: Color,
    /// 0 paints nothing.
    pub opacity: f32,
}

impl Ink {
    /// Brings `opacity` into range; NaN paints nothing.
    pub fn new(color: Color, opacity: f64) -> Self {
        Self { color, opacity: if opacity > 0.0 { opacity.min(1.0) as f32 } else { 0.0 } }
    }
}

/// A filled box, with a border drawn over the fill along the inside of its edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panel {
    /// The outer edge.
    pub shape: RoundedRect,
    /// Covers the whole shape.
    pub fill: Ink,
    /// Covers the border.
    pub border: Ink,
    /// 0 for no border.
    pub border_width: f64,
}

/// Glyphs of one size and colour.
#[derive(Clone, Debug, PartialEq)]
pub struct TextRun {
    /// What the glyphs' positions are measured from.
    pub origin: DVec2,
    /// Pixels per em.
    pub size: f32,
    /// The colour of every glyph.
    pub ink: Ink,
    glyphs: Range<usize>,
}

/// One thing to draw.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// A box.
    Panel(Panel),
    /// Text.
    Text(TextRun),
    /// All that is under a [`Canvas2D`](crate::Canvas2D).
    Canvas {
        /// Has the component.
        entity: Entity,
        /// The box to fit the canvas to.
        rect: Rect,
    },
}

/// [`Content`] with what it inherits.
#[derive(Clone, Debug, PartialEq)]
pub struct DisplayItem {
    /// What to draw.
    pub content: Content,
    /// Where it may show.
    pub clip: Clip,
    /// Fades the content, from 0 to 1.
    pub opacity: f32,
}

/// The resource that lists what is drawn over the scene, back to front.
pub struct DisplayList {
    items: Vec<DisplayItem>,
    glyphs: Vec<PlacedGlyph>,
    version: u64,
    places_canvas: fn(&World, Entity) -> bool,
}

impl DisplayList {
    /// An empty list. `places_canvas` tells which canvases are the painter's to place, or to hide;
    /// any other canvas fills the window.
    pub fn new(places_canvas: fn(&World, Entity) -> bool) -> Self {
        Self { items: Vec::new(), glyphs: Vec::new(), version: 0, places_canvas }
    }

    /// Empties the list for a new painting, and raises its version.
    pub fn restart(&mut self) {
        self.items.clear();
        self.glyphs.clear();
        self.version += 1;
    }

    /// Adds an item in front of the others.
    pub fn push(&mut self, item: DisplayItem) {
        self.items.push(item);
    }

    /// Stores `glyphs` until the next restart, and gives the content that draws them.
    pub fn text(&mut self, glyphs: &[PlacedGlyph], origin: DVec2, size: f32, ink: Ink) -> Content {
        let start = self.glyphs.len();
        self.glyphs.extend_from_slice(glyphs);
        Content::Text(TextRun { origin, size, ink, glyphs: start..self.glyphs.len() })
    }

    /// Back to front.
    pub fn items(&self) -> &[DisplayItem] {
        &self.items
    }

    /// The glyphs of one of this list's runs.
    pub fn glyphs(&self, run: &TextRun) -> &[PlacedGlyph] {
        &self.glyphs[run.glyphs.clone()]
    }

    /// Rises with every painting.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Whether `canvas` shows only where this list has an item for it.
    pub fn places_canvas(&self, world: &World, canvas: Entity) -> bool {
        (self.places_canvas)(world, canvas)
    }
}

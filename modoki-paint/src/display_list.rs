//! What the UI paints and the 2D renderer draws. Lengths are unrounded logical pixels.

use std::mem::discriminant;
use std::ops::Range;

use glam::DVec2;
use modoki_ecs::{Color, Entity, World};

use crate::Rect;
use crate::clip::{Clip, RoundedRect};
use crate::image_box::ImageBox;
use crate::text::PlacedGlyph;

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

/// A copy of a text, with its stroke, that lies behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextShadow {
    /// From the text to its shadow.
    pub offset: DVec2,
    /// As in CSS: twice the standard deviation of the blur.
    pub blur: f64,
    /// Its colour.
    pub ink: Ink,
}

/// A line along the edges of glyphs. The glyphs cover its inner half.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStroke {
    /// Of the whole line.
    pub width: f64,
    /// Its colour.
    pub ink: Ink,
}

/// What is drawn behind a text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TextEffects {
    /// Furthest back.
    pub shadow: Option<TextShadow>,
    /// Between the shadow and the glyphs.
    pub stroke: Option<TextStroke>,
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
    /// Its shadow and stroke.
    pub effects: TextEffects,
    glyphs: Range<usize>,
}

/// One thing to draw.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// A box.
    Panel(Panel),
    /// Text.
    Text(TextRun),
    /// A sprite. The renderer looks it up, so its loading needs no new painting.
    Image(ImageBox),
    /// Opens a group, which fades as one picture by this item's opacity. Groups nest.
    BeginGroup,
    /// Closes the innermost open group.
    EndGroup,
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
    /// Fades the content, from 0 to 1. It leaves out the opacity of enclosing groups.
    pub opacity: f32,
}

/// The resource that lists what is drawn over the scene, back to front.
pub struct DisplayList {
    items: Vec<DisplayItem>,
    glyphs: Vec<PlacedGlyph>,
    /// Where the canvases are in `items`.
    canvases: Vec<usize>,
    version: u64,
    /// The version of the last restart.
    restarted_at: u64,
    /// For each item, the version that last amended it. It is empty until one is.
    amended_at: Vec<u64>,
    places_canvas: fn(&World, Entity) -> bool,
}

impl DisplayList {
    /// An empty list. `places_canvas` tells which canvases are the painter's to place, or to hide;
    /// any other canvas fills the window.
    pub fn new(places_canvas: fn(&World, Entity) -> bool) -> Self {
        Self {
            items: Vec::new(),
            glyphs: Vec::new(),
            canvases: Vec::new(),
            version: 0,
            restarted_at: 0,
            amended_at: Vec::new(),
            places_canvas,
        }
    }

    /// Empties the list for a new painting, and raises its version.
    pub fn restart(&mut self) {
        self.items.clear();
        self.glyphs.clear();
        self.canvases.clear();
        self.amended_at.clear();
        self.version += 1;
        self.restarted_at = self.version;
    }

    /// Puts what `paint` adds in place of `items`. That takes as many items, of the same kinds and
    /// with as many glyphs; otherwise it returns false, and the list is as it was.
    pub fn amend(&mut self, items: Range<usize>, paint: impl FnOnce(&mut Self)) -> bool {
        let lengths = (self.items.len(), self.glyphs.len(), self.canvases.len());
        paint(self);
        let (old, new) = self.items.split_at_mut(lengths.0);
        let is_alike = |(old, new): (&DisplayItem, &DisplayItem)| match (&old.content, &new.content)
        {
            (Content::Text(old), Content::Text(new)) => old.glyphs.len() == new.glyphs.len(),
            (old, new) => discriminant(old) == discriminant(new),
        };
        let fits = old
            .get(items.clone())
            .is_some_and(|old| old.len() == new.len() && old.iter().zip(&*new).all(is_alike));
        if fits {
            self.version += 1;
            self.amended_at.resize(old.len(), 0);
            for (at, new) in items.zip(new) {
                let mut is_different = false;
                if let (Content::Text(old), Content::Text(new)) =
                    (&old[at].content, &mut new.content)
                {
                    let added = std::mem::replace(&mut new.glyphs, old.glyphs.clone());
                    is_different = self.glyphs[added.clone()] != self.glyphs[old.glyphs.clone()];
                    self.glyphs.copy_within(added, old.glyphs.start);
                }
                if is_different || old[at] != *new {
                    std::mem::swap(&mut old[at], new);
                    self.amended_at[at] = self.version;
                }
            }
        }
        self.items.truncate(lengths.0);
        self.glyphs.truncate(lengths.1);
        self.canvases.truncate(lengths.2);
        fits
    }

    /// The positions of the items that differ from those of `version`, or `None` after a restart.
    pub fn amended_since(&self, version: u64) -> Option<impl Iterator<Item = usize>> {
        let amended = self.amended_at.iter().enumerate().filter(move |&(_, &at)| at > version);
        (version >= self.restarted_at).then(|| amended.map(|(index, _)| index))
    }

    /// Adds an item in front of the others.
    pub fn push(&mut self, item: DisplayItem) {
        if matches!(item.content, Content::Canvas { .. }) {
            self.canvases.push(self.items.len());
        }
        self.items.push(item);
    }

    /// Makes the items up to the matching [`end_group`](Self::end_group) fade as one picture, so
    /// that they do not show through each other.
    pub fn begin_group(&mut self, opacity: f32) {
        self.push(DisplayItem { content: Content::BeginGroup, clip: Clip::default(), opacity });
    }

    /// Closes the innermost open group.
    pub fn end_group(&mut self) {
        self.push(DisplayItem { content: Content::EndGroup, clip: Clip::default(), opacity: 1.0 });
    }

    /// Stores `glyphs` until the next restart, and gives the content that draws them.
    pub fn text(&mut self, glyphs: &[PlacedGlyph], origin: DVec2, size: f32, ink: Ink) -> Content {
        self.text_with(glyphs, origin, size, ink, TextEffects::default())
    }

    /// Like [`text`](Self::text), with a shadow or a stroke.
    pub fn text_with(
        &mut self,
        glyphs: &[PlacedGlyph],
        origin: DVec2,
        size: f32,
        ink: Ink,
        effects: TextEffects,
    ) -> Content {
        let start = self.glyphs.len();
        self.glyphs.extend_from_slice(glyphs);
        Content::Text(TextRun { origin, size, ink, effects, glyphs: start..self.glyphs.len() })
    }

    /// Back to front.
    pub fn items(&self) -> &[DisplayItem] {
        &self.items
    }

    /// Each canvas with its box and its clip, back to front.
    pub(crate) fn canvases(&self) -> impl Iterator<Item = (Entity, Rect, &Clip)> {
        self.canvases.iter().filter_map(|&at| match self.items[at].content {
            Content::Canvas { entity, rect } => Some((entity, rect, &self.items[at].clip)),
            _ => None,
        })
    }

    /// The glyphs of one of this list's runs.
    pub fn glyphs(&self, run: &TextRun) -> &[PlacedGlyph] {
        &self.glyphs[run.glyphs.clone()]
    }

    /// Rises with every painting and amendment.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Whether `canvas` shows only where this list has an item for it.
    pub fn places_canvas(&self, world: &World, canvas: Entity) -> bool {
        (self.places_canvas)(world, canvas)
    }
}

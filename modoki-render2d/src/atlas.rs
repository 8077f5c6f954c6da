//! Glyph bitmaps, packed into one picture.

use std::collections::HashMap;
use std::ops::Range;

use etagere::{AtlasAllocator, size2};
use foldhash::fast::FixedState;
use glam::DVec2;
use modoki_paint::__private::{Fonts, GlyphBitmap, GlyphEffect, GlyphShape};
use modoki_paint::Rect;

const FIRST_SIDE: u32 = 512;
const LARGEST_SIDE: u32 = 4096;
/// Bigger text is stretched from bitmaps of this many pixels per em.
const LARGEST_EM: f32 = 512.0;
/// A blurred glyph is drawn so small that its blur is at most this many texels, and stretched.
const WIDEST_BLUR: f32 = 3.0;
/// An effect's lengths are rounded to this part of a texel, so that few bitmaps serve an animation.
const EFFECT_STEP: f32 = 1.0 / 16.0;
/// No glyph's ink is further from its origin, in ems.
pub(crate) const GLYPH_REACH: f64 = 3.0;
/// Blank texels around each glyph, so that a stretched one takes nothing from its neighbours.
const GUTTER: u32 = 1;

/// The positions within a pixel at which a glyph may start.
pub(crate) const PHASES: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    shape: GlyphShape,
    em_bits: u32,
    phase: u8,
    effect_steps: [u32; 2],
}

/// Where a glyph's bitmap is.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub texels: Rect,
    /// From the start of the baseline to the bitmap's top left.
    pub offset: DVec2,
}

/// There is no room for one more glyph.
pub(crate) struct Full;

pub(crate) struct Atlas {
    side: u32,
    largest_side: u32,
    largest_em: f32,
    packer: AtlasAllocator,
    /// `None` for a glyph with no ink.
    slots: HashMap<Key, Option<Slot>, FixedState>,
    /// The rows in use, which grow downward as glyphs arrive.
    texels: Vec<u8>,
    unsent_rows: Option<Range<u32>>,
}

impl Atlas {
    pub(crate) fn new(texture_limit: u32) -> Self {
        let largest_side = LARGEST_SIDE.min(texture_limit);
        Self::empty(FIRST_SIDE.min(largest_side), largest_side, LARGEST_EM)
    }

    fn empty(side: u32, largest_side: u32, largest_em: f32) -> Self {
        Self {
            side,
            largest_side,
            largest_em,
            packer: AtlasAllocator::new(size2(side as i32, side as i32)),
            slots: HashMap::default(),
            texels: Vec::new(),
            unsent_rows: None,
        }
    }

    pub(crate) fn side(&self) -> u32 {
        self.side
    }

    /// The size of bitmap that text of `em` pixels is drawn from. `effect` is in ems.
    pub(crate) fn bitmap_em(&self, em: f32, effect: GlyphEffect) -> f32 {
        em.min(self.largest_em).min(WIDEST_BLUR / effect.blur)
    }

    /// Finds or adds a glyph, with an effect that is in ems. `Ok(None)` means that it has no ink.
    pub(crate) fn slot(
        &mut self,
        fonts: &Fonts,
        shape: GlyphShape,
        em: f32,
        effect: GlyphEffect,
        phase: u8,
    ) -> Result<Option<Slot>, Full> {
        let effect_steps =
            [effect.grow, effect.blur].map(|it| (it * em / EFFECT_STEP).round() as u32);
        let key = Key { shape, em_bits: em.to_bits(), phase, effect_steps };
        if let Some(&slot) = self.slots.get(&key) {
            return Ok(slot);
        }
        let [grow, blur] = effect_steps.map(|steps| steps as f32 * EFFECT_STEP);
        let shift = f32::from(phase) / f32::from(PHASES);
        let bitmap = fonts.rasterize_with(shape, em, shift, GlyphEffect { grow, blur });
        let slot = bitmap.map(|bitmap| self.add(&bitmap)).transpose()?;
        self.slots.insert(key, slot);
        Ok(slot)
    }

    /// Drops every glyph, so that only those still in use come back.
    pub(crate) fn evict(&mut self) {
        *self = Self::empty(self.side, self.largest_side, LARGEST_EM);
    }

    /// Drops every glyph and makes room for more than before: with a larger picture, or at last
    /// with coarser bitmaps. False if neither is left to try.
    pub(crate) fn make_room(&mut self) -> bool {
        let (side, largest_em) = match self.side < self.largest_side {
            true => ((self.side * 2).min(self.largest_side), self.largest_em),
            false => (self.side, self.largest_em / 2.0),
        };
        *self = Self::empty(side, self.largest_side, largest_em);
        largest_em >= 1.0
    }

    /// The first row that changed since the last call, and the rows from there to the last change.
    pub(crate) fn take_unsent(&mut self) -> Option<(u32, &[u8])> {
        let Range { start, end } = self.unsent_rows.take()?;
        Some((start, &self.texels[(start * self.side) as usize..(end * self.side) as usize]))
    }

    fn add(&mut self, bitmap: &GlyphBitmap) -> Result<Slot, Full> {
        let (width, height) = (bitmap.width + 2 * GUTTER, bitmap.height + 2 * GUTTER);
        let room = self.packer.allocate(size2(width as i32, height as i32)).ok_or(Full)?;
        let corner = room.rectangle.min.to_u32();
        let (left, top, end) = (corner.x + GUTTER, corner.y + GUTTER, corner.y + height);
        self.texels.resize(self.texels.len().max((end * self.side) as usize), 0);
        for (y, row) in (top..).zip(bitmap.coverage.chunks(bitmap.width as usize)) {
            self.texels[(y * self.side + left) as usize..][..row.len()].copy_from_slice(row);
        }
        let rows = self.unsent_rows.get_or_insert(corner.y..end);
        *rows = rows.start.min(corner.y)..rows.end.max(end);
        Ok(Slot {
            texels: Rect::new(left.into(), top.into(), bitmap.width.into(), bitmap.height.into()),
            offset: bitmap.offset.as_dvec2(),
        })
    }
}

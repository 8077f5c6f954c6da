//! One box, glyph or piece of an image of the display list, in physical pixels.

use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use modoki_paint::__private::{Fonts, Panel, PlacedGlyph, TextPass, TextRun};
use modoki_paint::Rect;

use super::Binding;
use crate::atlas::{Atlas, Full, GLYPH_REACH, PHASES};
use crate::pixels::{PixelClip, Screen, corners, rgba};
use crate::plan::Picture;

/// Above this many pixels per em, glyphs start on whole pixels: the eye cannot tell, and the atlas
/// holds a quarter as much.
const LARGEST_PHASED_EM: f32 = 64.0;

/// `Quad` in `quads.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    shown: [f32; 4],
    rect: [f32; 4],
    clip_rect: [f32; 4],
    detail: [f32; 4],
    clip_radius: f32,
    opacity: f32,
    fill: [u8; 4],
    border: [u8; 4],
    kind: u32,
}

const PANEL: u32 = 0;
const GLYPH: u32 = 1;
const IMAGE: u32 = 2;

impl Quad {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 9] = wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32, 5 => Float32,
        6 => Unorm8x4, 7 => Unorm8x4, 8 => Uint32,
    ];

    /// The part of it that is inside its clip's bounds.
    pub(super) fn shown(&self) -> Rect {
        let [left, top, right, bottom] = self.shown.map(f64::from);
        Rect::new(left, top, right - left, bottom - top)
    }
}

/// What the quads of one item share. Each method gives `None` if nothing would show.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    pub screen: Screen,
    pub clip: PixelClip,
    pub opacity: f32,
}

impl Brush {
    pub(super) fn binding(&self, picture: Option<Picture>) -> Binding {
        Binding { picture, outer_clips: self.clip.rounded.outer() }
    }

    fn quad(&self, kind: u32, rect: Rect, detail: [f32; 4], fill: [u8; 4]) -> Option<Quad> {
        let shown = rect.intersection(self.clip.bounds);
        (!shown.is_empty()).then(|| Quad {
            shown: corners(shown),
            rect: corners(rect),
            clip_rect: self.clip.rounded.rects[0],
            detail,
            clip_radius: self.clip.rounded.radii[0],
            opacity: self.opacity,
            fill,
            border: [0; 4],
            kind,
        })
    }

    pub(super) fn panel(&self, panel: &Panel) -> Option<Quad> {
        let shape = self.screen.snap_rounded(panel.shape);
        // Whole pixels keep all four sides alike.
        let border_width = match panel.border_width * self.screen.scale {
            width if width > 0.0 => width.round().max(1.0),
            _ => 0.0,
        };
        let detail = [shape.radius as f32, border_width as f32, 0.0, 0.0];
        let quad = self.quad(PANEL, shape.rect, detail, rgba(panel.fill))?;
        Some(Quad { border: rgba(panel.border), ..quad })
    }

    /// `rect` is in physical pixels, and `area` is a part of the unit square.
    pub(super) fn image(&self, rect: Rect, area: Rect) -> Option<Quad> {
        self.quad(IMAGE, rect, corners(area), [u8::MAX; 4])
    }

    pub(super) fn glyph(
        &self,
        glyph: &PlacedGlyph,
        (run, pass): (&TextRun, &TextPass),
        fonts: &Fonts,
        atlas: &mut Atlas,
    ) -> Result<Option<Quad>, Full> {
        let em = run.size * self.screen.scale as f32;
        // Rounded apart, so that a shadow is equally far from every line.
        let start = self.screen.to_physical(run.origin + glyph.position.as_dvec2());
        let start = start.with_y(start.y.round()) + pass.offset * f64::from(em);
        let reach = (GLYPH_REACH + f64::from(pass.effect.reach())) * f64::from(em);
        if !(em > 0.0 && self.clip.bounds.inset(-reach).contains(start)) {
            return Ok(None);
        }
        let bitmap_em = atlas.bitmap_em(em, pass.effect);
        let phases =
            if em > LARGEST_PHASED_EM || bitmap_em != em { 1.0 } else { f64::from(PHASES) };
        let x = (start.x * phases).round() / phases;
        let phase = ((x - x.floor()) * phases) as u8;
        let Some(slot) = atlas.slot(fonts, glyph.shape, bitmap_em, pass.effect, phase)? else {
            return Ok(None);
        };
        let stretch = f64::from(em / bitmap_em);
        let min = DVec2::new(x.floor(), start.y.round()) + slot.offset * stretch;
        let rect = Rect::from_corners(min, min + slot.texels.size() * stretch);
        Ok(self.quad(GLYPH, rect, corners(slot.texels), rgba(pass.ink)))
    }
}

//! The display list as quads, in physical pixels.

use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use modoki_ecs::Entity;
use modoki_paint::__private::{Content, DisplayList, Fonts, Panel, PlacedGlyph, TextRun};
use modoki_paint::Rect;

use crate::atlas::{Atlas, Full, PHASES};
use crate::buffer::Mirrored;
use crate::pixels::{PixelClip, Screen, corners, rgba};

/// Above this many pixels per em, glyphs start on whole pixels: the eye cannot tell, and the atlas
/// holds a quarter as much.
const LARGEST_PHASED_EM: f32 = 64.0;
/// No glyph's ink is further from its origin, in ems.
const GLYPH_REACH: f64 = 3.0;

/// `Quad` in `quads.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    shown: [f32; 4],
    rect: [f32; 4],
    clip_rect: [f32; 4],
    detail: [f32; 2],
    clip_radius: f32,
    opacity: f32,
    texel_scale: f32,
    fill: [u8; 4],
    border: [u8; 4],
    kind: u32,
}

const PANEL: u32 = 0;
const GLYPH: u32 = 1;

impl Quad {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 8] = wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x2, 4 => Float32x3,
        5 => Unorm8x4, 6 => Unorm8x4, 7 => Uint32,
    ];

    /// `None` if nothing of `rect` shows.
    fn clipped(kind: u32, rect: Rect, clip: &PixelClip, opacity: f32) -> Option<Self> {
        let shown = rect.intersection(clip.bounds);
        (!shown.is_empty()).then(|| Self {
            shown: corners(shown),
            rect: corners(rect),
            clip_rect: clip.rounded_rect,
            clip_radius: clip.radius,
            opacity,
            kind,
            ..Self::zeroed()
        })
    }

    fn panel(panel: &Panel, clip: &PixelClip, opacity: f32, screen: Screen) -> Option<Self> {
        let shape = screen.snap_rounded(panel.shape);
        // Whole pixels keep all four sides alike.
        let border_width = match panel.border_width * screen.scale {
            width if width > 0.0 => width.round().max(1.0),
            _ => 0.0,
        };
        Some(Self {
            detail: [shape.radius as f32, border_width as f32],
            fill: rgba(panel.fill),
            border: rgba(panel.border),
            ..Self::clipped(PANEL, shape.rect, clip, opacity)?
        })
    }
}

/// A canvas, and its place among the quads.
pub(crate) struct CanvasSlot {
    pub entity: Entity,
    /// How many quads are behind it.
    pub quads_behind: u32,
    pub rect: Rect,
    pub clip: PixelClip,
    pub opacity: f32,
}

pub(crate) struct Overlay {
    pub quads: Mirrored<Quad>,
    pub canvases: Vec<CanvasSlot>,
    pub atlas: Atlas,
    /// The version of the list that the quads show, and the screen that they are for.
    built: Option<(u64, Screen)>,
}

impl Overlay {
    pub(crate) fn new(texture_limit: u32) -> Self {
        Self {
            quads: Mirrored::new("UI quads", wgpu::BufferUsages::VERTEX),
            canvases: Vec::new(),
            atlas: Atlas::new(texture_limit),
            built: None,
        }
    }

    pub(crate) fn refresh(&mut self, source: Option<(&DisplayList, &Fonts)>, screen: Screen) {
        let wanted = source.map(|(list, _)| (list.version(), screen));
        if std::mem::replace(&mut self.built, wanted) == wanted {
            return;
        }
        let Some((list, fonts)) = source else { return self.clear() };
        if self.build(list, fonts, screen).is_ok() {
            return;
        }
        self.atlas.evict();
        while self.build(list, fonts, screen).is_err() && self.atlas.make_room() {}
    }

    fn clear(&mut self) {
        self.quads.restart();
        self.canvases.clear();
    }

    fn build(&mut self, list: &DisplayList, fonts: &Fonts, screen: Screen) -> Result<(), Full> {
        self.clear();
        for item in list.items() {
            let (clip, opacity) = (screen.clip(item.clip), item.opacity);
            match &item.content {
                Content::Panel(panel) => {
                    if let Some(quad) = Quad::panel(panel, &clip, opacity, screen) {
                        self.quads.push(quad);
                    }
                }
                Content::Text(run) => {
                    let text = Text { run, fonts, clip, opacity, scale: screen.scale };
                    for glyph in list.glyphs(run) {
                        if let Some(quad) = text.quad(glyph, &mut self.atlas)? {
                            self.quads.push(quad);
                        }
                    }
                }
                Content::Image(_) | Content::BeginGroup | Content::EndGroup => {}
                &Content::Canvas { entity, rect } => {
                    let quads_behind = self.quads.len() as u32;
                    self.canvases.push(CanvasSlot { entity, quads_behind, rect, clip, opacity });
                }
            }
        }
        Ok(())
    }
}

/// What the glyphs of one run share.
struct Text<'a> {
    run: &'a TextRun,
    fonts: &'a Fonts,
    clip: PixelClip,
    opacity: f32,
    scale: f64,
}

impl Text<'_> {
    fn quad(&self, glyph: &PlacedGlyph, atlas: &mut Atlas) -> Result<Option<Quad>, Full> {
        let em = self.run.size * self.scale as f32;
        let start = (self.run.origin + glyph.position.as_dvec2()) * self.scale;
        let near = self.clip.bounds.inset(-GLYPH_REACH * f64::from(em));
        if !(em > 0.0 && start.cmpgt(near.min()).all() && start.cmplt(near.max()).all()) {
            return Ok(None);
        }
        let phases = f64::from(PHASES);
        let x = if em > LARGEST_PHASED_EM {
            start.x.round()
        } else {
            (start.x * phases).round() / phases
        };
        let phase = ((x - x.floor()) * phases) as u8;
        let bitmap_em = atlas.bitmap_em(em);
        let Some(slot) = atlas.slot(self.fonts, glyph.shape, bitmap_em, phase)? else {
            return Ok(None);
        };
        let stretch = f64::from(em / bitmap_em);
        let min = DVec2::new(x.floor(), start.y.round()) + slot.offset.as_dvec2() * stretch;
        let rect = Rect::from_corners(min, min + slot.size.as_dvec2() * stretch);
        Ok(Quad::clipped(GLYPH, rect, &self.clip, self.opacity).map(|quad| Quad {
            detail: slot.texel.into(),
            texel_scale: bitmap_em / em,
            fill: rgba(self.run.ink),
            ..quad
        }))
    }
}

//! The glyphs of each [`Text2D`].

use std::collections::BTreeMap;

use glam::DVec2;
use modoki_ecs::{Changed, Entity, Tick, World};

use crate::text::{FamilyId, Fonts, PlacedGlyph, TextFit, TextStyle};
use crate::{Rect, Text2D, TextAlign};

/// Every text is shaped at this many pixels per em, so that its own size rounds nothing.
const SHAPING_EM: f64 = 256.0;

/// The resource with the layout of each [`Text2D`], as of the last tick.
#[derive(Default)]
pub struct TextLayouts {
    layouts: BTreeMap<Entity, TextLayout>,
    version: u64,
    seen: Tick,
    fonts_revision: u32,
}

/// A text, broken into lines. Lengths are in ems.
pub struct TextLayout {
    /// From the top left.
    pub glyphs: Vec<PlacedGlyph>,
    size: DVec2,
    text: String,
    setting: Setting,
}

/// All but the words that decides a layout. Lengths are in pixels, at the size of shaping.
#[derive(PartialEq)]
struct Setting {
    family: FamilyId,
    align: TextAlign,
    max_width: Option<f32>,
    line_spacing: f32,
    letter_spacing: f32,
}

impl TextLayouts {
    /// `None` until a tick has seen the entity's text.
    pub fn get(&self, entity: Entity) -> Option<&TextLayout> {
        self.layouts.get(&entity)
    }

    /// Rises whenever a text is laid out.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Shapes the texts whose words or setting have changed.
    pub(crate) fn update(world: &mut World) {
        world.resource_scope(|world, this: &mut Self| {
            let seen = std::mem::replace(&mut this.seen, world.checkpoint());
            let revision = world.resource().map_or(0, Fonts::revision);
            let are_fonts_new = std::mem::replace(&mut this.fonts_revision, revision) != revision;
            if are_fonts_new || world.changed_since::<Text2D>(seen) {
                this.layouts.retain(|&entity, _| world.has::<Text2D>(entity));
                let since = if are_fonts_new { Tick::START } else { seen };
                world.resource_scope(|world, fonts: &mut Fonts| {
                    this.lay_out_changed(world, fonts, since);
                    fonts.report(world.warnings());
                });
            }
        });
    }

    fn lay_out_changed(&mut self, world: &World, fonts: &mut Fonts, since: Tick) {
        let changed = world.query_filtered::<(Entity, &Text2D), Changed<Text2D>>().since(since);
        for (entity, text) in changed {
            let setting = Setting::of(text, fonts);
            if !self.get(entity).is_some_and(|it| it.text == text.text && it.setting == setting) {
                self.layouts.insert(entity, TextLayout::new(&text.text, setting, fonts));
                self.version += 1;
            }
        }
    }
}

impl Setting {
    fn of(text: &Text2D, fonts: &mut Fonts) -> Self {
        let tame =
            |value: f64, or| if value.is_finite() { value.clamp(-1e6, 1e6) as f32 } else { or };
        let shaped = |length: f64| tame(length / text.font_size * SHAPING_EM, 0.0);
        Self {
            family: fonts.family(&text.font),
            align: text.align,
            max_width: Some(shaped(text.max_width)).filter(|&width| width > 0.0),
            line_spacing: tame(text.line_spacing, 1.0).max(0.0),
            letter_spacing: shaped(text.letter_spacing),
        }
    }
}

impl TextLayout {
    fn new(text: &str, setting: Setting, fonts: &mut Fonts) -> Self {
        let em = SHAPING_EM as f32;
        let Setting { family, align, letter_spacing, .. } = setting;
        let mut style = TextStyle { family, align, letter_spacing, ..TextStyle::new(em) };
        if setting.line_spacing != 1.0 {
            let natural = fonts.shape(" ", style).measure(TextFit::Widest).y;
            style.line_height = Some(natural * setting.line_spacing);
        }
        let shaped = fonts.shape(text, style);
        let size = shaped.measure(setting.max_width.map_or(TextFit::Widest, TextFit::Within));
        let mut glyphs = Vec::new();
        // A word that sticks out must not let other lines grow too.
        shaped.place(size.x.min(setting.max_width.unwrap_or(size.x)), &mut glyphs);
        glyphs.iter_mut().for_each(|glyph| glyph.position /= em);
        Self { glyphs, size: size.as_dvec2() / SHAPING_EM, text: text.to_owned(), setting }
    }

    /// The box around the lines of `text`, in its entity's own space.
    pub fn bounds(&self, text: &Text2D) -> Rect {
        let size = self.size * text.font_size;
        Rect::from_corners(-text.anchor * size, (1.0 - text.anchor) * size)
    }
}

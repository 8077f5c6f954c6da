//! Each glyph of a `Text2D` is a sprite, cut from a bitmap that is drawn for the present zoom.

use std::f64::consts::SQRT_2;

use glam::{DAffine2, DVec2};
use modoki_ecs::{Entity, World};
use modoki_paint::__private::{Fonts, LocalBox, TextLayouts, TextPass};
use modoki_paint::Text2D;

use super::batches::{Geometry, Sink};
use super::instance::{Instance, Kind, Tile};
use super::region::{Region, scale_step};
use crate::atlas::{Atlas, Full, GLYPH_REACH};
use crate::pipelines::Blend;
use crate::pixels::{corners, rgba};

/// Smaller text gets finer bitmaps than the screen, so that it stays sharp between pixels.
const LARGEST_OVERSAMPLED_EM: f64 = 64.0;

pub(super) fn emit(
    world: &World,
    entity: Entity,
    pose: &DAffine2,
    region: &Region,
    atlas: &mut Atlas,
    sink: &mut impl Sink,
) -> Result<(), Full> {
    let layout = world.resource::<TextLayouts>().and_then(|layouts| layouts.get(entity));
    let (Some(text), Some(layout), Some(fonts)) =
        (world.get::<Text2D>(entity), layout, world.resource::<Fonts>())
    else {
        return Ok(());
    };
    let (size, bounds) = (text.font_size, layout.bounds(text));
    let em = size * region.pixels_per_unit(pose.matrix2);
    if !(em > 0.1 && em.is_finite()) {
        return Ok(());
    }
    let em = scale_step(if em < LARGEST_OVERSAMPLED_EM { em * SQRT_2 } else { em }) as f32;
    for pass in TextPass::of_text(text) {
        let corner = bounds.min() + pass.offset * size;
        let reach = DVec2::splat((GLYPH_REACH + f64::from(pass.effect.reach())) * size);
        if !region.may_show(pose, corner.abs() + bounds.size() + reach) {
            continue;
        }
        let bitmap_em = atlas.bitmap_em(em, pass.effect);
        let texel = size / f64::from(bitmap_em);
        for glyph in &layout.glyphs {
            let start = corner + glyph.position.as_dvec2() * size;
            if !region.may_show_part(pose, start, reach) {
                continue;
            }
            let Some(slot) = atlas.slot(fonts, glyph.shape, bitmap_em, pass.effect, 0)? else {
                continue;
            };
            // Filtering spreads ink half a texel into the gutter.
            let texels = slot.texels.inset(-0.5);
            let center = start + (slot.offset + slot.texels.size() / 2.0) * texel;
            let tile = Tile {
                local: LocalBox { center, half_size: texels.size() / 2.0 * texel },
                kind: if pass.effect.blur > 0.0 { Kind::BlurredGlyph } else { Kind::Glyph },
                area: corners(texels),
                color: rgba(pass.ink),
                adds: false,
            };
            if let Some(instance) = Instance::sprite(&tile, pose, region.origin) {
                sink.push(instance, Geometry::Sprites(Blend::Over, None));
            }
        }
    }
    Ok(())
}

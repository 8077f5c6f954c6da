//! Thickened and blurred glyphs.

use glam::Vec2;
use modoki_transform::math;
use zeno::{Command, Join, Mask, Placement, Stroke};

use super::GlyphBitmap;

/// What is done to a glyph as it is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GlyphEffect {
    /// How far its edge moves outward.
    pub grow: f32,
    /// The standard deviation of a Gaussian blur. The cost grows with it.
    pub blur: f32,
}

impl GlyphEffect {
    /// How far past the glyph's edge its ink reaches.
    pub fn reach(self) -> f32 {
        self.grow + 3.0 * self.blur
    }

    /// Takes lengths in pixels. `None` if nothing is inked.
    pub(super) fn render(self, outline: &[Command]) -> Option<GlyphBitmap> {
        let fill = Mask::new(outline).render();
        let stroke = (self.grow > 0.0).then(|| {
            Mask::new(outline).style(Stroke::new(2.0 * self.grow).join(Join::Round)).render()
        });
        let masks = || [&fill].into_iter().chain(&stroke).filter(|mask| !mask.0.is_empty());
        let corner = |place: &Placement| Vec2::new(place.left as f32, place.top as f32);
        let far =
            |place: &Placement| corner(place) + Vec2::new(place.width as f32, place.height as f32);
        let margin = (3.0 * self.blur).ceil();
        let min = masks().map(|mask| corner(&mask.1)).reduce(Vec2::min)? - margin;
        let size = masks().map(|mask| far(&mask.1)).reduce(Vec2::max)? + margin - min;

        let width = size.x as usize;
        let mut coverage = vec![0; width * size.y as usize];
        for (mask, place) in masks() {
            let at = corner(place) - min;
            for (y, row) in (at.y as usize..).zip(mask.chunks(place.width as usize)) {
                let under = coverage[y * width + at.x as usize..].iter_mut();
                under.zip(row).for_each(|(under, &over)| *under = over.max(*under));
            }
        }
        if margin > 0.0 {
            let weights = gaussian(self.blur, margin as i32);
            let columns = blur_and_transpose(&coverage, width, &weights);
            coverage = blur_and_transpose(&columns, size.y as usize, &weights);
        }
        Some(GlyphBitmap { offset: min, width: size.x as u32, height: size.y as u32, coverage })
    }
}

fn gaussian(deviation: f32, radius: i32) -> Vec<f32> {
    let weight = |at| math::exp(-0.5 * (f64::from(at) / f64::from(deviation)).powi(2)) as f32;
    let total: f32 = (-radius..=radius).map(weight).sum();
    (-radius..=radius).map(|at| weight(at) / total).collect()
}

fn blur_and_transpose(rows: &[u8], width: usize, weights: &[f32]) -> Vec<u8> {
    let (height, radius) = (rows.len() / width, weights.len() / 2);
    let mut columns = vec![0; rows.len()];
    for (y, row) in rows.chunks(width).enumerate() {
        for x in 0..width {
            let taps =
                row[x.saturating_sub(radius)..].iter().zip(&weights[radius.saturating_sub(x)..]);
            let sum: f32 = taps.map(|(&value, weight)| f32::from(value) * weight).sum();
            columns[x * height + y] = sum.round() as u8;
        }
    }
    columns
}

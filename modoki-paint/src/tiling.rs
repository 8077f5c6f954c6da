//! How an image repeats to fill a renderable's box.

use glam::DVec2;
use modoki_assets::SliceBorder;

use crate::Rect;
use crate::image::LoadedImage;
use crate::placement::LocalBox;

/// Along each axis, so that a tiny scale cannot stall a frame.
const MOST_REPEATS: f64 = 256.0;

/// A box that is cut into an image's border and a whole number of repeats of its middle.
#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    whole: LocalBox,
    axes: [Axis; 2],
}

#[derive(Clone, Copy, Debug)]
struct Axis {
    /// Where the near border, the middle and the far border start and end, from -1 to 1 of the box.
    cuts: [f64; 4],
    /// The same in the texture.
    image_cuts: [f64; 4],
    repeats: f64,
}

impl Tiling {
    /// `None` unless `scale`, the length of an image's pixel, is above 0.
    pub fn new(whole: LocalBox, image: &LoadedImage<'_>, scale: f64) -> Option<Self> {
        let SliceBorder { left, right, top, bottom } = image.border.unwrap_or_default();
        let axis = |axis: usize, border: DVec2| {
            let (pixels, length) = (image.size[axis], 2.0 * whole.half_size[axis].abs() / scale);
            // Borders that overlap shrink until they meet: first in the image, then in the box.
            let border = border * (pixels / border.element_sum()).min(1.0);
            let shown = border / length.max(border.element_sum());
            let (start, end) = (image.area.min()[axis], image.area.max()[axis]);
            let inset = border / pixels * (end - start);
            let repeats =
                (length - border.element_sum()) / (pixels - border.element_sum()).max(1.0);
            Axis {
                cuts: [-1.0, 2.0 * shown.x - 1.0, 1.0 - 2.0 * shown.y, 1.0],
                image_cuts: [start, start + inset.x, end - inset.y, end],
                repeats: repeats.round().clamp(1.0, MOST_REPEATS),
            }
        };
        let axes = || [axis(0, DVec2::new(left, right)), axis(1, DVec2::new(top, bottom))];
        (scale > 0.0).then(|| Self { whole, axes: axes() })
    }

    /// Each piece's box, and the part of the texture that it shows.
    pub fn pieces(&self) -> impl Iterator<Item = (LocalBox, Rect)> {
        let LocalBox { center, half_size } = self.whole;
        self.axes[1].spans().flat_map(move |([top, bottom], [v0, v1])| {
            self.axes[0].spans().map(move |([left, right], [u0, u1])| {
                let (min, max) = (DVec2::new(left, top), DVec2::new(right, bottom));
                let local = LocalBox {
                    center: center + half_size * (min + max) / 2.0,
                    half_size: half_size * (max - min) / 2.0,
                };
                (local, Rect::new(u0, v0, u1 - u0, v1 - v0))
            })
        })
    }
}

impl Axis {
    /// From and to, in the box and in the texture.
    fn spans(self) -> impl Iterator<Item = ([f64; 2], [f64; 2])> {
        let ([a, b, c, d], [u, v, w, x]) = (self.cuts, self.image_cuts);
        let cut = move |index: u32| b + (c - b) * f64::from(index) / self.repeats;
        let middle = (0..self.repeats as u32).map(move |at| ([cut(at), cut(at + 1)], [v, w]));
        let all = [([a, b], [u, v])].into_iter().chain(middle).chain([([c, d], [w, x])]);
        all.filter(|([from, to], _)| from < to)
    }
}

//! Small copies of images. All but `upload` is for a worker thread.

use std::path::Path;

use egui::{Color32, ColorImage, Context, TextureFilter, TextureHandle, TextureOptions};
use modoki::assets::{Slice, Texture, read_file};

pub(in crate::gui::assets) fn decode(file: &Path) -> Result<Texture, String> {
    let bytes = read_file(file).map_err(|error| error.to_string())?;
    Texture::decode(&bytes).map_err(|error| error.to_string())
}

/// x, y, width and height of what a sprite shows: at least one pixel, and none outside the image.
pub(in crate::gui::assets) fn part_of(slice: &Slice, image: [u32; 2]) -> [u32; 4] {
    let Some(rect) = slice.rect else { return [0, 0, image[0], image[1]] };
    let along = |axis: usize| {
        let measured = slice.sheet_size.map(|size| size[axis]).filter(|side| *side > 0.0);
        let scale = measured.map_or(1.0, |side| f64::from(image[axis]) / side);
        let start = ((rect[axis] * scale).round() as u32).min(image[axis] - 1);
        (start, ((rect[axis + 2] * scale).round() as u32).clamp(1, image[axis] - start))
    };
    let ((x, width), (y, height)) = (along(0), along(1));
    [x, y, width, height]
}

/// A part of the image, with no side longer than `most`. Each pixel is the mean of those it covers.
pub(in crate::gui::assets) fn shrunk(texture: &Texture, part: [u32; 4], most: u32) -> ColorImage {
    let [left, top, width, height] = part.map(|it| it as usize);
    let longest = width.max(height);
    let [columns, rows] =
        [width, height].map(|it| (it * longest.min(most as usize) / longest).max(1));
    let mean = |column: usize, row: usize| {
        let across = left + column * width / columns..left + (column + 1) * width / columns;
        let down = top + row * height / rows..top + (row + 1) * height / rows;
        let (count, mut sums) = ((across.len() * down.len()) as u64, [0_u64; 4]);
        for y in down {
            // Weighted by alpha, or the colour of clear pixels would tint the edges.
            for &[r, g, b, a] in &texture.pixels()[y * texture.width() as usize..][across.clone()] {
                sums[0] += r as u64 * a as u64;
                sums[1] += g as u64 * a as u64;
                sums[2] += b as u64 * a as u64;
                sums[3] += 255 * a as u64;
            }
        }
        let [r, g, b, a] = sums.map(|sum| (sum / (255 * count)) as u8);
        Color32::from_rgba_premultiplied(r, g, b, a)
    };
    let pixels = (0..columns * rows).map(|at| mean(at % columns, at / columns));
    ColorImage::new([columns, rows], pixels.collect())
}

/// A `sharp` one keeps its pixels square when it is drawn large.
pub(in crate::gui::assets) fn upload(
    context: &Context,
    image: ColorImage,
    sharp: bool,
) -> TextureHandle {
    let magnification = if sharp { TextureFilter::Nearest } else { TextureFilter::Linear };
    context.load_texture("asset", image, TextureOptions { magnification, ..TextureOptions::LINEAR })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_keeps_the_shape_and_ignores_the_colour_of_clear_pixels() {
        let stripes =
            |x: u32, _| if x.is_multiple_of(2) { [255, 0, 0, 255] } else { [0, 255, 0, 0] };
        let texture = Texture::from_fn(64, 16, stripes).unwrap();
        let small = shrunk(&texture, [0, 0, 64, 16], 8);
        assert_eq!(small.size, [8, 2]);
        assert_eq!(small.pixels, [Color32::from_rgba_premultiplied(127, 0, 0, 127); 16]);
        assert_eq!(shrunk(&texture, [0, 15, 64, 1], 8).size, [8, 1]);
        assert_eq!(shrunk(&texture, [2, 3, 1, 1], 8).pixels, [Color32::RED]);
    }
}

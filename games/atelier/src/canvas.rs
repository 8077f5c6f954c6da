//! Paints SVG paths into a picture, which becomes a PNG file.

use glam::{Affine2, Vec2, Vec4, vec2};
use zeno::{Cap, Fill, Join, Mask, Stroke, Style, Transform};

/// Red, green, blue and alpha from 0 to 1, premultiplied: `color * 0.5` is half as opaque.
pub(crate) type Color = Vec4;

pub(crate) const CLEAR: Color = Vec4::ZERO;

/// The opaque colour `0xRRGGBB`.
pub(crate) const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    Vec4::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0)
}

/// A colour for each point of a shape.
pub(crate) trait Paint {
    fn at(&self, point: Vec2) -> Color;
}

impl Paint for Color {
    fn at(&self, _: Vec2) -> Color {
        *self
    }
}

impl<F: Fn(Vec2) -> Color> Paint for F {
    fn at(&self, point: Vec2) -> Color {
        self(point)
    }
}

/// A gradient through colours at these heights, from the top down.
pub(crate) fn fade<const N: usize>(stops: [(f32, Color); N]) -> impl Paint + Copy {
    move |point: Vec2| {
        stops.windows(2).fold(stops[0].1, |color, pair| {
            color.lerp(pair[1].1, ((point.y - pair[0].0) / (pair[1].0 - pair[0].0)).clamp(0.0, 1.0))
        })
    }
}

/// The path of an ellipse.
pub(crate) fn oval(x: f32, y: f32, rx: f32, ry: f32) -> String {
    let (kx, ky) = (rx * 0.5523, ry * 0.5523);
    let (left, right, top, bottom) = (x - rx, x + rx, y - ry, y + ry);
    let (x0, x1, y0, y1) = (x - kx, x + kx, y - ky, y + ky);
    format!(
        "M {left} {y} C {left} {y0} {x0} {top} {x} {top} C {x1} {top} {right} {y0} {right} {y} \
         C {right} {y1} {x1} {bottom} {x} {bottom} C {x0} {bottom} {left} {y1} {left} {y} Z "
    )
}

/// Moves by `x` and `y`, and turns clockwise by `angle` about that point.
pub(crate) fn at(x: f32, y: f32, angle: f32) -> Affine2 {
    Affine2::from_angle_translation(angle, vec2(x, y))
}

pub(crate) fn scaled(x: f32, y: f32) -> Affine2 {
    Affine2::from_scale(vec2(x, y))
}

/// A picture being painted, with y down.
pub(crate) struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<Color>,
    to_pixels: Affine2,
    /// How much of each pixel can be painted.
    clip: Option<Vec<f32>>,
}

impl Canvas {
    /// A clear canvas of this size in units, with `density` pixels to each.
    pub(crate) fn new(width: f32, height: f32, density: f32) -> Self {
        let [width, height] = [width, height].map(|it| (it * density).round() as usize);
        let (pixels, to_pixels) = (vec![CLEAR; width * height], scaled(density, density));
        Self { width, height, pixels, to_pixels, clip: None }
    }

    /// Frames of one size, side by side.
    pub(crate) fn strip(frames: &[Self]) -> Self {
        let (width, height) = (frames[0].width, frames[0].height);
        let row = |y| frames.iter().flat_map(move |it| &it.pixels[y * width..][..width]);
        let pixels = (0..height).flat_map(row).copied().collect();
        Self {
            width: width * frames.len(),
            height,
            pixels,
            to_pixels: Affine2::IDENTITY,
            clip: None,
        }
    }

    pub(crate) fn fill(&mut self, path: &str, paint: impl Paint) {
        self.paint(path, Fill::NonZero.into(), paint);
    }

    /// With round ends and corners.
    pub(crate) fn stroke(&mut self, path: &str, width: f32, paint: impl Paint) {
        self.paint(path, (*Stroke::new(width).cap(Cap::Round).join(Join::Round)).into(), paint);
    }

    /// Paints every pixel.
    pub(crate) fn flood(&mut self, paint: impl Paint) {
        let to_units = self.to_pixels.inverse();
        for index in 0..self.pixels.len() {
            self.blend(index, 1.0, &to_units, &paint);
        }
    }

    /// A light that fades to nothing at `radius`.
    pub(crate) fn glow(&mut self, x: f32, y: f32, radius: f32, color: Color) {
        self.fill(&oval(x, y, radius, radius), |point: Vec2| {
            let left = (1.0 - point.distance(vec2(x, y)) / radius).max(0.0);
            color * left * left
        });
    }

    /// Draws in other coordinates.
    pub(crate) fn with(&mut self, transform: Affine2, draw: impl FnOnce(&mut Self)) {
        let outer = self.to_pixels;
        self.to_pixels = outer * transform;
        draw(self);
        self.to_pixels = outer;
    }

    /// Draws only inside `path`.
    pub(crate) fn within(&mut self, path: &str, draw: impl FnOnce(&mut Self)) {
        let mut clip = vec![0.0; self.pixels.len()];
        for (index, coverage) in self.cover(path, Fill::NonZero.into()) {
            clip[index] = coverage * self.clip.as_ref().map_or(1.0, |outer| outer[index]);
        }
        let outer = self.clip.replace(clip);
        draw(self);
        self.clip = outer;
    }

    /// Draws three times, `period` apart, so that the picture repeats sideways without a seam.
    pub(crate) fn repeating(&mut self, period: f32, draw: impl Fn(&mut Self)) {
        for shift in [-period, 0.0, period] {
            self.with(at(shift, 0.0, 0.0), &draw);
        }
    }

    /// The file. A picture with no colour is stored as grey.
    pub(crate) fn png(&self) -> Vec<u8> {
        let straight = self.pixels.iter().map(|color| match color.w {
            ..0.002 => [0; 4],
            alpha => (color / alpha).with_w(alpha).to_array().map(|it| (it * 255.0).round() as u8),
        });
        let straight: Vec<[u8; 4]> = straight.collect();
        let is_grey = straight.iter().all(|[red, green, blue, _]| red == green && red == blue);
        let (kind, samples) = match is_grey {
            true => (
                png::ColorType::GrayscaleAlpha,
                straight.iter().flat_map(|it| [it[0], it[3]]).collect(),
            ),
            false => (png::ColorType::Rgba, straight.into_flattened()),
        };
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(kind);
        encoder.set_compression(png::Compression::High);
        let written = encoder.write_header().and_then(|mut it| it.write_image_data(&samples));
        written.expect("the samples match the header");
        file
    }

    fn paint(&mut self, path: &str, style: Style<'_>, paint: impl Paint) {
        let to_units = self.to_pixels.inverse();
        for (index, coverage) in self.cover(path, style) {
            self.blend(index, coverage, &to_units, &paint);
        }
    }

    fn blend(&mut self, index: usize, coverage: f32, to_units: &Affine2, paint: &impl Paint) {
        let center = vec2((index % self.width) as f32, (index / self.width) as f32) + 0.5;
        let coverage = coverage * self.clip.as_ref().map_or(1.0, |clip| clip[index]);
        let color = paint.at(to_units.transform_point2(center)) * coverage;
        self.pixels[index] = color + self.pixels[index] * (1.0 - color.w);
    }

    /// The pixels that a shape touches, and how much of each.
    fn cover(&self, path: &str, style: Style<'_>) -> Vec<(usize, f32)> {
        assert!(zeno::validate_svg(path).is_ok(), "this is not a path: {path}");
        let [xx, xy, yx, yy, x, y] = self.to_pixels.to_cols_array();
        let transform = Transform::new(xx, xy, yx, yy, x, y);
        let (mask, place) = Mask::new(path).style(style).transform(Some(transform)).render();
        let columns = place.left.max(0)..(place.left + place.width as i32).min(self.width as i32);
        let mut covered = Vec::new();
        for y in place.top.max(0)..(place.top + place.height as i32).min(self.height as i32) {
            for x in columns.clone() {
                let coverage =
                    mask[((y - place.top) * place.width as i32 + x - place.left) as usize];
                if coverage > 0 {
                    covered
                        .push((y as usize * self.width + x as usize, f32::from(coverage) / 255.0));
                }
            }
        }
        covered
    }
}

/// Seeded random numbers, for scattering things.
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }
}

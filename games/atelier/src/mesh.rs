//! Low-polygon meshes with a colour for each face, built from a few solids.

mod glb;

use std::f32::consts::TAU;
use std::ops::Add;

use glam::{Affine3A, Quat, Vec3, vec3};
pub(crate) use glb::{Finish, glb};

/// Triangles, each with its sRGB colour. Those that face the viewer run counter-clockwise.
#[derive(Clone, Default)]
pub(crate) struct Mesh(Vec<([Vec3; 3], u32)>);

impl Mesh {
    /// A flat, convex face.
    pub(crate) fn face(corners: &[Vec3], color: u32) -> Self {
        let fan = corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]);
        let has_area = |[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).length() > 1e-6;
        Self(fan.filter(has_area).map(|corners| (corners, color)).collect())
    }

    /// A skin over rings of as many points each, from the bottom up. `paint` gets a face's band and side.
    pub(crate) fn loft(rings: &[Vec<Vec3>], paint: impl Fn(usize, usize) -> u32) -> Self {
        let sides = rings[0].len();
        let face = |band: usize, side: usize| {
            let (low, high, next) = (&rings[band], &rings[band + 1], (side + 1) % sides);
            Self::face(&[low[side], low[next], high[next], high[side]], paint(band, side))
        };
        (0..(rings.len() - 1) * sides).map(|index| face(index / sides, index % sides)).collect()
    }

    /// An outline of `[radius, height]` points, from the bottom up, turned about Y.
    pub(crate) fn lathe(
        sides: usize,
        outline: &[[f32; 2]],
        paint: impl Fn(usize, usize) -> u32,
    ) -> Self {
        let rings: Vec<_> = outline.iter().map(|&[radius, y]| ring(sides, radius, y)).collect();
        Self::loft(&rings, paint)
    }

    /// A closed post that stands on the origin.
    pub(crate) fn post(sides: usize, radius: f32, height: f32, color: u32) -> Self {
        Self::lathe(sides, &[[0.0, 0.0], [radius, 0.0], [radius, height], [0.0, height]], |_, _| {
            color
        })
    }

    /// A box around the origin.
    pub(crate) fn cuboid(size: [f32; 3], color: u32) -> Self {
        Self::post(4, 0.5_f32.sqrt(), 1.0, color).moved([0.0, -0.5, 0.0]).scaled(size)
    }

    /// A ball of radius 1.
    pub(crate) fn ball(sides: usize, bands: usize, paint: impl Fn(usize, usize) -> u32) -> Self {
        let point = |band| libm::sincosf(TAU / 2.0 * band as f32 / bands as f32);
        let outline: Vec<_> =
            (0..=bands).map(point).map(|(sin, cos)| [sin.max(0.0), -cos]).collect();
        Self::lathe(sides, &outline, paint)
    }

    /// A ring about Y.
    pub(crate) fn torus(
        sides: usize,
        radius: f32,
        tube: f32,
        paint: impl Fn(usize) -> u32,
    ) -> Self {
        let point = |band| libm::sincosf(TAU * band as f32 / 6.0);
        let outline: Vec<_> =
            (0..=6).map(point).map(|(sin, cos)| [radius + tube * cos, tube * sin]).collect();
        Self::lathe(sides, &outline, |_, side| paint(side))
    }

    pub(crate) fn moved(self, by: [f32; 3]) -> Self {
        self.transformed(Affine3A::from_translation(by.into()))
    }

    pub(crate) fn scaled(self, by: [f32; 3]) -> Self {
        self.transformed(Affine3A::from_scale(by.into()))
    }

    pub(crate) fn turned(self, axis: Vec3, degrees: f32) -> Self {
        self.transformed(Affine3A::from_quat(Quat::from_axis_angle(axis, degrees.to_radians())))
    }

    /// Copies of it, spread evenly about an axis.
    pub(crate) fn around(self, axis: Vec3, copies: usize) -> Self {
        (0..copies)
            .map(|copy| self.clone().turned(axis, 360.0 * copy as f32 / copies as f32))
            .collect()
    }

    /// Nudges each corner at random. Corners that met still meet.
    pub(crate) fn roughened(self, by: f32) -> Self {
        self.bent(|point| {
            let [x, y, z] = (point * 64.0 + 0.37).floor().to_array().map(|it| it as i32);
            let seed = (x * 7_919 + y * 104_729 + z * 611) as u32;
            point
                + (vec3(random(seed), random(seed ^ 0x55), random(seed ^ 0xaa00)) * 2.0 - 1.0) * by
        })
    }

    pub(crate) fn bent(mut self, bend: impl Fn(Vec3) -> Vec3) -> Self {
        self.0.iter_mut().for_each(|(corners, _)| *corners = corners.map(&bend));
        self
    }

    fn transformed(self, by: Affine3A) -> Self {
        self.bent(|point| by.transform_point3(point))
    }
}

impl Add for Mesh {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        [self, other].into_iter().collect()
    }
}

impl FromIterator<Self> for Mesh {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self(parts.into_iter().flat_map(|part| part.0).collect())
    }
}

/// The corners of a regular polygon about Y, with a side that faces +Z.
pub(crate) fn ring(sides: usize, radius: f32, y: f32) -> Vec<Vec3> {
    let corner = |side| libm::sincosf(TAU * (side as f32 + 0.5) / sides as f32);
    (0..sides).map(corner).map(|(sin, cos)| vec3(radius * sin, y, radius * cos)).collect()
}

/// A number from 0 to 1 that depends only on `seed`.
pub(crate) fn random(seed: u32) -> f32 {
    let mix = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d).wrapping_add(0x9e37_79b9);
    (mix(mix(mix(seed))) >> 8) as f32 / 16_777_216.0
}

/// An sRGB colour in linear light.
pub(crate) fn linear(color: u32) -> Vec3 {
    let channel = |shift: u32| match f32::from((color >> shift) as u8) / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        light => libm::powf((light + 0.055) / 1.055, 2.4),
    };
    vec3(channel(16), channel(8), channel(0))
}

use std::f32::consts::{PI, TAU};
use std::fmt;

use glam::Vec3;
use modoki_assets::__private::WHITE_ENVIRONMENT;
use modoki_assets::{AssetLoader, LoadContext, LoadError};
use modoki_ecs::{AssetKind, AssetRef, Value};

use super::radiance_file;

/// A panorama of linear light, in the equirectangular projection.
///
/// The top row is +Y. From left to right it turns from -X through -Z, +X and +Z.
#[derive(Clone, PartialEq, Eq)]
pub struct EnvironmentMap {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) texels: Vec<u32>,
}

impl AssetKind for EnvironmentMap {
    const NAME: &str = "environment";
}

/// Why an [`EnvironmentMap`] could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EnvironmentMapError {
    /// The bytes are not a Radiance picture.
    UnknownFormat,
    /// They are in this form, which is not read.
    Unsupported(&'static str),
    /// They start as a Radiance picture does, but have this fault.
    Damaged(&'static str),
    /// The width or the height, given here, is 0 or above [`EnvironmentMap::MAX_SIDE`].
    Size(u64, u64),
}

impl fmt::Display for EnvironmentMapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownFormat => f.write_str("it is not a Radiance .hdr picture"),
            Self::Unsupported(form) => write!(f, "{form} cannot be read; save it as an RGB .hdr"),
            Self::Damaged(fault) => write!(f, "the picture is damaged: {fault}"),
            Self::Size(width, height) => write!(
                f,
                "the picture is {width} by {height} pixels, and a side must be from 1 to the limit of {}",
                EnvironmentMap::MAX_SIDE
            ),
        }
    }
}

impl std::error::Error for EnvironmentMapError {}

impl EnvironmentMap {
    /// The built-in panorama that is white all round. It needs no file.
    pub const WHITE: AssetRef<Self> = AssetRef::new(WHITE_ENVIRONMENT);
    /// The most pixels that a side of a file may have.
    pub const MAX_SIDE: u32 = 16_384;
    /// What a file is scaled down to, unless its sidecar says otherwise.
    const DEFAULT_SIDE: u32 = 4096;

    /// Reads a Radiance `.hdr` file, and scales it down until no side is above `longest_side`.
    pub fn decode(bytes: &[u8], longest_side: u32) -> Result<Self, EnvironmentMapError> {
        radiance_file::decode(bytes, longest_side.max(1))
    }

    /// Asks `radiance` for the light from each direction, which is a unit vector. The map is `width`
    /// pixels wide, from 1 to 4,096, and half as high.
    pub fn from_fn(width: u32, mut radiance: impl FnMut(Vec3) -> Vec3) -> Self {
        let width = width.clamp(1, Self::DEFAULT_SIDE);
        let height = width.div_ceil(2);
        let texels = (0..width * height).map(|at| {
            let (x, y) = ((at % width) as f32 + 0.5, (at / width) as f32 + 0.5);
            let (across, up) = libm::sincosf(y / height as f32 * PI);
            let (z, x) = libm::sincosf((x / width as f32 - 0.5) * TAU);
            pack(radiance(Vec3::new(x * across, up, z * across)).to_array())
        });
        Self { width, height, texels: texels.collect() }
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The light in a pixel, which is at most 65,408, or `None` outside the map.
    pub fn radiance(&self, x: u32, y: u32) -> Option<Vec3> {
        (x < self.width && y < self.height).then(|| {
            let texel = self.texels[(y * self.width + x) as usize];
            let channels = [0, 9, 18].map(|shift| (texel >> shift & 0x1ff) as f32);
            Vec3::from(channels) * power_of_two((texel >> 27) as i32 - 24)
        })
    }
}

impl fmt::Debug for EnvironmentMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "EnvironmentMap({} by {})", self.width, self.height)
    }
}

/// `exponent` is from -126 to 127.
pub(super) fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits(((exponent + 127) as u32) << 23)
}

/// Three mantissas of 9 bits under one exponent of 5. NaN and negative light become black.
pub(super) fn pack([red, green, blue]: [f32; 3]) -> u32 {
    let fit = |channel: f32| if channel > 0.0 { channel.min(65_408.0) } else { 0.0 };
    let (red, green, blue) = (fit(red), fit(green), fit(blue));
    let exponent = ((red.max(green).max(blue).to_bits() >> 23) as i32 - 111).max(0);
    let scale = power_of_two(24 - exponent);
    let mantissa = |channel: f32| ((channel * scale + 0.5) as u32).min(0x1ff);
    mantissa(red) | mantissa(green) << 9 | mantissa(blue) << 18 | (exponent as u32) << 27
}

pub(crate) struct EnvironmentLoader;

impl AssetLoader for EnvironmentLoader {
    type Asset = EnvironmentMap;

    async fn load(&self, context: &mut LoadContext) -> Result<EnvironmentMap, LoadError> {
        if context.reference() == EnvironmentMap::WHITE {
            return Ok(EnvironmentMap::from_fn(1, |_| Vec3::ONE));
        }
        // The manifest has already reported a sidecar that does not parse.
        let sidecar: Value = context.read_sidecar().await.ok().flatten().unwrap_or_default();
        let asked = sidecar.get("environment").and_then(|settings| settings.get("maxSize"));
        let side = asked.and_then(|asked| {
            let side = asked.as_integer().and_then(|side| u32::try_from(side).ok());
            side.filter(|&side| side > 0).or_else(|| {
                context.warn(format_args!(
                    "its sidecar's environment.maxSize is {asked}; use a number of pixels"
                ));
                None
            })
        });
        let side = side.unwrap_or(EnvironmentMap::DEFAULT_SIDE);
        Ok(EnvironmentMap::decode(&context.read().await?, side)?)
    }
}

/// A map's pixels, row by row from the top left, in the format RGB9E5.
pub fn texels_of(map: &EnvironmentMap) -> &[u32] {
    &map.texels
}

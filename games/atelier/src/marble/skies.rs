//! Panoramas: a gradient from the depths to the zenith, and a glow around the sun.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};

use crate::Asset;
use crate::mesh::linear;

const WIDTH: usize = 96;
const HEIGHT: usize = 96;

/// The degrees above the horizon at which a sky has each of its colours.
const STOPS: [f32; 6] = [-90.0, -42.0, -16.0, 0.0, 14.0, 90.0];

pub(super) fn all() -> Vec<Asset> {
    vec![
        (
            "skies/morning.hdr",
            sky([0x3f86d6, 0x4f9fe6, 0x8fd0f5, 0xcdecfb, 0x8cc8f7, 0x6fa5ee], 0x5c5238),
        ),
        (
            "skies/sunset.hdr",
            sky([0x4d3f8f, 0x7553a3, 0xdb7f9e, 0xffc796, 0xe895a5, 0x7f78c9], 0xb07a30),
        ),
        (
            "skies/night.hdr",
            sky([0x0f1238, 0x181d52, 0x2f3885, 0x6561b5, 0x2c327a, 0x3a4699], 0x34496b),
        ),
    ]
}

/// A Radiance file, without compression.
fn sky(colors: [u32; 6], glow: u32) -> Vec<u8> {
    let sun = vec3(-0.5, 0.05, -0.86).normalize();
    let mut file =
        format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {HEIGHT} +X {WIDTH}\n").into_bytes();
    for row in 0..HEIGHT {
        let elevation = PI * (0.5 - (row as f32 + 0.5) / HEIGHT as f32);
        let degrees = elevation.to_degrees();
        let below = STOPS.iter().rposition(|stop| *stop <= degrees).unwrap_or(0);
        let share = (degrees - STOPS[below]) / (STOPS[below + 1] - STOPS[below]);
        let band = linear(colors[below]).lerp(linear(colors[below + 1]), share);
        for column in 0..WIDTH {
            let (across, along) = libm::sincosf(TAU * ((column as f32 + 0.5) / WIDTH as f32 - 0.5));
            let (up, level) = libm::sincosf(elevation);
            let nearness = vec3(along * level, up, across * level).dot(sun).max(0.0);
            file.extend(rgbe(band + linear(glow) * libm::powf(nearness, 24.0)));
        }
    }
    file
}

fn rgbe(light: Vec3) -> [u8; 4] {
    let (_, exponent) = libm::frexpf(light.max_element());
    let [red, green, blue] = (light * libm::ldexpf(256.0, -exponent)).to_array().map(|it| it as u8);
    [red, green, blue, (exponent + 128) as u8]
}

//! The curves of tone_map.wgsl, for a background with nothing in front of it.
//!
//! The constants are the published ones: Stephen Hill's fit of ACES as three.js brackets and
//! exposes it, Benjamin Wrensch's polynomial for Troy Sobotka's AgX, and Khronos PBR Neutral.

use glam::{Mat3, Vec3};
use modoki_ecs::__private::encode_srgb;
use modoki_model::{Settings3D, ToneMapping};

/// From linear radiance to sRGB-encoded values from 0 to 1.
pub(crate) fn to_screen(radiance: Vec3, settings: &Settings3D) -> Vec3 {
    let exposed = radiance * settings.exposure as f32;
    let mapped = match settings.tone_mapping {
        ToneMapping::AcesFilmic => aces_filmic(exposed),
        ToneMapping::AgX => agx(exposed),
        ToneMapping::Neutral => neutral(exposed),
        ToneMapping::None => radiance,
        _ => exposed,
    };
    mapped.map(encode_srgb)
}

fn columns(x: [f32; 3], y: [f32; 3], z: [f32; 3]) -> Mat3 {
    Mat3::from_cols_array_2d(&[x, y, z])
}

fn aces_filmic(color: Vec3) -> Vec3 {
    let into_aces =
        columns([0.59719, 0.076, 0.0284], [0.35458, 0.90834, 0.13383], [0.04823, 0.01566, 0.83777]);
    let out_of_aces = columns(
        [1.60475, -0.10208, -0.00327],
        [-0.53108, 1.10813, -0.07276],
        [-0.07367, -0.00605, 1.07602],
    );
    let x = into_aces * (color / 0.6);
    out_of_aces * ((x * (x + 0.0245786) - 0.000090537) / (0.983729 * x * (x + 0.432951) + 0.238081))
}

fn agx(color: Vec3) -> Vec3 {
    let into_rec2020 =
        columns([0.6274, 0.0691, 0.0164], [0.3293, 0.9195, 0.088], [0.0433, 0.0113, 0.8956]);
    let inset = columns(
        [0.856627, 0.137319, 0.111898],
        [0.095121, 0.761242, 0.076799],
        [0.048252, 0.101439, 0.811302],
    );
    let outset = columns(
        [1.127101, -0.14133, -0.14133],
        [-0.110607, 1.157824, -0.110607],
        [-0.016494, -0.016494, 1.251936],
    );
    let out_of_rec2020 =
        columns([1.6605, -0.1246, -0.0182], [-0.5876, 1.1329, -0.1006], [-0.0728, -0.0083, 1.1187]);
    let sigmoid = (inset * (into_rec2020 * color)).map(|channel| {
        let x = ((channel.max(1e-10).log2() + 12.47393) / 16.5).clamp(0.0, 1.0);
        let coefficients = [15.5, -40.14, 31.96, -6.868, 0.4298, 0.1191, -0.00232];
        coefficients.into_iter().fold(0.0, |sum, coefficient| sum * x + coefficient)
    });
    out_of_rec2020 * (outset * sigmoid).max(Vec3::ZERO).powf(2.2)
}

fn neutral(color: Vec3) -> Vec3 {
    const KNEE: f32 = 0.76;
    let toe = color.min_element().min(0.08);
    let color = color - (toe - 6.25 * toe * toe);
    let peak = color.max_element();
    if peak < KNEE {
        return color;
    }
    let new_peak = 1.0 - (1.0 - KNEE).powi(2) / (peak + 1.0 - 2.0 * KNEE);
    let saturation = 1.0 / (0.15 * (peak - new_peak) + 1.0);
    Vec3::splat(new_peak).lerp(color * (new_peak / peak), saturation)
}

//! The table of how much of an even sky GGX reflects. See brdf.wgsl.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use half::f16;
use modoki_gpu::__private::GpuExt;
use modoki_gpu::{LayerFrame, PixelSize};

use crate::textures;

const SIDE: u32 = 16;
const SAMPLES: u32 = 256;

static TABLE: LazyLock<Vec<[u16; 2]>> = LazyLock::new(|| {
    let center = |texel| (texel as f32 + 0.5) / SIDE as f32;
    let entries = (0..SIDE * SIDE).map(|at| scale_and_bias(center(at % SIDE), center(at / SIDE)));
    entries.map(|pair| pair.map(|share| f16::from_f32(share).to_bits())).collect()
});

pub(crate) fn table(frame: &mut LayerFrame<'_>) -> wgpu::TextureView {
    let (size, format) = (PixelSize::new(SIDE, SIDE), wgpu::TextureFormat::Rg16Float);
    let view = textures::blank(frame.gpu.device(), "reflectance", size, format, 1);
    textures::write(frame, &view, [0, 0], size, bytemuck::cast_slice(&TABLE));
    view
}

/// Integrates over half vectors that are drawn from the distribution, at Hammersley points.
fn scale_and_bias(roughness: f32, n_v: f32) -> [f32; 2] {
    let a2 = roughness.powi(4);
    let (mut scale, mut bias) = (0.0, 0.0);
    for sample in 0..SAMPLES {
        let along = (sample as f32 + 0.5) / SAMPLES as f32;
        let round = sample.reverse_bits() as f32 / 2f32.powi(32);
        let n_h = ((1.0 - along) / (1.0 + (a2 - 1.0) * along)).sqrt();
        let sines = ((1.0 - n_h * n_h).max(0.0) * (1.0 - n_v * n_v)).sqrt();
        let v_h = sines * (TAU * round).cos() + n_h * n_v;
        let n_l = 2.0 * v_h * n_h - n_v;
        if n_l > 0.0 {
            let masked = |cosine: f32| (cosine * cosine * (1.0 - a2) + a2).sqrt();
            let visibility = 0.5 / (n_l * masked(n_v) + n_v * masked(n_l));
            let weight = 4.0 * visibility * n_l * v_h / n_h / SAMPLES as f32;
            let fresnel = (1.0 - v_h).powi(5);
            scale += (1.0 - fresnel) * weight;
            bias += fresnel * weight;
        }
    }
    [scale, bias]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirror_loses_nothing_and_the_roughest_surface_what_theory_says() {
        let [scale, bias] = scale_and_bias(0.01, 0.5);
        assert!((scale + bias - 1.0).abs() < 1e-3 && (bias - 0.5f32.powi(5)).abs() < 1e-3);
        // Seen head on, GGX of roughness 1 reflects 1 - ln 2.
        let [scale, bias] = scale_and_bias(1.0, 1.0);
        assert!((scale + bias - (1.0 - 2f32.ln())).abs() < 2e-3, "{scale} {bias}");
    }
}

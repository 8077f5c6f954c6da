//! The settings of `NPRPostFX`, as its two shaders take them.

use bytemuck::{Pod, Zeroable};
use modoki_model::{Camera, NprFill, NprPostFx};

use super::filter::filter_source;

pub(super) const INK: &str = filter_source!("ink.wgsl");
pub(super) const FXAA: &str = filter_source!("fxaa.wgsl");

/// Matches `Ink` in ink.wgsl.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct InkData {
    background: [f32; 3],
    fill: u32,
    thresholds: [f32; 3],
    thickness: f32,
    strength: f32,
    gamma: f32,
    lift: f32,
    far: f32,
}

/// Matches `Fxaa` in fxaa.wgsl.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FxaaData {
    relative_threshold: f32,
    least_threshold: f32,
    span: f32,
    padding: f32,
}

impl InkData {
    pub(super) fn new(look: &NprPostFx, camera: &Camera) -> Self {
        let depth = look.depth_threshold * (camera.far - camera.near);
        Self {
            background: camera.clear_color.to_linear(),
            fill: match look.fill_mode {
                NprFill::Flat => 1,
                NprFill::Color => 2,
                _ => 0,
            },
            // `smoothstep` needs two different ends.
            thresholds: [depth, look.normal_threshold, look.color_threshold]
                .map(|threshold| threshold.max(1e-5) as f32),
            thickness: look.line_thickness as f32,
            strength: look.line_strength as f32,
            gamma: look.grayscale_gamma as f32,
            lift: look.grayscale_lift as f32,
            far: camera.far as f32,
        }
    }
}

impl FxaaData {
    pub(super) fn new(look: &NprPostFx) -> Self {
        Self {
            relative_threshold: look.fxaa_edge_threshold as f32,
            least_threshold: look.fxaa_edge_threshold_min as f32,
            span: look.fxaa_blend_strength as f32,
            padding: 0.0,
        }
    }
}

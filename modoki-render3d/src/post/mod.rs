//! What follows the scene pass, in order: ink, smoothing, what is drawn over those, bloom, and tone
//! mapping. Each result is kept until something before it changes.

mod bloom;
mod filter;
mod ink;
mod tone;
pub(crate) mod tone_curves;

use bloom::Bloom;
use filter::Effect;
use ink::{FxaaData, InkData};
use modoki_ecs::World;
use modoki_gpu::LayerFrame;
use modoki_model::{BloomPostFx, Camera, NprFill, NprPostFx, Settings3D};
use tone::Tone;
pub(crate) use tone::fill;
use wgpu::TextureView;

use crate::targets::{ScenePicture, SceneRequest};

/// The effects that a frame asks for.
#[derive(Clone, Copy)]
pub(crate) struct PostPlan {
    pub(crate) request: SceneRequest,
    style: Style,
    bloom: Option<BloomPostFx>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Style {
    ink: Option<InkData>,
    fxaa: Option<FxaaData>,
}

impl PostPlan {
    /// `needs_depth` says that something will be drawn afterwards, and read the scene's depth.
    pub(crate) fn of(
        world: &World,
        camera: &Camera,
        settings: &Settings3D,
        needs_depth: bool,
    ) -> Self {
        let bloom = BloomPostFx::of(world).filter(|bloom| bloom.strength > 0.0);
        let (request, style) = match NprPostFx::of(world) {
            Some(look) => {
                let request = SceneRequest {
                    outlines: true,
                    scale: look.super_sample_scale,
                    emissive_passthrough: look.emissive_passthrough as f32,
                    fogs_ink: look.fill_mode == NprFill::Color,
                };
                let fxaa = look.fxaa.then(|| FxaaData::new(&look));
                (request, Style { ink: Some(InkData::new(&look, camera)), fxaa })
            }
            // FXAA stands in for multisampling. With no span it is a copy, to be drawn over.
            None if needs_depth => {
                let mut look = NprPostFx::default();
                look.fxaa_blend_strength *= f64::from(settings.antialias);
                let request = SceneRequest { outlines: true, ..SceneRequest::default() };
                (request, Style { ink: None, fxaa: Some(FxaaData::new(&look)) })
            }
            None => Default::default(),
        };
        Self { request, style, bloom }
    }

    /// Whether the clear colour alone would look different with these effects.
    pub(crate) fn changes_background(&self) -> bool {
        self.bloom.is_some()
    }
}

pub(crate) struct Post {
    ink: Effect,
    fxaa: Effect,
    /// The result of those two, and what it was made with.
    styled: Option<(Style, TextureView)>,
    bloom: Bloom,
    tone: Tone,
}

impl Post {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let (ink, fxaa, bloom) = Default::default();
        Self { ink, fxaa, styled: None, bloom, tone: Tone::new(device) }
    }

    /// If the picture has outlines, `draw_over` is given it in its style, whenever that is made
    /// again. `is_overdraw_stale` asks for that.
    pub(crate) fn run(
        &mut self,
        frame: &mut LayerFrame<'_>,
        picture: &ScenePicture<'_>,
        (plan, settings): (&PostPlan, &Settings3D),
        is_overdraw_stale: bool,
        draw_over: impl FnOnce(&mut LayerFrame<'_>, &TextureView),
    ) {
        let has_changed = picture.redrawn || is_overdraw_stale;
        self.styled.take_if(|(style, _)| has_changed || *style != plan.style);
        let is_stale = self.styled.is_none();
        let styled = match &self.styled {
            Some((_, kept)) => kept.clone(),
            None => self.apply(frame, picture, plan.style),
        };
        if is_stale && picture.outlines.is_some() {
            draw_over(frame, &styled);
        }
        if plan.bloom.is_none() {
            self.bloom.rest();
        }
        let glow = plan.bloom.map(|look| self.bloom.run(frame, &styled, look, is_stale));
        self.tone.run(frame, &styled, glow, settings);
        self.styled = Some((plan.style, styled));
    }

    fn apply(
        &mut self,
        frame: &mut LayerFrame<'_>,
        picture: &ScenePicture<'_>,
        style: Style,
    ) -> TextureView {
        let mut latest = picture.color.clone();
        match style.ink.zip(picture.outlines) {
            Some((data, [surfaces, materials])) => {
                latest =
                    self.ink.run(frame, ("ink", ink::INK), data, &[&latest, surfaces, materials]);
            }
            None => self.ink.rest(),
        }
        match style.fxaa {
            Some(data) => latest = self.fxaa.run(frame, ("FXAA", ink::FXAA), data, &[&latest]),
            None => self.fxaa.rest(),
        }
        latest
    }
}

#[cfg(test)]
mod tests {
    use modoki_gpu::testing::assert_fits_webgl2;

    use super::*;

    #[test]
    fn the_shaders_fit_webgl2() {
        assert_fits_webgl2("ink", ink::INK);
        assert_fits_webgl2("FXAA", ink::FXAA);
        assert_fits_webgl2("bloom", bloom::WGSL);
        assert_fits_webgl2("tone map", tone::WGSL);
    }
}

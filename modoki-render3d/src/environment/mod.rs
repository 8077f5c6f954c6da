//! Image-based lighting, and the panorama as a background.

mod background;
mod prefilter;

use background::Background;
use bytemuck::{Pod, Zeroable};
use modoki_assets::Assets;
use modoki_ecs::AssetRef;
use modoki_gpu::__private::GpuExt;
use modoki_gpu::{Gpu, LayerFrame};
use modoki_model::{Environment, EnvironmentMap, View3D};
use prefilter::{Maps, Prefilter, cube, cube_view};
use wgpu::BindingResource;
use wgpu::TextureViewDimension::Cube;

use crate::bindings;
use crate::geometry::Tally;
use crate::resources::{SAMPLER, UNIFORM, Uniform, filtered};
use crate::stage::Stage;
use crate::targets::SceneFormats;

/// Gives a shader `environment_irradiance` and `environment_radiance`, through bind group 1.
pub(crate) const WGSL: &str = concat!(include_str!("roughness.wgsl"), include_str!("light.wgsl"));

/// Matches `EnvironmentSettings` in light.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LightData {
    intensity: f32,
    skipped_levels: f32,
    padding: [f32; 2],
}

/// The world's [`Environment`] on the GPU.
pub(crate) struct Environment3D {
    layout: wgpu::BindGroupLayout,
    light: Uniform,
    sampler: wgpu::Sampler,
    bind_group: wgpu::BindGroup,
    /// With the asset and the revision that they were made from.
    maps: Option<((AssetRef<EnvironmentMap>, u64), Maps)>,
    prefilter: Option<Prefilter>,
    background: Option<Background>,
}

impl Environment3D {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let device = gpu.device();
        let types = [UNIFORM, filtered(Cube), filtered(Cube), SAMPLER];
        let layout = bindings::layout(
            device,
            "environment",
            types.map(|it| (wgpu::ShaderStages::FRAGMENT, it)),
        );
        let light = Uniform::new::<LightData>(device, "environment", 1);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("environment"),
            address_mode_u: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let bind_group = bind(device, &layout, &light, &sampler, None);
        Self { layout, light, sampler, bind_group, maps: None, prefilter: None, background: None }
    }

    /// Whether the world has a panorama to show, even with nothing in front of it.
    pub(crate) fn has_background(&Stage { world, assets, .. }: &Stage<'_>) -> bool {
        let shown = Environment::of(world).filter(|environment| environment.show_as_background);
        shown.is_some_and(|shown| assets.is_some_and(|assets| assets.get(&shown.map).is_some()))
    }

    pub(crate) fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.layout
    }

    /// It gives black while the world has no environment.
    pub(crate) fn bind_group(&self) -> &wgpu::BindGroup {
        &self.bind_group
    }

    /// Catches up with the world, and says whether the picture must be drawn again.
    pub(crate) fn update(
        &mut self,
        frame: &mut LayerFrame<'_>,
        &Stage { world, assets, .. }: &Stage<'_>,
        view: &View3D,
        formats: SceneFormats,
    ) -> bool {
        let environment = Environment::of(world).unwrap_or_default();
        let is_new_map = self.follow_map(frame, &environment.map, assets, formats.color);
        let Some((_, maps)) = &self.maps else { return is_new_map };

        let light = LightData {
            intensity: environment.intensity as f32,
            skipped_levels: maps.skipped_levels as f32,
            padding: [0.0; 2],
        };
        let is_new_background = if environment.show_as_background {
            let background =
                self.background.get_or_insert_with(|| Background::new(frame.gpu.device()));
            background.show(frame, (maps, &self.sampler), &environment, view, formats)
        } else {
            self.background.as_mut().is_some_and(Background::hide)
        };
        is_new_map | is_new_background | self.light.update(frame, &[light])
    }

    /// Covers what nothing has been drawn on. It replaces bind group 0.
    pub(crate) fn draw_background(&self, tally: &mut Tally<'_, '_>) {
        if let Some(background) = &self.background {
            background.draw(tally);
        }
    }

    /// Says whether the maps are others now.
    fn follow_map(
        &mut self,
        frame: &mut LayerFrame<'_>,
        asset: &AssetRef<EnvironmentMap>,
        assets: Option<&Assets>,
        format: wgpu::TextureFormat,
    ) -> bool {
        let wanted = assets.and_then(|assets| {
            Some(((asset.clone(), assets.revision_of(asset)), assets.get(asset)?))
        });
        if wanted.as_ref().map(|(source, _)| source) == self.maps.as_ref().map(|(source, _)| source)
        {
            return false;
        }
        self.background.as_mut().map(Background::hide);
        self.maps = wanted.map(|(source, map)| {
            let prefilter = self.prefilter.get_or_insert_with(|| Prefilter::new(frame, format));
            (source, prefilter.run(frame, map, &self.sampler))
        });
        let maps = self.maps.as_ref().map(|(_, maps)| maps);
        self.bind_group = bind(frame.gpu.device(), &self.layout, &self.light, &self.sampler, maps);
        true
    }
}

fn bind(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    light: &Uniform,
    sampler: &wgpu::Sampler,
    maps: Option<&Maps>,
) -> wgpu::BindGroup {
    let black;
    let cubes = match maps {
        Some(maps) => [&maps.specular, &maps.diffuse],
        None => {
            black = cube_view(&cube(device, wgpu::TextureFormat::Rgba8Unorm, 1, 1), 0, None);
            [&black; 2]
        }
    };
    let [specular, diffuse] = cubes.map(BindingResource::TextureView);
    let resources = [light.binding(), specular, diffuse, BindingResource::Sampler(sampler)];
    bindings::group(device, layout, resources)
}

#[cfg(test)]
mod tests {
    use modoki_gpu::testing::assert_fits_webgl2;

    #[test]
    fn the_shaders_fit_webgl2() {
        assert_fits_webgl2("background", super::background::WGSL);
        assert_fits_webgl2("prefilter", super::prefilter::WGSL);
    }
}

//! Turns a panorama into cubes that hold its light as surfaces of each roughness see it.

use bytemuck::{Pod, Zeroable};
use modoki_gpu::__private::GpuExt;
use modoki_gpu::{LayerFrame, PixelSize};
use modoki_model::__private::texels_of;
use modoki_model::EnvironmentMap;
use wgpu::TextureViewDimension::{Cube, D2};
use wgpu::{BindingResource, ShaderStages, TextureFormat, TextureUsages};

use crate::resources::{Program, SAMPLER, UNIFORM, Uniform, Variant, cover, filtered};
use crate::textures;

pub(super) const WGSL: &str =
    concat!(include_str!("panorama.wgsl"), include_str!("prefilter.wgsl"));

/// The side of each level of a full specular cube, and the samples for each of its texels.
const LEVELS: [(u32, u32); 6] = [(256, 1), (128, 24), (64, 64), (32, 192), (16, 512), (8, 1024)];
const DIFFUSE: (u32, u32) = (16, 1024);

/// The inverse of `environment_level` in roughness.wgsl.
fn roughness_of(level: u32) -> f32 {
    1.0 - (1.0 - level as f32 / 5.0).sqrt()
}

/// Matches `Job` in prefilter.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Job {
    roughness: f32,
    samples: u32,
    source_side: f32,
    padding: f32,
}

/// An [`EnvironmentMap`] on the GPU.
pub(super) struct Maps {
    pub(super) panorama: wgpu::TextureView,
    pub(super) specular: wgpu::TextureView,
    pub(super) diffuse: wgpu::TextureView,
    /// How many of the first [`LEVELS`] are left out, as the panorama has no such detail.
    pub(super) skipped_levels: u32,
}

pub(super) struct Prefilter {
    program: Program,
    format: TextureFormat,
    project: wgpu::RenderPipeline,
    halve: wgpu::RenderPipeline,
    blur: wgpu::RenderPipeline,
}

impl Prefilter {
    pub(super) fn new(frame: &mut LayerFrame<'_>, format: TextureFormat) -> Self {
        let device = frame.gpu.device();
        let bindings =
            [UNIFORM, filtered(D2), filtered(Cube), SAMPLER].map(|it| (ShaderStages::FRAGMENT, it));
        let program = Program::new(device, "environment prefilter", WGSL, bindings);
        let [project, halve, blur] = ["project", "halve", "blur"].map(|entry| {
            frame.stats.pipelines_compiled += 1;
            let fragment = Some((entry, format));
            program.pipeline(device, &Variant { vertex: "cover", fragment, ..Variant::default() })
        });
        Self { program, format, project, halve, blur }
    }

    pub(super) fn run(
        &self,
        frame: &mut LayerFrame<'_>,
        map: &EnvironmentMap,
        sampler: &wgpu::Sampler,
    ) -> Maps {
        let device = frame.gpu.device();
        let panorama = upload(frame, map);
        let widest = map.width().max(map.height());
        let skipped_levels = LEVELS[1..].iter().filter(|(side, _)| *side >= widest).count() as u32;
        let levels = &LEVELS[skipped_levels as usize..];
        let side = levels[0].0;
        let sharp = cube(device, self.format, side, side.ilog2() + 1);
        let specular = cube(device, self.format, side, levels.len() as u32);
        let diffuse = cube(device, self.format, DIFFUSE.0, 1);

        let mut draw = |pipeline, source: &wgpu::TextureView, target, level, roughness, samples| {
            let mut job = Uniform::new::<Job>(device, "prefilter job", 1);
            job.update(
                frame,
                &[Job { roughness, samples, source_side: side as f32, padding: 0.0 }],
            );
            let [panorama, source] = [&panorama, source].map(BindingResource::TextureView);
            let resources = [job.binding(), panorama, source, BindingResource::Sampler(sampler)];
            let bind_group = self.program.bind(device, resources);
            for face in 0..6 {
                let target = face_view(target, level, face);
                cover(frame, "environment", &target, (pipeline, &bind_group), face * 3);
            }
        };
        let grid = widest.div_ceil(side * 2).min(16);
        // It reads no cube, but one must be bound.
        draw(&self.project, &cube_view(&diffuse, 0, None), &sharp, 0, 0.0, grid);
        for level in 1..sharp.mip_level_count() {
            draw(&self.halve, &cube_view(&sharp, level - 1, Some(1)), &sharp, level, 0.0, 1);
        }
        let source = cube_view(&sharp, 0, None);
        // The built-in white map needs no more than one.
        let most_samples = if texels_of(map).len() == 1 { 1 } else { u32::MAX };
        for (level, &(_, samples)) in (0..).zip(levels) {
            let roughness = roughness_of(level + skipped_levels);
            let (pipeline, samples) = match roughness > 0.0 {
                true => (&self.blur, samples.min(most_samples)),
                false => (&self.project, grid),
            };
            draw(pipeline, &source, &specular, level, roughness, samples);
        }
        draw(&self.blur, &source, &diffuse, 0, 1.0, DIFFUSE.1.min(most_samples));

        let [specular, diffuse] = [specular, diffuse].map(|cube| cube_view(&cube, 0, None));
        Maps { panorama, specular, diffuse, skipped_levels }
    }
}

/// A panorama that is too big for the device loses rows and columns.
fn upload(frame: &mut LayerFrame<'_>, map: &EnvironmentMap) -> wgpu::TextureView {
    let stride = map.width().max(map.height()).div_ceil(frame.gpu.max_texture_size());
    let size = PixelSize::new(map.width().div_ceil(stride), map.height().div_ceil(stride));
    let thinned: Vec<u32>;
    let texels = if stride == 1 {
        texels_of(map)
    } else {
        let rows = texels_of(map).chunks(map.width() as usize).step_by(stride as usize);
        thinned = rows.flat_map(|row| row.iter().step_by(stride as usize)).copied().collect();
        &thinned
    };
    let view =
        textures::blank(frame.gpu.device(), "panorama", size, TextureFormat::Rgb9e5Ufloat, 1);
    textures::write(frame, &view, [0, 0], size, bytemuck::cast_slice(texels));
    view
}

/// A cube that is black until it is drawn to.
pub(super) fn cube(
    device: &wgpu::Device,
    format: TextureFormat,
    side: u32,
    levels: u32,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some("environment"),
        size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 6 },
        mip_level_count: levels,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    })
}

pub(super) fn cube_view(
    cube: &wgpu::Texture,
    first: u32,
    levels: Option<u32>,
) -> wgpu::TextureView {
    cube.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(Cube),
        base_mip_level: first,
        mip_level_count: levels,
        ..Default::default()
    })
}

fn face_view(cube: &wgpu::Texture, level: u32, face: u32) -> wgpu::TextureView {
    cube.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(D2),
        base_mip_level: level,
        mip_level_count: Some(1),
        base_array_layer: face,
        array_layer_count: Some(1),
        ..Default::default()
    })
}

//! Passes that make one picture from up to three others.

use bytemuck::Pod;
use modoki_gpu::__private::GpuExt;
use modoki_gpu::{LayerFrame, PixelSize};
use wgpu::{BindingResource, ShaderStages, TextureFormat, TextureView};

use crate::resources::{
    Program, SAMPLER, Target, UNIFORM, Uniform, Variant, cover, filtered, render_target,
    size_of_view,
};
use crate::textures::smooth_sampler;

/// The source of a shader that follows filter.wgsl.
macro_rules! filter_source {
    ($file:literal) => {
        concat!(include_str!("filter.wgsl"), include_str!($file))
    };
}

pub(super) use filter_source;

/// A shader, and a pipeline for each of its entry points that has been used.
pub(super) struct Filter {
    program: Program,
    sampler: wgpu::Sampler,
    pipelines: Vec<((&'static str, TextureFormat), wgpu::RenderPipeline)>,
}

/// What one pass of a [`Filter`] keeps between frames.
pub(super) struct Step {
    settings: Uniform,
    /// With the pictures that it was made for.
    bind_group: Option<([TextureView; 3], wgpu::BindGroup)>,
}

impl Step {
    pub(super) fn new<Settings: Pod>(device: &wgpu::Device) -> Self {
        Self { settings: Uniform::new::<Settings>(device, "post effect", 1), bind_group: None }
    }

    pub(super) fn set<Settings: Pod>(&mut self, frame: &mut LayerFrame<'_>, to: Settings) {
        self.settings.update(frame, &[to]);
    }
}

impl Filter {
    pub(super) fn new(device: &wgpu::Device, label: &'static str, wgsl: &str) -> Self {
        let picture = filtered(wgpu::TextureViewDimension::D2);
        let bindings = [picture, picture, picture, SAMPLER, UNIFORM];
        Self {
            program: Program::new(
                device,
                label,
                wgsl,
                bindings.map(|it| (ShaderStages::FRAGMENT, it)),
            ),
            sampler: smooth_sampler(device),
            pipelines: Vec::new(),
        }
    }

    /// Replaces all of `target`. There must be at least one of `inputs`.
    pub(super) fn run(
        &mut self,
        frame: &mut LayerFrame<'_>,
        entry: &'static str,
        step: &mut Step,
        inputs: &[&TextureView],
        target: &TextureView,
    ) {
        let device = frame.gpu.device();
        let key = (entry, target.texture().format());
        let at = self.pipelines.iter().position(|(made_for, _)| *made_for == key);
        let at = at.unwrap_or_else(|| {
            frame.stats.pipelines_compiled += 1;
            let variant = Variant { vertex: "cover", fragment: Some(key), ..Variant::default() };
            self.pipelines.push((key, self.program.pipeline(device, &variant)));
            self.pipelines.len() - 1
        });

        let inputs = [0, 1, 2].map(|slot| *inputs.get(slot).unwrap_or(&inputs[0]));
        step.bind_group.take_if(|(made_for, _)| made_for.each_ref() != inputs);
        let (_, bind_group) = step.bind_group.get_or_insert_with(|| {
            let [first, second, third] = inputs.map(BindingResource::TextureView);
            let sampler = BindingResource::Sampler(&self.sampler);
            let resources = [first, second, third, sampler, step.settings.binding()];
            (inputs.map(TextureView::clone), self.program.bind(device, resources))
        });
        cover(frame, entry, target, (&self.pipelines[at].1, bind_group), 0);
    }
}

/// A picture that one pass makes and another reads.
pub(super) fn picture(
    device: &wgpu::Device,
    size: PixelSize,
    format: TextureFormat,
) -> TextureView {
    render_target(device, "post effect", size, format, Target::Read)
}

/// A [`Filter`] of one pass, with a picture of its own that is like its first input.
#[derive(Default)]
pub(super) struct Effect {
    /// It outlasts the picture.
    filter: Option<Filter>,
    output: Option<(Step, TextureView)>,
}

impl Effect {
    /// Frees the picture.
    pub(super) fn rest(&mut self) {
        self.output = None;
    }

    /// The entry point of `wgsl` is `apply`.
    pub(super) fn run<Settings: Pod>(
        &mut self,
        frame: &mut LayerFrame<'_>,
        (label, wgsl): (&'static str, &str),
        settings: Settings,
        inputs: &[&TextureView],
    ) -> TextureView {
        let (device, size) = (frame.gpu.device(), size_of_view(inputs[0]));
        self.output.take_if(|(_, output)| size_of_view(output) != size);
        let (step, output) = self.output.get_or_insert_with(|| {
            (Step::new::<Settings>(device), picture(device, size, inputs[0].texture().format()))
        });
        step.set(frame, settings);
        let filter = self.filter.get_or_insert_with(|| Filter::new(device, label, wgsl));
        filter.run(frame, "apply", step, inputs, output);
        output.clone()
    }
}

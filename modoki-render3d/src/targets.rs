//! What the scene is drawn on, and pipelines that suit it.

use modoki_gpu::__private::{GpuExt, LayerFrameExt};
use modoki_gpu::{Gpu, LayerFrame, PixelSize};
use wgpu::{CompareFunction, TextureFormat};

use crate::resources::{DEPTH_FORMAT, Target, render_target, size_of_view};

/// Of the scene pass, whose depth is [`DEPTH_FORMAT`] and reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SceneFormats {
    pub(crate) color: TextureFormat,
    pub(crate) samples: u32,
}

impl SceneFormats {
    /// With antialiasing. Some WebGL2 devices cannot draw to floats, or multisample them.
    pub(crate) fn best(adapter: &wgpu::Adapter) -> Self {
        let features = |format| adapter.get_texture_format_features(format);
        let hdr = features(TextureFormat::Rgba16Float).allowed_usages;
        let color = if hdr.contains(wgpu::TextureUsages::RENDER_ATTACHMENT) {
            TextureFormat::Rgba16Float
        } else {
            TextureFormat::Rgba8UnormSrgb
        };
        let four =
            [color, DEPTH_FORMAT].map(|format| features(format).flags.sample_count_supported(4));
        Self { color, samples: if four == [true; 2] { 4 } else { 1 } }
    }
}

/// What the effects that follow the scene pass need of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SceneRequest {
    /// Whether to fill [`ScenePicture::outlines`]. It turns multisampling off, as WebGL2 cannot
    /// read samples.
    pub(crate) outlines: bool,
    /// The scene's pixels to one of the frame, along a side.
    pub(crate) scale: f64,
    /// How far what glows keeps its colour in an ink drawing.
    pub(crate) emissive_passthrough: f32,
    /// Whether lines of ink take the colour of the fog, as the meshes do.
    pub(crate) fogs_ink: bool,
}

impl Default for SceneRequest {
    fn default() -> Self {
        Self { outlines: false, scale: 1.0, emissive_passthrough: 1.0, fogs_ink: false }
    }
}

impl SceneRequest {
    pub(crate) fn size(&self, gpu: &Gpu, frame: PixelSize) -> PixelSize {
        let room = f64::from(gpu.max_texture_size()) / f64::from(frame.width.max(frame.height));
        let scaled = |side| ((f64::from(side) * self.scale.min(room)).round() as u32).max(1);
        PixelSize::new(scaled(frame.width), scaled(frame.height))
    }
}

/// What the scene pass has drawn.
pub(crate) struct ScenePicture<'a> {
    /// Linear HDR.
    pub(crate) color: &'a wgpu::TextureView,
    /// The view normal with the linear depth; the line colour with the share of colour to keep.
    /// All are zero where there is no mesh.
    pub(crate) outlines: Option<[&'a wgpu::TextureView; 2]>,
    /// It is kept only with `outlines`.
    pub(crate) depth: &'a wgpu::TextureView,
    /// Group 0 of the pass that drew it.
    pub(crate) bind_group: wgpu::BindGroup,
    /// False if all is as it was in the last frame.
    pub(crate) redrawn: bool,
}

pub(crate) struct Targets {
    color: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
    outlines: Option<[wgpu::TextureView; 2]>,
}

impl Targets {
    pub(crate) fn new(gpu: &Gpu, size: PixelSize, formats: SceneFormats, outlines: bool) -> Self {
        let make = |label, format, target| render_target(gpu.device(), label, size, format, target);
        let (color, scratch) = (formats.color, Target::Scratch(formats.samples));
        Self {
            color: make("HDR picture", color, Target::Read),
            multisampled: (formats.samples > 1).then(|| make("HDR samples", color, scratch)),
            depth: make("depth", DEPTH_FORMAT, scratch),
            outlines: outlines.then(|| ["normals", "ink"].map(|it| make(it, color, Target::Read))),
        }
    }

    pub(crate) fn suit(&self, size: PixelSize, formats: SceneFormats, outlines: bool) -> bool {
        size_of_view(&self.color) == size
            && self.depth.texture().sample_count() == formats.samples
            && self.outlines.is_some() == outlines
    }

    pub(crate) fn picture(&self, bind_group: wgpu::BindGroup, redrawn: bool) -> ScenePicture<'_> {
        let outlines = self.outlines.as_ref().map(<[_; 2]>::each_ref);
        ScenePicture { color: &self.color, outlines, depth: &self.depth, bind_group, redrawn }
    }

    pub(crate) fn begin_color(
        &self,
        frame: &mut LayerFrame<'_>,
        background: [f32; 3],
    ) -> wgpu::RenderPass<'static> {
        let [r, g, b] = background.map(f64::from);
        let mut color = cleared(&self.color, wgpu::Color { r, g, b, a: 1.0 });
        if let Some(samples) = &self.multisampled {
            (color.view, color.resolve_target) = (samples, Some(&self.color));
            color.ops.store = wgpu::StoreOp::Discard;
        }
        self.begin(frame, "meshes", &[Some(color)], wgpu::LoadOp::Clear(0.0))
    }

    /// Outlines take a pass of their own, because WebGL2 blends all targets alike.
    pub(crate) fn begin_outlines(
        &self,
        frame: &mut LayerFrame<'_>,
    ) -> Option<wgpu::RenderPass<'static>> {
        let views = self.outlines.as_ref()?.each_ref();
        let colors = views.map(|view| Some(cleared(view, wgpu::Color::TRANSPARENT)));
        Some(self.begin(frame, "outlines", &colors, wgpu::LoadOp::Load))
    }

    fn begin(
        &self,
        frame: &mut LayerFrame<'_>,
        label: &str,
        color_attachments: &[Option<wgpu::RenderPassColorAttachment<'_>>],
        load: wgpu::LoadOp<f32>,
    ) -> wgpu::RenderPass<'static> {
        let store =
            if self.outlines.is_some() { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard };
        frame.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments,
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations { load, store }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}

impl ScenePicture<'_> {
    /// Begins a pass over `color`, which has the picture's size, with the scene's depth. The picture
    /// must have outlines.
    pub(crate) fn begin_over(
        &self,
        frame: &mut LayerFrame<'_>,
        color: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'static> {
        let mut color = cleared(color, wgpu::Color::BLACK);
        color.ops.load = wgpu::LoadOp::Load;
        frame.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("over the ink"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: self.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Load,
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}

pub(crate) fn cleared(
    view: &wgpu::TextureView,
    color: wgpu::Color,
) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(color), store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

/// The pass that a pipeline draws in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Output {
    Color(SceneFormats),
    Outlines(SceneFormats),
    Shadow,
}

/// A pipeline, but for what its pass decides.
#[derive(Clone, Copy)]
pub(crate) struct Drawing<'a> {
    pub(crate) label: &'a str,
    pub(crate) module: &'a wgpu::ShaderModule,
    pub(crate) layout: &'a wgpu::PipelineLayout,
    pub(crate) vertex: &'a str,
    pub(crate) buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub(crate) fragment: Option<&'a str>,
    pub(crate) primitive: wgpu::PrimitiveState,
    /// What is blended writes no depth.
    pub(crate) blend: Option<wgpu::BlendState>,
    pub(crate) is_on_top: bool,
}

impl Output {
    pub(crate) fn pipeline(self, device: &wgpu::Device, it: &Drawing<'_>) -> wgpu::RenderPipeline {
        let target = |format, blend| {
            Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })
        };
        let (targets, count, writes_depth, nearer) = match self {
            Self::Color(SceneFormats { color, samples }) => {
                let targets = vec![target(color, it.blend)];
                (targets, samples, it.blend.is_none(), CompareFunction::GreaterEqual)
            }
            Self::Outlines(SceneFormats { color, .. }) => {
                (vec![target(color, None); 2], 1, false, CompareFunction::GreaterEqual)
            }
            Self::Shadow => (Vec::new(), 1, true, CompareFunction::Less),
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(it.label),
            layout: Some(it.layout),
            vertex: wgpu::VertexState {
                module: it.module,
                entry_point: Some(it.vertex),
                compilation_options: Default::default(),
                buffers: it.buffers,
            },
            fragment: it.fragment.map(|entry_point| wgpu::FragmentState {
                module: it.module,
                entry_point: Some(entry_point),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: it.primitive,
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(writes_depth && !it.is_on_top),
                depth_compare: Some(if it.is_on_top { CompareFunction::Always } else { nearer }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

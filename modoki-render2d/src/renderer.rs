use modoki_ecs::World;
use modoki_gpu::{Gpu, GpuError, Layer, LayerFrame};
use modoki_paint::__private::{DisplayList, Fonts};
use modoki_paint::Rect;

use crate::atlas_texture::AtlasTexture;
use crate::overlay::Overlay;
use crate::pipelines::Pipelines;
use crate::pixels::Screen;
use crate::plan::{Plan, Source, View};
use crate::shapes::Shapes;

/// The layer that draws 2D entities and, over them, whatever the UI painted.
///
/// It remembers what it has drawn, so use one renderer for one world on one [`Gpu`].
pub struct Renderer2D {
    pipelines: Pipelines,
    shapes: Shapes,
    pub(crate) overlay: Overlay,
    plan: Plan,
    atlas_texture: AtlasTexture,
    view_group: Option<wgpu::BindGroup>,
}

impl Renderer2D {
    /// A renderer that draws with `gpu`.
    pub fn new(gpu: &Gpu) -> Self {
        let pipelines = Pipelines::new(gpu.device());
        let overlay = Overlay::new(gpu.max_texture_size());
        Self {
            atlas_texture: AtlasTexture::new(
                gpu.device(),
                &pipelines.atlas_layout,
                overlay.atlas.side(),
            ),
            pipelines,
            shapes: Shapes::new(),
            overlay,
            plan: Plan::new(),
            view_group: None,
        }
    }

    fn upload(&mut self, frame: &mut LayerFrame<'_>) -> Result<(), GpuError> {
        self.shapes.instances.upload(frame)?;
        self.overlay.quads.upload(frame)?;
        self.atlas_texture.upload(&mut self.overlay.atlas, &self.pipelines.atlas_layout, frame);
        if self.plan.views.upload(frame)? {
            self.view_group = self.plan.views.buffer().map(|buffer| {
                let view = wgpu::BufferBinding { buffer, offset: 0, size: View::BOUND_SIZE };
                let resource = wgpu::BindingResource::Buffer(view);
                frame.gpu.device().create_bind_group(&wgpu::BindGroupDescriptor {
                    label: Some("2D view"),
                    layout: &self.pipelines.view_layout,
                    entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
                })
            });
        }
        Ok(())
    }

    fn record(&self, frame: &mut LayerFrame<'_>) {
        let mut pass = frame.begin_pass(self.name());
        for draw in &self.plan.draws {
            let (pipeline, instances) = match draw.source {
                Source::Shapes(blend) => {
                    (self.pipelines.shapes(blend), self.shapes.instances.buffer())
                }
                Source::Quads => {
                    pass.set_bind_group(1, &self.atlas_texture.bind_group, &[]);
                    (self.pipelines.quads(), self.overlay.quads.buffer())
                }
            };
            let Some(instances) = instances else { continue };
            let Rect { x, y, width, height } = draw.scissor;
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, self.view_group.as_ref(), &[draw.view_offset]);
            pass.set_vertex_buffer(0, instances.slice(..));
            pass.set_scissor_rect(x as u32, y as u32, width as u32, height as u32);
            pass.draw(0..4, draw.instances.clone());
            frame.stats.draw_calls += 1;
        }
    }
}

impl Layer for Renderer2D {
    fn name(&self) -> &str {
        "2D"
    }

    fn draw(&mut self, world: &World, frame: &mut LayerFrame<'_>) -> Result<(), GpuError> {
        let screen = Screen { size: frame.size, scale: frame.scale_factor };
        self.shapes.refresh(world);
        self.overlay
            .refresh(world.resource::<DisplayList>().zip(world.resource::<Fonts>()), screen);
        self.plan.update(world, &self.shapes, &self.overlay, screen);
        if !self.plan.draws.is_empty() {
            self.upload(frame)?;
            self.record(frame);
        }
        Ok(())
    }
}

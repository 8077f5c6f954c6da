//! Prepares a frame, uploads what has changed, and records its draws.

use std::mem::take;

use modoki_ecs::World;
use modoki_gpu::__private::{GpuExt, LayerFrameExt, TARGET_FORMAT, extent};
use modoki_gpu::{Gpu, GpuError, LayerFrame, PixelSize};
use modoki_paint::Rect;
use modoki_transform::__private::BlendedPoses;

use crate::atlas::{Atlas, Full};
use crate::bound_texture::{BoundTexture, TextureMaker, TextureSpec};
use crate::images::Images;
use crate::overlay::Overlay;
use crate::pipelines::{Blend, Pipelines, Shading};
use crate::pixels::Screen;
use crate::plan::{Draw, Pass, Picture, Plan, Source, View};
use crate::renderer::NAME;
use crate::scene::{Geometry, Scene};

/// What a renderer keeps from frame to frame, on the CPU and on one GPU.
pub(crate) struct Kept {
    pipelines: Pipelines,
    maker: TextureMaker,
    pub(crate) atlas: Atlas,
    pub(crate) images: Images,
    pub(crate) scene: Scene,
    pub(crate) overlay: Overlay,
    pub(crate) plan: Plan,
    /// Also stands in for the image of a draw that shows none.
    atlas_texture: BoundTexture,
    /// By depth.
    group_textures: Vec<BoundTexture>,
    view_group: Option<wgpu::BindGroup>,
}

impl Kept {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let pipelines = Pipelines::new(gpu.device());
        let maker = TextureMaker::new(gpu, &pipelines.texture_layout);
        let atlas = Atlas::new(gpu.max_texture_size());
        Self {
            atlas_texture: maker.make(atlas_spec(&atlas)),
            images: Images::new(maker.clone()),
            scene: Scene::new(gpu),
            overlay: Overlay::new(),
            plan: Plan::new(gpu),
            group_textures: Vec::new(),
            view_group: None,
            pipelines,
            maker,
            atlas,
        }
    }

    pub(crate) fn draw(
        &mut self,
        world: &World,
        screen: Screen,
        frame: &mut LayerFrame<'_>,
    ) -> Result<(), GpuError> {
        self.prepare(world, screen, frame.tick_fraction);
        frame.stats.bytes_uploaded += take(&mut self.images.bytes_uploaded)
            + take(&mut self.scene.emitters.paths.bytes_uploaded)
            + take(&mut self.scene.emitters.collider_paths.bytes_uploaded);
        self.fit_group_textures(frame.size);
        if self.plan.draws.is_empty() {
            return Ok(());
        }
        self.upload(frame)?;
        for (pass, draws) in
            self.plan.passes().filter(|(pass, draws)| pass.clears || !draws.is_empty())
        {
            let (is_in_group, mut pass) = (pass.group.is_some(), self.begin_pass(pass, frame));
            frame.stats.draw_calls +=
                draws.iter().map(|draw| self.record(draw, is_in_group, &mut pass)).sum::<u32>();
        }
        Ok(())
    }

    /// Brings all that is on the CPU up to date.
    fn prepare(&mut self, world: &World, screen: Screen, tick_fraction: f64) {
        let poses = BlendedPoses::new(world, tick_fraction);
        let have_assets_changed = self.images.refresh(world.resource());
        if have_assets_changed {
            self.overlay.invalidate();
        }
        #[cfg(feature = "particles")]
        self.scene.observe_particles(world, &mut self.images, tick_fraction);
        self.scene.observe(world, &poses, screen, &mut self.images, have_assets_changed);

        // Glyphs that are no longer used go first. The atlas grows only if that is not enough.
        if self.build(world, &poses, screen).is_err() {
            self.atlas.evict();
            while self.rebuild(world, &poses, screen).is_err() && self.atlas.make_room() {}
        }
        self.plan.update(world, &self.scene, &self.overlay, screen);
    }

    fn build(
        &mut self,
        world: &World,
        poses: &BlendedPoses<'_>,
        screen: Screen,
    ) -> Result<(), Full> {
        let scene = self.scene.build(world, poses, &mut self.atlas);
        self.overlay.refresh(world, screen, &mut self.atlas, &mut self.images).and(scene)
    }

    fn rebuild(
        &mut self,
        world: &World,
        poses: &BlendedPoses<'_>,
        screen: Screen,
    ) -> Result<(), Full> {
        self.scene.invalidate();
        self.overlay.invalidate();
        self.build(world, poses, screen)
    }

    fn upload(&mut self, frame: &mut LayerFrame<'_>) -> Result<(), GpuError> {
        self.scene.batches.instances.upload(frame)?;
        self.overlay.quads.upload(frame)?;
        self.plan.lines.upload(frame)?;
        self.upload_atlas(frame);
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

    fn upload_atlas(&mut self, frame: &mut LayerFrame<'_>) {
        let side = self.atlas.side();
        if self.atlas_texture.view.texture().width() != side {
            self.atlas_texture = self.maker.make(atlas_spec(&self.atlas));
        }
        if let Some((y, rows)) = self.atlas.take_unsent() {
            let size = PixelSize::new(side, rows.len() as u32 / side);
            self.maker.write(&self.atlas_texture, 0, y, size, rows);
            frame.stats.bytes_uploaded += rows.len() as u64;
        }
    }

    /// Keeps one texture of the frame's size for each depth of groups in the plan.
    fn fit_group_textures(&mut self, size: PixelSize) {
        let depths =
            self.plan.passes.iter().filter_map(|pass| pass.group).max().map_or(0, |it| it + 1);
        self.group_textures.retain(|texture| texture.view.texture().size() == extent(size));
        self.group_textures.resize_with(depths, || {
            self.maker.make(TextureSpec {
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                magnify: wgpu::FilterMode::Nearest,
                ..TextureSpec::new("UI group", size, TARGET_FORMAT)
            })
        });
    }

    fn begin_pass(&self, pass: &Pass, frame: &mut LayerFrame<'_>) -> wgpu::RenderPass<'static> {
        let Some(depth) = pass.group else { return frame.begin_pass(NAME) };
        let load = if pass.clears {
            wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT)
        } else {
            wgpu::LoadOp::Load
        };
        let target = wgpu::RenderPassColorAttachment {
            view: &self.group_textures[depth].view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        };
        let descriptor = wgpu::RenderPassDescriptor {
            label: Some("UI group"),
            color_attachments: &[Some(target)],
            ..Default::default()
        };
        frame.begin_render_pass(&descriptor)
    }

    /// Returns the number of draw calls.
    fn record(&self, draw: &Draw, is_in_group: bool, pass: &mut wgpu::RenderPass<'_>) -> u32 {
        let entities = self.scene.batches.instances.buffer();
        let (pipeline, instances, picture) = match &draw.source {
            Source::Scene(Geometry::Sprites(blend, image), shading) => {
                (self.pipelines.sprites(*blend, *shading), entities, image.map(Picture::Image))
            }
            Source::Scene(Geometry::Path(_), _) => (self.pipelines.paths(), entities, None),
            Source::Quads(picture) => {
                (self.pipelines.quads(), self.overlay.quads.buffer(), *picture)
            }
            Source::DebugLines => {
                (self.pipelines.sprites(Blend::Over, Shading::Any), self.plan.lines.buffer(), None)
            }
        };
        let Some(instances) = instances else { return 0 };
        let picture = match picture {
            Some(Picture::Image(id)) => self.images.texture(id),
            Some(Picture::Group(depth)) => &self.group_textures[depth],
            None => &self.atlas_texture,
        };
        let Rect { x, y, width, height } = draw.scissor;
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, self.view_group.as_ref(), &[draw.view_offset]);
        pass.set_bind_group(1, &self.atlas_texture.bind_group, &[]);
        pass.set_bind_group(2, &picture.bind_group, &[]);
        pass.set_vertex_buffer(0, instances.slice(..));
        pass.set_scissor_rect(x as u32, y as u32, width as u32, height as u32);
        if let Source::Scene(Geometry::Path(mesh), _) = &draw.source {
            pass.set_vertex_buffer(1, mesh.vertices.slice(..));
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..mesh.index_count, 0, draw.instances.clone());
        } else {
            pass.draw(0..4, draw.instances.clone());
        }
        if is_in_group
            && let Source::Scene(Geometry::Sprites(Blend::Multiply, _), shading) = draw.source
        {
            pass.set_pipeline(self.pipelines.sprites(Blend::Under, shading));
            pass.draw(0..4, draw.instances.clone());
            return 2;
        }
        1
    }
}

fn atlas_spec(atlas: &Atlas) -> TextureSpec {
    let size = PixelSize::new(atlas.side(), atlas.side());
    TextureSpec::new("glyph atlas", size, wgpu::TextureFormat::R8Unorm)
}

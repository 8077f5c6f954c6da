//! Draws what egui has laid out, with the engine's pictures in it.

use egui::{ClippedPrimitive, TextureId, TexturesDelta};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use modoki::ecs::World;
use modoki::gpu::__private::{GpuExt, LayerFrameExt, TARGET_FORMAT};
use modoki::gpu::{Compositor, Gpu, GpuError, Layer, LayerFrame, PixelSize};

use crate::painter::Painter;

pub(crate) struct Screen {
    gpu: Gpu,
    renderer: Renderer,
    pub(super) compositor: Compositor,
    /// The layer has no use for one.
    no_world: World,
}

/// A [`Painter`] whose picture egui can show. It lasts as long as its [`Screen`].
pub(crate) struct Picture {
    pub(crate) painter: Painter,
    shown: Option<(wgpu::TextureView, TextureId)>,
}

impl Screen {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        let renderer = Renderer::new(gpu.device(), TARGET_FORMAT, options);
        Self {
            gpu: gpu.clone(),
            renderer,
            compositor: Compositor::new(gpu),
            no_world: World::new(),
        }
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub(crate) fn new_picture(&self) -> Picture {
        Picture { painter: Painter::new(&self.gpu), shown: None }
    }

    /// What the picture's painter drew last, for `egui::Image` or `Painter::image`.
    pub(crate) fn texture_of(&mut self, picture: &mut Picture) -> Option<TextureId> {
        let view = picture.painter.texture()?;
        if let Some((_, stale)) = picture.shown.take_if(|(shown, _)| shown != view) {
            self.renderer.free_texture(&stale);
        }
        let filter = wgpu::FilterMode::Linear;
        let register = || {
            (view.clone(), self.renderer.register_native_texture(self.gpu.device(), view, filter))
        };
        Some(picture.shown.get_or_insert_with(register).1)
    }

    pub(super) fn draw(
        &mut self,
        primitives: &[ClippedPrimitive],
        textures: &mut TexturesDelta,
        size: PixelSize,
        pixels_per_point: f32,
    ) -> Result<(), GpuError> {
        #[expect(clippy::iter_over_hash_type, reason = "the order of textures does not matter")]
        for (id, deltas) in textures.set.drain() {
            for delta in deltas {
                self.renderer.update_texture(self.gpu.device(), self.gpu.queue(), id, &delta);
            }
        }
        let mut layer = Panels { renderer: &mut self.renderer, primitives };
        let begun = self.compositor.begin_frame(size, pixels_per_point.into());
        let drawn = begun.and_then(|()| self.compositor.draw(&mut layer, &self.no_world));
        textures.free.drain().for_each(|id| self.renderer.free_texture(&id));
        drawn
    }
}

struct Panels<'a> {
    renderer: &'a mut Renderer,
    primitives: &'a [ClippedPrimitive],
}

impl Layer for Panels<'_> {
    fn name(&self) -> &str {
        "panels"
    }

    fn draw(&mut self, _: &World, frame: &mut LayerFrame<'_>) -> Result<(), GpuError> {
        let screen = ScreenDescriptor {
            size_in_pixels: [frame.size.width, frame.size.height],
            pixels_per_point: frame.scale_factor as f32,
        };
        let (device, queue) = (frame.gpu.device(), frame.gpu.queue());
        queue.submit(self.renderer.update_buffers(
            device,
            queue,
            frame.encoder(),
            self.primitives,
            &screen,
        ));
        self.renderer.render(&mut frame.begin_pass("panels"), self.primitives, &screen);
        Ok(())
    }
}

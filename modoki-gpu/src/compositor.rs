use modoki_ecs::World;

use crate::read_back::read_texture;
use crate::seam::{TARGET_FORMAT, extent};
use crate::{FrameStats, Gpu, GpuError, Image, Layer, LayerFrame, PixelSize};

/// Owns the picture of a frame, and lets layers draw on it, back to front.
///
/// A frame is [`begin_frame`](Self::begin_frame), one [`draw`](Self::draw) for each layer, then
/// [`read_back`](Self::read_back), unless a window shows it.
#[derive(Debug)]
pub struct Compositor {
    gpu: Gpu,
    /// `None` while there is nothing to draw on.
    target: Option<Target>,
    scale_factor: f64,
    tick_fraction: f64,
    stats: FrameStats,
}

#[derive(Debug)]
struct Target {
    view: wgpu::TextureView,
    size: PixelSize,
}

impl Compositor {
    /// A compositor on `gpu`. It takes no GPU memory before the first frame.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            target: None,
            scale_factor: 1.0,
            tick_fraction: 1.0,
            stats: FrameStats::default(),
        }
    }

    /// Starts a frame of `size` physical pixels, cleared to opaque black.
    ///
    /// A frame of zero size, or one that failed to begin, is skipped: drawing and presenting it do
    /// nothing. A `scale_factor` that is not a positive number counts as 1.
    ///
    /// # Errors
    /// [`GpuError::TooLarge`], or whatever [`Gpu::check`] reports.
    pub fn begin_frame(
        &mut self,
        size: impl Into<PixelSize>,
        scale_factor: f64,
    ) -> Result<(), GpuError> {
        let size = size.into();
        self.stats = FrameStats::default();
        self.scale_factor =
            if scale_factor.is_finite() && scale_factor > 0.0 { scale_factor } else { 1.0 };
        let reusable = self.target.take().filter(|target| target.size == size);
        if size.is_empty() {
            return Ok(());
        }
        self.gpu.check_size(size)?;
        let target = reusable.unwrap_or_else(|| Target::new(&self.gpu, size));
        let mut encoder = self.gpu.encoder("clear");
        begin_pass(&mut encoder, "clear", &target.view, wgpu::LoadOp::Clear(wgpu::Color::BLACK));
        self.gpu.submit(encoder)?;
        self.target = Some(target);
        Ok(())
    }

    /// Sets the [`LayerFrame::tick_fraction`] that layers get from now on. It starts at 1.
    pub fn set_tick_fraction(&mut self, fraction: f64) {
        self.tick_fraction = if fraction < 1.0 { fraction.max(0.0) } else { 1.0 };
    }

    /// Lets `layer` draw `world` over what is there.
    ///
    /// # Errors
    /// [`GpuError::Layer`] if the layer fails or the device refuses its commands; the picture is
    /// then as it was, and other layers can still draw. [`GpuError::DeviceLost`] is not wrapped.
    pub fn draw(&mut self, layer: &mut dyn Layer, world: &World) -> Result<(), GpuError> {
        let Some(target) = &self.target else { return Ok(()) };
        let mut encoder = self.gpu.encoder(layer.name());
        let mut frame = LayerFrame {
            gpu: &self.gpu,
            encoder: &mut encoder,
            target: &target.view,
            size: target.size,
            scale_factor: self.scale_factor,
            tick_fraction: self.tick_fraction,
            stats: &mut self.stats,
        };
        let outcome = layer.draw(world, &mut frame).and_then(|()| self.gpu.submit(encoder));
        // Checking again also keeps this layer's faults from being blamed on the next one.
        match (outcome, self.gpu.check()) {
            (Ok(()), Ok(())) => Ok(()),
            (_, Err(lost @ GpuError::DeviceLost(_))) => Err(lost),
            (Err(cause), _) | (_, Err(cause)) => {
                Err(GpuError::Layer { name: layer.name().to_owned(), cause: Box::new(cause) })
            }
        }
    }

    /// Waits for the frame to be drawn, and copies it from the GPU.
    ///
    /// # Errors
    /// [`GpuError::EmptyFrame`], or whatever [`Gpu::check`] reports.
    pub fn read_back(&self) -> Result<Image, GpuError> {
        let target = self.target.as_ref().ok_or(GpuError::EmptyFrame)?;
        read_texture(&self.gpu, target.view.texture())
    }

    pub(crate) fn picture(&self) -> Option<&wgpu::TextureView> {
        self.target.as_ref().map(|target| &target.view)
    }

    /// What the layers have done since the frame began.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }
}

impl Target {
    fn new(gpu: &Gpu, size: PixelSize) -> Self {
        Self { view: color_texture(gpu, size, TARGET_FORMAT), size }
    }
}

pub(crate) fn color_texture(
    gpu: &Gpu,
    size: PixelSize,
    format: wgpu::TextureFormat,
) -> wgpu::TextureView {
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("frame"),
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT
            | wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::COPY_SRC
            | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    });
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    enum Fill {
        Works(wgpu::Color),
        ReturnsError,
        DrawsWithoutPipeline,
    }

    impl Layer for Fill {
        fn name(&self) -> &str {
            "fill"
        }

        fn draw(&mut self, _: &World, frame: &mut LayerFrame<'_>) -> Result<(), GpuError> {
            let color = if let Self::Works(color) = self { *color } else { wgpu::Color::WHITE };
            let mut pass =
                begin_pass(frame.encoder, "fill", frame.target, wgpu::LoadOp::Clear(color));
            frame.stats.draw_calls += 1;
            match self {
                Self::Works(_) => {}
                Self::ReturnsError => return Err(GpuError::OutOfMemory),
                Self::DrawsWithoutPipeline => pass.draw(0..3, 0..1),
            }
            Ok(())
        }
    }

    fn begun(size: (u32, u32)) -> Compositor {
        let mut compositor = Compositor::new(&Gpu::headless().unwrap());
        compositor.begin_frame(size, 1.0).unwrap();
        compositor
    }

    #[test]
    fn each_frame_starts_black_with_its_counters_at_zero() {
        let mut compositor = begun((5, 3));
        compositor.draw(&mut Fill::Works(wgpu::Color::RED), &World::default()).unwrap();
        assert_eq!(compositor.read_back().unwrap().pixel(4, 2), [255, 0, 0, 255]);
        assert_eq!(compositor.stats().draw_calls, 1);

        compositor.begin_frame((5, 3), 1.0).unwrap();
        assert_eq!(compositor.read_back().unwrap().pixel(4, 2), [0, 0, 0, 255]);
        assert_eq!(compositor.stats(), FrameStats::default());
    }

    #[test]
    fn a_failing_layer_is_named_and_spoils_no_other() {
        let world = World::default();
        for mut broken in [Fill::ReturnsError, Fill::DrawsWithoutPipeline] {
            let mut compositor = begun((4, 4));
            compositor.draw(&mut Fill::Works(wgpu::Color::RED), &world).unwrap();
            let error = compositor.draw(&mut broken, &world).unwrap_err();
            assert!(error.to_string().starts_with("layer \"fill\" was not drawn"), "{error}");
            assert_eq!(compositor.read_back().unwrap().pixel(0, 0), [255, 0, 0, 255]);

            compositor.draw(&mut Fill::Works(wgpu::Color::BLUE), &world).unwrap();
            assert_eq!(compositor.read_back().unwrap().pixel(0, 0), [0, 0, 255, 255]);
        }
    }

    #[test]
    fn a_frame_of_zero_size_is_skipped_and_drawing_resumes() {
        let mut compositor = begun((0, 100));
        compositor.draw(&mut Fill::ReturnsError, &World::default()).unwrap();
        assert_eq!(compositor.read_back(), Err(GpuError::EmptyFrame));
        compositor.begin_frame((7, 2), 1.0).unwrap();
        assert_eq!(compositor.read_back().unwrap().size(), PixelSize::new(7, 2));
    }

    #[test]
    fn a_frame_beyond_the_limit_is_refused_with_both_sizes() {
        let mut compositor = begun((4, 4));
        let limit = compositor.gpu.max_texture_size();
        let size = PixelSize::new(limit + 1, 4);
        assert_eq!(compositor.begin_frame(size, 1.0), Err(GpuError::TooLarge { size, limit }));
        assert_eq!(compositor.read_back(), Err(GpuError::EmptyFrame));
    }

    #[test]
    fn a_lost_device_is_an_error_in_every_call() {
        let mut compositor = begun((4, 4));
        compositor.gpu.device.destroy();
        compositor.gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let lost = |error| matches!(error, GpuError::DeviceLost(_));
        assert!(lost(compositor.read_back().unwrap_err()));
        let mut layer = Fill::Works(wgpu::Color::RED);
        assert!(lost(compositor.draw(&mut layer, &World::default()).unwrap_err()));
        assert!(lost(compositor.begin_frame((8, 8), 1.0).unwrap_err()));
    }
}

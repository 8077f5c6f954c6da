//! The way to wgpu's objects. These are traits, so that a crate has them only if it imports them.

use crate::{Compositor, Gpu, LayerFrame, PixelSize};

/// The format of the picture that layers draw on. It holds sRGB-encoded values.
pub const TARGET_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// The wgpu objects of a [`Gpu`].
pub trait GpuExt {
    /// The adapter, for asking what a format supports.
    fn adapter(&self) -> &wgpu::Adapter;

    /// The device, for creating resources.
    fn device(&self) -> &wgpu::Device;

    /// The queue, for uploads.
    fn queue(&self) -> &wgpu::Queue;
}

impl GpuExt for Gpu {
    fn adapter(&self) -> &wgpu::Adapter {
        &self.adapter
    }

    fn device(&self) -> &wgpu::Device {
        &self.device
    }

    fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }
}

/// Drawing on a [`LayerFrame`].
pub trait LayerFrameExt<'a> {
    /// This layer's own encoder.
    fn encoder(&mut self) -> &mut wgpu::CommandEncoder;

    /// The picture so far, in [`TARGET_FORMAT`].
    fn target(&self) -> &'a wgpu::TextureView;

    /// Uploads `bytes` into `buffer` before this layer's commands run, and counts them.
    fn write_buffer(&mut self, buffer: &wgpu::Buffer, offset: u64, bytes: &[u8]);

    /// Begins a pass that draws over the picture so far. Drop it before beginning another.
    fn begin_pass(&mut self, label: &str) -> wgpu::RenderPass<'static>;

    /// Begins any pass. Unlike one from the encoder, it leaves the frame free to be used.
    fn begin_render_pass(&mut self, pass: &wgpu::RenderPassDescriptor)
    -> wgpu::RenderPass<'static>;
}

impl<'a> LayerFrameExt<'a> for LayerFrame<'a> {
    fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.encoder
    }

    fn target(&self) -> &'a wgpu::TextureView {
        self.target
    }

    fn write_buffer(&mut self, buffer: &wgpu::Buffer, offset: u64, bytes: &[u8]) {
        self.gpu.queue.write_buffer(buffer, offset, bytes);
        self.stats.bytes_uploaded += bytes.len() as u64;
    }

    fn begin_pass(&mut self, label: &str) -> wgpu::RenderPass<'static> {
        crate::compositor::begin_pass(self.encoder, label, self.target, wgpu::LoadOp::Load)
            .forget_lifetime()
    }

    fn begin_render_pass(
        &mut self,
        pass: &wgpu::RenderPassDescriptor,
    ) -> wgpu::RenderPass<'static> {
        self.encoder.begin_render_pass(pass).forget_lifetime()
    }
}

/// The compositor's picture, in [`TARGET_FORMAT`]. `None` while there is nothing to draw on.
pub fn picture_of(compositor: &Compositor) -> Option<&wgpu::TextureView> {
    compositor.picture()
}

/// The extent of a 2D texture of this size.
pub const fn extent(size: PixelSize) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.width, height: size.height, depth_or_array_layers: 1 }
}

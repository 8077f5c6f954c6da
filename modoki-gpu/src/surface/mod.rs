//! Shows frames in a window, or on a page's canvas.

#[cfg(target_family = "wasm")]
mod canvas;
#[cfg(not(target_family = "wasm"))]
mod window;

use wgpu::CurrentSurfaceTexture;

#[cfg(target_family = "wasm")]
pub use self::canvas::BrowserApi;
#[cfg(target_family = "wasm")]
use self::canvas::Target;
#[cfg(not(target_family = "wasm"))]
use self::window::Target;
use crate::blit::Blit;
use crate::{Compositor, Gpu, GpuError, PixelSize};

/// The drawable area of a window, with a [`Gpu`] that can draw on it.
#[derive(Debug)]
pub struct WindowSurface {
    /// `None` once lost, until the next frame rebuilds it.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    /// Whether `surface` has been given `config`, and still suits the window.
    configured: bool,
    blit: Blit,
    gpu: Gpu,
    target: Target,
}

impl WindowSurface {
    fn on(
        target: Target,
        gpu: Gpu,
        surface: wgpu::Surface<'static>,
        size: PixelSize,
    ) -> Result<Self, GpuError> {
        let format = best_format(&surface.get_capabilities(&gpu.adapter).formats)
            .ok_or_else(|| GpuError::Surface("it offers no pixel format".to_owned()))?;
        let config = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format,
            color_space: wgpu::SurfaceColorSpace::Auto,
            width: size.width,
            height: size.height,
            present_mode: wgpu::PresentMode::AutoVsync,
            desired_maximum_frame_latency: 2,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        let blit = Blit::new(&gpu, format);
        gpu.check()?;
        Ok(Self { surface: Some(surface), config, configured: false, blit, gpu, target })
    }

    /// The device, for the compositor and the layers that draw to this window.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The size last given, in physical pixels.
    pub fn size(&self) -> PixelSize {
        PixelSize::new(self.config.width, self.config.height)
    }

    /// Follows the window to a new size. It is cheap: the work is done at the next frame.
    pub fn resize(&mut self, size: impl Into<PixelSize>) {
        let size = size.into();
        self.configured &= size == self.size();
        (self.config.width, self.config.height) = (size.width, size.height);
    }

    /// Chooses whether presenting waits for the display.
    pub fn set_vsync(&mut self, vsync: bool) {
        let mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        self.configured &= mode == self.config.present_mode;
        self.config.present_mode = mode;
    }

    /// Shows the compositor's frame. Does nothing while the window is hidden or has no size.
    ///
    /// # Errors
    /// [`GpuError::Surface`] if a lost surface cannot be rebuilt, or whatever [`Gpu::check`]
    /// reports.
    pub fn present(&mut self, compositor: &Compositor) -> Result<(), GpuError> {
        let Some(picture) = compositor.picture() else { return Ok(()) };
        let Some(frame) = self.acquire()? else { return Ok(()) };
        let view = frame.texture.create_view(&wgpu::TextureViewDescriptor::default());
        self.blit.run(&self.gpu, picture, &view)?;
        self.gpu.queue.present(frame);
        self.gpu.check()
    }

    /// The window's next texture, or `None` if this frame is to be skipped.
    fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        if self.size().is_empty() {
            return Ok(None);
        }
        // The second try is on the repaired surface. A window in mid-resize can fail that too.
        for _ in 0..2 {
            match self.ready_surface()?.get_current_texture() {
                CurrentSurfaceTexture::Success(frame) => return Ok(Some(frame)),
                CurrentSurfaceTexture::Suboptimal(frame) => {
                    self.configured = false;
                    return Ok(Some(frame));
                }
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => break,
                CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {}
                CurrentSurfaceTexture::Lost => self.surface = None,
            }
            self.configured = false;
            self.gpu.check()?;
        }
        Ok(None)
    }

    fn ready_surface(&mut self) -> Result<&wgpu::Surface<'static>, GpuError> {
        self.gpu.check_size(self.size())?;
        let surface = match self.surface.take() {
            Some(surface) => surface,
            None => self.target.surface(&self.gpu.instance).map_err(GpuError::Surface)?,
        };
        if !self.configured {
            surface.configure(&self.gpu.device, &self.config);
            // A surface that would not be configured is dropped, and made anew next time.
            self.gpu.check()?;
            self.configured = true;
        }
        Ok(self.surface.insert(surface))
    }
}

/// Prefers a format that takes the frame's bytes as they are, then one that can restore them.
fn best_format(offered: &[wgpu::TextureFormat]) -> Option<wgpu::TextureFormat> {
    offered.iter().copied().min_by_key(|format| match format {
        wgpu::TextureFormat::Rgba8Unorm | wgpu::TextureFormat::Bgra8Unorm => 0,
        format if format.is_srgb() => 1,
        _ => 2,
    })
}

#[cfg(test)]
mod tests {
    use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba16Float};

    use super::*;

    #[test]
    fn plain_formats_are_preferred_to_srgb_and_srgb_to_hdr() {
        assert_eq!(best_format(&[Rgba16Float, Bgra8UnormSrgb, Bgra8Unorm]), Some(Bgra8Unorm));
        assert_eq!(best_format(&[Rgba16Float, Bgra8UnormSrgb]), Some(Bgra8UnormSrgb));
        assert_eq!(best_format(&[]), None);
    }
}

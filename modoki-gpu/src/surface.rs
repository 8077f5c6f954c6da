use std::fmt;
use std::sync::Arc;

use wgpu::CurrentSurfaceTexture;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

use crate::blit::Blit;
use crate::device::first_working_backend;
use crate::{Gpu, GpuError, PixelSize};

trait Window: HasWindowHandle + HasDisplayHandle + fmt::Debug + Send + Sync {}
impl<W: HasWindowHandle + HasDisplayHandle + fmt::Debug + Send + Sync> Window for W {}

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
    window: Arc<dyn Window>,
}

impl WindowSurface {
    /// Opens a device for `window`, whose inside is `size` physical pixels. Vsync starts on.
    ///
    /// The window is anything with `raw-window-handle` 0.6 handles, such as winit's.
    ///
    /// # Errors
    /// [`GpuError::NoAdapter`], [`GpuError::NoDevice`] or [`GpuError::Surface`].
    pub fn new<W>(window: Arc<W>, size: impl Into<PixelSize>) -> Result<Self, GpuError>
    where
        W: HasWindowHandle + HasDisplayHandle + fmt::Debug + Send + Sync + 'static,
    {
        Self::open(window, size.into())
    }

    fn open(window: Arc<dyn Window>, size: PixelSize) -> Result<Self, GpuError> {
        // wgpu panics on a display without a handle.
        (window.display_handle().and(window.window_handle()))
            .map_err(|error| GpuError::Surface(error.to_string()))?;
        let (gpu, surface) = first_working_backend(|descriptor| {
            let instance =
                wgpu::Instance::new(descriptor.with_display_handle(Box::new(Arc::clone(&window))));
            // With no driver there is no back end to make a surface, so that is the likely cause.
            let surface = instance
                .create_surface(Arc::clone(&window))
                .map_err(|error| GpuError::NoAdapter(error.to_string()))?;
            Ok((pollster::block_on(Gpu::open(instance, Some(&surface)))?, surface))
        })?;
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
        Ok(Self { surface: Some(surface), config, configured: false, blit, gpu, window })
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

    pub(crate) fn show(&mut self, picture: &wgpu::TextureView) -> Result<(), GpuError> {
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
            None => (self.gpu.instance.create_surface(Arc::clone(&self.window)))
                .map_err(|error| GpuError::Surface(error.to_string()))?,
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
    use wgpu::rwh::{DisplayHandle, HandleError, WindowHandle};

    use super::*;

    #[test]
    fn plain_formats_are_preferred_to_srgb_and_srgb_to_hdr() {
        assert_eq!(best_format(&[Rgba16Float, Bgra8UnormSrgb, Bgra8Unorm]), Some(Bgra8Unorm));
        assert_eq!(best_format(&[Rgba16Float, Bgra8UnormSrgb]), Some(Bgra8UnormSrgb));
        assert_eq!(best_format(&[]), None);
    }

    #[derive(Debug)]
    struct ClosedWindow;

    impl HasWindowHandle for ClosedWindow {
        fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
            Err(HandleError::Unavailable)
        }
    }

    impl HasDisplayHandle for ClosedWindow {
        fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
            Err(HandleError::Unavailable)
        }
    }

    #[test]
    fn a_window_without_handles_is_an_error() {
        let error = WindowSurface::new(Arc::new(ClosedWindow), (8, 8)).unwrap_err();
        assert!(matches!(error, GpuError::Surface(_)), "{error}");
    }
}

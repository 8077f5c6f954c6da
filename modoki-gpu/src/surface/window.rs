use std::fmt;
use std::sync::Arc;

use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

use super::WindowSurface;
use crate::device::first_working_backend;
use crate::{Gpu, GpuError, PixelSize};

trait Window: HasWindowHandle + HasDisplayHandle + fmt::Debug + Send + Sync {}
impl<W: HasWindowHandle + HasDisplayHandle + fmt::Debug + Send + Sync> Window for W {}

#[derive(Debug)]
pub(super) struct Target(Arc<dyn Window>);

impl Target {
    pub(super) fn surface(
        &self,
        instance: &wgpu::Instance,
    ) -> Result<wgpu::Surface<'static>, String> {
        instance.create_surface(Arc::clone(&self.0)).map_err(|error| error.to_string())
    }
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
        let target = Target(window);
        let (gpu, surface) = first_working_backend(|descriptor| {
            let instance = wgpu::Instance::new(
                descriptor.with_display_handle(Box::new(Arc::clone(&target.0))),
            );
            // With no driver there is no back end to make a surface, so that is the likely cause.
            let surface = target.surface(&instance).map_err(GpuError::NoAdapter)?;
            Ok((pollster::block_on(Gpu::open(instance, Some(&surface)))?, surface))
        })?;
        Self::on(target, gpu, surface, size)
    }
}

#[cfg(test)]
mod tests {
    use wgpu::rwh::{DisplayHandle, HandleError, WindowHandle};

    use super::*;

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

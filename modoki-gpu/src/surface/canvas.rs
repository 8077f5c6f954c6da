use web_sys::HtmlCanvasElement;

use super::WindowSurface;
use crate::{Gpu, GpuError, PixelSize};

/// How a browser draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BrowserApi {
    /// The newer one, which only a secure page has.
    WebGpu,
    /// The one that nearly every browser has.
    WebGl2,
}

#[derive(Debug)]
pub(super) struct Target(HtmlCanvasElement);

impl Target {
    pub(super) fn surface(
        &self,
        instance: &wgpu::Instance,
    ) -> Result<wgpu::Surface<'static>, String> {
        let canvas = wgpu::SurfaceTarget::Canvas(self.0.clone());
        instance.create_surface(canvas).map_err(|error| error.to_string())
    }
}

impl WindowSurface {
    /// Opens a device for `canvas`. A canvas keeps to the first API that is tried on it.
    ///
    /// # Errors
    /// [`GpuError::NoDevice`] or [`GpuError::Surface`].
    pub async fn on_canvas(canvas: HtmlCanvasElement, api: BrowserApi) -> Result<Self, GpuError> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.backends = match api {
            BrowserApi::WebGpu if wgpu::util::is_browser_webgpu_supported().await => {
                wgpu::Backends::BROWSER_WEBGPU
            }
            BrowserApi::WebGpu => return Err(GpuError::NoDevice("there is no adapter".into())),
            BrowserApi::WebGl2 => wgpu::Backends::GL,
        };
        let size = PixelSize::new(canvas.width(), canvas.height());
        let (instance, target) = (wgpu::Instance::new(descriptor), Target(canvas));
        let surface = target.surface(&instance).map_err(GpuError::NoDevice)?;
        let gpu = Gpu::open(instance, Some(&surface)).await.map_err(|error| match error {
            // Its remedy, a driver, is not a player's.
            GpuError::NoAdapter(cause) => GpuError::NoDevice(cause),
            other => other,
        })?;
        Self::on(target, gpu, surface, size)
    }
}

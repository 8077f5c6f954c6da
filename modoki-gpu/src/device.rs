use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::{GpuError, PixelSize};

/// An open graphics device. Clones are cheap and share it.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) instance: wgpu::Instance,
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    faults: Arc<Faults>,
}

/// What wgpu reported through its callbacks, in place of its default panic.
#[derive(Default)]
struct Faults {
    lost: OnceLock<String>,
    /// Only the first is kept: those that follow are nearly always its consequences.
    unreported: Mutex<Option<GpuError>>,
}

impl Gpu {
    /// Opens a device that draws to no window.
    ///
    /// # Errors
    /// [`GpuError::NoAdapter`] or [`GpuError::NoDevice`].
    pub fn headless() -> Result<Self, GpuError> {
        first_working_backend(|descriptor| {
            pollster::block_on(Self::open(wgpu::Instance::new(descriptor), None))
        })
    }

    pub(crate) async fn open(
        instance: wgpu::Instance,
        compatible_surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, GpuError> {
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let adapter = instance
            .request_adapter(&wgpu::RequestAdapterOptions {
                power_preference,
                compatible_surface,
                ..Default::default()
            })
            .await
            .map_err(|error| GpuError::NoAdapter(error.to_string()))?;
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor {
                label: Some("modoki"),
                required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                    .using_resolution(adapter.limits()),
                ..Default::default()
            })
            .await
            .map_err(|error| GpuError::NoDevice(error.to_string()))?;

        let faults = Arc::new(Faults::default());
        let on_error = Arc::clone(&faults);
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            let mut slot = on_error.unreported.lock().unwrap_or_else(PoisonError::into_inner);
            slot.get_or_insert_with(|| match error {
                wgpu::Error::OutOfMemory { .. } => GpuError::OutOfMemory,
                other => GpuError::Rejected(other.to_string().trim_end().to_owned()),
            });
        }));
        let on_loss = Arc::clone(&faults);
        device.set_device_lost_callback(move |reason, message| {
            on_loss.lost.get_or_init(|| match message.as_str() {
                "" => format!("{reason:?}").to_lowercase(),
                _ => message,
            });
        });

        let gpu = Self { instance, adapter, device, queue, faults };
        log::debug!("drawing with {}", gpu.adapter_name());
        Ok(gpu)
    }

    /// The adapter and its back end, for logs and bug reports.
    pub fn adapter_name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({})", info.name, info.backend)
    }

    /// The most pixels that one side of a texture or a frame may have.
    pub fn max_texture_size(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Checks that the device can make a texture of this size.
    ///
    /// # Errors
    /// [`GpuError::TooLarge`].
    pub fn check_size(&self, size: PixelSize) -> Result<(), GpuError> {
        let limit = self.max_texture_size();
        if size.width.max(size.height) > limit {
            return Err(GpuError::TooLarge { size, limit });
        }
        Ok(())
    }

    /// Reports what has gone wrong on the device since the last check.
    ///
    /// # Errors
    /// [`GpuError::Rejected`] or [`GpuError::OutOfMemory`] once; [`GpuError::DeviceLost`] from then
    /// on.
    pub fn check(&self) -> Result<(), GpuError> {
        if let Some(reason) = self.faults.lost.get() {
            return Err(GpuError::DeviceLost(reason.clone()));
        }
        let mut slot = self.faults.unreported.lock().unwrap_or_else(PoisonError::into_inner);
        slot.take().map_or(Ok(()), Err)
    }

    pub(crate) fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }

    /// Runs the commands, unless the device objected to any of them.
    pub(crate) fn submit(&self, encoder: wgpu::CommandEncoder) -> Result<(), GpuError> {
        let commands = encoder.finish();
        self.check()?;
        self.queue.submit([commands]);
        self.check()
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Gpu").field(&self.adapter_name()).finish()
    }
}

/// Tries the modern back ends, then OpenGL. Starting OpenGL is slow and noisy, so it is not
/// touched when something better works.
pub(crate) fn first_working_backend<T>(
    mut open: impl FnMut(wgpu::InstanceDescriptor) -> Result<T, GpuError>,
) -> Result<T, GpuError> {
    let mut first_error = None;
    for tier in [wgpu::Backends::PRIMARY, wgpu::Backends::SECONDARY] {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        descriptor.backends &= tier & wgpu::Instance::enabled_backend_features();
        if descriptor.backends.is_empty() {
            continue;
        }
        match open(descriptor) {
            Ok(opened) => return Ok(opened),
            Err(error) => first_error.get_or_insert(error),
        };
    }
    Err(first_error.unwrap_or_else(|| {
        GpuError::NoAdapter("WGPU_BACKEND names no back end of this platform".to_owned())
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_without_drivers_gives_an_error_with_a_remedy() {
        let error = first_working_backend(|mut descriptor| {
            descriptor.backends = wgpu::Backends::empty();
            pollster::block_on(Gpu::open(wgpu::Instance::new(descriptor), None))
        })
        .unwrap_err();
        assert!(matches!(error, GpuError::NoAdapter(_)), "{error}");
        assert!(error.to_string().contains("mesa-vulkan-drivers"));
    }

    #[test]
    fn what_webgl2_lacks_is_refused_and_reported_once() {
        let gpu = Gpu::headless().unwrap();
        let _layout = gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("storage"),
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::FRAGMENT,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Storage { read_only: true },
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
                count: None,
            }],
        });
        assert!(matches!(gpu.check(), Err(GpuError::Rejected(text)) if text.contains("storage")));
        assert_eq!(gpu.check(), Ok(()));
    }
}

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::seam::extent;
use crate::{Gpu, GpuError, Image, PixelSize};

/// The largest staging buffer. A big picture is read in bands, since it may not fit one buffer.
const BAND_BYTES: u32 = 64 << 20;

/// Copies a texture of four bytes a pixel from the GPU.
pub(crate) fn read_texture(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Image, GpuError> {
    read_in_bands(gpu, texture, BAND_BYTES)
}

fn read_in_bands(gpu: &Gpu, texture: &wgpu::Texture, band_bytes: u32) -> Result<Image, GpuError> {
    let size = PixelSize::new(texture.width(), texture.height());
    let row_bytes = size.width as usize * 4;
    let stride = (size.width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let band_rows = (band_bytes / stride).clamp(1, size.height);
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("read-back"),
        size: u64::from(stride) * u64::from(band_rows),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });

    let mut rgba = Vec::with_capacity(row_bytes * size.height as usize);
    for y in (0..size.height).step_by(band_rows as usize) {
        let rows = band_rows.min(size.height - y);
        let mut encoder = gpu.encoder("read-back");
        encoder.copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y, z: 0 },
                ..texture.as_image_copy()
            },
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout: wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(stride),
                    ..Default::default()
                },
            },
            extent(PixelSize::new(size.width, rows)),
        );
        gpu.submit(encoder)?;
        map(gpu, &buffer)?;
        let band =
            buffer.get_mapped_range(..).map_err(|error| GpuError::Rejected(error.to_string()))?;
        for row in band.chunks(stride as usize).take(rows as usize) {
            rgba.extend_from_slice(&row[..row_bytes]);
        }
        drop(band);
        buffer.unmap();
    }
    Ok(Image { size, rgba })
}

fn map(gpu: &Gpu, buffer: &wgpu::Buffer) -> Result<(), GpuError> {
    let (sender, mapped) = mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
    loop {
        // `Device::poll` panics if the device is lost meanwhile. An empty submission runs the
        // same callbacks and reports the loss.
        gpu.queue.submit([]);
        gpu.check()?;
        match mapped.recv_timeout(Duration::from_millis(1)) {
            Ok(result) => return result.map_err(|error| GpuError::Rejected(error.to_string())),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(GpuError::DeviceLost("the picture never arrived".to_owned()));
            }
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::compositor::color_texture;
    use crate::seam::TARGET_FORMAT;

    pub(crate) fn upload(gpu: &Gpu, image: &Image) -> wgpu::TextureView {
        let view = color_texture(gpu, image.size, TARGET_FORMAT);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(image.size.width * 4),
            ..Default::default()
        };
        let texture = view.texture().as_image_copy();
        gpu.queue.write_texture(texture, &image.rgba, layout, extent(image.size));
        view
    }

    #[test]
    fn padded_rows_and_a_short_last_band_come_back_in_order() {
        let gpu = Gpu::headless().unwrap();
        let image = Image::from_fn((67, 7), |x, y| [x as u8, y as u8, 9, 255]);
        let view = upload(&gpu, &image);
        let three_rows = 3 * 512;
        assert_eq!(read_in_bands(&gpu, view.texture(), three_rows).unwrap(), image);
    }
}

use bytemuck::Pod;
use modoki_gpu::__private::{GpuExt, LayerFrameExt};
use modoki_gpu::LayerFrame;

use crate::resources::buffer;

/// A vertex buffer of any length, to which only the part that differs is written.
#[derive(Default)]
pub(crate) struct Stream {
    buffer: Option<wgpu::Buffer>,
    contents: Vec<u8>,
}

impl Stream {
    /// Returns how many bytes were written, or `None` if nothing was different. Items beyond what
    /// a buffer can hold are left out.
    pub(crate) fn update<T: Pod>(
        &mut self,
        frame: &mut LayerFrame<'_>,
        items: &[T],
    ) -> Option<u64> {
        let (device, stride) = (frame.gpu.device(), size_of::<T>());
        let most = device.limits().max_buffer_size as usize;
        let bytes: &[u8] = bytemuck::cast_slice(&items[..items.len().min(most / stride)]);
        if self.contents == bytes {
            return None;
        }
        let wanted = bytes.len().next_power_of_two().clamp(4096, most) as u64;
        if self.buffer.take_if(|it| !(wanted..=wanted * 4).contains(&it.size())).is_some() {
            self.contents = Vec::new();
        }
        let buffer = self.buffer.get_or_insert_with(|| {
            buffer(device, "stream", wanted as usize, wgpu::BufferUsages::VERTEX)
        });
        let differs =
            |&at: &usize| self.contents.get(at..at + stride) != Some(&bytes[at..at + stride]);
        let starts = (0..bytes.len()).step_by(stride);
        let span = starts.clone().find(differs).zip(starts.rev().find(differs));
        let span = span.map_or(0..0, |(first, last)| first..last + stride);
        frame.write_buffer(buffer, span.start as u64, &bytes[span.clone()]);
        bytes.clone_into(&mut self.contents);
        Some(span.len() as u64)
    }

    /// With the number of items of `T` in it. `None` if there are none.
    pub(crate) fn buffer<T>(&self) -> Option<(&wgpu::Buffer, u32)> {
        let count = (self.contents.len() / size_of::<T>()) as u32;
        self.buffer.as_ref().filter(|_| count > 0).map(|buffer| (buffer, count))
    }
}

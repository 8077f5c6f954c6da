use std::ops::Range;

use bytemuck::Pod;
use modoki_gpu::{GpuError, LayerFrame};

/// A list, and a GPU buffer that is sent only the part of it that was written.
pub(crate) struct Mirrored<T> {
    label: &'static str,
    usage: wgpu::BufferUsages,
    items: Vec<T>,
    /// How many of `items` are in use. Those beyond are kept to compare against.
    len: usize,
    unsent: Option<Range<usize>>,
    buffer: Option<wgpu::Buffer>,
}

impl<T: Pod> Mirrored<T> {
    pub(crate) fn new(label: &'static str, usage: wgpu::BufferUsages) -> Self {
        Self { label, usage, items: Vec::new(), len: 0, unsent: None, buffer: None }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Starts over. Items that are pushed again as they were are not sent again.
    pub(crate) fn restart(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T) {
        if self.len < self.items.len() {
            self.set(self.len, item);
        } else {
            self.items.push(item);
            self.mark(self.len);
        }
        self.len += 1;
    }

    fn set(&mut self, index: usize, item: T) {
        if bytemuck::bytes_of(&self.items[index]) != bytemuck::bytes_of(&item) {
            self.items[index] = item;
            self.mark(index);
        }
    }

    fn mark(&mut self, index: usize) {
        let unsent = self.unsent.get_or_insert(index..index);
        *unsent = unsent.start.min(index)..unsent.end.max(index + 1);
    }

    /// Sends what was written, and says whether that took a new buffer.
    pub(crate) fn upload(&mut self, frame: &mut LayerFrame<'_>) -> Result<bool, GpuError> {
        self.items.truncate(self.len);
        let needed = size_of_val(self.items.as_slice()) as u64;
        let grow = needed > self.buffer.as_ref().map_or(0, wgpu::Buffer::size);
        if grow {
            let device = frame.gpu.device();
            let limit = device.limits().max_buffer_size;
            if needed > limit {
                return Err(GpuError::Rejected(format!(
                    "{} {} take {needed} bytes, and a buffer holds at most {limit}",
                    self.len, self.label
                )));
            }
            self.buffer = Some(device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(self.label),
                size: needed.next_power_of_two().min(limit),
                usage: self.usage | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }));
            self.unsent = Some(0..self.len);
        }
        if let (Some(buffer), Some(Range { start, end })) = (&self.buffer, self.unsent.take())
            && start < self.len
        {
            let bytes = bytemuck::cast_slice(&self.items[start..end.min(self.len)]);
            frame.write_buffer(buffer, (start * size_of::<T>()) as u64, bytes);
        }
        Ok(grow)
    }

    /// `None` until something was uploaded.
    pub(crate) fn buffer(&self) -> Option<&wgpu::Buffer> {
        self.buffer.as_ref()
    }
}

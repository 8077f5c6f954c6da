use std::ops::Range;

use bytemuck::Pod;
use modoki_gpu::__private::{GpuExt, LayerFrameExt};
use modoki_gpu::{GpuError, LayerFrame};

/// Writes are tracked for this many items together.
const BLOCK: usize = 128;
/// Sending this many bytes that have not changed costs about as much as starting another write.
const CHEAP_GAP: usize = 32 << 10;

/// A list, and a GPU buffer that is sent only the parts of it that were written.
pub(crate) struct Mirrored<T> {
    label: &'static str,
    usage: wgpu::BufferUsages,
    items: Vec<T>,
    /// How many of `items` are in use. Those beyond are kept to compare against.
    len: usize,
    /// For each block, the span of its items that the buffer lacks.
    unsent: Vec<Option<Range<u32>>>,
    buffer: Option<wgpu::Buffer>,
}

impl<T: Pod> Mirrored<T> {
    pub(crate) fn new(label: &'static str, usage: wgpu::BufferUsages) -> Self {
        Self { label, usage, items: Vec::new(), len: 0, unsent: Vec::new(), buffer: None }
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
            self.unsent.resize(self.unsent.len().max(self.len / BLOCK + 1), None);
            self.mark(self.len);
        }
        self.len += 1;
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, item: T) {
        if bytemuck::bytes_of(&self.items[index]) != bytemuck::bytes_of(&item) {
            self.items[index] = item;
            self.mark(index);
        }
    }

    #[inline]
    fn mark(&mut self, index: usize) {
        let at = index as u32;
        let unsent = self.unsent[index / BLOCK].get_or_insert(at..at);
        *unsent = unsent.start.min(at)..unsent.end.max(at + 1);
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
            self.unsent.fill(None);
            self.send(0..self.len, frame);
        }
        let mut run = 0..0;
        for block in 0..self.unsent.len() {
            let Some(span) = self.unsent[block].take() else { continue };
            let (start, end) = (span.start as usize, span.end as usize);
            if run.is_empty() || (start - run.end) * size_of::<T>() > CHEAP_GAP {
                self.send(std::mem::replace(&mut run, start..end), frame);
            }
            run.end = end;
        }
        self.send(run, frame);
        Ok(grow)
    }

    fn send(&self, Range { start, end }: Range<usize>, frame: &mut LayerFrame<'_>) {
        let end = end.min(self.len);
        if let Some(buffer) = self.buffer.as_ref().filter(|_| start < end) {
            let bytes = bytemuck::cast_slice(&self.items[start..end]);
            frame.write_buffer(buffer, (start * size_of::<T>()) as u64, bytes);
        }
    }

    /// `None` until something was uploaded.
    pub(crate) fn buffer(&self) -> Option<&wgpu::Buffer> {
        self.buffer.as_ref()
    }
}

//! What instances have too much of for their vertex attributes: joints, and driven material values.

use std::collections::BTreeMap;
use std::ops::Range;

use modoki_gpu::__private::GpuExt;
use modoki_gpu::{LayerFrame, PixelSize};

pub(crate) type Texel = [f32; 4];

/// Texels that are handed out in spans, and mirrored in a texture.
#[derive(Default)]
pub(crate) struct Heap {
    /// Whole rows.
    texels: Vec<Texel>,
    /// All from here on are unused.
    end: usize,
    /// The starts of freed spans, by their length.
    freed: BTreeMap<u32, Vec<u32>>,
    in_use: usize,
    /// For each row, the columns that the texture lacks.
    stale: Vec<Range<usize>>,
    texture: Option<wgpu::TextureView>,
}

/// The default is empty, and takes no room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: u32,
    len: u32,
}

/// There is no room for a span.
pub(super) struct HeapFull;

impl Heap {
    pub(crate) const WIDTH: usize = 1024;
    /// The height that every WebGL2 device allows.
    const MOST_ROWS: usize = 2048;

    /// Makes `span` hold `texels`, moving it if its length differs. Says whether anything changed.
    pub(super) fn store(&mut self, span: &mut Span, texels: &[Texel]) -> Result<bool, HeapFull> {
        let has_moved = span.len as usize != texels.len();
        if has_moved {
            self.free(std::mem::take(span));
            *span = self.allocate(texels.len())?;
        }
        let places = span.start as usize..span.start as usize + texels.len();
        if self.texels[places.clone()] == *texels {
            return Ok(has_moved);
        }
        self.texels[places.clone()].copy_from_slice(texels);
        for row in places.start / Self::WIDTH..places.end.div_ceil(Self::WIDTH) {
            let first = row * Self::WIDTH;
            let columns = places.start.saturating_sub(first)..(places.end - first).min(Self::WIDTH);
            let stale = &mut self.stale[row];
            *stale = match Range::is_empty(stale) {
                true => columns,
                false => stale.start.min(columns.start)..stale.end.max(columns.end),
            };
        }
        Ok(true)
    }

    fn allocate(&mut self, len: usize) -> Result<Span, HeapFull> {
        if len == 0 {
            return Ok(Span::default());
        }
        let start = match self.freed.get_mut(&(len as u32)).and_then(Vec::pop) {
            Some(start) => start,
            None if self.end + len > Self::WIDTH * Self::MOST_ROWS => return Err(HeapFull),
            None => {
                self.end += len;
                let rows = self.end.div_ceil(Self::WIDTH);
                self.texels.resize(rows * Self::WIDTH, Texel::default());
                self.stale.resize(rows, 0..Self::WIDTH);
                (self.end - len) as u32
            }
        };
        self.in_use += 1;
        Ok(Span { start, len: len as u32 })
    }

    pub(super) fn free(&mut self, span: Span) {
        if span.len == 0 {
            return;
        }
        self.freed.entry(span.len).or_default().push(span.start);
        self.in_use -= 1;
        if self.in_use == 0 {
            *self = Self::default();
        }
    }

    #[cfg(test)]
    pub(crate) fn get(&self, span: Span) -> &[Texel] {
        &self.texels[span.start as usize..][..span.len as usize]
    }

    /// The texture, with what has changed written to it.
    pub(crate) fn upload(&mut self, frame: &mut LayerFrame<'_>) -> &wgpu::TextureView {
        let rows = self.stale.len().next_power_of_two() as u32;
        self.texture.take_if(|view| view.texture().height() < rows);
        let view = self.texture.get_or_insert_with(|| {
            self.stale.fill(0..Self::WIDTH);
            let size = PixelSize::new(Self::WIDTH as u32, rows);
            let format = wgpu::TextureFormat::Rgba32Float;
            crate::textures::blank(frame.gpu.device(), "instance heap", size, format, 1)
        });
        let mut row = 0;
        for run in self.stale.chunk_by(|a, b| a.is_empty() == b.is_empty()) {
            let columns = if let [only] = run { only.clone() } else { 0..Self::WIDTH };
            if !run[0].is_empty() {
                let size = PixelSize::new(columns.len() as u32, run.len() as u32);
                let texels = &self.texels[row * Self::WIDTH + columns.start..];
                let bytes = bytemuck::cast_slice(&texels[..columns.len() * run.len()]);
                crate::textures::write(
                    frame,
                    view,
                    [columns.start as u32, row as u32],
                    size,
                    bytes,
                );
                frame.stats.instance_bytes_uploaded += bytes.len() as u64;
            }
            row += run.len();
        }
        self.stale.fill(0..0);
        view
    }
}

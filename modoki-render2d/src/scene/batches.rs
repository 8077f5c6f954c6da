use std::ops::Range;
use std::sync::Arc;

use super::instance::Instance;
use super::paths::Mesh;
use crate::buffer::Mirrored;
use crate::images::ImageId;
use crate::pipelines::Blend;

/// Neighbours in paint order that one draw call can take.
pub(crate) struct Batch {
    pub instances: Range<u32>,
    pub geometry: Geometry,
}

#[derive(Clone)]
pub(crate) enum Geometry {
    /// Shapes and glyphs need no image, and so join a batch of any.
    Sprites(Blend, Option<ImageId>),
    Path(Arc<Mesh>),
}

pub(crate) struct Batches {
    pub instances: Mirrored<Instance>,
    pub list: Vec<Batch>,
    /// Those before this one take no more instances.
    first_open: usize,
}

impl Batches {
    pub(super) fn new() -> Self {
        let instances = Mirrored::new("2D instances", wgpu::BufferUsages::VERTEX);
        Self { instances, list: Vec::new(), first_open: 0 }
    }

    pub(super) fn restart(&mut self) {
        self.instances.restart();
        self.list.clear();
        self.first_open = 0;
    }

    /// Ends the batches that were begun since the last call, and gives them.
    pub(super) fn close(&mut self) -> Range<usize> {
        std::mem::replace(&mut self.first_open, self.list.len())..self.list.len()
    }

    #[inline]
    pub(super) fn push(&mut self, instance: Instance, geometry: Geometry) {
        let at = self.instances.len() as u32;
        self.instances.push(instance);
        if let Some(last) = self.list[self.first_open..].last_mut()
            && last.geometry.take_in(&geometry)
        {
            last.instances.end = at + 1;
        } else {
            self.list.push(Batch { instances: at..at + 1, geometry });
        }
    }
}

impl Geometry {
    /// Says whether one draw call can take both, and if so becomes what that call needs.
    #[inline]
    fn take_in(&mut self, next: &Self) -> bool {
        match (self, next) {
            (Self::Sprites(blend, image), &Self::Sprites(next_blend, next_image))
                if *blend == next_blend && image.zip(next_image).is_none_or(|(a, b)| a == b) =>
            {
                *image = image.or(next_image);
                true
            }
            (Self::Path(mesh), Self::Path(next)) => Arc::ptr_eq(mesh, next),
            _ => false,
        }
    }
}

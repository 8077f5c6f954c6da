use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;

use super::instance::Instance;
use super::paths::Mesh;
use crate::buffer::Mirrored;
use crate::images::ImageId;
use crate::pipelines::{Blend, Shading};

/// Neighbours in paint order that one draw call can take.
pub(crate) struct Batch {
    pub instances: Range<u32>,
    pub geometry: Geometry,
    /// Serves all of its sprites.
    pub shading: Shading,
}

impl Batch {
    /// Says whether its draw call can take this too, and if so becomes what that call needs.
    #[inline]
    fn take_in(&mut self, instance: &Instance, geometry: &Geometry) -> bool {
        let can = self.geometry.take_in(geometry);
        if can {
            self.shading = self.shading.or(instance.shading());
        }
        can
    }
}

#[derive(Clone)]
pub(crate) enum Geometry {
    /// Shapes and glyphs need no image, and so join a batch of any.
    Sprites(Blend, Option<ImageId>),
    Path(Arc<Mesh>),
}

/// The slots that one item's instances were given. They can be filled again without moving the rest.
#[derive(Clone, Copy, Default)]
pub(super) struct Seat {
    start: u32,
    /// The slots from here to `end` are blank.
    filled_to: u32,
    end: u32,
    /// The batch that holds `start`.
    batch: u32,
}

/// Takes the instances of an item.
pub(super) trait Sink {
    fn push(&mut self, instance: Instance, geometry: Geometry);
}

pub(crate) struct Batches {
    pub instances: Mirrored<Instance>,
    pub list: Vec<Batch>,
    /// Those before this one take no more instances.
    first_open: usize,
    /// How many slots draw nothing.
    blanks: u32,
}

impl Batches {
    pub(super) fn new() -> Self {
        let instances = Mirrored::new("2D instances", wgpu::BufferUsages::VERTEX);
        Self { instances, list: Vec::new(), first_open: 0, blanks: 0 }
    }

    pub(super) fn restart(&mut self) {
        self.instances.restart();
        self.list.clear();
        (self.first_open, self.blanks) = (0, 0);
    }

    /// Ends the batches that were begun since the last call, and gives them.
    pub(super) fn close(&mut self) -> Range<usize> {
        std::mem::replace(&mut self.first_open, self.list.len())..self.list.len()
    }

    /// Adds an item at the end.
    #[inline]
    pub(super) fn seat(&mut self, emit: impl FnOnce(&mut Self)) -> Seat {
        let (start, known) = (self.instances.len() as u32, self.list.len());
        emit(self);
        let has_joined = self.list[..known].last().is_some_and(|last| last.instances.end > start);
        let (end, batch) = (self.instances.len() as u32, known as u32 - u32::from(has_joined));
        Seat { start, filled_to: end, end, batch }
    }

    /// Gives the last item, which is made of sprites, room to grow by a quarter.
    pub(super) fn widen(&mut self, seat: &mut Seat) {
        let spare = (seat.end - seat.start) / 4;
        if let Some(last) = self.list.last_mut() {
            (0..spare).for_each(|_| self.instances.push(Instance::zeroed()));
            last.instances.end += spare;
            seat.end += spare;
            self.blanks += spare;
        }
    }

    /// Puts an item in its seat again, and says whether it fits. If not, only a restart will do.
    #[inline]
    pub(super) fn refill(&mut self, seat: &mut Seat, emit: impl FnOnce(&mut Refill<'_>)) -> bool {
        let (next, end, batch) = (seat.start, seat.end, seat.batch as usize);
        let mut refill = Refill { batches: self, next, end, batch, fits: true };
        emit(&mut refill);
        let Refill { next, fits, .. } = refill;
        let was_filled_to = std::mem::replace(&mut seat.filled_to, next);
        if next == was_filled_to || !fits {
            return fits;
        }
        (next..was_filled_to).for_each(|at| self.instances.set(at as usize, Instance::zeroed()));
        self.blanks = self.blanks + was_filled_to - next;
        // A blank still costs the GPU its vertices, and a path's would keep its mesh alive.
        matches!(self.list[batch].geometry, Geometry::Sprites(..))
            && self.blanks as usize * 2 <= self.instances.len()
    }
}

impl Sink for Batches {
    #[inline]
    fn push(&mut self, instance: Instance, geometry: Geometry) {
        let at = self.instances.len() as u32;
        self.instances.push(instance);
        if let Some(last) = self.list[self.first_open..].last_mut()
            && last.take_in(&instance, &geometry)
        {
            last.instances.end = at + 1;
        } else {
            self.list.push(Batch { instances: at..at + 1, geometry, shading: instance.shading() });
        }
    }
}

/// Writes over a [`Seat`].
pub(super) struct Refill<'a> {
    batches: &'a mut Batches,
    next: u32,
    end: u32,
    batch: usize,
    fits: bool,
}

impl Sink for Refill<'_> {
    #[inline]
    fn push(&mut self, instance: Instance, geometry: Geometry) {
        self.fits &= self.next < self.end;
        if self.fits {
            let Batches { instances, list, .. } = self.batches;
            self.batch += usize::from(self.next == list[self.batch].instances.end);
            self.fits = list[self.batch].take_in(&instance, &geometry);
            instances.set(self.next as usize, instance);
            self.next += 1;
        }
    }
}

impl Geometry {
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

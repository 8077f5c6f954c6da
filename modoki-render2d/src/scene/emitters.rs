//! Makes the instances of an item of any kind.

use glam::DAffine2;
use modoki_ecs::{Entity, World};
use modoki_gpu::Gpu;
use modoki_paint::__private::{ColliderPath, DrawKind};
use modoki_paint::Path2D;

use super::batches::Sink;
use super::paths::Paths;
use super::region::Region;
use super::sprites::Sprites;
use crate::atlas::{Atlas, Full};

pub(crate) struct Emitters {
    pub paths: Paths<Path2D>,
    pub collider_paths: Paths<ColliderPath>,
    pub(super) sprites: Sprites,
    #[cfg(feature = "particles")]
    pub(super) particles: super::particles::Particles,
}

impl Emitters {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            paths: Paths::new(gpu),
            collider_paths: Paths::new(gpu),
            sprites: Sprites::default(),
            #[cfg(feature = "particles")]
            particles: Default::default(),
        }
    }

    #[inline]
    pub(super) fn emit(
        &mut self,
        world: &World,
        (entity, kind): (Entity, DrawKind),
        (pose, region): (&DAffine2, &Region),
        atlas: &mut Atlas,
        sink: &mut impl Sink,
    ) -> Result<(), Full> {
        match kind {
            DrawKind::Sprite => {
                self.sprites.emit(entity, pose, region, sink);
                self.collider_paths.emit(world, entity, pose, region, sink);
            }
            DrawKind::Path => _ = self.paths.emit(world, entity, pose, region, sink),
            DrawKind::Text => super::text::emit(world, entity, pose, region, atlas, sink)?,
            DrawKind::Guest => {
                #[cfg(feature = "particles")]
                self.particles.emit(world, entity, pose, region, sink);
            }
        }
        Ok(())
    }
}

//! Each `Renderable2D`, as far as it can be worked out without its pose.

use glam::DAffine2;
use modoki_assets::Assets;
use modoki_ecs::{Changed, Entity, EntityMap, Tick, World};
use modoki_paint::__private::{Ink, LoadedImage, LocalBox, Tiling};
use modoki_paint::{BlendMode, Renderable2D, Sprite};

use super::batches::{Geometry, Sink};
use super::instance::{Instance, Kind, Tile};
use super::region::Region;
use crate::images::{ImageId, Images};
use crate::pipelines::Blend;
use crate::pixels::{corners, rgba};

struct Look {
    tile: Tile,
    /// Boxed, since most sprites have none and all may be walked in a frame.
    tiling: Option<Box<Tiling>>,
    image: Option<ImageId>,
    blend: Blend,
}

#[derive(Default)]
pub(super) struct Sprites {
    looks: EntityMap<Look>,
}

impl Sprites {
    /// Takes in those written since a tick, or else all, and adds them to `edited`.
    pub(super) fn refresh(
        &mut self,
        world: &World,
        since: Option<Tick>,
        images: &mut Images,
        edited: &mut Vec<Entity>,
    ) {
        let assets = world.resource::<Assets>();
        let take_in = |(entity, renderable): (Entity, &Renderable2D)| {
            edited.push(entity);
            match Look::of(renderable, assets, images) {
                Some(look) => self.looks.insert(entity, look),
                None => self.looks.remove(entity),
            };
        };
        match since {
            Some(tick) => {
                let written =
                    world.query_filtered::<(Entity, &Renderable2D), Changed<Renderable2D>>();
                written.since(tick).into_iter().for_each(take_in);
            }
            None => world.query::<(Entity, &Renderable2D)>().into_iter().for_each(take_in),
        }
    }

    #[inline]
    pub(super) fn emit(
        &self,
        entity: Entity,
        pose: &DAffine2,
        region: &Region,
        sink: &mut impl Sink,
    ) {
        let Some(Look { tile, tiling, image, blend }) = self.looks.get(entity) else { return };
        if !region.may_show(pose, tile.local.center.abs() + tile.local.half_size.abs()) {
            return;
        }
        let mut push = |tile: &Tile| {
            if let Some(instance) = Instance::sprite(tile, pose, region.origin) {
                sink.push(instance, Geometry::Sprites(*blend, *image));
            }
        };
        let Some(tiling) = tiling else { return push(tile) };
        for (local, area) in tiling.pieces() {
            if region.may_show_part(pose, local.center, local.half_size.abs()) {
                push(&Tile { local, area: corners(area), ..*tile });
            }
        }
    }
}

impl Look {
    fn of(renderable: &Renderable2D, assets: Option<&Assets>, images: &mut Images) -> Option<Self> {
        let (kind, image) = match &renderable.sprite {
            Sprite::Square => (Kind::Square, None),
            Sprite::Triangle => (Kind::Triangle, None),
            Sprite::Unset | Sprite::Circle => (Kind::Ellipse, None),
            Sprite::Image(sprite) => (Kind::Image, Some(LoadedImage::find(assets?, sprite)?)),
            // A collider's shape is drawn as a path.
            _ => return None,
        };
        let tile = Tile {
            local: LocalBox::of(renderable, image.map(|image| image.size)),
            kind,
            area: image.map_or([0.0; 4], |image| corners(image.area)),
            color: rgba(Ink::new(renderable.color, renderable.opacity)),
            adds: renderable.blend_mode == BlendMode::Add,
        };
        let tiling = image.and_then(|it| Tiling::new(tile.local, &it, renderable.tile_scale));
        let image = image
            .zip(assets)
            .map(|(image, assets)| images.id_of(image.reference, image.texture, assets));
        (tile.color[3] > 0).then(|| Self {
            tile,
            tiling: tiling.map(Box::new),
            image,
            blend: renderable.blend_mode.into(),
        })
    }
}

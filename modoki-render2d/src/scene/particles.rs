//! Each particle of a 2D emitter is a sprite, at its emitter's place in the paint order.

use std::sync::LazyLock;

use glam::{DAffine2, DMat2, DVec2, Vec3, Vec4};
use modoki_assets::{Assets, Texture};
use modoki_ecs::__private::encode_srgb;
use modoki_ecs::{AssetRef, Entity, World};
use modoki_paint::__private::LocalBox;
use modoki_particles::__private::{Cloud, Shown, Stamp, shown};
use modoki_particles::{ParticleBlend, ParticleSpace};

use super::batches::{Geometry, Sink};
use super::instance::{Instance, Kind, Tile};
use super::region::Region;
use crate::images::{ImageId, Images};
use crate::pipelines::Blend;

#[derive(Default)]
pub(super) struct Particles {
    /// The emitters, each with its `order_in_layer`.
    guests: Vec<(Entity, i32)>,
    /// Of this frame, and of the one before.
    stamps: [Vec<Stamp>; 2],
    /// The textures that the emitters use.
    images: Vec<(AssetRef<Texture>, ImageId)>,
    assets_revision: u64,
    tick_fraction: f64,
}

impl Particles {
    /// Says whether any particle looks different from the last frame.
    pub(super) fn refresh(
        &mut self,
        world: &World,
        images: &mut Images,
        tick_fraction: f64,
    ) -> bool {
        let assets = world.resource::<Assets>();
        self.tick_fraction = tick_fraction;
        self.guests.clear();
        self.images.clear();
        self.stamps.swap(0, 1);
        self.stamps[0].clear();
        for emitter in shown(world, assets, ParticleSpace::TwoD) {
            self.guests.push((emitter.entity, emitter.order()));
            self.stamps[0].extend(emitter.stamp(tick_fraction));
            for asset in emitter.looks(assets).map(|look| &look.texture) {
                if let Some(assets) = assets
                    && let Some(texture) = assets.get(asset)
                    && self.image(asset).is_none()
                {
                    self.images.push((asset.clone(), images.id_of(asset, texture, assets)));
                }
            }
        }
        let revision = assets.map_or(0, Assets::revision);
        (std::mem::replace(&mut self.assets_revision, revision) != revision
            && !self.images.is_empty())
            || self.stamps[0] != self.stamps[1]
    }

    pub(super) fn guests(&self) -> &[(Entity, i32)] {
        &self.guests
    }

    fn image(&self, asset: &AssetRef<Texture>) -> Option<ImageId> {
        self.images.iter().find(|(own, _)| own == asset).map(|&(_, id)| id)
    }

    pub(super) fn emit(
        &self,
        world: &World,
        entity: Entity,
        pose: &DAffine2,
        region: &Region,
        sink: &mut impl Sink,
    ) {
        let Some(emitter) = world.get(entity).and_then(|it| Shown::new(entity, it, None)) else {
            return;
        };
        let space = emitter.origin().map_or(*pose, |at| DAffine2::from_translation(at.truncate()));
        for cloud in emitter.clouds(self.tick_fraction) {
            let (texture, image) = (&cloud.look().texture, self.image(&cloud.look().texture));
            if texture.is_none() || image.is_some() {
                emit_cloud(cloud, image, &space, region, sink);
            }
        }
    }
}

fn emit_cloud(
    cloud: Cloud<'_>,
    image: Option<ImageId>,
    space: &DAffine2,
    region: &Region,
    sink: &mut impl Sink,
) {
    let look = cloud.look();
    let blend = match look.blend {
        ParticleBlend::Multiply => Blend::Multiply,
        ParticleBlend::Screen => Blend::Screen,
        _ => Blend::Over,
    };
    let adds = look.blend == ParticleBlend::Add;
    let mut push = |position: Vec3, x_axis: DVec2, tile: Tile| {
        let axes = DMat2::from_cols(x_axis, x_axis.perp());
        let pose = *space * DAffine2::from_mat2_translation(axes, position.truncate().into());
        if region.may_show(&pose, tile.local.center.abs() + tile.local.half_size)
            && let Some(instance) = Instance::sprite(&tile, &pose, region.origin)
        {
            sink.push(instance, Geometry::Sprites(blend, image));
        }
    };

    for streak in cloud.streaks() {
        let along = (streak.to - streak.from).truncate().as_dvec2();
        let half_size = DVec2::new(along.length(), streak.width.into()) / 2.0;
        let local = LocalBox { center: DVec2::X * half_size.x, half_size };
        let tile =
            Tile { local, kind: Kind::Ribbon, area: [0.0; 4], color: encoded(streak.color), adds };
        push(streak.from, along.normalize_or_zero(), tile);
    }
    let local = LocalBox {
        center: cloud.anchor_to_middle(-1.0).into(),
        half_size: DVec2::new(look.aspect.into(), 1.0) / 2.0,
    };
    let kind = if image.is_some() { Kind::Image } else { Kind::SoftDot };
    for particle in cloud.particles() {
        let mut x_axis = DVec2::from_angle(particle.angle.into()) * f64::from(particle.size);
        if look.align_to_velocity {
            x_axis = x_axis.rotate(particle.velocity.truncate().as_dvec2().normalize_or(DVec2::X));
        }
        let (area, color) = (particle.area.into(), encoded(particle.color));
        push(particle.position, x_axis, Tile { local, kind, area, color, adds });
    }
}

/// From linear light to the sRGB that 2D blends in.
#[inline]
fn encoded(color: Vec4) -> [u8; 4] {
    const STEPS: usize = 4095;
    static TABLE: LazyLock<[u8; STEPS + 1]> = LazyLock::new(|| {
        std::array::from_fn(|step| (encode_srgb(step as f32 / STEPS as f32) * 255.0).round() as u8)
    });
    let channel = |light: f32| TABLE[((light * STEPS as f32 + 0.5) as usize).min(STEPS)];
    [channel(color.x), channel(color.y), channel(color.z), (color.w * 255.0 + 0.5) as u8]
}

//! The particles of all 3D emitters as instances, in the order that they are drawn.

use std::f32::consts::TAU;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, DAffine3, DQuat, DVec3, Quat, Vec2, Vec3, Vec4};
use modoki_assets::Texture;
use modoki_ecs::{AssetRef, Entity};
use modoki_model::{Projection, View3D};
use modoki_particles::__private::{Cloud, Particle, Shown, Stamp, shown, size_scale};
use modoki_particles::{ParticleBlend, ParticleLook, ParticleMesh, ParticleMode, ParticleSpace};

use crate::stage::Stage;

/// Matches `Instance` in particles.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    center: [f32; 3],
    x_axis: [f32; 3],
    y_axis: [f32; 3],
    color: [f32; 4],
    area: [u16; 4],
    softness: f32,
    style: u32,
}

/// What fills a quad. The numbers are the shader's.
#[derive(Clone, Copy)]
enum Style {
    Image = 0,
    SoftDot = 1,
    Ribbon = 2,
}

const ADDS: u32 = 256;

impl Instance {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            8 => Float32x3, 9 => Float32x3, 10 => Float32x3, 11 => Float32x4, 12 => Unorm16x4,
            13 => Float32, 14 => Uint32,
        ],
    };

    #[inline]
    fn new([center, x_axis, y_axis]: [Vec3; 3], color: Vec4, style: u32) -> Self {
        let [center, x_axis, y_axis] = [center.into(), x_axis.into(), y_axis.into()];
        Self { center, x_axis, y_axis, color: color.into(), style, ..Self::zeroed() }
    }
}

/// What one draw call draws.
#[derive(Clone, PartialEq)]
pub(super) enum Body {
    Quads(AssetRef<Texture>),
    Solids { mesh: ParticleMesh, is_lit: bool },
}

impl Body {
    pub(super) fn of(look: &ParticleLook) -> Self {
        match look.mode {
            ParticleMode::Mesh => Self::Solids { mesh: look.mesh_primitive, is_lit: look.mesh_lit },
            _ => Self::Quads(look.texture.clone()),
        }
    }
}

/// An emitter that has particles.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    entity: Entity,
    stamp: Stamp,
    order: i32,
    /// From the floating origin.
    position: Vec3,
    space: Affine3A,
}

/// The camera, as far as the instances depend on it.
#[derive(Clone, Copy, PartialEq)]
struct Eye {
    /// `None` if its rays are parallel.
    position: Option<Vec3>,
    rotation: Quat,
    knows_depth: bool,
}

#[derive(Default)]
pub(super) struct Instances {
    pub(super) list: Vec<Instance>,
    pub(super) batches: Vec<(Body, Range<u32>)>,
    /// Of this frame, and of the one before.
    sources: [Vec<Source>; 2],
    eye: Option<Eye>,
}

impl Instances {
    /// Makes them again if anything has changed, and says whether it has.
    pub(super) fn update(
        &mut self,
        stage: &Stage<'_>,
        view: &View3D,
        origin: DVec3,
        knows_depth: bool,
    ) -> bool {
        let is_parallel = view.camera.projection == Projection::Orthographic;
        let eye = Eye {
            position: (!is_parallel).then(|| (view.position - origin).as_vec3()),
            rotation: DQuat::as_quat(view.rotation),
            knows_depth,
        };
        self.sources.swap(0, 1);
        let [sources, last] = &mut self.sources;
        sources.clear();
        let emitters = shown(stage.world, stage.assets, ParticleSpace::ThreeD);
        sources.extend(emitters.filter_map(|emitter| {
            let (stamp, pose) =
                (emitter.stamp(stage.tick_fraction)?, stage.poses.get(emitter.entity)?);
            let mut space = emitter.origin().map_or(pose, DAffine3::from_translation);
            space.translation -= origin;
            Some(Source {
                entity: emitter.entity,
                stamp,
                order: emitter.order(),
                position: (pose.translation - origin).as_vec3(),
                space: space.as_affine3a(),
            })
        }));
        let nearness = |source: &Source| source.position.dot(eye.rotation * Vec3::Z);
        sources.sort_unstable_by(|a, b| {
            let by_depth = nearness(a).total_cmp(&nearness(b));
            a.order.cmp(&b.order).then(by_depth).then(a.entity.id().cmp(&b.entity.id()))
        });
        let has_eye_moved = self.eye.replace(eye) != Some(eye);
        if sources == last && (sources.is_empty() || !has_eye_moved) {
            return false;
        }

        self.list.clear();
        self.batches.clear();
        for at in 0..self.sources[0].len() {
            let Source { entity, space, .. } = self.sources[0][at];
            let emitter = stage.world.get(entity).and_then(|it| Shown::new(entity, it, None));
            for cloud in emitter.into_iter().flat_map(|it| it.clouds(stage.tick_fraction)) {
                self.add_cloud(cloud, &space, &eye);
            }
        }
        true
    }

    fn add_cloud(&mut self, cloud: Cloud<'_>, space: &Affine3A, eye: &Eye) {
        let (look, scale) = (cloud.look(), size_scale(&space.matrix3.into()));
        let adds = if look.blend == ParticleBlend::Add { ADDS } else { 0 };
        let [right, up, back] = Vec3::AXES.map(|axis| eye.rotation * axis);
        let body = Body::of(look);

        let ribbons = cloud.streaks().map(|streak| {
            let [from, to] = [streak.from, streak.to].map(|end| space.transform_point3(end));
            let to_eye = eye.position.map_or(back, |eye| eye - from);
            let side = to_eye.cross(to - from).normalize_or_zero() * (streak.width * scale);
            Instance::new(
                [from.midpoint(to), to - from, side],
                streak.color,
                Style::Ribbon as u32 | adds,
            )
        });
        self.add_batch(Body::Quads(look.texture.clone()), ribbons, None);

        // Light adds up in any order.
        let sorted_along = (adds == 0).then_some(back);
        if let Body::Solids { .. } = body {
            let solid = |particle: Particle| {
                let turn = Quat::from_axis_angle(tumbling_axis(particle.variation), particle.angle);
                let [x, y] = [Vec3::X, Vec3::Y]
                    .map(|axis| space.transform_vector3(turn * axis * particle.size));
                Instance::new(
                    [space.transform_point3(particle.position), x, y],
                    particle.color,
                    adds,
                )
            };
            return self.add_batch(body, cloud.particles().map(solid), sorted_along);
        }
        let style = if look.texture.is_none() { Style::SoftDot } else { Style::Image };
        let (middle, is_soft) =
            (cloud.anchor_to_middle(1.0), look.soft_particles && eye.knows_depth);
        let quad = |particle: Particle| {
            let size = particle.size * scale;
            let turn = Vec2::from_angle(particle.angle) * size;
            let (x, y) = (right * turn.x + up * turn.y, up * turn.x - right * turn.y);
            let center = space.transform_point3(particle.position) + x * middle.x + y * middle.y;
            Instance {
                area: particle
                    .area
                    .to_array()
                    .map(|edge| (edge * f32::from(u16::MAX) + 0.5) as u16),
                softness: if is_soft { size / 2.0 } else { 0.0 },
                ..Instance::new([center, x * look.aspect, y], particle.color, style as u32 | adds)
            }
        };
        self.add_batch(body, cloud.particles().map(quad), sorted_along);
    }

    fn add_batch(
        &mut self,
        body: Body,
        instances: impl Iterator<Item = Instance>,
        sorted_along: Option<Vec3>,
    ) {
        let start = self.list.len();
        self.list.extend(instances);
        if let Some(back) = sorted_along {
            // Stable, so that particles in one plane keep their order by age.
            let nearness = |instance: &Instance| back.dot(instance.center.into());
            self.list[start..].sort_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        }
        let added = start as u32..self.list.len() as u32;
        match self.batches.last_mut() {
            _ if added.is_empty() => {}
            Some((last, range)) if *last == body => range.end = added.end,
            _ => self.batches.push((body, added)),
        }
    }
}

/// Spreads numbers below 1 evenly over all directions.
fn tumbling_axis(variation: f32) -> Vec3 {
    let z = variation * 2.0 - 1.0;
    (Vec2::from_angle((variation * 997.0).fract() * TAU) * (1.0 - z * z).sqrt()).extend(z)
}

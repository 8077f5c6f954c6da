//! Chooses the lights for a view, and packs them for the shader.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use modoki_ecs::{Active, Entity};
use modoki_model::{Light, LightType, View3D};

use crate::culling::Frustum;
use crate::shadows::MAX_SHADOWS;
use crate::stage::Stage;

/// Point and spot lights.
const MAX_LOCAL: usize = 64;
/// Ambient and directional lights.
const MAX_GLOBAL: usize = 16;
pub(crate) const MAX_LIGHTS: usize = MAX_LOCAL + MAX_GLOBAL;

/// Matches `Light` in lights.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LightData {
    position: [f32; 3],
    inverse_range: f32,
    direction: [f32; 3],
    kind: u32,
    color: [f32; 3],
    layers: u32,
    cone_scale: f32,
    cone_offset: f32,
    shadow: u32,
    padding: u32,
}

/// A light that reaches the view.
pub(crate) struct PlacedLight {
    entity: Entity,
    /// Sanitized. `cast_shadow` is set only if it gets a shadow map.
    pub(crate) light: Light,
    pub(crate) position: DVec3,
    pub(crate) direction: DVec3,
    /// Its irradiance at the camera, were it pointing there.
    strength: f64,
}

#[derive(Default)]
pub(crate) struct Lights {
    placed: Vec<PlacedLight>,
    data: Vec<LightData>,
    /// Whether any light casts shadows, in view or not.
    pub(crate) any_casts: bool,
}

impl Lights {
    pub(crate) fn gather(&mut self, stage: &Stage<'_>, view: &View3D, aspect: f64, shadows: bool) {
        let frustum = Frustum::new(view.clip_from_world(aspect, view.position));
        self.placed.clear();
        self.any_casts = false;
        for (entity, light) in stage.world.query_filtered::<(Entity, &Light), Active>() {
            let light = light.sanitized();
            self.any_casts |= shadows && light.cast_shadow;
            let (position, rotation) = stage.placement(entity);
            let mut strength = luminance(&light);
            if is_local(&light) {
                let offset = position - view.position;
                if light.distance > 0.0 && !frustum.touches_sphere(offset, light.distance) {
                    continue;
                }
                strength /= offset.length_squared().max(1.0);
            }
            // Below this a light shows on nothing, and its position may not fit an `f32`.
            if strength > 1e-20 {
                let direction = light.direction(position, rotation);
                self.placed.push(PlacedLight { entity, light, position, direction, strength });
            }
        }
        self.keep_strongest(if shadows { MAX_SHADOWS } else { 0 });
    }

    fn keep_strongest(&mut self, mut shadows_left: usize) {
        self.placed.sort_unstable_by(|a, b| {
            (is_local(&a.light).cmp(&is_local(&b.light)))
                .then(b.strength.total_cmp(&a.strength))
                .then(a.entity.cmp(&b.entity))
        });
        let globals = self.placed.partition_point(|placed| !is_local(&placed.light));
        self.placed.truncate(globals + MAX_LOCAL);
        self.placed.drain(globals.min(MAX_GLOBAL)..globals);
        for PlacedLight { light, .. } in &mut self.placed {
            let able = matches!(light.light_type, LightType::Directional | LightType::Spot);
            light.cast_shadow &= able && shadows_left > 0;
            shadows_left -= usize::from(light.cast_shadow);
        }
        // In a fixed order the same lights are the same bytes, wherever the camera goes.
        self.placed.sort_unstable_by_key(|placed| placed.entity);
    }

    /// The lights that get a shadow map, in the order that [`pack`](Self::pack) numbers them.
    pub(crate) fn casters(&self) -> impl Iterator<Item = &PlacedLight> + Clone {
        self.placed.iter().filter(|placed| placed.light.cast_shadow)
    }

    pub(crate) fn pack(&mut self, origin: DVec3) -> &[LightData] {
        let mut shadows = 0..;
        self.data.clear();
        self.data.extend(self.placed.iter().map(|placed| {
            let shadow = placed.light.cast_shadow.then(|| shadows.next()).flatten();
            placed.pack(origin, shadow)
        }));
        &self.data
    }
}

impl PlacedLight {
    fn pack(&self, origin: DVec3, shadow: Option<u32>) -> LightData {
        let light = &self.light;
        let (cone_scale, cone_offset) = match light.light_type {
            LightType::Spot => {
                let (edge, core) =
                    (light.angle.cos(), (light.angle * (1.0 - light.penumbra)).cos());
                let scale = 1.0 / (core - edge).max(1e-5);
                (scale, -edge * scale)
            }
            _ => (0.0, 1.0),
        };
        let position = if is_local(light) { self.position - origin } else { DVec3::ZERO };
        let inverse_range = if light.distance > 0.0 { 1.0 / light.distance.max(1e-6) } else { 0.0 };
        LightData {
            position: position.as_vec3().to_array(),
            inverse_range: inverse_range as f32,
            direction: self.direction.as_vec3().to_array(),
            kind: match light.light_type {
                LightType::Ambient => 0,
                LightType::Directional => 1,
                _ => 2,
            },
            color: light.color.to_linear().map(|channel| channel * light.intensity as f32),
            layers: light.rendering_layer_mask.bits(),
            cone_scale: cone_scale as f32,
            cone_offset: cone_offset as f32,
            shadow: shadow.unwrap_or(u32::MAX),
            padding: 0,
        }
    }
}

fn is_local(light: &Light) -> bool {
    matches!(light.light_type, LightType::Point | LightType::Spot)
}

fn luminance(light: &Light) -> f64 {
    let rec709 = Vec3::new(0.2126, 0.7152, 0.0722);
    f64::from(rec709.dot(light.color.to_linear().into())) * light.intensity
}

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec3};
use modoki_ecs::{Color, Component, EntityRef, FieldValue, Setters};

use crate::LayerMask;
use crate::repair::{Fixer, HUGE, Repair};

/// A source of light. It shines along its -Z, or at its target when that is set.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "3D")]
#[non_exhaustive]
pub struct Light {
    /// How the light spreads.
    pub light_type: LightType,
    /// Its colour.
    pub color: Color,
    /// Irradiance for ambient and directional lights; candela for point and spot lights.
    pub intensity: f64,
    /// The world point to shine at. All zeros means none.
    #[field(parts(x = "targetX", y = "targetY", z = "targetZ"))]
    pub target: DVec3,
    /// How far a point or spot light reaches. 0 is no limit.
    pub distance: f64,
    /// Half the opening of a spot light's cone.
    #[field(angle, group = "Spot")]
    pub angle: f64,
    /// The share of the cone, from its edge, over which the light fades.
    #[field(range = 0.0..=1.0, group = "Spot")]
    pub penumbra: f64,
    /// Whether a directional or spot light casts shadows.
    #[field(group = "Shadow")]
    pub cast_shadow: bool,
    /// Texels along a side of the shadow map.
    #[field(group = "Shadow")]
    pub shadow_map_size: u32,
    /// Half the width of the box in which a directional light casts shadows.
    #[field(group = "Shadow")]
    pub shadow_camera_size: f64,
    /// Added to a surface's depth in the shadow map. Below zero it moves shadows away.
    #[field(group = "Shadow")]
    pub shadow_bias: f64,
    /// How far a surface is lifted along its normal before it is tested for shadow.
    #[field(group = "Shadow")]
    pub shadow_normal_bias: f64,
    /// The radius of the blur on a shadow's edge, in texels.
    #[field(group = "Shadow")]
    pub shadow_radius: f64,
    /// Has no effect.
    #[field(group = "Shadow")]
    pub show_shadow_frustum: bool,
    /// Whether a directional light's shadow box follows the view. If not, it starts at the light.
    #[field(group = "Shadow")]
    pub shadow_follow_camera: bool,
    /// An entity for the shadow box to follow in place of the view.
    #[field(group = "Shadow")]
    pub shadow_follow_target: EntityRef,
    /// The light falls on what shares a bit with this mask.
    pub rendering_layer_mask: LayerMask,
}

/// How a [`Light`] spreads.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LightType {
    /// Evenly from all sides.
    Ambient,
    /// In parallel rays, like the sun.
    #[default]
    Directional,
    /// From a point, in all directions.
    Point,
    /// From a point, in a cone.
    Spot,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            light_type: LightType::Directional,
            color: Color::WHITE,
            intensity: 1.0,
            target: DVec3::ZERO,
            distance: 0.0,
            angle: 0.5,
            penumbra: 0.0,
            cast_shadow: false,
            shadow_map_size: 2048,
            shadow_camera_size: 16.0,
            shadow_bias: -0.0003,
            shadow_normal_bias: 0.008,
            shadow_radius: 4.0,
            show_shadow_frustum: false,
            shadow_follow_camera: true,
            shadow_follow_target: EntityRef::NONE,
            rendering_layer_mask: LayerMask::default(),
        }
    }
}

impl Light {
    /// White light from all sides. 0.5 is typical.
    pub fn ambient(intensity: f64) -> Self {
        Self { light_type: LightType::Ambient, intensity, ..Self::default() }
    }

    /// A white sun. 1 to 3 is typical.
    pub fn directional(intensity: f64) -> Self {
        Self { light_type: LightType::Directional, intensity, ..Self::default() }
    }

    /// A white lamp. 10 candela lights a room.
    pub fn point(candela: f64) -> Self {
        Self { light_type: LightType::Point, intensity: candela, ..Self::default() }
    }

    /// A white spot light. 100 candela is typical.
    pub fn spot(candela: f64) -> Self {
        Self { light_type: LightType::Spot, intensity: candela, ..Self::default() }
    }

    /// The light as it is drawn with: numbers that make no sense are replaced.
    pub fn sanitized(&self) -> Self {
        self.repair_quietly()
    }

    /// The unit direction in which the light shines, given its world position and
    /// [`facing`](crate::facing).
    pub fn direction(&self, position: DVec3, facing: DQuat) -> DVec3 {
        let aim = (self.target != DVec3::ZERO).then(|| self.target - position);
        aim.and_then(DVec3::try_normalize).unwrap_or(facing * DVec3::NEG_Z)
    }
}

impl Repair for Light {
    const NAME: &str = "Light";

    fn repair(&self, fix: &mut Fixer<'_>) -> Self {
        let default = Self::default();
        let mut light = self.clone();
        light.intensity = fix.clamp("intensity", self.intensity, 0.0..=HUGE, default.intensity);
        light.distance = fix.or_default("distance", self.distance, 0.0..=HUGE, default.distance);
        if !self.target.is_finite() {
            fix.report(format_args!("targetX, targetY and targetZ must be finite; none is used"));
            light.target = default.target;
        }
        if self.light_type == LightType::Spot {
            light.angle = fix.clamp("angle", self.angle, 0.0..=FRAC_PI_2, default.angle);
            light.penumbra = fix.clamp("penumbra", self.penumbra, 0.0..=1.0, default.penumbra);
        }
        if self.cast_shadow {
            light.repair_shadow(fix, &default);
        }
        light
    }
}

impl Light {
    fn repair_shadow(&mut self, fix: &mut Fixer<'_>, default: &Self) {
        let (texels, usual) = (self.shadow_map_size.into(), default.shadow_map_size.into());
        self.shadow_map_size = match self.shadow_map_size {
            0 => fix.or_default("shadowMapSize", texels, 16.0..=8192.0, usual),
            _ => fix.clamp("shadowMapSize", texels, 16.0..=8192.0, usual),
        } as u32;
        for (field, value, range, default) in [
            (
                "shadowCameraSize",
                &mut self.shadow_camera_size,
                1e-3..=1e6,
                default.shadow_camera_size,
            ),
            ("shadowBias", &mut self.shadow_bias, -1.0..=1.0, default.shadow_bias),
            (
                "shadowNormalBias",
                &mut self.shadow_normal_bias,
                -1e3..=1e3,
                default.shadow_normal_bias,
            ),
            ("shadowRadius", &mut self.shadow_radius, 0.0..=64.0, default.shadow_radius),
        ] {
            *value = fix.or_default(field, *value, range, default);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_wins_over_the_rotation_unless_the_light_stands_on_it() {
        let (position, down) = (DVec3::new(0.0, 3.0, 0.0), DQuat::from_rotation_x(-FRAC_PI_2));
        let aim = |target| Light::default().with_target(target).direction(position, down);
        assert!(aim(DVec3::ZERO).abs_diff_eq(DVec3::NEG_Y, 1e-12));
        assert_eq!(aim(DVec3::new(7.0, 3.0, 0.0)), DVec3::X);
        assert!(aim(position).abs_diff_eq(DVec3::NEG_Y, 1e-12));
    }

    #[test]
    fn shadow_map_sizes_are_brought_into_range() {
        let sun = Light::default().with_cast_shadow(true);
        for (asked, used) in [(0, 2048), (1, 16), (1000, 1000), (u32::MAX, 8192)] {
            assert_eq!(sun.clone().with_shadow_map_size(asked).sanitized().shadow_map_size, used);
        }
    }
}

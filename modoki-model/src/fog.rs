use modoki_ecs::{Active, Color, Component, Entity, FieldValue, Setters, World};

use crate::repair::{Fixer, HUGE, Repair};

/// Fades meshes into a colour with their depth in the view. It leaves the background alone.
#[derive(Component, Setters, Clone, Copy, Debug, PartialEq)]
#[component(category = "3D")]
#[non_exhaustive]
pub struct Fog {
    /// Whether it is used. Of several, the first in the hierarchy is.
    pub enabled: bool,
    /// How it thickens.
    pub mode: FogMode,
    /// What distant things fade to.
    pub color: Color,
    /// The depth at which linear fog begins.
    #[field(range = 0.0..)]
    pub near: f64,
    /// The depth at which linear fog hides everything.
    #[field(range = 0.0..)]
    pub far: f64,
    /// How thick exponential and height fog are.
    #[field(range = 0.0..=1.0, step = 0.001)]
    pub density: f64,
    /// The world Y below which height fog gathers.
    pub height: f64,
}

/// How [`Fog`] thickens.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FogMode {
    /// Eases from none at `near` to full at `far`.
    #[default]
    Linear,
    /// 1 − exp(−(density × depth)²).
    Exponential,
    /// Exponential, with the density times the distance below `height`.
    Height,
}

impl Default for Fog {
    fn default() -> Self {
        Self {
            enabled: false,
            mode: FogMode::Linear,
            color: Color::rgb(0xa8b4c0),
            near: 10.0,
            far: 100.0,
            density: 0.02,
            height: 10.0,
        }
    }
}

impl Fog {
    /// Enabled fog that eases in from `near` to `far`.
    pub fn linear(near: f64, far: f64) -> Self {
        Self { enabled: true, near, far, ..Self::default() }
    }

    /// Enabled exponential fog.
    pub fn exponential(density: f64) -> Self {
        Self { enabled: true, mode: FogMode::Exponential, density, ..Self::default() }
    }

    /// Enabled fog that gathers below the world Y `height`.
    pub fn below(height: f64, density: f64) -> Self {
        Self { mode: FogMode::Height, height, ..Self::exponential(density) }
    }

    /// The world's fog as it is drawn: numbers that make no sense are replaced.
    pub fn of(world: &World) -> Option<Self> {
        let all = world.query_filtered::<(Entity, &Self), Active>();
        let enabled = all.into_iter().filter(|(_, fog)| fog.enabled);
        enabled
            .min_by(|a, b| world.hierarchy().compare(a.0, b.0))
            .map(|(_, fog)| fog.repair_quietly())
    }
}

impl Repair for Fog {
    const NAME: &str = "Fog";

    fn repair(&self, fix: &mut Fixer<'_>) -> Self {
        let default = Self::default();
        let near = fix.clamp("near", self.near, -HUGE..=HUGE, default.near);
        let far = fix.clamp("far", self.far, -HUGE..=HUGE, default.far);
        if far < near && self.mode == FogMode::Linear {
            fix.report(format_args!("far is less than near, so the fog is a wall at near"));
        }
        Self {
            near,
            far: far.max(near),
            density: fix.clamp("density", self.density, 0.0..=1e6, default.density),
            height: fix.clamp("height", self.height, -HUGE..=HUGE, default.height),
            ..*self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_fog_that_is_active_and_enabled_is_used() {
        let mut world = World::new();
        world.spawn(Fog::default());
        let [first, second] = [1.0, 2.0].map(|near| world.spawn(Fog::linear(near, f64::NAN)));
        assert_eq!(Fog::of(&world), Some(Fog::linear(1.0, 100.0)));
        world.set_sort_order(first, 1.0).unwrap();
        assert_eq!(Fog::of(&world), Some(Fog::linear(2.0, 100.0)));
        world.set_active(second, false).unwrap();
        world.despawn(first);
        assert_eq!(Fog::of(&world), None);
    }
}

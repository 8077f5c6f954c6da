//! Light from a panorama.

mod map;
mod radiance_file;
#[cfg(test)]
mod tests;

pub(crate) use map::EnvironmentLoader;
pub use map::{EnvironmentMap, EnvironmentMapError, texels_of};
use modoki_ecs::{AssetRef, Changed, Component, Query, Res, Setters, World};
use modoki_scene::SceneAssets;

use crate::repair::{Fixer, Repair};
use crate::view::first_active;

/// Lights the scene from all sides with a panorama, and may show that behind it. The first active
/// one in the hierarchy is used.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "3D")]
#[non_exhaustive]
pub struct Environment {
    /// The panorama.
    #[field(name = "hdrPath")]
    pub map: AssetRef<EnvironmentMap>,
    /// Multiplies the light that it casts.
    #[field(range = 0.0..=10.0)]
    pub intensity: f64,
    /// Whether it takes the place of the camera's clear colour.
    #[field(group = "Background")]
    pub show_as_background: bool,
    /// Multiplies the background.
    #[field(range = 0.0..=10.0, group = "Background")]
    pub background_intensity: f64,
    /// Blurs the background, as a surface of this roughness would.
    #[field(range = 0.0..=1.0, group = "Background")]
    pub background_blurriness: f64,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            map: AssetRef::NONE,
            intensity: 1.0,
            show_as_background: false,
            background_intensity: 1.0,
            background_blurriness: 0.0,
        }
    }
}

impl Environment {
    /// Light from `map`, with no background.
    pub fn new(map: impl Into<AssetRef<EnvironmentMap>>) -> Self {
        Self::default().with_map(map)
    }

    /// The one that `world` is drawn with. Numbers that make no sense are replaced.
    pub fn of(world: &World) -> Option<Self> {
        first_active(world).map(Self::repair_quietly)
    }
}

impl Repair for Environment {
    const NAME: &str = "Environment";

    fn repair(&self, fix: &mut Fixer<'_>) -> Self {
        let Self { intensity, background_intensity, background_blurriness, .. } = *self;
        let mut factor = |field, value, most, default| fix.clamp(field, value, 0.0..=most, default);
        Self {
            intensity: factor("intensity", intensity, 1e6, 1.0),
            background_intensity: factor("backgroundIntensity", background_intensity, 1e6, 1.0),
            background_blurriness: factor("backgroundBlurriness", background_blurriness, 1.0, 0.0),
            ..self.clone()
        }
    }
}

/// Loads the panoramas that code has assigned.
pub(crate) fn hold_maps(
    environments: Query<&Environment, Changed<Environment>>,
    scene: Option<Res<SceneAssets>>,
) {
    if let Some(scene) = scene {
        environments.iter().for_each(|environment| scene.acquire(&environment.map));
    }
}

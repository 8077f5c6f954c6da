use std::collections::BTreeMap;
use std::sync::Arc;

use modoki_assets::Assets;
use modoki_ecs::{AssetRef, Component, Setters};

use crate::{CastShadow, LayerMask, Material, Model, ModelPart};

/// Draws a whole model, in a pose of its own. Without a `SkeletalAnimator`, its first clip loops.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "3D")]
#[non_exhaustive]
pub struct SkinnedModel {
    /// The model's file.
    pub model: AssetRef<Model>,
    /// Materials to use in place of the model's own, by the names of those.
    pub materials: BTreeMap<String, AssetRef<Material>>,
    /// Whether it is drawn. The entity's children are not affected.
    #[field(name = "isVisible")]
    pub visible: bool,
    /// It is lit by the lights that share a bit with this mask.
    pub rendering_layer_mask: LayerMask,
    /// Whether it casts shadows.
    #[field(group = "Shadow")]
    pub cast_shadow: CastShadow,
    /// Whether shadows fall on it.
    #[field(group = "Shadow")]
    pub receive_shadow: bool,
}

impl Default for SkinnedModel {
    fn default() -> Self {
        Self::new(AssetRef::NONE)
    }
}

impl SkinnedModel {
    /// Draws `model` with its own materials.
    pub fn new(model: impl Into<AssetRef<Model>>) -> Self {
        Self {
            model: model.into(),
            materials: BTreeMap::new(),
            visible: true,
            rendering_layer_mask: LayerMask::default(),
            cast_shadow: CastShadow::Auto,
            receive_shadow: true,
        }
    }

    /// What a part of the model is drawn with: the replacement for its material, or else that
    /// material, or else a plain grey.
    pub fn resolve_material(&self, part: &ModelPart, assets: &Assets) -> Arc<Material> {
        let replacement = part.material_name().and_then(|name| self.materials.get(name));
        Material::resolve(assets, replacement, part.material())
    }
}

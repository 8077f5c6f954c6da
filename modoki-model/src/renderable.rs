use std::sync::Arc;

use modoki_assets::Assets;
use modoki_ecs::{AssetRef, Component, Setters};

use crate::{CastShadow, LayerMask, Material, Mesh, MeshAsset, ModelPart};

/// Draws a mesh.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "3D")]
#[non_exhaustive]
pub struct Renderable3D {
    /// The triangles.
    pub mesh: AssetRef<MeshAsset>,
    /// What they are drawn with. Without one it is the mesh's, or else its model's.
    pub material: AssetRef<Material>,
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

impl Default for Renderable3D {
    fn default() -> Self {
        Self::new(AssetRef::NONE)
    }
}

impl Renderable3D {
    /// Draws `mesh` with its own material.
    pub fn new(mesh: impl Into<AssetRef<MeshAsset>>) -> Self {
        Self {
            mesh: mesh.into(),
            material: AssetRef::NONE,
            visible: true,
            rendering_layer_mask: LayerMask::default(),
            cast_shadow: CastShadow::Auto,
            receive_shadow: true,
        }
    }

    /// The triangles, if they are loaded.
    pub fn resolve_mesh<'a>(&self, assets: &'a Assets) -> Option<&'a Arc<Mesh>> {
        assets.get(&self.mesh)?.mesh(assets)
    }

    /// Its own material, or else the mesh asset's, or else the model's, or else the
    /// plain grey fallback. One that is still loading is passed over.
    pub fn resolve_material(&self, assets: &Assets) -> Arc<Material> {
        let mesh = assets.get(&self.mesh);
        let chosen = [&self.material].into_iter().chain(mesh.map(MeshAsset::material));
        let own = mesh.and_then(|mesh| mesh.part(assets)).and_then(ModelPart::material);
        Material::resolve(assets, chosen, own)
    }
}

use std::sync::Arc;

use modoki_assets::Assets;
use modoki_ecs::{AssetKind, AssetRef, FieldValue};

use super::Mesh;
use crate::{Material, Model, ModelPart};

/// What a `.mesh.json` file holds: a part of a [`Model`], by name. One that is made in code may
/// have triangles of its own.
#[derive(Clone, Debug)]
pub struct MeshAsset {
    pub(crate) source: MeshSource,
    pub(crate) material: AssetRef<Material>,
}

#[derive(Clone, Debug)]
pub(crate) enum MeshSource {
    Own(Arc<Mesh>),
    Part { model: AssetRef<Model>, name: String },
}

/// The keys of a `.mesh.json` file.
#[derive(FieldValue, Default)]
pub(crate) struct MeshFile {
    pub(crate) model: AssetRef<Model>,
    pub(crate) mesh: String,
    /// The original engine wrote it. The model's own is what counts.
    pub(crate) postprocessor: String,
    pub(crate) material: AssetRef<Material>,
}

impl AssetKind for MeshAsset {
    const NAME: &str = "mesh";
}

impl MeshAsset {
    /// An asset with these triangles.
    pub fn new(mesh: impl Into<Arc<Mesh>>) -> Self {
        Self { source: MeshSource::Own(mesh.into()), material: AssetRef::NONE }
    }

    /// The part of `model` that has this [name](ModelPart::name).
    pub fn of_part(model: impl Into<AssetRef<Model>>, name: impl Into<String>) -> Self {
        let source = MeshSource::Part { model: model.into(), name: name.into() };
        Self { source, material: AssetRef::NONE }
    }

    /// Sets the [material](Self::material).
    #[must_use]
    pub fn with_material(self, material: impl Into<AssetRef<Material>>) -> Self {
        Self { material: material.into(), ..self }
    }

    /// What it is drawn with by an entity that names no material.
    pub fn material(&self) -> &AssetRef<Material> {
        &self.material
    }

    /// Its triangles, unless its model is not loaded or lacks the part.
    pub fn mesh<'a>(&'a self, assets: &'a Assets) -> Option<&'a Arc<Mesh>> {
        match &self.source {
            MeshSource::Own(mesh) => Some(mesh),
            MeshSource::Part { .. } => self.part(assets).map(ModelPart::mesh),
        }
    }

    pub(crate) fn part<'a>(&self, assets: &'a Assets) -> Option<&'a ModelPart> {
        match &self.source {
            MeshSource::Own(_) => None,
            MeshSource::Part { model, name } => assets.get(model)?.part(name),
        }
    }
}

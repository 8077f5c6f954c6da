//! What an import is about to write.

use std::collections::BTreeMap;
use std::sync::Arc;

use modoki_ecs::{AssetRef, ChildOf, Entity, EntityMap, Named, World};
use modoki_transform::Transform;

use super::ModelSource;
use super::plan::{Guids, Item, Plan};
use crate::{Material, Mesh, MeshAsset, Model, Renderable3D, SkeletalAnimator, SkinnedModel};

/// What an import is about to write, as a [`Postprocessor`](super::Postprocessor) gets it.
#[derive(Debug)]
pub struct ImportDraft {
    model: Model,
    world: World,
    root: Entity,
    guids: Guids,
    /// What each entity stands for in the model. Its identity in the prefab follows from that.
    pub(super) origins: EntityMap<String>,
    pub(super) materials: BTreeMap<String, Material>,
    pub(super) meshes: BTreeMap<String, DraftMesh>,
}

#[derive(Debug, Default)]
pub(super) struct DraftMesh {
    pub(super) material: AssetRef<Material>,
    /// Triangles in place of those of the model's part.
    pub(super) replacement: Option<Mesh>,
}

impl ImportDraft {
    /// The model as its file has it.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The prefab's root.
    pub fn root(&self) -> Entity {
        self.root
    }

    /// The prefab's entities. Those of a model that does not move are named after its nodes.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Likewise, for changing them. The root and its subtree are saved, with their registered
    /// components.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The materials, by name.
    pub fn materials_mut(&mut self) -> impl Iterator<Item = (&str, &mut Material)> {
        self.materials.iter_mut().map(|(name, material)| (name.as_str(), material))
    }

    /// Adds or replaces a material.
    pub fn set_material(&mut self, name: &str, material: Material) -> AssetRef<Material> {
        self.materials.insert(name.to_owned(), material);
        self.guids.of(&Item::material(name)).into()
    }

    /// Adds a mesh, or replaces the triangles of the part with this name. A `SkinnedModel` goes on
    /// drawing the model's own.
    pub fn set_mesh(&mut self, name: &str, mesh: Mesh) -> AssetRef<MeshAsset> {
        self.meshes.entry(name.to_owned()).or_default().replacement = Some(mesh);
        self.guids.of(&Item::mesh(name)).into()
    }

    pub(super) fn new(model: Model, mut world: World, plan: &Plan, postprocessor: &str) -> Self {
        let guids = plan.guids.clone();
        let source =
            ModelSource::default().with_model(guids.model).with_postprocessor(postprocessor);
        let root = world.spawn((Named::new(plan.name().to_owned()), Transform::IDENTITY, source));
        let owned = model.parts().iter().filter_map(|it| it.material_name().zip(it.material()));
        let materials = owned.map(|(name, it)| (name.to_owned(), Material::clone(it))).collect();
        let (origins, meshes) = Default::default();
        let mut draft = Self { model, world, root, guids, origins, materials, meshes };
        if draft.model.is_rigged() {
            draft.add_rig();
        } else {
            draft.add_nodes(plan);
        }
        draft
    }

    fn add_rig(&mut self) {
        let mut skinned = SkinnedModel::new(self.guids.model);
        let names = self.materials.keys();
        skinned.materials =
            names.map(|it| (it.clone(), self.guids.of(&Item::material(it)).into())).collect();
        let animator = SkeletalAnimator::default().with_anim_set(self.guids.of(&Item::AnimSet));
        _ = self.world.insert(self.root, (skinned, animator));
    }

    /// A node draws its first part, and has a child for each of the others.
    fn add_nodes(&mut self, plan: &Plan) {
        let mut entities: Vec<Entity> = Vec::new();
        for (at, node) in self.model.nodes().iter().enumerate() {
            let name = if node.name().is_empty() { &format!("node_{at}") } else { node.name() };
            let parent = node.parent().map_or(self.root, |parent| entities[parent]);
            let entity =
                self.world.spawn((Named::new(name.to_owned()), ChildOf(parent), tidy(node.rest())));
            self.origins.insert(entity, format!("node:{name}"));
            entities.push(entity);
        }
        // Nodes that share triangles share an asset.
        let (mut shared, mut counts) = (BTreeMap::new(), vec![0; entities.len()]);
        for part in self.model.parts() {
            let first = *shared.entry(Arc::as_ptr(part.mesh())).or_insert(part.name());
            let name = if plan.knows(&Item::mesh(part.name())) { part.name() } else { first };
            let material = part.material_name().map(|it| self.guids.of(&Item::material(it)).into());
            let mesh = DraftMesh { material: material.unwrap_or_default(), replacement: None };
            self.meshes.insert(name.to_owned(), mesh);

            let (node, drawn) =
                (entities[part.node()], Renderable3D::new(self.guids.of(&Item::mesh(name))));
            counts[part.node()] += 1;
            if let place @ 2.. = counts[part.node()] {
                let origin = format!("part:{place}:{}", self.origins.get(node).map_or("", |it| it));
                let child =
                    (Named::new(part.name().to_owned()), ChildOf(node), Transform::IDENTITY, drawn);
                self.origins.insert(self.world.spawn(child), origin);
            } else {
                _ = self.world.insert(node, drawn);
            }
        }
    }
}

/// The file's numbers are floats, so the prefab need not spell more digits than those have.
fn tidy(transform: Transform) -> Transform {
    let short = |number: f64| crate::gltf::widen(number as f32) + 0.0;
    let angle = |angle: f64| if angle.abs() < 1e-7 { 0.0 } else { short(angle) };
    Transform::from_position(transform.position.map(short))
        .with_rotation(transform.rotation.map(angle))
        .with_scale(transform.scale.map(short))
}

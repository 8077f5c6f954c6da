//! A file's default scene as a model.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec3, Mat4, Vec3, Vec4};
use gltf_json::accessor::Type;
use gltf_json::mesh::Semantic;
use gltf_json::{Index, Node};
use modoki_transform::Transform;

use super::accessor::{Budget, Reader};
use super::materials::Materials;
use super::{
    Gltf, Outcome, Surroundings, UniqueNames, animation, cleaned, primitive, refuse, within,
};
use crate::model::NodePose;
use crate::{Mesh, Model, ModelPart};

/// What the name and the record of a part cost, in numbers of the budget.
const PART: usize = 64;

pub(super) async fn read(file: &Gltf, around: &impl Surroundings) -> Outcome<Model> {
    let mut builder = Builder {
        reader: Reader { file, budget: Budget::of(file) },
        model: Model::default(),
        places: vec![None; file.root.nodes.len()],
        node_names: UniqueNames::default(),
        labels: Vec::new(),
        materials: Materials::read(file)?,
        meshes: BTreeMap::new(),
    };
    let shown = builder.add_nodes()?;
    for (at, skin) in file.root.skins.iter().enumerate() {
        builder.add_skin(skin).map_err(within(format_args!("skin {at}")))?;
    }
    for (place, &node) in shown.iter().enumerate() {
        let decoded = builder.meshes.len();
        builder.add_parts(place, &file.root.nodes[node])?;
        if builder.meshes.len() > decoded {
            around.pause(place as f64 / shown.len() as f64).await;
        }
    }
    for clip in animation::read_all(&mut builder.reader, &builder.places)? {
        builder.model.add_clip(clip);
    }
    Ok(builder.model)
}

struct Builder<'a> {
    reader: Reader<'a>,
    model: Model,
    /// The model's index of each of the file's nodes.
    places: Vec<Option<usize>>,
    node_names: UniqueNames,
    /// For each of the model's nodes, the nearest that has a name: itself or an ancestor.
    labels: Vec<Option<usize>>,
    materials: Materials,
    /// By mesh and primitive, so that nodes share them.
    meshes: BTreeMap<(usize, usize), Arc<Mesh>>,
}

impl Builder<'_> {
    /// Returns the file's index of each node in the scene. The others follow them in the model,
    /// if a skin uses any.
    fn add_nodes(&mut self) -> Outcome<Vec<usize>> {
        let file = self.reader.file;
        let mut is_root = vec![true; file.root.nodes.len()];
        for &child in file.root.nodes.iter().flat_map(children) {
            file.get(child, "node")?;
            is_root[child.value()] = false;
        }
        let roots = (0..is_root.len()).filter(|&at| is_root[at]).map(|at| Index::new(at as u32));
        let first = (!file.root.scenes.is_empty()).then(|| Index::new(0));
        let scene = file.root.scene.or(first).map(|scene| file.get(scene, "scene")).transpose()?;
        let shown = match scene {
            Some(scene) => self.add_trees(&scene.nodes)?,
            None => self.add_trees(&roots.clone().collect::<Vec<_>>())?,
        };
        let mut joints = file.root.skins.iter().flat_map(|skin| &skin.joints);
        if joints.any(|joint| self.places.get(joint.value()) == Some(&None)) {
            let others: Vec<_> = roots.filter(|root| self.places[root.value()].is_none()).collect();
            self.add_trees(&others)?;
        }
        Ok(shown)
    }

    fn add_trees(&mut self, roots: &[Index<Node>]) -> Outcome<Vec<usize>> {
        let mut added = Vec::new();
        let mut open: Vec<_> = roots.iter().rev().map(|&root| (root, None)).collect();
        while let Some((index, parent)) = open.pop() {
            let node = self.reader.file.get(index, "node")?;
            if self.places[index.value()].is_some() {
                refuse!("node {index} has two parents, or is its own ancestor");
            }
            let name: String = cleaned(node.name.as_deref().unwrap_or_default()).collect();
            let name = if name.is_empty() { name } else { self.node_names.claim(&name) };
            let is_named = !name.is_empty();
            let place = self.model.add_posed_node(name, parent, pose(node))?;
            let inherited = parent.and_then(|parent: usize| self.labels[parent]);
            self.labels.push(is_named.then_some(place).or(inherited));
            self.places[index.value()] = Some(place);
            added.push(index.value());
            open.extend(children(node).iter().rev().map(|&child| (child, Some(place))));
        }
        Ok(added)
    }

    fn add_skin(&mut self, skin: &gltf_json::Skin) -> Outcome<()> {
        let binds = match skin.inverse_bind_matrices {
            Some(accessor) => self.reader.floats::<16>(accessor, &[Type::Mat4])?,
            None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
        };
        if binds.len() < skin.joints.len() {
            let (matrices, joints) = (binds.len(), skin.joints.len());
            refuse!("it has {matrices} inverse bind matrices for {joints} joints");
        }
        let joints = skin.joints.iter().zip(&binds).map(|(joint, bind)| {
            let Some(&Some(node)) = self.places.get(joint.value()) else {
                refuse!("there is no node {joint}");
            };
            Ok((node, affine(bind)))
        });
        self.model.add_skin(joints.collect::<Outcome<Vec<_>>>()?).map(drop)
    }

    fn add_parts(&mut self, place: usize, node: &Node) -> Outcome<()> {
        let (file, Some(index)) = (self.reader.file, node.mesh) else { return Ok(()) };
        node.skin.map(|skin| file.get(skin, "skin")).transpose()?;
        for (at, source) in file.get(index, "mesh")?.primitives.iter().enumerate() {
            self.reader.budget.spend(PART)?;
            if !primitive::has_triangles(source) {
                continue;
            }
            let material = self.materials.of(source)?;
            let mesh = match self.meshes.get(&(index.value(), at)) {
                Some(mesh) => Arc::clone(mesh),
                None => {
                    let normals = material.as_ref().map(|(_, it)| &it.normal_texture);
                    let is_bumpy =
                        normals.is_some_and(|it| !it.image.is_none() && !it.uv.second_set);
                    let read = primitive::read(&mut self.reader, source, is_bumpy);
                    let mesh = Arc::new(read.map_err(within(format_args!("mesh {index}")))?);
                    self.meshes.insert((index.value(), at), Arc::clone(&mesh));
                    mesh
                }
            };
            let vertices = mesh.positions().len();
            let mut part = ModelPart::new(self.part_name(place)?, place, mesh);
            if let Some((name, material)) = material {
                part = part.with_material(name, material);
            }
            let has_joints = primitive::attribute(source, Semantic::Joints(0)).is_some();
            if let Some(skin) = node.skin.filter(|_| has_joints) {
                self.reader.budget.spend(vertices)?;
                part = part.with_skin(skin.value());
            }
            self.model.add_part(part)?;
        }
        Ok(())
    }

    fn part_name(&mut self, place: usize) -> Outcome<String> {
        let number = self.model.parts().len();
        let label = self.labels[place].map(|node| self.model.nodes()[node].name());
        let mut name = label.map_or_else(|| format!("mesh_{number}"), str::to_owned);
        while self.model.part(&name).is_some() {
            name = format!("{name}__{number}");
        }
        self.reader.budget.spend(name.len())?;
        Ok(name)
    }
}

fn children(node: &Node) -> &[Index<Node>] {
    node.children.as_deref().unwrap_or_default()
}

fn affine(columns: &[f32; 16]) -> DAffine3 {
    let column = |at: usize| Vec3::from_slice(&columns[4 * at..]).as_dvec3();
    DAffine3::from_cols(column(0), column(1), column(2), column(3))
}

fn pose(node: &Node) -> NodePose {
    if let Some(matrix) = &node.matrix {
        let mut transform = Transform::IDENTITY;
        transform.set_matrix(&affine(matrix));
        return transform.into();
    }
    let vector = |given: Option<[f32; 3]>| given.map(|it| Vec3::from(it).as_dvec3());
    let rotation = node.rotation.and_then(|it| Vec4::from(it.0).as_dvec4().try_normalize());
    NodePose {
        translation: vector(node.translation).unwrap_or(DVec3::ZERO),
        rotation: rotation.map_or(DQuat::IDENTITY, DQuat::from_vec4),
        scale: vector(node.scale).unwrap_or(DVec3::ONE),
    }
}

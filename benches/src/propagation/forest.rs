//! The hierarchies that are propagated.

use std::f32::consts::PI;
use std::ops::Range;

use fastrand::Rng;

use super::Scene;

/// Nodes in a tree. They are numbered breadth first, from the root's 0.
pub const TREE: usize = 1000;
const FAN_OUT: usize = 4;

/// A hierarchy with this many nodes.
#[derive(Clone, Copy)]
pub enum Forest {
    /// Spawned tree by tree, parents before children.
    Trees(usize),
    /// The same trees, spawned in random order and then joined.
    ShuffledTrees(usize),
    /// No node has a parent, and each has a velocity.
    Roots(usize),
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub position: [f32; 3],
    /// Euler angles in XYZ order.
    pub rotation: [f32; 3],
    pub scale: f32,
}

impl Pose {
    /// Turned about all three axes and scaled, so that no engine can take a short cut.
    pub fn random(random: &mut Rng) -> Self {
        let (position, rotation) = (vector(random, 10.0), vector(random, PI));
        Self { position, rotation, scale: 0.9 + 0.2 * random.f32() }
    }
}

fn vector(random: &mut Rng, reach: f32) -> [f32; 3] {
    std::array::from_fn(|_| (2.0 * random.f32() - 1.0) * reach)
}

pub fn parent_of(node: usize) -> Option<usize> {
    let place = node % TREE;
    place.checked_sub(1).map(|before| node - place + before / FAN_OUT)
}

/// The places in a tree that are as deep as `place`.
pub fn level_of(place: usize) -> Range<usize> {
    let mut level = 0..1;
    while !level.contains(&place) {
        level = level.end..(level.end * FAN_OUT + 1).min(TREE);
    }
    level
}

impl Forest {
    /// Returns the entities, by node number.
    pub fn plant<S: Scene>(self, scene: &mut S) -> Vec<S::Entity> {
        let mut random = Rng::with_seed(1);
        let mut entities = Vec::new();
        match self {
            Self::Trees(nodes) => {
                for node in 0..nodes {
                    let parent = parent_of(node).map(|parent| entities[parent]);
                    entities.push(scene.spawn(Pose::random(&mut random), parent));
                }
            }
            Self::ShuffledTrees(nodes) => {
                entities.extend((0..nodes).map(|_| scene.spawn(Pose::random(&mut random), None)));
                let mut spawn_order: Vec<_> = (0..nodes).collect();
                random.shuffle(&mut spawn_order);
                let spawned = entities.clone();
                spawn_order.iter().zip(spawned).for_each(|(&node, entity)| entities[node] = entity);
                for node in spawn_order {
                    if let Some(parent) = parent_of(node) {
                        scene.set_parent(entities[node], entities[parent]);
                    }
                }
            }
            Self::Roots(nodes) => {
                for _ in 0..nodes {
                    let entity = scene.spawn(Pose::random(&mut random), None);
                    scene.set_velocity(entity, vector(&mut random, 1.0));
                    entities.push(entity);
                }
            }
        }
        entities
    }
}

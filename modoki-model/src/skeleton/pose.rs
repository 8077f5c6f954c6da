//! Where the nodes of one instance of a model are.

use std::sync::{Arc, Weak};

use glam::{DAffine3, DMat3};
use modoki_ecs::Component;

use crate::model::NodePose;
use crate::{Bounds, Model, ModelPart};

/// The pose of an entity's [`SkinnedModel`](crate::SkinnedModel). The engine adds it, and changes it
/// only in a tick in which the pose moves or comes to rest. Read it with [`Model::posed`].
#[derive(Clone, Debug, Default)]
pub struct ModelPose {
    /// A reloaded model may have other nodes.
    model: Weak<Model>,
    /// From each node's space to the model's.
    nodes: Vec<DAffine3>,
    /// The same a tick earlier. It is empty if there is nothing to blend.
    previous: Vec<DAffine3>,
}

impl Component for ModelPose {}

impl ModelPose {
    /// Whether it differs from the tick before, so that frames between the two differ too.
    pub fn is_moving(&self) -> bool {
        !self.previous.is_empty()
    }

    pub(super) fn is_of(&self, model: &Model) -> bool {
        std::ptr::eq(self.model.as_ptr(), model)
    }

    /// Unless it `may_blend`, frames jump to the new pose.
    pub(super) fn set(&mut self, model: &Arc<Model>, locals: &[NodePose], may_blend: bool) {
        std::mem::swap(&mut self.nodes, &mut self.previous);
        if !(may_blend && self.is_of(model)) {
            self.model = Arc::downgrade(model);
            self.previous.clear();
        }
        self.nodes.clear();
        for (node, local) in model.nodes().iter().zip(locals) {
            let above = node.parent().map_or(DAffine3::IDENTITY, |parent| self.nodes[parent]);
            let matrix = above * local.matrix();
            self.nodes.push(if matrix.is_finite() { matrix } else { above });
        }
    }

    pub(super) fn come_to_rest(&mut self) {
        self.previous.clear();
    }
}

/// A [`Model`] in a pose. All its matrices and bounds are in the space of the model's entity.
#[derive(Clone, Copy, Debug)]
pub struct PosedModel<'a> {
    model: &'a Model,
    nodes: &'a [DAffine3],
    /// Empty unless it is between two ticks.
    previous: &'a [DAffine3],
    fraction: f64,
}

impl Model {
    /// The model in `pose`. Without one, or with one of another model, it is at rest.
    pub fn posed<'a>(&'a self, pose: Option<&'a ModelPose>) -> PosedModel<'a> {
        self.posed_between_ticks(pose, 1.0)
    }

    /// Likewise, at `fraction` of the way through the last tick.
    pub fn posed_between_ticks<'a>(
        &'a self,
        pose: Option<&'a ModelPose>,
        fraction: f64,
    ) -> PosedModel<'a> {
        let pose = pose.filter(|pose| pose.is_of(self));
        PosedModel {
            model: self,
            nodes: pose.map_or(self.rest(), |pose| &pose.nodes),
            previous: pose.filter(|_| fraction < 1.0).map_or(&[], |pose| &pose.previous),
            fraction,
        }
    }
}

impl PosedModel<'_> {
    /// The matrix of the node with this index.
    pub fn node(&self, index: usize) -> Option<DAffine3> {
        let to = *self.nodes.get(index)?;
        let Some(from) = self.previous.get(index) else { return Some(to) };
        let axis = |at| from.matrix3.col(at).lerp(to.matrix3.col(at), self.fraction);
        // A straight line between axes that are far apart would flatten the mesh.
        let has_jumped = (0..3).any(|at| {
            let (from, to) = (from.matrix3.col(at), to.matrix3.col(at));
            from.dot(to) < 0.75 * from.length_squared().max(to.length_squared())
        });
        Some(DAffine3 {
            matrix3: if has_jumped {
                to.matrix3
            } else {
                DMat3::from_cols(axis(0), axis(1), axis(2))
            },
            translation: from.translation.lerp(to.translation, self.fraction),
        })
    }

    /// The matrix of a part that is not skinned. For one that is, it is the identity.
    pub fn matrix(&self, part: &ModelPart) -> DAffine3 {
        self.node(part.node()).filter(|_| !part.is_skinned()).unwrap_or_default()
    }

    /// For each joint of a skinned part, the matrix that moves the vertices which follow it.
    pub fn joints(&self, part: &ModelPart) -> impl ExactSizeIterator<Item = DAffine3> {
        let joints = self.model.joints(part).iter();
        joints.map(|joint| self.node(joint.node).unwrap_or_default() * joint.inverse_bind)
    }

    /// A box that holds every vertex of a part. Its cost follows the joints, not the vertices.
    pub fn bounds(&self, part: &ModelPart) -> Bounds {
        let moved = |(node, reach): &(usize, Bounds)| Some(reach.transformed(&self.node(*node)?));
        let by_joints = part.reach.iter().filter_map(moved).reduce(Bounds::union);
        by_joints.unwrap_or_else(|| Bounds::of(part.mesh()).transformed(&self.matrix(part)))
    }
}

use glam::{DAffine3, DVec3};
use modoki_assets::Assets;
use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{Active, Component, Entity, EntityRef, Hierarchy, Query, Res, Setters, Warnings};
use modoki_transform::{Poses, Transform};

use super::{ModelPose, SkinnedModel};
use crate::{Model, ModelNode};

/// Keeps an entity at a bone of a `SkinnedModel`, by writing the position and rotation of its
/// `Transform`. Its scale stays its own.
#[derive(Component, Setters, Clone, Debug, Default, PartialEq)]
#[component(category = "Animation")]
#[non_exhaustive]
pub struct BoneAttachment {
    /// The entity with the model. Without one, it is the nearest ancestor that has a model.
    pub target: EntityRef,
    /// The name of the bone, or of any other node of the model.
    pub bone: String,
    /// From the bone to the entity, in world units along the bone's axes.
    #[field(parts(x = "offsetX", y = "offsetY", z = "offsetZ"), group = "Offset")]
    pub offset: DVec3,
    /// How the entity is turned from the bone, as Euler angles.
    #[field(parts(x = "offsetRx", y = "offsetRy", z = "offsetRz"), angle, group = "Offset")]
    pub turn: DVec3,
}

impl BoneAttachment {
    /// Follows this bone of the nearest ancestor that has a model.
    pub fn new(bone: impl Into<String>) -> Self {
        Self { bone: bone.into(), ..Self::default() }
    }
}

type Models<'w> = Query<'w, (&'static SkinnedModel, Option<&'static ModelPose>)>;

pub(super) fn follow_bones(
    attachments: Query<(Entity, &BoneAttachment), Active>,
    models: Models,
    mut transforms: Query<&mut Transform>,
    assets: Option<Res<Assets>>,
    warnings: &Warnings,
) {
    let (Some(assets), hierarchy) = (assets, attachments.hierarchy()) else { return };
    for (entity, attachment) in &attachments {
        let warn = |problem: std::fmt::Arguments| {
            warnings.warn(format!("{}: BoneAttachment{problem}", hierarchy.describe(entity)));
        };
        let Some(target) = find_target(entity, attachment, &models, hierarchy) else {
            warn(format_args!(".target must be an entity with a SkinnedModel, and not under it"));
            continue;
        };
        let Ok((skinned, pose)) = models.get(target) else { continue };
        let is_posed = |model: &&Model| pose.is_some_and(|pose| pose.is_of(model));
        let Some(model) = assets.get(&skinned.model).filter(is_posed) else { continue };
        let bone = model.find_node(&attachment.bone).and_then(|at| model.posed(pose).node(at));
        let Some(bone) = bone else {
            let hint =
                did_you_mean(nearest(&attachment.bone, model.nodes().iter().map(ModelNode::name)));
            warn(format_args!(".bone: the model has no bone `{}`{hint}", attachment.bone));
            continue;
        };
        let bone = transforms.world_matrix(target).unwrap_or_default() * bone;
        let above = transforms.parent_world_matrix(entity).unwrap_or_default();
        match transforms.get_mut(entity) {
            Ok(mut own) => {
                _ = placed(&own, attachment, &bone, &above).map(|it| own.set_if_different(it))
            }
            Err(_) => warn(format_args!(" needs a Transform")),
        }
    }
}

fn find_target(
    entity: Entity,
    attachment: &BoneAttachment,
    models: &Models,
    hierarchy: &Hierarchy,
) -> Option<Entity> {
    let has_model = |it: &Entity| models.get(*it).is_ok();
    if attachment.target.is_none() {
        return hierarchy.ancestors(entity).find(has_model);
    }
    // An entity that moved its own target would chase it for ever.
    let is_apart = |it: &Entity| *it != entity && hierarchy.ancestors(*it).all(|it| it != entity);
    attachment.target.resolve(hierarchy).filter(has_model).filter(is_apart)
}

/// `bone` and `above`, the entity's parent, are in world space.
fn placed(
    own: &Transform,
    attachment: &BoneAttachment,
    bone: &DAffine3,
    above: &DAffine3,
) -> Option<Transform> {
    let rotation = |matrix: &DAffine3| {
        let mut parts = Transform::IDENTITY;
        parts.set_matrix(matrix);
        parts.quat()
    };
    let turn = rotation(bone);
    let position = above.inverse().transform_point3(bone.translation + turn * attachment.offset);
    let turn = rotation(above).inverse()
        * turn
        * Transform::IDENTITY.with_rotation(attachment.turn).quat();
    let placed = Transform::from_position(position).with_quat(turn).with_scale(own.scale);
    placed.is_finite().then_some(placed)
}

use glam::{DAffine3, DQuat, DVec3};
use modoki_transform::Transform;

/// Where a node is under its parent. It is in doubles, for which glam has no SIMD, so a pose is
/// the same on every platform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct NodePose {
    pub(crate) translation: DVec3,
    pub(crate) rotation: DQuat,
    pub(crate) scale: DVec3,
}

impl NodePose {
    pub(crate) fn matrix(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// The pose at `share` of the way to `other`.
    pub(crate) fn blend(&self, other: &Self, share: f64) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, share),
            rotation: self.rotation.slerp(other.rotation, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }
}

impl From<Transform> for NodePose {
    fn from(transform: Transform) -> Self {
        Self { translation: transform.position, rotation: transform.quat(), scale: transform.scale }
    }
}

impl From<NodePose> for Transform {
    fn from(pose: NodePose) -> Self {
        Self::from_position(pose.translation).with_quat(pose.rotation).with_scale(pose.scale)
    }
}

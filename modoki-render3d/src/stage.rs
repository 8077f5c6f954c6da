use std::sync::Arc;

use glam::{DMat3, DQuat, DVec3};
use modoki_assets::Assets;
use modoki_ecs::{Entity, World};
use modoki_model::{Material, MaterialKind, Shader, ShaderRef, Shaders, View3D, facing};
use modoki_transform::__private::BlendedPoses;
use modoki_transform::WorldPoses;

/// What a frame is drawn from.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'w> {
    /// The entities and their poses.
    pub(crate) world: &'w World,
    /// All other resources. It is `world`, unless that is yet to be swapped in.
    pub(crate) resources: &'w World,
    pub(crate) assets: Option<&'w Assets>,
    pub(crate) poses: BlendedPoses<'w>,
    pub(crate) tick_fraction: f64,
}

impl<'w> Stage<'w> {
    pub(crate) fn new(world: &'w World, resources: &'w World, tick_fraction: f64) -> Self {
        let poses = BlendedPoses::new(world, tick_fraction);
        Self { world, resources, assets: resources.resource(), poses, tick_fraction }
    }

    pub(crate) fn warn(&self, message: impl AsRef<str>) {
        self.resources.warn(message);
    }

    /// The scene's own view, between the last two ticks.
    pub(crate) fn view(&self) -> View3D {
        let mut view = View3D::of(self.world);
        if let Some(camera) = view.entity {
            (view.position, view.rotation) = self.placement(camera);
        }
        view
    }

    /// Where a camera or a light is and how it is turned, between the last two ticks.
    pub(crate) fn placement(&self, entity: Entity) -> (DVec3, DQuat) {
        let Some(pose) = self.poses.get(entity) else {
            return (DVec3::ZERO, facing(self.world, entity));
        };
        let blended_turn = || {
            let last = self.world.resource::<WorldPoses>()?.get(entity)?;
            let back = pose.matrix3.z_axis.try_normalize().filter(|_| last != pose)?;
            let right = pose.matrix3.y_axis.cross(back).try_normalize()?;
            Some(DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)).normalize())
        };
        (pose.translation, blended_turn().unwrap_or_else(|| facing(self.world, entity)))
    }

    /// The shader that a custom material names, if it is there.
    pub(crate) fn shader_of(&self, material: &Material) -> Option<Arc<Shader>> {
        match (material.kind, &material.shader) {
            (MaterialKind::Custom, ShaderRef::Asset(asset)) => self.assets?.get_shared(asset),
            (MaterialKind::Custom, ShaderRef::Named(name)) => {
                self.resources.resource::<Shaders>()?.get(name).cloned()
            }
            _ => None,
        }
    }
}

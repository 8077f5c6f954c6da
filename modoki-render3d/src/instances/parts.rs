//! Reads what an entity draws from its components.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DAffine3, DVec3};
use modoki_ecs::{Color, Entity};
use modoki_model::{
    Bounds, CastShadow, LayerMask, MapSlot, Material, Mesh, ModelPart, ModelPose, PosedModel,
    Renderable3D, Renderable3DPrimitive, Shape, SkinnedModel,
};

use crate::stage::Stage;

/// One mesh of an entity.
pub(super) struct Part<'a> {
    pub(super) mesh: &'a Arc<Mesh>,
    pub(super) material: Arc<Material>,
    /// Replaces the material's.
    pub(super) color: Option<Color>,
    pub(super) place: Place<'a>,
    pub(super) visible: bool,
    pub(super) layers: LayerMask,
    pub(super) cast_shadow: CastShadow,
    pub(super) receive_shadow: bool,
}

/// Where a part is within its entity.
pub(super) enum Place<'a> {
    Scaled(f64),
    InModel(&'a PosedModel<'a>, &'a ModelPart),
}

impl Part<'_> {
    pub(super) fn casts_shadows(&self) -> bool {
        match self.cast_shadow {
            CastShadow::Auto => !self.material.transparent,
            other => other == CastShadow::On,
        }
    }

    pub(super) fn is_skinned(&self) -> bool {
        matches!(self.place, Place::InModel(_, part) if part.is_skinned())
    }

    /// From the mesh's space to the entity's, after skinning.
    pub(super) fn matrix(&self) -> DAffine3 {
        match self.place {
            Place::Scaled(size) => DAffine3::from_scale(DVec3::splat(size)),
            Place::InModel(posed, part) => posed.matrix(part),
        }
    }

    /// Before [`matrix`](Self::matrix).
    pub(super) fn bounds(&self) -> Bounds {
        match self.place {
            Place::InModel(posed, part) if part.is_skinned() => {
                displaced(posed.bounds(part), &self.material)
            }
            _ => rigid_bounds(self.mesh, &self.material),
        }
    }
}

pub(super) fn rigid_bounds(mesh: &Mesh, material: &Material) -> Bounds {
    let (min, max) = mesh.bounds();
    displaced(Bounds { min: min.as_dvec3(), max: max.as_dvec3() }, material)
}

fn displaced(bounds: Bounds, material: &Material) -> Bounds {
    if material.map(MapSlot::Displacement).image.is_none() {
        return bounds;
    }
    let reach = material.displacement_scale.abs() + material.displacement_bias.abs();
    let reach = if reach.is_nan() { 0.0 } else { reach.min(1e12) };
    Bounds { min: bounds.min - reach, max: bounds.max + reach }
}

/// What primitives are drawn with.
pub(super) struct Primitives {
    meshes: HashMap<Shape, Arc<Mesh>>,
    material: Arc<Material>,
}

impl Default for Primitives {
    fn default() -> Self {
        let material = Material::default().with_roughness(0.4).with_metalness(0.3);
        Self { meshes: HashMap::new(), material: Arc::new(material) }
    }
}

impl Primitives {
    /// Passes each part whose mesh has loaded, hidden or not. Says whether the entity has any
    /// component that draws.
    pub(super) fn each_part(
        &mut self,
        stage: &Stage<'_>,
        entity: Entity,
        mut take: impl FnMut(Part<'_>),
    ) -> bool {
        let world = stage.world;
        let mut take = |part: Part<'_>| {
            if !part.mesh.triangles().is_empty() {
                take(part);
            }
        };
        let primitive = world.get::<Renderable3DPrimitive>(entity);
        if let Some(it) = primitive {
            let material = stage.assets.and_then(|assets| assets.get_shared(&it.material));
            take(Part {
                mesh: self.meshes.entry(it.mesh).or_insert_with(|| Arc::new(it.mesh.mesh())),
                color: material.is_none().then_some(it.color),
                material: material.unwrap_or_else(|| Arc::clone(&self.material)),
                place: Place::Scaled(it.sanitized().size),
                visible: it.visible,
                layers: it.rendering_layer_mask,
                cast_shadow: it.cast_shadow,
                receive_shadow: it.receive_shadow,
            });
        }

        let renderable = world.get::<Renderable3D>(entity);
        if let Some((it, assets)) = renderable.zip(stage.assets)
            && let Some(mesh) = it.resolve_mesh(assets)
        {
            take(Part {
                mesh,
                material: it.resolve_material(assets),
                color: None,
                place: Place::Scaled(1.0),
                visible: it.visible,
                layers: it.rendering_layer_mask,
                cast_shadow: it.cast_shadow,
                receive_shadow: it.receive_shadow,
            });
        }

        let skinned = world.get::<SkinnedModel>(entity);
        if let Some((it, assets)) = skinned.zip(stage.assets)
            && let Some(model) = assets.get(&it.model)
        {
            let pose = world.get::<ModelPose>(entity);
            let posed = model.posed_between_ticks(pose, stage.tick_fraction);
            for part in model.parts() {
                take(Part {
                    mesh: part.mesh(),
                    material: it.resolve_material(part, assets),
                    color: None,
                    place: Place::InModel(&posed, part),
                    visible: it.visible,
                    layers: it.rendering_layer_mask,
                    cast_shadow: it.cast_shadow,
                    receive_shadow: it.receive_shadow,
                });
            }
        }
        primitive.is_some() || renderable.is_some() || skinned.is_some()
    }
}

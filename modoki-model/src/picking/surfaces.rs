//! The meshes that entities draw, and where.

use glam::{DAffine3, DVec3};
use modoki_assets::Assets;
use modoki_ecs::{Active, Component, Entity, World};
use modoki_transform::WorldPoses;

use crate::{
    Bounds, Mesh, ModelPart, ModelPose, PosedModel, Renderable3D, Renderable3DPrimitive, Side,
    SkinnedModel,
};

pub(super) struct Surface<'a> {
    pub(super) mesh: &'a Mesh,
    /// To the world, from the mesh or from its skinned vertices.
    pub(super) matrix: DAffine3,
    pub(super) skin: Option<(PosedModel<'a>, &'a ModelPart)>,
    /// Most surfaces are missed, and need no look at their material.
    pub(super) side: &'a dyn Fn() -> Side,
}

impl Surface<'_> {
    pub(super) fn own_bounds(&self) -> Bounds {
        let posed = self.skin.map(|(posed, part)| posed.bounds(part));
        posed.unwrap_or_else(|| Bounds::of(self.mesh))
    }

    pub(super) fn world_bounds(&self) -> Bounds {
        self.own_bounds().transformed(&self.matrix)
    }
}

/// A world as its last tick left it.
#[derive(Clone, Copy)]
pub(super) struct Surfaces<'w> {
    world: &'w World,
    assets: Option<&'w Assets>,
    poses: Option<&'w WorldPoses>,
}

type Visitor<'a> = dyn FnMut(Entity, &Surface) + 'a;

impl<'w> Surfaces<'w> {
    pub(super) fn of(world: &'w World) -> Self {
        Self { world, assets: world.resource(), poses: world.resource() }
    }

    pub(super) fn visit_active(self, visit: &mut Visitor) {
        self.each::<Renderable3DPrimitive>(visit);
        self.each::<Renderable3D>(visit);
        self.each::<SkinnedModel>(visit);
    }

    pub(super) fn visit_one(self, entity: Entity, visit: &mut Visitor) {
        self.one::<Renderable3DPrimitive>(entity, self.world.get(entity), visit);
        self.one::<Renderable3D>(entity, self.world.get(entity), visit);
        self.one::<SkinnedModel>(entity, self.world.get(entity), visit);
    }

    fn each<C: Drawn>(self, visit: &mut Visitor) {
        for (entity, drawn) in self.world.query_filtered::<(Entity, &C), Active>() {
            self.one(entity, Some(drawn), visit);
        }
    }

    fn one<C: Drawn>(self, entity: Entity, drawn: Option<&C>, visit: &mut Visitor) {
        if let Some((drawn, matrix)) = drawn.zip(self.poses.and_then(|poses| poses.get(entity))) {
            drawn.visit(self, entity, matrix, visit);
        }
    }
}

trait Drawn: Component {
    fn visit(&self, among: Surfaces, entity: Entity, matrix: DAffine3, visit: &mut Visitor);
}

impl Drawn for Renderable3DPrimitive {
    fn visit(&self, among: Surfaces, entity: Entity, matrix: DAffine3, visit: &mut Visitor) {
        if self.visible {
            let matrix = matrix * DAffine3::from_scale(DVec3::splat(self.sanitized().size));
            let material = || among.assets.and_then(|assets| assets.get(&self.material));
            let side = &|| material().map_or(Side::Front, |material| material.side);
            visit(entity, &Surface { mesh: self.mesh.shared_mesh(), matrix, skin: None, side });
        }
    }
}

impl Drawn for Renderable3D {
    fn visit(&self, among: Surfaces, entity: Entity, matrix: DAffine3, visit: &mut Visitor) {
        if let Some(assets) = among.assets.filter(|_| self.visible)
            && let Some(mesh) = self.resolve_mesh(assets)
        {
            let side = &|| self.resolve_material(assets).side;
            visit(entity, &Surface { mesh, matrix, skin: None, side });
        }
    }
}

impl Drawn for SkinnedModel {
    fn visit(&self, among: Surfaces, entity: Entity, matrix: DAffine3, visit: &mut Visitor) {
        let Some(assets) = among.assets.filter(|_| self.visible) else { return };
        let Some(model) = assets.get(&self.model) else { return };
        let posed = model.posed(among.world.get::<ModelPose>(entity));
        for part in model.parts() {
            let (matrix, skin) =
                (matrix * posed.matrix(part), part.is_skinned().then_some((posed, part)));
            let side = &|| self.resolve_material(part, assets).side;
            visit(entity, &Surface { mesh: part.mesh(), matrix, skin, side });
        }
    }
}

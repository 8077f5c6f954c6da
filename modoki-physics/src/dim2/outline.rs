//! Colliders as lines, for editors, debugging and drawing.

use glam::DVec2;
use modoki_ecs::{Entity, World};
use rapier2d::geometry::TypedShape;

use super::shared::placement_now;
use super::{Blueprint, widen};
use crate::Collider2D;
use crate::check::Check;

const SIDES_OF_A_CIRCLE: u32 = 64;

/// The edge of a [`Collider2D`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contour {
    /// In order along it.
    pub points: Vec<DVec2>,
    /// False for a polyline, which has no inside.
    pub is_closed: bool,
}

impl Collider2D {
    /// Its edge in the entity's own space, unless its sizes or points make no shape.
    pub fn contour(&self) -> Option<Contour> {
        self.scaled_contour(DVec2::ONE)
    }

    fn scaled_contour(&self, scale: DVec2) -> Option<Contour> {
        let blueprint = Blueprint::new(self);
        let shape = blueprint.shape(scale, false, Check::SILENT)?;
        let points = match shape.as_typed_shape() {
            TypedShape::Ball(ball) => ball.to_polyline(SIDES_OF_A_CIRCLE),
            TypedShape::Capsule(capsule) => capsule.to_polyline(SIDES_OF_A_CIRCLE / 2),
            TypedShape::Cuboid(cuboid) => cuboid.to_polyline(),
            TypedShape::ConvexPolygon(hull) => hull.points().to_vec(),
            _ => blueprint.scaled_points(scale, 2, Check::SILENT)?,
        };
        let is_closed = shape.as_polyline().is_none();
        Some(Contour { points: points.into_iter().map(widen).collect(), is_closed })
    }
}

/// Gives `line` each segment of the entity's [`Collider2D`], in world coordinates. It reads only
/// components, so it works for an inactive entity and in a game that is not playing.
pub fn collider_outline(world: &World, entity: Entity, mut line: impl FnMut(DVec2, DVec2)) {
    let Some((collider, at)) = world.get::<Collider2D>(entity).zip(placement_now(world, entity))
    else {
        return;
    };
    let Some(Contour { points, is_closed }) = collider.scaled_contour(at.scale) else { return };
    let chain = points.iter().chain(points.first().filter(|_| is_closed));
    chain.map(|point| at.position + widen(at.rotation * point.as_vec2())).reduce(|from, to| {
        line(from, to);
        to
    });
}

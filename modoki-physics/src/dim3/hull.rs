//! A convex hull on whose many-sided faces things rest.
//!
//! Contacts are found against at most four corners of a face. The solver's own hull takes the first
//! four, so a box on any other part of the face has one point to stand on, and wobbles for good.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::bounding_volume::{Aabb, BoundingSphere};
use rapier3d::parry::mass_properties::MassProperties;
use rapier3d::parry::query::{PointProjection, PointQuery, Ray, RayCast, RayIntersection};
use rapier3d::parry::shape::{
    ConvexPolyhedron, FeatureId, PackedFeatureId, PolygonalFeature, PolygonalFeatureMap, Shape,
    ShapeType, SubShapeId, SupportMap, TypedShape,
};

#[derive(Clone)]
pub(super) struct Hull(pub(super) ConvexPolyhedron);

impl PolygonalFeatureMap for Hull {
    fn local_support_feature(&self, direction: Vec3, feature: &mut PolygonalFeature) {
        self.0.local_support_feature(direction, feature);
    }

    /// Takes the side of the face that is nearest to the contact, and two corners across from it.
    fn local_support_feature_toward(
        &self,
        direction: Vec3,
        contact: Vec3,
        feature: &mut PolygonalFeature,
    ) {
        self.0.local_support_feature(direction, feature);
        let face = &self.0.faces()[feature.fid.unpack().unwrap_face() as usize];
        let (first, count) =
            (face.first_vertex_or_edge as usize, face.num_vertices_or_edges as usize);
        if count <= 4 {
            return;
        }
        let vertex = |corner: usize| self.0.vertices_adj_to_face()[first + corner % count];
        let point = |corner| self.0.points()[vertex(corner) as usize];
        let along = |side| (point(side + 1) - point(side)).normalize_or_zero();
        let outward = |side| along(side).cross(face.normal);

        let side = best(0..count, |side| outward(side).dot(contact - point(side)));
        let (ahead, across) = (along(side), -0.6 * outward(side));
        let third = best(side + 2..side + count - 1, |it| point(it).dot(across + ahead));
        let fourth = best(third + 1..side + count, |it| point(it).dot(across - ahead));
        for (slot, corner) in [side, side + 1, third, fourth].into_iter().enumerate() {
            feature.vertices[slot] = point(corner);
            feature.vids[slot] = PackedFeatureId::vertex(vertex(corner));
            feature.eids[slot] =
                PackedFeatureId::edge(self.0.edges_adj_to_face()[first + corner % count]);
        }
    }

    fn is_convex_polyhedron(&self) -> bool {
        true
    }
}

fn best(among: std::ops::Range<usize>, score: impl Fn(usize) -> f32) -> usize {
    let scored = among.map(|it| (score(it), it));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, it)| it)
}

// All else is the solver's hull.

impl SupportMap for Hull {
    fn local_support_point(&self, direction: Vec3) -> Vec3 {
        self.0.local_support_point(direction)
    }
}

impl RayCast for Hull {
    fn cast_local_ray_and_get_normal(
        &self,
        ray: &Ray,
        reach: f32,
        solid: bool,
    ) -> Option<RayIntersection> {
        self.0.cast_local_ray_and_get_normal(ray, reach, solid)
    }
}

impl PointQuery for Hull {
    fn project_local_point(&self, point: Vec3, solid: bool) -> PointProjection {
        self.0.project_local_point(point, solid)
    }

    fn project_local_point_and_get_feature(&self, point: Vec3) -> (PointProjection, FeatureId) {
        self.0.project_local_point_and_get_feature(point)
    }
}

impl Shape for Hull {
    fn as_polygonal_feature_map(&self) -> Option<(&dyn PolygonalFeatureMap, f32)> {
        Some((self, 0.0))
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, scale: Vec3, _: u32) -> Option<Box<dyn Shape>> {
        Some(Box::new(Self(self.0.clone().scaled(scale)?)))
    }

    fn compute_local_aabb(&self) -> Aabb {
        self.0.compute_local_aabb()
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.0.compute_local_bounding_sphere()
    }

    fn compute_aabb(&self, pose: &Pose) -> Aabb {
        self.0.compute_aabb(pose)
    }

    fn mass_properties(&self, density: f32) -> MassProperties {
        self.0.mass_properties(density)
    }

    fn is_convex(&self) -> bool {
        true
    }

    fn shape_type(&self) -> ShapeType {
        self.0.shape_type()
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        self.0.as_typed_shape()
    }

    fn ccd_thickness(&self) -> f32 {
        self.0.ccd_thickness()
    }

    fn ccd_angular_thickness(&self) -> f32 {
        self.0.ccd_angular_thickness()
    }

    fn as_support_map(&self) -> Option<&dyn SupportMap> {
        Some(&self.0)
    }

    fn feature_normal_at_point(
        &self,
        part: SubShapeId,
        feature: FeatureId,
        point: Vec3,
    ) -> Option<Vec3> {
        self.0.feature_normal_at_point(part, feature, point)
    }
}

//! Rays, shapes and points against the colliders.

use std::cell::Cell;

use modoki_ecs::Entity;

use super::colliders::{body_entity_of, entity_of};
use super::dim::rapier::geometry::{Aabb, Collider as SolverCollider, Ray, Shape};
use super::dim::rapier::math::{Pose, Rotation};
use super::dim::rapier::parry::bounding_volume::BoundingVolume;
use super::dim::rapier::parry::query::RayCast;
use super::dim::rapier::pipeline::{QueryFilter, QueryPipeline};
use super::dim::{DVector, Probe, Vector, narrow, widen};
use super::gap::Convex;
use super::simulation::Units;
use super::sweep::for_each_piece_of;
use super::world::PhysicsWorld;
use crate::PhysicsFilter;
use crate::check::{HUGE, Quantity};

super::dim::named! {
    /// What a cast has met.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Hit as Hit2D or Hit3D {
        /// The entity of the collider.
        pub entity: Entity,
        /// The entity of the body that the collider is part of, if any.
        pub body: Option<Entity>,
        /// Where the collider was met.
        pub point: DVector,
        /// It points out of the collider. For a ray that starts inside, it is zero.
        pub normal: DVector,
        /// How far the ray or the shape went first.
        pub distance: f64,
    }
}

impl Hit {
    fn new(
        collider: &SolverCollider,
        point: Vector,
        normal: Vector,
        way: f32,
        units: Units,
    ) -> Self {
        Self {
            entity: entity_of(collider),
            body: body_entity_of(collider),
            point: units.to_world(point),
            normal: widen(normal),
            distance: f64::from(way) * units.0,
        }
    }
}

/// The ray and its length, in the solver's terms.
fn ray(origin: DVector, direction: DVector, length: f64, units: Units) -> Option<(Ray, f32)> {
    let direction = direction.try_normalize().filter(|_| origin.is_sane() && length >= 0.0)?;
    Some((Ray::new(units.to_solver(origin), narrow(direction)), units.meters(length.min(HUGE))))
}

/// Queries, in world units. A direction may have any length but zero. One with NaN in it finds nothing.
impl PhysicsWorld {
    /// The first collider along a ray. One that the ray starts in is met at distance 0.
    pub fn cast_ray(
        &self,
        origin: impl Into<DVector>,
        direction: impl Into<DVector>,
        max_distance: f64,
        filter: PhysicsFilter,
    ) -> Option<Hit> {
        self.query(filter, |colliders, units| {
            let (ray, length) = ray(origin.into(), direction.into(), max_distance, units)?;
            let (handle, hit) = colliders.cast_ray_and_get_normal(&ray, length, true)?;
            let (collider, way) = (&colliders.colliders[handle], hit.time_of_impact);
            Some(Hit::new(collider, ray.point_at(way), hit.normal, way, units))
        })
    }

    /// Every collider along a ray, nearest first.
    pub fn cast_ray_all(
        &self,
        origin: impl Into<DVector>,
        direction: impl Into<DVector>,
        max_distance: f64,
        filter: PhysicsFilter,
    ) -> Vec<Hit> {
        let hits = self.query(filter, |colliders, units| {
            let (ray, length) = ray(origin.into(), direction.into(), max_distance, units)?;
            let hits = colliders.intersect_ray(ray, length, true).map(|(_, collider, hit)| {
                let way = hit.time_of_impact;
                Hit::new(collider, ray.point_at(way), hit.normal, way, units)
            });
            Some(hits.collect())
        });
        let mut hits: Vec<Hit> = hits.unwrap_or_default();
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance).then(a.entity.cmp(&b.entity)));
        hits
    }

    /// The first collider in the way of a moving shape. One that the shape starts in counts only if
    /// the shape is moving deeper into it.
    pub fn cast_shape(
        &self,
        probe: Probe,
        origin: impl Into<DVector>,
        direction: impl Into<DVector>,
        max_distance: f64,
        filter: PhysicsFilter,
    ) -> Option<Hit> {
        self.query(filter, |colliders, units| {
            let (ray, length) = ray(origin.into(), direction.into(), max_distance, units)?;
            probe.lend(units.0, |shape, rotation| {
                sweep(colliders, shape, rotation, ray, length, units)
            })?
        })
    }

    /// The entities of the colliders that a shape overlaps, in a fixed order.
    pub fn overlap_shape(
        &self,
        probe: Probe,
        center: impl Into<DVector>,
        filter: PhysicsFilter,
    ) -> Vec<Entity> {
        let center = center.into();
        let found = self.query(filter, |colliders, units| {
            let center = center.is_sane().then(|| units.to_solver(center))?;
            probe.lend(units.0, |shape, rotation| {
                sorted(colliders.intersect_shape(Pose::from_parts(center, rotation), shape))
            })
        });
        found.unwrap_or_default()
    }

    /// The entities of the colliders that a point is in, in a fixed order.
    pub fn overlap_point(&self, point: impl Into<DVector>, filter: PhysicsFilter) -> Vec<Entity> {
        let point = point.into();
        let found = self.query(filter, |colliders, units| {
            point.is_sane().then(|| sorted(colliders.intersect_point(units.to_solver(point))))
        });
        found.unwrap_or_default()
    }

    fn query<T>(
        &self,
        filter: PhysicsFilter,
        ask: impl FnOnce(&QueryPipeline, Units) -> Option<T>,
    ) -> Option<T> {
        let simulation = self.simulation.as_ref()?;
        let mask_of = |name: &&str| {
            simulation.layers.masks(name).map_or_else(
                |unknown| {
                    self.complaints.borrow_mut().push(format!("a physics query: {unknown}"));
                    0
                },
                |[own, _]| u32::from(own),
            )
        };
        let layers = filter.layers.map(|names| names.iter().map(mask_of).fold(0, |a, b| a | b));
        let passes = |_, collider: &SolverCollider| {
            let (entity, groups) = (entity_of(collider), collider.collision_groups().memberships);
            (filter.takes_sensors || !collider.is_sensor())
                && layers.is_none_or(|mask| groups.bits() & mask != 0)
                && filter
                    .excluded
                    .is_none_or(|it| it != entity && Some(it) != body_entity_of(collider))
                && filter.test.is_none_or(|test| test(entity))
        };
        let filter = QueryFilter::new().predicate(&passes);
        ask(&simulation.rapier.query_pipeline_with_filter(filter), simulation.units)
    }
}

fn sweep(
    colliders: &QueryPipeline,
    shape: &dyn Shape,
    rotation: Rotation,
    ray: Ray,
    length: f32,
    units: Units,
) -> Option<Hit> {
    let mover = Convex::new(shape, Pose::from_parts(ray.origin, rotation));
    let radius = shape.compute_local_bounding_sphere().radius;
    // Each hit shortens the search.
    let (length, mut first) = (Cell::new(length), None);
    let is_near =
        |bounds: Aabb, ray| bounds.loosened(radius).intersects_local_ray(&ray, length.get());
    for leaf in colliders.bvh.leaves(|node| is_near(node.aabb(), ray)) {
        let found = colliders.colliders.get_unknown_gen(leaf);
        let Some((collider, _)) =
            found.filter(|it| colliders.filter.test(colliders.bodies, it.1, it.0))
        else {
            continue;
        };
        let local = ray.inverse_transform_by(collider.position());
        let try_piece = |piece: &Convex| {
            if let Some(gap) = mover.cast(piece, ray.dir, length.get(), 0.0) {
                length.set(gap.distance);
                first = Some(Hit::new(collider, gap.point, gap.normal, gap.distance, units));
            }
        };
        for_each_piece_of(collider, |bounds| is_near(bounds, local), try_piece);
    }
    first
}

fn sorted<'a, H>(found: impl Iterator<Item = (H, &'a SolverCollider)>) -> Vec<Entity> {
    let mut entities: Vec<_> = found.map(|(_, collider)| entity_of(collider)).collect();
    entities.sort_unstable();
    entities
}

use std::sync::{Arc, OnceLock};

use glam::Vec3;
use modoki_ecs::{AssetKind, Component};
use rapier3d::parry::transformation::try_convex_hull;

/// The kind of asset that a collider's `mesh` names: a `.mesh.json`.
/// [`AssetRef::cast`](modoki_ecs::AssetRef::cast) makes one from the mesh that a renderable names.
#[derive(Debug)]
pub struct ColliderMeshAsset(());

impl AssetKind for ColliderMeshAsset {
    const NAME: &str = "mesh";
}

/// The triangles of its entity's `convex` or `trimesh` collider, which waits until there are some.
///
/// The engine adds it from the collider's mesh asset, or from the mesh that the entity draws. Add one
/// yourself for a shape that code makes. Clones share their data.
#[derive(Clone, Debug)]
pub struct CollisionMesh(Arc<Triangles>);

#[derive(Debug)]
struct Triangles {
    positions: Vec<Vec3>,
    indices: Vec<[u32; 3]>,
    is_sound: bool,
    hull: OnceLock<Vec<Vec3>>,
}

impl Component for CollisionMesh {}

/// Two are equal if one is a clone of the other.
impl PartialEq for CollisionMesh {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl CollisionMesh {
    /// Each triangle is three indexes into `positions`. A convex collider needs only the positions.
    pub fn new(
        positions: impl IntoIterator<Item = impl Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Self {
        let positions: Vec<Vec3> = positions.into_iter().map(Into::into).collect();
        let indices: Vec<_> = triangles.into_iter().collect();
        let is_sound = positions.iter().all(|position| position.length() <= 1e7)
            && indices.as_flattened().iter().all(|&index| (index as usize) < positions.len());
        Self(Arc::new(Triangles { positions, indices, is_sound, hull: OnceLock::new() }))
    }

    /// `None` if a position is NaN or huge, or an index is out of range.
    pub(super) fn parts(&self) -> Option<(&[Vec3], &[[u32; 3]])> {
        self.0.is_sound.then_some((&self.0.positions, &self.0.indices))
    }

    /// The corners of its hull, which are found once for all the entities that share it.
    pub(super) fn hull(&self) -> &[Vec3] {
        self.0.hull.get_or_init(|| {
            let positions = &self.0.positions;
            let hull = has_volume(positions).then(|| try_convex_hull(positions).ok());
            hull.flatten().map(|(corners, _)| corners).unwrap_or_default()
        })
    }
}

/// Whether the points stand clear of one plane, by more than rounding.
pub(super) fn has_volume(points: &[Vec3]) -> bool {
    let Some(&first) = points.first() else { return false };
    let furthest = |measure: &dyn Fn(Vec3) -> f32| {
        let offsets = points.iter().map(|point| point - first);
        offsets.max_by(|a, b| measure(*a).total_cmp(&measure(*b))).unwrap_or_default()
    };
    let along = furthest(&Vec3::length);
    let normal = along.cross(furthest(&|offset| along.cross(offset).length())).normalize_or_zero();
    let thickness = furthest(&|offset| normal.dot(offset).abs()).dot(normal).abs();
    thickness > (along.length() * 1e-4).max(1e-6)
}

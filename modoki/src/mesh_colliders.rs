//! Gives `convex` and `trimesh` colliders their triangles, from the meshes that physics cannot see.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use modoki_assets::Assets;
use modoki_ecs::prelude::*;
use modoki_ecs::{QueryFilter, Warnings};
use modoki_frame::{App, IntoSystemConfig, Priority};
use modoki_model::{Mesh, MeshAsset, Renderable3D, Renderable3DPrimitive, Shape};
use modoki_physics::{Collider3D, ColliderShape3D, CollisionMesh};
use modoki_scene::SceneAssets;

/// How many sizes of built-in shapes are remembered.
const MOST_PRIMITIVES: usize = 64;

/// Marks a [`CollisionMesh`] as the engine's. One that the game has added is left alone.
struct Supplied(CollisionMesh);

impl Component for Supplied {}

/// Colliders of one mesh share its triangles and its hull.
#[derive(Default)]
struct Shared {
    /// By address, which the weak pointer keeps from being used again.
    assets: HashMap<usize, (Weak<Mesh>, CollisionMesh)>,
    primitives: Vec<((Shape, f64), CollisionMesh)>,
}

pub(crate) fn supply_collision_meshes(app: &mut App) {
    app.insert_resource(Shared::default());
    // Before the first sync and the step, and for a game that is not playing.
    let times = [
        (".early", Priority::TIME + 1),
        ("", Priority::PHYSICS - 1),
        (".late", Priority::PROJECTION - 1),
    ];
    for (suffix, priority) in times {
        app.add_system(priority, supply.named(format!("engine.collisionMeshes{suffix}")));
    }
}

type Parts<'w> = (
    &'w Collider3D,
    Option<&'w Renderable3D>,
    Option<&'w Renderable3DPrimitive>,
    Option<&'w CollisionMesh>,
    Option<&'w Supplied>,
);

type Colliders<'w, F> = Query<'w, Entity, (With<Collider3D>, F)>;

fn listed<F: QueryFilter>(colliders: Colliders<'_, F>) -> impl Iterator<Item = Entity> {
    colliders.into_iter()
}

fn supply(
    parts: Query<Parts<'static>>,
    written: (
        Colliders<Changed<Collider3D>>,
        Colliders<Changed<Renderable3D>>,
        Colliders<Changed<Renderable3DPrimitive>>,
        Colliders<()>,
    ),
    removed: (Removed<Renderable3D>, Removed<Renderable3DPrimitive>),
    (assets, scene, mut revision): (Res<Assets>, Res<SceneAssets>, Local<u64>),
    (mut shared, mut waiting): (ResMut<Shared>, Local<Vec<Entity>>),
    mut commands: Commands,
    warnings: &Warnings,
) {
    let have_assets_changed = std::mem::replace(&mut *revision, assets.revision()) != *revision;
    if have_assets_changed {
        shared.assets.retain(|_, (mesh, _)| mesh.strong_count() > 0);
    }
    let all = have_assets_changed.then(|| listed(written.3)).into_iter().flatten();
    let stale = listed(written.0).chain(listed(written.1)).chain(listed(written.2));
    for entity in
        stale.chain(all).chain(std::mem::take(&mut *waiting)).chain(&removed.0).chain(&removed.1)
    {
        let Ok((collider, model, primitive, present, supplied)) = parts.get(entity) else {
            continue;
        };
        let is_meshed =
            matches!(collider.shape, ColliderShape3D::Convex | ColliderShape3D::Trimesh);
        if !is_meshed || present.is_some() && present != supplied.map(|it| &it.0) {
            continue;
        }
        let warn = |fault| {
            let entity = parts.hierarchy().describe(entity);
            warnings.warn(format!("{entity}: Collider3D{fault}, so the collider is left out"));
        };
        let own = Some(collider.mesh.cast::<MeshAsset>()).filter(|mesh| !mesh.is_none());
        let drawn = model.map(|model| &model.mesh).filter(|mesh| !mesh.is_none());
        let wanted = match (own.as_ref().or(drawn), primitive) {
            (Some(asset), _) if !scene.request(&assets, asset) => {
                waiting.push(entity);
                continue;
            }
            (Some(asset), _) => {
                let mesh = assets.get(asset).and_then(|asset| asset.mesh(&assets));
                mesh.map(|mesh| shared.of_asset(mesh))
            }
            (None, Some(primitive)) => Some(shared.of_primitive(&primitive.sanitized())),
            (None, None) => {
                warn(".mesh is empty and the entity draws no mesh");
                None
            }
        };
        match wanted {
            wanted if wanted.as_ref() == present => {}
            Some(mesh) => _ = commands.insert(entity, (Supplied(mesh.clone()), mesh)),
            None => _ = commands.remove::<(Supplied, CollisionMesh)>(entity),
        }
    }
    waiting.sort_unstable();
    waiting.dedup();
}

fn triangles(mesh: &Mesh, scale: f32) -> CollisionMesh {
    let positions = mesh.positions().iter().map(|position| position * scale);
    CollisionMesh::new(positions, mesh.triangles().iter().copied())
}

impl Shared {
    fn of_asset(&mut self, mesh: &Arc<Mesh>) -> CollisionMesh {
        let entry = self.assets.entry(Arc::as_ptr(mesh).addr());
        entry.or_insert_with(|| (Arc::downgrade(mesh), triangles(mesh, 1.0))).1.clone()
    }

    fn of_primitive(&mut self, primitive: &Renderable3DPrimitive) -> CollisionMesh {
        let key = (primitive.mesh, primitive.size);
        if let Some((_, known)) = self.primitives.iter().find(|(known, _)| *known == key) {
            return known.clone();
        }
        let made = triangles(&primitive.mesh.mesh(), primitive.size as f32);
        self.primitives.insert(0, (key, made.clone()));
        self.primitives.truncate(MOST_PRIMITIVES);
        made
    }
}

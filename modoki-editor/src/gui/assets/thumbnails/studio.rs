//! A small world of its own, in which materials, meshes, models and prefabs are rendered.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use egui::ColorImage;
use modoki::assets::{
    AssetOwner, AssetSource, Assets, EntryKind, FileError, FolderSource, LoadState,
};
use modoki::ecs::{AssetKind, AssetRef, Color, Entity, FieldType, Guid, Record, World};
use modoki::frame::{App, PlayState, Viewport};
use modoki::glam::{DQuat, DVec2, DVec3, EulerRot};
use modoki::gpu::{Compositor, Gpu, GpuError};
use modoki::model::{
    Bounds, Light, Material, MeshAsset, Model, ModelPlugin, Settings3D, View3D, world_bounds,
};
use modoki::paint::{Camera2D, PaintPlugin};
use modoki::scene::{Context, Edit, Mirror, Scene};
use modoki::tasks::{Pool, Task};
use modoki::transform::Transform;
use modoki_render2d::Renderer2D;
use modoki_render3d::Renderer3D;

use super::SIDE;
use crate::bounds;
use crate::editor::Editor;

/// How many subjects have their assets in memory at once.
const BATCH: usize = 4;
/// No further picture is begun in a frame that has spent this long on them.
const BUDGET: Duration = Duration::from_millis(6);

/// A picture, nothing to see, or what is wrong.
pub(super) type Shot = Result<Option<ColorImage>, String>;

pub(super) struct Studio {
    /// The files that have changed since its cache last asked.
    changes: Arc<Mutex<BTreeSet<String>>>,
    scanning: Task<Assets>,
    set: Option<Set>,
    /// After a slow picture, input gets as much time as that took.
    rests_until: Instant,
}

struct Set {
    app: App,
    compositor: Compositor,
    solid: Renderer3D,
    flat: Renderer2D,
    waiting: Vec<Subject>,
    /// Kept until the next batch has asked for its own, so that what both need stays loaded.
    owner: Option<AssetOwner>,
}

struct Subject {
    guid: Guid,
    kind: EntryKind,
    scene: Result<Scene, String>,
}

/// The assets folder, which reports the changes that the editor has seen.
struct Told {
    folder: FolderSource,
    changes: Arc<Mutex<BTreeSet<String>>>,
}

impl Studio {
    pub(super) fn takes(kind: EntryKind) -> bool {
        matches!(kind, EntryKind::Material | EntryKind::Mesh | EntryKind::Model | EntryKind::Prefab)
    }

    pub(super) fn new(editor: &Editor, pool: Pool) -> Self {
        let changes = Arc::default();
        let folder = FolderSource::new(editor.root().join(editor.assets_folder()));
        let (source, own_pool) = (Told { folder, changes: Arc::clone(&changes) }, pool.clone());
        Self {
            changes,
            scanning: pool.spawn(|_| async { Assets::new(source, own_pool) }),
            set: None,
            rests_until: Instant::now(),
        }
    }

    pub(super) fn hear_of(&mut self, paths: &[&str]) {
        lock(&self.changes).extend(paths.iter().map(|path| (*path).to_owned()));
        // A prefab may name other assets now.
        self.set.iter_mut().for_each(|set| set.waiting.clear());
    }

    /// Goes on with the first of `wanted`, and returns those that it has finished. It never waits.
    pub(super) fn shoot(
        &mut self,
        wanted: &[(Guid, EntryKind)],
        editor: &Editor,
        gpu: &Gpu,
    ) -> Vec<(Guid, Shot)> {
        if let Some(Ok(assets)) = self.scanning.take() {
            self.set = Some(Set::new(assets, gpu));
        }
        let Some(set) = &mut self.set else { return Vec::new() };
        set.waiting.retain(|subject| wanted.contains(&(subject.guid, subject.kind)));
        if set.waiting.is_empty() {
            set.call(&wanted[..wanted.len().min(BATCH)], editor);
        }
        let Some(mut assets) = set.app.world_mut().resource_mut::<Assets>() else {
            return Vec::new();
        };
        // What is wrong with the subject itself shows on its tile.
        _ = assets.poll();
        if assets.is_busy() || !lock(&self.changes).is_empty() || Instant::now() < self.rests_until
        {
            return Vec::new();
        }
        let (start, mut shots) = (Instant::now(), Vec::new());
        while !set.waiting.is_empty() && (shots.is_empty() || start.elapsed() < BUDGET) {
            let subject = set.waiting.remove(0);
            shots.push((subject.guid, set.shoot(subject, editor)));
        }
        self.rests_until = Instant::now() + start.elapsed();
        shots
    }
}

impl Set {
    fn new(assets: Assets, gpu: &Gpu) -> Self {
        let mut app = App::new();
        app.insert_resource(assets).insert_resource(Settings3D::default().with_shadows(false));
        app.add_plugin(ModelPlugin).add_plugin(PaintPlugin);
        app.insert_resource(Viewport::new(SIDE.into(), SIDE.into()))
            .insert_resource(PlayState::Stopped);
        let (solid, flat) = (Renderer3D::new(), Renderer2D::new());
        Self {
            app,
            compositor: Compositor::new(gpu),
            solid,
            flat,
            waiting: Vec::new(),
            owner: None,
        }
    }

    /// Starts to load what these need.
    fn call(&mut self, subjects: &[(Guid, EntryKind)], editor: &Editor) {
        let world = self.app.world();
        let Some(owner) = world.resource().map(Assets::new_owner) else { return };
        let context = Context::new(world.registry(), editor.prefabs());
        for &(guid, kind) in subjects {
            let scene = scene_of(guid, kind, context);
            for (asset, kind) in scene.iter().flat_map(|scene| scene.needs(context).assets) {
                owner.acquire_field(&FieldType::Asset(kind), &asset.to_string().into());
            }
            self.waiting.push(Subject { guid, kind, scene });
        }
        self.owner = Some(owner);
    }

    fn shoot(&mut self, Subject { guid, kind, scene }: Subject, editor: &Editor) -> Shot {
        let world = self.app.world_mut();
        match kind {
            EntryKind::Material => check::<Material>(world, guid)?,
            EntryKind::Mesh => check::<MeshAsset>(world, guid)?,
            EntryKind::Model => check::<Model>(world, guid)?,
            _ => {}
        }
        Mirror::new().show(&scene?, world, editor.prefabs()).map_err(|error| error.to_string())?;
        let picture = self.draw(kind).map_err(|error| error.to_string());
        let world = self.app.world_mut();
        roots(world).into_iter().for_each(|root| _ = world.despawn(root));
        picture
    }

    fn draw(&mut self, kind: EntryKind) -> Result<Option<ColorImage>, GpuError> {
        self.app.tick();
        let world = self.app.world_mut();
        let solid =
            roots(world).into_iter().filter_map(|it| world_bounds(world, it)).reduce(Bounds::union);
        let solid =
            solid.filter(|bounds| bounds.size().is_finite() && bounds.size().length() > 0.0);
        let flat =
            bounds::on_screen(world, world.hierarchy().depth_first()).filter(|it| !it.is_empty());
        let mut view = View3D::default();
        match (solid, flat) {
            (Some(bounds), _) => {
                view = view_of(bounds, kind);
                let turned = |x, y| {
                    Transform::default().with_quat(DQuat::from_euler(EulerRot::YXZ, y, x, 0.0))
                };
                world.spawn((turned(-0.7, 0.0), Light::directional(2.6)));
                world.spawn((turned(-0.1, 2.0), Light::directional(1.2)));
                world.spawn((Light::ambient(0.9),));
            }
            (None, Some(rect)) => {
                let center = Transform::default()
                    .with_position(((rect.min() + rect.max()) / 2.0).extend(0.0));
                let size = DVec2::splat(1.1 * rect.size().max_element());
                world.spawn((center, Camera2D::default().with_reference_size(size)));
            }
            (None, None) => return Ok(None),
        }
        self.app.tick();
        view.camera.clear_color = Color::rgb(0x3a3e4c);
        self.solid.set_view(view);
        self.compositor.begin_frame((SIDE, SIDE), 1.0)?;
        self.compositor.draw(&mut self.solid, self.app.world())?;
        if solid.is_none() {
            self.compositor.draw(&mut self.flat, self.app.world())?;
        }
        let image = self.compositor.read_back()?;
        Ok(Some(ColorImage::from_rgba_unmultiplied(
            [SIDE as usize; 2],
            image.pixels().as_flattened(),
        )))
    }
}

fn scene_of(guid: Guid, kind: EntryKind, context: Context<'_>) -> Result<Scene, String> {
    let drawn = |component: &'static str, fields: &[(&'static str, &str)]| {
        let fields = Record::from_iter(fields.iter().copied());
        Edit::add(None, Record::from_iter([("Transform", Record::new()), (component, fields)]))
    };
    let text = &*guid.to_string();
    let edit = match kind {
        EntryKind::Material => {
            drawn("Renderable3DPrimitive", &[("mesh", "sphere"), ("material", text)])
        }
        EntryKind::Mesh => drawn("Renderable3D", &[("mesh", text)]),
        EntryKind::Model => drawn("SkinnedModel", &[("model", text)]),
        _ => Edit::instantiate(guid, None, Record::new()),
    };
    let mut scene = Scene::new("thumbnail");
    scene.edit(&[edit], context).map_err(|error| error.to_string())?;
    Ok(scene)
}

/// From the front, a little above and to the right, and just far enough to see every corner.
fn view_of(bounds: Bounds, kind: EntryKind) -> View3D {
    let mut view = View3D::default();
    view.rotation = DQuat::from_euler(EulerRot::YXZ, 0.6, -0.35, 0.0);
    let (half, slope) = (bounds.size() / 2.0, (view.camera.fov / 2.0).to_radians().tan());
    let distance_for = |corner: u8| {
        let corner = DVec3::select([1, 2, 4].map(|bit| corner & bit != 0).into(), half, -half);
        let seen = view.rotation.inverse() * corner;
        seen.z + seen.truncate().abs().max_element() / slope
    };
    let distance = match kind {
        // A ball does not reach the corners of its box.
        EntryKind::Material => 1.2 * half.x / slope,
        _ => (0..8).map(distance_for).fold(0.0, f64::max),
    };
    view.position = bounds.center() + view.rotation * DVec3::Z * distance;
    (view.camera.near, view.camera.far) = (distance / 20.0, distance + 2.0 * half.length());
    view
}

fn check<T: AssetKind>(world: &World, guid: Guid) -> Result<(), String> {
    match world.resource().map(|assets: &Assets| assets.state(&AssetRef::<T>::from(guid))) {
        Some(LoadState::Failed(fault)) => Err(fault.to_owned()),
        _ => Ok(()),
    }
}

fn roots(world: &World) -> Vec<Entity> {
    world.hierarchy().roots().collect()
}

fn lock(changes: &Mutex<BTreeSet<String>>) -> MutexGuard<'_, BTreeSet<String>> {
    changes.lock().unwrap_or_else(PoisonError::into_inner)
}

impl AssetSource for Told {
    fn list(&self) -> Vec<Result<String, FileError>> {
        self.folder.list()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        self.folder.read(path)
    }

    fn read_start(&self, path: &str, length: usize) -> Result<Vec<u8>, FileError> {
        self.folder.read_start(path, length)
    }

    fn locate(&self, path: &str) -> PathBuf {
        self.folder.locate(path)
    }

    fn made_at(&self, path: &str) -> Option<std::time::SystemTime> {
        self.folder.made_at(path)
    }

    fn take_changes(&self) -> Vec<String> {
        std::mem::take(&mut *lock(&self.changes)).into_iter().collect()
    }
}

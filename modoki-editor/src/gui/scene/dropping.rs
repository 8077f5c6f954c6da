//! What becomes of an asset that is dropped on the scene view.

use modoki::assets::{Assets, EntryKind};
use modoki::ecs::{Entity, Guid, Record, Value, World};
use modoki::glam::{DVec2, DVec3};
use modoki::model::{Renderable3D, Renderable3DPrimitive, cast_ray, world_bounds};
use modoki::paint::__private::{LoadedImage, canvas_of};
use modoki::paint::{Canvas2D, Renderable2D, Sprite};
use modoki::ui::UiElement;

use super::gizmo::{fine_step, round_to};
use super::layers::{layer_of, working_canvas};
use super::lens::Eye;
use super::overlay::subject_of;
use super::picking::{drawn_at, paints};
use crate::command::{Command, Op, Spec};
use crate::editor::Editor;
use crate::gui::desk::Desk;
use crate::which::{entity_of, guid_of};

/// An asset that is held over the view.
pub(super) struct Offer<'a> {
    pub(super) path: &'a str,
    pub(super) guid: Guid,
    pub(super) kind: EntryKind,
    /// Whether an image or a flipbook goes on the sprite that it is dropped on.
    pub(super) replaces: bool,
}

/// The place under the pointer.
pub(super) struct Landing {
    pub(super) point: DVec3,
    pub(super) canvas: Option<Entity>,
    /// What is drawn there.
    under: Option<Entity>,
    /// In 3D, the way that that faces.
    normal: Option<DVec3>,
}

pub(super) enum Outcome {
    Add(Record),
    Instantiate(Guid),
    /// Sets a field of a component.
    Assign(Entity, &'static str, &'static str),
    /// Gives a component a material that shows the texture.
    Clothe(Entity, &'static str),
    OpenScene,
}

impl Landing {
    /// In 3D it is on what is there, or else on the ground, or else as far off as the view's target.
    pub(super) fn at(editor: &Editor, eye: Eye, at: DVec2, snaps: bool) -> Option<Self> {
        let (world, steps) = (editor.world(), eye.view.steps);
        let sprite = eye.is_flat().then(|| drawn_at(world, eye, at)).flatten();
        let canvas = sprite.and_then(|it| canvas_of(world, it));
        let canvas = canvas
            .or_else(|| working_canvas(world, editor.selected().last()))
            .filter(|_| eye.is_flat());
        let lens = eye.lens(world, canvas)?;
        let (ray, target) = (lens.ray(at), lens.flattened(eye.view.orbit.target.into()));
        let hit = (!eye.is_flat()).then(|| cast_ray(world, ray, |_| true)).flatten();
        let ground = ray
            .hit_plane(DVec3::ZERO, DVec3::Y)
            .filter(|it| it.distance(target) < 20.0 * eye.view.orbit.distance);
        let (point, normal) = match (hit, ground) {
            (Some(hit), _) => (hit.point, hit.normal),
            (_, Some(ground)) => (ground.with_y(0.0), DVec3::Y),
            _ => (ray.hit_plane(target, lens.forward())?, DVec3::ZERO),
        };
        let step = match (snaps, eye.is_flat()) {
            (false, _) => fine_step(lens.unit_at(point)),
            (true, is_flat) => {
                if is_flat {
                    steps.pixels
                } else {
                    steps.units
                }
            }
        };
        // It is rounded only along the surface, so that it stays on it.
        let point = DVec3::select(
            normal.abs().cmplt(DVec3::splat(1e-3)),
            point.map(|it| round_to(it, step)),
            point,
        );
        Some(Self {
            point,
            canvas,
            under: sprite.or(hit.map(|it| it.entity)),
            normal: hit.map(|it| it.normal),
        })
    }
}

impl Offer<'_> {
    /// The name of the file without its endings, or that of the sprite.
    fn name(&self) -> &str {
        let file = self.path.rsplit('/').next().unwrap_or_default();
        file.split_once('#').map_or(file.split('.').next().unwrap_or(file), |(_, sprite)| sprite)
    }

    /// What a drop would do, or why it would do nothing.
    pub(super) fn outcome(
        &self,
        desk: &Desk<'_>,
        eye: Eye,
        landing: &Landing,
    ) -> Result<Outcome, &'static str> {
        use EntryKind as Kind;
        let (editor, world, is_flat) = (&desk.editor, desk.editor.world(), eye.is_flat());
        let own = Value::from(self.guid.to_string());
        let one = |component, field| {
            Record::from_iter([(component, Record::from_iter([(field, own.clone())]))])
        };
        let mesh = landing.under.and_then(|entity| Some((entity, mesh_component(world, entity)?)));
        let outcome = match self.kind {
            Kind::Scene => Outcome::OpenScene,
            Kind::Prefab => Outcome::Instantiate(self.guid),
            Kind::Model | Kind::Mesh | Kind::Material | Kind::Environment if is_flat => {
                return Err("It belongs in the 3D view");
            }
            Kind::Sprite | Kind::SpriteAnim if !is_flat => return Err("It belongs in the 2D view"),
            Kind::Model => match self.imported_prefab(editor) {
                Some(prefab) => Outcome::Instantiate(prefab),
                None => Outcome::Add(one("SkinnedModel", "model")),
            },
            Kind::Mesh => Outcome::Add(one("Renderable3D", "mesh")),
            Kind::Material => mesh
                .map(|(entity, name)| Outcome::Assign(entity, name, "material"))
                .ok_or("Drop it on a mesh")?,
            Kind::Texture if !is_flat => mesh
                .map(|(entity, name)| Outcome::Clothe(entity, name))
                .ok_or("Drop it on a mesh, or in the 2D view")?,
            Kind::Texture | Kind::Sprite => match landing.under {
                Some(it) if self.replaces && world.has::<Renderable2D>(it) => {
                    Outcome::Assign(it, "Renderable2D", "sprite")
                }
                Some(it)
                    if world.has::<UiElement>(it)
                        && (self.replaces || paints(world, it) && !world.has::<Canvas2D>(it)) =>
                {
                    Outcome::Assign(it, "UIElement", "imageSrc")
                }
                _ => Outcome::Add(one("Renderable2D", "sprite")),
            },
            Kind::SpriteAnim => {
                let sprite = landing.under.filter(|&it| world.has::<Renderable2D>(it));
                if let Some(it) = sprite.filter(|_| self.replaces) {
                    return Ok(Outcome::Assign(it, "SpriteAnimator", "clipSet"));
                }
                let mut components = one("SpriteAnimator", "clipSet");
                components.insert(
                    "Renderable2D",
                    self.first_frame(editor)
                        .map(|it| ("sprite", it))
                        .into_iter()
                        .collect::<Record>(),
                );
                Outcome::Add(components)
            }
            Kind::Particle => match (self.is_flat_effect(editor), is_flat) {
                (true, false) => return Err("It belongs in the 2D view"),
                // Under a canvas, any effect is 2D.
                (false, true) if landing.canvas.is_none() => {
                    return Err("Its Space is 3D, so it belongs in the 3D view");
                }
                _ => Outcome::Add(one("ParticleEmitter", "effect")),
            },
            Kind::Audio => {
                let fields =
                    [("clip", own), ("autoplay", true.into()), ("spatial", (!is_flat).into())];
                Outcome::Add(Record::from_iter([("AudioSource", Record::from_iter(fields))]))
            }
            Kind::Environment => match environment(world) {
                Some(entity) => Outcome::Assign(entity, "Environment", "hdrPath"),
                None => Outcome::Add(one("Environment", "hdrPath")),
            },
            _ => return Err("This kind of asset cannot be put in a scene"),
        };
        let is_possible = desk.is_stopped() || matches!(outcome, Outcome::Assign(..));
        is_possible.then_some(outcome).ok_or("Stop the game first")
    }

    pub(super) fn describe(&self, world: &World, outcome: &Outcome) -> String {
        match outcome {
            Outcome::Add(_) | Outcome::Instantiate(_) => format!("Add {}", self.name()),
            Outcome::Assign(entity, ..) | Outcome::Clothe(entity, _) => {
                format!("Put {} on {}", self.name(), world.name(*entity).unwrap_or("this"))
            }
            Outcome::OpenScene => format!("Open {}", self.name()),
        }
    }

    /// It is one undo entry.
    pub(super) fn carry_out(
        &self,
        desk: &mut Desk<'_>,
        eye: Eye,
        landing: &Landing,
        outcome: Outcome,
    ) -> Option<()> {
        let gesture = desk.new_gesture();
        let parent_guid = landing.canvas.map(|canvas| guid_of(desk.editor.world(), canvas).into());
        let assign = |desk: &mut Desk<'_>, entity, component, field, asset: Guid| {
            let entity = guid_of(desk.editor.world(), entity);
            let fields = Record::from_iter([(field, asset.to_string())]);
            desk.edit(vec![Op::set(entity, component, fields)], Some(gesture)).map(drop)
        };
        let command = match outcome {
            Outcome::OpenScene => {
                return desk
                    .run(Command::LoadScene { path: self.path.to_owned(), force: false })
                    .map(drop);
            }
            Outcome::Assign(entity, component, field) => {
                return assign(desk, entity, component, field, self.guid);
            }
            Outcome::Clothe(entity, component) => {
                let entity = guid_of(desk.editor.world(), entity);
                let material = self.material(desk, gesture)?;
                return assign(
                    desk,
                    entity_of(desk.editor.world(), entity)?,
                    component,
                    "material",
                    material,
                );
            }
            Outcome::Instantiate(prefab) => Command::InstantiatePrefab {
                path: prefab.to_string(),
                parent_guid,
                traits: Record::new(),
            },
            Outcome::Add(traits) => {
                let name = Some(desk.editor.unused_name(self.name()));
                Command::CreateEntity {
                    spec: Spec { kind: "empty".to_owned(), name, traits },
                    parent_guid,
                }
            }
        };
        let added = *desk.run_in(gesture, command)?.created.first()?;
        // Its size is known only once it has loaded.
        desk.editor.wait_for_assets();
        let world = desk.editor.world();
        let entity = entity_of(world, added)?;
        let is_sprite =
            matches!(self.kind, EntryKind::Texture | EntryKind::Sprite | EntryKind::SpriteAnim);
        let size = image_size(world, entity).filter(|_| is_sprite);
        let size =
            size.map(|it| Record::from_iter([("width", it.x / 2.0), ("height", it.y / 2.0)]));
        let is_placed = self.kind != EntryKind::Environment
            && layer_of(world, entity).is_none_or(|it| it == eye.view.mode);
        let pose = subject_of(world, eye, entity).filter(|_| is_placed).map(|subject| {
            let lift = landing.normal.zip(world_bounds(world, entity)).map_or(
                DVec3::ZERO,
                |(normal, bounds)| {
                    let sunk = (subject.position() - bounds.center()).dot(normal)
                        + (bounds.size() / 2.0).dot(normal.abs());
                    normal * sunk.max(0.0)
                },
            );
            subject.changed_fields(&subject.placed_at(landing.point + lift))
        });
        let writes = [("Transform", pose), ("Renderable2D", size)].into_iter();
        let ops = writes.filter_map(|(name, fields)| {
            Some(Op::set(added, name, fields.filter(|it| !it.is_empty())?))
        });
        desk.edit(ops.collect(), Some(gesture)).map(drop)
    }

    fn imported_prefab(&self, editor: &Editor) -> Option<Guid> {
        let meta = editor.read_meta(self.path).ok()?;
        let guid = meta.get("imported")?.get("prefab")?.get("id")?.as_str()?.parse().ok()?;
        editor.manifest().get(guid).map(|entry| entry.guid())
    }

    fn is_flat_effect(&self, editor: &Editor) -> bool {
        let effect = editor.read_asset(self.path);
        effect.is_ok_and(|it| it.get("space").and_then(Value::as_str) == Some("2d"))
    }

    fn first_frame(&self, editor: &Editor) -> Option<Value> {
        let flipbook = editor.read_asset(self.path).ok()?;
        let (_, clip) = flipbook.get("clips")?.as_record()?.iter().next()?;
        clip.get("frames")?.as_list()?.first().cloned()
    }

    /// The material of the texture's name beside it, if that shows it. If not, a new one.
    fn material(&self, desk: &mut Desk<'_>, gesture: u64) -> Option<Guid> {
        let folder = &desk.editor.folder;
        let beside =
            folder.resolve(self.path).ok()?.parent().join(&format!("{}.mat.json", self.name()));
        let data = Record::from_iter([("texture", self.guid.to_string())]);
        let mut path = beside.to_string();
        if !desk.editor.read_asset(&path).is_ok_and(|it| it.get("texture") == data.get("texture")) {
            path = folder.unused(&beside).to_string();
            desk.run_in(
                gesture,
                Command::CreateAsset { kind: "material".to_owned(), path: path.clone() },
            )?;
            desk.run_in(gesture, Command::AssetWrite { path: path.clone(), data })?;
        }
        let (editor, path) = (&desk.editor, desk.editor.folder.resolve(&path).ok()?);
        editor.manifest().at(editor.folder.in_assets(&path)?).map(|entry| entry.guid())
    }
}

fn mesh_component(world: &World, entity: Entity) -> Option<&'static str> {
    let primitive = world.has::<Renderable3DPrimitive>(entity).then_some("Renderable3DPrimitive");
    primitive.or(world.has::<Renderable3D>(entity).then_some("Renderable3D"))
}

fn environment(world: &World) -> Option<Entity> {
    let mut found = None;
    world
        .registry()
        .get("Environment")?
        .for_each(world, |it, _| found = found.or(world.is_active(it).then_some(it)));
    found
}

fn image_size(world: &World, entity: Entity) -> Option<DVec2> {
    let Sprite::Image(image) = &world.get::<Renderable2D>(entity)?.sprite else { return None };
    LoadedImage::find(world.resource::<Assets>()?, image).map(|image| image.size)
}

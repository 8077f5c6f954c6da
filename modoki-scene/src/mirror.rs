//! Keeps a world equal to a scene that is being edited.

use std::collections::BTreeSet;
use std::fmt;

use modoki_assets::FileError;
use modoki_ecs::{DynamicComponent, Entity, Guid, World};

use crate::collections::HashMap;
use crate::document::{Document, Entry, Id};
use crate::expand::Expansion;
use crate::loading::acquire;
use crate::spawn::Builder;
use crate::{Context, Needs, Prefabs, Scene, SceneAssets, Undo};

/// The entities that a scene has in a world, kept in step with its edits.
///
/// An entity keeps its handle, and a component that has not changed is not written. Entities that
/// are not the scene's are left alone. The world's [`SceneAssets`] hold what the scene names.
#[derive(Default)]
pub struct Mirror {
    shown: HashMap<Guid, Shown>,
}

#[derive(Clone, Copy)]
struct Shown {
    entity: Entity,
    /// The entity of the file that it is, or is a member of.
    entry: Guid,
}

const ALIVE: &str = "the entity and its parent have just been looked up or spawned";

impl Mirror {
    /// One that has put nothing into a world yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The entity that stands for this one of the scene.
    pub fn entity(&self, guid: Guid) -> Option<Entity> {
        self.shown.get(&guid).map(|shown| shown.entity)
    }

    /// The entity of the file that has this GUID, or else the instance that it is a member of.
    pub fn entry(&self, guid: Guid) -> Option<Guid> {
        self.shown.get(&guid).map(|shown| shown.entry)
    }

    /// Makes the world show `scene`, comparing every entity.
    ///
    /// # Errors
    /// If its prefabs nest too deep, or expand to too many entities. The world stays as it was.
    pub fn show(
        &mut self,
        scene: &Scene,
        world: &mut World,
        prefabs: &Prefabs,
    ) -> Result<(), FileError> {
        self.rebuild(scene, world, prefabs, |_| true)
    }

    /// Follows the edit, or the undoing, that returned `undo`. If that changed only components and
    /// names, the cost does not depend on the size of the scene.
    ///
    /// # Errors
    /// As [`show`](Self::show).
    pub fn follow(
        &mut self,
        scene: &Scene,
        undo: &Undo,
        world: &mut World,
        prefabs: &Prefabs,
    ) -> Result<(), FileError> {
        let is_enough = |(id, before): (Id, Option<&Entry>)| {
            let pair = before.zip(scene.document().get(id));
            pair.filter(|(before, now)| has_same_shape(before, now))
                .is_some_and(|(_, now)| self.refresh_alone(now, world, prefabs).is_some())
        };
        if undo.entries().all(is_enough) {
            return Ok(());
        }
        let touched: BTreeSet<Guid> = undo.entities().collect();
        self.rebuild(scene, world, prefabs, |entry| touched.contains(&entry))
    }

    /// Gives up if an entity would change places.
    fn refresh_alone(&self, entry: &Entry, world: &mut World, prefabs: &Prefabs) -> Option<()> {
        let alone = Document::of_entry(entry.clone());
        let expansion = Expansion::of_scene(&alone, prefabs).ok()?;
        let registry = world.registry().clone();
        let mut builder = Builder::new(&expansion, &registry);
        for &node in &expansion.order {
            let entity =
                self.entity(expansion.nodes[node].guid).filter(|it| world.contains(*it))?;
            if world.hierarchy().sort_order(entity) != expansion.attributes(node).sort_order {
                return None;
            }
            write_components(world, entity, builder.components_of(node).collect());
            write_attributes(world, entity, &expansion, node);
        }
        hold_assets(&alone, world, prefabs);
        Some(())
    }

    fn rebuild(
        &mut self,
        scene: &Scene,
        world: &mut World,
        prefabs: &Prefabs,
        is_stale: impl Fn(Guid) -> bool,
    ) -> Result<(), FileError> {
        let expansion = scene.expand(prefabs)?;
        let registry = world.registry().clone();
        let mut builder = Builder::new(&expansion, &registry);
        let mut before = std::mem::take(&mut self.shown);
        let mut entities = vec![None; expansion.nodes.len()];
        let mut last_children: HashMap<Option<Entity>, Entity> = HashMap::default();
        for &node in &expansion.order {
            let guid = expansion.nodes[node].guid;
            let entry = expansion.nodes[expansion.nodes[node].entry].guid;
            let entity = match before.remove(&guid).filter(|it| world.contains(it.entity)) {
                Some(shown) if !is_stale(entry) && shown.entry == entry => shown.entity,
                Some(Shown { entity, .. }) => {
                    write_components(world, entity, builder.components_of(node).collect());
                    entity
                }
                None => world.spawn_dynamic(builder.components_of(node)),
            };
            write_attributes(world, entity, &expansion, node);
            let parent = expansion.parents[node].and_then(|parent| entities[parent]);
            place_after(world, entity, parent, last_children.insert(parent, entity));
            entities[node] = Some(entity);
            self.shown.insert(guid, Shown { entity, entry });
        }
        #[expect(clippy::disallowed_methods, reason = "they are sorted")]
        let mut gone: Vec<Entity> = before.into_values().map(|shown| shown.entity).collect();
        gone.sort_by_key(|entity| entity.id());
        gone.into_iter().for_each(|entity| _ = world.despawn(entity));
        hold_assets(scene.document(), world, prefabs);
        Ok(())
    }
}

/// Whether both make the same entities, under the same parent.
fn has_same_shape(a: &Entry, b: &Entry) -> bool {
    let shape = |entry: &Entry| {
        entry.instance.as_ref().map(|instance| {
            let removed = instance.edits.iter().filter(|(_, edit)| edit.is_removed);
            (instance.prefab, removed.map(|(address, _)| address.clone()).collect::<Vec<_>>())
        })
    };
    a.parent == b.parent && a.place == b.place && shape(a) == shape(b)
}

fn write_components(world: &mut World, entity: Entity, wanted: Vec<DynamicComponent>) {
    let is_wanted = |name: &str| wanted.iter().any(|it| it.info().name() == name);
    let unwanted = world.components_of(entity).filter(|info| !is_wanted(info.name()));
    for info in unwanted.cloned().collect::<Vec<_>>() {
        info.remove_from(world, entity);
    }
    for component in wanted {
        if component.info().read_all(world, entity) != Some(component.read_all()) {
            world.insert_dynamic(entity, component).expect(ALIVE);
        }
    }
}

fn write_attributes(world: &mut World, entity: Entity, expansion: &Expansion<'_>, node: usize) {
    let attributes = expansion.attributes(node);
    world.set_guid(entity, expansion.nodes[node].guid).expect(ALIVE);
    world.set_name(entity, attributes.name).expect(ALIVE);
    world.set_sort_order(entity, attributes.sort_order).expect(ALIVE);
    world.set_editor_folder(entity, attributes.editor_folder).expect(ALIVE);
    world.set_active(entity, !attributes.is_off).expect(ALIVE);
}

/// A world breaks ties in the sort order by arrival, so one that is too early arrives again.
fn place_after(world: &mut World, entity: Entity, parent: Option<Entity>, last: Option<Entity>) {
    world.set_parent(entity, parent).expect(ALIVE);
    if last.is_some_and(|last| world.sibling_order(entity) < world.sibling_order(last)) {
        world.set_parent(entity, last).expect(ALIVE);
        world.set_parent(entity, parent).expect(ALIVE);
    }
}

fn hold_assets(document: &Document, world: &World, prefabs: &Prefabs) {
    if let Some(held) = world.resource::<SceneAssets>() {
        let mut needs = Needs::of(document, Context::new(world.registry(), prefabs));
        // The caller has them already.
        needs.prefabs.clear();
        acquire(needs, world, held);
    }
}

impl fmt::Debug for Mirror {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mirror").field("entities", &self.shown.len()).finish()
    }
}

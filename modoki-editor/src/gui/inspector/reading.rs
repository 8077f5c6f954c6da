//! What the selected entities have in common.

use std::collections::BTreeSet;

use modoki::ecs::{ComponentInfo, Entity, Guid, Record, Value, World};
use modoki::scene::PrefabInstance;

use super::values::{Path, filled, note_differences};
use crate::editor::{Authored, Editor};
use crate::which::entity_of;

/// A larger selection is read once in as many frames as it has this many entities.
const ENTITIES_A_FRAME: usize = 32;
/// For a larger selection the document is not asked, so no override or unknown component shows.
const MOST_AUTHORED: usize = 256;

#[derive(Default)]
pub(super) struct Reading {
    /// Those that still exist.
    pub(super) entities: Vec<(Guid, Entity)>,
    /// `None` where they differ.
    pub(super) name: Option<String>,
    pub(super) is_active: Option<bool>,
    pub(super) components: Vec<Common>,
    /// How many components only some of them have.
    pub(super) unshared: usize,
    pub(super) authored: Vec<(Guid, Authored)>,
    revision: Option<u64>,
    frames_behind: usize,
}

/// A component that they all have.
pub(super) struct Common {
    pub(super) info: ComponentInfo,
    /// Those of the first entity.
    pub(super) values: Record,
    pub(super) mixed: BTreeSet<Path>,
}

pub(super) fn shown_values(info: &ComponentInfo, world: &World, entity: Entity) -> Record {
    filled(info.fields(), &info.read_all(world, entity).unwrap_or_default())
}

impl Reading {
    pub(super) fn follow(&mut self, editor: &Editor, guids: &[Guid]) {
        let is_revised = self.revision.replace(editor.revision()) != Some(editor.revision());
        self.frames_behind += 1;
        let is_playing = editor.play_state() == modoki::frame::PlayState::Playing;
        let is_due = self.frames_behind * ENTITIES_A_FRAME >= guids.len();
        if is_revised || is_due && (is_playing || guids.len() <= ENTITIES_A_FRAME) {
            self.frames_behind = 0;
            self.read(editor.world(), guids);
        }
        if is_revised {
            let few = if guids.len() <= MOST_AUTHORED { guids } else { &[] };
            self.authored = few.iter().filter_map(|&it| Some((it, editor.authored(it)?))).collect();
        }
    }

    fn read(&mut self, world: &World, guids: &[Guid]) {
        self.entities = guids.iter().filter_map(|&it| Some((it, entity_of(world, it)?))).collect();
        let all = || self.entities.iter().map(|(_, entity)| *entity);
        self.name = agreed(all().map(|it| world.name(it).unwrap_or_default())).map(str::to_owned);
        self.is_active = agreed(all().map(|it| world.hierarchy().is_active_self(it)));
        (self.components, self.unshared) = (Vec::new(), 0);
        let Some(first) = all().next() else { return };
        for info in offered_components(world) {
            match agreed(all().map(|it| info.is_on(world, it))) {
                None => self.unshared += 1,
                Some(false) => {}
                Some(true) => {
                    let (values, mut mixed) = (shown_values(info, world, first), BTreeSet::new());
                    let own = Value::from(values.clone());
                    for other in all().skip(1).map(|it| shown_values(info, world, it)) {
                        note_differences(&own, &other.into(), &mut Path::new(), &mut mixed);
                    }
                    self.components.push(Common { info: info.clone(), values, mixed });
                }
            }
        }
        self.components.sort_by_key(|it| it.info.name() != "Transform");
    }

    /// The components that all of them have in the file and that the game does not know.
    pub(super) fn unknown<'a>(
        &'a self,
        world: &'a World,
    ) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let first = self.authored.first().into_iter().flat_map(|(_, it)| it.components.iter());
        first.filter(move |(name, _)| {
            *name != "EntityAttributes"
                && world.registry().get(name).is_none()
                && self.authored.iter().all(|(_, it)| it.components.get(name).is_some())
        })
    }

    /// Those of them that override the component or, if it is given, that field of it.
    pub(super) fn overriding(&self, component: &str, field: Option<&str>) -> Vec<Guid> {
        let overrides = |authored: &Authored| {
            let fields = authored.overrides.get(component);
            fields.is_some_and(|fields| field.is_none_or(|field| fields.get(field).is_some()))
        };
        self.authored.iter().filter(|(_, it)| overrides(it)).map(|(guid, _)| *guid).collect()
    }

    /// The component as the file spells it for one of them.
    pub(super) fn written(&self, guid: Guid, component: &str) -> Option<&Record> {
        let (_, authored) = self.authored.iter().find(|(own, _)| *own == guid)?;
        authored.components.get(component)?.as_record()
    }
}

/// All but that which follows from a prefab.
pub(super) fn offered_components(world: &World) -> impl Iterator<Item = &ComponentInfo> {
    let derived = world.registry().info_of::<PrefabInstance>().map(ComponentInfo::name);
    world.registry().iter().filter(move |info| Some(info.name()) != derived)
}

fn agreed<T: PartialEq>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|first| all.all(|other| other == *first))
}

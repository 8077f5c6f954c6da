//! Adding, changing, moving and removing the entities of a scene.

use modoki::ecs::__private::{did_you_mean, nearest};
use modoki::ecs::{Guid, Record, Value, World};
use modoki::scene::{Context, Edit, Edited, Scene, Target};

use super::Editor;
use crate::command::{Done, Op, Spec};
use crate::project::FileChange;
use crate::refusal::{Reason, Result};
use crate::which::{Which, guid_of};
use crate::{json, stock};

pub(super) const ATTRIBUTES: &str = "EntityAttributes";

impl Editor {
    pub(super) fn mutate(
        &mut self,
        path: Option<&str>,
        ops: &[Op],
        returns_scene: bool,
        gesture: Option<u64>,
    ) -> Result<Done> {
        let path = path.map(|path| self.folder.resolve(path)).transpose()?;
        self.refuse_while_playing()?;
        let (done, bytes) = match path.filter(|path| Some(path) != self.document.path.as_ref()) {
            None => {
                let (scene, world) = (&mut self.document.content.scene, self.stage.world());
                let edited =
                    make(ops, scene, Some(world), super::context(&self.stage, &self.prefabs))?;
                let done = self.record(&label_of(ops), edited, Vec::new(), gesture)?;
                let bytes = returns_scene.then(|| self.document.content.to_bytes(self.context()));
                (done, bytes.transpose()?)
            }
            Some(path) => {
                if self.waiting.iter().any(|it| it.path.as_ref() == Some(&path)) {
                    let problem =
                        format!("`{path}` waits behind the open prefab; close that first");
                    return Err(Reason::Conflict.because(problem));
                }
                let mut other = self.read_document(&path)?;
                let edited = make(ops, &mut other.content.scene, None, self.context())?;
                let bytes = other.content.to_bytes(self.context())?;
                let (mut changes, mut warnings) = (Vec::new(), Vec::new());
                if !edited.undo.is_empty() {
                    changes.extend(self.keep_what_saving_drops(&path, &other.base, &mut warnings));
                    changes.push(FileChange::Write(path.clone(), Some(bytes.clone())));
                }
                self.change_files(&format!("Edit {}", path.name()), changes, gesture)?;
                warnings.extend(edited.warnings.iter().map(ToString::to_string));
                let (created, changed) = (edited.created, edited.undo.entities().count());
                (
                    Done { created, changed, warnings, ..Done::default() },
                    returns_scene.then_some(bytes),
                )
            }
        };
        Ok(Done { text: bytes.and_then(|bytes| String::from_utf8(bytes).ok()), ..done })
    }

    pub(super) fn create(
        &mut self,
        spec: &Spec,
        parent: Option<&Which>,
        gesture: Option<u64>,
    ) -> Result<Done> {
        let kind = stock::kind_meant(&spec.kind);
        let template = self.templates.iter().rfind(|it| it.kind.eq_ignore_ascii_case(kind));
        let template = template.ok_or_else(|| {
            let hint = did_you_mean(nearest(kind, self.templates.iter().map(|it| &*it.kind)));
            Reason::Invalid.because(format!("nothing of the kind `{kind}` can be created{hint}"))
        })?;
        let name = spec.name.clone().unwrap_or_else(|| self.unused_name(&template.name));
        let mut components = template.components.clone();
        json::merge(&mut components, &named(&name));
        json::merge(&mut components, &spec.traits);
        let edit = Edit::add(self.parent(parent)?, components);
        self.add(&format!("Create {name}"), edit, gesture)
    }

    pub(super) fn duplicate(&mut self, entities: Vec<Guid>) -> Result<Done> {
        self.add("Duplicate", Edit::duplicate(entities), None)
    }

    pub(super) fn delete(&mut self, entities: Vec<Guid>) -> Result<Done> {
        self.edit("Delete", &[Edit::remove(entities)], None)
    }

    pub(super) fn copy(&self, entities: Vec<Guid>) -> Result<Done> {
        let copied = self.document.content.scene.copy(entities, self.context())?;
        let text = String::from_utf8(copied.to_bytes(self.context())?).ok();
        Ok(Done { text, ..Done::default() })
    }

    pub(super) fn paste(&mut self, text: &str, parent: Option<&Which>) -> Result<Done> {
        let copied = Scene::parse("the pasted text", text.as_bytes());
        let copied = copied.map_err(|error| Reason::Invalid.because(error))?;
        self.add("Paste", Edit::paste(copied, self.parent(parent)?), None)
    }

    pub(super) fn reparent(
        &mut self,
        entities: Vec<Guid>,
        parent: Option<&Which>,
        before: Option<&Which>,
        sort_order: Option<f64>,
        folder: Option<String>,
        gesture: Option<u64>,
    ) -> Result<Done> {
        self.refuse_while_playing()?;
        let world = self.stage.world();
        let find = |which: &Which| which.find(world);
        let before = before.map(find).transpose()?;
        let parent = match (Which::parent(parent), before) {
            (None, Some(before)) => world.parent(before),
            (None, None) => self.prefab_root().and_then(|root| world.find_by_guid(root)),
            (Some(parent), _) => Some(find(parent)?),
        };
        if before.is_some_and(|before| world.parent(before) != parent) {
            return Err(Reason::Invalid.because("`before` is no child of the new parent"));
        }
        let moved = self.tops(&entities);
        let family: Vec<_> = match parent {
            Some(parent) => world.children(parent).collect(),
            None => world.hierarchy().roots().collect(),
        };
        let sibling = |entity| (guid_of(world, entity), world.hierarchy().sort_order(entity));
        let stays =
            |(guid, _): &(Guid, f64)| self.mirror.entity(*guid).is_some() && !moved.contains(guid);
        let (earlier, later) = family.split_at(
            before.and_then(|it| family.iter().position(|own| *own == it)).unwrap_or(family.len()),
        );
        let [earlier, later] = [earlier, later]
            .map(|part| part.iter().copied().map(sibling).filter(stays).collect::<Vec<_>>());
        let orders = match sort_order {
            Some(order) => moved.iter().map(|&guid| (guid, order)).collect(),
            None => orders_between(&earlier, &moved, &later),
        };

        let target = parent.map(|parent| guid_of(world, parent).into());
        let mut edits = vec![Edit::reparent_in_place(moved.clone(), target)];
        let set = |guid, field, value: Value| {
            Edit::set(guid, ATTRIBUTES, Record::from_iter([(field, value)]))
        };
        edits.extend(orders.into_iter().map(|(guid, order)| set(guid, "sortOrder", order.into())));
        if let Some(folder) = folder {
            edits.extend(
                moved.iter().map(|&guid| set(guid, "editorFolder", folder.as_str().into())),
            );
        }
        self.edit("Move in the hierarchy", &edits, gesture)
    }

    /// Makes an edit that adds entities, and selects them.
    pub(super) fn add(&mut self, label: &str, edit: Edit, gesture: Option<u64>) -> Result<Done> {
        let done = self.edit(label, &[edit], gesture)?;
        (self.document.selection, self.asset) = (done.created.clone(), None);
        Ok(done)
    }

    /// In a prefab, what has no parent goes under the root.
    pub(super) fn parent(&self, given: Option<&Which>) -> Result<Option<Target>> {
        match Which::parent(given) {
            Some(parent) => parent.target(Some(self.stage.world())).map(Some),
            None => Ok(self.prefab_root().map(Target::from)),
        }
    }

    pub(crate) fn unused_name(&self, stem: &str) -> String {
        let names =
            std::iter::once(stem.to_owned()).chain((2..).map(|it| format!("{stem} ({it})")));
        let is_free = |name: &String| {
            self.stage.world().hierarchy().find_all_by_name(name).all(|it| self.is_preview(it))
        };
        names.into_iter().find(is_free).unwrap_or_default()
    }
}

pub(super) fn named(name: &str) -> Record {
    Record::from_iter([(ATTRIBUTES, Record::from_iter([("name", name)]))])
}

fn make(
    ops: &[Op],
    scene: &mut Scene,
    world: Option<&World>,
    context: Context<'_>,
) -> Result<Edited> {
    let edit = |op: &Op| -> Result<Edit> {
        Ok(match op {
            Op::SetTrait { entity, component, fields } => {
                Edit::set(entity.target(world)?, component, fields.clone())
            }
            Op::RemoveTrait { entity, component } => {
                Edit::remove_component(entity.target(world)?, component)
            }
            Op::RemoveEntity { entity } => Edit::remove([entity.target(world)?]),
            Op::AddEntity { name, parent_id, traits, prefab } => {
                let parent = Which::parent(parent_id.as_ref()).map(|it| it.target(world));
                let mut components = traits.clone();
                name.iter().for_each(|name| json::merge(&mut components, &named(name)));
                match prefab {
                    Some(prefab) => Edit::instantiate(*prefab, parent.transpose()?, components),
                    None => Edit::add(parent.transpose()?, components),
                }
            }
        })
    };
    let failed = |index: usize, message: String| match ops.len() {
        1 => Reason::Op.because(message),
        _ => Reason::Op.because(format!("ops[{index}]: {message}")),
    };
    let edits =
        ops.iter().enumerate().map(|(at, op)| edit(op).map_err(|it| failed(at, it.message)));
    scene
        .edit(&edits.collect::<Result<Vec<_>>>()?, context)
        .map_err(|it| failed(it.index, it.message))
}

fn label_of(ops: &[Op]) -> String {
    match ops.first() {
        Some(Op::SetTrait { component, fields, .. }) => {
            match (&**component, fields.iter().next()) {
                (ATTRIBUTES, Some(("name", _))) => "Rename".to_owned(),
                (ATTRIBUTES, Some((field, _))) => format!("Set {field}"),
                (_, Some(_)) => format!("Change {component}"),
                (_, None) => format!("Add {component}"),
            }
        }
        Some(Op::RemoveTrait { component, .. }) => format!("Remove {component}"),
        Some(Op::AddEntity { .. }) => "Add entities".to_owned(),
        Some(Op::RemoveEntity { .. }) | None => "Delete".to_owned(),
    }
}

/// Sort orders that put `moved` between two runs of siblings. Others change only if there is no
/// room, so that a move is one line in a diff.
fn orders_between(
    earlier: &[(Guid, f64)],
    moved: &[Guid],
    later: &[(Guid, f64)],
) -> Vec<(Guid, f64)> {
    let count = moved.len() as f64;
    let (first, step) = match (earlier.last(), later.first()) {
        (None, None) => (0.0, 1.0),
        (Some((_, low)), None) => (low.floor() + 1.0, 1.0),
        (None, Some((_, high))) => (high.ceil() - count, 1.0),
        (Some((_, low)), Some((_, high))) => {
            // A power of two keeps the numbers short.
            let step = ((high - low) / (moved.len() + 1).next_power_of_two() as f64).min(1.0);
            if step < 1e-4 {
                let all = moved.iter().copied().chain(later.iter().map(|(guid, _)| *guid));
                return all
                    .zip(1..)
                    .map(|(guid, at)| (guid, low.floor() + f64::from(at)))
                    .collect();
            }
            (low + step, step)
        }
    };
    moved.iter().zip(0..).map(|(&guid, at)| (guid, first + step * f64::from(at))).collect()
}

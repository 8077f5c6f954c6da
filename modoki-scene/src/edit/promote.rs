//! Edits that move work from a scene into a prefab.

use std::path::PathBuf;

use modoki_ecs::{Guid, Record, Value};

use super::EditErrorKind::Refused;
use super::fields::Place;
use super::find::{Finder, below, describe};
use super::overrides::{Picked, pick};
use super::structure::remove_nodes;
use super::{EditError, Edited, Editor, Overrides, Plan, Target, random_guid};
use crate::attributes::ATTRIBUTES;
use crate::collections::HashSet;
use crate::document::{Document, Entry, Instance, Kind};
use crate::expand::Expansion;
use crate::prefab::{Anchor, Packed};
use crate::{Context, Prefab, Scene};

impl Scene {
    /// Moves overrides from an instance into its prefab, and returns the prefab as it then is.
    /// Put that into the library, and save both files.
    ///
    /// In a nested instance they become overrides in the outermost prefab. Entities that were added
    /// become rows and take members' GUIDs, and the scene's references follow them.
    ///
    /// # Errors
    /// If `member` is not in an instance, its prefab is missing, or that would contain itself.
    pub fn apply_overrides(
        &mut self,
        member: impl Into<Target>,
        which: &Overrides,
        context: Context<'_>,
    ) -> Result<(Prefab, Edited), EditError> {
        Editor::run(&mut self.document, context, |editor| {
            let (prefab, plan) = apply(&editor.expand()?, &member.into(), which, context)?;
            editor.commit(plan);
            Ok(prefab)
        })
    }

    /// Makes a prefab of an entity and all that is below it, and leaves an instance in its place.
    /// Put the prefab into the library under its [GUID](Prefab::guid), and save both files. `path`
    /// names it in messages.
    ///
    /// The instance keeps the entity's GUID and position. The others take members' GUIDs, and the
    /// scene's references follow them.
    ///
    /// # Errors
    /// If the entity is not found, or is a member of an instance.
    pub fn extract_prefab(
        &mut self,
        entity: impl Into<Target>,
        path: impl Into<PathBuf>,
        context: Context<'_>,
    ) -> Result<(Prefab, Edited), EditError> {
        Editor::run(&mut self.document, context, |editor| {
            let shell = Document::new(Kind::Prefab, path.into());
            let (prefab, plan) = extract(&editor.expand()?, &entity.into(), shell, context)?;
            editor.commit(plan);
            Ok(prefab)
        })
    }
}

/// It opens the prefab with the GUIDs of this instance, so that references need no translation.
fn apply(
    scene: &Expansion<'_>,
    target: &Target,
    which: &Overrides,
    context: Context<'_>,
) -> Result<(Prefab, Plan), EditError> {
    let node = Finder::new(scene).find_even_if_removed(target)?;
    let picked = pick(scene, node, which, context.registry)?;
    let Some(frame) = scene.frames_of(picked.root).last().filter(|frame| !frame.is_stand_in) else {
        let instance = describe(scene, picked.root);
        return Err(Refused.because(format_args!("the prefab of {instance} is missing")));
    };
    let anchor = scene.anchor(frame);
    let mut opened = frame.prefab.open_at(anchor, context.prefabs)?;
    let moved: Vec<usize> = below(scene, &picked.additions);
    write_overrides(scene, &picked, &moved, &mut opened, context)?;

    let edited = Expansion::of_scene(&opened, context.prefabs)?;
    let packed = frame.prefab.repacked(&edited, anchor, context)?;
    let new_guid = |node: usize| {
        Some(anchor.member(&packed.path(&edited, edited.find(scene.nodes[node].guid)?)?))
    };
    let plan = rehome(scene, &moved, picked.rest, new_guid);
    Ok((packed.prefab, plan))
}

fn write_overrides(
    scene: &Expansion<'_>,
    picked: &Picked,
    moved: &[usize],
    opened: &mut Document,
    context: Context<'_>,
) -> Result<(), EditError> {
    let registry = context.registry;
    let unedited = opened.clone();
    let prefab = Expansion::of_scene(&unedited, context.prefabs)?;
    let counterpart = |member: usize| prefab.find(scene.nodes[member].guid);
    let mut removed = Vec::new();
    for (member, edit) in &picked.edits {
        let Some(node) = counterpart(*member) else { continue };
        let place = Place::of(&prefab, node, registry);
        let mut entry = place.entry(opened, registry);
        for (name, written) in edit.traits.iter() {
            let resolved = scene.with_references_resolved(*member, written);
            match resolved.as_ref().unwrap_or(written) {
                Value::Record(fields) => place.write(&mut entry, name, fields, registry),
                other => entry.set_fields(&prefab.address(node), name, other),
            }
        }
        edit.removed_traits.iter().for_each(|name| place.erase(&mut entry, name, registry));
        removed.extend(edit.is_removed.then_some(prefab.nodes[node].guid));
        opened.put(entry);
    }
    let additions: HashSet<usize> = picked.additions.iter().copied().collect();
    for (place, &node) in (u32::MAX / 2..).zip(moved).filter(|(_, node)| scene.is_entry(**node)) {
        let mut entry = Entry { place: Some(place), ..scene.entry_of(node).clone() };
        if let Some(parent) = scene.parents[node].filter(|_| additions.contains(&node)) {
            entry.set_parent(counterpart(parent).map(|parent| prefab.as_parent(parent)));
        }
        opened.put(entry);
    }

    let whole = Expansion::of_scene(opened, context.prefabs)?;
    let removed: Vec<usize> = removed.into_iter().filter_map(|guid| whole.find(guid)).collect();
    let Plan { take, put, .. } = remove_nodes(&whole, &removed);
    take.into_iter().for_each(|id| _ = opened.take(id));
    put.into_iter().for_each(|entry| _ = opened.put(entry));
    Ok(())
}

fn extract(
    scene: &Expansion<'_>,
    target: &Target,
    mut shell: Document,
    context: Context<'_>,
) -> Result<(Prefab, Plan), EditError> {
    let root = Finder::new(scene).find(target)?;
    if !scene.is_entry(root) {
        let entity = describe(scene, root);
        return Err(Refused
            .because(format_args!("{entity} is a member of a prefab; detach its instance first")));
    }
    let (id, attributes, original) = (random_guid(), scene.attributes(root), scene.entry_of(root));
    shell.set_id(id);
    shell.keys.insert("name", attributes.name);
    let moved = below(scene, &[root]);
    let entries = moved.iter().copied().filter(|&node| scene.is_entry(node));
    let packed = Packed::new(shell, scene, entries, None, context)?;

    // Where it is in this scene is the instance's to say.
    let mut document = packed.prefab.document().clone();
    let row = &mut document.entries_mut()[0];
    ["sortOrder", "editorFolder"].into_iter().for_each(|field| row.forget_attribute(field));
    let mut instance = Instance::of(id);
    if let Some(Value::Record(pose)) = row.traits.get_mut("Transform") {
        let position: Record =
            ["x", "y", "z"].into_iter().filter_map(|it| Some((it, pose.remove(it)?))).collect();
        if !position.is_empty() {
            instance.edit(&[1], |edit| _ = edit.traits.insert("Transform", position));
        }
    }
    let placement = Record::from_iter([
        ("name", Value::from(attributes.name)),
        ("sortOrder", attributes.sort_order.into()),
    ]);
    let mut entry = Entry {
        traits: Record::from_iter([(ATTRIBUTES, placement)]),
        instance: Some(instance),
        keys: Record::new(),
        ..original.clone()
    };
    if !attributes.editor_folder.is_empty() {
        entry.attributes_mut().insert("editorFolder", attributes.editor_folder);
    }
    let anchor = Anchor::at(scene.nodes[root].guid);
    let plan = rehome(scene, &moved, entry, |node| Some(anchor.member(&packed.path(scene, node)?)));
    Ok((Prefab::new(document), plan))
}

/// Takes the `moved` nodes out, puts `instance` in, and points references at their new GUIDs.
fn rehome(
    scene: &Expansion<'_>,
    moved: &[usize],
    instance: Entry,
    new_guid: impl Fn(usize) -> Option<Guid>,
) -> Plan {
    let is_moved: HashSet<usize> = moved.iter().copied().collect();
    let follow = |_: &[u32], text: &str| {
        let node = scene.find(text.parse().ok()?).filter(|node| is_moved.contains(node))?;
        Some(new_guid(node)?.to_string())
    };
    let id = instance.id;
    let mut plan = Plan::put(instance);
    plan.put[0].replace_references(follow);
    for (at, entry) in scene.document.entries().iter().enumerate() {
        if is_moved.contains(&at) {
            plan.take.push(entry.id);
        } else if entry.id != id && entry.refers_to(|text| follow(&[], text).is_some()) {
            let mut entry = entry.clone();
            entry.replace_references(follow);
            plan.put.push(entry);
        }
    }
    plan
}

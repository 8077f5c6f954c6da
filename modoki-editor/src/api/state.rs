//! Replies that tell how things are now.

use modoki::ecs::{ComponentKind, Entity, Guid, Record, Value, World};
use modoki::frame::{Journal, PlayState, Time};
use modoki::scene::__private::entity_attributes;
use modoki::transform::{Transform, WorldPoses};
use serde_json::{Value as Json, json};

use super::filter::Condition;
use super::query::{LayoutQuery, SceneQuery};
use crate::bounds;
use crate::console::Level;
use crate::editor::{Editor, Origin};
use crate::refusal::{Reason, Result};
use crate::which::{guid_of, id_of};

const PAGE: usize = 200;
const LAST: usize = 100;

pub(super) fn identity(editor: &Editor) -> Json {
    json!({
        "editor": "modoki",
        "version": env!("CARGO_PKG_VERSION"),
        "pid": std::process::id(),
        "projectRoot": editor.root().to_string_lossy(),
        "projectName": editor.name(),
        "scenePath": editor.path(),
    })
}

pub(super) fn of_editor(editor: &Editor) -> Json {
    let ([undo, redo], view) = (editor.undo_labels(), &editor.view);
    let time = editor.world().resource::<Time>();
    json!({
        "scenePath": editor.path(),
        "isPrefab": editor.prefab_root().is_some(),
        "unsaved": editor.is_unsaved(),
        "playState": match editor.play_state() {
            PlayState::Playing => "playing",
            PlayState::Paused => "paused",
            _ => "stopped",
        },
        "tick": time.map(|time| time.tick),
        "timeScale": time.map(|time| time.scale),
        "selection": { "guids": editor.selection(), "asset": editor.selected_asset() },
        "gizmo": { "mode": view.gizmo, "space": view.space },
        "sceneViewMode": view.mode,
        "camera": view.orbit,
        "undo": { "canUndo": undo.is_some(), "canRedo": redo.is_some(), "undoLabel": undo, "redoLabel": redo },
        "conflicts": editor.conflicts().iter().map(ToString::to_string).collect::<Vec<_>>(),
        "recoverable": editor.recoverable(),
    })
}

pub(super) fn of_scene(editor: &Editor, query: &SceneQuery) -> Result<Json> {
    let (world, mut warnings) = (editor.world(), Vec::new());
    let condition = query.condition.as_deref().and_then(|text| {
        let ignored = |cause| warnings.push(format!("`where` is ignored: {cause}"));
        Condition::parse(text, world).map_err(ignored).ok()
    });
    if query.contacts {
        warnings.push("`contacts` is ignored: contacts are not listed".to_owned());
    }
    if query.precision.is_some_and(|digits| digits > 17) {
        return Err(Reason::Invalid.because("`precision` must be from 0 to 17"));
    }
    let mut found = matching(editor, query.guid.as_deref(), query.name.as_deref())?;
    found.retain(|&entity| {
        query.id.is_none_or(|id| id == id_of(entity))
            && condition.as_ref().is_none_or(|it| it.holds(world, entity))
    });
    if let Some(name) = query.component.as_deref().filter(|name| *name != "EntityAttributes")
        && let Err(error) = world.registry().find(name)
        && found.iter().all(|&entity| traits(editor, entity, query).is_empty())
    {
        warnings.push(format!("`trait`: {error}"));
    }
    let filters = [&query.guid, &query.name, &query.condition, &query.component];
    let is_filtered = query.id.is_some() || filters.iter().any(|it| it.is_some());
    let has_values = is_filtered || query.full || query.world || query.bounds;
    let describe = |entity| {
        let mut row = row(world, entity);
        let traits = traits(editor, entity, query);
        row.insert(
            "traits",
            match has_values {
                true => traits.into(),
                false => Value::List(traits.iter().map(|(name, _)| name.into()).collect()),
            },
        );
        let pose = world.resource::<WorldPoses>().and_then(|poses| poses.get(entity));
        if let Some(pose) = pose.filter(|_| query.world).as_ref().map(Transform::from_matrix) {
            let parts =
                [("position", pose.position), ("rotation", pose.rotation), ("scale", pose.scale)];
            let list = |it: modoki::glam::DVec3| Value::List(it.to_array().map(Value::from).into());
            row.insert("world", Record::from_iter(parts.map(|(key, it)| (key, list(it)))));
        }
        if query.bounds {
            row.insert("screen", screen(world, entity));
        }
        let mut row = row.into();
        round(&mut row, query.precision.unwrap_or(9));
        row
    };
    let mut reply = page(&found, query.offset, query.limit, describe);
    reply["scenePath"] = json!(editor.path());
    if !warnings.is_empty() {
        reply["warnings"] = warnings.into();
    }
    Ok(reply)
}

pub(super) fn layout(editor: &Editor, query: &LayoutQuery) -> Result<Json> {
    let (world, viewport) = (editor.world(), editor.shown().viewport());
    let mut found = matching(editor, query.guid.as_deref(), query.name.as_deref())?;
    found.retain(|&entity| bounds::in_viewport(world, entity).is_some());
    let mut reply = page(&found, query.offset, query.limit, |entity| {
        let mut row = row(world, entity);
        row.insert("screen", screen(world, entity));
        row.into()
    });
    reply["viewport"] = json!({ "width": viewport.width, "height": viewport.height });
    Ok(reply)
}

/// Numbers events from 1 and on through all runs, so that no `since` hides those of a new run.
#[derive(Default)]
pub(super) struct Numbering {
    stage: u64,
    /// The highest number that was given before this stage, and the highest of all.
    before: u64,
    highest: u64,
}

pub(super) fn journal(
    editor: &Editor,
    numbering: &mut Numbering,
    kind: Option<String>,
    since: Option<u64>,
    limit: Option<usize>,
) -> Json {
    if std::mem::replace(&mut numbering.stage, editor.shown().number) != numbering.stage {
        numbering.before = numbering.highest;
    }
    let all = editor.world().resource::<Journal>().into_iter().flat_map(Journal::iter);
    let events = all.filter(|it| kind.as_ref().is_none_or(|kind| *kind == it.kind)).map(|it| {
        let (sequence, level) =
            (numbering.before + it.sequence + 1, format!("{:?}", it.level).to_lowercase());
        numbering.highest = numbering.highest.max(sequence);
        let event = json!({ "sequence": sequence, "tick": it.tick, "type": it.kind, "payload": it.payload, "level": level });
        (sequence, event)
    });
    window("events", events, since, limit)
}

pub(super) fn console(
    editor: &Editor,
    level: Option<Level>,
    since: Option<u64>,
    limit: Option<usize>,
) -> Json {
    let lines = editor.console.lines().iter().filter(|line| Some(line.level) >= level);
    window("logs", lines.map(|line| (line.sequence, json!(line))), since, limit)
}

pub(super) fn profile(editor: &Editor) -> Json {
    let systems = editor.profile().iter().map(|it| {
        json!({ "name": it.name, "priority": it.priority, "milliseconds": it.time.as_secs_f64() * 1e3 })
    });
    json!({ "systems": systems.collect::<Vec<_>>() })
}

pub(super) fn attributes(world: &World, entity: Entity) -> Record {
    entity_attributes(world, entity, |entity| Some(guid_of(world, entity)))
}

fn matching(editor: &Editor, guid: Option<&str>, name: Option<&str>) -> Result<Vec<Entity>> {
    let malformed = |error| Reason::Invalid.because(format!("`guid`: {error}"));
    let guid = guid.map(str::parse::<Guid>).transpose().map_err(malformed)?;
    let (world, name) = (editor.world(), name.map(str::to_lowercase));
    let has_name =
        |entity, part| world.name(entity).is_some_and(|it| it.to_lowercase().contains(part));
    let is_wanted = |&entity: &Entity| {
        !editor.is_preview(entity)
            && guid.is_none_or(|guid| guid == guid_of(world, entity))
            && name.as_deref().is_none_or(|part| has_name(entity, part))
    };
    Ok(world.hierarchy().depth_first().filter(is_wanted).collect())
}

fn page(
    found: &[Entity],
    offset: usize,
    limit: Option<usize>,
    describe: impl Fn(Entity) -> Value,
) -> Json {
    let shown = found.iter().skip(offset).take(limit.unwrap_or(PAGE));
    let entities: Vec<Value> = shown.map(|&entity| describe(entity)).collect();
    let mut reply = json!({ "entityCount": entities.len(), "entities": entities });
    let next = offset.saturating_add(entities.len());
    if entities.len() < found.len() {
        reply["totalCount"] = found.len().into();
    }
    if next < found.len() {
        reply["truncated"] = true.into();
        reply["hint"] = format!("for more, ask again with offset={next}").into();
    }
    reply
}

/// The last of the items or, so that a reader misses none, the first after `since`.
fn window(
    key: &str,
    items: impl Iterator<Item = (u64, Json)>,
    since: Option<u64>,
    limit: Option<usize>,
) -> Json {
    let items: Vec<Json> =
        items.filter(|(at, _)| Some(*at) > since).map(|(_, item)| item).collect();
    let count = limit.unwrap_or(LAST).min(items.len());
    let start = if since.is_some() { 0 } else { items.len() - count };
    json!({ key: items[start..start + count], "count": count, "total": items.len() })
}

fn row(world: &World, entity: Entity) -> Record {
    Record::from_iter([
        ("id", Value::from(id_of(entity))),
        ("guid", guid_of(world, entity).to_string().into()),
        ("name", world.name(entity).unwrap_or_default().into()),
        ("parentId", world.parent(entity).map_or(0, id_of).into()),
        ("layer", attributes(world, entity).remove("layer").into()),
    ])
}

/// Those that the world has, and those of the document that no code knows.
fn traits(editor: &Editor, entity: Entity, query: &SceneQuery) -> Record {
    let world = editor.world();
    let mut traits = Record::from_iter([("EntityAttributes", attributes(world, entity))]);
    for info in world.components_of(entity) {
        let mut fields = info.read_all(world, entity).unwrap_or_default();
        fields.retain(|key, value| {
            query.full || info.field(key).is_none_or(|it| it.default != *value)
        });
        match info.kind() {
            ComponentKind::Tag => traits.insert(info.name(), true),
            _ => traits.insert(info.name(), fields),
        };
    }
    let guid = Some(guid_of(world, entity)).filter(|it| editor.origin(*it) != Origin::Code);
    for (name, fields) in
        guid.and_then(|it| editor.authored(it)).unwrap_or_default().components.iter()
    {
        if world.registry().get(name).is_none() && traits.get(name).is_none() {
            traits.insert(name.to_owned(), fields.clone());
        }
    }
    traits.retain(|name, _| query.component.as_ref().is_none_or(|wanted| wanted == name));
    traits
}

fn screen(world: &World, entity: Entity) -> Value {
    let rect = bounds::in_viewport(world, entity);
    rect.map(|it| Record::from_iter([("x", it.x), ("y", it.y), ("w", it.width), ("h", it.height)]))
        .into()
}

fn round(value: &mut Value, digits: u8) {
    match value {
        Value::Number(number) if digits > 0 => {
            *number = format!("{number:.*e}", usize::from(digits - 1)).parse().unwrap_or(*number);
        }
        Value::List(items) => items.iter_mut().for_each(|item| round(item, digits)),
        Value::Record(fields) => fields.iter_mut().for_each(|(_, field)| round(field, digits)),
        _ => {}
    }
}

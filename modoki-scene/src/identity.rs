//! Gives every entry a GUID of its own, and finds its parent.

use std::collections::HashMap;

use modoki_ecs::{Guid, Value};

use crate::SceneEntity;
use crate::attributes::{ATTRIBUTES, ParentId};
use crate::document::Report;

pub(crate) fn resolve(entities: &mut [SceneEntity], seed: &str, report: &mut Report<'_>) {
    let by_guid = assign_guids(entities, seed, report);
    let mut by_number = None;
    for index in 0..entities.len() {
        let Some(wanted) = entities[index].attributes.parent else { continue };
        let parent = match wanted {
            ParentId::Guid(guid) => by_guid.get(&guid),
            ParentId::Number(id) => by_number.get_or_insert_with(|| numbered(entities)).get(&id),
        };
        let entity = &mut entities[index];
        entity.parent = parent.copied();
        if parent.is_none() {
            let written = entity.component(ATTRIBUTES).and_then(|fields| fields.get("parentId"));
            let written = written.unwrap_or(&Value::Null);
            let problem =
                format!("`{ATTRIBUTES}.parentId`: no entity is {written}, so it is a root");
            report.entity(entity, problem);
        }
    }
}

fn assign_guids(
    entities: &mut [SceneEntity],
    seed: &str,
    report: &mut Report<'_>,
) -> HashMap<Guid, usize> {
    let mut by_guid = HashMap::with_capacity(entities.len());
    let mut without = Vec::new();
    for index in 0..entities.len() {
        let Some(guid) = entities[index].attributes.guid else {
            without.push(index);
            continue;
        };
        let first = *by_guid.entry(guid).or_insert(index);
        entities[index].guid = guid;
        if first != index {
            let problem = format!(
                "`{ATTRIBUTES}.guid`: {guid} is already that of {}, which keeps it; give this one \
                 another",
                entities[first]
            );
            report.entity(&entities[index], problem);
            without.push(index);
        }
    }
    // Last, so that a derived GUID never takes one that the file gives.
    for index in without {
        let mut guid = Guid::derive(&format!("{seed}|entity:{index}"));
        while *by_guid.entry(guid).or_insert(index) != index {
            guid = Guid::derive(&guid.to_string());
        }
        entities[index].guid = guid;
    }
    by_guid
}

/// Of entries with one `id`, the first is found.
fn numbered(entities: &[SceneEntity]) -> HashMap<i128, usize> {
    let id = |entity: &SceneEntity| Some((entity.key("id")?.as_integer()?, entity.position));
    entities.iter().rev().filter_map(id).collect()
}

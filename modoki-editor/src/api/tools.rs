//! The routes as MCP tools.

use serde_json::{Value as Json, json};

use super::catalog::{Catalog, Route};
use super::{Params, Request};

/// Routes whose tools are not named after them.
const NAMES: &[(&str, &str)] = &[
    ("scene-state", "get_scene_state"),
    ("editor-state", "get_editor_state"),
    ("console-logs", "get_console_logs"),
    ("layout-bounds", "get_layout_bounds"),
    ("build-status", "get_build_status"),
    ("read-meta", "get_asset_meta"),
    ("scenes", "list_scenes"),
    ("scan-assets", "list_assets"),
    ("trait-schema", "list_traits"),
    ("game-introspect", "list_actions"),
    ("scene-mutate", "mutate_scene"),
    ("asset-write", "write_asset"),
    ("reimport", "reimport_asset"),
    ("set-gizmo", "gizmo"),
    ("set-scene-view-mode", "scene_view_mode"),
    ("input/key", "press_key"),
    ("input/button", "press_button"),
    ("input/type", "type_text"),
];

/// Commands that share a tool, whose `action` says which is meant.
const GROUPS: &[(&str, &[&str])] = &[
    ("play_control", &["play", "pause", "resume", "step", "stop"]),
    ("history", &["undo", "redo"]),
];

const LONGEST_REPLY: usize = 60_000;

pub(super) struct Tool {
    pub(super) name: String,
    pub(super) description: String,
    pub(super) schema: Params,
    pub(super) is_read_only: bool,
    route: String,
}

impl Tool {
    pub(super) fn all() -> Vec<Self> {
        let Catalog { commands, queries } = Catalog::default();
        let is_alone = |it: &&Route| !GROUPS.iter().any(|(_, group)| group.contains(&&*it.name));
        let reading = queries.iter().filter(|it| it.name != "routes").map(|it| Self::of(it, true));
        let mut tools: Vec<Self> = reading.collect();
        tools.extend(commands.iter().filter(is_alone).map(|it| Self::of(it, false)));
        tools.extend(GROUPS.iter().map(|(name, group)| Self::of_group(name, group, &commands)));
        tools
    }

    pub(super) fn request(&self, params: Params) -> Result<Request, String> {
        let allowed = self.schema.get("properties").and_then(|it| it["action"]["enum"].as_array());
        if allowed.zip(params.get("action")).is_some_and(|(all, action)| !all.contains(action)) {
            return Err(format!("`action` must be one of {}", json!(allowed)));
        }
        Ok(Request { may_change: !self.is_read_only, route: self.route.clone(), params })
    }

    fn of(route: &Route, is_read_only: bool) -> Self {
        let name = match NAMES.iter().find(|(own, _)| *own == route.name) {
            _ if is_read_only && route.name == "project-settings" => "get_project_settings",
            Some((_, name)) => name,
            None => route.name.trim_start_matches("input/"),
        };
        let mut schema = route.schema();
        if is_read_only {
            let description = "Which part of a long reply to give, from 1";
            schema["properties"]["page"] = json!({ "type": "integer", "description": description });
        }
        Self::new(name, route.description.clone(), schema, is_read_only, &route.name)
    }

    fn of_group(name: &str, actions: &[&str], commands: &[Route]) -> Self {
        let action = json!({ "type": "string", "enum": actions });
        let mut schema =
            json!({ "type": "object", "properties": { "action": action }, "required": ["action"] });
        let mut description = Vec::new();
        for route in actions.iter().filter_map(|action| Route::find(commands, action)) {
            description.push(format!("`{}`: {}", route.name, route.description));
            for (key, value) in route.schema()["properties"].as_object().into_iter().flatten() {
                schema["properties"][key] = value.clone();
            }
        }
        Self::new(name, description.join(" "), schema, false, "editor-action")
    }

    fn new(name: &str, description: String, schema: Json, is_read_only: bool, route: &str) -> Self {
        let (name, route) = (format!("modoki_{}", name.replace('-', "_")), route.to_owned());
        Self {
            name,
            description,
            schema: schema.as_object().cloned().unwrap_or_default(),
            is_read_only,
            route,
        }
    }
}

/// One page of a reply, as text. A long one is split along its largest member, so each page is
/// JSON, and says how many `pages` there are.
pub(super) fn page_of(mut body: Json, page: usize) -> Result<String, String> {
    let whole = body.to_string();
    let size = |value: &Json| value.to_string().len();
    let largest = body.as_object_mut().and_then(|it| it.iter_mut().max_by_key(|(_, it)| size(it)));
    let Some((key, largest)) = largest.filter(|_| whole.len() > LONGEST_REPLY) else {
        return if page == 1 { Ok(whole) } else { Err("the reply has one page".to_owned()) };
    };
    let (key, largest) = (key.clone(), largest.take());
    let room = LONGEST_REPLY.saturating_sub(size(&body) + 64).max(1000);
    let mut pages: Vec<Json> = match largest {
        Json::Array(items) => fill(items, room, |it| size(it) + 1).map(Json::Array).collect(),
        Json::Object(members) => {
            let weigh = |(key, it): &(String, Json)| key.len() + size(it) + 4;
            fill(members, room, weigh).map(|part| part.into_iter().collect()).collect()
        }
        other => {
            let text = other.as_str().map_or_else(|| other.to_string(), str::to_owned);
            let weigh = |it: &char| if it.is_control() { 6 } else { it.len_utf8().max(2) };
            fill(text.chars(), room, weigh).map(|part| String::from_iter(part).into()).collect()
        }
    };
    let count = pages.len();
    let chosen = page.checked_sub(1).and_then(|at| pages.get_mut(at));
    body[&key] = chosen.ok_or_else(|| format!("the reply has pages 1 to {count}"))?.take();
    (body["page"], body["pages"]) = (page.into(), count.into());
    Ok(body.to_string())
}

fn fill<T>(
    items: impl IntoIterator<Item = T>,
    room: usize,
    weigh: impl Fn(&T) -> usize,
) -> impl Iterator<Item = Vec<T>> {
    let (mut pages, mut used) = (Vec::<Vec<T>>::new(), 0);
    for item in items {
        let weight = weigh(&item);
        match pages.last_mut().filter(|_| used + weight <= room) {
            Some(page) => page.push(item),
            None => {
                pages.push(vec![item]);
                used = 0;
            }
        }
        used += weight;
    }
    pages.into_iter()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_of_a_long_reply_are_short_and_add_up_to_it() {
        let rows: Vec<Json> =
            (0..9000).map(|it| json!({ "name": format!("entity {it}") })).collect();
        let body = json!({ "entities": rows, "scenePath": "a" });
        let texts: Vec<_> = (1..).map_while(|page| page_of(body.clone(), page).ok()).collect();
        assert!(texts.len() > 2 && texts.iter().all(|text| text.len() <= LONGEST_REPLY));
        let pages = texts.iter().map(|text| serde_json::from_str::<Json>(text).unwrap());
        let all: Vec<Json> =
            pages.flat_map(|page| page["entities"].as_array().unwrap().clone()).collect();
        assert_eq!(all, rows);
    }

    #[test]
    fn every_tool_has_its_own_name_a_description_and_an_object_schema() {
        let tools = Tool::all();
        let names: std::collections::BTreeSet<_> = tools.iter().map(|tool| &tool.name).collect();
        assert!(names.len() == tools.len() && tools.len() > 60);
        for tool in &tools {
            assert!(
                !tool.description.is_empty() && tool.schema["type"] == "object",
                "{}",
                tool.name
            );
        }
    }
}

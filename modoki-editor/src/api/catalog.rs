//! The routes, with their descriptions and schemas, as the types of commands and queries give them.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::Params;
use super::builds::STREAMED;
use super::query::Query;
use crate::command::Command;
use crate::refusal::{Reason, Result};

pub(super) struct Catalog {
    pub(super) commands: Vec<Route>,
    pub(super) queries: Vec<Route>,
}

/// One variant of a command or a query.
pub(super) struct Route {
    pub(super) name: String,
    pub(super) description: String,
    /// `None` if it has no parameters.
    params: Option<Json>,
}

impl Default for Catalog {
    fn default() -> Self {
        Self { commands: Route::all::<Command>(), queries: Route::all::<Query>() }
    }
}

impl Catalog {
    pub(super) fn describe(&self) -> Json {
        let routes = [("GET", &self.queries), ("POST", &self.commands)];
        let described = routes.into_iter().flat_map(|(method, routes)| {
            routes.iter().map(move |it| {
                let mut params = it.schema();
                if STREAMED.contains(&it.name.as_str()) {
                    let about = "Whether the reply is the build's events, or its state at once.";
                    params["properties"]["stream"] =
                        json!({ "type": "boolean", "default": true, "description": about });
                }
                json!({ "method": method, "route": it.name, "description": it.description, "params": params })
            })
        });
        json!({ "routes": described.chain([self.describe_any_command()]).collect::<Vec<_>>() })
    }

    fn describe_any_command(&self) -> Json {
        let names: Vec<_> = self.commands.iter().map(|it| &*it.name).chain(["prefab"]).collect();
        let action = json!({ "type": "string", "enum": names });
        let op = json!({ "type": "string", "description": "With `prefab`, the command is `OP-prefab`." });
        json!({
            "method": "POST",
            "route": "editor-action",
            "description": "Runs the command that `action` names, with the other parameters as its own.",
            "params": { "type": "object", "properties": { "action": action, "op": op }, "required": ["action"] },
        })
    }
}

impl Route {
    fn all<T: JsonSchema>() -> Vec<Self> {
        let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
        let schema = settings.into_generator().into_root_schema_for::<T>().to_value();
        let route = |variant: &Json| {
            let description =
                variant["description"].as_str().unwrap_or_default().replace('\n', " ");
            let (name, params) = match variant["const"].as_str() {
                Some(name) => (name, None),
                None => variant["properties"]
                    .as_object()?
                    .iter()
                    .next()
                    .map(|(a, b)| (&**a, Some(b)))?,
            };
            Some(Self { name: name.to_owned(), description, params: params.cloned() })
        };
        schema["oneOf"].as_array().into_iter().flatten().filter_map(route).collect()
    }

    pub(super) fn find<'a>(routes: &'a [Self], name: &str) -> Option<&'a Self> {
        routes.iter().find(|route| route.name == name)
    }

    pub(super) fn schema(&self) -> Json {
        self.params.clone().unwrap_or_else(|| json!({ "type": "object", "properties": {} }))
    }

    pub(super) fn parse<T: DeserializeOwned>(&self, mut params: Params) -> Result<T> {
        let spelled = match (&self.params, params.keys().next()) {
            (None, None) => json!(self.name),
            (None, Some(key)) => {
                return Err(Reason::Invalid.because(format!("`{}` takes no `{key}`", self.name)));
            }
            (Some(schema), _) => {
                params
                    .iter_mut()
                    .for_each(|(key, it)| retype(it, &schema["properties"][key]["type"]));
                json!({ &self.name: params })
            }
        };
        serde_path_to_error::deserialize(spelled).map_err(|error| {
            let place = error.path().to_string();
            let place = if place == "." { &self.name } else { &place };
            Reason::Invalid.because(format!("`{place}`: {}", error.inner()))
        })
    }
}

/// In a URL, every value is text.
pub(super) fn retype(value: &mut Json, types: &Json) {
    let Some(text) = value.as_str() else { return };
    let is =
        |name: &str| types == name || types.as_array().is_some_and(|it| it.contains(&name.into()));
    *value = match text {
        "" | "1" | "true" if is("boolean") => true.into(),
        "0" | "false" if is("boolean") => false.into(),
        _ if is("integer") || is("number") => match text.parse() {
            Ok(number) => Json::Number(number),
            Err(_) => return,
        },
        _ => return,
    };
}

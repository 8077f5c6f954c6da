//! Replies that describe what the game and the engine have registered.

use modoki::ecs::{ComponentInfo, FieldInfo, FieldType};
use modoki::frame::NamedValues;
use modoki::input::Bindings;
use serde_json::{Value as Json, json};

use super::Params;
use crate::editor::Editor;
use crate::refusal::{Reason, Result};
use crate::setup::AssetType;

pub(super) fn of_components(editor: &Editor, name: Option<&str>) -> Result<Json> {
    let registry = editor.world().registry();
    let chosen: Vec<&ComponentInfo> = match name {
        Some(name) => vec![registry.find(name).map_err(|error| Reason::NotFound.because(error))?],
        None => registry.iter().collect(),
    };
    let describe = |info: &ComponentInfo| {
        let mut about = json!({ "kind": format!("{:?}", info.kind()).to_lowercase() });
        about["description"] = info.tooltip().into();
        about["category"] = info.category().into();
        about["fields"] = fields(info.fields());
        (info.name().to_owned(), about)
    };
    let kinds: Vec<_> = editor.templates().iter().map(|it| &it.kind).collect();
    Ok(json!({ "traits": chosen.into_iter().map(describe).collect::<Params>(), "kinds": kinds }))
}

pub(super) fn of_game(editor: &Editor) -> Json {
    let (app, world) = (editor.app(), editor.world());
    let actions = app.actions().map(|spec| {
        json!({ "name": spec.name(), "payload": spec.payload().map(of_type), "params": fields(spec.params()) })
    });
    let values = world
        .value_names()
        .into_iter()
        .map(|name| json!({ "value": world.try_value(&name).ok(), "name": name }));
    let bindings = world.resource::<Bindings>();
    json!({
        "actions": actions.collect::<Vec<_>>(),
        "readValues": values.collect::<Vec<_>>(),
        "buttons": bindings.into_iter().flat_map(Bindings::button_names).collect::<Vec<_>>(),
        "axes": bindings.into_iter().flat_map(Bindings::axis_names).collect::<Vec<_>>(),
        "systems": app.systems().map(|(name, it)| json!({ "name": name, "priority": it.0 })).collect::<Vec<_>>(),
        "managers": app.managers().map(|(name, it)| json!({ "name": name, "isActive": it })).collect::<Vec<_>>(),
    })
}

pub(super) fn of_assets(editor: &Editor, kind: Option<&str>) -> Result<Json> {
    let describe = |it: &AssetType| json!({ "type": it.name, "ending": it.ending, "fields": of_type(&it.field_type)["fields"], "example": it.fresh });
    Ok(match kind {
        Some(kind) => describe(editor.asset_type_named(kind)?),
        None => json!({ "types": editor.asset_types().iter().map(describe).collect::<Vec<_>>() }),
    })
}

fn fields(fields: &[FieldInfo]) -> Json {
    let describe = |field: &FieldInfo| {
        let mut about = of_type(&field.field_type);
        about["default"] = json!(field.default);
        let flags = [
            ("isAngle", field.is_angle),
            ("runtimeOnly", field.is_runtime_only),
            ("readOnly", field.is_read_only),
            ("isJsonText", field.is_json_text),
        ];
        let details = [
            ("description", Some(field.tooltip).filter(|it| !it.is_empty()).map(Json::from)),
            ("group", field.group.map(Json::from)),
            ("min", field.min.map(Json::from)),
            ("max", field.max.map(Json::from)),
            ("step", field.step.map(Json::from)),
        ];
        for (key, value) in
            details.into_iter().chain(flags.map(|(key, is)| (key, is.then(|| true.into()))))
        {
            value.into_iter().for_each(|value| about[key] = value);
        }
        (field.name.to_owned(), about)
    };
    fields.iter().map(describe).collect::<Params>().into()
}

fn of_type(field_type: &FieldType) -> Json {
    let plain = |name: &str| json!({ "type": name });
    match field_type {
        FieldType::Bool => plain("boolean"),
        FieldType::Integer => plain("integer"),
        FieldType::Number => plain("number"),
        FieldType::Text => plain("string"),
        FieldType::Color => plain("color"),
        FieldType::EntityRef => plain("entityRef"),
        FieldType::EntityHandle => plain("entityHandle"),
        FieldType::Choice(options) => json!({ "type": "enum", "options": options }),
        FieldType::Asset(kind) => json!({ "type": "asset", "kind": kind }),
        FieldType::Optional(inner) => json!({ "type": "optional", "of": of_type(inner) }),
        FieldType::List(inner) => json!({ "type": "list", "of": of_type(inner) }),
        FieldType::Map(inner) => json!({ "type": "map", "of": of_type(inner) }),
        FieldType::Record(inner) => json!({ "type": "object", "fields": fields(inner) }),
        FieldType::OneOf(types) => {
            json!({ "type": "oneOf", "of": types.iter().map(of_type).collect::<Vec<_>>() })
        }
        _ => plain("any"),
    }
}

//! Finds the references in a field's value, by its type.

use modoki_ecs::{FieldInfo, FieldType, Value};

/// What a string in a field stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Referent {
    /// An asset of the kind with this name.
    Asset(&'static str),
    Entity,
}

type Visitor<'a> = dyn FnMut(Referent, &str) + 'a;

/// Gives `visit` each string, valid or not, that is where `field` has a reference.
pub(crate) fn visit_references(field: &FieldInfo, value: &Value, visit: &mut Visitor<'_>) {
    match value {
        Value::Text(text) if field.is_json_text => {
            if let Ok(inner) = serde_json::from_str(text) {
                visit_within(&field.field_type, &inner, visit);
            }
        }
        _ => visit_within(&field.field_type, value, visit),
    }
}

fn visit_within(field_type: &FieldType, value: &Value, visit: &mut Visitor<'_>) {
    match (field_type, value) {
        (_, Value::Text(text)) if text.is_empty() => {}
        (FieldType::Asset(kind), Value::Text(text)) => visit(Referent::Asset(kind), text),
        (FieldType::EntityRef, Value::Text(text)) => visit(Referent::Entity, text),
        (FieldType::Optional(inner), _) => visit_within(inner, value, visit),
        (FieldType::OneOf(types), _) => types.iter().for_each(|it| visit_within(it, value, visit)),
        (FieldType::List(inner), Value::List(items)) => {
            items.iter().for_each(|item| visit_within(inner, item, visit));
        }
        (FieldType::Map(inner), Value::Record(items)) => {
            items.iter().for_each(|(_, item)| visit_within(inner, item, visit));
        }
        (FieldType::Record(fields), Value::Record(items)) => {
            for (key, item) in items.iter() {
                if let Some(field) = fields.iter().find(|field| field.answers_to(key)) {
                    visit_references(field, item, visit);
                }
            }
        }
        _ => {}
    }
}

//! Values as a form shows them: whole, in one spelling, and compared across a selection.

use std::collections::BTreeSet;

use modoki::ecs::{Color, FieldInfo, FieldType, FieldValue, Record, Value};

/// A field's name, and then keys and indices within it.
pub(super) type Path = Vec<String>;

/// Every one of `fields`, with defaults for what is left out, and JSON in text unpacked.
pub(super) fn filled(fields: &[FieldInfo], written: &Record) -> Record {
    let entry = |field: &FieldInfo| {
        let mut names = [field.name].into_iter().chain(field.former_names.iter().copied());
        let value = names.find_map(|name| written.get(name)).unwrap_or(&field.default);
        (field.name, filled_field(field, value))
    };
    fields.iter().map(entry).collect()
}

pub(super) fn filled_field(field: &FieldInfo, value: &Value) -> Value {
    let unpacked = unpacked(value).filter(|_| field.is_json_text);
    filled_value(&field.field_type, unpacked.as_ref().unwrap_or(value))
}

pub(super) fn unpacked(text: &Value) -> Option<Value> {
    serde_json::from_str(text.as_str()?).ok()
}

fn filled_value(of: &FieldType, value: &Value) -> Value {
    match (of, value) {
        (FieldType::Optional(inner), _) => filled_value(inner, value),
        (FieldType::Color, _) => Color::from_value(value).map_or(value.clone(), |it| it.to_value()),
        (FieldType::Record(fields), Value::Record(written)) => filled(fields, written).into(),
        (FieldType::Record(fields), Value::List(items))
            if is_vector(fields) && fields.len() == items.len() =>
        {
            fields.iter().map(|it| it.name).zip(items.iter().cloned()).collect::<Record>().into()
        }
        (FieldType::List(inner), Value::List(items)) => {
            Value::List(items.iter().map(|item| filled_value(inner, item)).collect())
        }
        (FieldType::Map(inner), Value::Record(entries)) => {
            let entries = entries.iter().map(|(key, it)| (key.to_owned(), filled_value(inner, it)));
            entries.collect::<Record>().into()
        }
        _ => value.clone(),
    }
}

pub(super) const AXES: [&str; 4] = ["x", "y", "z", "w"];

pub(super) fn is_vector(fields: &[FieldInfo]) -> bool {
    let is_axis = |it: &FieldInfo| AXES.contains(&it.name) && it.field_type == FieldType::Number;
    fields.len() > 1 && fields.iter().all(is_axis)
}

/// Whether the editor for a type can show the value. What is inside the value is not looked at.
pub(super) fn fits(of: &FieldType, value: &Value) -> bool {
    use FieldType as Of;
    match (of, value) {
        (Of::Optional(_) | Of::Asset(_) | Of::EntityRef, Value::Null) => true,
        (Of::Optional(inner), _) => fits(inner, value),
        (Of::OneOf(types), _) => types.iter().any(|it| fits(it, value)),
        (Of::Integer | Of::EntityHandle, _) => value.as_integer().is_some(),
        (Of::Number, _) => value.as_f64().is_some(),
        (Of::Color, _) => value.as_integer().is_some_and(|it| (0..=0xff_ffff).contains(&it)),
        (Of::Choice(names), Value::Text(text)) => names.contains(&&**text),
        (Of::Bool, Value::Bool(_))
        | (Of::Text | Of::Asset(_) | Of::EntityRef, Value::Text(_))
        | (Of::List(_), Value::List(_))
        | (Of::Map(_) | Of::Record(_), Value::Record(_))
        | (Of::Any, _) => true,
        _ => false,
    }
}

/// What a new item of a list starts as.
pub(super) fn blank(of: &FieldType) -> Value {
    match of {
        FieldType::Bool => false.into(),
        FieldType::Integer | FieldType::Number | FieldType::Any => 0.into(),
        FieldType::Color => Color::WHITE.to_value(),
        FieldType::Text | FieldType::Asset(_) | FieldType::EntityRef => "".into(),
        FieldType::Choice(names) => names.first().copied().into(),
        // A type does not say how long an array is, and most are pairs.
        FieldType::List(inner) if is_number(inner) => Value::List(vec![0.into(); 2]),
        FieldType::List(_) => Value::List(Vec::new()),
        FieldType::Map(_) => Record::new().into(),
        FieldType::Record(fields) => filled(fields, &Record::new()).into(),
        FieldType::OneOf(types) => types.first().map(blank).unwrap_or_default(),
        _ => Value::Null,
    }
}

pub(super) fn is_number(of: &FieldType) -> bool {
    matches!(of, FieldType::Number | FieldType::Integer)
}

/// Adds the deepest paths at which the two differ.
pub(super) fn note_differences(a: &Value, b: &Value, path: &mut Path, found: &mut BTreeSet<Path>) {
    if a == b {
        return;
    }
    let steps: Vec<String> = match (a, b) {
        (Value::List(a), Value::List(b)) if a.len() == b.len() => {
            (0..a.len()).map(|at| at.to_string()).collect()
        }
        (Value::Record(a), Value::Record(b))
            if a.len() == b.len() && a.iter().all(|it| b.get(it.0).is_some()) =>
        {
            a.iter().map(|(key, _)| key.to_owned()).collect()
        }
        _ => {
            found.insert(path.clone());
            return;
        }
    };
    for step in steps {
        let Some((a, b)) = a.get(&step).zip(b.get(&step)).filter(|(a, b)| a != b) else { continue };
        path.push(step);
        note_differences(a, b, path, found);
        path.pop();
    }
}

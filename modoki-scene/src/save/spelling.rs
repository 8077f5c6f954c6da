//! One spelling for each meaning: present names, colours as numbers, GUIDs in lower case, sorted
//! keys, and no defaults. What the registry does not know, or refuses, keeps its value.

use modoki_ecs::{
    Color, ComponentInfo, ComponentKind, FieldType, FieldValue, Guid, Record, Registry, Value,
};

use crate::attributes::{self, ATTRIBUTES};
use crate::document::Entry;
use crate::document::record::{sort_keys, take_pairs};

pub(crate) fn respell_entry(entry: &mut Entry, registry: &Registry) {
    // In an instance a default is an override like any other.
    let keeps_defaults = entry.instance.is_some();
    for (_, traits) in entry.trait_sets_mut() {
        respell(traits, registry, keeps_defaults);
    }
    for edit in entry.instance.iter_mut().flat_map(|instance| instance.edits.values_mut()) {
        let present = |name: &String| registry.get(name).map_or(&**name, |it| it.name()).to_owned();
        edit.removed_traits = edit.removed_traits.iter().map(present).collect();
    }
    entry.instance.iter_mut().for_each(|it| it.edits.retain(|_, edit| *edit != Default::default()));
    sorted(&mut entry.keys);
}

/// A copy in canonical spelling, with its defaults.
pub(crate) fn respelled(traits: &Record, registry: &Registry) -> Record {
    let mut copy = traits.clone();
    respell(&mut copy, registry, true);
    copy
}

fn respell(traits: &mut Record, registry: &Registry, keeps_defaults: bool) {
    rename(traits, |name| registry.get(name).map(ComponentInfo::name));
    traits.retain(|name, written| {
        if name == ATTRIBUTES {
            return match written {
                Value::Record(fields) => {
                    fields
                        .retain(|key, value| keeps_defaults || !attributes::is_default(key, value));
                    !fields.is_empty()
                }
                other => *other != Value::Bool(true),
            };
        }
        if let Some(info) = registry.get(name).filter(|info| info.name() == name) {
            component(info, written, keeps_defaults);
        }
        true
    });
    sorted(traits);
}

fn component(info: &ComponentInfo, written: &mut Value, keeps_defaults: bool) {
    let is_tag = info.kind() == ComponentKind::Tag;
    match written {
        Value::Bool(true) if !is_tag => *written = Record::new().into(),
        Value::Record(fields) if is_tag && fields.is_empty() => *written = true.into(),
        Value::Record(fields) => {
            rename(fields, |key| info.field(key).map(|field| field.name));
            // Leaving out a field that hides a former name would bring that one to life.
            let is_former = |key: &str| info.field(key).is_some_and(|field| field.name != key);
            let keeps_defaults = keeps_defaults || fields.iter().any(|(key, _)| is_former(key));
            fields.retain(|key, value| {
                let Some(field) = info.field(key) else { return true };
                match &field.field_type {
                    _ if field.is_json_text => {}
                    FieldType::Choice(names) => present_choice(info, key, names, value),
                    other => typed(other, value),
                }
                keeps_defaults || *value != field.default
            });
        }
        _ => {}
    }
}

/// Only the component knows what a choice was formerly called.
fn present_choice(info: &ComponentInfo, key: &str, names: &[&str], value: &mut Value) {
    if value.as_str().is_some_and(|name| !names.contains(&name)) {
        let mut scratch = info.create();
        if let Ok(present) = scratch.write(key, value).and_then(|()| scratch.read(key)) {
            *value = present;
        }
    }
}

fn typed(field_type: &FieldType, value: &mut Value) {
    let is_guid = |text: &str| text.parse::<Guid>().is_ok();
    match (field_type, &mut *value) {
        (FieldType::Color, Value::Text(_)) => {
            if let Ok(color) = Color::from_value(value) {
                *value = color.to_value();
            }
        }
        (FieldType::Asset(_) | FieldType::EntityRef, Value::Text(text)) if is_guid(text) => {
            text.make_ascii_lowercase();
        }
        (FieldType::Optional(inner), _) => typed(inner, value),
        (FieldType::OneOf(types), _) => {
            // Text may be meant as text.
            let references = types.iter().filter(|it| **it != FieldType::Color);
            references.for_each(|it| typed(it, value));
        }
        (FieldType::List(inner), Value::List(items)) => {
            items.iter_mut().for_each(|item| typed(inner, item));
        }
        (FieldType::Map(inner), Value::Record(items)) => {
            items.iter_mut().for_each(|(_, item)| typed(inner, item));
        }
        (FieldType::Record(fields), Value::Record(items)) => {
            for (key, item) in items.iter_mut() {
                let field = fields.iter().find(|it| it.answers_to(key) && !it.is_json_text);
                field.into_iter().for_each(|field| typed(&field.field_type, item));
            }
        }
        _ => {}
    }
}

/// Replaces each former name by the `present` one, unless that is there too.
fn rename(record: &mut Record, present: impl Fn(&str) -> Option<&'static str>) {
    let former =
        |(key, _): (&str, _)| Some((key.to_owned(), present(key).filter(|it| *it != key)?));
    let is_former = |(key, _): &(&str, &Value)| present(key).is_some_and(|it| it != *key);
    for (former, present) in record.iter().filter(is_former).filter_map(former).collect::<Vec<_>>()
    {
        if record.get(present).is_none() {
            let value = record.remove(&former);
            record.insert(present, value);
        }
    }
}

fn sorted(record: &mut Record) {
    let mut whole = Value::Record(std::mem::take(record));
    sort_keys(&mut whole);
    if let Value::Record(done) = whole {
        *record = done;
    }
}

/// Puts the keys that are in `first` before the others, in that order.
pub(super) fn put_first(record: &mut Record, first: &[&str]) {
    let rank = |key: &str| first.iter().position(|it| *it == key).unwrap_or(first.len());
    let mut pairs = take_pairs(record);
    pairs.sort_by(|(a, _), (b, _)| (rank(a), a).cmp(&(rank(b), b)));
    *record = pairs.into_iter().collect();
}

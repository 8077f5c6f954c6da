//! Writes the component reference from the registry.

use std::collections::BTreeMap;

use modoki::EnginePlugin;
use modoki::ecs::{ComponentInfo, ComponentKind, FieldInfo, FieldType, Registry, Value};
use modoki::prelude::App;
use pulldown_cmark::{BrokenLink, CowStr, Event, Options, Parser, TagEnd};

use super::read;
use crate::support::repository;

const PAGE: &str = "docs/components.md";
const REMEDY: &str = "MODOKI_BLESS=1 cargo test --workspace --test engine -- pages::components";

fn registry() -> Registry {
    let mut app = App::new();
    app.add_plugin(EnginePlugin);
    app.world().registry().clone()
}

fn page(registry: &Registry) -> String {
    let mut categories = BTreeMap::<_, BTreeMap<_, _>>::new();
    for component in registry.iter() {
        let category = categories.entry(component.category().unwrap_or("Other")).or_default();
        category.insert(component.name(), component);
    }
    let mut page = format!(
        "# Components\n\n\
         Every component of the default features, with its fields as [scene files](scenes.md) spell \
         them. Rust has them in snake case,\nand joins the parts of a vector or a length. \
         Names, GUIDs and parents are in [`EntityAttributes`](scenes.md#entityattributes).\n\
         A range is what the editor offers.\n\n\
         This page is made from the registry, so change the doc comments and then run \
         `{REMEDY}`.\n\n| Category | Components |\n|---|---|\n"
    );
    for (category, components) in &categories {
        let links = components.keys().map(|name| format!("[{name}](#{})", name.to_lowercase()));
        page += &format!("| {category} | {} |\n", joined(links, ", "));
    }
    page.extend(categories.values().flat_map(BTreeMap::values).map(|it| section(it)));
    page
}

fn section(component: &ComponentInfo) -> String {
    let kind = match component.kind() {
        ComponentKind::Tag => " A tag.",
        ComponentKind::Resource => " A scene has at most one.",
        _ => "",
    };
    let mut text = format!("\n## {}\n\n{}{kind}\n", component.name(), prose(component.tooltip()));
    if !component.fields().is_empty() {
        text += "\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n";
    }
    let whole = |field: &FieldInfo| field.part_of.map_or(field.name, |(whole, _)| whole);
    text.extend(component.fields().chunk_by(|a, b| whole(a) == whole(b)).map(row));
    text
}

/// Of one field, or of the parts of one vector or length.
fn row(parts: &[FieldInfo]) -> String {
    let distinct = |describe: fn(&FieldInfo) -> String, separator| {
        let mut texts: Vec<_> = parts.iter().map(describe).collect();
        if texts.iter().all(|it| *it == texts[0]) {
            texts.truncate(1);
        }
        texts.join(separator)
    };
    let first = &parts[0];
    let notes = [(first.is_runtime_only, " Not saved."), (first.is_read_only, " Read-only.")];
    let notes = notes.into_iter().filter(|it| it.0).map(|it| it.1);
    let cells = [
        joined(parts.iter().map(|it| format!("`{}`", it.name)), ", "),
        distinct(field_type, "; "),
        distinct(default, ", "),
        prose(first.tooltip) + &joined(notes, ""),
    ];
    format!("| {} |\n", cells.map(|it| it.trim().replace('|', "\\|")).join(" | "))
}

fn field_type(field: &FieldInfo) -> String {
    let name = match field {
        FieldInfo { is_angle: true, .. } => "radians".to_owned(),
        FieldInfo { is_json_text: true, .. } => {
            format!("JSON text: {}", type_name(&field.field_type))
        }
        _ => type_name(&field.field_type),
    };
    let short = |bound: f64| (bound * 1e4).round() / 1e4;
    match (field.min.map(short), field.max.map(short)) {
        (Some(min), Some(max)) => format!("{name}, {min} to {max}"),
        (Some(min), None) => format!("{name}, from {min}"),
        (None, Some(max)) => format!("{name}, up to {max}"),
        (None, None) => name,
    }
}

fn type_name(field_type: &FieldType) -> String {
    match field_type {
        FieldType::Bool => "flag".into(),
        FieldType::Integer => "integer".into(),
        FieldType::Number => "number".into(),
        FieldType::Text => "text".into(),
        FieldType::Color => "colour".into(),
        FieldType::Choice(choices) => joined(choices.iter().map(|it| quoted(it)), ", "),
        FieldType::Asset(kind) => format!("{kind} asset"),
        FieldType::EntityRef => "entity".into(),
        FieldType::EntityHandle => "entity handle".into(),
        FieldType::Optional(inner) => format!("{} or null", type_name(inner)),
        FieldType::List(inner) => format!("list of {}", type_name(inner)),
        FieldType::Map(inner) => format!("map of {}", type_name(inner)),
        FieldType::Record(fields) => {
            format!("`{{ {} }}`", joined(fields.iter().map(|it| it.name), ", "))
        }
        FieldType::OneOf(types) => joined(types.iter().map(type_name), " or "),
        FieldType::Any => "any value".into(),
        other => panic!("the reference has no name for {other:?}"),
    }
}

fn default(field: &FieldInfo) -> String {
    match (&field.field_type, field.default.as_f64(), &field.default) {
        (FieldType::Color, Some(color), _) => format!("`#{:06x}`", color as u32),
        (_, Some(number), _) => number.to_string(),
        (_, _, Value::Text(text)) => quoted(text),
        (_, _, other) => format!("`{other}`"),
    }
}

fn quoted(text: &str) -> String {
    if text.is_empty() { "`\"\"`".into() } else { format!("`{text}`") }
}

/// A doc comment on one line, without its links into the rustdoc.
fn prose(comment: &str) -> String {
    let any_link = |_: BrokenLink<'_>| Some((CowStr::from(""), CowStr::from("")));
    let events = Parser::new_with_broken_link_callback(comment, Options::empty(), Some(any_link));
    let pieces = events.map(|event| match event {
        Event::Text(text) => text.to_string(),
        Event::Code(code) => format!("`{code}`"),
        Event::SoftBreak | Event::End(TagEnd::Paragraph | TagEnd::Item) => " ".into(),
        _ => String::new(),
    });
    joined(pieces, "").trim().to_owned()
}

fn joined(texts: impl Iterator<Item = impl Into<String>>, separator: &str) -> String {
    texts.map(Into::into).collect::<Vec<String>>().join(separator)
}

#[test]
fn the_reference_is_that_of_the_registry() {
    let fresh = page(&registry());
    if std::env::var_os("MODOKI_BLESS").is_some_and(|value| value == "1") {
        std::fs::write(repository().join(PAGE), &fresh).unwrap();
    }
    let stored = read(PAGE);
    let first = stored.lines().zip(fresh.lines()).find(|(stored, fresh)| stored != fresh);
    assert!(stored == fresh, "{PAGE} is stale, at {first:#?}\nTo write it again, run: {REMEDY}");
}

#[test]
fn the_page_of_differences_knows_what_has_no_effect() {
    let (registry, page) = (registry(), read("docs/differences.md"));
    let (_, rest) = page.split_once("## Components that have no effect").unwrap();
    let (components, fields) = rest.split_once("## Fields that have no effect").unwrap();

    let rows = components.lines().filter(|line| line.starts_with("| `"));
    let names = rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2));
    let (built, absent): (Vec<_>, Vec<_>) = names.partition(|name| registry.get(name).is_some());
    assert!(built.is_empty() && !absent.is_empty(), "these are in the engine: {built:?}");

    let idle = registry.iter().flat_map(|component| {
        let fields = component.fields().iter();
        let idle = fields.filter(|it| it.tooltip.to_lowercase().contains("no effect"));
        idle.map(|field| format!("`{}.{}`", component.name(), field.name))
    });
    let (listed, unlisted): (Vec<_>, Vec<_>) = idle.partition(|name| fields.contains(name));
    assert!(unlisted.is_empty() && !listed.is_empty(), "docs/differences.md lacks {unlisted:?}");
}

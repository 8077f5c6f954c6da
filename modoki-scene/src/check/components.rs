//! Components against the registry, and the references in them.

use modoki_ecs::__private::nearest;
use modoki_ecs::__private::register_or_respell;
use modoki_ecs::{
    ComponentInfo, ComponentKind, FieldInfo, Guid, Record, Registry, Value, ValueError,
};

use super::unsupported::ORIGINAL_COMPONENTS;
use super::{Checker, Depth, Subject, suggest};
use crate::attributes::{self, ATTRIBUTES};
use crate::collections::HashMap;
use crate::document::Kind;
use crate::document::record::for_each_text;
use crate::prefab::Token;
use crate::references::{Referent, visit_references};
use crate::spawn::is_hidden;
use crate::{EntityLabel, PrefabInstance};

/// The problem and the remedy for a name that the registry lacks.
pub(crate) fn unknown_component(name: &str, registry: &Registry) -> (String, String) {
    if ORIGINAL_COMPONENTS.contains(&name) {
        let problem = format!("`{name}` is not supported yet, or not by this build");
        return (problem, "it is kept, and has no effect".to_owned());
    }
    let registered = registry.iter().map(ComponentInfo::name).chain([ATTRIBUTES]);
    let close = nearest(name, registered.chain(ORIGINAL_COMPONENTS.iter().copied()));
    (format!("unknown component `{name}`"), register_or_respell(name, close))
}

/// The problem and the remedy for a field that is not among those `known`.
pub(crate) fn unknown_field<'a>(
    field: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> (String, String) {
    let key = field.split_once('.').map_or(field, |(_, key)| key);
    (
        format!("unknown field `{field}`"),
        suggest(nearest(key, known), "it is kept, and has no effect"),
    )
}

impl<'a> Checker<'a> {
    pub(super) fn traits(&mut self, subject: Subject<'_>, traits: &'a Record) {
        let registry = self.context.registry;
        for (name, written) in traits.iter() {
            if self.is_full() {
                return;
            }
            if name == ATTRIBUTES {
                self.attributes(subject, written);
            } else if name == PrefabInstance::NAME {
                continue;
            } else if let Some(info) = registry.get(name) {
                if is_hidden(info.name(), name, traits) {
                    let problem =
                        format!("`{name}` is a former name of `{}`, which it has too", info.name());
                    self.warn(subject, name, problem, "remove one of them");
                } else {
                    self.component(subject, info, written);
                }
            } else {
                let said =
                    self.unknown.entry(name).or_insert_with(|| unknown_component(name, registry));
                let (problem, remedy) = said.clone();
                self.warn(subject, name, problem, remedy);
            }
        }
    }

    fn attributes(&mut self, subject: Subject<'_>, written: &Value) {
        for (key, value) in written.as_record().into_iter().flat_map(Record::iter) {
            if self.is_full() {
                return;
            }
            let field = || format!("{ATTRIBUTES}.{key}");
            let (problem, remedy) = match key {
                // A parent is checked with the tree, and no override sets either of these.
                "guid" | "parentId" => continue,
                _ if !attributes::FIELDS.contains(&key) => {
                    unknown_field(&field(), attributes::FIELDS)
                }
                _ => match attributes::check_type(key, value) {
                    Ok(()) => continue,
                    Err(error) => (format!("`{}`: {error}", field()), IGNORED.to_owned()),
                },
            };
            self.warn(subject, field(), problem, remedy);
        }
    }

    fn component(&mut self, subject: Subject<'_>, info: &ComponentInfo, written: &Value) {
        let name = info.name();
        let fields = match written {
            Value::Record(fields) => fields,
            Value::Bool(true) => return,
            other => {
                let is_tag = info.kind() == ComponentKind::Tag;
                let error =
                    ValueError::new(if is_tag { "true" } else { "an object of fields" }, other);
                return self.warn(
                    subject,
                    name,
                    format!("`{name}` is left out: {error}"),
                    "correct it",
                );
            }
        };
        let mut scratch = info.create();
        for (key, value) in fields.iter() {
            if self.is_full() {
                return;
            }
            let path = format!("{name}.{key}");
            let Some(field) = info.field(key) else {
                let (problem, remedy) =
                    unknown_field(&path, info.fields().iter().map(|it| it.name));
                self.warn(subject, path, problem, remedy);
                continue;
            };
            if is_hidden(field.name, key, fields) {
                let problem =
                    format!("`{path}` is a former name of `{}`, which is set too", field.name);
                self.warn(subject, path, problem, "remove one of them");
                continue;
            }
            let resolved = self.resolved(subject, value);
            let written = scratch.write(key, &resolved);
            // The manifest knows which GUID a path stands for.
            let assets =
                self.context.assets.filter(|_| written.is_err() || self.depth == Depth::References);
            let refused =
                assets.map(|it| it.check_field(&field.field_type, value)).unwrap_or_default();
            for error in &refused {
                let is_missing = written.is_ok();
                let remedy =
                    if is_missing { "restore its file, or choose another asset" } else { "" };
                self.warn(subject, &path, format!("`{path}`: {error}"), remedy);
            }
            match written {
                Ok(()) if self.depth == Depth::References => {
                    self.entity_references(subject, &path, field, value)
                }
                Err(error) if refused.is_empty() => {
                    self.warn(subject, &path, error.to_string(), IGNORED)
                }
                _ => {}
            }
            for inner in field.field_type.unknown_keys(value) {
                let (problem, remedy) = unknown_field(&format!("{path}.{inner}"), []);
                self.warn(subject, format!("{path}.{inner}"), problem, remedy);
            }
        }
    }

    /// The value as spawning would see it. Any GUID will do for a token.
    fn resolved(&self, subject: Subject<'_>, value: &Value) -> Value {
        let mut value = value.clone();
        if subject.entry.instance.is_some() || self.expansion.document.kind == Kind::Prefab {
            let any_guid = |text: &str| Token::parse(text).map(|_| Guid::derive(text).to_string());
            for_each_text(&mut value, &any_guid);
        }
        value
    }

    fn entity_references(
        &mut self,
        subject: Subject<'_>,
        path: &str,
        field: &FieldInfo,
        value: &Value,
    ) {
        let expansion = self.expansion;
        // An override of a member that is gone has been reported already.
        let Some(holder) = expansion.member(subject.at, subject.member) else { return };
        visit_references(field, value, &mut |referent, text| {
            let target = expansion.resolve(holder, text).or_else(|| text.parse().ok());
            if referent == Referent::Entity
                && target.and_then(|it| expansion.find_present(it)).is_none()
            {
                let kind = expansion.document.kind.name();
                let problem = format!("`{path}`: the entity {text} is missing from this {kind}");
                self.warn(subject, path, problem, "choose another entity, or clear the field");
            }
        });
    }

    /// A scene has at most one of each resource component.
    pub(super) fn resources(&mut self) {
        let (expansion, registry) = (self.expansion, self.context.registry);
        let is_resource = |info: &&ComponentInfo| info.kind() == ComponentKind::Resource;
        let mut owners = HashMap::default();
        for &node in &expansion.order {
            let mut present: Vec<&str> = Vec::new();
            for layer in expansion.layers(node) {
                let known = layer.components().filter_map(|(name, _)| registry.get(name));
                present.extend(known.filter(is_resource).map(ComponentInfo::name));
                present.retain(|name| !layer.removes(name, registry));
            }
            present.sort_unstable();
            present.dedup();
            for name in present {
                let (at, first) =
                    (expansion.nodes[node].entry, *owners.entry(name).or_insert(node));
                if first != node {
                    let first = EntityLabel::of(expansion.entry_of(first));
                    let subject = Subject { at, entry: expansion.entry_of(node), member: &[] };
                    let problem = format!("a scene has one `{name}`, and {first} has it");
                    self.warn(subject, name, problem, "remove one of them");
                }
            }
        }
    }
}

const IGNORED: &str = "the value is kept, and has no effect until it is corrected";

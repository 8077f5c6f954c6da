//! Turns a document into entities, through the world's registry.

use std::collections::BTreeMap;

use modoki_ecs::{
    ComponentInfo, ComponentKind, DynamicComponent, Entity, EntityError, Registry, Value,
    ValueError, World,
};

use crate::document::Report;
use crate::{Scene, SceneEntity};

impl Scene {
    /// Adds the scene's entities to `world`, and returns them in the order of the file.
    ///
    /// A component that is not registered is skipped, and a field that is unknown or invalid keeps
    /// its default. Each gives a warning in the world, as do the scene's own
    /// [`warnings`](Self::warnings).
    ///
    /// To change scenes, spawn into [`World::staging`] and pass that to [`World::swap`].
    pub fn spawn_into(&self, world: &mut World) -> Vec<Entity> {
        self.warnings().iter().for_each(|warning| world.warn(warning));
        let mut builder = Builder {
            registry: world.registry().clone(),
            report: Report { path: self.path(), warnings: Vec::new() },
            resource_owners: BTreeMap::new(),
        };
        let mut spawned = vec![None; self.entities().len()];
        // Parents first and siblings in order, so the result does not depend on the file's order.
        for &index in &self.depth_first {
            let source = &self.entities()[index];
            let entity = world.spawn_dynamic(builder.components(source));
            spawned[index] = Some(entity);
            let parent = source.parent.and_then(|parent| spawned[parent]);
            if let Err(error) = identify(world, entity, source, parent) {
                builder.report.entity(source, error);
            }
            builder.report.warnings.drain(..).for_each(|warning| world.warn(warning));
        }
        spawned.into_iter().flatten().collect()
    }
}

fn identify(
    world: &mut World,
    entity: Entity,
    source: &SceneEntity,
    parent: Option<Entity>,
) -> Result<(), EntityError> {
    let attributes = &source.attributes;
    world.set_name(entity, &attributes.name)?;
    world.set_guid(entity, source.guid)?;
    world.set_sort_order(entity, attributes.sort_order)?;
    world.set_editor_folder(entity, &attributes.editor_folder)?;
    world.set_active(entity, !attributes.is_off)?;
    world.set_parent(entity, parent)
}

struct Builder<'a> {
    registry: Registry,
    report: Report<'a>,
    /// For each resource component so far, the first entity that has it.
    resource_owners: BTreeMap<&'static str, &'a SceneEntity>,
}

impl<'a> Builder<'a> {
    fn components(&mut self, entity: &'a SceneEntity) -> Vec<DynamicComponent> {
        let mut components: Vec<DynamicComponent> = Vec::new();
        for (name, written) in entity.components() {
            let built =
                self.registry.find(name).map_err(|error| error.to_string()).and_then(|info| {
                    let present = info.name();
                    let is_repeated = components.iter().any(|it| it.info().name() == present)
                        || name != present && entity.component(present).is_some();
                    if is_repeated {
                        return Err(format!(
                            "`{name}` is a former name of `{present}`, which it has too"
                        ));
                    }
                    build(info, written, &mut |problem| self.report.entity(entity, problem))
                });
            match built {
                Ok(component) => components.push(component),
                Err(problem) => self.report.entity(entity, problem),
            }
        }
        components.iter().for_each(|component| self.check_resource(entity, component.info()));
        components
    }

    fn check_resource(&mut self, entity: &'a SceneEntity, info: &ComponentInfo) {
        if info.kind() == ComponentKind::Resource {
            let first = *self.resource_owners.entry(info.name()).or_insert(entity);
            if first.position != entity.position {
                let name = info.name();
                self.report.entity(entity, format!("a scene has one `{name}`, and {first} has it"));
            }
        }
    }
}

/// The error is for a value that is no component at all; `warn` is for single fields.
fn build(
    info: &ComponentInfo,
    written: &Value,
    warn: &mut dyn FnMut(String),
) -> Result<DynamicComponent, String> {
    let (name, mut component) = (info.name(), info.create());
    let fields = match written {
        Value::Record(fields) => fields,
        Value::Bool(true) => return Ok(component),
        other => {
            let is_tag = info.kind() == ComponentKind::Tag;
            let error = ValueError::new(if is_tag { "true" } else { "an object of fields" }, other);
            return Err(format!("`{name}` is left out: {error}"));
        }
    };
    for (key, value) in fields.iter() {
        let field = info.field(key);
        if let Some(field) = field.filter(|it| it.name != key && fields.get(it.name).is_some()) {
            warn(format!("`{name}.{key}` is a former name of `{}`, which is set too", field.name));
            continue;
        }
        if let Err(error) = component.write(key, value) {
            warn(error.to_string());
        }
        for path in field.iter().flat_map(|field| field.field_type.unknown_keys(value)) {
            warn(format!("unknown field `{name}.{key}.{path}`"));
        }
    }
    Ok(component)
}

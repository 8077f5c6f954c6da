//! Turns an expanded document into entities, through the world's registry.

use modoki_ecs::__private::{prefetch, prefetch_record, reserve_identities, write_field_at};
use modoki_ecs::{
    ComponentInfo, ComponentKind, DynamicComponent, Entity, EntityError, Record, Registry, Value,
    World,
};
use modoki_frame::__private::UnreadFields;

use crate::PrefabInstance;
use crate::attributes::Attributes;
use crate::expand::Expansion;

pub(crate) struct Spawned {
    /// By node.
    pub(crate) entities: Vec<Option<Entity>>,
    /// Some component or field was left out. Saying which is left to the checker, which does it
    /// once for each row of a prefab rather than for each instance.
    pub(crate) is_flawed: bool,
}

/// With a `root`, that entity becomes the first node, and keeps its parent.
pub(crate) fn spawn(expansion: &Expansion<'_>, world: &mut World, root: Option<Entity>) -> Spawned {
    let registry = world.registry().clone();
    let mut builder = Builder::new(expansion, &registry);
    let mut entities = vec![None; expansion.nodes.len()];
    let mut names = Vec::with_capacity(expansion.order.len());
    let outer = root.and_then(|root| world.parent(root));
    // Parents first and siblings in order, so the result does not depend on the file's order.
    for (at, &node) in expansion.order.iter().enumerate() {
        prefetch_after(expansion, at);
        let components = builder.components_of(node);
        let entity = match root.filter(|_| node == 0) {
            Some(root) => {
                components.for_each(|component| _ = world.insert_dynamic(root, component));
                root
            }
            None => world.spawn_dynamic(components),
        };
        entities[node] = Some(entity);
        if !builder.unread.is_empty() {
            _ = world.insert(entity, UnreadFields(std::mem::take(&mut builder.unread)));
        }
        let attributes = expansion.attributes(node);
        builder.is_flawed |= attributes.is_flawed;
        names.push((entity, attributes.name));
        let parent = expansion.parents[node].map_or(outer, |parent| entities[parent]);
        place(world, entity, attributes, parent).expect(NEW);
    }
    reserve_identities(world, names.len(), expansion.document.entries().len());
    // In loops of their own, several look-ups in each index can wait for memory at once.
    for (&(entity, _), &node) in names.iter().zip(&expansion.order) {
        world.set_guid(entity, expansion.nodes[node].guid).expect(NEW);
    }
    for (at, &(entity, name)) in names.iter().enumerate() {
        names.get(at + 8).into_iter().for_each(|(_, ahead)| prefetch(ahead.as_ptr(), 1));
        world.set_name(entity, name).expect(NEW);
    }
    Spawned { entities, is_flawed: builder.is_flawed }
}

/// Starts loading the nodes that follow this place in the order. A node's set of components is a
/// block of its own on the heap, and so is each component, and each string.
fn prefetch_after(expansion: &Expansion<'_>, place: usize) {
    let traits =
        |steps: usize| Some(&expansion.nodes[*expansion.order.get(place + steps)?].source.traits);
    let components = |steps| {
        traits(steps).into_iter().flat_map(Record::iter).filter_map(|(_, it)| it.as_record())
    };
    traits(3).into_iter().for_each(prefetch_record);
    components(2).for_each(prefetch_record);
    let texts = components(1).flat_map(Record::iter).filter_map(|(_, value)| value.as_str());
    texts.for_each(|text| prefetch(text.as_ptr(), 1));
}

const NEW: &str = "the entity and its parent have just been spawned";

fn place(
    world: &mut World,
    entity: Entity,
    attributes: Attributes<'_>,
    parent: Option<Entity>,
) -> Result<(), EntityError> {
    world.set_sort_order(entity, attributes.sort_order)?;
    world.set_editor_folder(entity, attributes.editor_folder)?;
    world.set_active(entity, !attributes.is_off)?;
    world.set_parent(entity, parent)
}

/// Members get a [`PrefabInstance`] whether or not the world has registered it.
fn link_info(expansion: &Expansion<'_>, registry: &Registry) -> Option<ComponentInfo> {
    expansion.frames.first()?;
    registry.info_of::<PrefabInstance>().cloned().or_else(|| {
        let mut own = Registry::default();
        own.register::<PrefabInstance>().ok()?;
        own.info_of::<PrefabInstance>().cloned()
    })
}

pub(crate) struct Builder<'a> {
    expansion: &'a Expansion<'a>,
    registry: &'a Registry,
    link: Option<ComponentInfo>,
    /// Those of the node that was built last.
    components: Vec<DynamicComponent>,
    /// Its fields whose values were refused, each with its component.
    unread: Vec<(&'static str, &'static str)>,
    /// The resource components so far, of which a scene should have one each.
    resources: Vec<&'static str>,
    is_flawed: bool,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(expansion: &'a Expansion<'a>, registry: &'a Registry) -> Self {
        let (link, (components, unread, resources)) =
            (link_info(expansion, registry), Default::default());
        Self { expansion, registry, link, components, unread, resources, is_flawed: false }
    }

    pub(crate) fn components_of(&mut self, node: usize) -> std::vec::Drain<'_, DynamicComponent> {
        self.build(node);
        self.components.drain(..)
    }

    fn build(&mut self, node: usize) {
        let (expansion, registry, mut unread) = (self.expansion, self.registry, Vec::new());
        for layer in expansion.layers(node) {
            for (name, written) in layer.components() {
                let info =
                    registry.get(name).filter(|info| !is_hidden(info.name(), name, layer.traits));
                match (info, written) {
                    (Some(info), Value::Bool(true)) => _ = self.component(info),
                    (Some(info), Value::Record(_)) => {
                        let resolved = expansion.with_references_resolved(node, written);
                        let fields = resolved.as_ref().unwrap_or(written).as_record();
                        let component = self.component(info);
                        let is_whole = fields
                            .is_some_and(|fields| write(component, info, fields, &mut unread));
                        self.is_flawed |= !is_whole;
                    }
                    _ => self.is_flawed = true,
                }
            }
            self.components.retain(|component| !layer.removes(component.info().name(), registry));
        }
        self.unread = unread;
        if let Some((info, link)) = self.link.as_ref().zip(PrefabInstance::of(expansion, node)) {
            self.components.retain(|other| other.downcast_ref::<PrefabInstance>().is_none());
            let mut component = info.create();
            if let Some(typed) = component.downcast_mut() {
                *typed = link;
            }
            self.components.push(component);
        }
    }

    /// The node's component of this type, which starts as the default.
    fn component(&mut self, info: &ComponentInfo) -> &mut DynamicComponent {
        let present = self.components.iter().position(|it| it.info().name() == info.name());
        let at = present.unwrap_or_else(|| {
            if info.kind() == ComponentKind::Resource {
                if self.resources.contains(&info.name()) {
                    self.is_flawed = true;
                } else {
                    self.resources.push(info.name());
                }
            }
            self.components.push(info.create());
            self.components.len() - 1
        });
        &mut self.components[at]
    }
}

/// Whether `written` is a former name, and `siblings` has the `present` one too.
pub(crate) fn is_hidden(present: &str, written: &str, siblings: &Record) -> bool {
    present != written && siblings.get(present).is_some()
}

/// Most names are too short to be worth a call to `memcmp`.
fn is_same(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).all(|(a, b)| a == b)
}

/// Says whether every field was known and valid.
fn write(
    component: &mut DynamicComponent,
    info: &ComponentInfo,
    fields: &Record,
    unread: &mut Vec<(&'static str, &'static str)>,
) -> bool {
    let mut is_whole = true;
    for (key, value) in fields.iter() {
        let known = info.fields();
        let at = known.iter().position(|field| is_same(field.name, key)).or_else(|| {
            known.iter().position(|it| it.answers_to(key) && fields.get(it.name).is_none())
        });
        let is_nested = matches!(value, Value::List(_) | Value::Record(_));
        is_whole &= at.is_some_and(|at| {
            let is_read = write_field_at(component, at, value).is_ok();
            if !is_read {
                unread.push((info.name(), known[at].name));
            }
            is_read && (!is_nested || known[at].field_type.unknown_keys(value).is_empty())
        });
    }
    is_whole
}

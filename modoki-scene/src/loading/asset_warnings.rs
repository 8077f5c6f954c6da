//! Puts an entity's name to what the cache warns of. The cache knows only files.

use modoki_assets::__private::Attribution;
use modoki_assets::{AssetWarning, Assets};
use modoki_ecs::{FieldType, Registry, World};

use crate::document::Document;
use crate::{EntityLabel, Prefab, Prefabs, Scene};

/// Gives the world each warning, after the first entity and field that use its asset, directly or
/// through other assets. So a system that meets a broken asset has nothing to add.
pub fn warn_of_assets(world: &World, warnings: Vec<AssetWarning>) {
    let Some(assets) = world.resource::<Assets>().filter(|_| !warnings.is_empty()) else { return };
    let mut attribution = Attribution::new(assets, warnings);
    offer_world(&mut attribution, world);
    // Assets load before the entities that use them are spawned.
    let scenes = assets.iter::<Scene>().map(|(_, scene)| scene.document());
    let cached = assets.iter::<Prefab>().map(|(_, prefab)| prefab);
    let supplied = world.resource().into_iter().flat_map(Prefabs::iter).map(|(_, prefab)| prefab);
    for document in scenes.chain(cached.chain(supplied).map(Prefab::document)) {
        offer_document(&mut attribution, document, world.registry());
    }
    attribution.into_messages().for_each(|message| world.warn(message));
}

fn offer_world(attribution: &mut Attribution, world: &World) {
    for info in world.registry().iter() {
        let fields = info.fields();
        if attribution.is_complete() || !fields.iter().any(|it| may_name_asset(&it.field_type)) {
            continue;
        }
        info.for_each(world, |entity, values| {
            for (field, value) in fields.iter().zip(values) {
                let (entity, component) = (world.describe(entity), info.name());
                let user = format_args!("{entity}: `{component}.{}`", field.name);
                attribution.offer(&field.field_type, &value, user);
            }
        });
    }
}

fn offer_document(attribution: &mut Attribution, document: &Document, registry: &Registry) {
    for entry in document.entries() {
        if attribution.is_complete() {
            return;
        }
        for (member, traits) in entry.trait_sets() {
            for (name, written) in traits.iter() {
                let Some((info, fields)) = registry.get(name).zip(written.as_record()) else {
                    continue;
                };
                for (key, value) in fields.iter() {
                    let Some(field) = info.field(key) else { continue };
                    let user = std::fmt::from_fn(|f| {
                        let entity = EntityLabel::of_member(entry, member);
                        write!(f, "{}: {entity}: `{name}.{key}`", document.path.display())
                    });
                    attribution.offer(&field.field_type, value, user);
                }
            }
        }
    }
}

fn may_name_asset(field_type: &FieldType) -> bool {
    match field_type {
        FieldType::Asset(_) => true,
        FieldType::Optional(inner) | FieldType::List(inner) | FieldType::Map(inner) => {
            may_name_asset(inner)
        }
        FieldType::Record(fields) => fields.iter().any(|it| may_name_asset(&it.field_type)),
        FieldType::OneOf(types) => types.iter().any(may_name_asset),
        _ => false,
    }
}

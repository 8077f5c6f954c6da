use std::collections::{BTreeMap, BTreeSet};

use modoki_ecs::{AssetKind, AssetRef, Guid, Registry};

use crate::document::Document;
use crate::references::{Referent, visit_references};
use crate::{Context, Prefab};

/// What a scene or a prefab refers to, with all that the prefabs in the context do in turn.
///
/// A loader asks, loads the [`prefabs`](Self::prefabs) that it lacks, and asks again until there
/// are no new ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// The prefabs that instances are made from, and those that components name for spawning later.
    pub prefabs: BTreeSet<Guid>,
    /// The other assets, each with the [name of the kind](AssetKind::NAME) that its field asks for.
    pub assets: BTreeMap<Guid, &'static str>,
    /// Likewise, the assets that are given by URL.
    pub urls: BTreeMap<String, &'static str>,
}

impl Needs {
    pub(crate) fn of(document: &Document, context: Context<'_>) -> Self {
        let (mut needs, mut waiting) = (Self::default(), Vec::new());
        needs.gather(document, context.registry, &mut waiting);
        needs.gather_prefabs(waiting, context)
    }

    /// Adds these prefabs, and what they need.
    pub(crate) fn with_prefabs(mut self, mut prefabs: Vec<Guid>, context: Context<'_>) -> Self {
        prefabs.retain(|guid| self.prefabs.insert(*guid));
        self.gather_prefabs(prefabs, context)
    }

    fn gather_prefabs(mut self, mut waiting: Vec<Guid>, context: Context<'_>) -> Self {
        while let Some(guid) = waiting.pop() {
            if let Some(prefab) = context.prefabs.get(guid) {
                self.gather(prefab.document(), context.registry, &mut waiting);
            }
        }
        self
    }

    /// Prefabs that are new go on `found` too.
    fn gather(&mut self, document: &Document, registry: &Registry, found: &mut Vec<Guid>) {
        for entry in document.entries() {
            let prefab = entry.instance.as_ref().and_then(|instance| instance.prefab);
            found.extend(prefab.filter(|&guid| self.prefabs.insert(guid)));
            for (name, written) in entry.trait_sets().flat_map(|(_, traits)| traits.iter()) {
                let Some((info, fields)) = registry.get(name).zip(written.as_record()) else {
                    continue;
                };
                // Most values are numbers, which need no look at their field.
                for (key, value) in fields.iter().filter(|(_, value)| value.as_f64().is_none()) {
                    let Some(field) = info.field(key) else { continue };
                    visit_references(field, value, &mut |referent, text| {
                        if let Referent::Asset(kind) = referent {
                            self.note(kind, text, found);
                        }
                    });
                }
            }
        }
    }

    fn note(&mut self, kind: &'static str, text: &str, found: &mut Vec<Guid>) {
        match text.parse() {
            Ok(guid) if kind == Prefab::NAME => {
                found.extend(self.prefabs.insert(guid).then_some(guid))
            }
            Ok(guid) => _ = self.assets.entry(guid).or_insert(kind),
            Err(_) if AssetRef::<Prefab>::from_url(text).is_some() => {
                self.urls.entry(text.to_owned()).or_insert(kind);
            }
            Err(_) => {}
        }
    }
}

//! Changes to a scene's document.
//!
//! Each edit works out a [`Plan`] of whole entries to put in and take out, and only that touches
//! the document. So every edit is undone the same way, and exactly.

mod copy;
mod error;
mod fields;
mod find;
mod overrides;
mod promote;
mod request;
mod structure;
mod validate;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use modoki_ecs::Guid;

pub use self::error::{EditError, EditErrorKind};
use self::fields::Place;
use self::request::Request;
pub use self::request::{Edit, Overrides, Target};
use crate::collections::HashMap;
use crate::document::{Document, Entry, Id};
use crate::expand::{Budget, Expansion};
use crate::{Context, Finding, Scene, save};

/// What a batch of edits did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Edited {
    /// In order, each entity that was added, the root of each instance, and the top of each copy.
    pub created: Vec<Guid>,
    /// The references that now lead nowhere.
    pub warnings: Vec<Finding>,
    /// The way back.
    pub undo: Undo,
}

/// The entries of a scene as they were before an edit, for [`Scene::undo`].
#[derive(Clone, Debug, Default)]
pub struct Undo(BTreeMap<Id, Option<Entry>>);

impl Undo {
    /// Whether the edit changed nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The entities that were changed, added or removed. An instance's root stands for its members.
    pub fn entities(&self) -> impl Iterator<Item = Guid> {
        self.0.keys().filter_map(|id| id.guid())
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (Id, Option<&Entry>)> {
        self.0.iter().map(|(id, entry)| (*id, entry.as_ref()))
    }

    /// Takes in the edit that came next, so that both are undone as one.
    pub fn absorb(&mut self, next: Self) {
        next.0.into_iter().for_each(|(id, entry)| _ = self.0.entry(id).or_insert(entry));
    }
}

impl Scene {
    /// Makes all of the edits in order, or none of them. Each sees what those before it did.
    ///
    /// Setting or removing a component of a plain entity or an instance's root, by GUID, looks at
    /// that entry alone. Other edits pass over the scene once, however many entities they name.
    ///
    /// # Errors
    /// If an entity is not found, a component, field or value is not valid, or the edit cannot be
    /// done. What the entity has already counts as valid, though the registry may not know it.
    pub fn edit(&mut self, edits: &[Edit], context: Context<'_>) -> Result<Edited, EditError> {
        self.edit_with(edits, context, &mut random_guid)
    }

    /// Takes back the last edit, and returns what makes it again. Undo edits in reverse order.
    pub fn undo(&mut self, undo: Undo) -> Undo {
        restore(&mut self.document, undo)
    }

    /// A scene of copies of these entities and all that is below them, for [`Edit::paste`].
    ///
    /// # Errors
    /// If an entity is not found, or is a member of an instance whose prefab is missing.
    pub fn copy(
        &self,
        entities: impl IntoIterator<Item = impl Into<Target>>,
        context: Context<'_>,
    ) -> Result<Self, EditError> {
        let expansion = self.expand(context.prefabs)?;
        let targets: Vec<Target> = entities.into_iter().map(Into::into).collect();
        let mut copied = Self::new("the copied entities");
        for entry in copy::cut_out(&expansion, &targets, context.registry, &mut random_guid)? {
            copied.document.put(entry);
        }
        Ok(copied)
    }

    pub(crate) fn edit_with(
        &mut self,
        edits: &[Edit],
        context: Context<'_>,
        new_guid: &mut dyn FnMut() -> Guid,
    ) -> Result<Edited, EditError> {
        Editor::run(&mut self.document, context, |editor| {
            for index in 0..edits.len() {
                let plan = editor.plan(&edits[index..], new_guid);
                editor.commit(plan.map_err(|error| EditError { index, ..error })?);
            }
            let grows = |edit: &Edit| {
                matches!(edit.0, Request::Add { .. } | Request::Duplicate(_) | Request::Paste(..))
            };
            match edits.iter().rposition(grows) {
                Some(index) => Budget::of(editor.document, None, context.prefabs)
                    .map(drop)
                    .map_err(|error| EditError { index, ..error.into() }),
                None => Ok(()),
            }
        })
        .map(|((), edited)| edited)
    }
}

fn restore(document: &mut Document, undo: Undo) -> Undo {
    let swap = |(id, entry)| match entry {
        Some(entry) => (id, document.put(entry)),
        None => (id, document.take(id)),
    };
    Undo(undo.0.into_iter().map(swap).collect())
}

/// Two authors must never make the same one, so it comes from the system and not from a seed.
#[allow(clippy::disallowed_methods, reason = "editing is not simulation")]
pub fn random_guid() -> Guid {
    let keyed = RandomState::new();
    let bits = u128::from(keyed.hash_one(0_u8)) << 64 | u128::from(keyed.hash_one(1_u8));
    // The bits that mark a random UUID.
    Guid::from_u128(bits & !(0xf << 76 | 0x3 << 62) | 0x4 << 76 | 0x2 << 62)
}

#[derive(Default)]
struct Plan {
    take: Vec<Id>,
    /// After `take`.
    put: Vec<Entry>,
    created: Vec<Guid>,
    warnings: Vec<Finding>,
}

impl Plan {
    fn put(entry: Entry) -> Self {
        Self { put: vec![entry], ..Self::default() }
    }
}

struct Editor<'a> {
    document: &'a mut Document,
    context: Context<'a>,
    edited: Edited,
    /// The targets of a run of edits to components, which one expansion has found.
    places: HashMap<Target, Place>,
    /// During a run of additions, the sort order of the next child of each plain parent.
    next_orders: HashMap<Option<Id>, f64>,
}

impl Editor<'_> {
    fn run<T>(
        document: &mut Document,
        context: Context<'_>,
        work: impl FnOnce(&mut Editor<'_>) -> Result<T, EditError>,
    ) -> Result<(T, Edited), EditError> {
        save::refuse_if_read_only(document)?;
        if document.has_old_aim {
            // A rotation that is set now must not be migrated later.
            *document =
                save::with_lights_migrated(&Expansion::of_scene(document, context.prefabs)?);
        }
        let (places, next_orders) = Default::default();
        let mut editor =
            Editor { document, context, edited: Edited::default(), places, next_orders };
        let outcome = work(&mut editor);
        let Editor { document, mut edited, .. } = editor;
        match outcome {
            Ok(value) => {
                edited.undo.0.retain(|id, before| before.as_ref() != document.get(*id));
                Ok((value, edited))
            }
            Err(error) => {
                restore(document, edited.undo);
                Err(error)
            }
        }
    }

    /// Plans the first of `edits`.
    fn plan(
        &mut self,
        edits: &[Edit],
        new_guid: &mut dyn FnMut() -> Guid,
    ) -> Result<Plan, EditError> {
        let request = &edits[0].0;
        if !matches!(request, Request::Add { .. }) {
            self.next_orders.clear();
        }
        let registry = self.context.registry;
        let plan = match request {
            Request::Set { entity, component, fields } => {
                let place = self.place(entity, edits)?;
                Plan::put(place.set(self.document, component, fields, registry)?)
            }
            Request::RemoveComponent { entity, component } => {
                Plan::put(self.place(entity, edits)?.remove(self.document, component, registry)?)
            }
            Request::Add { prefab, parent, components } => {
                self.add(*prefab, parent.as_ref(), components, new_guid)?
            }
            Request::Remove(entities) => structure::remove(&self.expand()?, entities)?,
            Request::Duplicate(entities) => {
                copy::duplicate(&self.expand()?, entities, registry, new_guid)?
            }
            Request::Paste(copied, parent) => {
                let copied = copied.expand(self.context.prefabs)?;
                copy::paste(&copied, &self.expand()?, parent.as_ref(), registry, new_guid)?
            }
            Request::Reparent { entities, parent, keeps_pose } => {
                structure::reparent(&self.expand()?, entities, parent.as_ref(), *keeps_pose)?
            }
            Request::Revert(member, which) => {
                overrides::revert(&self.expand()?, member, which, registry)?
            }
            Request::Detach(instance) => copy::detach(&self.expand()?, instance, registry)?,
        };
        if request.steady_target().is_none() {
            self.places.clear();
        }
        Ok(plan)
    }

    fn commit(&mut self, plan: Plan) {
        let undo = &mut self.edited.undo.0;
        for id in plan.take {
            undo.entry(id).or_insert(self.document.take(id));
        }
        for entry in plan.put {
            undo.entry(entry.id).or_insert(self.document.put(entry));
        }
        self.edited.created.extend(plan.created);
        self.edited.warnings.extend(plan.warnings);
    }

    fn expand(&self) -> Result<Expansion<'_>, EditError> {
        Ok(Expansion::of_scene(self.document, self.context.prefabs)?)
    }
}

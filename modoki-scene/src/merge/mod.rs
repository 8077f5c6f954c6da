//! Three-way merges by identity and by field.

mod conflict;
mod fields;
mod identity;
mod matching;
mod members;
mod order;
mod renaming;
mod spellings;
mod structure;

use std::collections::BTreeSet;
use std::path::Path;

use modoki_assets::{FileError, read_file};
use modoki_ecs::Guid;

pub use self::conflict::{Conflict, ConflictKind, Merged};
use self::fields::FieldMerger;
use self::spellings::MemberParents;
use crate::document::{Document, Id, Kind};
use crate::expand::Expansion;
use crate::save::{refuse_if_read_only, respell_entry, with_lights_migrated};
use crate::{Context, Finding, Prefab, Prefabs, Scene, SceneFormat, has_comments, repeated_key};

/// Something of each of the three versions.
#[derive(Clone, Copy)]
struct Sides<T> {
    base: T,
    ours: T,
    theirs: T,
}

impl<T, E> Sides<Result<T, E>> {
    fn transpose(self) -> Result<Sides<T>, E> {
        Ok(Sides { base: self.base?, ours: self.ours?, theirs: self.theirs? })
    }
}

impl<T> Sides<T> {
    fn as_ref(&self) -> Sides<&T> {
        Sides { base: &self.base, ours: &self.ours, theirs: &self.theirs }
    }

    fn map<U>(self, mut each: impl FnMut(T) -> U) -> Sides<U> {
        Sides { base: each(self.base), ours: each(self.ours), theirs: each(self.theirs) }
    }

    /// The side that changed, unless both did and differently.
    fn pick(self) -> Option<T>
    where
        T: PartialEq,
    {
        if self.ours == self.theirs || self.theirs == self.base {
            Some(self.ours)
        } else {
            (self.ours == self.base).then_some(self.theirs)
        }
    }
}

impl Scene {
    /// Merges the changes that `ours` and `theirs` have each made to `base`, by GUID and by field.
    ///
    /// # Errors
    /// If a side is read-only, or over a limit.
    pub fn merge(
        base: &Self,
        ours: &Self,
        theirs: &Self,
        context: Context<'_>,
    ) -> Result<Merged<Self>, FileError> {
        Ok(merge(Sides { base, ours, theirs }.map(Self::document), context)?
            .map(Self::from_document))
    }
}

impl Prefab {
    /// Like [`Scene::merge`], by `localId`.
    ///
    /// # Errors
    /// If a side is read-only.
    pub fn merge(
        base: &Self,
        ours: &Self,
        theirs: &Self,
        context: Context<'_>,
    ) -> Result<Merged<Self>, FileError> {
        Ok(merge(Sides { base, ours, theirs }.map(Self::document), context)?.map(Self::new))
    }
}

/// Merges the base, our and their version of a scene file or a prefab file, and returns the
/// canonical bytes of the result. The base may be empty, as when both sides have added the file.
///
/// All three are read as the file `name`, with `stand_in` as in [`parse_scene`](crate::scene::parse_scene).
///
/// # Errors
/// If a file cannot load, is of another kind than ours, or has comments or repeated keys that would
/// be lost. The error has the path of that version.
pub fn merge_files(
    [base, ours, theirs]: [&Path; 3],
    name: &Path,
    stand_in: Option<Guid>,
    context: Context<'_>,
) -> Result<Merged<Vec<u8>>, FileError> {
    let at = |path: &Path, error| FileError::content(path, Finding::from(&error).problem);
    let read = |path: &Path| {
        let bytes = read_file(path)?;
        let document = Document::parse(name, &bytes, None, stand_in).map_err(|it| at(path, it))?;
        refuse_if_read_only(&document).map_err(|it| at(path, it))?;
        let comments = has_comments(&bytes).then(|| "it has comments".to_owned());
        match comments.or_else(|| repeated_key(&bytes)) {
            Some(problem) => Err(FileError::content(path, problem)),
            None => Ok(document),
        }
    };
    let (our_document, their_document) = (read(ours)?, read(theirs)?);
    let kind = our_document.kind;
    if their_document.kind != kind {
        let problem =
            format!("it is a {}, and ours is a {}", their_document.kind.name(), kind.name());
        return Err(FileError::content(theirs, problem));
    }
    let bytes = read_file(base)?;
    let has_base = !bytes.trim_ascii().is_empty();
    let base_document = match has_base {
        true => Document::parse(name, &bytes, Some(kind), stand_in).map_err(|it| at(base, it))?,
        false => Document::new(kind, name.to_owned()),
    };
    let sides = Sides { base: &base_document, ours: &our_document, theirs: &their_document };
    let Merged { result, mut conflicts, mut separated } = merge(sides, context)?;
    if !has_base {
        // They may as well be two versions of one entity, in two copies of one file.
        conflicts.append(&mut separated);
    }
    let result = match kind {
        Kind::Scene => Scene::from_document(result).to_bytes(context)?,
        Kind::Prefab => Prefab::new(result).to_bytes(context)?,
    };
    Ok(Merged { result, conflicts, separated })
}

fn merge(sides: Sides<&Document>, context: Context<'_>) -> Result<Merged<Document>, FileError> {
    refuse_if_read_only(sides.ours)?;
    refuse_if_read_only(sides.theirs)?;
    let mut sides = sides.map(|document| comparable(document, context)).transpose()?;
    let (prefabs, mut conflicts) = (context.prefabs, Vec::new());
    identity::align(&mut sides, prefabs, &mut conflicts)?;
    let separated = identity::separate_additions(&mut sides, prefabs)?;
    let member_parents = MemberParents::resolve(&mut sides, prefabs)?;
    order::agree(&mut sides, prefabs, &mut conflicts)?;
    spellings::gather_overrides(&mut sides, prefabs)?;
    let sides @ Sides { ours, theirs, .. } = sides.as_ref();

    let mut merger = FieldMerger { registry: context.registry, conflicts };
    let mut result = Document::new(ours.kind, ours.path.clone());
    (result.keys, result.format) =
        (merger.file_keys(sides.map(|it| &it.keys)), SceneFormat::CURRENT);
    let ids: BTreeSet<Id> =
        [ours, theirs].iter().flat_map(|it| it.entries()).map(|it| it.id).collect();
    let root = structure::root(sides);
    for id in root.into_iter().chain(ids.into_iter().filter(|&id| Some(id) != root)) {
        let entries = sides.map(|document| document.get(id));
        let entry = match (entries.base, entries.ours, entries.theirs) {
            (base, Some(ours), Some(theirs)) => merger.entry(base, ours, theirs),
            (None, Some(added), None) | (None, None, Some(added)) => added.clone(),
            (_, Some(kept), None) | (_, None, Some(kept)) if Some(id) == root => kept.clone(),
            _ => continue,
        };
        result.put(entry);
    }
    let mut conflicts = merger.conflicts;
    structure::keep_what_is_needed(sides, &mut result, &mut conflicts);
    members::keep_what_is_needed(sides, &mut result, context.prefabs, &mut conflicts);
    structure::break_cycles(sides, &mut result, &mut conflicts);
    member_parents.restore(&mut result);
    Ok(Merged { result, conflicts, separated })
}

/// Looks at a scene or a prefab with its instances unfolded.
fn expanded<T>(
    document: &Document,
    prefabs: &Prefabs,
    look: impl FnOnce(&Expansion<'_>) -> T,
) -> Result<T, FileError> {
    // The empty base of a prefab has no root to unfold.
    let empty = Document::new(Kind::Scene, document.path.clone());
    Ok(match document.kind {
        _ if document.entries().is_empty() => look(&Expansion::of_scene(&empty, prefabs)?),
        Kind::Scene => look(&Expansion::of_scene(document, prefabs)?),
        Kind::Prefab => look(&Prefab::new(document.clone()).expand(prefabs)?),
    })
}

/// In one spelling, so that only a change of meaning counts as a change.
fn comparable(document: &Document, context: Context<'_>) -> Result<Document, FileError> {
    let mut copy = match document.has_old_aim {
        true => with_lights_migrated(&Expansion::of_scene(document, context.prefabs)?),
        false => document.clone(),
    };
    copy.entries_mut().iter_mut().for_each(|entry| respell_entry(entry, context.registry));
    document.id().into_iter().for_each(|id| copy.set_id(id));
    Ok(copy)
}

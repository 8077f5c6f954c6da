//! Three-way merges by identity and by field.

mod conflict;
mod fields;
mod identity;
mod members;
mod structure;

use std::collections::BTreeSet;
use std::path::Path;

use modoki_assets::{FileError, read_file};

pub use self::conflict::{Conflict, ConflictKind, Merged};
use self::fields::FieldMerger;
use crate::document::{Document, Id, Kind};
use crate::expand::Expansion;
use crate::save::{refuse_if_read_only, respell_entry, with_lights_migrated};
use crate::{Context, Prefab, Scene, SceneFormat, has_comments};

/// Something of each of the three versions.
#[derive(Clone, Copy)]
struct Sides<T> {
    base: T,
    ours: T,
    theirs: T,
}

impl<T> Sides<T> {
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
        let (document, conflicts) =
            merge(Sides { base, ours, theirs }.map(Self::document), context)?;
        Ok(Merged { result: Self::from_document(document), conflicts })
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
        let (document, conflicts) =
            merge(Sides { base, ours, theirs }.map(Self::document), context)?;
        Ok(Merged { result: Self::new(document), conflicts })
    }
}

/// Merges three scene files or three prefab files, whatever they are named, and returns the
/// canonical bytes of the result. `base` may be empty, as when both sides have added the file.
///
/// # Errors
/// If a file cannot load, is of another kind than `ours`, or has comments that would be lost.
pub fn merge_files(
    base: &Path,
    ours: &Path,
    theirs: &Path,
    context: Context<'_>,
) -> Result<Merged<Vec<u8>>, FileError> {
    let read = |path: &Path, kind| {
        let bytes = read_file(path)?;
        let document = Document::parse(path, &bytes, kind)?;
        match has_comments(&bytes) {
            true => Err(FileError::content(
                path,
                "it has comments, which a merge would lose; merge it as text",
            )),
            false => Ok(document),
        }
    };
    let our_document = read(ours, None)?;
    let their_document = read(theirs, None)?;
    let kind = our_document.kind;
    if their_document.kind != kind {
        let problem =
            format!("it is a {}, and ours is a {}", their_document.kind.name(), kind.name());
        return Err(FileError::content(theirs, problem));
    }
    let base_document = match read_file(base)? {
        bytes if bytes.trim_ascii().is_empty() => Document::new(kind, base.to_owned()),
        bytes => Document::parse(base, &bytes, Some(kind))?,
    };
    let sides = Sides { base: &base_document, ours: &our_document, theirs: &their_document };
    let (document, conflicts) = merge(sides, context)?;
    let result = match kind {
        Kind::Scene => Scene::from_document(document).to_bytes(context)?,
        Kind::Prefab => Prefab::new(document).to_bytes(context)?,
    };
    Ok(Merged { result, conflicts })
}

fn merge(
    sides: Sides<&Document>,
    context: Context<'_>,
) -> Result<(Document, Vec<Conflict>), FileError> {
    refuse_if_read_only(sides.ours)?;
    refuse_if_read_only(sides.theirs)?;
    let Sides { base, ours, theirs } = sides.map(|document| comparable(document, context));
    let (base, mut ours, mut theirs) = (base?, ours?, theirs?);
    let mut conflicts = Vec::new();
    identity::match_unidentified(&base, &mut ours, "ours");
    identity::match_unidentified(&base, &mut theirs, "theirs");
    identity::separate_new_rows(&base, &ours, &mut theirs, &mut conflicts);
    let sides = Sides { base: &base, ours: &ours, theirs: &theirs };

    let mut merger = FieldMerger { registry: context.registry, conflicts };
    let mut result = Document::new(ours.kind, ours.path.clone());
    (result.keys, result.format) =
        (merger.file_keys(sides.map(|it| &it.keys)), SceneFormat::CURRENT);
    let ids: BTreeSet<Id> =
        [&ours, &theirs].iter().flat_map(|it| it.entries()).map(|it| it.id).collect();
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
    Ok((result, conflicts))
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

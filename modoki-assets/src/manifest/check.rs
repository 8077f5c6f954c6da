//! Whether a reference in a file points at something.

use std::fmt;

use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{FieldType, Guid, Value};

use super::entry::Home;
use super::{Entry, EntryKind, GuidStatus, Manifest, looks_like_path};
use crate::path::abridged;
use crate::references::{each_reference, is_url};

/// What a field for a sprite may hold in place of one.
const SHAPES: [&str; 4] = ["circle", "square", "triangle", "collider"];

/// A reference, a path or a name that gives no asset of the right kind. The message has the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReferenceError(pub(super) String);

impl fmt::Display for ReferenceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ReferenceError {}

impl Manifest {
    /// Checks the text of a reference to an asset of a [kind](modoki_ecs::AssetKind::NAME).
    ///
    /// These pass: empty text, the GUID of such an asset, a URL, a shape's keyword for a `sprite`,
    /// and a family's name for a `font`. A path fails, and the error has the GUID to use.
    pub fn check(&self, kind: &str, reference: &str) -> Result<(), ReferenceError> {
        if let Ok(guid) = reference.parse() {
            let is_built_in = is_built_in(kind, guid);
            return if is_built_in { Ok(()) } else { self.resolve(kind, guid).map(drop) };
        }
        if reference.is_empty() || is_word(kind, reference) || is_url(reference) {
            return Ok(());
        }
        let text = abridged(reference);
        let refusal = format!("`{text}` is a path, and references are GUIDs");
        Err(ReferenceError(match self.at_unnoted(reference) {
            Some(entry) => {
                let guid = self.resolve(kind, self.guid_to_use(kind, entry));
                let guid = guid.map_err(|it| ReferenceError(format!("{refusal}; {it}")))?.guid;
                match entry.guid_status {
                    GuidStatus::Missing => format!("{refusal}; run `modoki fmt`, and use {guid}"),
                    _ => format!("{refusal}; use {guid}"),
                }
            }
            None if looks_like_path(reference) => {
                format!("{refusal}; no asset is there{}", self.hint_for_path(reference))
            }
            None => {
                let hint = did_you_mean(nearest(reference, SHAPES).filter(|_| kind == "sprite"));
                format!("`{text}` is not the GUID of {}{hint}", with_article(kind))
            }
        }))
    }

    /// [Checks](Self::check) every reference in a field's value, in lists and records too.
    pub fn check_field(&self, field_type: &FieldType, value: &Value) -> Vec<ReferenceError> {
        let mut errors = Vec::new();
        each_reference(field_type, value, &mut |kind, it| {
            errors.extend(self.check(kind, it).err())
        });
        errors
    }

    /// The entry with this GUID, if it is of the kind.
    pub(crate) fn resolve(&self, kind: &str, guid: Guid) -> Result<&Entry, ReferenceError> {
        self.resolve_unnoted(kind, guid).map(|entry| self.noted(entry))
    }

    pub(super) fn resolve_unnoted(&self, kind: &str, guid: Guid) -> Result<&Entry, ReferenceError> {
        let problem = match self.get(guid) {
            Some(entry) if entry.kind.serves_as(kind) => return Ok(entry),
            Some(entry) => {
                let [is, wanted] = [entry.kind.name(), kind].map(with_article);
                format!("{entry} ({guid}) is {is}, where {wanted} is needed")
            }
            None => format!("no {kind}{} has the GUID {guid}", self.place()),
        };
        Err(ReferenceError(problem))
    }

    /// For a sprite, scenes name the texture's whole-image sprite and not the texture.
    pub(super) fn guid_to_use(&self, kind: &str, entry: &Entry) -> Guid {
        let next = self.by_guid.get(&entry.guid).and_then(|at| self.entries.get(at + 1));
        let whole = next.filter(|it| it.home == Home::Derived && kind == EntryKind::Sprite.name());
        whole.unwrap_or(entry).guid
    }

    pub(super) fn place(&self) -> String {
        if self.root.as_os_str().is_empty() {
            return " in the project".to_owned();
        }
        format!(" in {}", self.root.display())
    }
}

/// Whether the kind's loader makes this asset with no file.
pub(crate) fn is_built_in(kind: &str, guid: Guid) -> bool {
    guid == super::WHITE_ENVIRONMENT && kind == "environment"
}

/// Whether `text`, which is no GUID, names a shape or a font family and so needs no asset.
pub(crate) fn is_word(kind: &str, text: &str) -> bool {
    match kind {
        "sprite" => SHAPES.contains(&text),
        "font" => !looks_like_path(text) && !is_url(text),
        _ => false,
    }
}

fn with_article(kind: &str) -> String {
    let article = if kind.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    format!("{article} {kind} asset")
}

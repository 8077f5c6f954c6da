//! Replies about the project's files.

use std::collections::BTreeSet;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use modoki::assets::{Entry, EntryKind};
use modoki::ecs::__private::{did_you_mean, nearest};
use serde_json::{Value as Json, json};

use crate::editor::Editor;
use crate::refusal::{Reason, Result};

const LARGEST_READ: usize = 32 << 20;

pub(super) fn scenes(editor: &Editor) -> Json {
    let scenes =
        editor.manifest().entries().iter().filter(|entry| entry.kind() == EntryKind::Scene);
    let scenes: Vec<_> = scenes.map(|entry| describe(editor, entry)).collect();
    json!({ "count": scenes.len(), "scenes": scenes })
}

pub(super) fn assets(editor: &Editor, kind: Option<String>, name: Option<String>) -> Json {
    let name = name.unwrap_or_default().to_lowercase();
    let chosen = editor.manifest().entries().iter().filter(|entry| {
        kind.as_ref().is_none_or(|kind| kind == entry.kind().name())
            && entry.path().to_lowercase().contains(&name)
    });
    let assets: Vec<_> = chosen.map(|entry| describe(editor, entry)).collect();
    let mut warnings: Vec<_> =
        editor.manifest().warnings().iter().map(ToString::to_string).collect();
    let kinds = BTreeSet::from_iter(editor.manifest().entries().iter().map(|it| it.kind().name()));
    if let Some(kind) = kind.filter(|kind| !kinds.contains(&**kind)) {
        let hint = did_you_mean(nearest(&kind, kinds.iter().copied()));
        warnings.push(format!("no asset has the type `{kind}`{hint}"));
    }
    json!({ "count": assets.len(), "assets": assets, "warnings": warnings })
}

/// An empty list says that it is safe to delete, so a wrong path must not give one.
pub(super) fn users(editor: &Editor, path: &str) -> Result<Json> {
    let users = editor.users_of(path)?;
    match editor.folder.exists(&editor.folder.resolve(path)?) {
        true => Ok(json!({ "users": users })),
        false => Err(Reason::NotFound.because(format!("there is nothing at `{path}`"))),
    }
}

pub(super) fn unused(editor: &Editor) -> Json {
    let (manifest, mut used) = (editor.manifest(), BTreeSet::new());
    for (user, guids) in editor.references() {
        let named = guids.into_iter().filter_map(|guid| manifest.get(guid)).map(Entry::path);
        used.extend(named.filter(|path| editor.folder.of_asset(path) != user));
    }
    let is_unused = |entry: &&Entry| {
        !matches!(entry.kind(), EntryKind::Scene | EntryKind::Sprite)
            && !used.contains(entry.path())
    };
    let assets: Vec<_> =
        manifest.entries().iter().filter(is_unused).map(|it| describe(editor, it)).collect();
    json!({ "count": assets.len(), "assets": assets })
}

pub(super) fn validate(editor: &Editor, path: Option<&str>) -> Result<Json> {
    let read = path.map(|path| editor.read_document(&editor.folder.resolve(path)?)).transpose()?;
    let (document, context) = (read.as_ref().unwrap_or(&editor.document), editor.context());
    let findings = match document.content.edited_prefab(context)? {
        Some(edited) => {
            read.as_ref().and(document.content.prefab.as_ref()).unwrap_or(&edited).check(context)
        }
        None => document.content.scene.check(context),
    };
    Ok(json!({
        "path": document.path.as_ref().map(ToString::to_string),
        "schemaApplied": true,
        "schemaAvailable": true,
        "warnings": findings.iter().map(ToString::to_string).collect::<Vec<_>>(),
    }))
}

pub(super) fn read_file(editor: &Editor, path: &str) -> Result<Json> {
    let bytes = editor.folder.read(&editor.folder.resolve(path)?)?;
    if bytes.len() > LARGEST_READ {
        return Err(Reason::Invalid.because(format!("`{path}` is over the limit of 32 MB a reply")));
    }
    let (content, encoding) = match String::from_utf8(bytes) {
        Ok(text) => (text, "utf8"),
        Err(error) => (BASE64_STANDARD.encode(error.into_bytes()), "base64"),
    };
    Ok(json!({ "path": path, "content": content, "encoding": encoding }))
}

fn describe(editor: &Editor, entry: &Entry) -> Json {
    let path = editor.folder.of_asset(entry.path());
    let slice = entry.slice().map(|slice| &*slice.name).filter(|name| !name.is_empty());
    let name = slice.unwrap_or(path.stem_and_ending().0);
    json!({ "guid": entry.guid(), "path": path.as_str(), "name": name, "type": entry.kind().name() })
}

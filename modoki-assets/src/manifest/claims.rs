//! What one file and its sidecar say of themselves, before clashes between files are settled.

use std::sync::Arc;

use modoki_ecs::{Guid, Value, ValueError};

use super::entry::Home;
use super::slice::pixels;
use super::{EntryKind, Slice};
use crate::json_spans::Spans;
use crate::path::{abridged, strip_ending};
use crate::text::decode;
use crate::{AssetSource, FileError, parse_json};

/// Files put their `id` first, so this much of a large scene is nearly always enough.
const START: usize = 1024;

#[derive(Clone, Debug)]
pub(super) struct Claims {
    pub(super) kind: EntryKind,
    pub(super) sidecar: Option<Arc<str>>,
    pub(super) guid: Option<Guid>,
    pub(super) home: Home,
    pub(super) whole: Slice,
    /// Each with its index in `sprites`.
    pub(super) slices: Vec<(usize, Option<Guid>, Slice)>,
    pub(super) warnings: Vec<String>,
}

impl Claims {
    /// Where a file cannot be made sense of, what it said `before` stands, so that a slip in an
    /// editor does not take an asset's identity from a running game.
    pub(super) fn read(
        source: &dyn AssetSource,
        path: &str,
        sidecar: Option<Arc<str>>,
        before: Option<&Self>,
    ) -> Self {
        let kind = EntryKind::of_path(path);
        let (whole, slices, warnings) = (Slice::whole(), Vec::new(), Vec::new());
        let mut claims =
            Self { kind, sidecar, guid: None, home: Home::Sidecar, whole, slices, warnings };
        let Err(error) = claims.fill(source, path) else { return claims };
        let standing = before.cloned().unwrap_or_else(|| claims.clone());
        Self { sidecar: claims.sidecar, warnings: vec![error.to_string()], ..standing }
    }

    fn fill(&mut self, source: &dyn AssetSource, path: &str) -> Result<(), FileError> {
        if strip_ending(path, ".json").is_some() {
            // A game's data may be a list, or have an `id` that means something else.
            let is_data = self.kind == EntryKind::Data;
            self.home = if is_data { Home::Sidecar } else { Home::File };
            let id = own_id(source, path)?;
            match guid_in(id.as_ref()) {
                Ok(Some(guid)) => (self.guid, self.home) = (Some(guid), Home::File),
                Err(error) if !is_data => {
                    return Err(FileError::content(source.locate(path), format!("id: {error}")));
                }
                _ => {}
            }
        }
        match self.sidecar.clone().filter(|_| self.home == Home::Sidecar) {
            Some(sidecar) => self.read_sidecar(source, &sidecar),
            None => Ok(()),
        }
    }

    fn read_sidecar(&mut self, source: &dyn AssetSource, path: &str) -> Result<(), FileError> {
        let place = source.locate(path);
        let json: Value = parse_json(&place, &source.read(path)?)?;
        if json.as_record().is_none() {
            return Err(FileError::content(place, ValueError::new("an object", &json).to_string()));
        }
        let mut warn = |problem| self.warnings.push(format!("{}: {problem}", place.display()));
        self.guid = guid_in(json.get("id")).map_err(|it| warn(format!("id: {it}"))).ok().flatten();
        if self.kind != EntryKind::Texture {
            return Ok(());
        }
        self.whole =
            Slice::whole().with_border_of(&json).map_err(&mut warn).unwrap_or(Slice::whole());
        let sheet_size = pixels(&json, "spriteSheet", ["width", "height"]).map_err(&mut warn);
        let sheet_size = sheet_size.ok().flatten().filter(|[width, height]| width * height > 0.0);
        let sprites = match json.get("sprites") {
            None | Some(Value::Null) => &[][..],
            Some(Value::List(sprites)) => sprites,
            Some(other) => {
                warn(format!("sprites: {}", ValueError::new("a list", other)));
                &[]
            }
        };
        for (index, sprite) in sprites.iter().enumerate() {
            let guid = guid_in(sprite.get("guid")).map_err(|error| format!("guid: {error}"));
            match guid.and_then(|guid| Ok((index, guid, Slice::read(sprite, sheet_size)?))) {
                Ok(slice) => self.slices.push(slice),
                Err(problem) => warn(format!("sprites.{index}.{problem}")),
            }
        }
        Ok(())
    }
}

/// The top-level `id` of a JSON file. One that is broken further down still has it.
fn own_id(source: &dyn AssetSource, path: &str) -> Result<Option<Value>, FileError> {
    let find = |bytes: &[u8]| {
        let text = decode(bytes).ok()?;
        let spans = Spans::new(&text);
        let written = text.get(spans.member(spans.root(), "id")?)?;
        Some(serde_json::from_str(written).unwrap_or_else(|_| abridged(written).into()))
    };
    if let Some(id) = find(&source.read_start(path, START)?) {
        return Ok(Some(id));
    }
    let bytes = source.read(path)?;
    match find(&bytes) {
        None => parse_json::<serde::de::IgnoredAny>(source.locate(path), &bytes).map(|_| None),
        id => Ok(id),
    }
}

pub(super) fn guid_in(id: Option<&Value>) -> Result<Option<Guid>, ValueError> {
    let Some(id) = id.filter(|id| **id != Value::Null && id.as_str() != Some("")) else {
        return Ok(None);
    };
    let guid = id.as_str().and_then(|text| text.parse().ok());
    guid.map(Some).ok_or_else(|| ValueError::new("a GUID (hex digits in groups of 8-4-4-4-12)", id))
}

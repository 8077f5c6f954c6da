//! Writes GUIDs into the files that lack them.

use modoki_ecs::{Guid, Value};

use super::claims::guid_in;
use super::entry::Home;
use super::{Entry, EntryKind, GuidStatus, Manifest};
use crate::json_spans::Spans;
use crate::path::SIDECAR;
use crate::text::decode;
use crate::{FileError, FolderSource, parse_json, read_file, write_atomically};

const EMPTY_SIDECAR: &[u8] = b"{\n  \"version\": 2\n}\n";

impl Manifest {
    /// The assets that should have a stored GUID and have none. A game's own data and files of
    /// unknown kinds are left out.
    pub fn lacking_guids(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| {
            entry.guid_status == GuidStatus::Missing
                && entry.home != Home::Derived
                && !matches!(entry.kind, EntryKind::Data | EntryKind::Other)
        })
    }
}

impl Entry {
    /// Makes a stand-in the asset's GUID for good, by writing it as the `id` of a JSON asset or into
    /// a sidecar, which is made if there is none. `folder` is the source that was scanned.
    ///
    /// It replaces a [duplicate](GuidStatus::Duplicate), and leaves a stored GUID alone. The rest of
    /// the text stays as it is, and is saved as UTF-8. It refuses a file that is broken, or that has
    /// something else in the GUID's place.
    pub fn store_guid(&self, folder: &FolderSource) -> Result<(), FileError> {
        if self.guid_status == GuidStatus::Stored {
            return Ok(());
        }
        let path = folder.inside(&match (self.home, &self.sidecar) {
            (Home::File, _) => self.path.to_string(),
            (_, Some(sidecar)) => sidecar.to_string(),
            (_, None) => format!("{}{SIDECAR}", self.path),
        })?;
        let bytes = match read_file(&path) {
            Err(error) if error.is_not_found() && self.home != Home::File => EMPTY_SIDECAR.to_vec(),
            read => read?,
        };
        parse_json::<Value>(&path, &bytes)?;
        let text = decode(&bytes).map_err(|kind| FileError::new(&path, kind))?;
        let edited = self.with_guid(&text).map_err(|it| FileError::content(&path, it))?;
        if edited == text { Ok(()) } else { write_atomically(path, edited.as_bytes()) }
    }

    fn with_guid(&self, text: &str) -> Result<String, String> {
        let spans = Spans::new(text);
        let (object, key, guid) = match (self.home, self.slice()) {
            (Home::Slice(index), _) => {
                let list = spans.member(spans.root(), "sprites");
                let sprite = list.and_then(|list| spans.item(list.start, index));
                (
                    sprite.ok_or("its `sprites` have changed since it was read")?.start,
                    "guid",
                    self.guid,
                )
            }
            (Home::Derived, Some(slice)) => (spans.root(), "id", slice.texture),
            _ => (spans.root(), "id", self.guid),
        };
        let Some(span) = spans.member(object, key) else {
            return with_first_member(text, object, key, guid);
        };
        let old = serde_json::from_str::<Value>(&text[span.clone()]).map_err(drop);
        match old.and_then(|old| guid_in(Some(&old)).map_err(drop)) {
            Ok(Some(old)) if old != guid && self.guid_status == GuidStatus::Missing => {
                Err(format!("it has been given the GUID {old} since it was read"))
            }
            Ok(_) => Ok(format!("{}\"{guid}\"{}", &text[..span.start], &text[span.end..])),
            Err(()) => Err(format!("its `{key}` is no GUID; remove it, or make it {guid}")),
        }
    }
}

/// Adds a member on a line of its own, if the one that was first has that.
fn with_first_member(text: &str, object: usize, key: &str, guid: Guid) -> Result<String, String> {
    let (before, rest) = text.split_at(object);
    let inside = rest.strip_prefix('{').ok_or("it is no JSON object, so it cannot hold a GUID")?;
    let space = &inside[..inside.len() - inside.trim_start().len()];
    let comma = if Spans::new(rest).is_empty(0) { "" } else { "," };
    Ok(format!("{before}{{{space}\"{key}\": \"{guid}\"{comma}{inside}"))
}

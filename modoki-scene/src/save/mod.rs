//! Canonical bytes. They depend on what a document means, not on how its file was laid out.

mod branch;
mod layout;
mod nesting;
mod settle;
mod spelling;

use modoki_assets::{FileError, MAX_FILE_SIZE};

pub(crate) use self::settle::{settled, with_lights_migrated};
pub(crate) use self::spelling::{respell_entry, respelled};
use crate::Context;
use crate::check::first_unapplied_key;
use crate::document::Document;
use crate::expand::Expansion;

/// `expand` is called only for a document whose migration is unfinished.
pub(crate) fn to_bytes<'a>(
    document: &Document,
    context: Context<'_>,
    expand: impl FnOnce() -> Result<Expansion<'a>, FileError>,
) -> Result<Vec<u8>, FileError> {
    refuse_if_read_only(document)?;
    let is_settled =
        !document.has_old_aim && document.entries().iter().all(|entry| entry.place.is_none());
    let mut copy = if is_settled { document.clone() } else { settled(&expand()?) };
    copy.entries_mut().iter_mut().for_each(|entry| respell_entry(entry, context.registry));
    // A file that could not be read again is not written.
    let refusal = match layout::print(&nesting::file(copy)) {
        Some(bytes) if bytes.len() as u64 <= MAX_FILE_SIZE => return Ok(bytes),
        Some(_) => format!("it would be over the limit of {} MB a file", MAX_FILE_SIZE >> 20),
        None => "a value in it is nested too deep to be read again".to_owned(),
    };
    Err(FileError::content(&document.path, refusal))
}

/// Saving a newer file of the original as ours would change what its unapplied keys mean.
pub(crate) fn refuse_if_read_only(document: &Document) -> Result<(), FileError> {
    match document.format.is_ahead(document.kind).then(|| first_unapplied_key(document)).flatten() {
        Some(key) => Err(FileError::content(
            &document.path,
            format!("it is read-only: it is of a newer version, and `{key}` is not supported yet"),
        )),
        None => Ok(()),
    }
}

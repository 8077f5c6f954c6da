//! Gives entries other ids, and keeps what the document means.

use std::collections::BTreeSet;

use modoki_assets::FileError;
use modoki_ecs::Guid;

use super::expanded;
use crate::Prefabs;
use crate::collections::HashMap;
use crate::document::{Document, Id, Kind};
use crate::prefab::{Rows, Token};

/// Children and references follow, those to an instance's members too.
pub(super) fn change_ids(
    document: &mut Document,
    mut ids: HashMap<Id, Id>,
    prefabs: &Prefabs,
) -> Result<(), FileError> {
    ids.retain(|old, new| old != new);
    if ids.is_empty() {
        return Ok(());
    }
    let mut changed = document.emptied();
    for (mut entry, place) in document.entries().iter().cloned().zip(places(document, &ids)) {
        entry.place = place;
        if let Some(&id) = ids.get(&entry.id) {
            entry.id = id;
            entry.keys.remove("pinnedPath");
            // It is the word that stood in for the old GUID.
            entry.keys.retain(|key, _| key != "guid" || id.local().is_some());
        }
        changed.put(entry);
    }
    let guids = |document: &Document| {
        expanded(document, prefabs, |all| all.nodes.iter().map(|it| it.guid).collect::<Vec<_>>())
    };
    if document.kind == Kind::Scene {
        let pairs = guids(document)?.into_iter().zip(guids(&changed)?);
        ids.extend(pairs.filter(|(old, new)| old != new).map(|(a, b)| (Id::Guid(a), Id::Guid(b))));
    }
    // Where the original takes its id back from a pasted copy, what names that id means the original.
    ids.retain(|old, _| !document.repeated_ids.contains(old) || changed.get(*old).is_none());
    for entry in changed.entries_mut() {
        let parent = entry.parent.as_mut().and_then(|it| Some((*ids.get(&it.id)?, it)));
        if let Some((id, parent)) = parent {
            parent.id = id;
            entry.forget_attribute("parentId");
        }
        entry.replace_references(|_, text| {
            Some(ids.get(&Id::Guid(text.parse::<Guid>().ok()?))?.to_string())
        });
    }
    if document.kind == Kind::Prefab {
        redirect_tokens(document, &mut changed, &ids);
    }
    *document = changed;
    Ok(())
}

/// Ties in `sortOrder` go by id, so the siblings of an entry that gets another need places.
fn places(document: &Document, ids: &HashMap<Id, Id>) -> Vec<Option<u32>> {
    let entries = document.entries();
    let parents: BTreeSet<_> =
        entries.iter().filter(|it| ids.contains_key(&it.id)).map(|it| &it.parent).collect();
    let mut siblings: Vec<usize> =
        (0..entries.len()).filter(|&at| parents.contains(&entries[at].parent)).collect();
    siblings.sort_by_key(|&at| (entries[at].place, entries[at].id));
    let mut places: Vec<_> = entries.iter().map(|entry| entry.place).collect();
    siblings.into_iter().zip(0..).for_each(|(at, place)| places[at] = Some(place));
    places
}

fn redirect_tokens(before: &Document, after: &mut Document, ids: &HashMap<Id, Id>) {
    let (old, new) = (Rows::of(before), Rows::of(after));
    let paths: HashMap<String, String> = (before.entries().iter().enumerate().skip(1))
        .filter(|(_, entry)| ids.contains_key(&entry.id) || entry.pinned_path().is_some())
        .map(|(row, _)| (old.path(before, row), new.path(after, row)))
        .collect();
    for entry in after.entries_mut() {
        let is_instance = entry.instance.is_some();
        entry.replace_references(|address, text| {
            let token = Token::parse(text)
                .filter(|it| it.outward >= address.len().max(is_instance.into()))?;
            let path = token.path;
            let mut ends = [path.len()].into_iter().chain(path.rmatch_indices('.').map(|it| it.0));
            let path =
                ends.find_map(|end| Some(format!("{}{}", paths.get(&path[..end])?, &path[end..])))?;
            Some(Token { path: &path, ..token }.to_string())
        });
    }
}

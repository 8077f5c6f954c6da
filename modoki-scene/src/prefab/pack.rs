//! Turns entries of a scene into the rows of a prefab.

use modoki_assets::FileError;

use super::{Rows, Token};
use crate::collections::{HashMap, HashSet};
use crate::document::{Document, Entry, Id, Parent, free_local_id};
use crate::expand::Expansion;
use crate::{Context, Prefab, save};

pub(crate) struct Packed {
    pub(crate) prefab: Prefab,
    /// The row of each entry that went in.
    rows: HashMap<usize, usize>,
}

impl Packed {
    /// Fills the empty `document` with `entries`, of which the first is the root. `before` is the
    /// prefab that they were opened from, with the same GUIDs.
    pub(crate) fn new(
        mut document: Document,
        scene: &Expansion<'_>,
        entries: impl Iterator<Item = usize>,
        before: Option<&Expansion<'_>>,
        context: Context<'_>,
    ) -> Result<Self, FileError> {
        let entries: Vec<usize> = entries.collect();
        let rows: HashMap<usize, usize> = entries.iter().copied().zip(0..).collect();
        let ids = local_ids(scene, &entries, before);
        let mut places = vec![None; scene.nodes.len()];
        (0..).zip(&scene.order).for_each(|(place, &node)| places[node] = Some(place));

        for (row, &at) in entries.iter().enumerate() {
            let mut entry = scene.entry_of(at).clone();
            let host = entry.parent.as_ref().and_then(|parent| scene.find(parent.id.guid()?));
            if let Some(host) = host.filter(|&host| !scene.is_entry(host)) {
                entry.set_parent(Some(scene.as_parent(host)));
            }
            match (host.and_then(|host| rows.get(&scene.nodes[host].entry)), &mut entry.parent) {
                _ if row == 0 => entry.set_parent(None),
                (Some(&above), Some(parent)) => {
                    parent.id = ids[above];
                    entry.forget_attribute("parentId");
                }
                _ => {}
            }
            let earlier =
                before.and_then(|before| Some((before, before.find(scene.nodes[at].guid)?)));
            identify(&mut entry, ids[row], ids[0], earlier);
            entry.place = places[at];
            document.put(entry);
        }

        let (layout, plain) = (Rows::of(&document), document.clone());
        for (entry, &at) in document.entries_mut().iter_mut().zip(&entries) {
            entry.replace_references(|address, text| {
                let target = scene.find(text.parse().ok()?)?;
                let path = path(scene, target, &rows, &plain, &layout)?;
                let holder = scene.member(at, address);
                let outward = holder.map_or(address.len(), |node| scene.frames_of(node).count());
                Some(Token { outward, path: &path }.to_string())
            });
        }

        let prefab = Prefab::new(document);
        let expansion = prefab.expand(context.prefabs)?;
        if expansion.budget.cycles.iter().any(|&(_, inner)| Some(inner) == prefab.guid()) {
            return Err(FileError::content(prefab.path(), "a prefab cannot contain itself"));
        }
        Ok(Self { prefab: Prefab::new(save::settled(&expansion)), rows })
    }

    /// The path in the prefab of a node of the scene, if that went in.
    pub(crate) fn path(&self, scene: &Expansion<'_>, node: usize) -> Option<String> {
        path(scene, node, &self.rows, self.prefab.document(), self.prefab.rows())
    }
}

fn local_ids(scene: &Expansion<'_>, entries: &[usize], before: Option<&Expansion<'_>>) -> Vec<Id> {
    let earlier_rows = before.iter().flat_map(|before| before.document.entries());
    // The id of a row that has been removed is not used again, since overrides may still name it.
    let mut taken: HashSet<Id> = earlier_rows.map(|row| row.id).collect();
    let id = |(row, &at): (usize, &usize)| {
        let guid = scene.nodes[at].guid;
        let kept = before.and_then(|before| {
            before.find(guid).filter(|&node| before.is_entry(node)).map(|it| before.entry_of(it).id)
        });
        let id = kept.unwrap_or_else(|| match row {
            0 => Id::Local(1),
            _ => free_local_id(guid, |id| taken.contains(&id)),
        });
        taken.insert(id);
        id
    };
    entries.iter().enumerate().map(id).collect()
}

/// `earlier` is the node that the entry was before it was edited.
fn identify(entry: &mut Entry, id: Id, root: Id, earlier: Option<(&Expansion<'_>, usize)>) {
    let row = earlier.filter(|(before, node)| before.is_entry(*node));
    let row = row.map(|(before, node)| before.entry_of(node));
    let parent = |entry: &Entry| entry.parent.as_ref().map(|parent| parent.id);
    let is_loose = parent(entry).and_then(Id::local).is_none();
    if is_loose && id != root && row.is_none_or(|row| row.parent.is_some()) {
        entry.set_parent(Some(Parent::entry(root)));
    }
    if row.is_none() {
        entry.set_id(id);
    }
    entry.id = id;
    entry.instance.iter_mut().for_each(|instance| instance.stem = None);
    if let Some((before, node)) = earlier
        && id != root
        && row.is_none_or(|row| parent(row) != parent(entry))
    {
        entry.keys.insert("pinnedPath", before.path(node));
    }
}

fn path(
    scene: &Expansion<'_>,
    node: usize,
    rows: &HashMap<usize, usize>,
    document: &Document,
    layout: &Rows,
) -> Option<String> {
    Some(match (*rows.get(&scene.nodes[node].entry)?, scene.is_entry(node)) {
        (row, true) => layout.path(document, row),
        (0, false) => format!("{}.{}", document.entries()[0].id, scene.path(node)),
        (row, false) => format!("{}.{}", layout.path(document, row), scene.path(node)),
    })
}

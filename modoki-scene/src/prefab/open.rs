//! A prefab is edited as a scene, so that one set of edits, one undo and one view serve both.

use modoki_assets::FileError;

use super::{Anchor, Packed, extend};
use crate::document::{Document, Id, Kind};
use crate::expand::Expansion;
use crate::{Context, Prefab, Prefabs, Scene};

impl Prefab {
    /// The prefab as a scene, to spawn and to edit. Its root has the prefab's own GUID, and
    /// references between its members are GUIDs. [`edited`](Self::edited) turns it back.
    ///
    /// # Errors
    /// If it is over a limit, or is read-only.
    pub fn open(&self, context: Context<'_>) -> Result<Scene, FileError> {
        self.open_at(self.own_anchor(), context.prefabs).map(Scene::from_document)
    }

    /// The prefab that `scene` has become, where `scene` was opened from this one.
    ///
    /// Rows keep their `localId`, and their GUIDs in every instance, even if they have been moved.
    /// A new row's `localId` follows from its entity's random GUID, so it is the same at each call.
    /// New roots go under the prefab's root.
    ///
    /// # Errors
    /// If the root is gone, or the prefab would contain itself or be over a limit.
    pub fn edited(&self, scene: &Scene, context: Context<'_>) -> Result<Self, FileError> {
        let expansion = Expansion::of_scene(scene.document(), context.prefabs)?;
        Ok(self.repacked(&expansion, self.own_anchor(), context)?.prefab)
    }

    /// Every entity has the GUID that it has in the instance at `anchor`.
    pub(crate) fn open_at(&self, anchor: Anchor, prefabs: &Prefabs) -> Result<Document, FileError> {
        crate::save::refuse_if_read_only(self.document())?;
        let expansion = Expansion::of_prefab(self, anchor, prefabs)?;
        let rows = self.document().entries();
        let mut by_tie: Vec<usize> = (0..rows.len()).collect();
        by_tie.sort_by_key(|&row| expansion.nodes[row].tie_break());

        let mut scene = Document::new(Kind::Scene, self.path().to_owned());
        for (place, row) in (0..).zip(by_tie) {
            let (mut entry, guid) = (rows[row].clone(), expansion.nodes[row].guid);
            entry.replace_references(|address, text| {
                let target = expansion.resolve(expansion.member(row, address)?, text)?;
                expansion.find(target).map(|_| target.to_string())
            });
            (entry.id, entry.place) = (Id::Guid(guid), Some(place));
            entry.forget_attribute("guid");
            entry.keys.remove("guid");
            entry.parent = entry.parent.filter(|_| row != 0);
            if let Some(parent) = &mut entry.parent
                && let Some(at) = self.document().index_of(parent.id)
            {
                parent.id = Id::Guid(expansion.nodes[at].guid);
            }
            if let Some(instance) = &mut entry.instance {
                let frame = expansion.frames_of(row).filter(|it| it.made_by.is_some()).last();
                instance.stem = Some(frame.map_or(extend(guid, '.'), |frame| frame.stem));
            }
            scene.put(entry);
        }
        Ok(scene)
    }

    /// `opened` is what [`open_at`](Self::open_at) gave for `anchor`, after any edits.
    pub(crate) fn repacked(
        &self,
        opened: &Expansion<'_>,
        anchor: Anchor,
        context: Context<'_>,
    ) -> Result<Packed, FileError> {
        let root = opened.find(anchor.root).filter(|&root| opened.parents[root].is_none());
        let root = root.ok_or_else(|| {
            FileError::content(self.path(), "a prefab's root cannot be removed or given a parent")
        })?;
        let before = Expansion::of_prefab(self, anchor, context.prefabs)?;
        let others = (0..opened.document.entries().len()).filter(|&entry| entry != root);
        let mut shell = Document::new(Kind::Prefab, self.path().to_owned());
        shell.keys = self.document().keys.clone();
        Packed::new(shell, opened, [root].into_iter().chain(others), Some(&before), context)
    }
}

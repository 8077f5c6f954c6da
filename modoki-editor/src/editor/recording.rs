//! Makes a change, shows it, and keeps the way back.

use modoki::scene::{Edit, Edited, Undo};

use super::{Editor, context};
use crate::command::Done;
use crate::console::Level;
use crate::document::Content;
use crate::history::{Entry, Step, Way};
use crate::project::{FileChange, Reversal};
use crate::refusal::{Reason, Result};

impl Editor {
    /// The names of what undo and redo would do.
    pub fn undo_labels(&self) -> [Option<&str>; 2] {
        [Way::Back, Way::Forward].map(|way| match &self.run {
            Some(run) => run.tweaks.has(way).then_some("Tweak"),
            None => self.document.history.next(way).map(|entry| &*entry.label),
        })
    }

    pub(super) fn refuse_while_playing(&self) -> Result<()> {
        match self.run {
            Some(_) => Err(Reason::Conflict.because("the game is running; stop it first")),
            None => Ok(()),
        }
    }

    pub(super) fn edit(
        &mut self,
        label: &str,
        edits: &[Edit],
        gesture: Option<u64>,
    ) -> Result<Done> {
        let edited = self.try_edit(edits)?;
        self.record(label, edited, Vec::new(), gesture)
    }

    /// Changes only the document. [`record`](Self::record) must follow.
    pub(super) fn try_edit(&mut self, edits: &[Edit]) -> Result<Edited> {
        self.refuse_while_playing()?;
        Ok(self.document.content.scene.edit(edits, context(&self.stage, &self.prefabs))?)
    }

    /// Finishes an edit that has been made to the document, or takes it back if that fails.
    pub(super) fn record(
        &mut self,
        label: &str,
        Edited { created, warnings, undo, .. }: Edited,
        files: Vec<FileChange>,
        gesture: Option<u64>,
    ) -> Result<Done> {
        // An edit can be fine for a scene, and yet leave no prefab.
        let checked = self.document.content.edited_prefab(self.context());
        let checked = checked.map_err(|error| Reason::Conflict.because(error));
        let files = match checked.and_then(|_| self.folder.change(files)) {
            Ok(files) => files,
            Err(refusal) => {
                self.document.content.scene.undo(undo);
                return Err(refusal);
            }
        };
        let paths = files.paths();
        let changed = undo.entities().count() + files.file_count();
        let selection = self.document.selection.clone();
        if paths.is_empty() {
            self.show_edit(&undo);
        }
        self.document.history.push(Entry::new(label, Step::Edit(undo), files, selection), gesture);
        self.notice(&paths);
        let warnings = warnings.iter().map(ToString::to_string).collect();
        Ok(Done { created, changed, warnings, ..Done::default() })
    }

    /// Changes files alone.
    pub(super) fn change_files(
        &mut self,
        label: &str,
        changes: Vec<FileChange>,
        gesture: Option<u64>,
    ) -> Result<Done> {
        Ok(self.record_files(label, self.folder.change(changes)?, gesture))
    }

    pub(super) fn record_files(
        &mut self,
        label: &str,
        files: Reversal,
        gesture: Option<u64>,
    ) -> Done {
        let (paths, selection) = (files.paths(), self.document.selection.clone());
        let changed = files.file_count();
        let entry = Entry::new(label, Step::Edit(Undo::default()), files, selection);
        self.document.history.push(entry, gesture);
        self.notice(&paths);
        Done { changed, ..Done::default() }
    }

    /// Puts another version in the document's place.
    pub(super) fn replace(&mut self, label: &str, content: Content) {
        let before = Step::Whole(Box::new(std::mem::replace(&mut self.document.content, content)));
        let selection = self.document.selection.clone();
        self.document.history.push(Entry::new(label, before, Reversal::default(), selection), None);
        self.show_all();
        self.report_findings();
    }

    pub(super) fn go(&mut self, way: Way) -> Result<Done> {
        if let Some(run) = &mut self.run {
            let changed = run.tweaks.go(way, run.stage.world_mut());
            return Ok(Done { changed, ..Done::default() });
        }
        let Some(next) = self.document.history.next(way) else { return Ok(Done::default()) };
        let files = self.folder.reverse(&next.files);
        let files = files.inspect_err(|_| self.document.history.give_up(way))?;
        let (paths, document, mut touched) = (files.paths(), &mut self.document, None);
        document.history.go(way, |entry| {
            entry.files = files;
            std::mem::swap(&mut entry.selection, &mut document.selection);
            match &mut entry.step {
                Step::Whole(other) => std::mem::swap(&mut **other, &mut document.content),
                Step::Edit(undo) => {
                    *undo = document.content.scene.undo(std::mem::take(undo));
                    touched = Some(undo.clone());
                }
            }
        });
        match touched {
            Some(undo) if paths.is_empty() => self.show_edit(&undo),
            _ => {
                self.notice(&paths);
                self.show_all();
            }
        }
        Ok(Done { changed: 1, ..Done::default() })
    }

    fn show_edit(&mut self, undo: &Undo) {
        let (scene, world) = (&self.document.content.scene, self.stage.world_mut());
        let shown = self.mirror.follow(scene, undo, world, &self.prefabs);
        shown.unwrap_or_else(|error| self.console.say(Level::Error, error));
        self.forget_lost_selection();
    }

    pub(super) fn show_all(&mut self) {
        let shown =
            self.mirror.show(&self.document.content.scene, self.stage.world_mut(), &self.prefabs);
        shown.unwrap_or_else(|error| self.console.say(Level::Error, error));
        self.forget_lost_selection();
        self.stage.present();
        self.revision += 1;
    }

    pub(super) fn report_findings(&mut self) {
        for finding in self.document.content.scene.check(context(&self.stage, &self.prefabs)) {
            self.console.report(&finding);
        }
    }
}

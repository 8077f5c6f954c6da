//! Writing the open documents.

use modoki::assets::EntryKind;
use modoki::scene::__private::random_guid;
use modoki::scene::{FORMAT_VERSION, SceneFormat, has_comments, repeated_key};

use super::Editor;
use crate::command::Done;
use crate::document::{Document, Outside};
use crate::project::{FileChange, ProjectPath};
use crate::refusal::{Reason, Result};

impl Editor {
    /// Whether saving needs a path, because the scene has no file yet.
    pub fn needs_path(&self) -> bool {
        self.documents().any(|document| document.path.is_none())
    }

    pub(super) fn save_all(&mut self, path: Option<&str>) -> Result<Done> {
        self.refuse_while_playing()?;
        let scene = self.waiting.first().unwrap_or(&self.document);
        let path = path.map(|path| self.folder.resolve(path)).transpose()?;
        let elsewhere = path.filter(|path| Some(path) != scene.path.as_ref());
        if let Some(path) = &elsewhere {
            if scene.content.prefab.is_some() {
                let problem = "a prefab cannot be saved as a scene; duplicate its file to copy it";
                return Err(Reason::Invalid.because(problem));
            }
            self.check_new_scene_path(path)?;
        } else if self.needs_path() {
            return Err(Reason::Invalid.because("the scene has no file yet; give a `path`"));
        }
        // A change that the watcher has not reported yet must not be overwritten.
        self.notice(self.document.path.clone().as_slice());
        let mut done = Done::default();
        let mut written = Vec::new();
        for at in (0..=self.waiting.len()).rev() {
            let saved = self.save(at, elsewhere.clone().filter(|_| at == 0), &mut done.warnings);
            written.extend(saved.inspect_err(|_| self.notice(&written))?);
        }
        self.notice(&written);
        self.keep_autosave_now();
        Ok(Done { changed: written.len(), path: self.path().map(str::to_owned), ..done })
    }

    /// Comments and repeated keys do not survive a rewrite, so such a file is kept in the trash.
    pub(super) fn keep_what_saving_drops(
        &self,
        path: &ProjectPath,
        old: &[u8],
        warnings: &mut Vec<String>,
    ) -> Option<FileChange> {
        let is_lossy = has_comments(old) || repeated_key(old).is_some();
        is_lossy.then(|| self.keep_in_trash(path, old, "comments or a repeated key", warnings))
    }

    fn keep_in_trash(
        &self,
        path: &ProjectPath,
        old: &[u8],
        what: &str,
        warnings: &mut Vec<String>,
    ) -> FileChange {
        let copy = self.folder.trash().join(path.as_str());
        warnings.push(format!("`{path}` had {what}, so its old text is kept in `{copy}`"));
        FileChange::Write(copy, Some(old.to_vec()))
    }

    pub(super) fn check_new_scene_path(&self, path: &ProjectPath) -> Result<()> {
        if self.folder.in_assets(path).is_none() || self.folder.kind_of(path) != EntryKind::Scene {
            let example = self.folder.of_asset("scenes/level.scene.json");
            let problem =
                format!("`{path}` would not be found as a scene; name it like `{example}`");
            return Err(Reason::Invalid.because(problem));
        }
        self.refuse_to_overwrite(path)
    }

    pub(super) fn refuse_to_overwrite(&self, path: &ProjectPath) -> Result<()> {
        match self.folder.exists(path) {
            true => Err(Reason::Conflict.because(format!("`{path}` is there already"))),
            false => Ok(()),
        }
    }

    /// Returns the path, if the file was written.
    fn save(
        &mut self,
        at: usize,
        elsewhere: Option<ProjectPath>,
        warnings: &mut Vec<String>,
    ) -> Result<Option<ProjectPath>> {
        let document = self.waiting.get(at).unwrap_or(&self.document);
        let Some(path) = elsewhere.clone().or(document.path.clone()) else { return Ok(None) };
        let is_migrated = document.content.scene.format() != SceneFormat::Native(FORMAT_VERSION);
        if elsewhere.is_none()
            && !document.is_unsaved()
            && !matches!(document.outside, Outside::Broken(_))
            && (!is_migrated || at < self.waiting.len())
        {
            return Ok(None);
        }
        let is_copy = elsewhere.is_some() && document.path.is_some();
        let guid = if is_copy { random_guid() } else { document.guid };
        let mut content = document.content.clone();
        content.scene.set_path(path.as_str());
        if content.prefab.is_none() {
            content.scene.set_guid(guid);
        }
        let bytes = content.to_bytes(self.context())?;
        let backup = match self.folder.read_if_there(&path)? {
            None => None,
            Some(old) if old == document.base => self.keep_what_saving_drops(&path, &old, warnings),
            Some(old) if matches!(&document.outside, Outside::Broken(it) if *it == old) => Some(
                self.keep_in_trash(&path, &old, "an outside change that does not load", warnings),
            ),
            Some(_) => {
                let remedy = match at < self.waiting.len() {
                    true => "close the prefab to merge them",
                    false => "settle the conflict first",
                };
                let problem = format!("`{path}` has changed both on disk and here; {remedy}");
                return Err(Reason::Conflict.because(problem));
            }
        };
        let write = FileChange::Write(path.clone(), Some(bytes.clone()));
        let is_written =
            !self.folder.change(backup.into_iter().chain([write]).collect())?.is_empty();

        let document: &mut Document = self.waiting.get_mut(at).unwrap_or(&mut self.document);
        (document.content, document.guid, document.base) = (content, guid, bytes);
        (document.path, document.outside) = (Some(path.clone()), Outside::Same);
        document.history.mark_saved();
        Ok(is_written.then_some(path))
    }
}

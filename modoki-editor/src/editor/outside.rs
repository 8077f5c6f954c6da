//! Follows changes to files, whoever made them.

use modoki::__private::EmbeddedProject;
use modoki::assets::{AssetSource, Assets, EntryKind, GuidStatus, Manifest};
use modoki::scene::__private::warn_of_assets;
use modoki::scene::{Conflict, SceneAssets};

use super::{Editor, context};
use crate::command::Keep;
use crate::console::Level;
use crate::document::{Content, Outside};
use crate::project::ProjectPath;
use crate::refusal::{Reason, Result};

impl Editor {
    /// Where unsaved work and a change to the file disagree. `resolve-conflict` settles them.
    pub fn conflicts(&self) -> &[Conflict] {
        match &self.document.outside {
            Outside::Conflicting(_, conflicts) => conflicts,
            _ => &[],
        }
    }

    pub(super) fn follow_files(&mut self) {
        let changes = self.source.take_changes();
        self.notice(&changes.iter().map(|it| self.folder.of_asset(it)).collect::<Vec<_>>());
        self.follow_config();
    }

    /// Brings all that derives from these files or folders up to date.
    pub(super) fn notice(&mut self, paths: &[ProjectPath]) {
        if paths.iter().any(|path| path.as_str() == EmbeddedProject::CONFIG) {
            self.follow_config();
        }
        let assets: Vec<&str> = paths.iter().filter_map(|it| self.folder.in_assets(it)).collect();
        if !assets.is_empty() {
            self.changed_assets.note(&assets);
            let before = self.manifest().clone();
            let stages = [Some(&mut self.stage), self.run.as_mut().map(|run| &mut run.stage)];
            for stage in stages.into_iter().flatten() {
                stage.world_mut().resource_mut::<Assets>().into_iter().for_each(|mut cache| {
                    cache.rescan(assets.iter().copied());
                });
            }
            if [&before, self.manifest()].iter().any(|it| has_prefab_among(it, &assets)) {
                self.read_prefabs();
                self.show_all();
            }
            self.follow_moves(&before);
        }
        if !paths.is_empty() {
            self.follow_document();
            self.revision += 1;
        }
    }

    /// Waits for all that the shown scene names.
    pub(crate) fn wait_for_assets(&mut self) {
        let world = self.shown_mut().world_mut();
        world.resource_scope(|world, held: &mut SceneAssets| {
            let warnings = world.resource_mut::<Assets>().map(|mut it| it.untracked().wait(held));
            warn_of_assets(world, warnings.unwrap_or_default());
        });
        self.shown_mut().present();
    }

    fn follow_moves(&mut self, before: &Manifest) {
        let manifest = self.manifest().clone();
        for document in self.waiting.iter_mut().chain([&mut self.document]) {
            let is_there = document.path.as_ref().is_none_or(|path| self.folder.exists(path));
            if let Some(entry) = manifest.get(document.guid).filter(|_| !is_there) {
                document.path = Some(self.folder.of_asset(entry.path()));
            }
        }
        let selected = self.asset.as_deref().and_then(|path| self.folder.resolve(path).ok());
        let gone = selected.as_ref().filter(|path| !self.folder.exists(path));
        if let Some(path) = gone.and_then(|path| self.folder.in_assets(path)) {
            let is = before.at(path).and_then(|entry| manifest.get(entry.guid()));
            self.asset = is.map(|entry| format!("{}/{entry}", self.folder.assets()));
        }
    }

    /// Our own saves do not come back, since they leave the file equal to the `base`.
    pub(super) fn follow_document(&mut self) {
        let Some(path) = self.document.path.clone().filter(|_| self.run.is_none()) else { return };
        match (self.folder.read_if_there(&path), &self.document.outside) {
            (Err(refusal), _) => self.console.say(Level::Error, refusal),
            (Ok(None), Outside::Missing) => {}
            (Ok(None), _) => {
                self.console.say(Level::Warn, format!("`{path}` is gone; saving writes it again"));
                self.document.outside = Outside::Missing;
            }
            (Ok(Some(bytes)), _) if bytes == self.document.base => {
                self.document.outside = Outside::Same
            }
            (Ok(Some(bytes)), Outside::Broken(known)) if bytes == *known => {}
            (Ok(Some(bytes)), _) => {
                if let Err(refusal) = self.take_in(bytes.clone(), None) {
                    self.console.say(Level::Error, refusal);
                    self.document.outside = Outside::Broken(bytes);
                }
            }
        }
    }

    pub(super) fn resolve_conflict(&mut self, keep: Keep) -> Result<()> {
        self.refuse_while_playing()?;
        match &self.document.outside {
            Outside::Conflicting(bytes, _) => self.take_in(bytes.clone(), Some(keep)),
            _ => Err(Reason::Conflict.because("there is no conflict to settle")),
        }
    }

    /// Makes `bytes` the base. With conflicts, that waits until it is known what to `keep`.
    fn take_in(&mut self, bytes: Vec<u8>, keep: Option<Keep>) -> Result<()> {
        let path = self.document.path.as_ref().filter(|_| self.prefab_root().is_none());
        let entry = path.and_then(|path| self.entry(path).ok());
        if let Some(entry) = entry.filter(|entry| entry.guid_status() == GuidStatus::Stored) {
            // The scene's `id` may be among the changes.
            self.document.guid = entry.guid();
        }
        let (document, context) = (&self.document, context(&self.stage, &self.prefabs));
        let (theirs, is_saved) = (document.parse(&bytes, context)?, document.history.is_at_saved());
        let (content, conflicts) = if is_saved {
            (theirs, Vec::new())
        } else {
            let (base, ours) = (&document.parse(&document.base, context)?, &document.content);
            let is_theirs_first = keep == Some(Keep::Theirs);
            let sides = if is_theirs_first { [base, &theirs, ours] } else { [base, ours, &theirs] };
            Content::merge(sides, context)?
        };
        if !conflicts.is_empty() && keep.is_none() {
            let problem =
                format!("`{}` has changed on disk, against unsaved work", document.title());
            self.console.say(Level::Warn, problem);
            self.document.outside = Outside::Conflicting(bytes, conflicts);
            return Ok(());
        }
        let verb = if is_saved { "Reload" } else { "Merge" };
        self.console
            .say(Level::Info, format!("{verb}: `{}` has changed on disk", document.title()));
        self.replace(verb, content);
        (self.document.base, self.document.outside) = (bytes, Outside::Same);
        match is_saved {
            true => self.document.history.mark_saved(),
            false => self.document.history.mark_unsaved(),
        }
        Ok(())
    }

    /// The config lies outside the watched folder, and is small enough to read each time.
    fn follow_config(&mut self) {
        let path = self.folder.root().join(EmbeddedProject::CONFIG);
        let config = path.is_file().then(|| std::fs::read(path).ok()).flatten();
        if config == self.config {
            return;
        }
        self.config = config;
        let restaged = self.project.reopened().map_err(Into::into).and_then(|project| {
            self.project = project;
            self.restage()
        });
        match restaged {
            Ok(()) => self.show_document(),
            Err(refusal) => self.console.say(Level::Error, refusal),
        }
    }
}

fn has_prefab_among(manifest: &Manifest, changed: &[&str]) -> bool {
    let is_in = |path: &str, folder: &str| {
        path.strip_prefix(folder)
            .is_some_and(|it| folder.is_empty() || it.is_empty() || it.starts_with('/'))
    };
    let mut prefabs = manifest.entries().iter().filter(|entry| entry.kind() == EntryKind::Prefab);
    prefabs.any(|entry| changed.iter().any(|folder| is_in(entry.path(), folder)))
}

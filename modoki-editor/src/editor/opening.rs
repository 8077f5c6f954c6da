//! Opening scenes, and setting up the stage that shows them.

use std::path::Path;

use modoki::assets::EntryKind;
use modoki::ecs::Guid;
use modoki::frame::PlayState;
use modoki::scene::__private::random_guid;
use modoki::scene::{Mirror, Scene};

use super::Editor;
use crate::console::Level;
use crate::document::{Content, Document};
use crate::project::ProjectPath;
use crate::refusal::{Reason, Result};
use crate::scene_view::ViewMode;
use crate::stage::Stage;
use crate::{bounds, stock};

pub(super) fn untitled() -> Result<Document> {
    let (mut scene, guid) = (Scene::new("Untitled"), random_guid());
    scene.set_guid(guid);
    Ok(Document::new(Content { scene, prefab: None }, guid, None, Vec::new()))
}

impl Editor {
    /// The open document's file, unless it has none yet.
    pub fn path(&self) -> Option<&str> {
        self.document.path.as_ref().map(ProjectPath::as_str)
    }

    /// The scene's name, and those of the prefabs that are open on top of it.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.documents().map(Document::title)
    }

    /// Whether the open document, or one that waits behind it, has work that is in no file.
    pub fn is_unsaved(&self) -> bool {
        self.documents().any(Document::is_unsaved)
    }

    pub(super) fn documents(&self) -> impl Iterator<Item = &Document> {
        self.waiting.iter().chain([&self.document])
    }

    /// The file that was named, or else the scene that was open last, or else the game's first.
    pub(super) fn open_first_scene(&mut self, file: Option<&Path>) -> Result<()> {
        let last = self.autosave.last_place.clone();
        let path = match file {
            Some(file) => Some(self.folder.resolve(&file.to_string_lossy())?),
            None => {
                let manifest = self.manifest();
                let last = last.as_ref().and_then(|place| manifest.get(place.scene));
                let start = || manifest.find(EntryKind::Scene, self.project.start_scene()).ok();
                let any = || manifest.entries().iter().find(|it| it.kind() == EntryKind::Scene);
                last.or_else(start).or_else(any).map(|entry| self.folder.of_asset(entry.path()))
            }
        };
        let document = match path.map(|path| self.read_document(&path)) {
            Some(Ok(document)) => document,
            Some(Err(refusal)) if file.is_some() => return Err(refusal),
            failed => {
                failed
                    .into_iter()
                    .filter_map(Result::err)
                    .for_each(|it| self.console.say(Level::Error, it));
                self.furnished(ViewMode::Space)?
            }
        };
        self.document = document;
        self.show_document();
        match last.filter(|place| place.scene == self.document.guid) {
            Some(place) => (self.view, self.document.selection) = (place.view, place.selection),
            None => self.look_at_all(),
        }
        self.forget_lost_selection();
        Ok(())
    }

    pub(super) fn load_scene(&mut self, path: &str, force: bool) -> Result<()> {
        let document = self.read_document(&self.folder.resolve(path)?)?;
        self.refuse_to_lose(self.is_unsaved() && !force)?;
        self.open_alone(document)
    }

    pub(super) fn new_scene(&mut self, mode: ViewMode, force: bool) -> Result<()> {
        self.refuse_to_lose(self.is_unsaved() && !force)?;
        self.open_alone(self.furnished(mode)?)?;
        self.view.mode = mode;
        Ok(())
    }

    pub(super) fn exit(&mut self, force: bool) -> Result<()> {
        self.refuse_to_lose(self.is_unsaved() && !force)?;
        self.stop();
        self.has_exited = true;
        Ok(())
    }

    pub(super) fn refuse_to_lose(&self, would_lose: bool) -> Result<()> {
        match self.documents().filter(|it| would_lose && it.is_unsaved()).last() {
            Some(document) => Err(Reason::Unsaved.because(format!(
                "`{}` has unsaved work; save it, or give `force` to drop it",
                document.title()
            ))),
            None => Ok(()),
        }
    }

    /// A scene or a prefab, as its file has it.
    pub(crate) fn read_document(&self, path: &ProjectPath) -> Result<Document> {
        let (bytes, kind) = (self.folder.read(path)?, self.folder.kind_of(path));
        let listed = self.folder.in_assets(path).and_then(|it| self.manifest().at(it));
        if !matches!(kind, EntryKind::Scene | EntryKind::Prefab | EntryKind::Data) {
            return Err(Reason::Invalid.because(format!("`{path}` is a {kind}, not a scene")));
        }
        let guid = match listed.filter(|entry| entry.kind() == kind) {
            Some(entry) => entry.guid(),
            None => Scene::parse(path.as_str(), &bytes)
                .ok()
                .and_then(|it| it.guid())
                .unwrap_or_else(|| Guid::derive(path.as_str())),
        };
        let is_prefab = kind == EntryKind::Prefab;
        let content = Content::parse(path.as_str(), &bytes, guid, is_prefab, self.context())?;
        Ok(Document::new(content, guid, Some(path.clone()), bytes))
    }

    pub(super) fn open_alone(&mut self, document: Document) -> Result<()> {
        self.stop();
        self.restage()?;
        (self.waiting, self.views_waiting) = Default::default();
        self.document = document;
        self.show_document();
        self.look_at_all();
        // The new history counts its states afresh, so they could pass for those that were kept.
        self.keep_autosave_now();
        Ok(())
    }

    /// Starts over with an empty world, which frees the assets that the last one held.
    pub(super) fn restage(&mut self) -> Result<()> {
        self.revision += 1;
        let mut stage = Stage::new(self.project.set_up()?, self.revision, PlayState::Stopped);
        stage.set_viewport(self.stage.viewport());
        (self.stage, self.mirror) = (stage, Mirror::new());
        Ok(())
    }

    /// Fills a new stage.
    pub(super) fn show_document(&mut self) {
        self.show_all();
        self.light_prefab();
        self.report_findings();
        self.stage.present();
    }

    pub(super) fn look_at_all(&mut self) {
        self.wait_for_assets();
        let world = self.stage.world();
        let solid = bounds::in_space(world, world.hierarchy().roots());
        let flat = bounds::on_screen(world, world.hierarchy().depth_first());
        (self.view.orbit, self.view.plane) = Default::default();
        self.view.mode =
            if solid.is_none() && flat.is_some() { ViewMode::Plane } else { ViewMode::Space };
        if let Some((least, most)) = solid {
            self.view.orbit.frame((least + most) / 2.0, (most - least).length() / 2.5);
        }
        // A prefab has no camera, so its origin is the corner of the game's frame.
        if let Some(rect) = flat.filter(|_| self.prefab_root().is_some()) {
            let viewport = self.shown().viewport();
            let size = modoki::glam::DVec2::new(viewport.width, viewport.height);
            let plane = &mut self.view.plane;
            plane.offset = ((rect.min() + rect.max() - size) / 2.0).into();
            plane.span *= (rect.size() / size).max_element().max(1.0);
        }
    }

    fn furnished(&self, mode: ViewMode) -> Result<Document> {
        let mut document = untitled()?;
        document.content.scene.edit(&stock::furniture(mode), self.context())?;
        document.base = document.content.to_bytes(self.context())?;
        Ok(document)
    }
}

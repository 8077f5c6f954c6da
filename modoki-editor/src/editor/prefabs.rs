//! Instances, overrides, and prefabs that are open alone.

use modoki::assets::EntryKind;
use modoki::ecs::{Component, Guid, Record};
use modoki::model::Light;
use modoki::scene::__private::excerpt;
use modoki::scene::{Edit, Edited, Overrides, Prefab, Scene};

use super::entities::ATTRIBUTES;
use super::{Editor, context};
use crate::command::Done;
use crate::project::{FileChange, ProjectPath};
use crate::refusal::{Reason, Result};
use crate::stock;
use crate::which::Which;

/// On the lights that a prefab is seen by. They are in no document.
#[derive(Component, Clone, Default)]
pub(super) struct Preview;

impl Editor {
    /// The root, if what is open is a prefab.
    pub fn prefab_root(&self) -> Option<Guid> {
        self.document.content.prefab.as_ref().and(Some(self.document.guid))
    }

    pub(super) fn instantiate(
        &mut self,
        path: &str,
        parent: Option<&Which>,
        traits: Record,
        gesture: Option<u64>,
    ) -> Result<Done> {
        let guid = self.prefab_at(path)?.0;
        let mut edited =
            self.try_edit(&[Edit::instantiate(guid, self.parent(parent)?, traits.clone())])?;
        // Each instance gets a name of its own, so that commands can name it.
        let root = edited.created[0];
        let excerpt = excerpt(&self.document.content.scene, root);
        let name = excerpt.as_ref().and_then(|scene| {
            Some(scene.outline(self.context()).ok()?.get(root)?.name().to_owned())
        });
        let name = name.unwrap_or_default();
        let unused = self.unused_name(&name);
        if unused != name && traits.get(ATTRIBUTES).and_then(|it| it.get("name")).is_none() {
            let fields = Record::from_iter([("name", unused)]);
            let renamed = self.try_edit(&[Edit::set(root, ATTRIBUTES, fields)]);
            renamed.into_iter().for_each(|it| edited.undo.absorb(it.undo));
        }
        let done = self.record(&format!("Add {name}"), edited, Vec::new(), gesture)?;
        (self.document.selection, self.asset) = (done.created.clone(), None);
        Ok(done)
    }

    pub(super) fn create_prefab(&mut self, entity: &Which, path: &str) -> Result<Done> {
        self.refuse_while_playing()?;
        let path = self.folder.resolve_asset(path)?;
        if self.folder.kind_of(&path) != EntryKind::Prefab {
            return Err(Reason::Invalid.because(format!("`{path}` must end with `.prefab.json`")));
        }
        self.refuse_to_overwrite(&path)?;
        let (target, context) =
            (entity.target(Some(self.world()))?, context(&self.stage, &self.prefabs));
        let (prefab, edited) =
            self.document.content.scene.extract_prefab(target, path.as_str(), context)?;
        self.record_with_prefab("Make prefab", edited, &prefab, path, None)
    }

    pub(super) fn detach(&mut self, instance: &Which) -> Result<Done> {
        self.edit("Detach", &[Edit::detach(instance.target(Some(self.world()))?)], None)
    }

    pub(super) fn revert(
        &mut self,
        member: &Which,
        component: Option<String>,
        field: Option<String>,
        gesture: Option<u64>,
    ) -> Result<Done> {
        let which = overrides(component, field)?;
        let edit = Edit::revert(member.target(Some(self.world()))?, which.clone());
        let done = self.edit("Revert", &[edit], gesture)?;
        if done.changed == 0 {
            self.check_spelling(&which)?;
        }
        Ok(done)
    }

    pub(super) fn apply(
        &mut self,
        member: &Which,
        component: Option<String>,
        field: Option<String>,
        gesture: Option<u64>,
    ) -> Result<Done> {
        self.refuse_while_playing()?;
        // The prefab's file may be newer than the watcher has said.
        self.read_prefabs();
        let (target, which) = (member.target(Some(self.world()))?, overrides(component, field)?);
        let context = context(&self.stage, &self.prefabs);
        let (prefab, edited) =
            self.document.content.scene.apply_overrides(target, &which, context)?;
        if edited.undo.entities().next().is_none() {
            self.check_spelling(&which)?;
        }
        match self.folder.resolve(&prefab.path().to_string_lossy()) {
            Ok(path) => self.record_with_prefab("Apply to prefab", edited, &prefab, path, gesture),
            Err(refusal) => {
                self.document.content.scene.undo(edited.undo);
                Err(refusal)
            }
        }
    }

    pub(super) fn open_prefab(&mut self, path: &str) -> Result<()> {
        self.refuse_while_playing()?;
        let (guid, path) = self.prefab_at(path)?;
        if self.documents().any(|document| document.guid == guid) {
            return Err(Reason::Conflict.because(format!("`{path}` is open already")));
        }
        let document = self.read_document(&path)?;
        self.restage()?;
        self.waiting.push(std::mem::replace(&mut self.document, document));
        self.views_waiting.push(self.view);
        self.asset = None;
        self.show_document();
        self.look_at_all();
        Ok(())
    }

    pub(super) fn close_prefab(&mut self, force: bool) -> Result<()> {
        if self.waiting.is_empty() {
            return Err(Reason::Conflict.because("no prefab is open on top of a scene"));
        }
        self.refuse_to_lose(self.document.is_unsaved() && !force)?;
        self.restage()?;
        self.document = self.waiting.remove(self.waiting.len() - 1);
        self.view = self.views_waiting.pop().unwrap_or(self.view);
        self.show_document();
        self.follow_document();
        self.keep_autosave_now();
        Ok(())
    }

    /// Lights a prefab that has no light of its own.
    pub(super) fn light_prefab(&mut self) {
        if self.prefab_root().is_none()
            || self.stage.world().query::<&Light>().iter().next().is_some()
        {
            return;
        }
        let mut lights = Scene::new("preview lights");
        lights.edit(&stock::preview_lights(), self.context()).expect("the engine has lights");
        let world = self.stage.world_mut();
        for light in lights.spawn_into(world, &self.prefabs).into_iter().flatten() {
            _ = world.insert(light, Preview).and(world.set_name(light, ""));
        }
    }

    /// For when nothing was found. A name that no code knows is fine if there is an override of it.
    fn check_spelling(&self, which: &Overrides) -> Result<()> {
        let (component, field) = match which {
            Overrides::Component(name) if name != ATTRIBUTES => (name, None),
            Overrides::Field(name, field) if name != ATTRIBUTES => (name, Some(field)),
            _ => return Ok(()),
        };
        let info = self.world().registry().find(component);
        let sample = info.map_err(|error| Reason::Invalid.because(error))?.create();
        let read = field.map(|field| sample.read(field)).transpose();
        read.map(drop).map_err(|error| Reason::Invalid.because(error))
    }

    /// By its path or its GUID.
    fn prefab_at(&self, typed: &str) -> Result<(Guid, ProjectPath)> {
        let entry = match typed.parse() {
            Ok(guid) => self.manifest().get(guid),
            Err(_) => {
                let path = self.folder.resolve(typed)?;
                self.folder.in_assets(&path).and_then(|path| self.manifest().at(path))
            }
        };
        let entry = entry.filter(|entry| entry.kind() == EntryKind::Prefab);
        let entry =
            entry.ok_or_else(|| Reason::NotFound.because(format!("`{typed}` is no prefab")))?;
        Ok((entry.guid(), self.folder.of_asset(entry.path())))
    }

    fn record_with_prefab(
        &mut self,
        label: &str,
        edited: Edited,
        prefab: &Prefab,
        path: ProjectPath,
        gesture: Option<u64>,
    ) -> Result<Done> {
        let mut warnings = Vec::new();
        let changes = prefab.to_bytes(self.context()).map_err(Into::into).and_then(|bytes| {
            let old = self.folder.read_if_there(&path)?;
            let backup =
                old.and_then(|old| self.keep_what_saving_drops(&path, &old, &mut warnings));
            Ok(backup.into_iter().chain([FileChange::Write(path.clone(), Some(bytes))]).collect())
        });
        let changes = match changes {
            Ok(changes) => changes,
            Err(refusal) => {
                self.document.content.scene.undo(edited.undo);
                return Err(refusal);
            }
        };
        // An open prefab is checked against the library, which must have the new one by then.
        let before = self.prefabs.clone();
        prefab.guid().into_iter().for_each(|guid| _ = self.prefabs.insert(guid, prefab.clone()));
        let mut done =
            self.record(label, edited, changes, gesture).inspect_err(|_| self.prefabs = before)?;
        self.show_all();
        done.warnings.append(&mut warnings);
        Ok(Done { path: Some(path.to_string()), ..done })
    }
}

fn overrides(component: Option<String>, field: Option<String>) -> Result<Overrides> {
    match (component, field) {
        (None, None) => Ok(Overrides::All),
        (Some(component), None) => Ok(Overrides::Component(component)),
        (Some(component), Some(field)) => Ok(Overrides::Field(component, field)),
        (None, Some(_)) => Err(Reason::Invalid.because("`field` needs a `trait`")),
    }
}

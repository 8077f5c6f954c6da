//! Takes each command to the code that carries it out.

use modoki::frame::PlayState;

use super::Editor;
use crate::command::{Command, Done};
use crate::console::Level;
use crate::history::Way;
use crate::refusal::Result;
use crate::scene_view::ViewMode;

impl Editor {
    /// Carries out a command, whole or not at all.
    pub fn run(&mut self, command: Command) -> Result<Done> {
        self.run_as_part(command, None)
    }

    /// Like [`run`](Self::run). Commands in a row with the same `gesture`, such as those of one
    /// drag, are undone as one.
    pub fn run_in(&mut self, gesture: u64, command: Command) -> Result<Done> {
        self.run_as_part(command, Some(gesture))
    }

    /// Takes back a gesture that is the last thing done, and leaves nothing to redo.
    pub fn cancel(&mut self, gesture: u64) -> Result<()> {
        let ends_with_it = match &self.run {
            Some(run) => run.tweaks.ends_with(gesture),
            None => self.document.history.ends_with(gesture),
        };
        if ends_with_it {
            self.run(Command::Undo)?;
            match &mut self.run {
                Some(run) => run.tweaks.forget_redo(),
                None => self.document.history.forget_redo(),
            }
        }
        Ok(())
    }

    fn run_as_part(&mut self, command: Command, gesture: Option<u64>) -> Result<Done> {
        let done = self.carry_out(command, gesture)?;
        done.warnings.iter().for_each(|warning| self.console.say(Level::Warn, warning));
        self.revision += 1;
        // A playing game shows the change in its next tick.
        if self.play_state() != PlayState::Playing {
            self.shown_mut().present();
        }
        self.pass_warnings();
        Ok(done)
    }

    fn carry_out(&mut self, command: Command, gesture: Option<u64>) -> Result<Done> {
        use Command::*;
        let done = |()| Done::default();
        match command {
            SceneMutate { path, ops, return_scene } => {
                self.mutate(path.as_deref(), &ops, return_scene, gesture)
            }
            Tweak { ops } => self.tweak(&ops, gesture),
            CreateEntity { spec, parent_guid } => self.create(&spec, parent_guid.as_ref(), gesture),
            DuplicateEntity { guid, guids } => self.duplicate(self.these_or_selected(guid, guids)?),
            DeleteEntities { guids } => self.delete(self.these_or_selected(None, guids)?),
            ReparentEntity { guid, guids, parent_guid, before, sort_order, folder } => {
                let entities = self.these_or_selected(guid, guids)?;
                self.reparent(
                    entities,
                    parent_guid.as_ref(),
                    before.as_ref(),
                    sort_order,
                    folder,
                    gesture,
                )
            }
            CopyEntities { guids } => self.copy(self.these_or_selected(None, guids)?),
            PasteEntities { text, parent_guid } => self.paste(&text, parent_guid.as_ref()),

            InstantiatePrefab { path, parent_guid, traits } => {
                self.instantiate(&path, parent_guid.as_ref(), traits, gesture)
            }
            CreatePrefab { guid, path } => self.create_prefab(&guid, &path),
            DetachPrefab { guid } => self.detach(&guid),
            RevertOverrides { guid, component, field } => {
                self.revert(&guid, component, field, gesture)
            }
            ApplyOverrides { guid, component, field } => {
                self.apply(&guid, component, field, gesture)
            }
            OpenPrefab { path } => self.open_prefab(&path).map(done),
            ClosePrefab { force } => self.close_prefab(force).map(done),

            Undo => self.go(Way::Back),
            Redo => self.go(Way::Forward),
            LoadScene { path, force } => self.load_scene(&path, force).map(done),
            NewScene { mode, force } => {
                self.new_scene(mode.unwrap_or(ViewMode::Space), force).map(done)
            }
            SaveAll { path } => self.save_all(path.as_deref()),
            ResolveConflict { keep } => self.resolve_conflict(keep).map(done),
            Recover { discard } => self.recover(discard).map(done),
            Exit { force } => self.exit(force).map(done),

            Play { seed } => self.play(seed).map(done),
            Pause => self.running().map(|run| run.stage.set_state(PlayState::Paused)).map(done),
            Resume => self.running().map(|run| run.stage.set_state(PlayState::Playing)).map(done),
            Step { ticks, seed } => self.step(ticks.unwrap_or(1), seed).map(done),
            Stop => {
                self.stop();
                Ok(Done::default())
            }
            SetTimescale { scale } => self.set_time_scale(scale).map(done),
            DispatchAction { name, payload, params, target_guid } => {
                self.dispatch_action(name, payload, params, target_guid.as_ref()).map(done)
            }
            ClearJournal => {
                self.clear_journal();
                Ok(Done::default())
            }
            ClearConsole => {
                self.console.clear();
                Ok(Done::default())
            }

            Input { events } => self.send(events.into_iter().map(|event| (0, event))).map(done),
            PressKey { key, ticks } => self.press_key(&key, ticks).map(done),
            PressButton { name, ticks } => self.press_button(&name, ticks).map(done),
            Tap { entity, x, y } => self.tap(self.place(entity.as_ref(), x, y)?).map(done),
            Hover { entity, x, y } => self.hover(self.place(entity.as_ref(), x, y)?).map(done),
            Drag { from, to, ticks } => self.drag(from, to, ticks).map(done),
            Scroll { x, y } => self.scroll(x, y).map(done),
            TypeText { text } => self.type_text(text).map(done),

            SetSelection { guids, asset } => self.select(&guids, asset.as_deref()).map(done),
            FocusEntity { guid } => self.focus(self.these_or_selected(guid, None)?).map(done),
            SetGizmo { mode, space } => {
                self.view.gizmo = mode.unwrap_or(self.view.gizmo);
                self.view.space = space.unwrap_or(self.view.space);
                Ok(Done::default())
            }
            SetSceneViewMode { mode } => {
                self.view.mode = mode;
                Ok(Done::default())
            }
            SetCamera { orbit } => {
                self.view.orbit = orbit.made_to(self.view.orbit)?;
                Ok(Done::default())
            }

            WriteFile { path, content, encoding } => self.write_file(&path, content, encoding),
            CreateFolder { path } => self.create_folder(&path),
            MoveFile { from, to } => self.move_file(&from, &to, gesture),
            DeleteAsset { path } => self.delete_file(&path, gesture),
            DuplicateAsset { from, to } => self.duplicate_asset(&from, to.as_deref(), gesture),
            CreateAsset { kind, path } => self.create_asset(&kind, &path, gesture),
            AssetWrite { path, data } => self.write_asset(&path, &data, gesture),
            WriteMeta { path, meta } => self.write_meta(&path, &meta, gesture),
            ImportFile { src_path, content, dest_folder } => {
                self.import_file(&src_path, content.as_deref(), dest_folder.as_deref())
            }
            Reimport { path } => self.reimport(&path),
            RescanAssets => self.repair_guids(),
            SliceSheet { path, columns, rows, cell_size } => {
                self.slice_sheet(&path, columns, rows, cell_size)
            }
            MakeFlipbook { path, clip, frames, fps } => {
                self.make_flipbook(&path, clip, &frames, fps)
            }
            ProjectSettings { settings } => self.write_settings(&settings, gesture),

            Build(order) => self.build(order).map(done),
            AddNativeTarget { platform } => self.add_native_target(platform.into()).map(done),
            CancelBuild => self.cancel_build().map(done),
        }
    }
}

//! What menus and shortcuts do.

use egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Ui};
use modoki::__private::EmbeddedProject;
use modoki::frame::PlayState;

use super::desk::{Cue, Desk};
use super::shell::{Dialog, ProjectDialog};
use crate::command::Command;
use crate::editor::Origin;
use crate::scene_view::ViewMode;
use crate::which::{Which, entity_of, guid_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    NewScene,
    NewScene2D,
    OpenScene,
    Save,
    SaveAs,
    NewProject,
    OpenProject,
    Settings,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    Rename,
    SelectAll,
    Focus,
    MakePrefab,
    /// Stops, if the game runs.
    Play,
    /// Resumes, if it is paused.
    Pause,
    Step,
}

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

/// egui ignores an extra Shift or Alt, so those that have one come first. A menu shows an action's
/// first.
const SHORTCUTS: &[(Action, Modifiers, Key)] = &[
    (Action::SaveAs, CTRL_SHIFT, Key::S),
    (Action::Redo, CTRL_SHIFT, Key::Z),
    (Action::Pause, CTRL_SHIFT, Key::P),
    (Action::Step, CTRL.plus(Modifiers::ALT), Key::P),
    (Action::Play, CTRL, Key::P),
    (Action::Play, Modifiers::NONE, Key::F5),
    (Action::Redo, CTRL, Key::Y),
    (Action::Undo, CTRL, Key::Z),
    (Action::Save, CTRL, Key::S),
    (Action::NewScene, CTRL, Key::N),
    (Action::OpenScene, CTRL, Key::O),
    (Action::Quit, CTRL, Key::Q),
    (Action::Cut, CTRL, Key::X),
    (Action::Copy, CTRL, Key::C),
    (Action::Paste, CTRL, Key::V),
    (Action::Duplicate, CTRL, Key::D),
    (Action::SelectAll, CTRL, Key::A),
    (Action::Delete, Modifiers::NONE, Key::Delete),
    (Action::Delete, CTRL, Key::Backspace),
    (Action::Rename, Modifiers::NONE, Key::F2),
    (Action::Focus, Modifiers::NONE, Key::F),
];

impl Action {
    /// A row of a menu, which closes when it is chosen.
    pub(crate) fn menu_item(self, ui: &mut Ui, desk: &mut Desk<'_>) {
        let button = Button::new(self.label(desk)).shortcut_text(self.shortcut(ui.ctx()));
        if ui.add_enabled(self.is_possible(desk), button).clicked() {
            self.run(ui.ctx(), desk);
            ui.close();
        }
    }

    pub(crate) fn shortcut(self, context: &Context) -> String {
        let own = SHORTCUTS.iter().find(|(action, ..)| *action == self);
        own.map(|&(_, held, key)| context.format_shortcut(&KeyboardShortcut::new(held, key)))
            .unwrap_or_default()
    }

    /// Does what the keys that no panel has taken stand for.
    pub(super) fn run_shortcuts(context: &Context, desk: &mut Desk<'_>) {
        let is_typing = context.text_edit_focused();
        let has_keys = !is_typing && !desk.shared.game_has_keys;
        // A drag that is under way would write over what these do.
        let is_dragging = context.dragged_id().is_some();
        for &(action, held, key) in SHORTCUTS {
            let is_global = matches!(
                action,
                Self::Play | Self::Pause | Self::Step | Self::Quit | Self::Save | Self::SaveAs
            );
            if (has_keys || is_global)
                && context.input_mut(|input| input.consume_key(held, key))
                && !is_dragging
            {
                // What is being typed counts first, so its field gets a frame to notice.
                context.memory_mut(|memory| memory.stop_text_input());
                desk.shared.deferred.push(action);
            }
        }
        // The window turns the clipboard's keys into these.
        for event in context.input(|input| input.events.clone()).into_iter().filter(|_| has_keys) {
            match event {
                egui::Event::Copy => desk.shared.deferred.push(Self::Copy),
                egui::Event::Cut => desk.shared.deferred.push(Self::Cut),
                egui::Event::Paste(text) if text.contains("\"entities\"") => {
                    desk.shared.copied = Some(text);
                    desk.shared.deferred.push(Self::Paste);
                }
                _ => {}
            }
        }
    }

    pub(crate) fn label(self, desk: &Desk<'_>) -> String {
        let ([undo, redo], state) = (desk.editor.undo_labels(), desk.editor.play_state());
        let with = |verb: &str, what: Option<&str>| {
            what.map_or(verb.to_owned(), |it| format!("{verb}: {it}"))
        };
        match self {
            Self::Undo => return with("Undo", undo),
            Self::Redo => return with("Redo", redo),
            Self::NewScene => "New 3D scene",
            Self::NewScene2D => "New 2D scene",
            Self::OpenScene => "Open scene…",
            Self::Save => "Save",
            Self::SaveAs => "Save scene as…",
            Self::NewProject => "New project…",
            Self::OpenProject => "Open project…",
            Self::Settings => "Project settings",
            Self::Quit => "Quit",
            Self::Cut => "Cut",
            Self::Copy => "Copy",
            Self::Paste => "Paste",
            Self::Duplicate => "Duplicate",
            Self::Delete => "Delete",
            Self::Rename => "Rename",
            Self::SelectAll => "Select all",
            Self::Focus => "Frame the selection",
            Self::MakePrefab => "Make a prefab…",
            Self::Play if state == PlayState::Stopped => "Play",
            Self::Play => "Stop",
            Self::Pause if state == PlayState::Paused => "Resume",
            Self::Pause => "Pause",
            Self::Step => "Step",
        }
        .to_owned()
    }

    pub(crate) fn is_possible(self, desk: &Desk<'_>) -> bool {
        let (editor, is_stopped) = (&desk.editor, desk.is_stopped());
        let selection = editor.selection();
        match self {
            Self::Undo => editor.undo_labels()[0].is_some(),
            Self::Redo => editor.undo_labels()[1].is_some(),
            Self::Cut | Self::Copy | Self::Duplicate | Self::Delete => {
                is_stopped && !selection.is_empty()
            }
            Self::Paste => is_stopped && desk.shared.copied.is_some(),
            Self::Rename => !selection.is_empty(),
            Self::MakePrefab => {
                is_stopped && matches!(selection, [one] if editor.origin(*one) == Origin::Entry)
            }
            Self::Pause => !is_stopped,
            Self::Play | Self::Step => editor.prefab_root().is_none(),
            _ => true,
        }
    }

    pub(crate) fn run(self, context: &Context, desk: &mut Desk<'_>) {
        if !self.is_possible(desk) {
            return;
        }
        let (state, last) = (desk.editor.play_state(), desk.editor.selection().last().copied());
        let new_scene = |mode| Command::NewScene { mode: Some(mode), force: false };
        let command = match self {
            Self::NewScene => new_scene(ViewMode::Space),
            Self::NewScene2D => new_scene(ViewMode::Plane),
            Self::Save if !desk.editor.needs_path() => Command::SaveAll { path: None },
            Self::Save | Self::SaveAs => {
                return desk.shared.dialog = Some(Dialog::save_as(desk.editor, None));
            }
            Self::OpenScene => return desk.shared.dialog = Some(Dialog::Scenes(String::new())),
            Self::NewProject | Self::OpenProject => {
                let dialog =
                    ProjectDialog::new(desk.editor.root().parent(), self == Self::NewProject);
                return desk.shared.dialog = Some(Dialog::Projects(dialog));
            }
            Self::Settings => {
                desk.cue(Cue::Show("Inspector".into()));
                return desk.select_asset(EmbeddedProject::CONFIG);
            }
            Self::Quit => Command::Exit { force: false },
            Self::Undo => Command::Undo,
            Self::Redo => Command::Redo,
            Self::Cut | Self::Copy => {
                let Some(text) =
                    desk.run(Command::CopyEntities { guids: None }).and_then(|it| it.text)
                else {
                    return;
                };
                context.copy_text(desk.shared.copied.insert(text).clone());
                if self == Self::Copy {
                    return;
                }
                Command::DeleteEntities { guids: None }
            }
            Self::Paste => {
                let world = desk.editor.world();
                let beside = last.and_then(|guid| world.parent(entity_of(world, guid)?));
                let parent_guid = beside.map(|parent| Which::Guid(guid_of(world, parent)));
                Command::PasteEntities {
                    text: desk.shared.copied.clone().unwrap_or_default(),
                    parent_guid,
                }
            }
            Self::Duplicate => Command::DuplicateEntity { guid: None, guids: None },
            Self::Delete => Command::DeleteEntities { guids: None },
            Self::Rename => return last.into_iter().for_each(|guid| desk.cue(Cue::Rename(guid))),
            Self::SelectAll => {
                let world = desk.editor.world();
                let all = world.hierarchy().depth_first().filter(|it| !desk.editor.is_preview(*it));
                let all: Vec<_> = all.map(|entity| guid_of(world, entity)).collect();
                return desk.select(all);
            }
            Self::Focus => Command::FocusEntity { guid: None },
            Self::MakePrefab => {
                return last.into_iter().for_each(|guid| ask_for_prefab(desk, guid));
            }
            Self::Play if state == PlayState::Stopped => Command::Play { seed: None },
            Self::Play => Command::Stop,
            Self::Pause if state == PlayState::Paused => Command::Resume,
            Self::Pause => Command::Pause,
            Self::Step => Command::Step { ticks: None, seed: None },
        };
        desk.run(command);
    }
}

fn ask_for_prefab(desk: &mut Desk<'_>, guid: modoki::ecs::Guid) {
    let world = desk.editor.world();
    let name = entity_of(world, guid).and_then(|entity| world.name(entity)).unwrap_or("Prefab");
    let (name, assets) =
        (name.replace(['/', '\\', ':', '.'], " "), desk.editor.assets_folder().to_owned());
    desk.prompt("Make a prefab", format!("prefabs/{}", name.trim()), move |typed| {
        Command::CreatePrefab {
            guid: guid.into(),
            path: format!("{assets}/{}.prefab.json", typed.trim_end_matches(".prefab.json")),
        }
    });
}

//! What a panel works with.

use std::borrow::Cow;
use std::path::PathBuf;

use egui::Ui;
use modoki::assets::EntryKind;
use modoki::ecs::Guid;
use modoki::frame::PlayState;
use modoki::input::InputEvent;

use super::action::Action;
use super::screen::Screen;
use super::shell::{Dialog, Prompt, Toast};
use crate::command::{Command, Done, Op};
use crate::console::Level;
use crate::editor::Editor;
use crate::refusal::{Reason, Refusal};
use crate::which::Which;

/// One tab of the editor's window.
pub trait Panel {
    /// What its tab says, and the layout knows it by.
    fn title(&self) -> &str;

    /// A character of the [Lucide](https://lucide.dev) font, for its tab.
    fn icon(&self) -> Option<char> {
        None
    }

    /// Lays it out for one frame, if it is in view. It gets no margin, and no scroll bars.
    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>);

    /// Takes the place of [`ui`](Self::ui) while it is closed, or behind another tab.
    fn out_of_view(&mut self, context: &egui::Context, desk: &mut Desk<'_>) {
        let _ = (context, desk);
    }
}

/// The editor, and the rest of its window, as a panel sees them.
pub struct Desk<'a> {
    /// To read. Change it through [`run`](Self::run), which shows a refusal.
    pub editor: &'a mut Editor,
    /// Whether the panel was the last to be clicked, with no dialog over it. Then it may take keys
    /// with `consume_key`, before the editor's shortcuts see them.
    pub is_focused: bool,
    /// `None` where the panels are only laid out, as in the benchmark.
    pub(crate) screen: Option<&'a mut Screen>,
    pub(crate) shared: &'a mut Shared,
}

/// What panels and the shell tell each other.
#[derive(Default)]
pub(crate) struct Shared {
    /// They last until a panel takes them, and bring that panel to the front.
    pub(super) cues: Vec<Cue>,
    /// What shortcuts have asked for. It is done in the next frame, after the panels.
    pub(super) deferred: Vec<Action>,
    pub(super) dialog: Option<Dialog>,
    pub(super) toast: Option<Toast>,
    /// The entities that were copied last.
    pub(super) copied: Option<String>,
    pub(super) gestures: u64,
    pub(super) builds_for_development: bool,
    /// What the player's devices did since the last frame. Places are in the window's points.
    pub(super) player_input: Vec<InputEvent>,
    /// The Game view sets it in each frame in which keys go to the game, and not to shortcuts.
    pub(super) game_has_keys: bool,
    #[cfg(test)]
    pub(super) pictures_drawn: u64,
    /// The folder that the Assets panel shows, where dropped files go. Empty is the assets folder.
    pub(super) asset_folder: String,
    /// Files that were dropped on the window, and wait to be imported.
    pub(super) dropped: Vec<PathBuf>,
    /// The project to open once this one has closed.
    pub(super) next_project: Option<PathBuf>,
}

/// Something that one panel asks of another.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cue {
    /// For the Hierarchy: start to rename this entity.
    Rename(Guid),
    /// For the Hierarchy: point at this entity, and leave the selection alone.
    RevealEntity(Guid),
    /// For the Assets panel: go to this path.
    RevealAsset(String),
    /// For the shell: bring the panel with this title to the front.
    Show(Cow<'static, str>),
}

/// What is being dragged between panels, as egui's payload.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Dragged {
    Entities(Vec<Guid>),
    /// The `path` is relative to the project.
    Asset {
        path: String,
        guid: Guid,
        kind: EntryKind,
    },
    Folder(String),
}

impl Desk<'_> {
    /// Carries out a command. A refusal is shown, and one over unsaved work asks what to do.
    pub fn run(&mut self, command: Command) -> Option<Done> {
        match self.editor.run(command.clone()) {
            Err(Refusal { reason: Reason::Unsaved, .. }) => {
                self.shared.dialog = Some(Dialog::Unsaved(command));
                None
            }
            outcome => self.report(outcome),
        }
    }

    /// A number for [`run_in`](Self::run_in), to keep for as long as one drag or one typing lasts.
    pub fn new_gesture(&mut self) -> u64 {
        self.shared.gestures += 1;
        self.shared.gestures
    }

    /// Like [`run`](Self::run). Commands in a row with the same `gesture` are undone as one.
    pub fn run_in(&mut self, gesture: u64, command: Command) -> Option<Done> {
        let outcome = self.editor.run_in(gesture, command);
        self.report(outcome)
    }

    /// Edits the open scene or, while it runs, the game.
    pub fn edit(&mut self, ops: Vec<Op>, gesture: Option<u64>) -> Option<Done> {
        let command = match self.is_stopped() {
            true => Command::SceneMutate { path: None, ops, return_scene: false },
            false => Command::Tweak { ops },
        };
        match gesture {
            Some(gesture) => self.run_in(gesture, command),
            None => self.run(command),
        }
    }

    /// Selects these entities, and no asset.
    pub fn select(&mut self, entities: impl IntoIterator<Item = Guid>) {
        let guids = entities.into_iter().map(Which::Guid).collect();
        self.run(Command::SetSelection { guids, asset: None });
    }

    /// Selects the asset at `path`, and no entity.
    pub fn select_asset(&mut self, path: &str) {
        self.run(Command::SetSelection { guids: Vec::new(), asset: Some(path.to_owned()) });
    }

    /// Whether no game runs, so that edits go to the document.
    pub fn is_stopped(&self) -> bool {
        self.editor.play_state() == PlayState::Stopped
    }

    /// Asks for a line of text, and runs the command that `make` gives for it. A refusal is shown
    /// in the dialog, which stays open.
    pub fn prompt(&mut self, title: &str, text: String, make: impl Fn(&str) -> Command + 'static) {
        self.shared.dialog = Some(Dialog::Prompt(Prompt::new(title, text, make)));
    }

    /// Shows a short message for a moment.
    pub fn toast(&mut self, level: Level, text: impl ToString) {
        self.shared.toast = Some(Toast::new(level, text.to_string()));
    }

    pub(crate) fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Rename(_) | Cue::RevealEntity(_) => {
                self.shared.cues.push(Cue::Show("Hierarchy".into()))
            }
            Cue::RevealAsset(_) => self.shared.cues.push(Cue::Show("Assets".into())),
            Cue::Show(_) => {}
        }
        self.shared.cues.push(cue);
    }

    /// Takes the first cue that `pick` makes something of.
    pub(crate) fn take_cue<T>(&mut self, pick: impl Fn(&Cue) -> Option<T>) -> Option<T> {
        let (at, picked) =
            self.shared.cues.iter().enumerate().find_map(|(at, it)| Some((at, pick(it)?)))?;
        self.shared.cues.remove(at);
        Some(picked)
    }

    pub(crate) fn report(&mut self, outcome: Result<Done, Refusal>) -> Option<Done> {
        match &outcome {
            Ok(done) => {
                done.warnings.first().into_iter().for_each(|it| self.toast(Level::Warn, it))
            }
            Err(refusal) => {
                self.editor.console.say(Level::Error, refusal);
                self.toast(Level::Error, refusal);
            }
        }
        outcome.ok()
    }
}

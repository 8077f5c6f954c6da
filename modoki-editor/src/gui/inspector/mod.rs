//! The Inspector: the fields of what is selected, generated from their descriptions.

mod asset;
mod by_type;
mod change;
mod choosers;
mod color;
mod entities;
mod form;
mod instance;
mod labels;
mod layers;
mod lists;
mod number;
mod picker;
mod reading;
mod reference;
mod section;
mod settings;
mod text;
mod values;

use egui::{Align, DragAndDrop, Layout, ScrollArea, Ui};
use lucide_icons::Icon;
use modoki::__private::EmbeddedProject;
use modoki::ecs::{Guid, Record};

use self::asset::Asset;
use self::change::Gesture;
use self::form::{FormState, note};
use self::reading::Reading;
use self::settings::Settings;
use super::desk::{Desk, Dragged, Panel};
use super::entity_look::{entity_icon, entity_name};
use super::theme;
use super::widgets::{icon_button, icon_toggle, toolbar, with_icon};
use crate::editor::Editor;
use crate::refusal::Result;

#[derive(Default)]
pub(super) struct Inspector {
    /// It is what is selected, unless it is locked or something is under way.
    subject: Subject,
    is_locked: bool,
    /// The revision at which the subject was last compared with the selection.
    compared_at: Option<u64>,
    view: View,
    /// The revision at which a file was read.
    read_at: Option<u64>,
    tools: Tools,
}

#[derive(Clone, Default, PartialEq)]
enum Subject {
    #[default]
    Nothing,
    Entities(Vec<Guid>),
    File(String),
}

/// What has been read of the subject.
#[derive(Default)]
enum View {
    #[default]
    Nothing,
    Entities(Reading),
    Asset(Asset),
    Settings(Box<Result<Settings>>),
}

/// What lasts while the subject changes.
#[derive(Default)]
struct Tools {
    state: FormState,
    gesture: Gesture,
    /// A component's name and values.
    copied: Option<(&'static str, Record)>,
    /// The component to scroll to, once it is shown.
    just_added: Option<String>,
}

impl Subject {
    fn selected(editor: &Editor) -> Self {
        match (editor.selected_asset(), editor.selection()) {
            (Some(path), _) => Self::File(path.to_owned()),
            (None, []) => Self::Nothing,
            (None, guids) => Self::Entities(guids.to_vec()),
        }
    }
}

impl Panel for Inspector {
    fn title(&self) -> &str {
        "Inspector"
    }

    fn icon(&self) -> Option<char> {
        Some(Icon::SlidersHorizontal.unicode())
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        let is_dropped_on = DragAndDrop::has_payload_of_type::<Dragged>(ui.ctx())
            && ui.input(|input| input.pointer.any_released())
            && ui.rect_contains_pointer(ui.max_rect());
        if is_dropped_on && !self.is_locked {
            self.select_subject(desk);
        }
        self.follow_selection(ui, desk.editor);
        self.read(desk.editor);
        let revision = desk.editor.revision();
        let typed_in = self.tools.state.typing.as_ref().map(|(id, _)| *id);
        let was_left = typed_in.filter(|id| !ui.memory(|memory| memory.has_focus(*id)));

        ui.spacing_mut().item_spacing.y = 0.0;
        self.toolbar(ui, desk);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            match (&mut self.view, &self.subject) {
                (View::Entities(reading), _) => self.tools.entities(ui, desk, reading),
                (View::Asset(asset), Subject::File(path)) => {
                    self.tools.asset(ui, desk, path, asset)
                }
                (View::Settings(settings), _) => match &mut **settings {
                    Ok(settings) => self.tools.settings(ui, desk, settings),
                    Err(refusal) => note(ui, refusal.to_string(), theme::ERROR),
                },
                _ => {
                    ui.add_space(6.0);
                    note(
                        ui,
                        "Select an entity or an asset, to see and change it here.",
                        theme::FAINT,
                    );
                }
            }
            ui.add_space(12.0);
        });

        // A field that is no longer shown cannot end its own gesture.
        let state = &mut self.tools.state;
        state.typing.take_if(|(id, _)| Some(*id) == was_left);
        state.dragging.take_if(|_| !ui.input(|input| input.pointer.any_down()));
        if state.typing.is_none() && state.dragging.is_none() {
            self.tools.gesture.end();
        }
        if desk.editor.revision() != revision {
            ui.ctx().request_repaint();
        }
    }
}

impl Inspector {
    fn follow_selection(&mut self, ui: &Ui, editor: &Editor) {
        // A press elsewhere may be the start of a drag to one of its fields.
        let is_held =
            ui.input(|input| input.pointer.any_down()) && self.subject != Subject::Nothing;
        if self.is_locked || is_held || self.compared_at == Some(editor.revision()) {
            return;
        }
        let selected = Subject::selected(editor);
        if selected != self.subject {
            // What has been typed is for the old subject, whose field gets a frame to finish.
            if let Some((id, _)) = self.tools.state.typing {
                ui.memory_mut(|memory| memory.surrender_focus(id));
                return ui.ctx().request_repaint();
            }
            (self.subject, self.view, self.read_at) = (selected, View::Nothing, None);
            self.tools.state.pages.clear();
        }
        self.compared_at = Some(editor.revision());
    }

    /// Takes the selection back from the press that began a drag.
    fn select_subject(&self, desk: &mut Desk<'_>) {
        match &self.subject {
            same if *same == Subject::selected(desk.editor) => {}
            Subject::Nothing => {}
            Subject::Entities(guids) => desk.select(guids.iter().copied()),
            Subject::File(path) => desk.select_asset(path),
        }
    }

    fn read(&mut self, editor: &Editor) {
        let is_stale = self.read_at.replace(editor.revision()) != Some(editor.revision());
        match (&self.subject, &mut self.view) {
            (Subject::Entities(guids), View::Entities(reading)) => reading.follow(editor, guids),
            (Subject::Entities(guids), view) => {
                let mut reading = Reading::default();
                reading.follow(editor, guids);
                *view = View::Entities(reading);
            }
            (Subject::File(path), view) if is_stale && path == EmbeddedProject::CONFIG => {
                *view = View::Settings(Box::new(editor.settings().map(|it| Settings::of(&it))));
            }
            (Subject::File(path), view) if is_stale => {
                *view = View::Asset(Asset::read(editor, path))
            }
            _ => {}
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, desk: &Desk<'_>) {
        let world = desk.editor.world();
        let (title, guid) = match (&self.view, &self.subject) {
            (View::Entities(reading), _) => match reading.entities[..] {
                [(_, it)] => {
                    (with_icon(entity_icon(world, it), &entity_name(world, it)), world.guid(it))
                }
                ref all => (with_icon(Icon::Boxes, &format!("{} entities", all.len())), None),
            },
            (View::Asset(asset), Subject::File(path)) => {
                (with_icon(asset.icon(), path.rsplit('/').next().unwrap_or(path)), None)
            }
            (View::Settings(_), _) => (with_icon(Icon::Settings, "Project settings"), None),
            _ => return,
        };
        toolbar(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let icon = if self.is_locked { Icon::Lock } else { Icon::LockOpen };
                if icon_toggle(ui, icon, "Keep showing this, whatever is selected", self.is_locked)
                    .clicked()
                {
                    (self.is_locked, self.compared_at) = (!self.is_locked, None);
                    ui.ctx().request_repaint();
                }
                if let Some(guid) =
                    guid.filter(|_| icon_button(ui, Icon::Copy, "Copy the GUID").clicked())
                {
                    ui.ctx().copy_text(guid.to_string());
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add_space(4.0);
                    ui.add(egui::Label::new(title).truncate());
                });
            });
        });
    }
}

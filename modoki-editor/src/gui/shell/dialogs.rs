//! Questions that must be answered before anything else.

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Button, Context, Id, Key, Layout, Modal, RichText, ScrollArea, TextEdit, Ui};
use modoki::assets::EntryKind;

use super::projects::{ProjectDialog, leave_for};
use crate::command::{BuildOrder, Command, Keep};
use crate::editor::Editor;
use crate::gui::desk::Desk;
use crate::gui::{theme, widgets};
use crate::preferences::Preferences;

pub(crate) enum Dialog {
    /// This command would lose unsaved work.
    Unsaved(Command),
    Prompt(Prompt),
    /// Which scene to open, with what has been typed to find it.
    Scenes(String),
    Projects(ProjectDialog),
}

pub(crate) struct Prompt {
    title: String,
    text: String,
    make: Box<dyn Fn(&str) -> Command>,
    /// What waits for it to succeed.
    then: Option<Command>,
    refusal: Option<String>,
    is_new: bool,
}

impl Prompt {
    pub(crate) fn new(title: &str, text: String, make: impl Fn(&str) -> Command + 'static) -> Self {
        Self {
            title: title.to_owned(),
            text,
            make: Box::new(make),
            then: None,
            refusal: None,
            is_new: true,
        }
    }
}

impl Dialog {
    pub(crate) fn save_as(editor: &Editor, then: Option<Command>) -> Self {
        let is_first = editor.manifest().entries().iter().all(|it| it.kind() != EntryKind::Scene);
        let (assets, name) =
            (editor.assets_folder().to_owned(), if is_first { "main" } else { "level" });
        let prompt = Prompt::new("Save the scene as", format!("scenes/{name}"), move |typed| {
            let stem = typed.trim_end_matches(".json").trim_end_matches(".scene");
            Command::SaveAll { path: Some(format!("{assets}/{stem}.scene.json")) }
        });
        Self::Prompt(Prompt { then, ..prompt })
    }
}

pub(super) fn is_open(desk: &Desk<'_>) -> bool {
    let editor = &desk.editor;
    desk.shared.dialog.is_some()
        || !editor.recoverable().is_empty()
        || !editor.conflicts().is_empty()
}

pub(super) fn show(context: &Context, desk: &mut Desk<'_>, preferences: &Preferences) {
    if !is_open(desk) {
        return;
    }
    let mut dialog = desk.shared.dialog.take();
    let modal = Modal::new(Id::unique("dialog")).show(context, |ui| {
        ui.set_width(460.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        match &mut dialog {
            Some(Dialog::Unsaved(command)) => unsaved(ui, desk, command),
            Some(Dialog::Prompt(prompt)) => ask(ui, desk, prompt),
            Some(Dialog::Scenes(typed)) => choose_scene(ui, desk, typed),
            Some(Dialog::Projects(projects)) => {
                projects.show(ui, preferences).map(|project| leave_for(desk, project)).is_some()
            }
            None if desk.editor.conflicts().is_empty() => recover(ui, desk),
            None => settle(ui, desk),
        }
    });
    if modal.should_close() {
        desk.shared.next_project = None;
    } else if !modal.inner {
        desk.shared.dialog = desk.shared.dialog.take().or(dialog);
    }
}

/// A row of buttons at the right, the first of them the usual answer. Gives the one that is chosen.
pub(super) fn buttons<'a>(ui: &mut Ui, labels: &[&'a str]) -> Option<&'a str> {
    ui.add_space(4.0);
    let row = ui.allocate_ui_with_layout(
        [ui.available_width(), 26.0].into(),
        Layout::right_to_left(Align::Center),
        |ui| {
            let mut chosen = None;
            for (at, label) in labels.iter().enumerate() {
                let button = Button::new(*label).min_size([84.0, 26.0].into());
                if ui.add(if at == 0 { button.fill(theme::SELECTED) } else { button }).clicked() {
                    chosen = Some(*label);
                }
            }
            chosen
        },
    );
    row.inner
}

// Each of these says whether it has been answered.

fn unsaved(ui: &mut Ui, desk: &mut Desk<'_>, command: &Command) -> bool {
    ui.heading("Save the changes?");
    let titles = desk.editor.titles().collect::<Vec<_>>().join(" or ");
    ui.label(format!("There is work on {titles} that is in no file yet."));
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
    match buttons(ui, &["Save", "Don't save", "Cancel"]).or(is_entered.then_some("Save")) {
        None => return false,
        Some("Cancel") => ui.close(),
        Some("Save") => {
            desk.run(Command::Stop);
            if desk.editor.needs_path() {
                desk.shared.dialog = Some(Dialog::save_as(desk.editor, Some(command.clone())));
            } else if desk.run(Command::SaveAll { path: None }).is_some() {
                desk.run(command.clone());
            } else {
                ui.close();
            }
        }
        Some(_) => _ = desk.run(forced(command.clone())),
    }
    true
}

fn forced(mut command: Command) -> Command {
    if let Command::LoadScene { force, .. }
    | Command::NewScene { force, .. }
    | Command::ClosePrefab { force }
    | Command::Build(BuildOrder { force, .. })
    | Command::Exit { force } = &mut command
    {
        *force = true;
    }
    command
}

fn ask(ui: &mut Ui, desk: &mut Desk<'_>, prompt: &mut Prompt) -> bool {
    ui.heading(&prompt.title);
    let mut field = TextEdit::singleline(&mut prompt.text).desired_width(f32::INFINITY).show(ui);
    if !ui.is_sizing_pass() && std::mem::take(&mut prompt.is_new) {
        // The name is ready to be typed over, and its folder stays.
        let start = prompt.text.rfind('/').map_or(0, |at| prompt.text[..=at].chars().count());
        let name =
            CCursorRange::two(CCursor::new(start), CCursor::new(prompt.text.chars().count()));
        field.state.cursor.set_char_range(Some(name));
        field.state.store(ui.ctx(), field.response.id);
        field.response.request_focus();
    }
    let is_entered = field.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    prompt.refusal.iter().for_each(|refusal| _ = ui.colored_label(theme::ERROR, refusal));
    match buttons(ui, &["OK", "Cancel"]).or(is_entered.then_some("OK")) {
        None => return false,
        Some("Cancel") => ui.close(),
        Some(_) => match desk.editor.run((prompt.make)(prompt.text.trim())) {
            Ok(done) => {
                desk.report(Ok(done));
                prompt.then.take().map(|command| desk.run(command));
            }
            Err(refusal) => {
                (prompt.refusal, prompt.is_new) = (Some(refusal.message), true);
                return false;
            }
        },
    }
    true
}

fn choose_scene(ui: &mut Ui, desk: &mut Desk<'_>, typed: &mut String) -> bool {
    ui.heading("Open a scene");
    widgets::search(ui, typed, "Search scenes", f32::INFINITY).request_focus();
    let (manifest, part) = (desk.editor.manifest().clone(), typed.to_lowercase());
    let scenes =
        manifest.entries().iter().filter(|it| it.kind() == EntryKind::Scene).map(|it| it.path());
    let found: Vec<_> = scenes.filter(|path| path.to_lowercase().contains(&part)).collect();
    let mut chosen =
        found.first().copied().filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));
    ScrollArea::vertical().max_height(280.0).auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            for (at, path) in found.iter().enumerate() {
                if ui.selectable_label(at == 0, *path).clicked() {
                    chosen = Some(path);
                }
            }
        });
    });
    if found.is_empty() {
        ui.weak("No scene is found.");
    }
    let path = chosen.map(|path| format!("{}/{path}", desk.editor.assets_folder()));
    path.map(|path| desk.run(Command::LoadScene { path, force: false })).is_some()
}

fn recover(ui: &mut Ui, desk: &mut Desk<'_>) -> bool {
    ui.heading("Bring back unsaved work?");
    ui.label(format!(
        "The editor ended with unsaved work on {}.",
        desk.editor.recoverable().join(" and ")
    ));
    let answer = buttons(ui, &["Bring it back", "Discard it"]);
    answer.map(|answer| desk.run(Command::Recover { discard: answer == "Discard it" })).is_some()
}

fn settle(ui: &mut Ui, desk: &mut Desk<'_>) -> bool {
    ui.heading("The file has changed too");
    ui.label(
        "Both you and another program have changed these. All other changes of both are kept.",
    );
    ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
        for conflict in desk.editor.conflicts().iter().take(200) {
            let place = conflict.entity.as_ref().map_or("The scene", |entity| &entity.name);
            let [mine, theirs] = [&conflict.ours, &conflict.theirs]
                .map(|side| side.as_ref().map_or("removed".to_owned(), ToString::to_string));
            let text = format!("{place} {}: mine {mine}, the file's {theirs}", conflict.field);
            ui.add(egui::Label::new(RichText::new(text).monospace()).truncate());
        }
    });
    let keep = buttons(ui, &["Keep mine", "Take the file's"]);
    let keep = keep.map(|answer| if answer == "Keep mine" { Keep::Mine } else { Keep::Theirs });
    keep.map(|keep| desk.run(Command::ResolveConflict { keep })).is_some()
}

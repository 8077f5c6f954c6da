//! The menu bar, with the play controls in its middle.

use egui::{Align, Color32, Layout, MenuBar, Rect, RichText, Ui, UiBuilder, vec2};
use lucide_icons::Icon;
use modoki::frame::PlayState;

use super::projects::leave_for;
use crate::command::Command;
use crate::gui::action::Action;
use crate::gui::create_menu::create_menu;
use crate::gui::desk::{Cue, Desk, Panel};
use crate::gui::theme;
use crate::gui::widgets::icon_toggle;
use crate::preferences::Preferences;

/// It is tinted while the game runs, since changes are then forgotten.
pub(super) fn fill(desk: &Desk<'_>) -> Color32 {
    if desk.is_stopped() {
        theme::BACKDROP
    } else {
        theme::BACKDROP.lerp_to_gamma(theme::PLAYING, 0.22)
    }
}

/// Says whether the default layout was asked for.
pub(super) fn show(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    panels: &[Box<dyn Panel>],
    preferences: &Preferences,
) -> bool {
    use Action::*;
    let mut wants_reset = false;
    MenuBar::new().ui(ui, |ui| {
        let whole = ui.max_rect();
        ui.label(RichText::new("Modoki").color(theme::ACCENT).size(15.0));
        ui.add_space(6.0);
        ui.menu_button("File", |ui| {
            items(
                ui,
                desk,
                &[&[NewScene, NewScene2D, OpenScene], &[Save, SaveAs], &[NewProject, OpenProject]],
            );
            ui.menu_button("Recent projects", |ui| recent_projects(ui, desk, preferences));
            items(ui, desk, &[&[Settings], &[Quit]]);
        });
        ui.menu_button("Edit", |ui| {
            let groups: [&[Action]; 4] = [
                &[Undo, Redo],
                &[Cut, Copy, Paste],
                &[Duplicate, Delete, Rename, MakePrefab],
                &[SelectAll, Focus],
            ];
            items(ui, desk, &groups);
        });
        ui.menu_button("Create", |ui| create_menu(ui, desk, None));
        ui.menu_button("Run", |ui| items(ui, desk, &[&[Play, Pause, Step]]));
        ui.menu_button("Build", |ui| super::building::menu(ui, desk));
        ui.menu_button("Window", |ui| {
            for panel in
                panels.iter().filter(|panel| ui.button(panel.title()).clicked()).collect::<Vec<_>>()
            {
                desk.cue(Cue::Show(panel.title().to_owned().into()));
            }
            ui.separator();
            egui::gui_zoom::zoom_menu_buttons(ui);
            ui.separator();
            wants_reset = ui.button("Reset the layout").clicked();
        });

        let left = (whole.center().x - 48.0).max(ui.cursor().left());
        let middle = Rect::from_min_size([left, whole.top()].into(), vec2(100.0, theme::ROW));
        ui.scope_builder(UiBuilder::new().max_rect(middle), |ui| play_controls(ui, desk));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| document(ui, desk));
    });
    wants_reset
}

fn items(ui: &mut Ui, desk: &mut Desk<'_>, groups: &[&[Action]]) {
    ui.set_min_width(230.0);
    for (at, group) in groups.iter().enumerate() {
        if at > 0 {
            ui.separator();
        }
        group.iter().for_each(|action| action.menu_item(ui, desk));
    }
}

fn recent_projects(ui: &mut Ui, desk: &mut Desk<'_>, preferences: &Preferences) {
    let others: Vec<_> =
        preferences.recent_projects().filter(|it| *it != desk.editor.root()).collect();
    if others.is_empty() {
        ui.weak("No others yet");
    }
    for project in others {
        if ui.button(project.to_string_lossy()).clicked() {
            leave_for(desk, project.clone());
        }
    }
}

fn play_controls(ui: &mut Ui, desk: &mut Desk<'_>) {
    let (state, is_stopped) = (desk.editor.play_state(), desk.is_stopped());
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.visuals_mut().widgets.inactive.fg_stroke.color = theme::PLAYING;
    for (action, icon, is_on) in [
        (Action::Play, if is_stopped { Icon::Play } else { Icon::Square }, !is_stopped),
        (Action::Pause, Icon::Pause, state == PlayState::Paused),
        (Action::Step, Icon::StepForward, false),
    ] {
        let label = format!("{} ({})", action.label(desk), action.shortcut(ui.ctx()));
        if ui
            .add_enabled_ui(action.is_possible(desk), |ui| icon_toggle(ui, icon, &label, is_on))
            .inner
            .clicked()
        {
            action.run(ui.ctx(), desk);
        }
    }
}

/// From the right: the name of what is open, and the way back from a prefab.
fn document(ui: &mut Ui, desk: &mut Desk<'_>) {
    let titles = desk.editor.titles().collect::<Vec<_>>().join("  ›  ");
    let text = match desk.editor.is_unsaved() {
        true => RichText::new(format!("{titles}  •  unsaved")).color(theme::ACCENT),
        false => RichText::new(titles).color(theme::FAINT),
    };
    ui.add(egui::Label::new(text).truncate());
    if desk.editor.titles().count() > 1
        && icon_toggle(ui, Icon::ArrowLeft, "Leave the prefab", false).clicked()
    {
        desk.run(Command::ClosePrefab { force: false });
    }
}

//! The strips above the scene view, and the keys that do the same.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{
    Button, DragValue, Frame, Grid, Key, Label, Margin, Modifiers, PopupCloseBehavior, RichText,
    ScrollArea, Ui,
};
use lucide_icons::Icon;

use crate::command::Command;
use crate::gui::action::Action;
use crate::gui::desk::Desk;
use crate::gui::theme;
use crate::gui::widgets::{icon_button, icon_toggle, toolbar, with_icon};
use crate::scene_view::{GizmoMode, GizmoSpace, SceneView, Steps, ViewMode};

/// With `has_keys`, each button also answers to the key in its label.
pub(super) fn show(ui: &mut Ui, desk: &mut Desk<'_>, has_keys: bool) {
    toolbar(ui, |ui| {
        let bar = egui::scroll_area::ScrollBarVisibility::AlwaysHidden;
        ui.style_mut().always_scroll_the_only_direction = true;
        ScrollArea::horizontal().scroll_bar_visibility(bar).show(ui, |ui| {
            switches(ui, &mut desk.editor.view, has_keys);
            if icon_button(ui, Icon::Focus, "Frame the selection (F)").clicked() {
                Action::Focus.run(ui.ctx(), desk);
            }
        });
    });
    if desk.editor.prefab_root().is_some() {
        ui.add_space(-ui.spacing().item_spacing.y);
        prefab_strip(ui, desk);
    }
}

fn switches(ui: &mut Ui, view: &mut SceneView, has_keys: bool) {
    let is_pressed =
        |ui: &Ui, key| has_keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let toggle = |ui: &mut Ui, icon, label: &str, key: Key, is_on| {
        icon_toggle(ui, icon, &format!("{label} ({})", key.name()), is_on).clicked()
            | is_pressed(ui, key)
    };
    for (mode, label, hint, key) in [
        (ViewMode::Space, "3D", "Show the 3D scene (3)", Key::Num3),
        (ViewMode::Plane, "2D", "Show the 2D scene and the UI (2)", Key::Num2),
    ] {
        if ui.add(Button::selectable(view.mode == mode, label)).on_hover_text(hint).clicked()
            | is_pressed(ui, key)
        {
            view.mode = mode;
        }
    }
    ui.separator();
    for (mode, icon, label, key) in [
        (GizmoMode::Translate, Icon::Move, "Move", Key::W),
        (GizmoMode::Rotate, Icon::RotateCw, "Rotate", Key::E),
        (GizmoMode::Scale, Icon::Scaling, "Scale", Key::R),
    ] {
        if toggle(ui, icon, label, key, view.gizmo == mode) {
            view.gizmo = mode;
        }
    }
    ui.separator();
    let switch = |ui: &mut Ui, (icon, name), hint: &str, key| {
        let button =
            Button::selectable(false, with_icon(icon, name)).min_size([72.0, theme::ROW].into());
        ui.add(button).on_hover_text(hint).clicked() | is_pressed(ui, key)
    };
    let is_local = view.space == GizmoSpace::Local;
    let face = if is_local { (Icon::Box, "Local") } else { (Icon::Globe, "World") };
    if switch(ui, face, "Whose axes the handles follow (X)", Key::X) {
        view.space = if is_local { GizmoSpace::World } else { GizmoSpace::Local };
    }
    let face =
        if view.pivots_at_center { (Icon::CircleDot, "Centre") } else { (Icon::Locate, "Pivot") };
    view.pivots_at_center ^= switch(
        ui,
        face,
        "Whether the handles are on the last selected entity, or amid all (Z)",
        Key::Z,
    );
    ui.separator();
    view.snaps ^=
        icon_toggle(ui, Icon::Magnet, "Snap (or hold Shift or Ctrl while dragging)", view.snaps)
            .clicked();
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let menu =
        MenuButton::from_button(Button::selectable(false, Icon::ChevronDown.unicode().to_string()))
            .config(config);
    menu.ui(ui, |ui| steps(ui, &mut view.steps))
        .0
        .on_hover_text("Snapping steps")
        .accessible_name("Snapping steps");
    ui.separator();
    view.shows_grid ^= toggle(ui, Icon::Grid3x3, "Grid", Key::G, view.shows_grid);
    view.shows_colliders ^=
        toggle(ui, Icon::SquareDashed, "All colliders", Key::C, view.shows_colliders);
}

fn steps(ui: &mut Ui, steps: &mut Steps) {
    let Steps { units, pixels, degrees, scale } = steps;
    Grid::new("steps").show(ui, |ui| {
        for (label, value, suffix, speed) in [
            ("Move in 3D", units, "", 0.01),
            ("Move in 2D", pixels, " px", 0.25),
            ("Rotate", degrees, "°", 0.25),
            ("Scale", scale, "", 0.01),
        ] {
            let label = ui.label(label);
            ui.add(DragValue::new(value).range(0.001..=10_000.0).speed(speed).suffix(suffix))
                .labelled_by(label.id);
            ui.end_row();
        }
    });
}

fn prefab_strip(ui: &mut Ui, desk: &mut Desk<'_>) {
    let titles: Vec<_> = desk.editor.titles().map(str::to_owned).collect();
    Frame::new().fill(theme::SELECTED).inner_margin(Margin::symmetric(6, 3)).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.horizontal(|ui| {
            if let [.., behind, _] = &titles[..] {
                let back = Button::new(with_icon(Icon::ChevronLeft, &format!("Back to {behind}")))
                    .truncate();
                if ui.add(back).clicked() {
                    desk.run(Command::ClosePrefab { force: false });
                }
            }
            let text = format!(
                "Editing the prefab {}. Saving changes every instance.",
                titles.last().map_or("", |it| it)
            );
            ui.add(
                Label::new(
                    RichText::new(with_icon(Icon::Package, &text)).color(egui::Color32::WHITE),
                )
                .truncate(),
            );
        });
    });
}

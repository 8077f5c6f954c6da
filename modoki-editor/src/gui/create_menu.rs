//! The menu of what can be added to a scene.

use egui::{Button, Ui};
use modoki::ecs::{Guid, Record, Value};
use modoki::glam::{DVec2, DVec3};
use modoki::paint::Views2D;

use super::desk::Desk;
use crate::command::{Command, Spec};
use crate::editor::Editor;
use crate::scene_view::ViewMode;
use crate::setup::Template;

/// What has no `parent` appears where the scene view looks.
pub(crate) fn create_menu(ui: &mut Ui, desk: &mut Desk<'_>, parent: Option<Guid>) {
    let (templates, mut chosen) = (desk.editor.templates(), None);
    let mut menus: Vec<&str> = Vec::new();
    for template in templates {
        if !menus.contains(&&*template.menu) {
            menus.push(&template.menu);
        }
    }
    let is_stopped = desk.is_stopped();
    let mut list = |ui: &mut Ui, menu: &str| {
        for template in templates.iter().filter(|it| it.menu == menu) {
            if ui.add_enabled(is_stopped, Button::new(&template.name)).clicked() {
                chosen = Some(template.clone());
            }
        }
    };
    for menu in menus {
        match menu {
            "" => list(ui, menu),
            _ => _ = ui.menu_button(menu, |ui| list(ui, menu)),
        }
    }
    if let Some(template) = chosen {
        let mode = mode_of(&template).unwrap_or(desk.editor.view.mode);
        let is_root = parent.is_none() && desk.editor.prefab_root().is_none();
        let traits = is_root.then(|| placement(desk.editor, &template, mode)).flatten();
        let spec = Spec { kind: template.kind, name: None, traits: traits.unwrap_or_default() };
        if desk.run(Command::CreateEntity { spec, parent_guid: parent.map(Into::into) }).is_some() {
            desk.editor.view.mode = mode;
        }
        ui.close();
    }
}

/// The view that shows it, if its components tell.
fn mode_of(template: &Template) -> Option<ViewMode> {
    template.components.iter().find_map(|(name, _)| match name {
        _ if name.ends_with("2D") || name == "RenderableUI" => Some(ViewMode::Plane),
        _ if name.contains("3D") || matches!(name, "Light" | "Camera") => Some(ViewMode::Space),
        _ => None,
    })
}

fn placement(editor: &Editor, template: &Template, mode: ViewMode) -> Option<Record> {
    let own = template.components.get("Transform")?;
    let centre = match mode {
        ViewMode::Space => (DVec3::from(editor.view.orbit.target) * 2.0).round() / 2.0,
        ViewMode::Plane => {
            let viewport = editor.shown().viewport();
            let middle = DVec2::new(viewport.width, viewport.height) / 2.0
                + DVec2::from(editor.view.plane.offset);
            editor
                .world()
                .resource::<Views2D>()?
                .window()
                .screen_to_world(middle)
                .round()
                .extend(0.0)
        }
    };
    let moved = ["x", "y", "z"].into_iter().zip(centre.to_array());
    let fields =
        moved.map(|(axis, by)| (axis, own.get(axis).and_then(Value::as_f64).unwrap_or(0.0) + by));
    Some(Record::from_iter([("Transform", fields.collect::<Record>())]))
}

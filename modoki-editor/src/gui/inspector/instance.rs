//! What the Inspector says of an entity that comes from a prefab.

use egui::{Button, Id, Popup, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use modoki::ecs::Guid;

use super::change::Settling;
use super::form::{MARGIN, padded};
use super::labels;
use super::reading::Reading;
use super::reference::asset_name;
use crate::command::Command;
use crate::gui::desk::{Cue, Desk};
use crate::gui::entity_look::asset_path;
use crate::gui::strips::{cut_left, cut_right, paint_icon, paint_line, small_button};
use crate::gui::theme::{self, ROW};

/// Some members, and the component and the field of theirs that are meant, if not all.
type Overrides<'a> = (Vec<Guid>, Option<&'a str>, Option<&'a str>);

/// As one undo entry. It stops at the first refusal.
pub(super) fn settle<'a>(
    desk: &mut Desk<'_>,
    how: Settling,
    all: impl IntoIterator<Item = Overrides<'a>>,
) {
    let gesture = desk.new_gesture();
    for (members, component, field) in all {
        for member in members {
            let (guid, component, field) =
                (member.into(), component.map(Into::into), field.map(Into::into));
            let command = match how {
                Settling::Revert => Command::RevertOverrides { guid, component, field },
                Settling::Apply => Command::ApplyOverrides { guid, component, field },
            };
            if desk.run_in(gesture, command).is_none() {
                return;
            }
        }
    }
}

/// The prefab, and what can be done with whole instances of it.
pub(super) fn bar(ui: &mut Ui, desk: &mut Desk<'_>, reading: &Reading) {
    let mut instances: Vec<_> = reading.authored.iter().filter_map(|(_, it)| it.instance).collect();
    if instances.len() < reading.entities.len() {
        return;
    }
    instances.sort();
    instances.dedup();
    let prefab = instances[0].1.filter(|_| instances.iter().all(|it| it.1 == instances[0].1));
    let path = prefab.and_then(|it| asset_path(desk.editor, it));
    let (name, color) = match prefab.and_then(|it| desk.editor.manifest().get(it)) {
        Some(entry) => (asset_name(entry), theme::PREFAB),
        None if prefab.is_none() && instances.len() > 1 => {
            ("Several prefabs".to_owned(), theme::FAINT)
        }
        None => ("Missing prefab".to_owned(), theme::ERROR),
    };

    let (id, whole) = ui.allocate_space(vec2(ui.available_width(), ROW + 4.0));
    let mut rect = whole.shrink2(vec2(MARGIN, 3.0));
    let mut buttons = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    if !desk.is_stopped() {
        buttons.disable();
    }
    let overrides = buttons.place(cut_right(&mut rect, 80.0), Button::new("Overrides"));
    Popup::menu(&overrides).show(|ui| {
        let roots = || [(instances.iter().map(|(root, _)| *root).collect(), None, None)];
        let hint = "In the whole instance. Its root keeps its name and its Transform.";
        for (how, label) in
            [(Settling::Revert, "Revert all"), (Settling::Apply, "Apply all to prefab")]
        {
            if ui.button(label).on_hover_text(hint).clicked() {
                settle(desk, how, roots());
            }
        }
    });
    cut_right(&mut rect, 4.0);
    if let Some(path) = path.clone()
        && buttons.place(cut_right(&mut rect, 50.0), Button::new("Open")).clicked()
    {
        desk.run(Command::OpenPrefab { path });
    }
    paint_icon(ui, cut_left(&mut rect, 16.0), Icon::Package, color);
    cut_left(&mut rect, 8.0);
    paint_line(ui, rect, &name, color);
    let link = ui.interact(rect, id, Sense::CLICK);
    link.widget_info(|| WidgetInfo::labeled(Role::Link, true, &name));
    if let Some(path) =
        path.filter(|path| link.on_hover_text(format!("Show {path} in Assets")).clicked())
    {
        desk.cue(Cue::RevealAsset(path));
    }
}

/// The components and the children that the prefab has, and the scene has taken off.
pub(super) fn removals(ui: &mut Ui, desk: &mut Desk<'_>, reading: &Reading) {
    let [(guid, authored)] = &reading.authored[..] else { return };
    let components =
        authored.removed_components.iter().map(|it| (labels::of_component(it), *guid, Some(&**it)));
    let children =
        authored.removed_children.iter().map(|(child, name)| (name.clone(), *child, None));
    let all: Vec<_> = components.chain(children).collect();
    if all.is_empty() || reading.entities.len() > 1 || !desk.is_stopped() {
        return;
    }
    ui.add_space(6.0);
    padded(ui, |ui| ui.weak("Removed from this instance"));
    for (name, member, component) in all {
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), ROW));
        ui.painter().rect_filled(whole.with_max_x(whole.left() + 2.5), 0.0, theme::PREFAB);
        let mut rect = whole.shrink2(vec2(MARGIN, 0.0));
        for (how, icon, label) in [
            (Settling::Apply, Icon::Package, format!("Remove {name} from the prefab too")),
            (Settling::Revert, Icon::Undo2, format!("Bring back {name}")),
        ] {
            let id = Id::unique(("removal", member, &label));
            if small_button(ui, cut_right(&mut rect, 22.0), id, icon, &label).clicked() {
                settle(desk, how, [(vec![member], component, None)]);
            }
        }
        let icon = if component.is_some() { Icon::Puzzle } else { Icon::ListTree };
        paint_icon(ui, cut_left(&mut rect, 16.0), icon, theme::FAINT);
        cut_left(&mut rect, 8.0);
        let width = paint_line(ui, rect, &name, theme::PREFAB).size().x;
        ui.painter().hline(
            rect.left()..=rect.left() + width,
            rect.center().y,
            (1.0_f32, theme::PREFAB),
        );
    }
}

//! One row: how it looks, and what the mouse does to it.

use egui::{Key, Rect, Response, Role, Sense, StrokeKind, TextEdit, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use modoki::ecs::{Entity, Guid, Record};
use modoki::scene::PrefabInstance;

use super::rows::{Item, Row};
use super::{Hierarchy, Renaming, Sheet, folders};
use crate::command::{Command, Op};
use crate::editor::Origin;
use crate::gui::Desk;
use crate::gui::entity_look::{entity_icon, entity_name, is_instance_root, prefab_path};
use crate::gui::strips::{cut_left, cut_right, paint_icon, paint_line, select_all, small_button};
use crate::gui::theme;
use crate::which::entity_of;

/// How long a row that another panel points at is outlined, in seconds.
const POINTING: f64 = 1.5;

impl Hierarchy {
    pub(super) fn row(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        sheet: &Sheet,
        at: usize,
        row: &Row,
    ) {
        let world = desk.editor.world();
        let entity = row.item.guid().and_then(|guid| entity_of(world, guid));
        let (name, is_selected) = match (&row.item, entity) {
            (Item::Entity(guid), Some(it)) => {
                (entity_name(world, it), self.selected.contains(guid))
            }
            (Item::Folder(path), _) => {
                (folders::split(path).1.to_owned(), self.cursor.as_ref() == Some(&row.item))
            }
            // The game has despawned it since the list was made.
            (Item::Entity(_), None) => return,
        };
        let (whole, id) = (sheet.row(at), ui.scope_id().with(&row.item));
        let response = ui.interact(whole, id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_selected, &name));
        if response.drag_started_by(egui::PointerButton::Primary) {
            self.start_drag(ui, desk, sheet);
        }
        if is_selected || is_under_pointer(&response) {
            let fill = if is_selected { theme::SELECTED } else { theme::RAISED };
            ui.painter().rect_filled(whole, 0.0, fill);
        }
        self.outline_if_pointed_at(ui, whole, &row.item);

        let mut rect = whole;
        cut_left(&mut rect, sheet.indent(row.depth));
        let arrow = cut_left(&mut rect, 16.0);
        if let Some(is_open) = row.is_open {
            let (icon, verb) = match is_open {
                true => (Icon::ChevronDown, "Fold"),
                false => (Icon::ChevronRight, "Unfold"),
            };
            if small_button(ui, arrow, id.with("fold"), icon, &format!("{verb} {name}")).clicked() {
                match ui.input(|input| input.modifiers.alt) {
                    true => self.rows.set_all_open(world, row.item.clone(), !is_open),
                    false => self.rows.set_open(row.item.clone(), !is_open),
                }
            }
        }

        let is_of_prefab = entity.is_some_and(|it| world.has::<PrefabInstance>(it));
        let mut color = if is_of_prefab { theme::PREFAB } else { theme::TEXT };
        if entity.is_some_and(|it| !world.is_active(it)) {
            color = color.gamma_multiply(0.45);
        }
        let (icon, icon_color) = match entity {
            Some(entity) => (entity_icon(world, entity), color.gamma_multiply(0.8)),
            None if row.is_open == Some(true) => (Icon::FolderOpen, theme::ACCENT),
            None => (Icon::Folder, theme::ACCENT),
        };
        paint_icon(ui, cut_left(&mut rect, 18.0), icon, icon_color);
        cut_left(&mut rect, 3.0);
        // The scroll bar floats over this.
        cut_right(&mut rect, 8.0);

        if self.renaming.as_ref().is_some_and(|it| it.item == row.item) {
            return self.rename_in(ui, desk, rect);
        }
        let parent = entity.and_then(|it| world.parent(it)).filter(|_| self.rows.is_searching());
        let parent = parent.map(|it| format!("in {}", entity_name(world, it)));
        if let (Some(guid), Some(entity)) = (row.item.guid(), entity) {
            self.badges(ui, desk, &mut rect, &response, (guid, entity), &name);
        }
        let painted = paint_line(ui, rect, &name, color);
        cut_left(&mut rect, painted.size().x + 8.0);
        if let Some(parent) = parent.filter(|_| rect.width() > 30.0) {
            paint_line(ui, rect, &parent, theme::FAINT);
        }
        let response = if painted.elided { response.on_hover_text(&name) } else { response };
        self.answer(ui, desk, &response, row);
    }

    fn badges(
        &mut self,
        ui: &Ui,
        desk: &mut Desk<'_>,
        rect: &mut Rect,
        row: &Response,
        (guid, entity): (Guid, Entity),
        name: &str,
    ) {
        let world = desk.editor.world();
        let (eye, is_on) = (cut_right(rect, 20.0), world.hierarchy().is_active_self(entity));
        let mut command = None;
        if is_instance_root(world, entity) {
            let (place, id) = (cut_right(rect, 20.0), row.id.with("prefab"));
            match prefab_path(desk.editor, entity) {
                Some(path) => {
                    let label = format!("Open {}", folders::split(&path).1);
                    let is_clicked = small_button(ui, place, id, Icon::Package, &label).clicked();
                    command = is_clicked.then_some(Command::OpenPrefab { path });
                }
                None => {
                    _ = small_button(ui, place, id, Icon::TriangleAlert, "Its prefab is missing")
                }
            }
        }
        if !desk.is_stopped() && desk.editor.origin(guid) == Origin::Code {
            let (place, id) = (cut_right(rect, 20.0), row.id.with("code"));
            paint_icon(ui, place, Icon::Zap, theme::PLAYING.gamma_multiply(0.7));
            ui.interact(place, id, Sense::hover()).on_hover_text("The game has spawned it");
        }
        if is_under_pointer(row) || !is_on {
            let (icon, verb) = if is_on { (Icon::Eye, "off") } else { (Icon::EyeOff, "on") };
            let label = format!("Switch {verb} {name}");
            if small_button(ui, eye, row.id.with("active"), icon, &label).clicked() {
                let fields = Record::from_iter([("isActive", !is_on)]);
                let set = |it| Op::set(it, "EntityAttributes", fields.clone());
                desk.edit(self.meant_by(desk, guid).into_iter().map(set).collect(), None);
            }
        }
        command.into_iter().for_each(|command| _ = desk.run(command));
    }

    /// It selects on release, so that a drag leaves the Inspector as it is.
    fn answer(&mut self, ui: &Ui, desk: &mut Desk<'_>, response: &Response, row: &Row) {
        let modifiers = ui.input(|input| input.modifiers);
        if response.double_clicked()
            && modifiers.is_none()
            && self.cursor.as_ref() == Some(&row.item)
        {
            match row.item {
                Item::Entity(guid) => {
                    _ = desk.run(Command::FocusEntity { guid: Some(guid.into()) })
                }
                Item::Folder(_) => self.rows.set_open(row.item.clone(), row.is_open != Some(true)),
            }
        } else if response.clicked() {
            self.pick(desk, row.item.clone(), modifiers);
        }
        let is_selected = row.item.guid().is_some_and(|guid| self.selected.contains(&guid));
        if response.secondary_clicked() && !is_selected {
            self.pick(desk, row.item.clone(), egui::Modifiers::NONE);
        }
        response.context_menu(|ui| match &row.item {
            Item::Entity(guid) => self.entity_menu(ui, desk, *guid),
            Item::Folder(path) => self.folder_menu(ui, desk, path),
        });
    }

    fn outline_if_pointed_at(&self, ui: &Ui, rect: Rect, item: &Item) {
        let Some((_, since)) = self.pointed_at.filter(|(guid, _)| item.guid() == Some(*guid))
        else {
            return;
        };
        let left = 1.0 - (ui.input(|input| input.time) - since) / POINTING;
        if left > 0.0 {
            let color = theme::ACCENT.gamma_multiply((left as f32 * 2.0).min(1.0));
            ui.painter().rect_stroke(rect, 3.0, (1.5_f32, color), StrokeKind::Inside);
            ui.ctx().request_repaint();
        }
    }

    fn rename_in(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, rect: Rect) {
        let Some(renaming) = &mut self.renaming else { return };
        let id = ui.scope_id().with("new name");
        // The click that has asked for it would take the focus away again.
        let is_new = renaming.is_new;
        renaming.is_new &= ui.input(|input| input.pointer.any_click());
        if is_new {
            ui.ctx().request_repaint();
            ui.memory_mut(|memory| memory.request_focus(id));
            select_all(ui, id, &renaming.text);
        }
        let field = TextEdit::singleline(&mut renaming.text).id(id).desired_width(rect.width());
        ui.place(rect.shrink2(vec2(0.0, 1.0)), field).accessible_name("New name");
        if !is_new && !ui.memory(|memory| memory.has_focus(id)) {
            match ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape)) {
                true => self.renaming = None,
                false => self.finish_renaming(desk),
            }
        }
    }

    pub(super) fn finish_renaming(&mut self, desk: &mut Desk<'_>) {
        let Some(Renaming { item, text, .. }) = self.renaming.take() else { return };
        let (world, name) = (desk.editor.world(), text.trim());
        match item {
            _ if folders::steps(name).is_empty() => {}
            Item::Folder(path) => {
                self.move_folder(desk, &path, &folders::join(folders::split(&path).0, name));
            }
            Item::Entity(guid) => {
                if entity_of(world, guid).is_some_and(|it| world.name(it) != Some(&text)) {
                    let fields = Record::from_iter([("name", name)]);
                    desk.edit(vec![Op::set(guid, "EntityAttributes", fields)], None);
                }
            }
        }
    }
}

fn is_under_pointer(row: &Response) -> bool {
    row.ctx.dragged_id().is_none() && row.contains_pointer()
}

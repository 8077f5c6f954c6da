//! One folder or asset in the grid.

use egui::text::{CCursorRange, LayoutJob};
use egui::{
    Align, Align2, Color32, FontId, Key, PointerButton, Pos2, Rect, Response, Role, Sense,
    TextEdit, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;
use modoki::ecs::Guid;

use super::AssetsPanel;
use super::catalog::Item;
use super::deeds::{Deed, Marking};
use super::look::{look_of, title_of};
use super::thumbnails::Thumbnail;
use crate::gui::desk::Desk;
use crate::gui::theme;

const NAME_FONT: FontId = FontId::proportional(11.5);

/// A name that is being typed.
pub(super) struct Renaming {
    path: String,
    /// `None` until its field has been shown.
    stem: Option<String>,
}

impl Renaming {
    pub(super) fn of(path: String) -> Self {
        Self { path, stem: None }
    }
}

impl AssetsPanel {
    pub(super) fn tile(
        &mut self,
        ui: &mut Ui,
        desk: &Desk<'_>,
        cell: Rect,
        item: &Item,
    ) -> Response {
        // Sprites can share a name.
        let id = self.grid.id(&item.path).with(item.asset.map(|(guid, _)| guid));
        let (rect, is_marked) = (cell.shrink(2.0), self.marked.contains(&item.path));
        let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_marked, item.name()));

        let is_unfolded = item.asset.is_some_and(|(guid, _)| self.filter.unfolded.contains(&guid));
        if item.is_sprite() || is_unfolded && !item.sprites.is_empty() {
            ui.painter().rect_filled(cell.shrink2(vec2(0.0, 2.0)), 0, theme::RAISED);
        }
        if is_marked || response.hovered() {
            ui.painter().rect_filled(
                rect,
                4,
                if is_marked { theme::SELECTED } else { theme::LINE },
            );
        }
        let side = Vec2::splat(self.grid.side.round());
        let frame = Align2::CENTER_TOP.anchor_size(rect.center_top() + vec2(0.0, 4.0), side);
        let fault = self.picture(ui, frame, item);
        if let Some((texture, _)) = item.asset.filter(|_| !item.sprites.is_empty()) {
            self.sprites_arrow(ui, frame, item, texture);
        }
        let below = rect.with_min_y(frame.bottom() + 3.0);
        if !self.rename_field(ui, below, item) {
            let is_open = desk.editor.path() == Some(&item.path);
            let color = if is_open { theme::ACCENT } else { theme::TEXT };
            let stem = item.stem_and_ending().0.to_owned();
            let mut job = LayoutJob::simple(stem, NAME_FONT, color, below.width() - 4.0);
            (job.wrap.max_rows, job.halign) = (2, Align::Center);
            ui.painter().galley(below.center_top(), ui.painter().layout_job(job), color);
        }

        // Only a click selects, so that a drag can end on a field of what is selected now.
        let held = ui.input(|input| input.modifiers);
        if response.double_clicked() && held.is_none() {
            self.deeds.push(Deed::Open(item.path.clone()));
        } else if response.clicked() {
            self.deeds.push(Deed::Mark(item.path.clone(), Marking::with(held)));
        } else if response.secondary_clicked() && !is_marked {
            self.mark_only(Some(&item.path));
        } else if response.drag_started_by(PointerButton::Primary) {
            response.dnd_set_drag_payload(item.dragged());
        }
        if item.asset.is_none() {
            self.take_drops(ui, &response, &item.path);
        }
        response.context_menu(|ui| self.item_menu(ui, desk, item));
        if self.dialog.is_some() || self.renaming.is_some() {
            return response;
        }
        response.on_hover_ui(|ui| {
            ui.strong(item.name());
            let kind = item.kind().map_or("folder", |kind| kind.name());
            ui.weak(format!("{} in {}", title_of(kind), item.folder()));
            fault.into_iter().for_each(|fault| _ = ui.colored_label(theme::ERROR, fault));
        })
    }

    /// Returns why the asset cannot be shown.
    fn picture(&mut self, ui: &Ui, frame: Rect, item: &Item) -> Option<String> {
        let ((icon, color), painter) = (look_of(item.kind()), ui.painter());
        let badge = |icon: Icon, color| {
            let center = frame.left_bottom() + vec2(6.0, -7.0);
            painter.circle_filled(center, 9.0, theme::BACKDROP);
            let font = FontId::proportional(11.0);
            painter.text(center, Align2::CENTER_CENTER, icon.unicode(), font, color);
        };
        let thumbnail = item.asset.and_then(|(guid, kind)| self.thumbnails.get(guid, kind));
        if let Some(Thumbnail::Picture(texture)) = thumbnail {
            let size = texture.size_vec2() * frame.width() / texture.size_vec2().max_elem();
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            painter.rect_filled(frame, 0, theme::SUNKEN);
            let place = Rect::from_center_size(frame.center(), size.max(Vec2::splat(1.0)));
            painter.image(texture.id(), place, whole, Color32::WHITE);
            badge(icon, color);
            return None;
        }
        let font = FontId::proportional((frame.width() * 0.15).round() * 4.0);
        painter.text(frame.center(), Align2::CENTER_CENTER, icon.unicode(), font, color);
        let Some(Thumbnail::Broken(fault)) = thumbnail else { return None };
        badge(Icon::TriangleAlert, theme::ERROR);
        Some(fault.clone())
    }

    fn sprites_arrow(&mut self, ui: &Ui, frame: Rect, item: &Item, texture: Guid) {
        let place = Rect::from_center_size(frame.right_center(), Vec2::splat(18.0));
        let arrow = ui.interact(place, self.grid.id(&item.path).with("sprites"), Sense::CLICK);
        let (icon, verb) = match self.filter.unfolded.contains(&texture) {
            true => (Icon::ChevronLeft, "Hide"),
            false => (Icon::ChevronRight, "Show"),
        };
        let label = format!("{verb} the {} sprites of {}", item.sprites.len(), item.name());
        arrow.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        let fill = if arrow.hovered() { Color32::WHITE } else { theme::FAINT };
        ui.painter().circle_filled(place.center(), 8.0, fill);
        let font = FontId::proportional(13.0);
        ui.painter().text(
            place.center(),
            Align2::CENTER_CENTER,
            icon.unicode(),
            font,
            theme::BACKDROP,
        );
        if arrow.on_hover_text(label).clicked() {
            self.deeds.push(Deed::ToggleSprites(texture));
        }
    }

    /// Says whether this is the item that is being renamed.
    fn rename_field(&mut self, ui: &mut Ui, place: Rect, item: &Item) -> bool {
        let Some(renaming) = self.renaming.as_mut().filter(|it| it.path == item.path) else {
            return false;
        };
        let (id, is_new) = (self.grid.id(&item.path).with("name"), renaming.stem.is_none());
        let stem = renaming.stem.get_or_insert_with(|| item.stem_and_ending().0.to_owned());
        if is_new {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::select_all_str(stem)));
            TextEdit::store_state(ui.ctx(), id, state);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let edit = TextEdit::singleline(stem).id(id).font(NAME_FONT);
        let field =
            ui.place(place.with_max_y(place.top() + 19.0), edit).accessible_name("New name");
        if is_new {
            // The click that began the renaming counts as one outside the field.
            field.request_focus();
        } else if !field.has_focus() {
            if !ui.input(|input| input.key_pressed(Key::Escape)) {
                self.deeds.push(Deed::Rename(item.path.clone(), stem.clone()));
            }
            self.renaming = None;
        }
        true
    }
}

//! The grid of tiles. Only the rows in view are laid out.

use std::ops::RangeInclusive;
use std::rc::Rc;

use egui::{DragAndDrop, Id, Rect, ScrollArea, Sense, Ui, Vec2, vec2};

use super::AssetsPanel;
use super::deeds::Deed;
use crate::gui::desk::{Desk, Dragged};
use crate::gui::rows::paint_hint;

pub(super) const TILE_SIDES: RangeInclusive<f32> = 40.0..=128.0;
/// What a tile has beside its picture: margins, and two lines of text.
const AROUND: Vec2 = vec2(22.0, 40.0);
const MARGIN: f32 = 4.0;

pub(super) struct Grid {
    /// Of a tile's picture, in points.
    pub(super) side: f32,
    pub(super) columns: usize,
    row_height: f32,
    offset: f32,
    seeks_cursor: bool,
}

impl Default for Grid {
    fn default() -> Self {
        Self { side: 64.0, columns: 1, row_height: 1.0, offset: 0.0, seeks_cursor: false }
    }
}

impl Grid {
    pub(super) fn scroll_to_top(&mut self) {
        self.offset = 0.0;
    }

    pub(super) fn scroll_to_cursor(&mut self) {
        self.seeks_cursor = true;
    }

    /// It follows the path and not the place, so a drag or a menu survives scrolling.
    pub(super) fn id(&self, path: &str) -> Id {
        Id::unique(("asset", path))
    }
}

impl AssetsPanel {
    pub(super) fn grid(&mut self, ui: &mut Ui, desk: &Desk<'_>) {
        let (catalog, listed) = (Rc::clone(&self.catalog), Rc::clone(&self.listed));
        let (room, here) = (ui.available_rect_before_wrap(), self.filter.folder.clone());
        if ui.rect_contains_pointer(room) {
            let side = self.grid.side * ui.input(|input| input.zoom_delta());
            self.grid.side = side.clamp(*TILE_SIDES.start(), *TILE_SIDES.end());
        }
        let (least, width) =
            (Vec2::splat(self.grid.side.round()) + AROUND, room.width() - 2.0 * MARGIN);
        let columns = ((width / least.x) as usize).max(1);
        let cell = vec2((width / columns as f32).floor(), least.y);
        // The first tile in view stays there when the tiles flow anew.
        if (columns, cell.y) != (self.grid.columns, self.grid.row_height) {
            let first =
                (self.grid.offset / self.grid.row_height).round() as usize * self.grid.columns;
            self.grid.offset = (first / columns) as f32 * cell.y;
            (self.grid.columns, self.grid.row_height) = (columns, cell.y);
        }
        if std::mem::take(&mut self.grid.seeks_cursor)
            && let Some(place) = self.place_of(self.cursor.as_deref())
        {
            let top = (place / columns) as f32 * cell.y;
            let lowest = top + cell.y + 2.0 * MARGIN - room.height();
            self.grid.offset = self.grid.offset.max(lowest).min(top);
        }

        let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        let shown =
            area.vertical_scroll_offset(self.grid.offset).show_viewport(ui, |ui, viewport| {
                let ground = ui.interact(room, self.grid.id(""), Sense::CLICK);
                ui.set_height(listed.len().div_ceil(columns) as f32 * cell.y + 2.0 * MARGIN);
                let origin = ui.max_rect().min + Vec2::splat(MARGIN);
                let first = ((viewport.min.y - MARGIN) / cell.y) as usize * columns;
                let end = (viewport.max.y / cell.y).ceil() as usize * columns;
                let mut is_over_folder = false;
                for (place, &at) in listed.iter().enumerate().take(end).skip(first) {
                    let corner =
                        origin + cell * vec2((place % columns) as f32, (place / columns) as f32);
                    let item = &catalog.items[at];
                    let tile = self.tile(ui, desk, Rect::from_min_size(corner, cell), item);
                    is_over_folder |= item.asset.is_none() && tile.contains_pointer();
                }
                (ground, is_over_folder)
            });
        let (ground, is_over_folder) = shown.inner;
        self.grid.offset = shown.state.clamped_offset().y;

        if ground.clicked() && !self.marked.is_empty() {
            self.deeds.push(Deed::Unmark);
        }
        ground.context_menu(|ui| self.folder_menu(ui, desk, &here));
        // What a search has found is in many folders, so letting go of it there must not move it.
        let is_entity = |it: &Dragged| matches!(it, Dragged::Entities(_));
        let brings_entities = DragAndDrop::payload(ui.ctx()).is_some_and(|it| is_entity(&it));
        if !is_over_folder && (brings_entities || !self.filter.is_search()) {
            self.take_drops(ui, &ground, &here);
        }
        if listed.is_empty() {
            paint_hint(
                ui,
                room,
                match self.filter.is_search() {
                    true => "No asset fits the search.",
                    false => {
                        "This folder is empty.\nDrop files here to import them, or entities to make prefabs."
                    }
                },
            );
        }
    }
}

//! What is dragged out of the panel, and what is dropped on its folders.

use egui::{Area, DragAndDrop, Frame, Id, Label, Order, Response, Stroke, StrokeKind, Ui, vec2};
use modoki::assets::EntryKind;

use super::AssetsPanel;
use super::catalog::{is_within, name, parent};
use super::deeds::Deed;
use super::look::look_of;
use crate::gui::desk::Dragged;
use crate::gui::theme;
use crate::gui::widgets::with_icon;

impl AssetsPanel {
    /// Names what is being dragged, beside the pointer.
    pub(super) fn show_dragged(&self, ui: &Ui) {
        let dragged = DragAndDrop::payload::<Dragged>(ui.ctx());
        let Some((dragged, pointer)) = dragged.zip(ui.ctx().pointer_interact_pos()) else { return };
        let (path, kind) = match &*dragged {
            Dragged::Asset { path, kind, .. } => (path, Some(*kind)),
            Dragged::Folder(path) => (path, None),
            Dragged::Entities(_) => return,
        };
        // Elsewhere, only the one that was taken hold of counts.
        let is_many = self.marked.contains(path) && ui.rect_contains_pointer(ui.max_rect());
        let text = match self.marked.len() {
            all @ 2.. if is_many => format!("{} and {} more", name(path), all - 1),
            _ => name(path).to_owned(),
        };
        let area = Area::new(Id::unique("dragged asset")).order(Order::Tooltip).interactable(false);
        area.fixed_pos(pointer + vec2(14.0, 14.0)).show(ui.ctx(), |ui| {
            let label = Label::new(with_icon(look_of(kind).0, &text)).extend();
            Frame::popup(ui.style()).show(ui, |ui| ui.add(label));
        });
    }

    /// Makes `target` a place where things can be dropped into `folder`.
    pub(super) fn take_drops(&mut self, ui: &Ui, target: &Response, folder: &str) {
        let dragged = DragAndDrop::payload::<Dragged>(ui.ctx());
        let Some(dragged) = dragged.filter(|_| ui.rect_contains_pointer(target.rect)) else {
            return;
        };
        let deed = match &*dragged {
            Dragged::Entities(entities) => Deed::MakePrefabs(entities.clone(), folder.to_owned()),
            Dragged::Asset { kind: EntryKind::Sprite, .. } => return,
            Dragged::Asset { path, .. } | Dragged::Folder(path) => {
                if parent(path) == folder || is_within(folder, path) {
                    return;
                }
                Deed::Move(path.clone(), folder.to_owned())
            }
        };
        let stroke = Stroke::new(1.5_f32, theme::ACCENT);
        ui.painter().rect_stroke(target.rect, 4, stroke, StrokeKind::Inside);
        if ui.input(|input| input.pointer.any_released()) {
            DragAndDrop::clear_payload(ui.ctx());
            self.deeds.push(deed);
        }
    }
}

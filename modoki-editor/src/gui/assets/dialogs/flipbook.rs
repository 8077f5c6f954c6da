//! Makes a flipbook's clip from chosen sprites of a sheet.

use std::collections::BTreeSet;
use std::time::Duration;

use egui::{
    Align2, Color32, DragValue, FontId, Grid, Rect, Response, Stroke, StrokeKind, TextEdit, Ui,
    Vec2, pos2, vec2,
};
use modoki::assets::Slice;
use modoki::ecs::Guid;
use modoki::tasks::Pool;

use super::sheet::{DIALOG_WIDTH, Sheet};
use super::{Dialog, footer, main_button};
use crate::command::Command;
use crate::editor::Editor;
use crate::gui::assets::catalog::{Item, name, parent};
use crate::gui::assets::deeds::Deed;
use crate::gui::assets::thumbnails::images::part_of;
use crate::gui::desk::Desk;
use crate::gui::theme;

pub(in crate::gui::assets) struct Flipbook {
    texture: String,
    sheet: Sheet,
    sprites: Vec<(Guid, Slice)>,
    /// Indices of sprites, in the order they play.
    frames: Vec<usize>,
    stem: String,
    clip: String,
    fps: f64,
    refusal: Option<String>,
}

impl Flipbook {
    /// It starts with the sprites that are `marked`.
    pub(in crate::gui::assets) fn of(
        texture: &Item,
        sprites: &[Item],
        marked: &BTreeSet<String>,
        editor: &Editor,
        pool: &Pool,
    ) -> Self {
        let with_slice = |item: &Item| {
            let entry = editor.manifest().get(item.asset?.0)?;
            Some(((entry.guid(), entry.slice()?.clone()), marked.contains(&item.path)))
        };
        let (sprites, marks): (Vec<_>, Vec<_>) = sprites.iter().filter_map(with_slice).unzip();
        Self {
            texture: texture.path.clone(),
            sheet: Sheet::load(&texture.path, editor, pool),
            frames: (0..sprites.len()).filter(|&at| marks[at]).collect(),
            sprites,
            stem: texture.stem_and_ending().0.to_owned(),
            clip: "idle".to_owned(),
            fps: 12.0,
            refusal: None,
        }
    }

    fn path(&self) -> String {
        format!("{}/{}.spriteanim.json", parent(&self.texture), self.stem.trim())
    }

    /// In fractions of the image.
    fn part(&self, sprite: usize, image: [u32; 2]) -> Rect {
        let [x, y, width, height] = part_of(&self.sprites[sprite].1, image).map(|it| it as f32);
        let (corner, whole) = (vec2(x, y), vec2(image[0] as f32, image[1] as f32));
        Rect::from_min_size((corner / whole).to_pos2(), vec2(width, height) / whole)
    }

    fn choose_cells(&mut self, ui: &Ui, sheet: &Response, image: [u32; 2]) {
        let on_screen = |part: Rect| {
            let [min, max] = [part.min, part.max].map(|it| sheet.rect.lerp_inside(it.to_vec2()));
            Rect::from_min_max(min, max)
        };
        let cells: Vec<_> =
            (0..self.sprites.len()).map(|at| on_screen(self.part(at, image))).collect();
        let under = |point| cells.iter().position(|cell| cell.contains(point));
        let pointed = sheet.interact_pointer_pos().and_then(under);
        let mut added = Vec::new();
        if let Some(cell) = pointed.filter(|_| sheet.clicked()) {
            match self.frames.last().copied().filter(|_| ui.input(|input| input.modifiers.shift)) {
                Some(last) if last <= cell => added.extend(last..=cell),
                Some(last) => added.extend((cell..last).rev()),
                None if self.frames.contains(&cell) => self.frames.retain(|it| *it != cell),
                None => added.push(cell),
            }
        } else if sheet.dragged() {
            // A quick hand crosses several cells in one frame.
            let to = sheet.interact_pointer_pos().unwrap_or_default();
            let origin =
                ui.input(|input| input.pointer.press_origin()).filter(|_| sheet.drag_started());
            let from = origin.unwrap_or(to - sheet.drag_delta());
            let steps = (from.distance(to) / 2.0) as usize + 1;
            added.extend(
                (0..=steps).filter_map(|it| under(from.lerp(to, it as f32 / steps as f32))),
            );
        }
        for cell in added {
            if !self.frames.contains(&cell) {
                self.frames.push(cell);
            }
        }

        let painter = ui.painter();
        let hovered = sheet.hover_pos().and_then(under);
        for (at, cell) in cells.iter().enumerate() {
            let color = if hovered == Some(at) { Color32::WHITE } else { theme::LINE };
            painter.rect_stroke(*cell, 0, Stroke::new(1.0_f32, color), StrokeKind::Inside);
        }
        for (number, cell) in (1..).zip(self.frames.iter().map(|&at| cells[at])) {
            painter.rect_stroke(cell, 0, Stroke::new(2.0_f32, theme::ACCENT), StrokeKind::Inside);
            if cell.size().min_elem() >= 20.0 {
                let tag = Rect::from_min_size(cell.min, vec2(20.0, 14.0));
                painter.rect_filled(tag, 0, theme::ACCENT);
                let font = FontId::proportional(11.0);
                painter.text(tag.center(), Align2::CENTER_CENTER, number, font, theme::BACKDROP);
            }
        }
    }

    fn preview(&self, ui: &mut Ui, image: [u32; 2]) {
        let (id, room) = ui.allocate_space(vec2(ui.available_width(), 130.0));
        ui.painter().rect_filled(room, 4, theme::SUNKEN);
        let count = self.frames.len();
        if count == 0 {
            return crate::gui::rows::paint_hint(
                ui,
                room,
                "Click cells in the order\nthey should play.",
            );
        }
        let elapsed = ui.input(|input| input.time) * self.fps;
        let frame = elapsed as usize % count;
        self.sheet.paint(ui, room.shrink2(Vec2::splat(8.0)), self.part(self.frames[frame], image));
        let (text, font) = (format!("{} of {count}", frame + 1), FontId::proportional(11.0));
        let corner = pos2(room.right() - 4.0, room.bottom() - 3.0);
        ui.painter().text(corner, Align2::RIGHT_BOTTOM, &text, font, theme::FAINT);
        let info = || egui::WidgetInfo::labeled(egui::Role::Image, true, format!("Frame {text}"));
        ui.interact(room, id, egui::Sense::hover()).widget_info(info);
        ui.ctx().request_repaint_after(Duration::from_secs_f64((1.0 - elapsed.fract()) / self.fps));
    }

    fn controls(&mut self, ui: &mut Ui, editor: &Editor) {
        ui.horizontal(|ui| {
            if ui.button("All cells").clicked() {
                self.frames = (0..self.sprites.len()).collect();
            }
            if ui.button("None").clicked() {
                self.frames.clear();
            }
        });
        Grid::new("clip").num_columns(2).show(ui, |ui| {
            for (label, text) in [("Flipbook", &mut self.stem), ("Clip", &mut self.clip)] {
                let label = ui.label(label);
                ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY))
                    .labelled_by(label.id);
                ui.end_row();
            }
            let label = ui.label("Speed");
            let fps = DragValue::new(&mut self.fps).range(0.5..=120.0).speed(0.1).max_decimals(1);
            ui.add(fps.suffix(" fps")).labelled_by(label.id);
            ui.end_row();
        });
        let path = self.path();
        let own =
            path.strip_prefix(editor.assets_folder()).unwrap_or_default().trim_start_matches('/');
        ui.weak(match editor.manifest().at(own) {
            Some(_) => format!("{} gets this clip, in place of any with its name.", name(&path)),
            None => "Drag across cells, or hold Shift, to take several.".to_owned(),
        });
    }
}

impl Dialog for Flipbook {
    fn title(&self) -> String {
        format!("Flipbook from {}", name(&self.texture))
    }

    fn width(&self) -> f32 {
        DIALOG_WIDTH
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) -> Option<Vec<Deed>> {
        ui.horizontal_top(|ui| {
            let Some((sheet, image)) = self.sheet.show(ui).zip(self.sheet.size()) else { return };
            self.choose_cells(ui, &sheet, image);
            ui.vertical(|ui| {
                self.preview(ui, image);
                self.controls(ui, desk.editor);
            });
        });
        let is_whole = !self.frames.is_empty()
            && ![&self.stem, &self.clip].iter().any(|it| it.trim().is_empty());
        let (makes, cancels) = footer(ui, self.refusal.as_deref(), |ui| {
            (main_button(ui, is_whole, "Make the flipbook"), ui.button("Cancel").clicked())
        });
        if makes {
            let frames = self.frames.iter().map(|&at| self.sprites[at].0).collect();
            let (path, clip, fps) = (self.path(), self.clip.trim().to_owned(), Some(self.fps));
            match desk.editor.run(Command::MakeFlipbook { path, clip, frames, fps }) {
                Ok(done) => {
                    let path = desk.report(Ok(done)).and_then(|done| done.path);
                    return Some(path.into_iter().map(Deed::Present).collect());
                }
                Err(refusal) => self.refusal = Some(refusal.to_string()),
            }
        }
        cancels.then(Vec::new)
    }
}

//! Cuts a texture into a grid of sprites.

use egui::{Color32, DragValue, Grid, Rect, Stroke, Ui, vec2};
use modoki::tasks::Pool;

use super::sheet::{DIALOG_WIDTH, Sheet};
use super::{Dialog, footer, main_button};
use crate::command::Command;
use crate::editor::{Editor, MOST_SPRITES};
use crate::gui::assets::catalog::name;
use crate::gui::assets::deeds::Deed;
use crate::gui::desk::Desk;
use crate::gui::theme;

pub(in crate::gui::assets) struct Slicer {
    path: String,
    sheet: Sheet,
    /// `None` until the size of the image suggests one.
    cut: Option<Cut>,
    old_sprites: usize,
    refusal: Option<String>,
}

#[derive(Clone, Copy)]
enum Cut {
    /// Columns and rows.
    Count([u32; 2]),
    /// The width and height of a cell.
    Size([u32; 2]),
}

impl Cut {
    /// A strip of squares if the image could be one.
    fn suggested([width, height]: [u32; 2]) -> Self {
        match width > height && width.is_multiple_of(height) {
            true => Self::Count([width / height, 1]),
            false => Self::Count([width.min(4), height.min(4)]),
        }
    }

    fn counts_and_cell(self, image: [u32; 2]) -> ([u32; 2], [u32; 2]) {
        let (Self::Count(given) | Self::Size(given)) = self;
        let given = [0, 1].map(|axis| given[axis].clamp(1, image[axis]));
        let other = [0, 1].map(|axis| image[axis] / given[axis]);
        if matches!(self, Self::Count(_)) { (given, other) } else { (other, given) }
    }
}

impl Slicer {
    pub(in crate::gui::assets) fn of(path: String, editor: &Editor, pool: &Pool) -> Self {
        let own =
            path.strip_prefix(editor.assets_folder()).unwrap_or_default().trim_start_matches('/');
        let entries = editor.manifest().entries().iter().filter(|entry| entry.path() == own);
        let old: Vec<[f64; 4]> = entries.filter_map(|entry| entry.slice()?.rect).collect();
        let cut = old.first().map(|&[.., width, height]| Cut::Size([width as u32, height as u32]));
        Self {
            sheet: Sheet::load(&path, editor, pool),
            cut,
            old_sprites: old.len(),
            refusal: None,
            path,
        }
    }

    fn controls(&mut self, ui: &mut Ui, image: [u32; 2]) -> ([u32; 2], [u32; 2]) {
        let cut = self.cut.get_or_insert_with(|| Cut::suggested(image));
        let (counts, cell) = cut.counts_and_cell(image);
        ui.weak(format!("The image has {} × {} pixels.", image[0], image[1]));
        ui.horizontal(|ui| {
            if ui.selectable_label(matches!(cut, Cut::Count(_)), "By count").clicked() {
                *cut = Cut::Count(counts);
            }
            if ui.selectable_label(matches!(cut, Cut::Size(_)), "By cell size").clicked() {
                *cut = Cut::Size(cell);
            }
        });
        let (numbers, labels) = match cut {
            Cut::Count(numbers) => (numbers, ["Columns", "Rows"]),
            Cut::Size(numbers) => (numbers, ["Cell width", "Cell height"]),
        };
        Grid::new("cut").min_col_width(80.0).show(ui, |ui| {
            for ((number, label), most) in numbers.iter_mut().zip(labels).zip(image) {
                let label = ui.label(label);
                ui.add(DragValue::new(number).range(1..=most).speed(0.1)).labelled_by(label.id);
                ui.end_row();
            }
        });
        let (counts, cell) = cut.counts_and_cell(image);
        ui.label(format!("{} sprites of {} × {} pixels", counts[0] * counts[1], cell[0], cell[1]));
        let [right, below] = [0, 1].map(|axis| image[axis] - counts[axis] * cell[axis]);
        if !is_allowed(counts) {
            ui.colored_label(theme::ERROR, format!("A sheet may have {MOST_SPRITES}."));
        } else if right + below > 0 {
            let text = format!("Left over: {right} pixels on the right, {below} below.");
            ui.colored_label(theme::ACCENT, text);
        }
        if self.old_sprites > 0 {
            ui.weak(format!(
                "They replace the {} that it has. One with the same cell or number keeps its GUID.",
                self.old_sprites
            ));
        }
        (counts, cell)
    }
}

impl Dialog for Slicer {
    fn title(&self) -> String {
        format!("Slice {}", name(&self.path))
    }

    fn width(&self) -> f32 {
        DIALOG_WIDTH
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) -> Option<Vec<Deed>> {
        let row = ui.horizontal_top(|ui| {
            let (place, image) = (self.sheet.show(ui)?.rect, self.sheet.size()?);
            let (counts, cell) = ui.vertical(|ui| self.controls(ui, image)).inner;
            is_allowed(counts).then(|| {
                paint_grid(ui, place, image, counts, cell);
                (counts, cell)
            })
        });
        let (slices, goes_on, cancels) = footer(ui, self.refusal.as_deref(), |ui| {
            let slices = main_button(ui, row.inner.is_some(), "Slice");
            let both = egui::Button::new("Slice and make a flipbook…");
            let goes_on = ui.add_enabled(row.inner.is_some(), both).clicked();
            (slices, goes_on, ui.button("Cancel").clicked())
        });
        if let Some(([columns, rows], cell)) = row.inner.filter(|_| slices || goes_on) {
            let path = || self.path.clone();
            let command =
                Command::SliceSheet { path: path(), columns, rows, cell_size: Some(cell) };
            match desk.editor.run(command) {
                Ok(done) => {
                    desk.report(Ok(done));
                    let next = goes_on.then(|| Deed::MakeFlipbook(path()));
                    return Some([Deed::Unfold(path())].into_iter().chain(next).collect());
                }
                Err(refusal) => self.refusal = Some(refusal.to_string()),
            }
        }
        cancels.then(Vec::new)
    }
}

fn is_allowed([columns, rows]: [u32; 2]) -> bool {
    u64::from(columns) * u64::from(rows) <= MOST_SPRITES
}

fn paint_grid(ui: &Ui, place: Rect, image: [u32; 2], counts: [u32; 2], cell: [u32; 2]) {
    let as_vector = |[x, y]: [u32; 2]| vec2(x as f32, y as f32);
    let step = as_vector(cell) / as_vector(image) * place.size();
    let (used, painter) = (Rect::from_min_size(place.min, step * as_vector(counts)), ui.painter());
    for unused in
        [place.with_min_x(used.right()), used.with_min_y(used.bottom()).with_max_y(place.bottom())]
    {
        painter.rect_filled(unused, 0, Color32::from_black_alpha(190));
    }
    let stroke = Stroke::new(1.0_f32, theme::ACCENT);
    for column in 0..=counts[0] {
        painter.vline(used.left() + step.x * column as f32, used.y_range(), stroke);
    }
    for row in 0..=counts[1] {
        painter.hline(used.x_range(), used.top() + step.y * row as f32, stroke);
    }
}

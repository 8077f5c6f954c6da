//! The chosen line, whole.

use egui::text::LayoutJob;
use egui::{Button, Frame, ScrollArea, TextBuffer, TextEdit, TextStyle, Ui};
use lucide_icons::Icon;
use modoki::ecs::Guid;

use super::feed::Row;
use super::mentions::mentions;
use crate::console::Line;
use crate::gui::desk::Desk;
use crate::gui::theme;
use crate::gui::widgets::{icon_button, with_icon};
use crate::which::entity_of;

/// A copy, which stays readable when the console has dropped the line.
pub(super) struct Chosen {
    pub(super) row: Row,
    pub(super) line: Line,
    entities: Vec<Guid>,
}

impl Chosen {
    /// Selects the entity that the line is about.
    pub(super) fn new(row: Row, desk: &mut Desk<'_>) -> Option<Self> {
        let line = row.line(&desk.editor.console)?.clone();
        let entities = mentions(&line, desk.editor.world());
        entities.first().into_iter().for_each(|first| desk.select([*first]));
        Some(Self { row, line, entities })
    }

    /// Says whether it stays open.
    pub(super) fn show(&self, ui: &mut Ui, desk: &mut Desk<'_>) -> bool {
        let header = ui.horizontal_wrapped(|ui| {
            let stays = !icon_button(ui, Icon::X, "Close the line").clicked();
            if icon_button(ui, Icon::Copy, "Copy the line").clicked() {
                ui.ctx().copy_text(self.line.text.clone());
            }
            for &guid in &self.entities {
                let world = desk.editor.world();
                let Some(entity) = entity_of(world, guid) else { continue };
                let text = with_icon(Icon::Crosshair, world.name(entity).unwrap_or("Entity"));
                let button = Button::selectable(desk.editor.selection() == [guid], text).truncate();
                if ui.add(button).on_hover_text("Select this entity").clicked() {
                    desk.select([guid]);
                }
            }
            stays
        });
        ui.add_space(4.0);

        // A compiler's message lines its marks up under the code, which wrapping would undo.
        let width =
            if self.line.text.contains('\n') { f32::INFINITY } else { ui.available_width() - 12.0 };
        let mut lay_out = |ui: &Ui, text: &dyn TextBuffer, _| {
            let font = TextStyle::Monospace.resolve(ui.style());
            ui.painter().layout_job(LayoutJob::simple(
                text.as_str().to_owned(),
                font,
                theme::TEXT,
                width,
            ))
        };
        let area = ScrollArea::both().id_salt(self.row.sequence).auto_shrink(false);
        area.min_scrolled_height(0.0).show(ui, |ui| {
            let mut text = &*self.line.text;
            let field = TextEdit::multiline(&mut text).frame(Frame::NONE).layouter(&mut lay_out);
            ui.add(field.desired_rows(1).desired_width(ui.available_width()))
                .accessible_name("The whole line");
        });
        header.inner
    }
}

//! Asks for the path of a file to import.

use std::path::PathBuf;

use egui::{Key, TextEdit, Ui};

use super::{Dialog, footer, main_button};
use crate::gui::assets::deeds::Deed;
use crate::gui::desk::Desk;

pub(in crate::gui::assets) struct Import {
    folder: String,
    typed: String,
    refusal: Option<String>,
}

impl Import {
    pub(in crate::gui::assets) fn to(folder: String) -> Self {
        Self { folder, typed: String::new(), refusal: None }
    }

    /// File managers copy a path with quotes around it.
    fn file(&self, desk: &Desk<'_>) -> PathBuf {
        let typed = self.typed.trim().trim_matches(['"', '\'']);
        match typed.strip_prefix("~/").zip(dirs::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => desk.editor.root().join(typed),
        }
    }
}

impl Dialog for Import {
    fn title(&self) -> String {
        format!("Import into {}", self.folder)
    }

    fn width(&self) -> f32 {
        460.0
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) -> Option<Vec<Deed>> {
        ui.weak("The file is copied. You can also drop files on the window.");
        let edit = TextEdit::singleline(&mut self.typed).hint_text("~/Downloads/tree.glb");
        let field = ui.add(edit.desired_width(f32::INFINITY)).accessible_name("Path of the file");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let has_path = !self.typed.trim().is_empty();
        let (is_clicked, is_cancelled) = footer(ui, self.refusal.as_deref(), |ui| {
            (main_button(ui, has_path, "Import"), ui.button("Cancel").clicked())
        });
        if is_clicked || is_entered && has_path {
            let file = self.file(desk);
            match desk.editor.import_dropped(&file, &self.folder) {
                Ok(done) => {
                    let path = desk.report(Ok(done)).and_then(|done| done.path);
                    return Some(path.into_iter().map(Deed::Present).collect());
                }
                Err(refusal) => self.refusal = Some(refusal.to_string()),
            }
        }
        is_cancelled.then(Vec::new)
    }
}

//! Choosing a project, or a place for a new one.

use std::path::{Path, PathBuf};

use egui::{Align, Layout, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;
use modoki::__private::EmbeddedProject;
use modoki_build::__private::Template;

use super::dialogs::buttons;
use crate::command::Command;
use crate::gui::desk::Desk;
use crate::gui::theme;
use crate::gui::widgets::{icon_button, with_icon};
use crate::preferences::Preferences;
use crate::project::{self, Claim};
use crate::refusal::Result;

const TEMPLATES: [(Template, &str, &str); 3] = [
    (Template::ThreeD, "3D", "A yard with coins, and its rules in Rust. It needs cargo."),
    (Template::TwoD, "2D", "A platformer with coins, and its rules in Rust. It needs cargo."),
    (Template::Data, "No code", "A 3D yard with things to push. There is nothing to compile."),
];

pub(crate) struct ProjectDialog {
    is_new: bool,
    /// As it is typed.
    folder: String,
    /// The folder that was listed last, and the folders in it with whether each is a project.
    listing: Option<(String, Vec<(String, bool)>)>,
    name: String,
    template: Template,
    refusal: Option<String>,
}

/// Closes this project, which may ask about unsaved work, and opens that.
pub(super) fn leave_for(desk: &mut Desk<'_>, project: PathBuf) {
    if project != desk.editor.root() {
        desk.shared.next_project = Some(project);
        desk.run(Command::Exit { force: false });
    }
}

impl ProjectDialog {
    pub(crate) fn new(start: Option<&Path>, is_new: bool) -> Self {
        let folder = start.map(Path::to_owned).or_else(dirs::home_dir).unwrap_or_default();
        let (folder, name) = (folder.to_string_lossy().into_owned(), "My game".to_owned());
        Self { is_new, folder, listing: None, name, template: Template::default(), refusal: None }
    }

    /// Gives the project, once one is chosen or made.
    pub(crate) fn show(&mut self, ui: &mut Ui, preferences: &Preferences) -> Option<PathBuf> {
        ui.horizontal(|ui| {
            ui.selectable_value(
                &mut self.is_new,
                false,
                egui::RichText::new("Open a project").heading(),
            );
            ui.selectable_value(
                &mut self.is_new,
                true,
                egui::RichText::new("New project").heading(),
            );
        });
        let mut chosen = None;
        for project in preferences.recent_projects().take(5).filter(|_| !self.is_new) {
            if ui.link(with_icon(Icon::Clock, &project.to_string_lossy())).clicked() {
                chosen = Some(open(project));
            }
        }
        chosen = self.browse(ui).map(|project| open(&project)).or(chosen);
        if self.is_new {
            ui.horizontal(|ui| {
                let label = ui.label("Name");
                ui.text_edit_singleline(&mut self.name).labelled_by(label.id);
                for (template, label, _) in TEMPLATES {
                    ui.selectable_value(&mut self.template, template, label);
                }
            });
            let described = TEMPLATES.iter().filter(|it| it.0 == self.template);
            described.for_each(|(.., description)| _ = ui.weak(*description));
        }
        self.refusal.iter().for_each(|refusal| _ = ui.colored_label(theme::ERROR, refusal));
        let folder = Path::new(self.folder.trim());
        match buttons(
            ui,
            &[if self.is_new { "Make it here" } else { "Open this folder" }, "Cancel"],
        ) {
            None => {}
            Some("Cancel") => ui.close(),
            Some(_) if self.is_new => {
                chosen = Some(project::create(folder, self.name.trim(), self.template))
            }
            Some(_) => chosen = Some(open(folder)),
        }
        chosen?.map_err(|refusal| self.refusal = Some(refusal.message)).ok()
    }

    /// Gives a project that is clicked.
    fn browse(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        ui.horizontal(|ui| {
            let above =
                Path::new(&self.folder).parent().map(|it| it.to_string_lossy().into_owned());
            if icon_button(ui, Icon::ArrowUp, "The folder above").clicked() {
                self.folder = above.unwrap_or(self.folder.clone());
            }
            ui.add(TextEdit::singleline(&mut self.folder).desired_width(f32::INFINITY));
        });
        self.listing.take_if(|(listed, _)| *listed != self.folder);
        let (_, folders) = self
            .listing
            .get_or_insert_with(|| (self.folder.clone(), folders_in(self.folder.trim())));
        let mut clicked = None;
        egui::Frame::new().fill(theme::SUNKEN).inner_margin(4).corner_radius(3).show(ui, |ui| {
            ScrollArea::vertical()
                .max_height(200.0)
                .min_scrolled_height(200.0)
                .auto_shrink(false)
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                        for (name, is_project) in &*folders {
                            let icon = if *is_project { Icon::Gamepad2 } else { Icon::Folder };
                            if ui.selectable_label(false, with_icon(icon, name)).clicked() {
                                clicked =
                                    Some((Path::new(self.folder.trim()).join(name), *is_project));
                            }
                        }
                    });
                });
        });
        let (path, is_project) = clicked?;
        if is_project && !self.is_new {
            return Some(path);
        }
        self.folder = path.to_string_lossy().into_owned();
        None
    }
}

/// Found out now, while there is still a window to say it in.
fn open(folder: &Path) -> Result<PathBuf> {
    let root = project::root_of(Some(folder))?;
    Claim::refuse_if_held(&root).map(|()| root)
}

fn folders_in(folder: &str) -> Vec<(String, bool)> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let named = paths.filter(|path| path.is_dir()).filter_map(|path| {
        Some((path.file_name()?.to_str()?.to_owned(), path.join(EmbeddedProject::CONFIG).is_file()))
    });
    let mut folders: Vec<_> = named.filter(|(name, _)| !name.starts_with('.')).collect();
    folders.sort_by_cached_key(|(name, _)| name.to_lowercase());
    folders
}

//! What is above the grid: the toolbar, and the notice of copied GUIDs.

use egui::containers::menu::MenuButton;
use egui::{
    Align, Button, Frame, Key, Label, Layout, Margin, Modifiers, Popup, RichText, Slider, Ui,
};
use lucide_icons::Icon;

use super::catalog::name;
use super::deeds::Deed;
use super::grid::TILE_SIDES;
use super::look::{look_of, title_of};
use super::{AssetsPanel, TREE_NEEDS};
use crate::gui::desk::Desk;
use crate::gui::theme;
use crate::gui::widgets::{icon_button, icon_toggle, search, toolbar, with_icon};

impl AssetsPanel {
    pub(super) fn bar(&mut self, ui: &mut Ui, desk: &Desk<'_>) {
        toolbar(ui, |ui| {
            let (width, here) = (ui.available_width(), self.filter.folder.clone());
            let create = icon_button(ui, Icon::Plus, "Create an asset");
            Popup::menu(&create).show(|ui| self.create_menu(ui, desk, &here));
            if icon_button(ui, Icon::Import, "Import a file").clicked() {
                self.deeds.push(Deed::AskForImport(here));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if width > 1.5 * TREE_NEEDS {
                    ui.spacing_mut().slider_width = 64.0;
                    let slider = Slider::new(&mut self.grid.side, TILE_SIDES).show_value(false);
                    ui.add(slider).accessible_name("Size of tiles").on_hover_text("Size of tiles");
                }
                let field =
                    search(ui, &mut self.filter.words, "Search assets", (width * 0.3).min(200.0));
                if desk.is_focused && ui.input_mut(|it| it.consume_key(Modifiers::COMMAND, Key::F))
                {
                    field.request_focus();
                }
                if field.changed() {
                    self.grid.scroll_to_top();
                }
                self.kind_filter(ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.whereabouts(ui));
            });
        });
    }

    fn kind_filter(&mut self, ui: &mut Ui) {
        let button = icon_toggle(ui, Icon::Funnel, "Filter by kind", self.filter.kind.is_some());
        Popup::menu(&button).show(|ui| {
            let before = self.filter.kind;
            ui.selectable_value(&mut self.filter.kind, None, "All kinds");
            for (&kind, count) in &self.catalog.counts {
                let text = format!("{} ({count})", title_of(kind.name()));
                let row = with_icon(look_of(Some(kind)).0, &text);
                ui.selectable_value(&mut self.filter.kind, Some(kind), row);
            }
            if self.filter.kind != before {
                self.grid.scroll_to_top();
            }
        });
    }

    /// The way to the folder, each step of which can be clicked and dropped on.
    fn whereabouts(&mut self, ui: &mut Ui) {
        ui.shrink_clip_rect(ui.max_rect());
        ui.separator();
        if self.filter.is_search() {
            if icon_button(ui, Icon::X, "End the search").clicked() {
                self.deeds.push(Deed::GoTo(self.filter.folder.clone()));
            }
            let kind = self.filter.kind.map(|kind| format!("{}: ", title_of(kind.name())));
            let text = format!("{}{} in all folders", kind.unwrap_or_default(), self.listed.len());
            ui.add(Label::new(RichText::new(text).weak()).truncate());
            return;
        }
        let here = self.filter.folder.clone();
        let ends = here.match_indices('/').map(|(at, _)| at).chain([here.len()]);
        let root = self.catalog.folders[0].len();
        let mut steps: Vec<&str> =
            ends.filter(|end| *end >= root).map(|end| &here[..end]).collect();
        let width_of = |step: &&str| 7.5 * name(step).chars().count() as f32 + 30.0;
        let mut left_out = Vec::new();
        let least = usize::from(ui.available_width() > 90.0);
        while steps.len() > least && steps.iter().map(width_of).sum::<f32>() > ui.available_width()
        {
            left_out.push(steps.remove(0));
        }
        if !left_out.is_empty() {
            let more = MenuButton::from_button(Button::new("…").frame_when_inactive(false));
            let menu = |ui: &mut Ui| left_out.iter().for_each(|step| self.step(ui, step));
            more.ui(ui, menu).0.on_hover_text("The folders above");
        }
        for (at, step) in steps.iter().enumerate() {
            if at > 0 {
                ui.weak(Icon::ChevronRight.unicode().to_string());
            }
            self.step(ui, step);
        }
    }

    fn step(&mut self, ui: &mut Ui, folder: &str) {
        let color = if folder == self.filter.folder { theme::TEXT } else { theme::FAINT };
        let button = Button::new(RichText::new(name(folder)).color(color));
        let response = ui.add(button.frame_when_inactive(false).truncate());
        let response = response.accessible_name(format!("Go to {folder}"));
        if response.clicked() {
            self.deeds.push(Deed::GoTo(folder.to_owned()));
        }
        self.take_drops(ui, &response, folder);
    }

    pub(super) fn offer_repair(&mut self, ui: &mut Ui) {
        let copies = &self.catalog.copies;
        let (text, remedy) = match &copies[..] {
            [] => return,
            [one] => (format!("{} has the GUID of another file", name(one)), "Give it a new one"),
            _ => (format!("{} files have the GUIDs of others", copies.len()), "Give them new ones"),
        };
        let strip = Frame::new().fill(theme::ACCENT.gamma_multiply(0.15));
        strip.inner_margin(Margin::symmetric(8, 3)).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let effect = "What refers to the GUID goes on meaning the original. \
                                  Files that have no GUID yet get one too.";
                    if ui.button(remedy).on_hover_text(effect).clicked() {
                        self.deeds.push(Deed::Repair);
                    }
                    if ui.button("Show").clicked() {
                        self.deeds.push(Deed::Reveal(copies[0].clone()));
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        let text = RichText::new(with_icon(Icon::TriangleAlert, &text));
                        let label = ui.add(Label::new(text.color(theme::ACCENT)).truncate());
                        label.on_hover_ui(|ui| {
                            _ = ui.label(copies[..copies.len().min(20)].join("\n"))
                        });
                    });
                });
            });
        });
    }
}

//! The panels as the tabs of a dock, and its layouts.

use egui::{Id, Ui, WidgetText};
use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};

use crate::gui::desk::{Desk, Panel};

pub(super) fn is_in_front(dock: &DockState<String>, title: &str) -> bool {
    let path = dock.find_tab(&title.to_owned());
    path.is_some_and(|path| dock.leaf(path.node_path()).is_ok_and(|leaf| leaf.active == path.tab))
}

pub(super) fn default_layout(panels: &[Box<dyn Panel>]) -> DockState<String> {
    let tabs = |titles: &[&str]| titles.iter().map(|it| (*it).to_owned()).collect::<Vec<_>>();
    let groups = [&["Scene", "Game"][..], &["Hierarchy"], &["Inspector"], &["Assets", "Console"]];
    let titles = panels.iter().map(|panel| panel.title());
    let others: Vec<_> = titles.filter(|it| !groups.concat().contains(it)).collect();
    let ([views, left, right, mut rest], mut others) = (groups.map(tabs), tabs(&others));
    rest.append(&mut others);
    let mut dock = DockState::new(views);
    let tree = dock.main_surface_mut();
    let [others, _] = tree.split_right(NodeIndex::root(), 0.76, right);
    let [upper, _] = tree.split_below(others, 0.7, rest);
    tree.split_left(upper, 0.23, left);
    dock
}

/// Whether a layout from a file can be shown. The dock itself trusts what it is given.
pub(super) fn is_sound(dock: &DockState<String>) -> bool {
    let shown = || {
        let (context, mut copy) = (egui::Context::default(), dock.clone());
        let mut output = context.run_ui(egui::RawInput::default(), |ui| {
            DockArea::new(&mut copy).show_inside(ui, &mut Blank);
        });
        output.textures_delta.clear();
    };
    dock.iter_all_tabs().next().is_some() && modoki::frame::__private::catch(shown).is_ok()
}

pub(super) struct Tabs<'a, 'd> {
    pub(super) panels: &'a mut [Box<dyn Panel>],
    pub(super) desk: &'a mut Desk<'d>,
    pub(super) focused: &'a mut String,
    pub(super) is_blocked: bool,
}

impl TabViewer for Tabs<'_, '_> {
    type Tab = String;

    fn id(&mut self, title: &mut String) -> Id {
        Id::unique(&*title)
    }

    fn title(&mut self, title: &mut String) -> WidgetText {
        let icon = self.panels.iter().find(|panel| panel.title() == title).and_then(|it| it.icon());
        icon.map_or(title.clone(), |icon| format!("{icon}  {title}")).into()
    }

    fn ui(&mut self, ui: &mut Ui, title: &mut String) {
        if ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(ui.clip_rect())
        {
            self.focused.clone_from(title);
        }
        self.desk.is_focused = self.focused == title && !self.is_blocked;
        if let Some(panel) = self.panels.iter_mut().find(|panel| panel.title() == title) {
            panel.ui(ui, self.desk);
        }
    }

    fn on_tab_button(&mut self, title: &mut String, response: &egui::Response) {
        if response.clicked() {
            self.focused.clone_from(title);
        }
    }

    fn scroll_bars(&self, _: &String) -> [bool; 2] {
        [false; 2]
    }
}

struct Blank;

impl TabViewer for Blank {
    type Tab = String;

    fn id(&mut self, title: &mut String) -> Id {
        Id::unique(&*title)
    }

    fn title(&mut self, title: &mut String) -> WidgetText {
        title.clone().into()
    }

    fn ui(&mut self, _: &mut Ui, _: &mut String) {}
}

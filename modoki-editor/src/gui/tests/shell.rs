use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use modoki::frame::PlayState;

use super::*;
use crate::gui::{Desk, Panel};
use crate::tests::MAIN;

impl Rig {
    #[track_caller]
    pub(super) fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            self.get_all_by_label_contains(label).last().unwrap().click();
            self.settle();
        }
    }

    fn press(&mut self, held: Modifiers, key: Key) {
        self.key_press_modifiers(held, key);
        self.settle();
    }

    fn has(&self, name: &str) -> bool {
        self.editor().world().find_by_name(name).is_some()
    }

    fn file(&self, path: &str) -> String {
        std::fs::read_to_string(self.state().folder.path().join(path)).unwrap()
    }
}

#[test]
fn menus_and_shortcuts_create_copy_undo_play_and_save() {
    let mut rig = Rig::alone("nothing");
    rig.choose(&["Create", "Yard", "Leaf"]);
    rig.press(Modifiers::COMMAND, Key::D);
    rig.choose(&["Edit", "Cut"]);
    assert!(rig.has("Leaf") && !rig.has("Leaf (2)"));
    rig.choose(&["Edit", "Paste"]);
    assert!(rig.has("Leaf (2)"));
    rig.press(Modifiers::COMMAND, Key::Z);
    assert!(!rig.has("Leaf (2)"));

    rig.choose(&["Play ("]);
    assert_eq!(rig.editor().play_state(), PlayState::Playing);
    rig.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
    assert_eq!(rig.editor().play_state(), PlayState::Paused);
    rig.press(Modifiers::COMMAND, Key::S);
    assert!(rig.query_all_by_label_contains("stop it first").next().is_some());
    rig.press(Modifiers::COMMAND, Key::P);
    rig.press(Modifiers::COMMAND, Key::S);
    assert!(rig.file(MAIN).contains("Leaf"));
}

#[test]
fn closing_with_unsaved_work_asks_and_a_new_scene_asks_for_a_name() {
    let mut rig = Rig::alone("nothing");
    rig.choose(&[
        "Create",
        "Entity",
        "File",
        "New 2D scene",
        "Don't save",
        "Create",
        "2D",
        "Circle",
    ]);
    rig.choose(&["File", "Quit", "Cancel"]);
    assert!(!rig.editor().has_exited() && rig.has("Circle") && !rig.has("Yard"));

    rig.choose(&["File", "Quit"]);
    rig.press(Modifiers::NONE, Key::Enter);
    for (name, has_exited) in [("main", false), ("cave", true)] {
        rig.event(egui::Event::Text(name.to_owned()));
        rig.press(Modifiers::NONE, Key::Enter);
        assert_eq!(rig.editor().has_exited(), has_exited);
        assert_eq!(rig.query_by_label_contains("is there already").is_none(), has_exited);
    }
    assert!(rig.file("assets/scenes/cave.scene.json").contains("Circle"));
}

#[test]
fn a_conflict_with_the_file_is_asked_about() {
    let mut rig = Rig::alone("nothing");
    let ops = vec![crate::command::Op::set("Yard", "Transform", [("x", 11)].into_iter().collect())];
    rig.command(Command::SceneMutate { path: None, ops, return_scene: false });
    std::fs::write(
        rig.state().folder.path().join(MAIN),
        rig.file(MAIN).replace("\"x\":10", "\"x\":12"),
    )
    .unwrap();
    rig.press(Modifiers::COMMAND, Key::S);
    rig.get_by_label("Yard Transform.x: mine 11, the file's 12");
    rig.choose(&["Keep mine"]);
    rig.press(Modifiers::COMMAND, Key::S);
    assert!(rig.file(MAIN).contains("\"x\": 11"));
}

#[test]
fn a_new_project_is_made_and_opened_next() {
    let (mut rig, place) = (Rig::alone("nothing"), tempfile::tempdir().unwrap());
    let dialog = crate::gui::shell::ProjectDialog::new(Some(place.path()), true);
    rig.state_mut().shell.shared.dialog = Some(crate::gui::shell::Dialog::Projects(dialog));
    rig.settle();
    rig.choose(&["Make it here"]);
    let next = rig.state().shell.shared.next_project.clone().unwrap();
    let opened = Editor::open(&Default::default(), Some(&next)).unwrap();
    assert!(rig.editor().has_exited() && opened.name() == "My game" && opened.path() == Some(MAIN));
    assert!(next.ends_with("my-game") && next.join("src/lib.rs").is_file());
}

struct Almanac;

impl Panel for Almanac {
    fn title(&self) -> &str {
        "Almanac"
    }

    fn ui(&mut self, ui: &mut egui::Ui, desk: &mut Desk<'_>) {
        if ui.button("Clear the yard").clicked() {
            desk.run(Command::DeleteEntities { guids: Some(vec!["Yard".into()]) });
        }
    }
}

#[test]
fn a_games_panel_opens_from_the_menu_and_the_layout_is_remembered() {
    let mut setup = game_editor();
    setup.panels.push(Rc::new(|| Box::new(Almanac)));
    let mut rig = Rig::alone("nothing");
    rig.state_mut().shell = Shell::new(&setup);
    rig.state_mut().shell.show_only("nothing");
    rig.choose(&["Window", "Almanac"]);

    let saved = serde_json::to_string(&rig.state().shell.preferences()).unwrap();
    rig.state_mut().shell = Shell::new(&setup);
    rig.state_mut().shell.adopt(serde_json::from_str(&saved).unwrap());
    rig.settle();
    assert!(
        !serde_json::to_string(&rig.state().shell.preferences()).unwrap().contains("Inspector")
    );
    rig.choose(&["Clear the yard"]);
    assert!(!rig.has("Yard"));
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn files_dropped_on_the_window_are_imported_even_after_one_that_is_missing() {
    let (mut rig, outside) = (Rig::alone("nothing"), TempDir::new().unwrap());
    let image = Image::from_fn((4, 4), |_, _| [0, 0, 255, 255]);
    image.write_png(outside.path().join("blue.png")).unwrap();
    for name in ["missing.png", "blue.png"] {
        let file = Dropped(outside.path().join(name));
        rig.input_mut().dropped_files.push(std::sync::Arc::new(file));
    }
    rig.settle();
    assert!(rig.editor().manifest().at("blue.png").is_some());
    assert!(rig.editor().manifest().at("missing.png").is_none());
    assert!(outside.path().join("blue.png").exists());
}

use std::fs;
use std::time::{Duration, Instant};

use egui_kittest::kittest::Queryable;

use super::*;
use crate::tests::MAIN;

/// The game's crate does not compile for as long as the file `hold` is there.
const BUILD_SCRIPT: &str = r#"fn main() {
    std::fs::write("started", "").unwrap();
    for _ in (0..6000).take_while(|_| std::path::Path::new("hold").exists()) {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
}"#;

impl Rig {
    #[track_caller]
    fn wait_until(&mut self, is_so: impl Fn(&Open) -> bool) {
        let start = Instant::now();
        while !is_so(self.state()) {
            assert!(start.elapsed().as_secs() < 120, "{:#?}", self.editor().console.lines());
            std::thread::sleep(Duration::from_millis(50));
            self.step();
        }
        self.settle();
    }

    fn last_said(&self) -> &str {
        &self.editor().console.lines().back().unwrap().text
    }
}

#[test]
fn the_build_menu_saves_first_shows_progress_cancels_and_reports_in_the_console() {
    let folder = yard();
    let root = folder.path().to_owned();
    // With no config, a crate counts only if its manifest names Modoki.
    let manifest = "[package]\nname = \"yard\"\nedition = \"2024\"\n[workspace]\n# modoki\n";
    for (name, text) in [
        ("Cargo.toml", manifest),
        ("build.rs", BUILD_SCRIPT),
        ("src/main.rs", "fn main() {}"),
        ("hold", ""),
    ] {
        modoki::assets::write_atomically(root.join(name), text.as_bytes()).unwrap();
    }
    let mut rig = Rig::on(folder, Some("Console"), [900.0, 560.0]);
    rig.choose(&["Create", "Yard", "Leaf"]);
    rig.choose(&["Build", "For this computer"]);
    assert!(!rig.editor().is_building());
    rig.get_by_label("Save").click();
    rig.settle();
    assert!(fs::read_to_string(root.join(MAIN)).unwrap().contains("Leaf"));
    rig.wait_until(|open| {
        open.folder.path().join("started").exists() || !open.editor.is_building()
    });
    assert!(
        rig.query_by_label("Building for desktop: Compiling the game").is_some(),
        "{}",
        rig.last_said()
    );
    rig.get_by_label("Cancel").click();
    rig.wait_until(|open| !open.editor.is_building());
    assert_eq!(rig.last_said(), "the build was cancelled");
    assert!(!root.join("dist").exists());

    rig.get_by_label("Build").click();
    rig.settle();
    rig.choose(&["For this computer"]);
    rig.get_by_label("Build").click();
    rig.settle();
    rig.picture("build menu");
    fs::remove_file(root.join("hold")).unwrap();
    rig.wait_until(|open| !open.editor.is_building());
    assert!(rig.last_said().starts_with("Built for desktop in"), "{}", rig.last_said());
    assert!(root.join("dist/desktop/assets.pack").is_file());

    rig.choose(&["For Android"]);
    rig.wait_until(|open| !open.editor.is_building());
    assert!(rig.last_said().contains("set `app.appId`"), "{}", rig.last_said());
}

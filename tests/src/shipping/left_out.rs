use modoki::assets::Assets;
use modoki::prelude::*;

use super::{Folder, assert_contains, guid_of, json};

#[test]
fn looking_up_what_a_build_would_leave_out_warns_once_with_the_remedy() -> TestResult {
    let names = |path| json!({ "entities": [], "notes": guid_of(path) }).to_string();
    let config = json!({ "content": { "scenes": [{ "guid": "main" }], "assets": ["listed"] } });
    let project = Folder::with(&[
        ("project.config.json", &config.to_string()),
        ("assets/scenes/main.json", &names("named.txt")),
        ("assets/scenes/bonus.json", &names("of bonus.txt")),
        ("assets/named.txt", ""),
        ("assets/of bonus.txt", ""),
        ("assets/listed/a.txt", ""),
        ("assets/stray.txt", ""),
    ]);
    let game = Game::new("seeker").project(project.path(""));
    let mut test = Harness::new(&game)?;
    let look_up = |test: &mut Harness, paths: &[&str]| {
        let manifest = test.resource::<Assets>().unwrap().manifest();
        paths.iter().for_each(|path| assert!(manifest.at(path).is_some()));
        let mut warnings = test.step(2).unwrap().warnings();
        warnings.retain(|it| it.contains("would leave out"));
        warnings
    };
    assert_eq!(look_up(&mut test, &["named.txt", "listed/a.txt"]), [""; 0]);
    let warnings = look_up(&mut test, &["stray.txt"]);
    assert_contains(&warnings.concat(), "add \"stray.txt\" or its folder to `content.assets`");
    assert_eq!(look_up(&mut test, &["stray.txt"]), warnings);

    test.dispatch(Action::new("engine.loadScene").with_payload("bonus"))?.step(1)?;
    let warnings = look_up(&mut test, &["of bonus.txt"]);
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert_contains(&warnings[1], "the scene scenes/bonus.json; include it in `content.scenes`");
    Ok(())
}

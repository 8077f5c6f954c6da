//! Follows the tutorial in a new project. Its code is `sway.rs`, which the program `starter` has.

use pulldown_cmark::{Event, Parser, Tag};
use serde_json::{Value as Json, json};

use super::read;
use crate::support::{Folder, assert_contains, finish};

const SCENE: &str = "hopper/assets/scenes/main.scene.json";

fn code_blocks(page: &str) -> Vec<String> {
    let events: Vec<_> = Parser::new(page).collect();
    let blocks = events.windows(2).filter_map(|pair| match pair {
        [Event::Start(Tag::CodeBlock(_)), Event::Text(code)] => Some(code.to_string()),
        _ => None,
    });
    blocks.collect()
}

#[test]
fn the_tutorials_scenario_fails_until_its_component_is_placed() {
    let blocks = code_blocks(&read("docs/first-game.md"));
    let block = |part: &str| blocks.iter().find(|it| it.contains(part)).expect(part);
    assert_eq!(*block("struct Sway"), read("tests/src/pages/sway.rs"));

    let folder = Folder::with(&[]);
    finish(folder.modoki("new hopper --template 2d").env_remove("MODOKI_ENGINE"), 0);
    let library = std::fs::read_to_string(folder.path("hopper/src/lib.rs")).unwrap();
    let kept = block("+mod sway;").lines().filter_map(|line| line.strip_prefix(' '));
    kept.for_each(|line| assert_contains(&library, line));

    let modoki = |arguments, code| {
        let mut command = folder.modoki_building(env!("CARGO_BIN_EXE_starter"), arguments);
        finish(command.env("TEMPLATE", "tutorial"), code).stdout
    };
    folder.write("hopper/tests/sway.scenario.json", block("\"steps\""));
    assert_contains(&modoki("test hopper", 1), "1040");

    let mut scene: Json =
        serde_json::from_slice(&std::fs::read(folder.path(SCENE)).unwrap()).unwrap();
    let placed: Json = serde_json::from_str(&format!("{{{}}}", block("\"Sway\""))).unwrap();
    let mut entities = scene["entities"].as_array_mut().unwrap().iter_mut();
    let coin = entities.find(|it| it["name"] == json!("Big coin")).unwrap();
    coin["overrides"]["1"]["Sway"] = placed["Sway"].clone();
    folder.write(SCENE, scene.to_string());
    assert_contains(&modoki("test hopper", 0), "2 passed");
    modoki("check hopper --deny-warnings", 0);
}

//! `modoki new`. `.ci/install` builds its projects for real.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use serde_json::{Value as Json, json};

use crate::support::{Folder, assert_contains, finish, named, repository};

fn make(arguments: &str) -> Folder {
    let folder = Folder::with(&[]);
    let mut new = folder.modoki(&format!("new game {arguments}"));
    assert_eq!(finish(new.env_remove("MODOKI_ENGINE"), 0).stdout, "");
    folder
}

fn modoki(folder: &Folder, template: &str, arguments: &str) -> Command {
    let mut command = folder.modoki_building(env!("CARGO_BIN_EXE_starter"), arguments);
    command.env("TEMPLATE", template);
    command
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

fn cargo(folder: &Folder, project: &str, arguments: &str) -> String {
    let mut command = folder.command(env!("CARGO"), arguments);
    finish(command.current_dir(folder.path(project)), 0).stdout
}

fn package(folder: &Folder, project: &str) -> Json {
    let text = cargo(folder, project, "metadata --no-deps --format-version 1");
    serde_json::from_str::<Json>(&text).unwrap()["packages"][0].take()
}

#[test]
fn each_template_runs_without_a_warning_passes_its_scenario_and_is_canonical() {
    for template in ["2d", "3d", "data"] {
        let folder = make(&format!("--template {template}"));
        let succeed = |arguments| finish(&mut modoki(&folder, template, arguments), 0);
        let run = succeed("run game --headless --frames 30 --dump -");
        assert_eq!(run.stderr, "", "{template}");
        named(&serde_json::from_str(&run.stdout).unwrap(), "Player");
        assert_contains(&succeed("test game").stdout, "1 passed");
        succeed("check game --deny-warnings");
        succeed("fmt game --check");
        assert_eq!(folder.path("game/Cargo.toml").exists(), template != "data");
        assert!(!read(&folder, "game/README.md").contains("{{"));
    }
}

#[test]
fn the_games_with_coins_can_be_won() {
    let at = |axis: &str, test: &str, value: f64| json!({ "until": { "entity": "Player", "field": format!("Transform.{axis}"), test: value } });
    let push = |axis: &str, value: i32| json!({ "axis": axis, "value": value });
    let (jump, rest) = (json!({ "press": "jump" }), json!({ "step": 60 }));
    let right_to = |x| [push("moveX", 1), at("x", "above", x), push("moveX", 0)];
    let (up, down) = ([jump.clone()], [rest.clone()]);
    let leap = |from, to| [&right_to(from)[..], &up, &right_to(to), &down].concat();
    let flat = [
        &right_to(1040.0)[..],
        &[push("moveX", -1), at("x", "below", 440.0), push("moveX", 0), jump.clone(), rest.clone()],
        &leap(520.0, 735.0),
        &leap(820.0, 1035.0),
        &[jump.clone(), rest.clone()],
    ];
    let deep = [
        &right_to(4.5)[..],
        &[push("moveX", -1), at("x", "below", -2.5), push("moveX", 0)],
        &[push("moveY", 1), at("z", "below", -3.0), push("moveY", 0)],
        &leap(-2.4, 0.0),
        &leap(0.2, 2.5),
        &leap(2.7, 5.0),
    ];
    for (template, route) in [("2d", flat.concat()), ("3d", deep.concat())] {
        let shown =
            |text| json!({ "expect": { "entity": "Victory", "field": "text", "equals": text } });
        let start = [json!({ "step": 1 }), shown(Json::Null)];
        let steps = [&start[..], &route, &[shown("You found them all!".into())]].concat();
        let folder = make(&format!("--template {template}"));
        folder.write("game/win.scenario.json", json!({ "steps": steps }).to_string());
        finish(&mut modoki(&folder, template, "test game/win.scenario.json"), 0);
    }
}

#[test]
fn no_two_projects_share_a_guid() {
    let guids = || {
        let folder = make("");
        let texts = ["project.config.json", "assets/scenes/main.scene.json"]
            .map(|name| read(&folder, &format!("game/{name}")));
        let strings = texts.iter().flat_map(|text| text.split('"'));
        strings.filter_map(|it| it.parse().ok()).collect::<BTreeSet<modoki::ecs::Guid>>()
    };
    let (first, second) = (guids(), guids());
    assert!(first.len() > 10 && first.is_disjoint(&second));
}

#[test]
fn cargo_resolves_it_inside_another_workspace_to_the_engines_own_versions() {
    let folder = make("--template 2d");
    folder.write("Cargo.toml", "[workspace]");
    let tree = cargo(&folder, "game", "tree --offline --edges normal --prefix none");
    for (name, is_wanted) in
        [("rapier2d", true), ("cpal", true), ("gilrs", true), ("rapier3d", false), ("egui", false)]
    {
        assert_eq!(tree.contains(&format!("\n{name} v")), is_wanted, "{name}");
    }
    let engines = fs::read_to_string(repository().join("Cargo.lock")).unwrap();
    let own = read(&folder, "game/Cargo.lock");
    assert!(own.contains("name = \"game\"") && !own.contains("name = \"modoki-tests\""));
    assert!(own.lines().filter(|it| it.starts_with("checksum")).all(|it| engines.contains(it)));
}

#[test]
fn a_game_and_its_editor_give_the_same_features_to_all_but_a_few_crates() {
    // Neither wgpu nor rapier uses any of these.
    let may_differ =
        ["game", "modoki", "modoki-render2d", "modoki-render3d", "arboard", "kurbo", "polycool"];
    for template in ["2d", "3d"] {
        let folder = make(&format!("--template {template}"));
        let [game, editor] = ["", "--features editor"].map(|features| {
            let arguments = format!(
                "tree --offline --target x86_64-unknown-linux-gnu --edges normal,build \
                 --prefix none --format {{p}}:{{f}} {features}"
            );
            let tree = cargo(&folder, "game", &arguments).replace(" (*)", "");
            tree.lines().map(str::to_owned).collect::<BTreeSet<_>>()
        });
        let (expected, others): (Vec<_>, Vec<_>) = game
            .difference(&editor)
            .partition(|line| may_differ.contains(&line.split(' ').next().unwrap()));
        assert!(!expected.is_empty());
        assert!(others.is_empty(), "give these the editor's features in modoki-unify: {others:#?}");
    }
}

#[test]
fn an_odd_name_is_the_title_and_gives_a_valid_crate() {
    let (folder, name) = (Folder::with(&[]), "3 \"Zoë\" {{package}}");
    let mut new = folder.modoki("new --engine https://engine.test/modoki#12ab");
    finish(new.arg(name), 0);
    let config: Json =
        serde_json::from_str(&read(&folder, &format!("{name}/project.config.json"))).unwrap();
    assert_eq!(config["app"], json!({ "appId": "com.example.my3zoepackage", "appName": name }));

    let package = package(&folder, name);
    assert_eq!(package["default_run"], "my-3-zoe-package");
    assert_eq!(package["targets"][0]["name"], "my_3_zoe_package");
    assert_contains(&read(&folder, &format!("{name}/src/main.rs")), "(my_3_zoe_package::game())");
    for at in 0..3 {
        let source = &package["dependencies"][at]["source"];
        assert_eq!(source, "git+https://engine.test/modoki?rev=12ab");
    }
}

#[test]
fn it_fills_an_empty_folder_and_otherwise_leaves_no_trace() {
    let folder = Folder::with(&[("full/notes.txt", "mine")]);
    let complaint = |command: &mut Command, code| finish(command, code).stderr;
    assert_contains(&complaint(&mut folder.modoki("new full"), 1), "full is not empty");
    assert_contains(&complaint(&mut folder.modoki("new full/notes.txt"), 1), "notes.txt");
    assert_contains(&complaint(&mut folder.modoki("new a --engine full"), 2), "no checkout");
    assert_contains(&complaint(&mut folder.modoki("new a --template 4d"), 2), "2d, 3d, data");
    let lost = complaint(folder.modoki("new a").env("MODOKI_ENGINE", "gone"), 1);
    assert_contains(&lost, "MODOKI_ENGINE: cannot read gone");
    for place in ["", "full"] {
        assert_eq!(fs::read_dir(folder.path(place)).unwrap().count(), 1);
    }

    fs::create_dir(folder.path("Here")).unwrap();
    finish(folder.modoki("new . --template data").current_dir(folder.path("Here")), 0);
    assert_contains(&read(&folder, "Here/project.config.json"), "\"Here\"");
}

#[test]
fn git_merges_its_scenes_with_the_driver_and_ignores_what_is_made() {
    let folder = make("--template data");
    let git = |arguments| {
        finish(folder.command("git", arguments).current_dir(folder.path("game")), 0).stdout
    };
    git("init");
    assert_contains(&git("check-attr merge assets/scenes/main.scene.json"), "merge: modoki");
    assert_eq!(git("check-ignore target/a dist/a .modoki/a assets/a").lines().count(), 3);
}

#[test]
fn an_engine_for_a_project_without_code_is_warned_of() {
    let folder = Folder::with(&[]);
    let mut new = folder.modoki("new game --template data --engine https://example.com/modoki");
    assert_contains(&finish(&mut new, 0).stderr, "`--engine` has no effect");
    assert!(folder.path("game/project.config.json").exists());
}

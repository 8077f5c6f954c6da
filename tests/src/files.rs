//! `modoki check`, `fmt` and `merge`, and prefabs in a run.

use std::fs;

use serde_json::{Value as Json, json};

use crate::support::{Folder, assert_contains, finish, named};

const MAIN: &str = "assets/scenes/main.scene.json";

fn guid(number: u32) -> String {
    format!("{number:08x}-0000-4000-8000-00000000abcd")
}

fn entity(name: &str, own: u32, mut traits: Json) -> Json {
    traits["EntityAttributes"] = json!({ "name": name, "guid": guid(own) });
    json!({ "traits": traits })
}

fn scene(entities: &[Json]) -> String {
    json!({ "id": guid(99), "entities": entities }).to_string()
}

fn lamp(rows: &[Json]) -> String {
    let root = json!({ "localId": 1, "name": "Lamp", "traits": { "Transform": { "y": 2 } } });
    let rows: Vec<_> = [&root].into_iter().chain(rows).collect();
    json!({ "id": guid(50), "rootLocalId": 1, "entities": rows }).to_string()
}

fn row(id: u32, name: &str) -> Json {
    json!({ "localId": id, "name": name, "traits": { "EntityAttributes": { "parentId": 1 } } })
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

fn project(main: &str) -> Folder {
    let prefab = lamp(&[row(2, "Bulb")]);
    Folder::with(&[
        ("project.config.json", "{}"),
        (MAIN, main),
        ("assets/my things/Лампа.PREFAB.JSON", &prefab),
    ])
}

#[test]
fn a_run_expands_prefabs_wherever_they_are() {
    let overrides = json!({ "1": { "Transform": { "x": 3 } } });
    let project =
        project(&scene(&[json!({ "prefab": guid(50), "guid": guid(1), "overrides": overrides })]));
    let dump = project.dump(".");
    let (lamp, bulb) = (named(&dump, "Lamp"), named(&dump, "Bulb"));
    assert_eq!(
        (&lamp["world"][12], &lamp["world"][13], &bulb["parent"]),
        (&json!(3), &json!(2), &json!(guid(1)))
    );
    assert_eq!(
        (&bulb["traits"]["PrefabInstance"]["source"], &dump["warnings"]),
        (&json!(guid(50)), &json!([]))
    );
}

#[test]
fn check_passes_with_warnings_unless_they_are_denied() {
    let project = project(&scene(&[entity("Eye", 1, json!({ "Camera": {} }))]));
    let clean = finish(&mut project.modoki("check . --deny-warnings"), 0);
    assert_eq!((&*clean.stdout, &*clean.stderr), ("", "checked 2 files: 0 errors, 0 warnings\n"));

    project.write("assets/oak.mat.json", json!({ "id": guid(7) }).to_string());
    let cube =
        json!({ "Renderable3DPrimitive": { "material": "/assets/oak.mat.json", "mesh": "cub" } });
    project.write(MAIN, scene(&[entity("Crate", 1, cube)]));
    let printed = finish(&mut project.modoki(&format!("check {MAIN}")), 0).stdout;
    assert_contains(
        &printed,
        &format!(
            "warning: {MAIN}: entity \"Crate\" (entities[0]): `Renderable3DPrimitive.material`"
        ),
    );
    assert_contains(&printed, &format!("use {}", guid(7)));
    assert_contains(&printed, "did you mean `cube`?");
    finish(&mut project.modoki("check assets/scenes --deny-warnings"), 1);
}

#[test]
fn check_fails_on_a_file_that_cannot_load_and_goes_on_to_the_others() {
    let project = project(&scene(&[entity("Eye", 1, json!({ "Camera": { "fov": "wide" } }))]));
    project.write("assets/broken.mat.json", "{\n  \"color\": }");
    project.write("assets/scenes/main copy.scene.json", scene(&[]));
    let report: Json =
        serde_json::from_str(&finish(&mut project.modoki("check . --json"), 1).stdout).unwrap();
    assert_eq!((&report["errors"], &report["warnings"]), (&json!(1), &json!(2)), "{report:#}");
    let [copy, broken, eye] = &report["findings"].as_array().unwrap()[..] else {
        panic!("{report:#}")
    };
    assert_contains(copy["file"].as_str().unwrap(), "main copy.scene.json");
    assert_contains(broken["problem"].as_str().unwrap(), "line 2, column 12");
    assert_eq!((&eye["entity"]["guid"], &eye["field"]), (&json!(guid(1)), &json!("Camera.fov")));

    project.write("project.config.json", "{");
    assert_contains(&finish(&mut project.modoki("check . --json"), 1).stdout, "\"errors\": 1");
    assert_contains(&finish(&mut project.modoki("check nowhere"), 1).stderr, "cannot read nowhere");
}

#[test]
fn fmt_migrates_and_gives_guids_without_changing_a_run() {
    let node = |id: u32, name: &str, parent: u32| {
        json!({ "id": id, "traits": {
        "EntityAttributes": { "name": name, "parentId": parent }, "Transform": { "x": id, "y": 0 }, "Mine": { "a": 1 } } })
    };
    let entities =
        [node(1, "c", 3), node(2, "b", 3), node(3, "a", 0), json!({ "prefab": guid(50) })];
    let old = json!({ "version": 9, "entities": entities }).to_string();
    let project = project(&old);
    project.write("assets/ding.wav", "RIFF");
    let outline = || {
        let entities = project.dump(".")["entities"].take();
        let line = |it: &Json| json!([it["name"], it["guid"], it["parent"], it["world"]]);
        entities.as_array().unwrap().iter().map(line).collect::<Vec<_>>()
    };
    let before = outline();

    let printed = finish(&mut project.modoki("fmt . --check"), 1);
    assert_contains(&printed.stdout, "would give a GUID to ./assets/ding.wav");
    assert_eq!((read(&project, MAIN), &*printed.stderr), (old, "3 files would change\n"));

    finish(&mut project.modoki("fmt ."), 0);
    let new = read(&project, MAIN);
    assert!(
        new.starts_with("{\n  \"formatVersion\": 1,\n  \"id\": ") && new.contains("\"Mine\""),
        "{new}"
    );
    assert!(
        !new.contains("\"y\"") && read(&project, "assets/ding.wav.meta.json").contains("\"id\"")
    );
    assert_eq!(outline(), before);
    assert_eq!(finish(&mut project.modoki("fmt . --check"), 0).stdout, "");
}

#[test]
fn fmt_leaves_alone_what_it_would_damage() {
    let files = [
        ("assets/notes.scene.json", "{ \"entities\": [] } // mind the gap", 0, "it has comments"),
        (
            "assets/later.scene.json",
            r#"{ "version": 19, "entities": [{ "members": {} }] }"#,
            0,
            "read-only",
        ),
        ("assets/newer.scene.json", r#"{ "formatVersion": 2 }"#, 1, "update Modoki"),
    ];
    for (name, text, code, reason) in files {
        let project = Folder::with(&[(name, text)]);
        assert_contains(&finish(&mut project.modoki("fmt ."), code).stderr, reason);
        assert_eq!(read(&project, name), text);
    }
}

#[test]
fn merge_marks_both_sides_if_one_cannot_be_merged() {
    let ours = scene(&[entity("Eye", 1, json!({}))]);
    let commented = format!("// mine\n{}", scene(&[]));
    for (theirs, reason) in
        [("{", "in theirs, line 1"), (&lamp(&[]), "it is a prefab"), (&commented, "comments")]
    {
        let folder = Folder::with(&[("a", ""), ("b", &ours), ("c", theirs)]);
        assert_contains(&finish(&mut folder.modoki("merge a b c"), 1).stderr, reason);
        for part in ["<<<<<<< ours", &ours, theirs] {
            assert_contains(&read(&folder, "b"), part);
        }
    }
    let folder =
        Folder::with(&[("a", ""), ("b", &ours), ("c", &scene(&[entity("Sun", 2, json!({}))]))]);
    finish(&mut folder.modoki("merge a b c"), 0);
    assert_eq!(folder.dump("b")["entities"].as_array().unwrap().len(), 2);
    finish(&mut folder.modoki("merge a b"), 2);
}

#[test]
fn git_merges_scenes_and_prefabs_through_the_driver() {
    const PREFAB: &str = "assets/lamp.prefab.json";
    let well = |x: u32, z: u32| entity("Well", 1, json!({ "Transform": { "x": x, "z": z } }));
    let project = Folder::with(&[(
        ".gitattributes",
        "*.scene.json merge=modoki\n*.prefab.json merge=modoki\n",
    )]);
    let git = |arguments: &str, code| {
        let driver = format!(
            "merge.modoki.driver='{}' merge %O %A %B %P",
            env!("CARGO_BIN_EXE_stock-program")
        );
        let mut git = project.command("git", "-c user.name=Test -c user.email=test@example.org -c");
        git.arg(driver).args(arguments.split(' '));
        // A hook that runs the tests has these pointing at Modoki's own repository.
        for (name, _) in
            std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GIT_"))
        {
            git.env_remove(name);
        }
        finish(
            git.env("GIT_CONFIG_GLOBAL", project.path("none")).env("GIT_CONFIG_NOSYSTEM", "1"),
            code,
        )
    };
    let commit = |branch: &str, entities: &[Json], rows: &[Json]| {
        git(&format!("checkout -q -b {branch}"), 0);
        project.write(
            MAIN,
            scene(&[entities, &[json!({ "prefab": guid(50), "guid": guid(9) })]].concat()),
        );
        project.write(PREFAB, lamp(rows));
        git("add .", 0);
        git("commit -q -m work", 0);
    };
    git("init -q", 0);
    commit("base", &[well(1, 1)], &[]);
    commit("clash base", &[well(7, 1)], &[]);
    commit("theirs base", &[well(1, 3), entity("Gate", 3, json!({}))], &[row(30, "Shade")]);
    commit("ours base", &[well(2, 1), entity("Tree", 2, json!({}))], &[row(20, "Bulb")]);

    git("merge -q --no-edit theirs", 0);
    let dump = project.dump(".");
    let names: Vec<_> =
        dump["entities"].as_array().unwrap().iter().map(|it| it["name"].clone()).collect();
    assert_eq!(names, ["Well", "Tree", "Gate", "Lamp", "Bulb", "Shade"]);
    assert_eq!(
        (&dump["entities"][0]["world"][12], &dump["entities"][0]["world"][14]),
        (&json!(2), &json!(3))
    );
    finish(&mut project.modoki("fmt . --check"), 0);

    let conflict = format!(
        "conflict: {MAIN}: entity \"Well\" (entities[0]): `Transform.x`: ours has 2, theirs has 7"
    );
    assert_contains(&git("merge --no-edit clash", 1).stdout, &conflict);
    assert_eq!(git("status --short", 0).stdout, format!("UU {MAIN}\n"));
    assert_eq!(project.dump(".")["entities"], dump["entities"]);
}

#[test]
fn check_warns_of_a_repeated_key_and_fmt_leaves_it() {
    let texts = [
        r#"{ "entities": [{ "traits": { "Light": { "intensity": 7 }, "Light": {} } }] }"#,
        r#"{ "entities": [{ "name": "A" }], "entities": [], }"#,
    ];
    for text in texts {
        let project = project(text);
        let printed = finish(&mut project.modoki("check . --deny-warnings"), 1).stdout;
        assert_contains(&printed, "is written twice in one object");
        assert_contains(&finish(&mut project.modoki("fmt ."), 0).stderr, "left alone: line 1");
        assert_eq!(read(&project, MAIN), text);
    }
}

#[test]
fn fmt_refuses_a_games_data_file() {
    let (project, text) = (project(&scene(&[])), r#"{ "entities": [{ "type": "orc", "id": 7 }] }"#);
    project.write("assets/one.level.json", text);
    let printed = finish(&mut project.modoki("fmt assets/one.level.json"), 1).stderr;
    assert_contains(&printed, "the game's own data");
    assert_eq!(read(&project, "assets/one.level.json"), text);
}

#[test]
fn run_fmt_and_merge_agree_on_the_guids_of_a_scene_with_no_id() {
    let [first, second] = ["assets/scenes/w1/level.json", "assets/scenes/w2/level.json"];
    let text = |x: u32, z: u32| {
        let traits = json!({ "Transform": { "x": x, "z": z } });
        json!({ "entities": [{ "name": "Well", "traits": traits }] }).to_string()
    };
    let (base, ours, theirs) = (text(0, 0), text(1, 0), text(0, 2));
    let files = [(first, &*base), (second, &base), ("a", &base), ("b", &ours), ("c", &theirs)];
    let [project, elsewhere] =
        [(); 2].map(|()| Folder::with(&[&files[..], &[("project.config.json", "{}")]].concat()));
    let guid = |folder: &Folder, file| named(&folder.dump(file), "Well")["guid"].clone();
    let running = guid(&project, first);
    assert_ne!(guid(&project, second), running);
    assert_eq!(guid(&elsewhere, first), running);

    finish(&mut project.modoki("fmt ."), 0);
    assert_eq!(guid(&project, first), running);
    finish(&mut project.modoki(&format!("merge a b c {first}")), 0);
    assert_eq!(guid(&project, "b"), running);
    assert_eq!(project.dump("b")["entities"].as_array().unwrap().len(), 1);
}

#[test]
fn merge_goes_by_lines_where_it_cannot_go_by_fields() {
    let cases = [
        ("assets/scenes/rock.mat.json", "{"),
        ("assets/scenes/one.level.json", "{ \"entities\": [],"),
        (MAIN, "// note\n{ \"entities\": [],"),
        (MAIN, "{ \"entities\": [{}], \"entities\": [],"),
    ];
    for (name, head) in cases {
        let text = |a: u32, b: u32| format!("{head}\n\"a\": {a},\n\"gap\": 0,\n\"b\": {b}\n}}\n");
        let project = project(&scene(&[]));
        for (file, text) in [("a", text(1, 1)), ("b", text(2, 1)), ("c", text(1, 3))] {
            project.write(file, text);
        }
        let merge = |code| finish(&mut project.modoki(&format!("merge a b c {name}")), code);
        assert_contains(&merge(0).stderr, "merged as text");
        assert_eq!(read(&project, "b"), text(2, 3));
        project.write("c", text(4, 1));
        merge(1);
        assert_contains(&read(&project, "b"), "=======\n\"a\": 4,\n>>>>>>> theirs");
    }
}

#[test]
fn a_folder_with_nothing_to_look_at_does_not_pass() {
    let project = project(&scene(&[]));
    project.write("notes/plan.txt", "");
    for command in ["check notes", "fmt notes --check"] {
        let printed = finish(&mut project.modoki(command), 1);
        assert_contains(&(printed.stdout + &printed.stderr), "it has no assets in it");
    }
}

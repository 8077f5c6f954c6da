use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// A request about any two entities, which need not be possible.
fn any_request(desk: &mut Desk, [kind, a, b, c]: [usize; 4]) -> (&'static str, Json) {
    let world = desk.editor.world();
    let all: Vec<_> = world.hierarchy().depth_first().filter_map(|it| world.guid(it)).collect();
    let [one, other] = [a, b].map(|at| json!(all.get(at % all.len().max(1))));
    let set = |component: &str, fields: Json| json!({ "ops": [{ "op": "setTrait", "entity": one, "trait": component, "fields": fields }] });
    let prefab = [CART, "assets/made/0.prefab.json", "assets/made/1.prefab.json"][c % 3];
    match kind {
        0 => ("scene-mutate", set("Transform", json!({ "x": c, "ry": 0.3 }))),
        1 => ("scene-mutate", set("Drift", json!({ "speed": c }))),
        2 => (
            "scene-mutate",
            set("EntityAttributes", json!({ "name": format!("n{c}"), "isActive": c % 2 == 0 })),
        ),
        3 => (
            "scene-mutate",
            json!({ "ops": [{ "op": "removeTrait", "entity": one, "trait": (["Drift", "Wishes"][c % 2]) }] }),
        ),
        4 => ("create-entity", json!({ "spec": { "kind": "cube" }, "parentGuid": one })),
        5 => ("duplicate-entity", json!({ "guids": [one, other] })),
        6 => ("delete-entities", json!({ "guids": [one] })),
        7 => ("reparent-entity", json!({ "guid": one, "parentGuid": other })),
        8 => ("reparent-entity", json!({ "guid": one, "before": other, "folder": "Props" })),
        9 => {
            let text =
                desk.ask(true, "copy-entities", json!({ "guids": [one] })).body["text"].take();
            ("paste-entities", json!({ "text": text, "parentGuid": other }))
        }
        10 => ("instantiate-prefab", json!({ "path": prefab, "parentGuid": one })),
        11 => ("create-prefab", json!({ "guid": one, "path": prefab })),
        12 => ("detach-prefab", json!({ "guid": one })),
        13 => ("revert-overrides", json!({ "guid": one })),
        14 | 15 => ("apply-overrides", json!({ "guid": one })),
        16 => (
            "move-file",
            json!({ "from": prefab, "to": format!("assets/made/{}.prefab.json", a % 2) }),
        ),
        17 => ("delete-asset", json!({ "path": prefab })),
        18 => ("duplicate-asset", json!({ "from": prefab })),
        19 => ("save-all", json!({})),
        20 | 21 => ("undo", json!({})),
        _ => ("redo", json!({})),
    }
}

fn shown(desk: &Desk) -> Json {
    json!(modoki::Dump::of(desk.editor.world()))["entities"].take()
}

proptest! {
    #![proptest_config(Config {
        cases: std::env::var("PROPTEST_CASES").ok().and_then(|it| it.parse().ok()).unwrap_or(32),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_commands_undone_restore_the_saved_bytes_and_redone_the_result(
        choices in prop::collection::vec([0..23_usize, 0..40_usize, 0..40_usize, 0..6_usize], 1..24),
    ) {
        let mut desk = Desk::new();
        desk.set("Wheel", "Transform", json!({ "z": 1 }));
        desk.act("save-all");
        desk.post("load-scene", json!({ "path": MAIN }));
        let mut ends = vec![(files_in(desk.folder.path()), shown(&desk))];
        for choice in choices {
            let (route, params) = any_request(&mut desk, choice);
            let reply = desk.ask(true, route, params);
            prop_assert!(reply.status < 500, "{route}: {}", reply.body);
        }
        for (action, side) in [("redo", 1), ("undo", 0), ("redo", 1)] {
            while desk.editor.undo_labels()[side].is_some() {
                desk.act(action);
            }
            desk.act("save-all");
            let end = (files_in(desk.folder.path()), shown(&desk));
            match ends.get(side) {
                Some(expected) => prop_assert!(*expected == end, "after {action}: {}", desk.read(MAIN)),
                None => ends.push(end),
            }
        }
    }
}

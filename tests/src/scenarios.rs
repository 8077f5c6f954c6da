use crate::support::{Folder, assert_contains, finish, repository};

const EVERY_STEP: &str = r#"{ "formatVersion": 1, "seed": 3, "size": [640, 360], "prefs": { "visits": 2 },
  "steps": [
    { "axis": "moveX", "value": 0.5 }, { "step": 10 }, { "axis": "moveX", "value": 0 },
    { "expect": { "entity": "Player", "field": "Transform.x", "equals": 70.001, "within": 0.01 } },
    { "hold": "KeyA" },
    { "until": { "entity": "Player", "field": "worldPosition.x", "below": 51 }, "limit": 10 },
    { "release": "KeyA" },
    { "type": "hi" }, { "mouse": [3, 4] }, { "press": "MouseLeft" },
    { "input": ["text", "!"] }, { "press": "jump" },
    { "dispatch": "forage", "target": "Player" }, { "dispatch": "plan" }, { "waitForJobs": true },
    { "expect": { "count": "Berry", "equals": 2 } },
    { "expect": { "journal": "berry", "payload": 2, "equals": 1 } },
    { "expect": { "value": "route", "above": 0 } },
    { "expect": { "value": "diary", "equals":
        { "visits": 3, "typed": "hi!", "clickedAt": { "x": 3, "y": 4 }, "viewportWidth": 640 } } },
    { "expect": { "pref": "visits", "equals": 2 } },
    { "expect": { "run": "scene", "contains": "main" } },
    { "expect": { "run": "warnings", "equals": [] } },
    { "press": "cancel" }, { "expect": { "run": "quit", "equals": true } }
  ] }"#;

#[test]
fn a_games_program_runs_its_scenarios_and_shows_expected_and_actual() {
    let project = Folder::for_forager();
    project.write("tests/all.scenario.json", EVERY_STEP);
    project.write("target/copy.scenario.json", "");
    let passed = finish(&mut project.forager("test"), 0).stdout;
    let report = "running 1 scenario\ntest tests/all.scenario.json ... ok\n\ntest result: ok. 1 passed; 0 failed\n";
    assert_eq!(passed, report);

    project.write("tests/far.scenario.json", EVERY_STEP.replace("70.001", "71"));
    let failed = finish(&mut project.forager("test tests"), 1).stdout;
    assert_contains(&failed, "test far.scenario.json ... FAILED\n");
    assert_contains(
        &failed,
        "step 4, at tick 10: `Transform.x` of `Player`\n  expected: 71 within 0.01\n    actual: 70\n",
    );
    assert!(failed.ends_with("test result: FAILED. 1 passed; 1 failed\n"), "{failed}");
}

#[test]
fn a_scenarios_recording_replays_to_the_same_hashes() {
    let project = Folder::for_forager();
    project.write("tests/all.scenario.json", EVERY_STEP);
    finish(&mut project.forager("test --record taped"), 0);
    let replayed = finish(&mut project.forager("--headless --replay taped/tests/all.jsonl"), 0);
    assert_contains(&replayed.stderr, "replayed ");
}

#[test]
fn a_malformed_scenario_gets_an_error_that_names_the_place() {
    let cases = [
        ("{\n\"steps\": [ }", "line 2, column 12"),
        ("{}", "`steps` is missing"),
        (r#"{ "formatVersion": 2, "acts": [] }"#, "formatVersion 2"),
        (r#"{ "sede": 1, "steps": [] }"#, "unknown key `sede`; did you mean `seed`?"),
        (
            r#"{ "steps": [{ "step": 1 }, { "pres": "a" }] }"#,
            "step 2: unknown key `pres`; did you mean `press`?",
        ),
        (r#"{ "steps": [{ "step": -1 }] }"#, "step 1: `step`: expected a whole number"),
        (
            r#"{ "steps": [{ "step": 1, "press": "a" }] }"#,
            "step 1: `step` and `press` cannot go together",
        ),
        (r#"{ "steps": [{ "step": 1, "limit": 1 }] }"#, "step 1: `limit` goes only with `until`"),
        (
            r#"{ "steps": [{ "expect": { "value": "fps" } }] }"#,
            "step 1: `expect`: it needs one of: equals",
        ),
        (r#"{ "steps": [{ "input": ["kye"] }] }"#, "step 1: `input`: "),
        (r#"{ "scene": "mian", "steps": [{ "step": 1 }] }"#, "did you mean `main`?"),
        (r#"{ "steps": [] }"#, "`steps` is empty"),
        (r#"{ "size": [0, 9], "steps": [{ "step": 1 }] }"#, "`size`: each side is from 1"),
        (r#"{ "steps": [{ "step": 1, "step": 2 }] }"#, "the key `step` is there twice"),
        (r#"{ "steps": [{ "expect": { "value": "game", "equals": {} } }] }"#, "expected: {}"),
        (r#"{ "steps": [{ "until": { "value": "fsp", "above": 1 } }] }"#, "at tick 600"),
    ];
    let project = Folder::for_forager();
    for (scenario, message) in cases {
        project.write("bad.scenario.json", scenario);
        let report = finish(&mut project.modoki("test bad.scenario.json"), 1).stdout;
        assert_contains(&report, "---- bad.scenario.json ----");
        assert_contains(&report, message);
    }
    assert_contains(
        &finish(&mut project.modoki("test assets"), 1).stderr,
        "no file named *.scenario.json",
    );
}

#[test]
fn the_sample_passes_its_scenario() {
    finish(Folder::with(&[]).modoki("test").arg(repository().join("games/orrery")), 0);
}

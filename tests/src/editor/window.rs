//! The editor in a real window, by mouse and keyboard. The API only watches.

use std::thread::sleep;
use std::time::Duration;

use super::*;
use crate::support::display::Display;

const MENU: [u8; 3] = [0x2a, 0x2d, 0x39];
const X_ARROW: [u8; 3] = [0xf0, 0x5a, 0x5a];
const CRATE: &str = "scene-state?name=Crate&full=1";

fn position(api: &Api) -> [f64; 2] {
    let transform = &api.get(CRATE)["entities"][0]["traits"]["Transform"];
    ["x", "y"].map(|axis| transform[axis].as_f64().unwrap())
}

/// Lets the editor see each step before the next, however slow its frames are.
fn send(display: &Display, api: &Api, steps: &[&str]) {
    for step in steps {
        display.xdotool(step);
        for _ in 0..3 {
            sleep(Duration::from_millis(40));
            api.get("identity");
        }
    }
}

#[test]
fn an_entity_is_created_dragged_edited_played_saved_and_there_at_the_next_start() {
    let project = Folder::with(&[(MAIN, r#"{ "entities": [] }"#)]);
    let display = Display::of_size(1440, 860);
    let (editor, api) = (display.show(&mut project.modoki("edit .")), Api::of(&project));
    display.xdotool(&format!("windowfocus {}", display.window("main - ")));
    let send = |steps: &[&str]| send(&display, &api, steps);

    // Create, Physics, Crate.
    send(&["mousemove 157 13", "click 1"]);
    display.expect_pixel(138, 170, MENU);
    send(&["mousemove 175 112", "click 1"]);
    display.expect_pixel(223, 130, MENU);
    send(&["mousemove 250 112", "click 1"]);
    api.expect(CRATE, "/entityCount", json!(1));

    // The tip of the arrow is the rightmost of its colour around the middle of the view.
    let (x, y) = wait_until("the gizmo", || display.rightmost(X_ARROW, 600..800, 200..300));
    let at = |right: usize| format!("mousemove {} {}", x - 8 + right, y - 2);
    send(&[&at(0), "mousedown 1", &at(30), &at(60), &at(90), "mouseup 1"]);

    // The Inspector's Y, typed faster than frames come. No key may reach a shortcut.
    send(&["mousemove 1312 161", "click 1", "key ctrl+a Delete 7 Return"]);
    api.expect(CRATE, "/entities/0/traits/Transform/y", json!(7));
    send(&["key ctrl+z"]);
    api.expect(CRATE, "/entities/0/traits/Transform/y", json!(2));
    let [dragged, _] = position(&api);
    assert!(dragged > 1.0, "undo takes back the typing alone, and X is {dragged}");

    send(&["key F2 C r a t e r Return"]);
    api.expect(CRATE, "/entities/0/name", json!("Crater"));
    assert_eq!(api.get("editor-state")["gizmo"]["mode"], "translate");

    send(&["mousemove 684 13", "click 1"]);
    wait_until("it to fall", || (position(&api)[1] < 1.0).then_some(()));
    send(&["click 1"]);
    api.expect("editor-state", "/playState", json!("stopped"));
    assert_eq!(position(&api), [dragged, 2.0]);

    send(&["key ctrl+s"]);
    api.expect("editor-state", "/unsaved", json!(false));
    display.xdotool("key ctrl+q");
    editor.finish(0);

    // With no path, and from another folder, it opens the last project.
    let _editor = display.show(project.modoki("edit").current_dir(project.path("data")));
    let api = Api::of(&project);
    assert_eq!(position(&api), [dragged, 2.0]);
    wait_until("the selection's gizmo", || display.rightmost(X_ARROW, 700..950, 200..340));
}

#[test]
fn a_click_picks_what_is_drawn_there_at_150_percent_in_a_view_that_is_offset() {
    const GREEN: [u8; 3] = [0, 255, 0];
    let tile = r#"{ "entities": [{ "name": "Tile", "traits": { "Transform": { "x": 900, "y": 500 },
        "Renderable2D": { "sprite": "square", "width": 90, "height": 90, "color": 65280 } } }] }"#;
    let (project, display) = (Folder::with(&[(MAIN, tile)]), Display::of_size(1200, 750));
    let _editor = display.show_at_scale("1.5", &mut project.modoki("edit ."));
    let api = Api::of(&project);
    display.xdotool(&format!("windowfocus {}", display.window("main - ")));
    api.post("set-scene-view-mode", json!({ "mode": "2d" }));

    let (right, top) = wait_until("the tile", || display.rightmost(GREEN, 0..1200, 0..750));
    for (x, is_on_it) in [(right - 2, true), (right + 12, false)] {
        send(&display, &api, &[&format!("mousemove {x} {}", top + 2), "click 1"]);
        let picks = || api.get("editor-state")["selection"]["guids"][0].is_string();
        wait_until(&format!("the click at {x}"), || (picks() == is_on_it).then_some(()));
    }
}

use modoki::gpu::Image;

use crate::support::display::{Display, wait_until};
use crate::support::{Folder, THREE_LAYERS, assert_contains};

fn project() -> Folder {
    let config = r#"{ "app": { "appName": "Three Layers" },
        "rendering": { "three": { "toneMapping": "None" } } }"#;
    Folder::with(&[("project.config.json", config), ("assets/scenes/main.json", THREE_LAYERS)])
}

#[test]
fn a_window_shows_all_three_layers_and_follows_a_resize() {
    let (display, project) = (Display::start(), project());
    let _game = display.show(&mut project.modoki("run . --size 200x120"));
    let window = display.window("Three Layers");
    display.expect_pixel(10, 10, [0, 0, 255]);
    display.expect_pixel(60, 60, [255, 0, 0]);
    display.expect_pixel(160, 60, [0, 255, 0]);

    display.xdotool(&format!("windowsize {window} 400 300"));
    display.expect_pixel(310, 290, [0, 255, 0]);
    display.expect_pixel(160, 60, [0, 0, 255]);
}

#[test]
fn a_window_stops_after_its_frames_and_writes_its_results() {
    let (display, project) = (Display::start(), project());
    let arguments = "run . --size 200x120 --frames 5 --screenshot last.png --dump - --stats";
    let printed = display.show(&mut project.modoki(arguments)).finish(0);
    assert_contains(&printed.stderr, "frames: 5 in");
    assert_contains(&printed.stdout, r#""rect":[150,0,50,120]"#);
    assert_eq!(Image::read_png(project.path("last.png")).unwrap().pixel(60, 60), [255, 0, 0, 255]);
}

#[test]
fn saving_the_scene_file_changes_the_running_game() {
    let (display, project) = (Display::start(), project());
    let _game = display.show(&mut project.modoki("run . --size 200x120"));
    display.expect_pixel(60, 60, [255, 0, 0]);
    project.write("assets/scenes/main.json", THREE_LAYERS.replace("16711680", "16777215"));
    display.expect_pixel(60, 60, [255, 255, 255]);
}

#[test]
fn the_config_sizes_the_window_and_grabs_the_cursor() {
    let (display, project) = (Display::start(), project());
    let config = r#"{ "window": { "width": 210, "height": 130, "vsync": false, "cursorGrab": "confined" } }"#;
    project.write("project.config.json", config);
    let _game = display.show(&mut project.modoki("run ."));
    let window = display.window("Modoki");
    assert_contains(&display.xdotool(&format!("getwindowgeometry {window}")), "210x130");
    display.xdotool(&format!("windowfocus --sync {window}"));
    wait_until("the cursor to be held", || {
        let place = display.xdotool("mousemove 50 50 mousemove_relative 400 400 getmouselocation");
        place.starts_with("x:209 y:129").then_some(())
    });
}

#[test]
fn a_window_that_is_hidden_draws_again_when_it_is_shown() {
    let (display, project) = (Display::start(), project());
    let _game = display.show(&mut project.modoki("run . --size 200x120"));
    let window = display.window("Three Layers");
    display.expect_pixel(60, 60, [255, 0, 0]);
    // With no window manager, this is what minimising comes to.
    display.xdotool(&format!("windowunmap --sync {window}"));
    display.expect_pixel(60, 60, [0, 0, 0]);
    display.xdotool(&format!("windowsize {window} 1 1 sleep 0.2 windowsize {window} 400 300"));
    display.xdotool(&format!("windowmap --sync {window}"));
    display.expect_pixel(60, 60, [255, 0, 0]);
    display.expect_pixel(310, 290, [0, 255, 0]);
}

#[test]
fn a_key_is_let_go_when_the_window_loses_the_focus() {
    let (display, project) = (Display::start(), Folder::for_forager());
    let _game = display.show(&mut project.forager("--size 200x120 --record run.jsonl"));
    let window = display.window("Forager");
    display.expect_pixel(60, 60, [255, 0, 0]);
    let expect_event = |event: &str| {
        let recording = || std::fs::read_to_string(project.path("run.jsonl")).unwrap_or_default();
        wait_until(event, || {
            let after_the_key = recording().split_once(r#"["key","KeyD",true]"#)?.1.to_owned();
            after_the_key.contains(event).then_some(())
        });
    };
    display.xdotool(&format!("windowfocus --sync {window} keydown d"));
    expect_event("");
    display.xdotool(&format!("windowunmap --sync {window}"));
    expect_event(&serde_json::to_string(&modoki::input::InputEvent::FocusLost).unwrap());
}

#[test]
fn a_lost_device_is_replaced_and_the_world_is_kept() {
    let (display, project) = (Display::start(), Folder::for_forager());
    let mut forager = project.forager("--size 200x120 --dump -");
    let game = display.show(forager.env("FORAGER_LOSES_ITS_DEVICE", "1"));
    display.xdotool(&format!("windowfocus --sync {} key space", display.window("Forager")));
    display.window("Forager: 1 berries");
    display.xdotool("key Delete");
    // Only a new device can show the next scene.
    display.xdotool("key p");
    display.expect_pixel(60, 60, [0, 0, 255]);
    display.xdotool("key space");
    display.window("Forager: 2 berries");
    display.xdotool("key Escape");
    assert_contains(&game.finish(0).stderr, "lost");
}

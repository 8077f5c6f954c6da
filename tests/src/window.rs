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

//! What `--stats` shows of 3D frames.

use crate::support::display::Display;
use crate::support::{Folder, assert_contains, finish};

const RED: &str = "7b0c1a52-3f0e-4c57-9d52-0d6f2b1a9e01";
const BLUE: &str = "7b0c1a52-3f0e-4c57-9d52-0d6f2b1a9e02";

fn scene(entities: impl IntoIterator<Item = String>) -> String {
    let entities: Vec<_> =
        entities.into_iter().map(|it| format!(r#"{{"traits":{{{it}}}}}"#)).collect();
    format!(r#"{{"formatVersion":1,"entities":[{}]}}"#, entities.join(","))
}

#[test]
fn a_turning_camera_uploads_no_instances() {
    let camera = r#""Transform":{"y":3,"rx":-0.1},"Camera":{},"Rotate3D":{}"#.to_owned();
    let cubes = (0..2500).map(|index| {
        let (x, z) = (index % 50 * 2 - 50, index / 50 * 2 - 50);
        format!(r#""Transform":{{"x":{x},"z":{z}}},"Renderable3DPrimitive":{{}}"#)
    });
    let project = Folder::with(&[("cubes.scene.json", &scene(cubes.chain([camera])))]);
    for (frames, bytes) in [(1, 2500 * 64), (3, 0)] {
        let arguments = "run cubes.scene.json --headless --size 64x64 --screenshot a.png --stats";
        let run = finish(&mut project.modoki(&format!("{arguments} --frames {frames}")), 0);
        assert_contains(&run.stderr, &format!("a pass, {bytes} bytes of instance data uploaded"));
    }
}

#[test]
fn no_frame_compiles_the_pipelines_of_a_scene_that_is_swapped_in() {
    let cube = |material: &str| {
        let cube = format!(r#""Renderable3DPrimitive":{{"size":6,"material":"{material}"}}"#);
        scene([format!(r#""Transform":{{}},{cube}"#)])
    };
    let unlit = |id, color: u32, side| {
        format!(r#"{{"id":"{id}","type":"unlit","color":{color},"side":"{side}"}}"#)
    };
    let project = Folder::with(&[
        ("project.config.json", r#"{"rendering":{"three":{"toneMapping":"None"}}}"#),
        ("assets/red.mat.json", &unlit(RED, 0xff0000, "front")),
        ("assets/blue.mat.json", &unlit(BLUE, 0x0000ff, "double")),
        ("assets/scenes/main.scene.json", &cube(RED)),
    ]);
    let display = Display::start();
    let game = display.show(&mut project.modoki("run . --size 200x120 --stats"));
    display.expect_pixel(100, 60, [255, 0, 0]);
    project.write("assets/scenes/main.scene.json", cube(BLUE));
    display.expect_pixel(100, 60, [0, 0, 255]);
    assert_contains(&game.terminate().finish(0).stderr, "compiled after the first frame: 0");
}

use modoki::gpu::{Image, PixelSize};
use serde_json::json;

use crate::support::{Folder, THREE_LAYERS, assert_contains, finish, named};

fn folder() -> Folder {
    Folder::with(&[("a.json", THREE_LAYERS), ("broken.json", "{ \"entities\": [\n  {} {}\n] }")])
}

#[test]
fn a_dump_has_every_field_the_world_matrix_and_the_rect() {
    let dump = folder().dump("a.json --frames 30 --size 400x300");
    assert_eq!((&dump["tick"], &dump["warnings"]), (&json!(30), &json!([])));

    let disc = named(&dump, "Disc");
    assert_eq!(disc["traits"]["Rotate3D"], json!({ "axis": "z", "speed": 1 }));
    assert_eq!(disc["traits"]["EntityAttributes"]["layer"], "2d");
    assert!((disc["world"][1].as_f64().unwrap() - 0.479_425_538_604_203).abs() < 1e-12);
    assert_eq!((&disc["world"][12], &disc["parent"]), (&json!(60), &json!(null)));

    let panel = named(&dump, "Panel");
    assert_eq!(panel["rect"], json!([300, 0, 100, 300]));
    assert_eq!(panel["traits"]["RenderableUI"], true);
    assert!(panel.get("world").is_none() && disc.get("rect").is_none());
}

#[test]
fn zero_frames_show_the_scene_as_it_was_written() {
    let dump = folder().dump("a.json --frames 0");
    assert_eq!(dump["tick"], 0);
    assert_eq!(named(&dump, "Disc")["traits"]["Transform"]["rz"], 0);
    assert_eq!(named(&dump, "Panel")["rect"], json!([960, 0, 320, 720]));
}

#[test]
fn a_screenshot_stacks_the_layers_and_a_dump_goes_to_a_file() {
    let folder = folder();
    let arguments = "run a.json --headless --size 100x80 --screenshot out/a.png --dump out/a.json";
    assert_eq!(finish(&mut folder.modoki(arguments), 0).stdout, "");
    let picture = Image::read_png(folder.path("out/a.png")).unwrap();
    assert_eq!(picture.size(), PixelSize::new(100, 80));
    assert!(picture.pixel(5, 5)[2] > 200);
    assert_eq!(picture.pixel(60, 60), [255, 0, 0, 255]);
    assert_eq!(picture.pixel(77, 60), [0, 255, 0, 255], "the UI is over the disc");
    assert_contains(&std::fs::read_to_string(folder.path("out/a.json")).unwrap(), "Panel");
}

#[test]
fn a_failure_says_why_and_exits_with_1() {
    let folder = folder();
    let failures = [
        ("broken.json --headless", "broken.json: line 2, column 6: expected `,` or `]`"),
        ("gone.json --headless", "cannot read gone.json"),
        (". --headless", ". is not a project"),
        ("a.json --headless --dump a.json/dump", "cannot write a.json/dump"),
        ("a.json --headless --screenshot a.json/shot", "cannot write a.json/shot"),
        #[cfg(target_os = "linux")]
        ("a.json", "cannot open a window"),
    ];
    for (arguments, reason) in failures {
        let printed = finish(&mut folder.modoki(&format!("run {arguments}")), 1);
        assert!(printed.stderr.starts_with("error: "), "{}", printed.stderr);
        assert_contains(&printed.stderr, reason);
        assert_eq!(printed.stdout, "");
    }
}

#[test]
fn only_a_screenshot_needs_a_gpu() {
    let folder = folder();
    let without_gpu = |arguments| {
        let mut command = folder.modoki(arguments);
        command.env("WGPU_BACKEND", "vulkan");
        command.envs(["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|name| (name, "no-driver.json")));
        command
    };
    finish(&mut without_gpu("run a.json --headless"), 0);
    let printed = finish(&mut without_gpu("run a.json --headless --screenshot a.png"), 1);
    assert_contains(&printed.stderr, "error: no GPU adapter was found");
}

#[test]
fn misuse_exits_with_2() {
    let folder = folder();
    for arguments in ["", "run", "rnu a.json", "run a.json --size 0x5", "run a.json --frames many"]
    {
        assert_ne!(finish(&mut folder.modoki(arguments), 2).stderr, "", "{arguments}");
    }
}

use std::fs;

use modoki::input::{EditCommand, InputEvent};
use modoki::prelude::*;
use modoki::{Clipboard, ui};
use serde_json::Value as Json;

use crate::forager::game;
use crate::support::camera::Camera;
use crate::support::display::Display;
use crate::support::{Folder, assert_contains, finish, named, window_dump};

const GREEN: [u8; 3] = [0, 255, 0];
const BLACK: [u8; 3] = [0, 0, 0];

/// Rows of 30 pixels. The lamps at the right show while the name is empty, and from 8 berries on.
const FORM: &str = r#"{ "entities": [
    { "name": "Pick", "traits": { "RenderableUI": true,
        "UIElement": { "width": 50, "height": 30, "heightUnit": "px", "text": "Pick" },
        "UIAction": { "bindings": [{ "kind": "call", "action": "forage" }] } } },
    { "name": "Name", "traits": { "RenderableUI": true, "UIBinding": { "inputBinding": "screen" },
        "UIElement": { "width": 50, "height": 30, "heightUnit": "px", "elementType": "input" } } },
    { "name": "Amount", "traits": { "RenderableUI": true, "UIBinding": { "inputBinding": "berries" },
        "UIElement": { "width": 124, "widthUnit": "px", "height": 30, "heightUnit": "px",
            "elementType": "range", "rangeMax": 10 } } },
    { "name": "Label", "traits": { "RenderableUI": true, "UIBinding": { "textBinding": "on" },
        "UIElement": { "text": "{screen} has {berries}" } } },
    { "name": "Nameless", "traits": { "RenderableUI": true,
        "UIAnchor": { "anchor": "top-right", "pivotX": 1 },
        "UIBinding": { "visibleBinding": "screen", "visibleOp": "==" },
        "UIElement": { "width": 10, "height": 10, "backgroundColor": 65280, "backgroundOpacity": 1 } } },
    { "name": "Full", "traits": { "RenderableUI": true,
        "UIAnchor": { "anchor": "bottom-right", "pivotX": 1, "pivotY": 1 },
        "UIBinding": { "visibleBinding": "berries", "visibleOp": ">=", "visibleValue": "8" },
        "UIElement": { "width": 10, "height": 10, "backgroundColor": 65280, "backgroundOpacity": 1 } } }
] }"#;

fn project() -> Folder {
    Folder::with(&[("assets/scenes/main.scene.json", FORM)])
}

#[test]
fn a_player_clicks_types_pastes_and_drags_in_a_window_and_the_run_replays() {
    let (display, project) = (Display::start(), project());
    let game = display.show(&mut project.forager("--size 300x200 --record run.jsonl --dump -"));
    let window = display.window("Forager: 0 berries");
    display.expect_pixel(12, 75, [255; 3]);
    display.xdotool(&format!("windowfocus --sync {window} mousemove 100 15 click 1"));
    display.window("Forager: 1 berries");

    display.xdotool("mousemove 100 45 click 1");
    display.expect_pixel(153, 45, [0x4a, 0xa3, 0xff]);
    display.xdotool("key ctrl+a type Ada");
    display.xdotool("key ctrl+a ctrl+x");
    display.expect_pixel(290, 10, GREEN);
    display.xdotool("key ctrl+v space ctrl+v");
    display.expect_pixel(290, 10, BLACK);

    display.xdotool("mousemove 22 75 mousedown 1 mousemove 62 75");
    display.window("Forager: 5 berries");
    display.xdotool("mousemove 92 150 mouseup 1");
    display.window("Forager: 8 berries");
    display.expect_pixel(290, 190, GREEN);
    display.xdotool("key Escape");
    let dump = window_dump(&game.finish(0).stdout);
    assert_eq!(named(&dump, "Label")["text"], "Ada Ada has 8");
    assert_eq!(dump["warnings"], Json::Array(Vec::new()));

    let recording = fs::read_to_string(project.path("run.jsonl")).unwrap();
    assert_contains(&recording, r#"["edit","cut"]"#);
    assert_contains(&recording, r#"["text","Ada"]"#);
    let replayed = finish(&mut project.forager("--headless --replay run.jsonl --dump -"), 0);
    assert_eq!(serde_json::from_str::<Json>(&replayed.stdout).unwrap(), dump);
}

#[derive(FieldValue, Default)]
struct Tank {
    level: u32,
}

struct Pump;

impl Manager for Pump {
    fn spec() -> ManagerSpec {
        let pump = |action: Res<Action>, mut tank: ResMut<Store<Tank>>| -> SystemResult {
            tank.level += action.payload_as::<u32>()?;
            Ok(())
        };
        ManagerSpec::new("pump").action("pump", pump)
    }

    fn init(_: &mut World) -> Result<Self, Box<dyn std::error::Error>> {
        Ok(Self)
    }
}

#[test]
fn a_click_goes_through_an_action_a_manager_a_store_and_a_projection_to_the_picture() -> TestResult
{
    let show_level = |tank: Res<Store<Tank>>, mut gauges: Query<&mut Transform>| {
        gauges.iter_mut().for_each(|mut gauge| gauge.position.x = tank.level.into());
    };
    let game = Game::new("pump").setup(move |app| {
        app.add_store("tank", Tank::default()).add_manager::<Pump>().add_projection(show_level);
        let button = UiElement::default().with_text("Level {level}");
        let action = UiAction::new([ui::Reaction::call("pump").with_payload(50)]);
        app.world_mut().spawn((
            Named::new("Pump"),
            RenderableUi,
            button,
            action,
            UiBinding::text(),
        ));
        let float = Renderable2D::new(Sprite::Square).with_color(Color::rgb(0x00ff00));
        app.world_mut().spawn((float, Transform::from_xyz(0.0, 70.0, 0.0)));
    });
    let (mut test, mut camera) = (Harness::builder(&game).size(200, 100).start()?, Camera::new());
    let before = camera.picture(test.step(1)?);
    let after =
        camera.picture(test.click("Pump")?.click("Pump")?.input(InputEvent::MouseLeave).step(1)?);
    assert_eq!((test.value("level")?, test.text("Pump")?), (100.into(), Some("Level 100")));

    let is_green = |x| [&before, &after].map(|picture| picture.pixel(x, 70)[..3] == GREEN);
    assert_eq!([is_green(10), is_green(100)], [[true, false], [false, true]]);
    let last_digit = || (68..76).flat_map(|x| (0..19).map(move |y| (x, y)));
    let has_ink = [before, after].map(|it| last_digit().any(|(x, y)| it.pixel(x, y)[0] > 128));
    assert_eq!(has_ink, [false, true]);
    Ok(())
}

#[test]
fn a_scenario_works_the_ui_by_name() {
    let project = project();
    let steps = r#"{ "steps": [
        { "hover": "Pick" }, { "click": "Pick" }, { "expect": { "value": "berries", "equals": 1 } },
        { "type": "Ada", "into": "Name" }, { "expect": { "entity": "Name", "field": "focused", "equals": true } },
        { "drag": "Amount", "to": 7 },
        { "expect": { "entity": "Label", "field": "text", "equals": "Ada has 7" } },
        { "expect": { "entity": "Full", "field": "text", "equals": null } },
        { "drag": "Amount", "by": [-30, 5] },
        { "expect": { "value": "diary", "equals": { "berries": 2, "typed": "", "clickedAt": null } } },
        { "click": "Full" } ] }"#;
    project.write("tests/form.scenario.json", steps);
    let report = finish(&mut project.forager("test"), 1).stdout;
    assert_contains(&report, "step 11, ");
    assert_contains(&report, "cannot click `Full`: it is not a UI node that shows");
}

#[test]
fn the_harness_scrolls_to_a_node_and_says_why_it_cannot_work_one() -> TestResult {
    let project = project();
    let mut test = Harness::new(&game().project(project.path("")))?;
    let refusal = |outcome: TestResult<&mut Harness>| outcome.unwrap_err().to_string();
    assert_contains(&refusal(test.drag_to("Amount", 11.0)), "its values run from 0 to 10");
    assert_contains(&refusal(test.drag_to("Name", 1.0)), "it is not a slider");
    assert_contains(&refusal(test.type_into("Label", "x")), "not an enabled text field");

    test.type_into("Name", "Ada")?.input(InputEvent::Edit { command: EditCommand::SelectAll });
    test.input(InputEvent::Edit { command: EditCommand::Copy }).type_into("Name", "")?;
    let (pick, world) = (test.entity("Pick")?, test.app_mut().world_mut());
    let copied = world.resource_mut::<Service<dyn Clipboard>>().unwrap().text().unwrap();
    assert_eq!((&*copied, world.value("screen")), ("Ada", Some("".into())));

    let list = UiElement::default().with_height(40.0).with_overflow(ui::Overflow::Scroll);
    let list = world.spawn((RenderableUi, list));
    world.set_parent(pick, list)?;
    world.write_field(pick, "UIElement", "marginTop", 50)?;
    assert_eq!(test.click("Pick")?.value("berries")?, 1.into());

    let veil = (RenderableUi, UiElement::default().with_swallow_clicks(true), UiAnchor::default());
    test.app_mut().world_mut().spawn((Named::new("Veil"), veil));
    let covered = refusal(test.click("Pick"));
    assert!(covered.contains("it is covered by") && covered.contains("Veil"), "{covered}");
    Ok(())
}

#[test]
fn a_button_covers_what_can_be_picked_behind_it() -> TestResult {
    use modoki::input::{Pickable, PointerEvent, PointerEventKind};

    let project = project();
    let mut test = Harness::new(&game().project(project.path("")))?;
    let wall = Renderable2D::new(Sprite::Square).with_half_size(DVec2::splat(2000.0));
    test.app_mut().world_mut().spawn((wall, Transform::default(), Pickable::default()));
    let mut events_on = |node| -> TestResult<Vec<PointerEventKind>> {
        test.hover(node)?.step(1)?;
        Ok(test.world().events::<PointerEvent>().iter().map(|event| event.kind).collect())
    };
    assert_eq!(events_on("Pick")?, []);
    assert_eq!(events_on("Label")?, [PointerEventKind::Enter]);
    assert_eq!(events_on("Name")?, [PointerEventKind::Leave]);
    Ok(())
}

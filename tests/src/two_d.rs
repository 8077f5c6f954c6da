//! A 2D game from files to picture.

use modoki::gpu::Image;
use modoki::input::InputEvent;
use modoki::prelude::*;

use crate::support::Folder;

const SCENE: &str = r#"{ "formatVersion": 1, "entities": [
    { "traits": { "EntityAttributes": { "name": "Camera" }, "Transform": {},
                  "Camera2D": { "referenceWidth": 100, "referenceHeight": 50 } } },
    { "traits": { "EntityAttributes": { "name": "Field" }, "SortByY": true } },
    { "traits": { "EntityAttributes": { "name": "Frog" }, "Transform": {}, "Pickable": {},
                  "Renderable2D": { "sprite": "0925e474-9b57-4bd1-b653-f8dd9b1f282e", "keepAspect": true } } },
    { "traits": { "EntityAttributes": { "name": "Pond" }, "Transform": { "x": -45, "y": -20 },
                  "Path2D": { "data": "M 0 0 h 10 v 10 h -10 z", "fillColor": 255 } } },
    { "traits": { "EntityAttributes": { "name": "Sign" }, "Transform": { "x": 40 },
                  "Text2D": { "text": "I", "color": 16711680 } } } ] }"#;

fn project() -> Folder {
    let project = Folder::with(&[
        ("project.config.json", "{}"),
        ("assets/scenes/main.scene.json", SCENE),
        ("assets/frog.png.meta.json", r#"{ "id": "0925e474-9b57-4bd1-b653-f8dd9b1f282e" }"#),
    ]);
    for (path, size) in [("assets/frog.png", (8, 4)), ("assets/toad.png", (2, 8))] {
        Image::from_fn(size, |_, _| [0, 255, 0, 255]).write_png(project.path(path)).unwrap();
    }
    project
}

#[test]
fn a_scene_file_shows_its_images_paths_and_text() {
    let project = project();
    let dump = project.dump(". --frames 1 --size 200x100 --screenshot shot.png");
    assert_eq!(dump["warnings"], serde_json::json!([]));
    let shot = Image::read_png(project.path("shot.png")).unwrap();
    let pixels = [(100, 50), (100, 75), (20, 20), (180, 50)].map(|(x, y)| shot.pixel(x, y));
    assert_eq!(pixels, [[0, 255, 0, 255], [0, 0, 0, 255], [0, 0, 255, 255], [255, 0, 0, 255]]);
}

fn drag_and_transform(
    events: EventReader<PointerEvent>,
    assets: Res<Assets>,
    mut frogs: Query<(&mut Transform, &mut Renderable2D)>,
) -> SystemResult {
    for event in &events {
        let (mut transform, mut renderable) = frogs.get_mut(event.entity)?;
        transform.position += event.delta;
        if event.kind == PointerEventKind::Click {
            renderable.sprite = Sprite::Image(assets.manifest().reference("toad.png")?);
        }
    }
    Ok(())
}

#[test]
fn a_drag_moves_a_sprite_and_an_image_that_code_names_is_there_in_the_next_tick() -> TestResult {
    let project = project();
    let game = Game::new("pond").project(project.path(""));
    let game = game.setup(|app| _ = app.add_system(Priority::GAME, drag_and_transform));
    let mut test = Harness::builder(&game).size(200, 100).start()?;
    let button = |down| InputEvent::mouse_button(MouseButton::Left, down);
    test.step(1)?.input(InputEvent::mouse_move(100.0, 50.0)).input(button(true)).step(1)?;
    test.input(InputEvent::mouse_move(120.0, 50.0)).input(button(false)).step(2)?;
    assert_eq!(test.get::<Transform>("Frog")?.position.x, 10.0);

    let (frog, below) = (test.entity("Frog")?, DVec2::new(120.0, 85.0));
    assert_eq!(modoki::paint::pick(test.world(), below), None);
    test.input(button(true)).input(button(false)).step(3)?;
    assert_eq!(modoki::paint::pick(test.world(), below), Some(frog));
    Ok(())
}

#[test]
fn a_steady_blended_tick_with_a_pointer_allocates_nothing() {
    let (project, clock) = (project(), modoki::frame::ManualClock::default());
    let mut app = App::with_clock(clock.clone());
    app.add_plugin(modoki::EnginePlugin).set_target_fps(0).start();
    let scene = modoki::scene::Scene::read(project.path("assets/scenes/main.scene.json")).unwrap();
    scene.spawn_into(app.world_mut(), &modoki::scene::Prefabs::new()).unwrap();
    let pond = app.world().find_by_name("Pond").unwrap();
    app.world_mut().insert(pond, Pickable::default()).unwrap();
    app.add_system(
        Priority::GAME,
        move |mut texts: Query<(&mut Transform, &mut Text2D)>,
              mut teleports: ResMut<Teleports>,
              mut lines: ResMut<DebugLines2D>| {
            for (mut transform, mut text) in &mut texts {
                (transform.position.x, text.opacity) = (transform.position.x + 1.0, 0.5);
            }
            teleports.add(pond);
            lines.pen(Color::WHITE).circle(DVec2::ZERO, 5.0);
        },
    );
    // A step waits for assets, where a frame would go on without a tick.
    (0..2).for_each(|_| app.step());
    let mut hovers = 0;
    let mut run = |frames: u32| {
        allocation_counter::measure(|| {
            for frame in 0..frames {
                let event = InputEvent::mouse_move(f64::from(frame % 2 * 100), 150.0);
                app.world_mut().resource_or_default::<modoki::input::InputQueue>().push(event);
                clock.advance(std::time::Duration::from_millis(17));
                app.poll();
                hovers += app.world().events::<PointerEvent>().len();
            }
        })
    };
    run(99);
    assert_eq!(run(300).count_total, 0);
    assert!(hovers >= 300, "{hovers}");
}

#[test]
fn a_button_of_the_ui_keeps_hovers_and_presses_from_the_sprite_behind_it() -> TestResult {
    let project = project();
    let button = r#"[{ "traits": { "RenderableUI": true, "UIElement": { "width": 50, "height": 100 },
        "UIAction": { "bindings": [{ "kind": "call", "action": "nothing" }] } } },"#;
    project.write("assets/scenes/main.scene.json", SCENE.replacen('[', button, 1));
    let game = Game::new("pond").project(project.path(""));
    let game = game.setup(|app| _ = app.add_action("nothing", |_: &mut World| {}));
    let mut test = Harness::builder(&game).size(200, 100).start()?;
    let button = |down| InputEvent::mouse_button(MouseButton::Left, down);
    let mut kinds_after = |input: &[InputEvent]| -> TestResult<Vec<_>> {
        input.iter().for_each(|event| _ = test.input(event.clone()));
        let mut kinds = Vec::new();
        for _ in 0..3 {
            kinds.extend(test.step(1)?.world().events().iter().map(|it: &PointerEvent| it.kind));
        }
        Ok(kinds)
    };
    assert_eq!(kinds_after(&[InputEvent::mouse_move(110.0, 50.0)])?, [PointerEventKind::Enter]);
    assert_eq!(kinds_after(&[InputEvent::mouse_move(90.0, 50.0)])?, [PointerEventKind::Leave]);
    assert_eq!(kinds_after(&[button(true), button(false)])?, []);
    Ok(())
}

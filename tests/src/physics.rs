//! Physics and zones, from files to pictures.

use modoki::gpu::Image;
use modoki::model::{MeshAsset, Renderable3D};
use modoki::physics::CollisionMesh;
use modoki::prelude::*;
use serde_json::json;

use crate::support::camera::Camera;
use crate::support::{Folder, assert_contains, named};

const RED: [u8; 4] = [255, 0, 0, 255];

fn project(config: &str, entities: serde_json::Value) -> Folder {
    let scene = json!({ "entities": entities }).to_string();
    Folder::with(&[("project.config.json", config), ("assets/scenes/main.scene.json", &scene)])
}

#[test]
fn a_late_correction_shows_in_this_ticks_picture_and_the_next_step_goes_on_from_it() -> TestResult {
    /// Wraps the ball round, and notes where the step had put it.
    fn wrap(mut balls: Query<&mut Transform, With<RigidBody2D>>, mut stepped: ResMut<Vec<f64>>) {
        for mut ball in &mut balls {
            stepped.push(ball.position.x.round());
            if ball.position.x > 150.0 {
                ball.position.x = 20.0;
            }
        }
    }
    let project = project(
        "{}",
        json!([{ "name": "Ball", "traits": {
        "Transform": { "x": 100, "y": 50 }, "Renderable2D": { "color": 0xff0000, "width": 8, "height": 8 },
        "RigidBody2D": { "gravityScale": 0, "initialVx": 2400 }, "Collider2D": { "shape": "circle", "radius": 8 } } }]),
    );
    let game = Game::new("wrap").project(project.path("")).setup(|app| {
        app.insert_resource(Vec::<f64>::new()).add_system(Priority::LATE_UPDATE, wrap);
    });
    let (mut test, mut camera) = (Harness::builder(&game).size(200, 100).start()?, Camera::new());
    for shown_at in [140, 20, 60] {
        let picture = camera.picture(test.step(1)?);
        let red: Vec<_> =
            (1..10).map(|at| at * 20).filter(|&x| picture.pixel(x, 50) == RED).collect();
        assert_eq!(red, [shown_at]);
    }
    assert_eq!(test.resource::<Vec<f64>>()?, &[140.0, 180.0, 60.0]);
    test.finish()
}

#[test]
fn a_projects_layers_decide_what_meets_and_the_journal_tells() {
    let config = r#"{ "physics": { "layers": ["Default", "Ghost"], "collisionMatrix": [1, 2] } }"#;
    let ball = |name, x, layer| {
        json!({ "name": name, "traits": { "Transform": { "x": x, "y": 2 },
        "RigidBody3D": {}, "Collider3D": { "shape": "sphere", "physicsLayer": layer }, "ZoneOccupant": {} } })
    };
    let mut ghost = ball("Ghost", 2, "Ghost");
    ghost["traits"]["ZoneOccupant"] = json!(true);
    let project = project(
        config,
        json!([
        { "name": "Floor", "traits": { "Transform": { "y": -0.5, "sx": 10, "sz": 10 }, "Collider3D": {} } },
        { "name": "Cellar", "traits": { "Transform": { "y": -4, "sx": 9, "sy": 2 }, "Zone3D": { "shape": "box" } } },
        ball("Ball", 0, "Default"), ghost]),
    );
    let dump = project.dump(". --frames 120");
    assert_eq!(dump["warnings"], json!([]));
    let height = |name| named(&dump, name)["traits"]["Transform"]["y"].as_f64().unwrap();
    assert!((height("Ball") - 0.5).abs() < 0.01 && height("Ghost") < -10.0);
    let journal = dump["journal"].as_array().unwrap();
    let kinds: Vec<_> = journal.iter().map(|entry| entry["type"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["@scene-loaded", "@collision", "@contact", "@zone", "@zone"]);
    let [zone, other] = ["Cellar", "Ghost"].map(|name| &named(&dump, name)["guid"]);
    assert_eq!(journal[4]["payload"], json!({ "zone": zone, "other": other, "phase": "exit" }));
    assert_eq!(dump["hash"], project.dump(". --frames 120")["hash"]);

    project.write(
        "project.config.json",
        r#"{ "physics": { "layers": ["A", "A"], "collisionMatrix": [-1] } }"#,
    );
    let warnings = project.dump(".")["warnings"].to_string();
    for part in ["`A` is listed twice", "`physics.collisionMatrix`", "has no layer `Ghost`"] {
        assert_contains(&warnings, part);
    }
}

#[test]
fn the_collider_sprite_is_drawn_picked_and_kept_up_to_date() -> TestResult {
    let red = json!({ "sprite": "collider", "color": 0xff0000 });
    let project = project(
        "{}",
        json!([
        { "name": "Corner", "traits": { "Transform": { "x": 10, "y": 10 }, "Renderable2D": red,
            "Collider2D": { "shape": "concave", "points": "[0,0, 20,0, 20,60, 60,60, 60,80, 0,80]" } } },
        { "name": "Wire", "traits": { "Transform": { "x": 100, "y": 20 }, "Renderable2D": red,
            "Collider2D": { "shape": "polyline", "points": "[[0,0],[80,0],[80,60]]" } } }]),
    );
    let game = Game::new("shapes").project(project.path(""));
    let (mut test, mut camera) = (Harness::builder(&game).size(200, 100).start()?, Camera::new());
    let mut is_red = |test: &mut Harness| -> TestResult<_> {
        let picture = camera.picture(test.step(1)?);
        Ok([(20, 60), (50, 30), (140, 21), (160, 40)].map(|(x, y)| picture.pixel(x, y) == RED))
    };
    assert_eq!(is_red(&mut test)?, [true, false, true, false]);
    let (corner, wire) = (test.entity("Corner")?, test.entity("Wire")?);
    let picked =
        [[20.0, 60.0], [50.0, 30.0]].map(|at| modoki::paint::pick(test.world(), at.into()));
    assert_eq!(picked, [Some(corner), None]);

    let world = test.app_mut().world_mut();
    world.insert(corner, Collider2D::circle(48.0)).unwrap();
    world.remove::<Collider2D>(wire);
    assert_eq!(is_red(&mut test)?, [false, true, false, false]);
    assert_contains(
        &test.warnings().concat(),
        "\"Wire\": the sprite `collider` needs a Collider2D",
    );
    Ok(())
}

#[test]
fn a_mesh_collider_takes_its_own_mesh_or_the_drawn_one_and_follows_changes() -> TestResult {
    let mut test = Harness::new(&Game::new("rocks"))?;
    let guid: Guid = "0925e474-9b57-4bd1-b653-f8dd9b1f282e".parse().unwrap();
    let owner = test.resource::<Assets>()?.new_owner();
    let supply = |test: &mut Harness, shape: Shape| {
        let mut assets = test.app_mut().world_mut().resource_mut::<Assets>().unwrap();
        assets.insert(&owner, guid, MeshAsset::new(shape.mesh()));
    };
    supply(&mut test, Shape::Cube);
    let world = test.app_mut().world_mut();
    let at = |x: f64| Transform::from_xy(x, 0.0);
    let big_cube = Renderable3DPrimitive::new(Shape::Cube).with_size(4.0);
    let own =
        CollisionMesh::new([[-1.0, 3.0, -1.0], [0.0, 3.0, 2.0], [2.0, 3.0, -1.0]], [[0, 1, 2]]);
    world.spawn((at(0.0), Collider3D::trimesh().with_mesh(guid), big_cube.clone()));
    world.spawn((at(10.0), Collider3D::convex(), Renderable3D::default().with_mesh(guid)));
    let primitive = world.spawn((at(20.0), Collider3D::convex(), big_cube.clone()));
    world.spawn((at(30.0), Collider3D::trimesh(), big_cube, own));
    world.spawn((Named::new("Bare"), at(40.0), Collider3D::convex()));
    let heights = |test: &mut Harness| -> TestResult<_> {
        let physics = test.step(1)?.resource::<PhysicsWorld3D>()?;
        Ok([0.1, 10.1, 20.1, 30.1, 40.1].map(|x| {
            let hit = physics.cast_ray([x, 9.0, 0.0], DVec3::NEG_Y, 20.0, PhysicsFilter::solids());
            hit.map(|hit| (hit.point.y * 10.0).round() / 10.0)
        }))
    };
    assert_eq!(heights(&mut test)?, [Some(0.5), Some(0.5), Some(2.0), Some(3.0), None]);
    assert_contains(&test.warnings().concat(), "\"Bare\": Collider3D.mesh is empty");
    assert_eq!(test.warnings().len(), 1);

    supply(&mut test, Shape::Cone);
    test.app_mut().world_mut().remove::<Renderable3DPrimitive>(primitive);
    assert_eq!(heights(&mut test)?, [Some(0.3), Some(0.3), None, Some(3.0), None]);
    Ok(())
}

#[test]
fn outlines_are_drawn_on_request_in_both_dimensions_even_before_the_first_tick() {
    let project = project(
        "{}",
        json!([
        { "name": "Eye", "traits": { "Transform": { "z": 10 }, "Camera": { "projection": "orthographic", "orthoSize": 5 } } },
        { "name": "Crate", "traits": { "Transform": { "x": 5.05 }, "RigidBody3D": {}, "Collider3D": { "halfW": 2, "halfH": 2 } } },
        { "name": "Wall", "traits": { "Transform": { "x": 30.5, "y": 50 }, "Collider2D": { "halfW": 10 } } },
        { "name": "Pond", "traits": { "Transform": { "x": 70.5, "y": 50, "sx": 20, "sy": 40 },
            "Zone2D": { "shape": "box", "color": 0xff0000 } } }]),
    );
    let shot = |flag| {
        project.dump(&format!(". --frames 0 --size 200x100 --screenshot shot.png {flag}"));
        let picture = Image::read_png(project.path("shot.png")).unwrap();
        [20, 60, 130, 150].map(|x| picture.pixel(x, 50))
    };
    let [wall, pond, crate_, inside] = shot("--outlines");
    assert_eq!([wall, pond, inside], [[0x60, 0xa5, 0xfa, 255], RED, [0, 0, 0, 255]]);
    assert!(crate_[1] > 100 && crate_[1] > crate_[0], "{crate_:?}");
    assert_eq!(shot(""), [[0, 0, 0, 255]; 4]);
}

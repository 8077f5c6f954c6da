use glam::{DVec2, dvec2, dvec3};
use modoki_ecs::{ChildOf, Entity, Guid};
use modoki_frame::{Rng, Viewport};
use modoki_input::PointerEventKind::*;
use modoki_input::{InputEvent, InputQueue, MouseButton, Pickable, PointerEvent};

use super::skeletons::Stage;
use super::*;

const DOWN: InputEvent = InputEvent::mouse_button(MouseButton::Left, true);
const UP: InputEvent = InputEvent::mouse_button(MouseButton::Left, false);
const MIDDLE: DVec2 = dvec2(200.0, 100.0);

/// From z = 10, where a unit at z = 0 is ten pixels.
fn add_camera(app: &mut App) -> Entity {
    app.insert_resource(Viewport::new(400.0, 200.0).with_scale_factor(1.5));
    app.world_mut().spawn((Transform::from_xyz(0.0, 0.0, 10.0), Camera::default().with_fov(90.0)))
}

fn stage() -> App {
    let mut app = app(MemorySource::new());
    add_camera(&mut app);
    app
}

fn shape(app: &mut App, shape: Shape, transform: Transform) -> Entity {
    app.world_mut().spawn((transform, Renderable3DPrimitive::new(shape)))
}

fn picked(app: &mut App, position: DVec2) -> Option<Entity> {
    app.tick();
    pick(app.world(), position).map(|hit| hit.entity)
}

fn play<const N: usize>(app: &mut App, input: [InputEvent; N]) -> Vec<PointerEvent> {
    let mut queue = app.world_mut().resource_mut::<InputQueue>().unwrap();
    input.into_iter().for_each(|event| queue.push(event));
    ticks(app, 2);
    app.world().events().to_vec()
}

#[test]
fn the_screen_and_the_world_agree_with_the_projection_far_from_the_origin() {
    let viewport = Viewport::new(300.0, 200.0);
    for projection in [Projection::Perspective, Projection::Orthographic] {
        let mut view = View3D::default();
        (view.camera.projection, view.position.x) = (projection, 1e7);
        let point = dvec3(1e7 + 1.0, 2.0, -3.0);
        let clip = view.clip_from_world(1.5, view.position).project_point3(point - view.position);
        let position = view.world_to_screen(point, &viewport).unwrap();
        assert!(position.abs_diff_eq(dvec2(150.0 + 150.0 * clip.x, 100.0 - 100.0 * clip.y), 1e-6));
        let ray = view.screen_to_ray(position, &viewport);
        assert_near(ray.hit_plane(point, DVec3::Y).unwrap(), point.into());
        assert_eq!(view.world_to_screen(ray.at(-1.0), &viewport), None);
    }
}

#[test]
fn the_nearest_drawn_triangle_is_picked() {
    let mut app = stage();
    let wall = shape(
        &mut app,
        Shape::Plane,
        Transform::from_xyz(0., 0., -5.).with_scale(DVec3::splat(9.)),
    );
    let ring = shape(&mut app, Shape::Torus, Transform::IDENTITY);
    app.world_mut().get_mut::<Renderable3DPrimitive>(ring).unwrap().size = 4.0;
    assert_eq!(picked(&mut app, MIDDLE), Some(wall), "through the hole");
    assert_eq!(picked(&mut app, dvec2(220.0, 100.0)), Some(ring));
    assert_eq!(picked(&mut app, dvec2(240.0, 100.0)), None);

    let down_the_tube = Ray::new(dvec3(2.0, 0.0, 50.0), DVec3::NEG_Z);
    let behind = cast_ray(app.world(), down_the_tube, |entity| entity != ring).unwrap();
    assert_eq!((behind.entity, behind.distance, behind.normal), (wall, 55.0, DVec3::Z));
    app.world_mut().get_mut::<Renderable3DPrimitive>(ring).unwrap().visible = false;
    assert_eq!(picked(&mut app, dvec2(220.0, 100.0)), Some(wall));
    app.world_mut().set_active(wall, false).unwrap();
    assert_eq!(picked(&mut app, MIDDLE), None);
    shape(&mut app, Shape::Cube, Transform::from_xyz(0.0, 0.0, -491.0));
    assert_eq!(picked(&mut app, MIDDLE), None, "beyond the far plane");
}

#[test]
fn only_drawn_sides_count_when_mirrored_or_flattened_too() {
    let turned = Transform::IDENTITY.with_rotation(DVec3::Y * std::f64::consts::PI);
    for (transform, side, is_hit) in [
        (turned, Side::Front, false),
        (turned, Side::Double, true),
        (turned, Side::Back, true),
        (Transform::IDENTITY, Side::Back, false),
        (Transform::IDENTITY.with_scale([-1.0, 1.0, 1.0]), Side::Front, true),
        (Transform::IDENTITY.with_scale([1.0, 1.0, 0.0]), Side::Front, true),
        (Transform::IDENTITY.with_scale([0.0; 3]), Side::Double, false),
    ] {
        let mut app = stage();
        let owner = assets(&app).new_owner();
        let mut assets = app.world_mut().resource_mut::<Assets>().unwrap();
        let material =
            assets.insert(&owner, Guid::derive("it"), Material::default().with_side(side));
        let mesh = MeshAsset::new(Shape::Plane.mesh()).with_material(material);
        let mesh = assets.insert(&owner, Guid::derive("plane"), mesh);
        app.world_mut().spawn((transform, Renderable3D::new(mesh)));
        assert_eq!(picked(&mut app, MIDDLE).is_some(), is_hit, "{transform:?} {side:?}");
    }
}

#[test]
fn no_ray_slips_through_a_sphere_that_is_stretched_and_turned() {
    let (mut app, mut rng) = (stage(), Rng::new(3));
    let transform =
        Transform::from_xyz(5., 6., 7.).with_rotation([0.3, 1., 2.]).with_scale([2., 4., 8.]);
    shape(&mut app, Shape::Sphere, transform);
    app.tick();
    let corners = Shape::Sphere.mesh().positions().to_vec();
    let anywhere = (0..300).map(|_| DVec3::from([(); 3].map(|()| rng.between(-1.0, 1.0))));
    for outward in anywhere.chain(corners.iter().map(|it| it.as_dvec3())) {
        let from = transform.matrix().transform_point3(outward.normalize() * 9.0);
        let hit =
            cast_ray(app.world(), Ray::new(from, transform.position - from), |_| true).unwrap();
        let local = transform.matrix().inverse().transform_point3(hit.point);
        assert!((0.49..0.5001).contains(&local.length()) && local.dot(outward) > 0.0, "{local}");
        assert!(hit.normal.dot(from - hit.point) > 0.0);
    }
}

#[test]
fn a_skinned_model_is_picked_in_its_pose_without_allocating() {
    let Stage { mut app, leg, .. } = Stage::playing("Slide");
    add_camera(&mut app);
    app.world_mut().insert(leg, Pickable::default()).unwrap();
    let near_the_head = dvec2(211.0, 81.0);
    assert_eq!(picked(&mut app, near_the_head), None);
    ticks(&mut app, 3);
    assert_eq!(picked(&mut app, near_the_head), Some(leg));
    assert_eq!(pick(app.world(), dvec2(202.0, 81.0)), None, "where it was at rest");

    app.world_mut().get_mut::<SkeletalAnimator>(leg).unwrap().playing = false;
    assert_eq!(play(&mut app, [InputEvent::mouse_move(211.0, 81.0)])[0].kind, Enter);
    ticks(&mut app, 3);
    assert_eq!(allocation_counter::measure(|| ticks(&mut app, 3)).count_total, 0);
}

#[test]
fn a_pickable_root_gets_its_parts_events_and_a_drag_stays_at_its_depth() {
    let mut app = stage();
    let crate_ = app.world_mut().spawn((Transform::from_xyz(0.0, 0.0, -0.5), Pickable::default()));
    app.world_mut().spawn((Transform::IDENTITY, Renderable3DPrimitive::default(), ChildOf(crate_)));
    let lid = Transform::from_xyz(0.0, 2.0, 0.0);
    let lid = app.world_mut().spawn((
        lid,
        Renderable3DPrimitive::default(),
        Pickable::default(),
        ChildOf(crate_),
    ));
    shape(&mut app, Shape::Cube, Transform::from_xyz(0.0, 0.0, 5.0));
    app.tick();
    let summary = |events: Vec<PointerEvent>| {
        events.iter().map(|it| (it.entity, it.kind)).collect::<Vec<_>>()
    };

    assert_eq!(summary(play(&mut app, [InputEvent::mouse_move(200.0, 80.0)])), [(lid, Enter)]);
    let events = play(&mut app, [InputEvent::mouse_move(202.0, 100.0), DOWN, UP]);
    assert_near(events[2].point, [0.2, 0.0, 0.0]);
    let clicked =
        [(lid, Leave), (crate_, Enter), (crate_, Press), (crate_, Release), (crate_, Click)];
    assert_eq!(summary(events), clicked);

    play(&mut app, [DOWN]);
    let events = play(&mut app, [InputEvent::mouse_move(232.0, 140.0)]);
    assert_near(events[2].delta, [3.0, -4.0, 0.0]);
    assert_eq!(summary(events), [(crate_, Leave), (crate_, DragStart), (crate_, Drag)]);
    assert_eq!(summary(play(&mut app, [])), []);
    assert_eq!(summary(play(&mut app, [UP])), [(crate_, DragEnd), (crate_, Release)]);

    let bounds = world_bounds(app.world(), crate_).unwrap();
    assert_eq!((bounds.center(), bounds.size()), (dvec3(0.0, 1.0, -0.5), dvec3(1.0, 3.0, 1.0)));
}

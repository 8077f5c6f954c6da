//! Selecting, handles and the camera.

use super::*;

#[test]
fn clicks_select_add_and_clear_and_take_an_instance_before_its_member() {
    let mut rig = space();
    rig.tap_on("Crate", Modifiers::NONE);
    assert_eq!(rig.chosen(), ["Crate"]);
    rig.tap_on("Ball", Modifiers::SHIFT);
    assert_eq!(rig.chosen(), ["Crate", "Ball"]);
    rig.picture("scene-selected");
    rig.tap_on("Crate", Modifiers::COMMAND);
    assert_eq!(rig.chosen(), ["Ball"]);

    rig.tap_on("Wheel", Modifiers::NONE);
    assert_eq!(rig.chosen(), ["Cart"]);
    let beside_the_gizmo = rig.seen(rig.spot_of("Wheel") + dvec3(-0.4, 0.3, 0.5));
    rig.sweep(beside_the_gizmo, beside_the_gizmo);
    assert_eq!(rig.chosen(), ["Wheel"]);
    let sky = rig.seen([0.0, 4.0, 0.0]);
    rig.sweep(sky, sky);
    assert!(rig.chosen().is_empty());
}

#[test]
fn markers_are_clicked_and_a_box_catches_them_but_not_the_ground() {
    let mut rig = space();
    rig.add(
        "Ground",
        r#"{ "Transform": { "y": -1, "sy": 0.01 }, "Renderable3DPrimitive": { "size": 14 } }"#,
    );
    for (x, (name, component)) in (1..).zip([("Lens", "Camera"), ("Lamp", "Light")]) {
        rig.add(
            name,
            &format!(r#"{{ "Transform": {{ "x": {}, "y": 2 }}, "{component}": {{}} }}"#, 5 - 2 * x),
        );
        rig.tap_on(name, Modifiers::NONE);
        assert_eq!(rig.chosen(), [name]);
        rig.choose(&[]);
    }
    rig.sweep(rig.seen([0.0, 3.0, 0.0]), rig.seen([4.5, -1.5, 0.0]));
    assert_eq!(rig.chosen(), ["Ball", "Lens", "Lamp"]);
    rig.sweep_with(LEFT, Modifiers::SHIFT, rig.seen([-5.0, 1.5, 0.0]), rig.seen([-3.0, 0.0, 0.0]));
    assert_eq!(rig.chosen(), ["Ball", "Lens", "Lamp", "Cart"]);
    rig.picture("scene-markers");

    rig.put("Lamp", "Transform", r#"{ "y": 4 }"#);
    rig.tap_on("Lamp", Modifiers::NONE);
    assert_eq!(rig.chosen(), ["Lamp"]);
    rig.choose(&[]);
    rig.put("Lamp", "Light", r#"{ "lightType": "ambient" }"#);
    rig.tap_on("Lamp", Modifiers::NONE);
    assert!(rig.chosen().is_empty());
}

#[test]
fn a_drag_overrides_one_field_in_one_entry_and_escape_takes_it_back() {
    let mut rig = space();
    rig.choose(&["Cart"]);
    let (cart, label) = (rig.editor().selection()[0], rig.undo_label());
    let overridden =
        |rig: &View| rig.editor().authored(cart).unwrap().overrides.get("Transform").cloned();
    let (grip, above) = (rig.seen([-4.0, 1.5, 0.0]), rig.seen([-4.0, 3.6, 0.0]));
    rig.sweep_with(LEFT, Modifiers::COMMAND, grip, above);
    assert_eq!(overridden(&rig), Some(Record::from_iter([("y", 2)]).into()));
    rig.command(Command::Undo);
    assert_eq!((overridden(&rig), rig.undo_label()), (None, label.clone()));

    rig.mouse(LEFT, true, grip, Modifiers::NONE);
    rig.hover_at(above);
    rig.settle();
    assert!((rig.spot_of("Cart").y - 2.1).abs() < 0.02);
    rig.picture("scene-dragging");
    rig.hover_at(grip);
    rig.settle();
    assert_eq!(overridden(&rig), None);
    rig.hover_at(above);
    rig.tap_key(Key::Escape);
    rig.mouse(LEFT, false, above, Modifiers::NONE);
    assert_eq!(
        (overridden(&rig), rig.undo_label(), rig.editor().undo_labels()[1]),
        (None, label, None)
    );
    assert_eq!(rig.chosen(), ["Cart"]);
}

#[test]
fn several_turn_rigidly_about_the_last_or_the_centre_and_descendants_only_once() {
    let mut rig = space();
    rig.choose(&["Wheel", "Cart", "Crate"]);
    rig.tap_key(Key::E);
    let quarter_turn = |rig: &mut View, about: DVec3| {
        let [from, to] =
            [dvec3(-1.44, 0.0, 1.44), dvec3(1.44, 0.0, 1.44)].map(|it| rig.seen(about + it));
        rig.sweep_with(LEFT, Modifiers::SHIFT, from, to);
    };
    quarter_turn(&mut rig, DVec3::ZERO);
    rig.picture("scene-rotate");
    assert_eq!(
        rig.pose_of("Cart"),
        Transform::from_xyz(0.0, 0.0, 4.0).with_rotation([0.0, FRAC_PI_2, 0.0])
    );
    assert_eq!(rig.pose_of("Wheel"), Transform::from_xyz(0.0, 1.0, 0.0));

    rig.command(Command::Undo);
    rig.tap_key(Key::Z);
    quarter_turn(&mut rig, dvec3(-2.0, 0.0, 0.0));
    assert_eq!(
        [rig.spot_of("Cart"), rig.spot_of("Crate")],
        [dvec3(-2.0, 0.0, 2.0), dvec3(-2.0, 0.0, -2.0)]
    );
}

#[test]
fn keys_and_buttons_choose_the_tool_and_scaling_follows_the_entitys_axes() {
    let mut rig = space();
    rig.put("Crate", "Transform", &format!(r#"{{ "rz": {FRAC_PI_2} }}"#));
    rig.choose(&["Crate"]);
    rig.get_by_label("Scale (R)").click();
    [Key::X, Key::G, Key::C].into_iter().for_each(|key| rig.tap_key(key));
    let view = rig.editor().view;
    assert_eq!(
        (view.gizmo, view.space, view.shows_grid, view.shows_colliders),
        (GizmoMode::Scale, GizmoSpace::Local, false, true)
    );
    rig.sweep(rig.seen([0.0, 1.5, 0.0]), rig.seen([0.0, 3.0, 0.0]));
    let scale = rig.pose_of("Crate").scale;
    assert!(scale.x > 1.5 && scale.with_x(1.0) == DVec3::ONE, "{scale}");
    rig.picture("scene-scale");
}

#[test]
fn the_camera_orbits_pans_zooms_flies_and_frames() {
    let mut rig = space();
    let (orbit, middle) = (|rig: &View| rig.editor().view.orbit, rig.seen(DVec3::ZERO));
    let before = orbit(&rig);
    rig.sweep_with(LEFT, Modifiers::ALT, middle, middle + vec2(50.0, 0.0));
    assert!(
        orbit(&rig).yaw < before.yaw
            && orbit(&rig).target == before.target
            && rig.chosen().is_empty()
    );

    let aside = middle + vec2(-80.0, 40.0);
    rig.sweep_with(PointerButton::Middle, Modifiers::NONE, middle, aside);
    assert!(rig.seen(DVec3::ZERO).distance(aside) < 0.1);
    rig.event(Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: vec2(0.0, 3.0),
        phase: TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    });
    rig.run_steps(30);
    assert!(orbit(&rig).distance < 10.0 && rig.seen(DVec3::ZERO).distance(aside) < 0.1);

    let before = orbit(&rig).view();
    rig.mouse(PointerButton::Secondary, true, middle, Modifiers::NONE);
    rig.hover_at(middle + vec2(30.0, 0.0));
    rig.settle();
    let looking = orbit(&rig).view();
    assert!(
        looking.position.abs_diff_eq(before.position, 1e-9) && looking.rotation != before.rotation
    );
    rig.key_down(Key::E);
    rig.settle();
    rig.key_up(Key::E);
    rig.mouse(PointerButton::Secondary, false, middle + vec2(30.0, 0.0), Modifiers::NONE);
    assert!(orbit(&rig).view().position.y > before.position.y + 0.1);
    assert!(rig.editor().view.gizmo == GizmoMode::Translate && !rig.ctx.any_popup_open());

    rig.get_by_label("Look from above").click();
    rig.get_by_label_contains("orthographic").click();
    rig.choose(&["Ball"]);
    rig.tap_key(Key::F);
    assert_eq!((orbit(&rig).pitch, orbit(&rig).orthographic), (-FRAC_PI_2, true));
    assert!(rig.seen(rig.spot_of("Ball")).distance(middle) < 0.1);
    rig.picture("scene-from-above");
}

#[test]
fn a_right_click_selects_and_opens_a_menu() {
    let mut rig = space();
    let at = rig.seen(rig.spot_of("Ball"));
    rig.sweep_with(PointerButton::Secondary, Modifiers::NONE, at, at);
    rig.get_by_label_contains("Delete").click();
    rig.settle();
    assert!(rig.editor().world().find_by_name("Ball").is_none());
}

#[test]
fn it_draws_again_only_when_something_has_changed() {
    let mut rig = space();
    let drawn = |rig: &View| rig.state().shell.shared.pictures_drawn;
    let (before, at) = (drawn(&rig), rig.seen(DVec3::ZERO));
    rig.hover_at(at);
    rig.run_steps(10);
    assert_eq!(drawn(&rig), before);
    rig.put("Crate", "Renderable3DPrimitive", r#"{ "color": 255 }"#);
    assert_eq!(drawn(&rig), before + 1);
    let [red, _, blue, _] = rig.picture("scene-3d").pixel(at.x as u32, at.y as u32);
    assert!(blue > 150 && red < 80, "{red} {blue}");
}

#[test]
fn a_drag_in_a_running_game_is_a_tweak_that_escape_and_stop_forget() {
    let mut rig = space();
    rig.choose(&["Crate"]);
    rig.command(Command::Step { ticks: None, seed: None });
    let (grip, above) = (rig.seen([0.0, 1.5, 0.0]), rig.seen([0.0, 3.5, 0.0]));
    rig.mouse(LEFT, true, grip, Modifiers::NONE);
    rig.hover_at(above);
    rig.tap_key(Key::Escape);
    rig.mouse(LEFT, false, above, Modifiers::NONE);
    assert_eq!((rig.spot_of("Crate").y, rig.editor().undo_labels()), (0.0, [None; 2]));

    rig.mouse(LEFT, true, grip, Modifiers::NONE);
    rig.hover_at(above);
    rig.settle();
    assert_eq!(rig.spot_of("Crate").y, 2.0);
    rig.command(Command::Stop);
    rig.mouse(LEFT, false, above + vec2(0.0, 9.0), Modifiers::NONE);
    assert_eq!(rig.spot_of("Crate").y, 0.0);
}

#[test]
fn the_level_is_shown_and_edited_beyond_the_games_frame() {
    let mut rig = plane();
    let at = rig.seen([1160.0, -40.0, 0.0]);
    let [red, green, ..] = rig.picture("scene-2d").pixel(at.x as u32, at.y as u32);
    assert!(green > 200 && red < 60, "{red} {green}");
    rig.tap_on("Near", Modifiers::NONE);
    assert_eq!(rig.chosen(), ["Near"]);
    rig.sweep(at, at);
    rig.sweep(at, rig.seen([1060.0, 160.0, 0.0]));
    assert_eq!((rig.chosen(), rig.spot_of("Far")), (vec!["Far"], dvec3(1100.0, 200.0, 0.0)));
    rig.sweep(rig.seen([-900.0, -500.0, 0.0]), rig.seen([1300.0, 500.0, 0.0]));
    assert_eq!(rig.chosen(), ["Near", "Far", "Panel", "2D camera"]);
}

#[test]
fn the_level_stays_put_while_the_games_camera_is_dragged_or_zoomed() {
    let mut rig = plane();
    let (near, camera) = (rig.seen(rig.spot_of("Near")), rig.seen(DVec3::ZERO));
    rig.tap_on("2D camera", Modifiers::NONE);
    rig.sweep(camera, rig.seen([500.0, 100.0, 0.0]));
    assert_eq!(rig.spot_of("2D camera"), dvec3(500.0, 100.0, 0.0));
    rig.put("2D camera", "Camera2D", r#"{ "zoom": 2 }"#);
    assert!(rig.seen(rig.spot_of("Near")).distance(near) < 0.01);
    rig.picture("scene-2d-camera");
}

#[test]
fn a_ui_node_is_moved_and_resized_by_its_handles() {
    let mut rig = plane();
    let rect = |rig: &View| {
        rig.editor().world().resource::<UiLayout>().unwrap().rect(rig.named("Panel")).unwrap()
    };
    let (before, placement) = (rect(&rig), rig.eye().placement());
    let seen = |at: DVec2| to_pos(placement.transform_point2(at));
    let body = before.min() + 50.0;
    rig.sweep(seen(body), seen(body));
    rig.sweep(seen(body), seen(body + dvec2(100.0, -60.0)));
    let moved = rect(&rig);
    assert_eq!((moved.min(), moved.size()), (before.min() + dvec2(100.0, -60.0), before.size()));
    rig.sweep(seen(moved.max()), seen(moved.max() + dvec2(80.0, 40.0)));
    assert_eq!((rect(&rig).min(), rect(&rig).size()), (moved.min(), dvec2(400.0, 240.0)));
    rig.picture("scene-ui");
    rig.command(Command::Undo);
    assert_eq!(rect(&rig), moved);
}

#[test]
fn of_very_many_markers_those_in_the_middle_of_the_view_can_be_clicked() {
    let mut rig = space();
    let world = rig.state_mut().editor.shown_mut().world_mut();
    let lamp = |x: i32| (Transform::from_xyz(x.into(), 2.0, 0.0), modoki::model::Light::point(0.0));
    let last = *world.spawn_batch((0..1200).map(|it| lamp(1199 - it))).last().unwrap();
    world.set_name(last, "Lamp").unwrap();
    rig.choose(&[]);
    rig.tap_on("Lamp", Modifiers::NONE);
    assert_eq!(rig.chosen(), ["Lamp"]);
}

#[test]
fn a_2d_prefab_opens_in_the_middle_of_the_view() {
    let mut rig = plane();
    let path = "assets/tile.prefab.json";
    rig.command(Command::CreatePrefab { guid: "Far".into(), path: path.into() });
    rig.command(Command::OpenPrefab { path: path.into() });
    let middle = rig.get_by_label("Scene view").rect().center();
    assert!(rig.seen(rig.spot_of("Far")).distance(middle) < 2.0);
}

#[test]
fn an_open_prefab_is_named_with_a_way_back() {
    let mut rig = space();
    assert!(rig.query_by_label_contains("Back to").is_none());
    rig.command(Command::OpenPrefab { path: CART.into() });
    rig.get_by_label_contains("Editing the prefab cart");
    rig.picture("scene-prefab");
    rig.get_by_label_contains("Back to main").click();
    rig.settle();
    assert_eq!(rig.editor().prefab_root(), None);
}

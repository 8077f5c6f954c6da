use std::f64::consts::FRAC_PI_2;
use std::ops::{Deref, DerefMut};

use egui::{
    DragAndDrop, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, vec2,
};
use egui_kittest::kittest::Queryable;
use modoki::assets::write_atomically;
use modoki::ecs::{Component, Entity, Record};
use modoki::glam::{DVec2, DVec3, dvec2, dvec3};
use modoki::gpu::Image;
use modoki::model::Renderable3DPrimitive;
use modoki::paint::Renderable2D;
use modoki::transform::{Poses, Transform};
use modoki::ui::UiLayout;

use super::Rig;
use crate::command::{Command, Op, Spec};
use crate::gui::desk::Dragged;
use crate::gui::live_picture::{from_rect, to_pos};
use crate::gui::scene::Eye;
use crate::json::literal;
use crate::scene_view::{GizmoMode, GizmoSpace, Orbit, ViewMode};
use crate::tests::CART;
use crate::which::guid_of;

const LEFT: PointerButton = PointerButton::Primary;

/// The yard from the front, with a sphere beside the crate and another for the cart's wheel.
fn space() -> View {
    let mut rig = View(Rig::alone("Scene"));
    let ball = r#"{ "Transform": { "x": 3 }, "Renderable3DPrimitive": { "mesh": "sphere" } }"#;
    rig.add("Ball", ball);
    rig.put("Wheel", "Renderable3DPrimitive", "{}");
    rig.choose(&[]);
    rig.command(Command::SetCamera { orbit: Orbit { yaw: 0.2, ..Orbit::default() } });
    rig
}

/// A level with a tile in the game's frame, a tile far beyond it, and a panel over them.
fn plane() -> View {
    let mut rig = View(Rig::alone("Scene"));
    rig.command(Command::NewScene { mode: Some(ViewMode::Plane), force: true });
    let tile =
        r#""Renderable2D": { "sprite": "square", "width": 80, "height": 80, "color": 65280 }"#;
    rig.add("Near", &format!(r#"{{ "Transform": {{ "x": -400 }}, {tile} }}"#));
    rig.add("Far", &format!(r#"{{ "Transform": {{ "x": 1200 }}, {tile} }}"#));
    rig.add("Screen", r#"{ "RenderableUI": true, "UIElement": {}, "UIAnchor": {} }"#);
    rig.command(Command::CreateEntity {
        spec: Spec { kind: "ui".into(), ..Spec::default() },
        parent_guid: None,
    });
    rig.state_mut().editor.view.plane.span = 2.2;
    rig.choose(&[]);
    rig
}

/// The Scene panel, and a mouse that knows where things are in it.
struct View(Rig);

impl Deref for View {
    type Target = Rig;

    fn deref(&self) -> &Rig {
        &self.0
    }
}

impl DerefMut for View {
    fn deref_mut(&mut self) -> &mut Rig {
        &mut self.0
    }
}

// The panel knows these by name, since the editor can be built without them.
#[derive(Component, Clone, Default)]
struct SpriteAnimator {
    clip_set: String,
}

#[derive(Component, Clone, Default)]
struct ParticleEmitter {
    effect: String,
}

#[derive(Component, Clone, Default)]
struct Environment {
    hdr_path: String,
}

#[derive(Component, Clone, Default)]
struct AudioSource {
    clip: String,
    autoplay: bool,
    spatial: bool,
    ref_distance: f64,
    max_distance: f64,
}

impl View {
    fn add(&mut self, name: &str, traits: &str) {
        let op = Op::AddEntity {
            name: Some(name.into()),
            parent_id: None,
            traits: literal(traits),
            prefab: None,
        };
        self.command(Command::SceneMutate { path: None, ops: vec![op], return_scene: false });
    }

    fn put(&mut self, name: &str, component: &str, fields: &str) {
        let op =
            Op::set(guid_of(self.editor().world(), self.named(name)), component, literal(fields));
        self.command(Command::SceneMutate { path: None, ops: vec![op], return_scene: false });
    }

    fn choose(&mut self, names: &[&str]) {
        self.command(Command::SetSelection {
            guids: names.iter().map(|&name| name.into()).collect(),
            asset: None,
        });
    }

    fn named(&self, name: &str) -> Entity {
        self.editor().world().find_by_name(name).unwrap()
    }

    fn chosen(&self) -> Vec<&str> {
        self.editor().selected().map(|it| self.editor().world().name(it).unwrap()).collect()
    }

    fn spot_of(&self, name: &str) -> DVec3 {
        self.editor().world().world_position(self.named(name)).unwrap()
    }

    fn pose_of(&self, name: &str) -> Transform {
        *self.editor().world().get(self.named(name)).unwrap()
    }

    fn eye(&self) -> Eye {
        Eye::new(
            self.editor().world(),
            self.editor().view,
            from_rect(self.get_by_label("Scene view").rect()),
        )
    }

    /// Where a point of the world is in the window.
    fn seen(&self, point: impl Into<DVec3>) -> Pos2 {
        to_pos(self.eye().lens(self.editor().world(), None).unwrap().project(point.into()).unwrap())
    }

    fn mouse(&mut self, button: PointerButton, pressed: bool, pos: Pos2, modifiers: Modifiers) {
        self.event(Event::ModifiersChanged(modifiers));
        self.hover_at(pos);
        self.event(Event::PointerButton { pos, button, pressed, modifiers });
        self.settle();
    }

    fn sweep_with(&mut self, button: PointerButton, modifiers: Modifiers, from: Pos2, to: Pos2) {
        self.mouse(button, true, from, modifiers);
        self.hover_at(from.lerp(to, 0.5));
        self.mouse(button, false, to, modifiers);
        self.event(Event::ModifiersChanged(Modifiers::NONE));
    }

    fn sweep(&mut self, from: Pos2, to: Pos2) {
        self.sweep_with(LEFT, Modifiers::NONE, from, to);
    }

    fn tap_on(&mut self, name: &str, modifiers: Modifiers) {
        let at = self.seen(self.spot_of(name));
        self.sweep_with(LEFT, modifiers, at, at);
    }

    fn tap_key(&mut self, key: Key) {
        self.key_press(key);
        self.settle();
    }

    fn drop_asset(&mut self, path: &str, at: Pos2) {
        self.drop_asset_with(path, at, Modifiers::NONE);
    }

    fn drop_asset_with(&mut self, path: &str, at: Pos2, modifiers: Modifiers) {
        let entry = self.editor().manifest().at(path.trim_start_matches("assets/")).unwrap();
        let payload =
            Dragged::Asset { path: path.to_owned(), guid: entry.guid(), kind: entry.kind() };
        self.hover_at(at);
        self.settle();
        DragAndDrop::set_payload(&self.ctx, payload);
        self.mouse(LEFT, false, at, modifiers);
    }

    fn add_file(&mut self, path: &str, bytes: &[u8]) {
        write_atomically(self.state().folder.path().join(path), bytes).unwrap();
        self.command(Command::RescanAssets);
    }

    /// The path of the asset that a field names.
    fn asset_in(&self, name: &str, component: &str, field: &str) -> String {
        let world = self.editor().world();
        let value =
            world.registry().get(component).unwrap().read(world, self.named(name), field).unwrap();
        self.editor().manifest().get(value.as_str().unwrap().parse().unwrap()).unwrap().to_string()
    }

    fn add_image(&mut self, path: &str) {
        let image = Image::from_fn((48, 16), |_, _| [0, 0, 255, 255]);
        self.add_file(path, &image.to_png().unwrap());
    }

    fn undo_label(&self) -> Option<String> {
        self.editor().undo_labels()[0].map(str::to_owned)
    }
}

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
    rig.command(Command::Step { ticks: None });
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
fn a_dropped_prefab_lands_on_the_ground_or_rests_on_what_is_there() {
    let mut rig = space();
    rig.drop_asset(CART, rig.seen([2.0, 0.0, 3.0]));
    assert_eq!((rig.chosen(), rig.spot_of("Cart (2)")), (vec!["Cart (2)"], dvec3(2.0, 0.0, 3.0)));
    rig.command(Command::Undo);
    assert!(rig.editor().world().find_by_name("Cart (2)").is_none());

    let path = "assets/ball.prefab.json";
    rig.command(Command::CreatePrefab { guid: "Ball".into(), path: path.into() });
    rig.drop_asset(path, rig.seen([0.2, 0.5, 0.1]));
    assert!(
        rig.spot_of("Ball (2)").abs_diff_eq(dvec3(0.2, 1.0, 0.1), 1e-6),
        "{}",
        rig.spot_of("Ball (2)")
    );
}

#[test]
fn materials_and_textures_go_on_the_mesh_that_they_are_dropped_on() {
    let mut rig = space();
    let worn = |rig: &View, name| {
        let material =
            &rig.editor().world().get::<Renderable3DPrimitive>(rig.named(name)).unwrap().material;
        material.guid().map(|guid| rig.editor().manifest().get(guid).unwrap().path().to_owned())
    };
    rig.command(Command::CreateAsset {
        kind: "material".into(),
        path: "assets/paint.mat.json".into(),
    });
    rig.drop_asset("assets/paint.mat.json", rig.seen([0.0, 3.0, 0.0]));
    assert!(rig.query_by_label_contains("Drop it on a mesh").is_some());
    rig.drop_asset("assets/paint.mat.json", rig.seen(DVec3::ZERO));
    assert_eq!(worn(&rig, "Crate").unwrap(), "paint.mat.json");

    rig.add_image("assets/sky.png");
    for name in ["Ball", "Crate"] {
        rig.drop_asset("assets/sky.png", rig.seen(rig.spot_of(name)));
        assert_eq!(worn(&rig, name).unwrap(), "sky.mat.json");
    }
    rig.command(Command::Undo);
    rig.command(Command::Undo);
    assert!(worn(&rig, "Ball").is_none() && rig.editor().manifest().at("sky.mat.json").is_none());
}

#[test]
fn a_dropped_image_becomes_a_sprite_of_its_size_or_goes_on_a_panel() {
    let mut rig = plane();
    rig.add_image("assets/sky.png");
    rig.drop_asset("assets/sky.png", rig.seen([900.0, 300.0, 0.0]));
    let sprite = rig.editor().world().get::<Renderable2D>(rig.named("sky")).unwrap();
    assert_eq!(
        (rig.spot_of("sky"), sprite.half_size),
        (dvec3(900.0, 300.0, 0.0), dvec2(24.0, 8.0))
    );
    rig.drop_asset("assets/sky.png", rig.seen([60.0, 60.0, 0.0]));
    assert!(
        !rig.editor()
            .world()
            .get::<modoki::ui::UiElement>(rig.named("Panel"))
            .unwrap()
            .image
            .is_none()
    );
}

#[test]
fn a_dropped_sound_gets_a_marker_that_shows_its_range() {
    let mut rig = space();
    _ = rig.state_mut().editor.shown_mut().world_mut().register::<AudioSource>();
    rig.add_file("assets/hum.wav", b"RIFF");
    rig.drop_asset("assets/hum.wav", rig.seen([2.0, 0.0, 3.0]));
    assert_eq!(rig.spot_of("hum"), dvec3(2.0, 0.0, 3.0));
    rig.choose(&[]);
    rig.tap_on("hum", Modifiers::NONE);
    assert_eq!(rig.chosen(), ["hum"]);

    let on_the_rim = rig.seen([2.0, 3.0, 3.0]);
    let shade =
        |rig: &mut View| rig.picture("scene-sound").pixel(on_the_rim.x as u32, on_the_rim.y as u32);
    let before = shade(&mut rig);
    rig.put("hum", "AudioSource", r#"{ "maxDistance": 3 }"#);
    assert!(shade(&mut rig)[2] > before[2] + 30);
}

#[test]
fn a_dropped_model_is_its_prefab_and_a_mesh_or_an_effect_gets_an_entity() {
    let mut rig = space();
    _ = rig.state_mut().editor.shown_mut().world_mut().register::<ParticleEmitter>();
    rig.add_file("assets/boat.gltf", crate::tests::sail().as_bytes());
    rig.command(Command::Reimport { path: "assets/boat.gltf".into() });
    while !rig.editor().work().is_empty() {
        rig.step();
    }
    rig.drop_asset("assets/boat.gltf", rig.seen([2.0, 0.0, 3.0]));
    assert_eq!(rig.spot_of("Sail"), dvec3(2.0, 0.0, 3.0));

    let mesh = rig.asset_in("Sail", "Renderable3D", "mesh");
    rig.add_file("assets/smoke.particle.json", b"{}");
    for (path, component, field, x) in [
        (&*mesh, "Renderable3D", "mesh", -1.0),
        ("smoke.particle.json", "ParticleEmitter", "effect", -3.0),
    ] {
        rig.drop_asset(&format!("assets/{path}"), rig.seen([x, 0.0, 4.0]));
        let name = rig.chosen()[0];
        assert_eq!(
            (&*rig.asset_in(name, component, field), rig.spot_of(name)),
            (path, dvec3(x, 0.0, 4.0))
        );
    }
}

#[test]
fn an_effect_is_refused_where_it_would_not_be_drawn() {
    let mut rig = plane();
    _ = rig.state_mut().editor.shown_mut().world_mut().register::<ParticleEmitter>();
    rig.add_file("assets/smoke.particle.json", b"{}");
    rig.add_file("assets/sparks.particle.json", br#"{ "space": "2d" }"#);
    rig.drop_asset("assets/smoke.particle.json", rig.seen([900.0, 300.0, 0.0]));
    assert!(rig.editor().world().find_by_name("smoke").is_none());
    rig.drop_asset("assets/sparks.particle.json", rig.seen([900.0, 300.0, 0.0]));
    assert_eq!(rig.spot_of("sparks"), dvec3(900.0, 300.0, 0.0));
}

#[test]
fn a_second_environment_takes_the_place_of_the_first() {
    let mut rig = space();
    _ = rig.state_mut().editor.shown_mut().world_mut().register::<Environment>();
    for path in ["assets/dawn.hdr", "assets/dusk.hdr"] {
        rig.add_file(path, b"#?RADIANCE");
        rig.drop_asset(path, rig.seen(DVec3::ZERO));
    }
    assert_eq!(rig.asset_in("dawn", "Environment", "hdrPath"), "dusk.hdr");
}

#[test]
fn a_flipbook_lands_on_the_levels_canvas_and_shows_its_first_frame() {
    let mut rig = plane();
    _ = rig.state_mut().editor.shown_mut().world_mut().register::<SpriteAnimator>();
    let gone = ["2D camera", "Screen"].map(Into::into).to_vec();
    rig.command(Command::DeleteEntities { guids: Some(gone) });
    rig.add("Level", r#"{ "Canvas2D": { "referenceWidth": 320, "referenceHeight": 180 } }"#);
    rig.add_image("assets/frog.png");
    rig.command(Command::SliceSheet {
        path: "assets/frog.png".into(),
        columns: 3,
        rows: 1,
        cell_size: None,
    });
    let frames = vec![rig.editor().manifest().at("frog.png#frog_1").unwrap().guid()];
    let path = "assets/hop.spriteanim.json";
    rig.command(Command::MakeFlipbook { path: path.into(), clip: "hop".into(), frames, fps: None });
    rig.drop_asset(path, rig.seen([1600.0, 400.0, 0.0]));

    let (world, hop) = (rig.editor().world(), rig.named("hop"));
    assert_eq!(
        (world.parent(hop), rig.spot_of("hop")),
        (Some(rig.named("Level")), dvec3(400.0, 100.0, 0.0))
    );
    assert_eq!(world.get::<Renderable2D>(hop).unwrap().half_size, dvec2(8.0, 8.0));
    assert_eq!(rig.asset_in("hop", "SpriteAnimator", "clipSet"), "hop.spriteanim.json");
}

#[test]
fn with_alt_a_flipbook_goes_on_the_sprite_that_it_is_dropped_on() {
    let mut rig = plane();
    _ = rig.state_mut().editor.shown_mut().world_mut().register::<SpriteAnimator>();
    rig.add_file("assets/hop.spriteanim.json", br#"{ "clips": {} }"#);
    let at = rig.seen(rig.spot_of("Far"));
    rig.drop_asset_with("assets/hop.spriteanim.json", at, Modifiers::ALT);
    assert_eq!(rig.asset_in("Far", "SpriteAnimator", "clipSet"), "hop.spriteanim.json");
    assert!(rig.editor().world().find_by_name("hop").is_none());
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

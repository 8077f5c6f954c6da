//! Assets dropped into the view.

use super::*;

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

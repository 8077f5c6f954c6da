//! Games' shaders, and values that are driven for each entity.

use glam::Vec2;
use modoki_ecs::{AssetRef, Guid, Named, Value};
use modoki_model::{Material, MaterialInstance, MaterialProperty, Shader, Side, Tint, ValueSource};

use super::props::*;
use super::*;

fn function(body: &str) -> String {
    format!("fn material(surface: Surface, uniforms: Uniforms) -> vec4f {{\n{body}\n}}")
}

fn settle(assets: &mut Assets) {
    assert_eq!(assets.poll(), []);
    while assets.is_busy() {
        assert_eq!(assets.poll(), []);
    }
}

fn painter() -> Shader {
    Shader::new(function("return vec4f(uniforms.ink.r * uniforms.level, uniforms.pair, 1.0);"))
        .with_uniform("level", 0.5)
        .with_uniform("ink", Color::WHITE)
        .with_uniform("pair", Vec2::new(0.1, 0.2))
}

#[test]
fn a_uniform_is_its_default_then_the_materials_then_the_entitys() {
    let mut studio = Studio::head_on();
    studio.register("paint", painter());
    assert_near(studio.swatch(custom("paint")), [0.5, 0.1, 0.2].map(encoded));

    let mut material = custom("paint");
    material.params.insert("pair".into(), Value::List(vec![0.3.into(), 0.4.into()]));
    let plane = studio.backdrop(material);
    assert_near(middle(&studio.shoot()), [0.5, 0.3, 0.4].map(encoded));

    let driver = MaterialInstance::default().with_uniform("level", 1.0).with_uniform("pair.y", 0.9);
    studio.world().insert(plane, driver.with_uniform("ink", Color::rgb(0x640000))).unwrap();
    assert_near(middle(&studio.shoot()), [100, encoded(0.3), encoded(0.9)]);

    // The uniforms of a new version are in other places.
    studio.register("paint", painter().with_uniform("level", 0.0));
    assert_near(middle(&studio.shoot()), [100, encoded(0.3), encoded(0.9)]);
    assert_eq!(studio.warnings(), [""; 0]);
}

#[test]
fn driven_entities_share_a_draw_call_with_the_rest_and_beat_a_tint() {
    let mut studio = Studio::head_on();
    let plane = studio.primitive(Shape::Plane, unlit(0xff0000)).with_size(0.5);
    let tint = Tint::new(Color::rgb(0x00ff00));
    let driving =
        |property, source: ValueSource| MaterialInstance::default().with_property(property, source);
    let blue = ValueSource::time(60.0, 0.0).through([(0.0, 0.0), (2.0, 255.0)]);
    studio.spawn((at(-0.6, 0.0, 0.0), plane.clone()));
    studio.spawn((
        at(0.0, 0.0, 0.0),
        plane.clone(),
        tint,
        driving(MaterialProperty::Roughness, 0.0.into()),
    ));
    studio.spawn((at(0.6, 0.0, 0.0), plane, tint, driving(MaterialProperty::Color, blue)));
    for blue in [127, 255] {
        let image = studio.shoot();
        assert_near(
            [13, 32, 51].map(|x| rgb_at(&image, x, 32)).as_flattened().try_into().unwrap(),
            [255, 0, 0, 0, 255, 0, 0, 0, blue],
        );
        assert_eq!(studio.stats.most_draw_calls_in_a_pass, 1);
    }
    assert_eq!(studio.stats.instance_bytes_uploaded, 5 * 16, "the values of one entity");
    studio.shoot();
    assert_eq!((studio.stats.draw_calls, studio.stats.bytes_uploaded), (1, 0));
}

#[test]
fn each_property_that_is_driven_looks_as_it_does_in_a_material() {
    use MaterialProperty as P;
    let mut studio = Studio::head_on();
    studio.spawn((sun(-0.3, 0.0, -1.0).with_intensity(1.0),));
    studio.spawn((Light::ambient(0.5),));
    let texel = || data([180, 140, 220, 255]);
    let base = Material::default()
        .with_emissive(Color::rgb(0x404040))
        .with_roughness(0.5)
        .with_transparent(true)
        .with_opacity(0.8)
        .with_alpha_test(0.1)
        .with_normal_texture(texel())
        .with_ao_texture(texel())
        .with_light_texture(texel());
    let usual = studio.swatch(base.clone());
    for (property, value, material) in [
        (P::Opacity, 0.4, base.clone().with_opacity(0.4)),
        (P::Roughness, 0.3, base.clone().with_roughness(0.3)),
        (P::Metalness, 0.9, base.clone().with_metalness(0.9)),
        (P::Emissive, 255.0, base.clone().with_emissive(Color::rgb(255))),
        (P::EmissiveIntensity, 3.0, base.clone().with_emissive_intensity(3.0)),
        (P::AlphaTest, 0.9, base.clone().with_alpha_test(0.9)),
        (P::NormalScale, -2.0, base.clone().with_normal_scale(-2.0)),
        (P::AoMapIntensity, 0.0, base.clone().with_ao_map_intensity(0.0)),
        (P::LightMapIntensity, 0.0, base.clone().with_light_map_intensity(0.0)),
    ] {
        let expected = studio.swatch(material);
        assert_ne!(expected, usual, "{property:?}");
        let plane = studio.backdrop(base.clone());
        studio
            .world()
            .insert(plane, MaterialInstance::default().with_property(property, value))
            .unwrap();
        assert_eq!(middle(&studio.shoot()), expected, "{property:?}");
        studio.world().despawn(plane);
    }
}

#[test]
fn what_a_shader_discards_casts_no_shadow() {
    let (mut studio, ..) = Studio::over_floor();
    studio.spawn((sun(1.0, -1.0, 0.0).with_cast_shadow(true).with_shadow_map_size(512),));
    let body = "if surface.uv.x > uniforms.edge { discard; } return vec4f(lit(surface), 1.0);";
    studio.register("dissolve", Shader::new(function(body)).with_uniform("edge", 1.0));
    let sheet = studio.primitive(Shape::Plane, custom("dissolve").with_side(Side::Double));
    let sheet = studio.spawn((downward(-3.0, 5.0, 0.0), sheet.with_size(4.0)));
    assert_eq!(floor_at(&studio.shoot(), 3.0, 0.0), 0);
    studio.world().insert(sheet, MaterialInstance::default().with_uniform("edge", 0.5)).unwrap();
    let image = studio.shoot();
    assert!(floor_at(&image, 1.0, 0.0) == 0 && floor_at(&image, 3.0, 0.0) > 100);
}

#[test]
fn a_shader_file_reloads_and_while_it_is_broken_warns_and_keeps_its_last_good_version() {
    let mut studio = Studio::head_on();
    studio.spawn((Light::ambient(1.0),));
    let pbr = studio.swatch(Material::default());
    let [shader, material] = ["shader", "material"].map(Guid::derive);
    let params = r#"{ "level": { "type": "float", "default": 0.25 } }"#;
    studio
        .files
        .insert("fx/ink.shader.json", format!(r#"{{ "id": "{shader}", "params": {params} }}"#));
    let text = format!(r#"{{ "id": "{material}", "type": "custom", "shader": "{shader}" }}"#);
    studio.files.insert("ink.mat.json", text);
    let material = AssetRef::<Material>::new(material);
    studio.spawn((at(0.0, 0.0, 0.0), shape(Shape::Plane, 0).with_material(&material)));

    for (body, expected) in [
        ("return vec4f(nothing);", pbr),
        ("return vec4f(uniforms.level, 0.0, 0.0, 1.0);", [encoded(0.25), 0, 0]),
        ("\n    return vec4f(levle);", [encoded(0.25), 0, 0]),
        ("return vec4f(0.0, uniforms.level, 0.0, 1.0);", [0, encoded(0.25), 0]),
    ] {
        studio.files.insert("fx/ink.wgsl", function(body));
        let mut assets = studio.app.world_mut().resource_mut::<Assets>().unwrap();
        settle(&mut assets);
        studio.owner.acquire(&material);
        settle(&mut assets);
        assert_near(middle(&studio.shoot()), expected);
    }
    let warnings = studio.warnings();
    let names_the_line = |it: &str| it.contains("ink.wgsl:3:18: ") && it.contains("`levle`");
    assert!(matches!(&warnings[..], [_, second] if names_the_line(second)), "{warnings:?}");
}

#[test]
fn names_that_match_nothing_warn_with_the_nearest() {
    let mut studio = Studio::head_on();
    studio.register("paint", painter());
    studio.backdrop(custom("piant"));
    let mut material = custom("paint");
    material.params.extend([("levle".into(), 1.0.into()), ("pair".into(), "far".into())]);
    let plane = studio.backdrop(material);
    let driver = MaterialInstance::default().with_property(MaterialProperty::Opacity, 0.5);
    studio.world().insert(plane, (Named::new("Sign"), driver.with_uniform("inc", 1.0))).unwrap();
    studio.shoot();
    let warnings = studio.warnings();
    for words in [
        ["`piant`", "did you mean `paint`"],
        ["params.levle", "did you mean `level`"],
        ["params.pair", "does not fit"],
        ["Sign", "did you mean `ink`"],
        ["Sign", "that is transparent"],
    ] {
        let is_told = warnings.iter().any(|it| words.iter().all(|word| it.contains(word)));
        assert!(is_told, "{words:?}: {warnings:#?}");
    }
    assert_eq!(warnings.len(), 5);
}

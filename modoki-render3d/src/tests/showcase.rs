//! Golden pictures of materials, skins, fog and lines.

use std::f64::consts::TAU;

use glam::{Vec3, Vec4};
use modoki_assets::{ColorSpace, Texture};
use modoki_model::{
    Fog, Material, MaterialInstance, MaterialProperty, Mesh, Shader, Side, SkinnedModel, Tint,
};

use super::goldens::assert_golden;
use super::props::*;
use super::*;

/// A floor under a sun, with room for five things in each of two rows.
fn showroom() -> Studio {
    let mut studio = Studio::new();
    studio.size = PixelSize::new(360, 200);
    let camera = Camera::default().with_clear_color(Color::rgb(0x384058));
    studio.spawn((turned(at(0.0, 4.6, 7.2), -0.52, 0.0, 0.0), camera));
    studio.spawn((Light::ambient(0.7),));
    studio.spawn((sun(0.6, -1.0, -0.7)
        .with_cast_shadow(true)
        .with_shadow_map_size(1024)
        .with_shadow_camera_size(7.0)
        .with_shadow_radius(2.0),));
    let floor = studio.primitive(Shape::Plane, colored(0x909090)).with_size(10.0);
    studio.spawn((downward(0.0, 0.0, 0.0), floor));
    studio
}

fn spot(index: usize) -> Transform {
    at((index % 5) as f64 * 1.25 - 2.5, 0.55, (index / 5) as f64 * 2.2 - 1.3)
}

fn colored(color: u32) -> Material {
    Material::default().with_color(Color::rgb(color))
}

fn exhibit(studio: &mut Studio, things: impl IntoIterator<Item = (Shape, Material)>) {
    for (index, (shape, material)) in things.into_iter().enumerate() {
        let thing = studio.primitive(shape, material);
        studio.spawn((spot(index), thing));
    }
}

fn linear(side: u32, texel: impl Fn(f64, f64) -> [f64; 3]) -> Texture {
    let pixel = |x: u32, y: u32| {
        let [u, v] = [x, y].map(|it| (f64::from(it) + 0.5) / f64::from(side));
        let [r, g, b] = texel(u, v).map(|share| (share * 255.0).round() as u8);
        [r, g, b, 255]
    };
    Texture::from_fn(side, side, pixel).unwrap().with_color_space(ColorSpace::Linear)
}

#[test]
fn roughness_across_and_metal_behind() {
    let mut studio = showroom();
    studio.spawn((at(0.0, 2.5, 3.0), Light::point(12.0)));
    let ball = |index: u32| {
        let finish = colored(0xe0a040).with_roughness(0.2 + f64::from(index % 5) * 0.2);
        (Shape::Sphere, finish.with_metalness(f64::from(index < 5)))
    };
    exhibit(&mut studio, (0..10).map(ball));
    assert_golden(studio, "pbr");
}

#[test]
fn every_map() {
    let mut studio = showroom();
    let bands = || linear(64, |_, v| [0.5 + 0.5 * (v * TAU * 4.0).cos(); 3]);
    let dimples = linear(64, |u, v| {
        [0.5 + 0.3 * (u * TAU * 3.0).sin(), 0.5 - 0.3 * (v * TAU * 3.0).sin(), 0.9]
    });
    let tiles = checks(4, 16, [[230, 60, 40, 255], [250, 240, 220, 255]]);
    let grey = || colored(0xb0b8c0).with_roughness(0.45);
    let glowing = colored(0x202020).with_emissive(Color::rgb(0x40ff80));
    exhibit(
        &mut studio,
        [
            (Shape::Cube, Material::default().with_texture(tiles.clone())),
            (Shape::Cube, grey().with_normal_texture(dimples)),
            (Shape::Cube, grey().with_bump_texture(bands()).with_bump_scale(2.0)),
            (Shape::Cube, grey().with_ao_texture(bands())),
            (Shape::Cube, grey().with_light_texture(bands()).with_light_map_intensity(3.0)),
            (
                Shape::Sphere,
                colored(0x203060).with_roughness_texture(linear(64, |u, _| {
                    [0.3 + 0.7 * (u * 24.0).floor() % 2.0; 3]
                })),
            ),
            (Shape::Sphere, grey().with_metalness(1.0).with_metalness_texture(bands())),
            (Shape::Sphere, glowing.with_emissive_texture(bands())),
            (
                Shape::Capsule,
                grey()
                    .with_displacement_texture(bands())
                    .with_displacement_scale(0.2)
                    .with_flat_shading(true),
            ),
            (Shape::Sphere, unlit(0xffffff).with_texture(tiles)),
        ],
    );
    assert_golden(studio, "maps");
}

#[test]
fn holes_glass_sides_wires_and_vertex_colours() {
    let mut studio = showroom();
    let holes = checks(4, 16, [[60, 200, 80, 255], [60, 200, 80, 0]]);
    let glass =
        |color| colored(color).with_transparent(true).with_opacity(0.45).with_roughness(0.3);
    exhibit(
        &mut studio,
        [
            (
                Shape::Cube,
                Material::default()
                    .with_texture(holes)
                    .with_alpha_test(0.5)
                    .with_side(Side::Double),
            ),
            (Shape::Cube, colored(0xe0c040).with_side(Side::Back)),
            (Shape::Sphere, colored(0xd05030).with_flat_shading(true).with_roughness(0.4)),
            (Shape::Cube, unlit(0xffffff).with_wireframe(true)),
            (Shape::Torus, glass(0xff40c0)),
            (Shape::Cube, glass(0x40a0ff).with_side(Side::Double)),
        ],
    );
    for (index, color) in [0xff0000, 0x00ff00, 0x0000ff].into_iter().enumerate() {
        let (pane, step) = (studio.primitive(Shape::Plane, glass(color)), index as f64 * 0.3);
        studio.spawn((at(step - 0.7, 0.55, 1.4 - step), pane));
    }
    let corners = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE].map(|color| Vec4::from((color, 1.0)));
    let rainbow = Mesh::new(square().with_colors(corners)).unwrap();
    let rainbow = studio.renderable(rainbow, Material::default().with_vertex_colors(true));
    studio.spawn((spot(9).with_scale(DVec3::splat(0.5)), rainbow));
    assert_golden(studio, "alpha");
}

#[test]
fn bent_arms_tinted_and_driven() {
    let mut studio = showroom();
    let arms = [0.0, 0.6, 1.2, -0.6, -1.2].map(|bend| SkinnedModel::new(studio.add(arm(bend))));
    let arms = arms.into_iter().enumerate().map(|(index, arm)| {
        studio.spawn((at(index as f64 * 1.3 - 2.7, 0.0, 0.5).with_scale(DVec3::splat(0.8)), arm))
    });
    let arms: Vec<_> = arms.collect();
    studio.world().insert(arms[1], Tint::new(Color::rgb(0x4080ff))).unwrap();
    let glow =
        MaterialInstance::default().with_property(MaterialProperty::Emissive, Color::rgb(0xa0a000));
    studio.world().insert(arms[3], glow).unwrap();
    assert_golden(studio, "skins");
}

#[test]
fn a_games_shader_with_a_uniform_for_each_entity() {
    let mut studio = showroom();
    let shader = Shader::new(
        "fn material(surface: Surface, uniforms: Uniforms) -> vec4f {
            let band = fract(surface.local_position.y * 4.0);
            if band < uniforms.eaten { discard; }
            let rim = pow(1.0 - abs(dot(surface.normal, surface.to_eye)), 3.0);
            return vec4f(lit(surface) + uniforms.glow * rim * 3.0, 1.0);
        }",
    );
    studio.register(
        "eat",
        shader.with_uniform("eaten", 0.0).with_uniform("glow", Color::rgb(0x00c0ff)),
    );
    let ball = studio.primitive(
        Shape::Sphere,
        custom("eat").with_color(Color::rgb(0x803020)).with_side(Side::Double),
    );
    for index in 0..5 {
        let driver = MaterialInstance::default().with_uniform("eaten", index as f64 * 0.18);
        studio.spawn((spot(5 + index), ball.clone(), driver));
    }
    assert_golden(studio, "custom");
}

#[test]
fn posts_in_each_fog() {
    for (name, fog) in [
        ("fog-linear", Fog::linear(6.0, 13.0)),
        ("fog-exponential", Fog::exponential(0.11)),
        ("fog-height", Fog::below(0.9, 0.25)),
    ] {
        let mut studio = showroom();
        studio.size = PixelSize::new(180, 100);
        studio.spawn((fog,));
        for step in (0..6).map(f64::from) {
            let place = at(step - 2.2, 0.7, 2.0 - 1.2 * step).with_scale(DVec3::new(0.5, 1.4, 0.5));
            studio.spawn((place, shape(Shape::Cube, 0xc03020)));
        }
        assert_golden(studio, name);
    }
}

#[test]
fn debug_lines_behind_and_on_top() {
    let mut studio = showroom();
    exhibit(&mut studio, [0x808080; 5].map(|color| (Shape::Cube, colored(color))));
    let lines = studio.renderer.lines_mut();
    lines.pen(Color::rgb(0x00ff00)).cuboid(spot(1).position, DVec3::splat(0.52));
    lines.pen(Color::rgb(0xffff00)).on_top().cuboid(spot(3).position, DVec3::splat(0.52));
    lines.pen(Color::rgb(0xff00ff)).sphere(spot(7).position, 0.5);
    for x in (-3..=3).map(f64::from) {
        lines.pen(Color::BLACK).line(DVec3::new(x, 0.0, -4.0), DVec3::new(x, 0.0, 4.0));
    }
    assert_golden(studio, "lines");
}

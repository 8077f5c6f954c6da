use glam::Vec3;
use modoki_assets::TextureFilter;
use modoki_model::{CastShadow, Material, Mesh, Shader, Side, Tint};

use super::props::*;
use super::*;

fn glass(color: u32) -> Material {
    unlit(color).with_transparent(true).with_opacity(0.5)
}

#[test]
fn panes_blend_from_the_back_by_the_centre_of_their_bounds_and_then_by_age() {
    let mut studio = Studio::head_on();
    // The red pane's entity is far behind the blue one, and its vertices are in front.
    let mut offset = square();
    offset.positions.iter_mut().for_each(|position| *position += Vec3::Z * 6.0);
    let red = studio.renderable(Mesh::new(offset).unwrap(), glass(0xff0000));
    let red = studio.spawn((at(0.0, 0.0, -5.0), red));
    studio.backdrop(glass(0x0000ff));
    let [near, far] = [0.5, 0.25].map(encoded);
    assert_near(middle(&studio.shoot()), [near, 0, far]);
    for z in [-7.0, -6.0] {
        studio.edit::<Transform>(red, |it| it.position.z = z);
        assert_near(middle(&studio.shoot()), [far, 0, near]);
    }

    let wall = studio.primitive(Shape::Plane, unlit(0x00ff00));
    studio.spawn((at(0.0, 0.0, 2.0), wall));
    assert_eq!(middle(&studio.shoot()), [0, 255, 0]);
}

#[test]
fn panes_of_one_material_are_sorted_within_one_draw_call() {
    let mut studio = Studio::head_on();
    let pane = studio.primitive(Shape::Plane, glass(0));
    for (z, color) in [(1.0, 0x00ff00), (2.0, 0xff0000), (0.0, 0x0000ff)] {
        studio.spawn((at(0.0, 0.0, z), pane.clone(), Tint::new(Color::rgb(color))));
    }
    assert_near(middle(&studio.shoot()), [0.5, 0.25, 0.125].map(encoded));
    assert_eq!(studio.stats.most_draw_calls_in_a_pass, 1);
}

#[test]
fn the_far_side_of_a_two_sided_solid_is_drawn_first() {
    let mut studio = Studio::head_on();
    studio.register(
        "by depth",
        Shader::new(
            "fn material(surface: Surface, uniforms: Uniforms) -> vec4f {
                return vec4f(step(0.0, surface.position.z), 0.0, step(surface.position.z, 0.0), 0.5);
            }",
        ),
    );
    let cube = custom("by depth").with_transparent(true).with_side(Side::Double);
    let cube = studio.primitive(Shape::Cube, cube);
    let cube = studio.spawn((at(0.0, 0.0, 0.0), cube));
    for turn in [0.0, std::f64::consts::PI] {
        studio.edit::<Transform>(cube, |it| it.rotation.y = turn);
        assert_near(middle(&studio.shoot()), [0.5, 0.0, 0.25].map(encoded));
    }
}

#[test]
fn holes_show_in_a_mesh_and_in_its_shadow_and_glass_casts_only_when_told() {
    let (mut studio, ..) = Studio::over_floor();
    studio.spawn((sun(1.0, -1.0, 0.0)
        .with_cast_shadow(true)
        .with_shadow_map_size(512)
        .with_shadow_radius(1.0),));
    let holes = checks(2, 1, [[0, 0, 255, 255], [0; 4]]).with_filter(TextureFilter::Nearest);
    let leaf = unlit(0xffffff).with_texture(holes).with_alpha_test(0.5).with_side(Side::Double);
    let leaf = studio.primitive(Shape::Plane, leaf).with_size(4.0);
    studio.spawn((downward(-3.0, 5.0, -3.0), leaf));
    let block = studio.primitive(Shape::Cube, glass(0xffffff));
    let block = studio.spawn((at(-3.0, 5.0, 3.0), block));
    let image = studio.shoot();
    let lit = floor_at(&image, 5.0, 5.0);
    assert!(lit > 100);
    let seen = [(-4.0, -4.0), (-2.0, -4.0), (1.0, -4.0), (3.0, -4.0), (3.0, -2.0), (2.0, 3.0)];
    assert_near(seen.map(|(x, z)| floor_at(&image, x, z)), [0, lit, 0, lit, 0, lit]);

    studio.edit::<Renderable3DPrimitive>(block, |it| it.cast_shadow = CastShadow::On);
    assert_eq!(floor_at(&studio.shoot(), 2.0, 3.0), 0);
}

#[test]
fn panes_at_one_depth_go_by_entity_whatever_their_batches() {
    let mut studio = Studio::head_on();
    let [one, other] = [(); 2].map(|()| studio.primitive(Shape::Plane, glass(0)));
    for (pane, color) in [(&one, 0xff0000), (&other, 0x00ff00), (&one, 0x0000ff)] {
        studio.spawn((at(0.0, 0.0, 0.0), pane.clone(), Tint::new(Color::rgb(color))));
    }
    assert_near(middle(&studio.shoot()), [0.125, 0.25, 0.5].map(encoded));
}

use std::f64::consts::PI;

use glam::{DVec2, Vec2, Vec4};
use modoki_assets::{ColorSpace, Texture, TextureFilter, TextureWrap};
use modoki_model::{Material, Mesh, Side, TextureMap, Tint, UvTransform};

use super::props::*;
use super::*;

const BLACK_AND_WHITE: [[u8; 4]; 2] = [[0, 0, 0, 255], [255; 4]];

/// Lit so that a matte surface shows its own colour.
fn evenly_lit() -> Studio {
    let mut studio = Studio::head_on();
    studio.spawn((Light::ambient(PI),));
    studio
}

#[test]
fn each_map_multiplies_its_number_by_its_own_channel() {
    let (mut studio, plain) = (evenly_lit(), Material::default);
    let texel = || data([51, 102, 153, 255]);
    let all = [0.2, 0.4, 0.6].map(encoded);
    let dark = || plain().with_color(Color::BLACK);
    assert_near(studio.swatch(plain().with_texture(texel())), all);
    assert_near(studio.swatch(unlit(0xffffff).with_texture(texel())), all);
    let srgb = texel().with_color_space(ColorSpace::Srgb);
    assert_near(studio.swatch(plain().with_texture(srgb)), [51, 102, 153]);

    let glowing = dark().with_emissive(Color::rgb(0xffff00)).with_emissive_intensity(2.0);
    assert_near(
        studio.swatch(glowing.with_emissive_texture(texel())),
        [0.4, 0.8, 0.0].map(encoded),
    );
    let occluded = plain().with_ao_texture(texel()).with_ao_map_intensity(0.5);
    assert_near(studio.swatch(occluded), [encoded(0.6); 3]);
    let metal = plain().with_metalness(0.5).with_metalness_texture(texel());
    assert_near(studio.swatch(metal), [encoded(0.7); 3]);
    let faint = plain().with_transparent(true).with_opacity(0.5).with_alpha_texture(texel());
    assert_near(studio.swatch(faint), [encoded(0.2); 3]);

    let mut studio = Studio::head_on();
    assert_near(
        studio.swatch(plain().with_light_texture(texel()).with_light_map_intensity(PI)),
        all,
    );
    studio.spawn((sun(0.0, 0.0, -1.0),));
    let mapped = studio.swatch(dark().with_roughness_texture(texel()));
    assert_near(mapped, studio.swatch(dark().with_roughness(0.4)));
    // Head on, the highlight is irradiance times F0 over 4 pi roughness^4.
    assert_near(mapped, [encoded(2.0 * 0.04 / (4.0 * PI * 0.4f64.powi(4))); 3]);
}

#[test]
fn a_distant_texture_is_the_mean_of_its_light_and_not_of_its_codes() {
    let mut studio = Studio::head_on();
    let mut distant = |texture: Texture| {
        studio.swatch(unlit(0xffffff).with_texture(texture).with_texture_repeat(41.3))
    };
    assert_near(distant(checks(8, 1, BLACK_AND_WHITE)), [188; 3]);
    assert_near(
        distant(checks(8, 1, BLACK_AND_WHITE).with_color_space(ColorSpace::Linear)),
        [188; 3],
    );
    // What is transparent lends no colour.
    let cut_out = distant(checks(8, 1, [[255, 0, 0, 255], [0, 255, 0, 0]]));
    assert!(cut_out[0] > 250 && cut_out[1] < 8, "{cut_out:?}");
    let sharp =
        checks(8, 1, BLACK_AND_WHITE).with_mipmaps(false).with_filter(TextureFilter::Nearest);
    assert!(matches!(distant(sharp), [0 | 255, ..]));
}

#[test]
fn stripes_that_run_into_the_distance_stay_sharp() {
    let mut studio = Studio::head_on();
    // Seen so flat, a pixel covers one stripe of 4 texels across, and 12 texels along.
    let stripes = Texture::from_fn(128, 128, |x, _| BLACK_AND_WHITE[x as usize / 4 % 2]).unwrap();
    let floor = studio.backdrop(unlit(0xffffff).with_texture(stripes));
    studio.edit::<Transform>(floor, |it| it.scale.y = 1.0 / 6.0);
    let image = studio.shoot();
    let (darkest, brightest) =
        (20..45).map(|x| image.pixel(x, 32)[0]).fold((255, 0), |(a, b), it| (it.min(a), it.max(b)));
    assert!(darkest < 120 && brightest > 230, "{darkest} to {brightest}");
}

#[test]
fn images_lie_upright_and_follow_their_transform_wrap_and_set() {
    let mut studio = Studio::head_on();
    // Red grows to the right and green downwards, in four steps.
    let ramp = || {
        Texture::from_fn(4, 4, |x, y| [x as u8 * 50, y as u8 * 50, 0, 255])
            .unwrap()
            .with_filter(TextureFilter::Nearest)
    };
    let mapped = |map: TextureMap| unlit(0xffffff).with_texture(map);
    let shifted = |wrap| {
        let uv = UvTransform::default().with_offset(DVec2::X);
        mapped(TextureMap::from(ramp().with_wrap([wrap; 2])).with_uv(uv))
    };
    let mut near_top_left = |material| rgb_at(&studio.shoot_backdrop(material), 20, 4);
    assert_near(near_top_left(mapped(ramp().into())), [50, 0, 0]);
    assert_near(near_top_left(mapped(ramp().into()).with_flip_y(true)), [50, 150, 0]);
    assert_near(near_top_left(mapped(ramp().into()).with_texture_repeat(2.0)), [100, 0, 0]);
    assert_near(near_top_left(shifted(TextureWrap::Repeat)), [50, 0, 0]);
    assert_near(near_top_left(shifted(TextureWrap::Clamp)), [150, 0, 0]);
    assert_near(near_top_left(shifted(TextureWrap::Mirror)), [100, 0, 0]);

    let mesh = Mesh::new(square().with_second_uvs([Vec2::new(0.9, 0.6); 4])).unwrap();
    let second = TextureMap::from(ramp()).with_uv(UvTransform::default().with_second_set(true));
    let square = studio.renderable(mesh, mapped(second));
    studio.spawn((at(0.0, 0.0, 0.0), square));
    assert_near(rgb_at(&studio.shoot(), 20, 4), [150, 100, 0]);
}

#[test]
fn vertex_colours_show_only_when_the_material_asks() {
    for (asks, expected) in [(true, [encoded(0.25), 255, 0]), (false, [255, 255, 0])] {
        let mut studio = Studio::head_on();
        let mesh = Mesh::new(square().with_colors([Vec4::new(0.25, 1.0, 1.0, 1.0); 4])).unwrap();
        let square = studio.renderable(mesh, unlit(0xffff00).with_vertex_colors(asks));
        studio.spawn((at(0.0, 0.0, 0.0), square));
        assert_near(middle(&studio.shoot()), expected);
    }
}

#[test]
fn a_normal_map_leans_right_and_up_with_tangents_or_without_and_in_a_mirror() {
    let mut studio = Studio::head_on();
    let lamp = studio.spawn((sun(0.0, 0.0, -1.0),));
    // It leans by about 45 degrees, towards +X and +Y.
    let leaning = Material::default().with_normal_texture(data([191, 191, 218, 255]));
    let plain = Mesh::new(square()).unwrap();
    for mesh in [plain.clone(), plain.with_tangents()] {
        let square = studio.renderable(mesh, leaning.clone());
        let square = studio.spawn((at(0.0, 0.0, 0.0), square));
        for [x, y] in [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0]] {
            studio.edit::<Transform>(square, |it| it.scale = DVec3::new(x, y, 1.0));
            let [facing, averted] = [1.0, -1.0].map(|side| {
                let target = -DVec3::new(x * side, y * side, 2f64.sqrt());
                studio.edit::<Light>(lamp, |it| it.target = target);
                middle(&studio.shoot())[0]
            });
            assert!(facing >= encoded(2.0 / PI) && averted < 30, "{x} {y}: {facing} {averted}");
        }
        studio.world().despawn(square);
    }
}

#[test]
fn a_bump_map_that_rises_to_the_right_faces_left() {
    let mut studio = Studio::head_on();
    studio.spawn((sun(1.0, 0.0, -0.3),));
    let ramp = Texture::from_fn(64, 1, |x, _| [x as u8 * 4; 4]).unwrap();
    let bumpy = Material::default().with_bump_texture(ramp.with_color_space(ColorSpace::Linear));
    let [rising, flat, falling] =
        [40.0, 0.0, -40.0].map(|scale| studio.swatch(bumpy.clone().with_bump_scale(scale))[0]);
    assert!(rising > flat + 40 && flat > 80 && falling == 0, "{rising} {flat} {falling}");
}

#[test]
fn displacement_moves_a_mesh_even_from_out_of_view() {
    let mut studio = Studio::head_on();
    let lifted = Material::default().with_emissive(Color::WHITE);
    let lifted = lifted.with_displacement_texture(data([128; 4])).with_displacement_bias(300.0);
    for (scale, expected) in [(500.0, 255), (300.0, 0)] {
        let plane = studio.primitive(Shape::Plane, lifted.clone().with_displacement_scale(scale));
        // The view ends 490 behind the origin.
        let plane = studio.spawn((at(0.0, 0.0, -1000.0), plane));
        assert_eq!(middle(&studio.shoot())[0], expected);
        studio.world().despawn(plane);
    }
}

#[test]
fn a_side_that_is_shown_is_lit_as_a_front_is() {
    let mut studio = Studio::head_on();
    studio.spawn((sun(0.3, 0.0, -1.0),));
    let front = studio.swatch(Material::default());
    assert!(front[0] > 150);
    for (side, shown) in
        [(Side::Front, [true, false]), (Side::Back, [false, true]), (Side::Double, [true; 2])]
    {
        for is_flat in [false, true] {
            let plane =
                studio.backdrop(Material::default().with_side(side).with_flat_shading(is_flat));
            for (turn, is_shown) in [0.0, PI].into_iter().zip(shown) {
                for mirror in [1.0, -1.0] {
                    studio.edit::<Transform>(plane, |it| {
                        (it.rotation.y, it.scale.x) = (turn, mirror)
                    });
                    assert_near(middle(&studio.shoot()), if is_shown { front } else { [0; 3] });
                }
            }
            studio.world().despawn(plane);
        }
    }
}

#[test]
fn a_tint_replaces_the_base_colour_of_meshes_and_primitives() {
    let mut studio = evenly_lit();
    let textured = unlit(0xff0000).with_texture(data([255, 51, 255, 255]));
    let square = studio.renderable(Mesh::new(square()).unwrap(), textured);
    let square = studio.spawn((at(0.0, 0.0, 0.0), square, Tint::new(Color::rgb(0x00ffff))));
    assert_near(middle(&studio.shoot()), [0, encoded(0.2), 255]);
    studio.world().remove::<Tint>(square);
    assert_near(middle(&studio.shoot()), [255, 0, 0]);

    studio.spawn((at(0.0, 0.0, 1.0), shape(Shape::Cube, 0xff0000), Tint::new(Color::rgb(0xff))));
    assert_near(middle(&studio.shoot()), [0, 0, encoded(0.7)]);
}

#[test]
fn a_material_or_its_image_that_reloads_shows_at_once() {
    let mut studio = Studio::head_on();
    let image = studio.add(data([255, 0, 255, 255]));
    let plane = studio.primitive(Shape::Plane, unlit(0xffff00).with_texture(&image));
    studio.spawn((at(0.0, 0.0, 0.0), plane.clone()));
    assert_eq!(middle(&studio.shoot()), [255, 0, 0]);
    studio.replace(&image, data([0, 255, 255, 255]));
    assert_eq!(middle(&studio.shoot()), [0, 255, 0]);
    studio.replace(&plane.material, unlit(0x0000ff).with_texture(&image));
    assert_eq!(middle(&studio.shoot()), [0, 0, 255]);

    studio.add(unlit(0));
    studio.shoot();
    assert_eq!((studio.stats.draw_calls, studio.stats.bytes_uploaded), (1, 0), "another asset");
}

#[test]
fn numbers_that_make_no_sense_leave_no_hole_in_the_picture() {
    let mut studio = evenly_lit();
    studio.spawn((sun(0.0, 0.0, -1.0),));
    for odd in [f64::NAN, f64::INFINITY, -1e300] {
        let texel = || data([200; 4]);
        let material = Material::default()
            .with_emissive(Color::WHITE)
            .with_roughness(odd)
            .with_metalness(odd)
            .with_normal_texture(texel())
            .with_normal_scale(odd)
            .with_ao_texture(texel())
            .with_ao_map_intensity(odd)
            .with_env_map_intensity(odd)
            .with_texture_repeat(odd);
        assert_eq!(studio.swatch(material), [255; 3], "{odd}");
    }
}

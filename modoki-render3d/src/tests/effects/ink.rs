use modoki_model::NprFill;

use super::*;

/// A wall of one colour that fills the view, with a square of another `nearer` in front of it.
fn square_on_wall(colors: [u32; 2], nearer: f64, look: NprPostFx) -> (Studio, Entity) {
    let (mut studio, _) = head_on();
    let [wall, square] = colors.map(|color| made_of(&mut studio, Shape::Plane, unlit(color)));
    studio.spawn((Transform::default(), wall.with_size(100.0)));
    studio.spawn((at(0.0, 0.0, nearer), square.with_size(3.1)));
    let look = studio.spawn(look);
    (studio, look)
}

fn sharp() -> NprPostFx {
    NprPostFx::on().with_fxaa(false).with_fill_mode(NprFill::Flat)
}

/// The pixels across the square's right edge, which lies between the fourth and the fifth.
fn edge(studio: &mut Studio) -> [u8; 8] {
    let image = studio.shoot();
    std::array::from_fn(|at| image.pixel(44 + at as u32, 32)[0])
}

const LINE: [u8; 8] = [255, 255, 255, 0, 0, 255, 255, 255];

/// Sobel's operator gives four times a step, and the camera's range is 500.
#[test]
fn a_step_in_depth_or_brightness_makes_a_line_from_its_threshold_on() {
    let line = |colors, nearer| edge(&mut square_on_wall(colors, nearer, sharp()).0);
    assert_eq!(line([0x808080; 2], 0.6), [255; 8]);
    assert_eq!(line([0x808080; 2], 1.3), LINE);
    let grey = |light| u32::from(encoded(light)) * 0x010101;
    assert_eq!(line([grey(0.1), grey(0.135)], 0.01), [255; 8]);
    assert_eq!(line([grey(0.1), grey(0.18)], 0.01), LINE);
}

#[test]
fn the_colour_fill_changes_nothing_but_the_edges_and_its_lines_fade_into_fog() {
    let (mut studio, _) = head_on();
    let sky = supply(&mut studio, "sky", EnvironmentMap::from_fn(8, |_| Vec3::Z));
    studio.spawn(Environment::new(sky).with_show_as_background(true));
    let square = made_of(&mut studio, Shape::Plane, unlit(0xff8000));
    studio.spawn((Transform::default(), square.with_size(3.1)));
    studio.spawn(sharp().with_fill_mode(NprFill::Color));
    let across = |studio: &mut Studio| {
        let image = studio.shoot();
        [32, 47, 48].map(|x| <[u8; 3]>::try_from(&image.pixel(x, 32)[..3]).unwrap())
    };
    assert_eq!(across(&mut studio), [[255, 128, 0], [0; 3], [0, 0, 255]]);

    studio.spawn(modoki_model::Fog::linear(0.1, 0.2).with_color(Color::rgb(0x00ff00)));
    assert_eq!(across(&mut studio), [[0, 255, 0], [0, 255, 0], [0, 0, 255]]);
}

#[test]
fn a_floor_that_recedes_gets_no_ink() {
    for projection in [Projection::Perspective, Projection::Orthographic] {
        let mut studio = Studio::untoned();
        let camera = Camera::default().with_projection(projection).with_ortho_size(1.5);
        studio.spawn((turned(at(0.0, 2.0, 0.0), -0.4, 0.0, 0.0), camera.with_far(40.0)));
        let floor = made_of(&mut studio, Shape::Plane, unlit(0x808080));
        studio.spawn((downward(0.0, 0.0, 0.0), floor.with_size(1000.0)));
        studio.spawn(sharp());
        let image = studio.shoot();
        let inked = image.pixels().iter().filter(|pixel| pixel[0] < 250).count();
        assert_eq!(inked, 0, "{projection:?}");
    }
}

#[test]
fn lines_have_their_thickness_and_strength_and_the_fill_its_curve() {
    let (mut studio, look) = square_on_wall([0x808080; 2], 5.0, sharp().with_line_thickness(3.0));
    assert_eq!(edge(&mut studio), [255, 0, 0, 0, 0, 0, 0, 255]);
    studio.world().insert(look, sharp().with_line_strength(0.75)).unwrap();
    assert_near(edge(&mut studio), LINE.map(|level| level.max(encoded(0.25))));

    let grey = NprPostFx::on().with_grayscale_gamma(2.0).with_grayscale_lift(0.1);
    studio.world().insert(look, grey).unwrap();
    assert_near(middle(&studio.shoot()), [encoded(0.1 + 0.9 * 0.21586 * 0.21586); 3]);
    studio.shoot();
    assert_eq!((studio.stats.draw_calls, studio.stats.bytes_uploaded), (1, 0));
    studio.edit::<NprPostFx>(look, |it| it.enabled = false);
    assert_near(middle(&studio.shoot()), [0x80; 3]);
}

#[test]
fn smoothing_and_supersampling_bring_a_slanted_edge_nearer_to_the_truth() {
    let error = |look: NprPostFx| {
        let (mut studio, _) = head_on();
        let slab = made_of(&mut studio, Shape::Plane, unlit(0xffffff));
        let slant = 0.2_f64;
        let middle = at(50.0 * slant.sin(), -50.0 * slant.cos(), 0.0);
        studio.spawn((turned(middle, 0.0, 0.0, slant), slab.with_size(100.0)));
        studio.spawn(look.with_line_strength(0.0));
        let image = studio.shoot();
        let off = |x: u32| {
            // FXAA blends the roots of colours.
            let power = if look.fxaa { 1.2 } else { 2.4 };
            let light = |y| match image.pixel(x, y)[0] {
                0 => 0.0,
                level => ((f64::from(level) / 255.0 + 0.055) / 1.055).powf(power),
            };
            let height = 32.5 + (f64::from(x) - 32.0) * slant.tan();
            ((0..65).map(light).sum::<f64>() - height).abs()
        };
        (5..60).map(off).sum::<f64>() / 55.0
    };
    let stairs = error(sharp());
    for smoother in [sharp().with_fxaa(true), sharp().with_super_sample_scale(2.0)] {
        assert!(error(smoother) < stairs * 0.6, "{} against {stairs}", error(smoother));
    }
}

#[test]
fn golden_each_field_of_the_ink() {
    let ink = NprPostFx::on();
    let variants = [
        ink,
        ink.with_fill_mode(NprFill::Flat),
        ink.with_grayscale_gamma(2.5).with_grayscale_lift(0.0),
        ink.with_grayscale_lift(0.8),
        ink.with_color_threshold(99.0).with_normal_threshold(99.0),
        ink.with_color_threshold(99.0).with_depth_threshold(99.0),
        ink.with_normal_threshold(99.0).with_depth_threshold(99.0),
        ink.with_line_thickness(1.6),
        ink.with_line_strength(0.6),
        ink.with_emissive_passthrough(0.0),
        ink.with_fxaa(false),
        ink.with_fxaa_edge_threshold(0.7),
        ink.with_fxaa_edge_threshold_min(0.6),
        ink.with_fxaa_blend_strength(1.0),
        ink.with_super_sample_scale(2.0),
        NprPostFx::default(),
    ];
    assert_sheet("ink", 4, &series(&mut still_life(), variants));
}

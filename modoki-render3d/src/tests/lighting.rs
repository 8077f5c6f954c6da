use std::f64::consts::PI;

use modoki_model::LayerMask;

use super::color::AMBIENT_GAIN;
use super::*;

/// What a white primitive reflects straight back: Lambert, plus GGX at its peak, where the
/// distribution is 1 / (pi roughness^4), visibility is 1/4 and Fresnel is f0.
const HEAD_ON_GAIN: f64 = AMBIENT_GAIN + (0.04 * 0.7 + 0.3) / (4.0 * PI * 0.0256);

fn lit_by(transform: Transform, light: Light) -> Image {
    let (mut studio, ..) = Studio::over_floor();
    studio.spawn((transform, light));
    studio.shoot()
}

#[test]
fn a_sun_gives_its_intensity_as_irradiance_along_its_negative_z() {
    let overhead = lit_by(downward(3.0, 0.0, 0.0), Light::directional(0.4));
    assert_near(middle(&overhead), [encoded(0.4 * HEAD_ON_GAIN); 3]);
    let from_below = lit_by(turned(at(0.0, 9.0, 0.0), 1.0, 0.0, 0.0), Light::directional(0.4));
    assert_eq!(middle(&from_below), [0; 3]);
}

#[test]
fn a_lamp_falls_off_with_the_square_of_distance_and_is_eased_out_at_its_range() {
    for (height, range, irradiance) in [
        (2.0, 0.0, 0.5),
        (4.0, 0.0, 0.125),
        (2.0, 2.5, 0.5 * (1.0 - 0.8f64.powi(4)).powi(2)),
        (2.0, 1.9, 0.0),
    ] {
        let image = lit_by(at(0.0, height, 0.0), Light::point(2.0).with_distance(range));
        assert_near(middle(&image), [encoded(irradiance * HEAD_ON_GAIN); 3]);
    }
}

#[test]
fn a_spot_is_a_lamp_inside_its_cone_and_fades_across_its_penumbra() {
    let lamp = lit_by(at(0.0, 4.0, 0.0), Light::point(10.0));
    let spot = Light::spot(10.0).with_angle(PI / 4.0);
    let hard = lit_by(downward(0.0, 4.0, 0.0), spot.clone());
    assert_eq!(floor_at(&hard, 3.8, 0.0), floor_at(&lamp, 3.8, 0.0));
    assert_eq!(floor_at(&hard, 4.2, 0.0), 0);

    // The core ends at 22.5 degrees, which is 1.66 out. At 3 out the cosine is 0.8.
    let soft = lit_by(downward(0.0, 4.0, 0.0), spot.with_penumbra(0.5));
    assert_eq!(floor_at(&soft, 1.6, 0.0), floor_at(&lamp, 1.6, 0.0));
    let t = (0.8 - (PI / 4.0).cos()) / ((PI / 8.0).cos() - (PI / 4.0).cos());
    let dimmed = lit_by(at(0.0, 4.0, 0.0), Light::point(10.0 * t * t * (3.0 - 2.0 * t)));
    assert_near([floor_at(&soft, 3.0, 0.0)], [floor_at(&dimmed, 3.0, 0.0)]);
}

#[test]
fn a_target_aims_a_spot() {
    let spot = Light::spot(30.0).with_angle(0.2).with_target(DVec3::new(3.0, 0.0, -2.0));
    let image = lit_by(downward(0.0, 4.0, 0.0), spot);
    assert!(floor_at(&image, 3.0, -2.0) > 80);
    assert_eq!(floor_at(&image, 0.0, 0.0), 0);
}

#[test]
fn a_light_falls_only_on_what_shares_a_layer_and_only_while_active() {
    let (mut studio, _, floor) = Studio::over_floor();
    let [_, _, blue] =
        [(0xff0000, 1), (0x00ff00, 1 << 31), (0x0000ff, u32::MAX)].map(|(color, bits)| {
            let light = Light::ambient(9.0).with_color(Color::rgb(color));
            studio.spawn((light.with_rendering_layer_mask(LayerMask::from_bits(bits)),))
        });
    assert_eq!(middle(&studio.shoot()), [255, 0, 255]);
    studio.edit::<Renderable3DPrimitive>(floor, |floor| {
        floor.rendering_layer_mask = LayerMask::from_bits(1 << 31 | 2);
    });
    assert_eq!(middle(&studio.shoot()), [0, 255, 255]);
    studio.world().set_active(blue, false).unwrap();
    assert_eq!(middle(&studio.shoot()), [0, 255, 0]);
}

#[test]
fn sixty_four_lamps_shine_and_the_weakest_beyond_that_is_dropped() {
    let (mut studio, ..) = Studio::over_floor();
    let place = |index: u32| (f64::from(index % 9) * 1.2 - 4.8, f64::from(index / 9) * 1.2 - 4.8);
    let lamp = |candela| Light::point(candela).with_distance(0.6);
    let weakest = 20;
    for index in 0..65 {
        let (x, z) = place(index);
        studio.spawn((at(x, 0.3, z), lamp(if index == weakest { 0.05 } else { 0.1 })));
    }
    // Neither a lamp that is out of view nor an ambient light takes a place.
    studio.spawn((at(9.0, 0.3, 0.0), lamp(1000.0)));
    studio.spawn((Light::ambient(0.001),));
    let image = studio.shoot();
    let is_dark = |&index: &u32| floor_at(&image, place(index).0, place(index).1) < 50;
    assert_eq!((0..65).filter(is_dark).collect::<Vec<_>>(), [weakest]);
}

#[test]
fn sixteen_ambient_lights_add_up_and_the_weakest_beyond_that_is_dropped() {
    let (mut studio, ..) = Studio::over_floor();
    studio.spawn((Light::ambient(0.1).with_color(Color::rgb(0xff0000)),));
    for count in 1..=16 {
        studio.spawn((Light::ambient(0.1).with_color(Color::rgb(0x00ff00)),));
        let red = if count < 16 { encoded(0.1 * AMBIENT_GAIN) } else { 0 };
        let green = encoded(f64::from(count) * 0.1 * AMBIENT_GAIN);
        assert_near(middle(&studio.shoot()), [red, green, 0]);
    }
}

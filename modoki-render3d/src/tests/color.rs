use glam::Vec3;

use super::*;
use crate::post::tone_curves::to_screen;

const CURVES: [ToneMapping; 5] = [
    ToneMapping::AcesFilmic,
    ToneMapping::AgX,
    ToneMapping::Neutral,
    ToneMapping::Linear,
    ToneMapping::None,
];

#[test]
fn an_empty_world_is_black_and_costs_the_gpu_nothing() {
    let mut studio = Studio::new();
    assert_eq!(middle(&studio.shoot()), [0; 3]);
    assert_eq!(studio.stats, FrameStats::default());
}

#[test]
fn the_background_is_tone_mapped_alike_with_and_without_meshes() {
    // Worked out from the published formulas, apart from both of our copies of them.
    let pinned = [[234, 152, 57], [206, 143, 93], [236, 123, 23], [243, 131, 44], [224, 120, 40]];
    let mut studio = Studio::new();
    studio.spawn((at(0.0, 0.0, 0.0), Camera::default().with_clear_color(Color::rgb(0xe07828))));
    let behind = studio.spawn((at(0.0, 0.0, 9.0), shape(Shape::Cube, 0xffffff)));
    for (curve, expected) in CURVES.into_iter().zip(pinned) {
        studio.settings(|settings| settings.tone_mapping = curve);
        for visible in [true, false] {
            studio.edit::<Renderable3DPrimitive>(behind, |cube| cube.visible = visible);
            assert_near(middle(&studio.shoot()), expected);
            assert_eq!(studio.stats.draw_calls > 0, visible);
        }
    }
}

#[test]
fn light_far_above_white_reaches_each_curve_unclipped() {
    let (mut studio, ..) = Studio::over_floor();
    let color = Color::rgb(0xff8040);
    let lamp = studio.spawn((Light::ambient(0.0).with_color(color),));
    for curve in CURVES {
        let settings = Settings3D::default().with_tone_mapping(curve).with_exposure(0.5);
        studio.settings(|old| *old = settings);
        for intensity in [0.1, 3.0, 40.0] {
            studio.edit::<Light>(lamp, |light| light.intensity = intensity);
            let radiance = Vec3::from(color.to_linear()) * (intensity * AMBIENT_GAIN) as f32;
            let expected =
                to_screen(radiance, &settings).to_array().map(|c| (c * 255.0).round() as u8);
            assert_near(middle(&studio.shoot()), expected);
        }
    }
}

/// What a white primitive reflects of ambient light: its non-metal share, over pi.
pub(super) const AMBIENT_GAIN: f64 = 0.7 / std::f64::consts::PI;

#[test]
fn a_colour_is_decoded_and_encoded_exactly_once() {
    let (mut studio, _, floor) = Studio::over_floor();
    studio.spawn((Light::ambient(1.0 / AMBIENT_GAIN),));
    studio.edit::<Renderable3DPrimitive>(floor, |floor| floor.color = Color::rgb(0x0580c8));
    assert_near(middle(&studio.shoot()), [0x05, 0x80, 0xc8]);
}

#[test]
fn only_antialiasing_gives_edges_their_in_between_shades() {
    let mut studio = Studio::untoned();
    studio.spawn((at(0.0, 0.0, 4.0), Camera::default()));
    studio.spawn((Light::ambient(1.0 / AMBIENT_GAIN),));
    studio.spawn((turned(at(0.0, 0.0, 0.0), 0.0, 0.0, 0.3), shape(Shape::Plane, 0xffffff)));
    let shades = |image: Image| image.pixels().iter().filter(|p| (2..254).contains(&p[0])).count();
    assert!(shades(studio.shoot()) > 50);
    studio.settings(|settings| settings.antialias = false);
    assert_eq!(shades(studio.shoot()), 0);
}

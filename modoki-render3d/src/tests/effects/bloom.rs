use super::*;

/// The five levels weigh 3 together, at any radius.
#[test]
fn an_even_picture_gains_three_times_the_strength_if_it_is_over_the_threshold() {
    let (mut studio, camera) = head_on();
    studio.edit::<Camera>(camera, |it| it.clear_color = Color::rgb(0x595959));
    let bloom = studio.spawn(Transform::default());
    let half = BloomPostFx::on().with_strength(0.5);
    for (look, expected) in [
        (half.with_radius(0.0), 0.25),
        (half.with_radius(1.0).with_threshold(0.08), 0.25),
        (half.with_threshold(0.11), 0.1),
        (half.with_enabled(false), 0.1),
    ] {
        studio.world().insert(bloom, look).unwrap();
        let image = studio.shoot();
        assert_near([image.pixel(32, 32)[0], image.pixel(0, 64)[0]], [encoded(expected); 2]);
    }
}

#[test]
fn the_radius_moves_the_glow_outward_evenly_and_a_still_picture_keeps_it() {
    let (mut studio, _) = head_on();
    studio.size = PixelSize::new(256, 256);
    let lamp = made_of(&mut studio, Shape::Plane, unlit(0xffffff));
    let lamp = studio.spawn((Transform::default(), lamp.with_size(0.6)));
    let bloom = studio.spawn(BloomPostFx::on().with_strength(0.4).with_radius(0.0));
    let tight = studio.shoot();
    studio.edit::<BloomPostFx>(bloom, |it| it.radius = 1.0);
    let wide = studio.shoot();
    assert!(tight.pixel(142, 128)[0] > wide.pixel(142, 128)[0] + 20);
    assert!(tight.pixel(228, 128)[0] < wide.pixel(228, 128)[0]);
    let around = [(158, 128), (97, 128), (128, 158), (128, 97)].map(|(x, y)| wide.pixel(x, y)[0]);
    assert_near(around, [around[0]; 4]);
    assert_eq!(differing(&studio.shoot(), &wide, 0), 0);
    assert_eq!((studio.stats.draw_calls, studio.stats.bytes_uploaded), (1, 0));

    studio.edit::<Renderable3DPrimitive>(lamp, |it| it.size = 99.0);
    for size in [(1, 1), (3, 200)] {
        studio.size = size.into();
        assert!(middle(&studio.shoot())[0] > 0);
    }
}

#[test]
fn golden_bloom_alone_and_over_ink() {
    let mut studio = still_life();
    let bloom = BloomPostFx::on().with_threshold(0.9).with_strength(0.5);
    let variants = [
        BloomPostFx::default(),
        bloom,
        bloom.with_strength(1.5),
        bloom.with_radius(0.0),
        bloom.with_threshold(0.0),
        bloom,
    ];
    let mut pictures = series(&mut studio, variants);
    studio.spawn(NprPostFx::on().with_super_sample_scale(1.5));
    pictures[5] = studio.shoot();
    assert_sheet("bloom", 3, &pictures);
}

use modoki_assets::{Texture, TextureFilter};
use modoki_gpu::Compositor;
use modoki_model::{Fog, NprFill};
use modoki_particles::*;

use super::*;

fn with_particles() -> (Studio, Entity) {
    let (mut studio, camera) = head_on();
    studio.app.add_plugin(ParticlesPlugin);
    (studio, camera)
}

/// One square, two units wide, that never changes.
fn square(studio: &mut Studio, color: [f32; 3], look: ParticleLook) -> ParticleEffect {
    let white = supply(studio, "white", Texture::from_fn(1, 1, |_, _| [255; 4]).unwrap());
    ParticleEffect::default()
        .with_emission(Emission::burst(1))
        .with_shape(ParticleShape::new(ShapeKind::Point))
        .with_start_lifetime(2.0)
        .with_start_speed(0.0)
        .with_start_size(2.0)
        .with_start_color(LinearColor::new(color[0], color[1], color[2]))
        .with_gravity(Vec3::ZERO)
        .with_size_over_life(Curve::default())
        .with_opacity_over_life(Curve::default())
        .with_render(look.with_texture(white))
}

fn covering() -> ParticleLook {
    ParticleLook::default().with_blend(ParticleBlend::Normal)
}

#[test]
fn they_are_hidden_by_meshes_and_keep_their_colour_over_ink_and_feed_bloom() {
    for ink in [NprPostFx::default(), NprPostFx::on().with_super_sample_scale(2.0)] {
        let (mut studio, _) = with_particles();
        studio.spawn(ink.with_fill_mode(NprFill::Flat));
        let wall = made_of(&mut studio, Shape::Plane, unlit(0xffffff));
        studio.spawn((at(2.0, 0.0, 1.0), wall.clone().with_size(4.0)));
        studio.spawn((at(0.0, 2.0, -1.0), wall.with_size(4.0)));
        let green = square(&mut studio, [0.0, 4.0, 0.0], covering());
        let emitter = studio.spawn((Transform::default(), ParticleEmitter::new(green)));
        let image = studio.shoot();
        let seen = [(27, 27), (27, 37), (37, 32), (19, 37)].map(|(x, y)| image.pixel(x, y));
        assert_eq!(seen, [[0, 255, 0, 255], [0, 255, 0, 255], [255; 4], [0, 0, 0, 255]]);

        studio.spawn(BloomPostFx::on().with_threshold(2.0));
        let [red, green, ..] = studio.shoot().pixel(19, 37);
        assert!(red < 30 && green > 150, "{red}, {green}");
        studio.edit::<ParticleEmitter>(emitter, |it| it.visible = false);
        assert_eq!(studio.shoot().pixel(27, 37), [0, 0, 0, 255]);
    }
}

#[test]
fn they_blend_back_to_front_unless_an_order_is_given_and_fog_dims_those_that_add() {
    let (mut studio, _) = with_particles();
    let red = square(&mut studio, [1.0, 0.0, 0.0], covering()).with_start_opacity(0.5);
    let blue = square(&mut studio, [0.0, 0.0, 1.0], covering());
    studio.spawn((at(0.0, 0.0, 1.0), ParticleEmitter::new(red)));
    let back = studio.spawn((Transform::default(), ParticleEmitter::new(blue.clone())));
    assert_near(middle(&studio.shoot()), [0.5, 0.0, 0.5].map(encoded));
    let mut raised = blue;
    raised.render.render_order = 1;
    studio.world().insert(back, ParticleEmitter::new(raised.clone())).unwrap();
    assert_near(middle(&studio.shoot()), [0, 0, 255]);
    raised.render.blend = ParticleBlend::Add;
    studio.world().insert(back, ParticleEmitter::new(raised)).unwrap();
    assert_near(middle(&studio.shoot()), [0.5, 0.0, 1.0].map(encoded));

    let fog = Fog::default().with_enabled(true).with_near(9.0).with_far(11.0);
    studio.spawn(fog.with_color(Color::rgb(0x00ff00)));
    assert_near(middle(&studio.shoot()), [0.5, 0.0, 0.5].map(encoded));
}

#[test]
fn a_soft_particle_fades_within_half_its_size_of_a_surface() {
    let (mut studio, _) = with_particles();
    let wall = made_of(&mut studio, Shape::Plane, unlit(0));
    studio.spawn((at(2.0, 0.0, -0.25), wall.with_size(4.0)));
    let smoke = square(&mut studio, [1.0; 3], covering().with_soft_particles(true));
    studio.spawn((Transform::default(), ParticleEmitter::new(smoke)));
    for _ in 0..2 {
        let image = studio.shoot();
        assert_near([image.pixel(27, 32)[0], image.pixel(37, 32)[0]], [255, encoded(0.25)]);
    }
}

#[test]
fn far_from_the_origin_they_glide_between_ticks_and_cost_nothing_while_paused() {
    let (mut studio, camera) = with_particles();
    studio.shift(camera, [1e7, 0.0, 0.0]);
    let rising = square(&mut studio, [1.0; 3], covering()).with_start_speed(120.0);
    let emitter = ParticleEmitter::new(rising.with_world_space(true));
    let emitter = studio.spawn((at(1e7 + 0.05, 0.05, 0.0), emitter));
    let corner = |image: Image| {
        let first = image.pixels().iter().position(|pixel| pixel[0] > 0).unwrap();
        (first % 65, first / 65)
    };
    assert_eq!(corner(studio.shoot()), (23, 2));
    let mut compositor = Compositor::new(&studio.gpu);
    compositor.begin_frame(studio.size, 1.0).unwrap();
    compositor.set_tick_fraction(0.25);
    compositor.draw(&mut studio.renderer, studio.app.world()).unwrap();
    assert_eq!(corner(compositor.read_back().unwrap()), (23, 17));

    studio.edit::<ParticleEmitter>(emitter, ParticleEmitter::pause);
    studio.shoot();
    studio.shoot();
    assert_eq!((studio.stats.draw_calls, studio.stats.bytes_uploaded), (1, 0));
}

#[test]
fn emitters_of_one_texture_share_a_draw_call() {
    let (mut studio, _) = with_particles();
    for blend in [ParticleBlend::Add, ParticleBlend::Normal].repeat(10) {
        let effect = ParticleEffect::default().with_emission(Emission::burst(100));
        let effect = effect.with_render(ParticleLook::default().with_blend(blend));
        studio.spawn((Transform::default(), ParticleEmitter::new(effect)));
    }
    studio.shoot();
    assert_eq!((studio.stats.draw_calls, studio.stats.instances_drawn), (2, 2000));
}

#[test]
fn a_rehearsal_readies_all_that_the_first_particles_and_effects_need() {
    let (mut studio, _) = with_particles();
    let effect = square(&mut studio, [1.0; 3], covering());
    let sky = Environment::new(supply(&mut studio, "sky", EnvironmentMap::from_fn(8, Vec3::abs)));
    let mut staged = studio.world().staging();
    staged.spawn((Transform::default(), ParticleEmitter::new(effect)));
    staged.spawn((sky.with_show_as_background(true), NprPostFx::on(), BloomPostFx::on()));
    let Studio { gpu, renderer, app, size, .. } = &mut studio;
    testing::render(gpu, &mut renderer.rehearsal(&mut staged), app.world(), *size);
    studio.world().swap(staged);
    assert_eq!(middle(&studio.shoot()), [255; 3]);
    assert_eq!(studio.stats.pipelines_compiled, 0);
    assert!(studio.stats.draw_calls < 30, "the panorama was filtered again");
}

#[test]
fn golden_each_kind_of_particle() {
    let mut studio = still_life();
    studio.app.add_plugin(ParticlesPlugin);
    let fountain = ParticleEffect::default()
        .with_prewarm(true)
        .with_duration(1.5)
        .with_shape(ParticleShape::cone(35.0, 0.1))
        .with_start_lifetime(1.2)
        .with_start_speed(3.0..3.6)
        .with_gravity(Vec3::NEG_Y * 4.0);
    let steady = fountain.clone().with_size_over_life(Curve::default());
    let tumbling =
        steady.clone().with_emission(Emission::rate(14.0)).with_start_rotation(0.0..360.0);
    let solid = |mesh, is_lit| {
        let look = covering().with_mode(ParticleMode::Mesh).with_mesh_primitive(mesh);
        tumbling.clone().with_render(look.with_mesh_lit(is_lit))
    };
    // Four frames, with one to four stripes from the top.
    let sheet = Texture::from_fn(32, 8, |x, y| match (x % 8, y % 2, y / 2 <= x / 8) {
        (1..7, 0, true) => [255; 4],
        _ => [48, 48, 48, 255],
    });
    let sheet = supply(&mut studio, "sheet", sheet.unwrap().with_filter(TextureFilter::Nearest));
    let cards = covering().with_texture(sheet).with_tiles_x(4).with_aspect(0.7);
    let smoke = |is_soft| {
        let ground = ParticleShape::new(ShapeKind::Circle).with_radius(1.6);
        let effect = steady.clone().with_shape(ground).with_emission(Emission::rate(20.0));
        let effect = effect.with_start_speed(0.3).with_gravity(Vec3::ZERO).with_start_size(1.6);
        effect.with_render(covering().with_soft_particles(is_soft))
    };
    let sparks = steady.clone().with_emission(Emission::rate(14.0)).with_start_size(0.2);
    let variants = [
        fountain.clone(),
        sparks.with_trail(Trail::default().with_segments(12)),
        steady.clone().with_emission(Emission::rate(7.0)).with_render(cards),
        solid(ParticleMesh::Box, true),
        solid(ParticleMesh::Tetra, true),
        solid(ParticleMesh::Torus, true),
        solid(ParticleMesh::Sphere, true),
        solid(ParticleMesh::Cone, false),
        smoke(false),
        smoke(true),
    ];
    let mut pictures = series(&mut studio, variants.map(ParticleEmitter::new));
    let smoking = studio.app.world().query::<(Entity, &ParticleEmitter)>().single().unwrap().0;
    studio.world().insert(smoking, ParticleEmitter::new(fountain)).unwrap();
    studio.spawn(NprPostFx::on());
    pictures.push(studio.shoot());
    studio.spawn(BloomPostFx::on().with_threshold(1.0).with_strength(0.3));
    pictures.push(studio.shoot());
    assert_sheet("particles", 4, &pictures);
}

#[test]
fn a_frame_of_a_sheet_never_shows_its_neighbour_at_any_size() {
    for size in [0.13, 0.42, 0.83, 2.03, 6.0] {
        let (mut studio, _) = with_particles();
        let halves = |x, _| if x < 64 { [255, 0, 0, 255] } else { [0, 255, 0, 255] };
        let sheet = supply(&mut studio, "sheet", Texture::from_fn(128, 64, halves).unwrap());
        let card = square(&mut studio, [1.0; 3], covering())
            .with_start_size(size)
            .with_render(covering().with_texture(sheet).with_tiles_x(2));
        studio.spawn((Transform::default(), ParticleEmitter::new(card)));
        let image = studio.shoot();
        assert!(middle(&image)[0] > 100, "size {size}");
        assert!(image.pixels().iter().all(|pixel| pixel[1] <= 1), "size {size}");
    }
}

use glam::{DVec2, Vec2, Vec3};
use modoki_assets::{AssetOwner, Texture};
use modoki_ecs::{AssetRef, ChildOf};
use modoki_paint::{Canvas2D, ScaleMode};
use modoki_particles::*;

use super::*;

impl Stage {
    fn for_particles(width: u32, height: u32) -> Self {
        let mut stage = Self::new(width, height);
        stage.app.add_plugin(ParticlesPlugin);
        stage
    }

    fn texture(&mut self, name: &str, width: u32, pixel: fn(u32, u32) -> u32) -> AssetRef<Texture> {
        let sidecar = r#"{ "texture": { "filter": "nearest" } }"#;
        self.write_png(name, (width, 8), sidecar, |x, y| pixel(x, y).to_be_bytes());
        let world = self.app.world();
        let texture = world.resource::<Assets>().unwrap().manifest().reference(name).unwrap();
        world.resource::<AssetOwner>().unwrap().acquire(&texture);
        self.settle_assets();
        texture
    }

    fn after(&mut self, ticks: u32) -> Image {
        (0..ticks).for_each(|_| self.app.tick());
        self.draw()
    }
}

/// One white particle of ten pixels, that never changes.
fn lone(look: ParticleLook) -> ParticleEffect {
    ParticleEffect::default()
        .with_space(ParticleSpace::TwoD)
        .with_emission(Emission::burst(1))
        .with_shape(ParticleShape::new(ShapeKind::Point))
        .with_start_lifetime(1.0)
        .with_start_speed(0.0)
        .with_start_size(10.0)
        .with_start_color(LinearColor::WHITE)
        .with_gravity(Vec3::ZERO)
        .with_size_over_life(Curve::default())
        .with_opacity_over_life(Curve::default())
        .with_render(look)
}

fn solid(stage: &mut Stage) -> ParticleLook {
    let white = stage.texture("white.png", 8, |_, _| !0);
    ParticleLook::default().with_texture(white).with_blend(ParticleBlend::Normal)
}

#[test]
fn particles_take_their_emitters_place_in_the_paint_order() {
    let mut stage = Stage::for_particles(40, 20);
    let look = solid(&mut stage);
    let wide = lone(look.clone().with_aspect(3.0));
    stage.add(square(RED, 5.0), 10.0, 10.0);
    let emitter = stage.add(ParticleEmitter::new(wide), 20.0, 10.0);
    stage.add(square(BLUE, 5.0), 30.0, 10.0);
    assert_pixels(&stage.after(1), &[(10, 10, WHITE), (30, 10, BLUE), (20, 2, BLACK)]);

    let raised = lone(look.with_aspect(3.0).with_render_order(1));
    stage.world().insert(emitter, ParticleEmitter::new(raised)).unwrap();
    assert_pixels(&stage.after(1), &[(30, 10, WHITE)]);
    stage.world().set_active(emitter, false).unwrap();
    assert_pixels(&stage.after(1), &[(10, 10, RED), (20, 10, BLACK)]);
}

#[test]
fn a_3d_effect_is_drawn_only_under_a_canvas_and_in_its_units() {
    let mut stage = Stage::for_particles(40, 40);
    let effect = lone(solid(&mut stage)).with_space(ParticleSpace::ThreeD).with_world_space(true);
    let emitter = stage.add(ParticleEmitter::new(effect), 10.0, 10.0);
    assert_eq!(red_area(&stage.after(1)), 0.0);
    let canvas = Canvas2D::default().with_reference_size(DVec2::splat(20.0));
    let canvas = stage.world().spawn(canvas.with_scale_mode(ScaleMode::Contain));
    stage.world().insert(emitter, ChildOf(canvas)).unwrap();
    let image = stage.after(1);
    assert_eq!(red_area(&image), 400.0);
    assert_pixels(&image, &[(10, 10, WHITE), (29, 29, WHITE)]);
}

#[test]
fn a_linear_colour_is_encoded_once_and_each_blend_applies() {
    use ParticleBlend::*;
    for (blend, expected) in
        [(Normal, 0x808080), (Add, 0xc0c0c0), (Multiply, 0x202020), (Screen, 0xa0a0a0)]
    {
        let mut stage = Stage::for_particles(8, 8);
        stage.add(square(0x404040, 9.0), 4.0, 4.0);
        let grey = lone(solid(&mut stage).with_blend(blend)).with_start_color(Color::rgb(0x808080));
        stage.add(ParticleEmitter::new(grey), 4.0, 4.0);
        assert_pixels(&stage.after(1), &[(4, 4, expected)]);
    }
}

#[test]
fn they_glide_between_ticks_and_cost_nothing_while_paused() {
    let mut stage = Stage::for_particles(20, 60);
    let falling = lone(solid(&mut stage)).with_start_speed(1200.0);
    let emitter = stage.add(ParticleEmitter::new(falling), 10.0, 5.0);
    assert_pixels(&stage.after(2), &[(10, 39, BLACK), (10, 40, WHITE), (10, 49, WHITE)]);
    stage.compositor.set_tick_fraction(0.25);
    assert_pixels(&stage.draw(), &[(10, 24, BLACK), (10, 25, WHITE), (10, 35, BLACK)]);

    stage.world().get_mut::<ParticleEmitter>(emitter).unwrap().pause();
    stage.after(1);
    assert_eq!(stage.stats_of_next_frame().bytes_uploaded, 0);
}

#[test]
fn a_steady_emitter_is_drawn_without_visiting_the_sprites() {
    let mut stage = Stage::for_particles(60, 60);
    let spray = ParticleEffect::default()
        .with_space(ParticleSpace::TwoD)
        .with_emission(Emission::rate(300.0))
        .with_start_lifetime(0.1..0.3)
        .with_start_speed(50.0)
        .with_start_size(6.0);
    stage.add(square(BLUE, 9.0), 20.0, 30.0);
    stage.add(ParticleEmitter::new(spray), 30.0, 30.0);
    stage.add(square(RED, 4.0), 36.0, 30.0);
    stage.after(30);
    let mut followed = stage.frame();
    for _ in 0..20 {
        followed = stage.frame();
        assert_eq!(stage.kept().scene.visited, 1);
    }
    assert!(followed == stage.draw_afresh());
}

#[test]
fn golden_dots_sheets_arrows_and_trails() {
    let mut stage = Stage::for_particles(320, 140);
    let up = |angle| ParticleShape::cone(angle, 4.0).with_axis(Vec3::NEG_Y);
    let flame = ParticleEffect::default()
        .with_space(ParticleSpace::TwoD)
        .with_emission(Emission::rate(90.0))
        .with_shape(up(15.0))
        .with_start_lifetime(0.6..1.0)
        .with_start_speed(70.0..110.0)
        .with_start_size(18.0..30.0)
        .with_start_color(LinearColor::new(0.8, 0.15, 0.02));
    stage.add(ParticleEmitter::new(flame), 40.0, 120.0);

    // Four frames, with one to four stripes from the top.
    let sheet = stage.texture("sheet.png", 32, |x, y| match (x % 8, y % 2, y / 2 <= x / 8) {
        (1..7, 0, true) => !0,
        _ => 0x3060c0ff,
    });
    let look = ParticleLook::default().with_blend(ParticleBlend::Normal);
    let cards = lone(look.clone().with_texture(sheet).with_tiles_x(4));
    let cards = cards.with_emission(Emission::rate(4.0)).with_shape(up(0.0).with_radius(0.0));
    stage.add(
        ParticleEmitter::new(cards.with_start_speed(100.0).with_start_size(16.0)),
        100.0,
        125.0,
    );

    let arrow = stage
        .texture("arrow.png", 8, |x, y| if x + (2 * y).abs_diff(7) < 9 { 0x60e080ff } else { 0 });
    let arrows = look.clone().with_texture(&arrow).with_aspect(1.5).with_align_to_velocity(true);
    let arrows = lone(arrows).with_emission(Emission::burst(14)).with_start_lifetime(2.0);
    let arrows = arrows.with_shape(ParticleShape::sphere(0.0)).with_start_speed(30.0);
    stage.add(ParticleEmitter::new(arrows), 170.0, 45.0);

    // The first stands on its white mark, and the second is two sizes to the right of its own.
    for (x, look) in [
        (150.0, look.clone().with_anchor(ParticleAnchor::Bottom)),
        (175.0, look.with_offset(Vec2::new(2.0, 0.0))),
    ] {
        stage.add(
            ParticleEmitter::new(lone(look.with_texture(&arrow)).with_start_lifetime(2.0)),
            x,
            120.0,
        );
        stage.add(square(WHITE, 1.0), x, 120.0);
    }

    let sparks = lone(ParticleLook::default())
        .with_emission(Emission::rate(9.0))
        .with_shape(up(30.0))
        .with_start_speed(190.0)
        .with_gravity(Vec3::Y * 260.0)
        .with_color_over_life(Gradient::through([(0.0, Color::WHITE), (1.0, Color::rgb(0x3080ff))]))
        .with_trail(Trail::default().with_segments(20));
    stage.add(ParticleEmitter::new(sparks), 265.0, 125.0);
    assert_golden(&stage.after(63), "particles");
    assert_eq!(stage.compositor.stats().draw_calls, 2, "one for each texture");
}

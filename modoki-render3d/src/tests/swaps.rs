use modoki_gpu::Compositor;
use modoki_model::{Material, Shader, SkinnedModel};

use super::props::*;
use super::*;

/// A scene with many kinds of pipeline, and what is inactive in it. The studio's owner holds it.
fn stage_rich_scene(studio: &mut Studio) -> (World, Entity) {
    let mut staged = studio.world().staging();
    let image = || checks(4, 16, [[255; 4], [0; 4]]);
    let shader =
        "fn material(surface: Surface, uniforms: Uniforms) -> vec4f { return vec4f(1.0); }";
    let shader = studio.add(Shader::new(shader));
    let leaf = Material::default().with_texture(image()).with_alpha_test(0.5);
    staged.spawn((sun(1.0, -1.0, 0.0).with_cast_shadow(true).with_shadow_map_size(64),));
    staged.spawn((at(0.0, 0.0, 0.0), SkinnedModel::new(studio.add(arm(1.0)))));
    staged.spawn((at(0.0, 0.0, 0.0), studio.renderable(Shape::Cone.mesh(), leaf)));
    let out_of_view = at(900.0, 0.0, 0.0).with_scale(DVec3::NEG_ONE);
    staged.spawn((
        out_of_view,
        studio.renderable(Shape::Cube.mesh(), custom("").with_shader(shader)),
    ));
    let ghost = unlit(0xffffff).with_transparent(true).with_alpha_texture(image());
    let ghost = staged.spawn((at(2.0, 0.0, 0.0), studio.renderable(Shape::Torus.mesh(), ghost)));
    staged.set_active(ghost, false).unwrap();
    (staged, ghost)
}

/// As the hook does it. Returns what the rehearsal cost.
fn rehearse_and_swap(studio: &mut Studio, mut staged: World) -> FrameStats {
    let mut unseen = Compositor::new(&studio.gpu);
    unseen.begin_frame(studio.size, 1.0).unwrap();
    unseen.draw(&mut studio.renderer.rehearsal(&mut staged), studio.app.world()).unwrap();
    studio.world().swap(staged);
    unseen.stats()
}

#[test]
fn after_a_rehearsal_a_scene_compiles_and_uploads_nothing() {
    let mut studio = Studio::new();
    studio.spawn((at(0.0, 0.0, 0.0), shape(Shape::Sphere, 0xff0000)));
    studio.shoot();
    let (staged, ghost) = stage_rich_scene(&mut studio);
    assert!(rehearse_and_swap(&mut studio, staged).pipelines_compiled >= 8);

    let first = studio.shoot();
    assert_eq!((studio.stats.pipelines_compiled, studio.stats.bytes_uploaded), (0, 0));
    assert_eq!(first, studio.shoot_afresh());

    studio.world().set_active(ghost, true).unwrap();
    assert_ne!(studio.shoot(), first);
    assert_eq!((studio.stats.pipelines_compiled, studio.stats.bytes_uploaded), (0, 64));
    assert_eq!(studio.warnings(), [""; 0]);
}

#[test]
fn what_a_scene_put_on_the_gpu_goes_with_it() {
    let mut studio = Studio::new();
    let enter_plain_scene = |studio: &mut Studio| {
        let mut staged = studio.world().staging();
        staged.spawn((at(0.0, 0.0, 0.0), shape(Shape::Sphere, 0xff0000)));
        rehearse_and_swap(studio, staged);
        let mut assets = studio.app.world_mut().resource_mut::<Assets>().unwrap();
        studio.owner = assets.new_owner();
        assert_eq!((assets.poll().len(), assets.count()), (0, 0));
        studio.shoot();
        testing::live_objects(&studio.gpu)
    };
    let [buffers, textures, _] = enter_plain_scene(&mut studio);
    let mut pipelines_kept = None;
    for _ in 0..2 {
        let (staged, _) = stage_rich_scene(&mut studio);
        rehearse_and_swap(&mut studio, staged);
        studio.shoot();
        let during = testing::live_objects(&studio.gpu);
        let after = enter_plain_scene(&mut studio);
        assert!(
            during.iter().zip(after).all(|(&during, after)| during > after),
            "{during:?} {after:?}"
        );
        assert_eq!(after, [buffers, textures, *pipelines_kept.get_or_insert(after[2])]);
    }
}

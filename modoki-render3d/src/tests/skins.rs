use glam::{Quat, Vec3};
use modoki_model::{Material, Mesh, MeshData, SkinnedModel};

use super::props::*;
use super::*;

#[test]
fn a_bent_arm_and_its_shadow_follow_the_joints() {
    let (mut studio, ..) = Studio::over_floor();
    studio.spawn((sun(0.0, -1.0, 1.0)
        .with_cast_shadow(true)
        .with_shadow_map_size(1024)
        .with_shadow_radius(1.0),));
    let model = studio.add(arm(0.0));
    // Lying 5 above the floor, it runs from the origin to z = -4.
    studio
        .spawn((downward(0.0, 5.0, 0.0).with_scale(DVec3::splat(2.0)), SkinnedModel::new(&model)));
    for (bend, [x, z]) in [(0.0, [0.0, -1.0]), (FRAC_PI_2, [-1.0, 0.0])] {
        studio.replace(&model, arm(bend));
        let image = studio.shoot();
        let seen =
            |x: f64, z: f64| rgb_at(&image, (32.0 + x * 5.0) as u32, (32.0 + z * 5.0) as u32);
        assert!(matches!(seen(x, z - 2.0), [100..=255, 0..60, _]), "the forearm is red");
        assert!(matches!(seen(2.0 * x, 2.0 * z - 2.0), [0..60, 100..=255, _]), "the ball is green");
        assert_eq!(seen(x, z + 3.0), [0; 3], "the forearm's shadow");
        let [x, z] = [z, x].map(|along| along * 1.2);
        assert!(seen(x, z - 2.0)[2] > 100 && seen(x, z + 3.0)[2] > 100, "the other way is floor");
    }
}

#[test]
fn skinned_normals_are_those_of_the_same_mesh_turned_on_the_cpu() {
    let mut studio = Studio::head_on();
    studio.spawn((sun(1.0, -1.0, -1.0),));
    let (model, place) = (arm(FRAC_PI_2), at(1.2, -2.0, 0.0).with_scale(DVec3::splat(2.0)));
    let limb = model.parts()[0].clone();
    let skinned = SkinnedModel::new(studio.add(model));
    let skinned = studio.spawn((place, skinned));
    let expected = studio.shoot();
    studio.world().despawn(skinned);

    let (turn, mesh) = (Quat::from_rotation_z(FRAC_PI_2 as f32), limb.mesh());
    let positions: Vec<_> =
        mesh.positions().iter().map(|&it| turn * (it - Vec3::Y) + Vec3::Y).collect();
    let normals: Vec<_> = mesh.normals().iter().map(|&it| turn * it).collect();
    let forearm = Mesh::new(MeshData::new(positions, mesh.triangles()).with_normals(normals));
    let forearm = studio.renderable(forearm.unwrap(), Material::clone(limb.material().unwrap()));
    studio.spawn((place, forearm));
    let turned = studio.shoot();
    assert!(middle(&turned)[0] > 100);
    (24..41).for_each(|y| assert_near(rgb_at(&turned, 32, y), rgb_at(&expected, 32, y)));
}

#[test]
fn a_crowd_of_one_model_takes_a_draw_call_for_each_part() {
    let mut studio = Studio::new();
    let model = studio.add(arm(1.0));
    // More joints than one row of the heap holds.
    let crowd: Vec<_> = (0..200)
        .map(|index| {
            studio.spawn((at(f64::from(index) * 0.02 - 2.0, 0.0, 0.0), SkinnedModel::new(&model)))
        })
        .collect();
    studio.spawn((Light::ambient(2.0),));
    studio.shoot();
    assert_eq!((studio.stats.most_draw_calls_in_a_pass, studio.stats.instances_drawn), (2, 400));

    crowd[..190].iter().for_each(|&entity| _ = studio.world().despawn(entity));
    let other = SkinnedModel::new(studio.add(arm(-1.0)));
    studio.spawn((at(-2.0, 0.0, 0.0), other));
    assert_eq!(differing(&studio.shoot(), &studio.shoot_afresh(), 1), 0);
}

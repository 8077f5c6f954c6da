use modoki_ecs::{ChildOf, Entity, Named, World};

use super::*;
use crate::{Poses, WorldPoses, propagate};

const STEP: Transform = Transform::from_xyz(1.0, 0.0, 0.0);

fn cached_x(world: &World, entity: Entity) -> Option<f64> {
    cache(world).get(entity).map(|matrix| matrix.translation.x)
}

fn set_x(world: &mut World, entity: Entity, x: f64) {
    world.get_mut::<Transform>(entity).unwrap().position.x = x;
}

#[test]
fn a_chain_100_000_deep_works_whichever_end_was_spawned_first() {
    const DEEP: usize = 100_000;
    for from_the_top in [true, false] {
        let mut world = World::new();
        let mut chain = world.spawn_batch(std::iter::repeat_n(STEP, DEEP)).to_vec();
        if !from_the_top {
            chain.reverse();
        }
        chain.windows(2).for_each(|link| world.set_parent(link[1], link[0]).unwrap());
        let bottom = chain[DEEP - 1];
        propagate(&mut world);
        assert_eq!(cached_x(&world, bottom), Some(100_000.0));

        chain.iter().skip(1).step_by(2).for_each(|&link| set_x(&mut world, link, 2.0));
        assert_eq!(world.world_position(bottom).unwrap().x, 150_000.0);
        propagate(&mut world);
        assert_eq!(cached_x(&world, bottom), Some(150_000.0));

        world.despawn(chain[0]);
        propagate(&mut world);
        assert_eq!(cached_x(&world, bottom), None);
    }
}

#[test]
fn only_what_moved_is_worked_out() {
    let mut world = World::new();
    let root = world.spawn(STEP);
    let [moved, rewritten] = [(); 2].map(|()| world.spawn((STEP, ChildOf(root))));
    let below = world.spawn((STEP, ChildOf(moved)));
    propagate(&mut world);
    let (version, tick) = (cache(&world).version(), world.checkpoint());

    set_x(&mut world, rewritten, 1.0);
    propagate(&mut world);
    assert_eq!(cache(&world).version(), version);
    assert!(!world.resource_changed_since::<WorldPoses>(tick));

    set_x(&mut world, moved, 5.0);
    propagate(&mut world);
    let flags = [root, rewritten, moved, below].map(|it| cache(&world).moved_since(it, version));
    assert_eq!(flags, [false, false, true, true]);
    assert!(world.resource_changed_since::<WorldPoses>(tick));
}

#[test]
fn a_root_that_only_slides_keeps_its_place_through_a_failure_and_a_new_parent() {
    let mut world = World::new();
    let (parent, root) = (world.spawn(STEP), world.spawn(STEP.with_rotation([1.0, 2.0, 3.0])));
    for x in [1.0, 2.0, 1.0, f64::NAN, 0.0, 5.0] {
        set_x(&mut world, root, x);
        propagate(&mut world);
        assert_eq!(cache(&world).get(root), world.world_matrix(root).ok());
    }
    world.set_parent(root, parent).unwrap();
    propagate(&mut world);
    assert_eq!(cached_x(&world, root), Some(6.0));
}

#[test]
fn the_sign_of_a_zero_reaches_the_cache() {
    let mut world = World::new();
    let entity = world.spawn(Transform::IDENTITY);
    propagate(&mut world);
    set_x(&mut world, entity, -0.0);
    propagate(&mut world);
    assert!(cached_x(&world, entity).unwrap().is_sign_negative());
}

#[test]
fn a_pose_that_is_not_finite_warns_once_and_does_not_spread() {
    let mut world = World::new();
    let root = world.spawn(STEP);
    let broken = world.spawn((Named::new("Wheel"), STEP, ChildOf(root)));
    let below = world.spawn((STEP, ChildOf(broken)));
    for (x, name) in [(f64::NAN, "Wheel"), (f64::INFINITY, "Renamed")] {
        world.set_name(broken, name).unwrap();
        set_x(&mut world, broken, x);
        propagate(&mut world);
        assert_eq!([broken, below].map(|it| cached_x(&world, it)), [Some(1.0), Some(2.0)]);
        assert_eq!(world.world_pose(below), Ok(Transform::from_xyz(2.0, 0.0, 0.0)));
    }
    let warnings = world.warnings().to_vec();
    assert!(warnings.len() == 1 && warnings[0].starts_with(r#"entity "Wheel""#), "{warnings:?}");

    set_x(&mut world, broken, 1.0);
    propagate(&mut world);
    assert_eq!(cached_x(&world, below), Some(3.0));
}

#[test]
fn finite_poses_whose_product_overflows_are_contained_too() {
    let mut world = World::new();
    let huge = STEP.with_scale(DVec3::splat(1e200));
    let root = world.spawn(huge);
    let child = world.spawn((huge, ChildOf(root)));
    propagate(&mut world);
    assert_eq!(cache(&world).get(child), Some(huge.matrix()));
    assert_eq!(world.warnings().to_vec().len(), 1);
}

#[test]
fn a_cache_that_is_added_replaced_or_removed_from_outside_is_filled_again() {
    let mut world = World::new();
    let entity = world.spawn(STEP);
    for is_replaced in [true, true, false] {
        match is_replaced {
            true => drop(world.insert_resource(WorldPoses::default())),
            false => drop(world.remove_resource::<WorldPoses>()),
        }
        propagate(&mut world);
        assert_eq!(cached_x(&world, entity), Some(1.0));
    }
}

#[test]
fn both_worlds_of_a_swap_can_be_propagated() {
    let mut world = World::new();
    let old = world.spawn(STEP);
    let mut staged = world.staging();
    let new = staged.spawn(Transform::from_xyz(2.0, 0.0, 0.0));
    propagate(&mut world);
    propagate(&mut staged);
    let mut previous = world.swap(staged);
    propagate(&mut world);
    propagate(&mut previous);
    assert_eq!([old, new].map(|it| cached_x(&world, it)), [None, Some(2.0)]);
    assert_eq!([old, new].map(|it| cached_x(&previous, it)), [Some(1.0), None]);
}

/// Mostly such as go four at a time.
fn turning_root() -> impl Strategy<Value = Option<Transform>> {
    let odd = proptest::sample::select(vec![-0.0, 1e9, -1e300, f64::NAN, f64::INFINITY]);
    let with_odd = (transform(), 0..9_usize, odd).prop_map(|(mut root, at, odd)| {
        [&mut root.position, &mut root.rotation, &mut root.scale][at / 3][at % 3] = odd;
        Some(root)
    });
    let flat = transform().prop_map(|root| Some(root.with_rotation(root.rotation * DVec3::Z)));
    prop_oneof![30 => transform().prop_map(Some), 30 => flat, 2 => with_odd, 1 => Just(None)]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_crowd_of_turning_roots_gets_the_bits_that_each_would_alone(
        passes in proptest::collection::vec(proptest::collection::vec(turning_root(), 150), 3),
        flatten: bool,
    ) {
        let mut world = World::new();
        let roots = world.spawn_batch(std::iter::repeat_n(STEP, 150)).to_vec();
        // Few, since a child's slot parts its root's from the next.
        let parents = roots.iter().step_by(37);
        let children = Vec::from_iter(parents.map(|&root| world.spawn((STEP, ChildOf(root)))));
        propagate(&mut world);
        for mut pass in passes {
            // Long stretches that turn about Z alone take a path of their own.
            for root in pass.iter_mut().take(120).flatten().filter(|_| flatten) {
                root.rotation *= DVec3::Z;
            }
            let version = cache(&world).version();
            for (&root, new) in roots.iter().zip(&pass) {
                let mut present = world.get_mut::<Transform>(root).unwrap();
                *present = new.unwrap_or(*present);
            }
            propagate(&mut world);
            for &entity in roots.iter().chain(&children) {
                let bits = |matrix: DAffine3| matrix.to_cols_array().map(f64::to_bits);
                let alone = world.world_matrix(entity).unwrap();
                prop_assert_eq!(cache(&world).get(entity).map(bits), Some(bits(alone)));
            }
            for (&root, new) in roots.iter().zip(pass) {
                if world.get::<Transform>(root).unwrap().is_finite() {
                    prop_assert_eq!(cache(&world).moved_since(root, version), new.is_some());
                }
            }
        }
    }
}

//! Tests through the public API.

#[cfg(feature = "ecs")]
mod edits;
mod maths;
#[cfg(feature = "ecs")]
mod placing;
#[cfg(feature = "ecs")]
mod propagation;
#[cfg(feature = "ecs")]
mod steps;
mod trigonometry;

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DAffine3, DVec3};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::Transform;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Often at a gimbal pole, or a hair's breadth from one.
fn angle() -> impl Strategy<Value = f64> + Clone {
    let pole = prop_oneof![Just(FRAC_PI_2), Just(-FRAC_PI_2), Just(3.0 * FRAC_PI_2)];
    prop_oneof![
        4 => -7.0..7.0,
        2 => Just(0.0),
        1 => Just(PI),
        2 => pole.clone(),
        2 => (pole, -16..-2, -1.0..1.0).prop_map(|(pole, power, by)| pole + by * 10_f64.powi(power)),
    ]
}

/// Often mirrored, and never flat.
fn factor() -> impl Strategy<Value = f64> + Clone {
    prop_oneof![2 => Just(1.0), 3 => 0.25..4.0, 2 => -4.0..-0.25]
}

fn vector(part: impl Strategy<Value = f64> + Clone) -> impl Strategy<Value = DVec3> {
    [part.clone(), part.clone(), part].prop_map(DVec3::from_array)
}

fn transform() -> impl Strategy<Value = Transform> {
    (vector(-100.0..100.0), vector(angle()), vector(factor()))
        .prop_map(|(position, rotation, scale)| Transform { position, rotation, scale })
}

/// The definition of a pose's matrix, sharing no code with the crate.
fn naive_matrix(pose: &Transform) -> DAffine3 {
    DAffine3::from_translation(pose.position)
        * DAffine3::from_rotation_x(pose.rotation.x)
        * DAffine3::from_rotation_y(pose.rotation.y)
        * DAffine3::from_rotation_z(pose.rotation.z)
        * DAffine3::from_scale(pose.scale)
}

/// Equal to nine digits of the largest number in `expected`.
#[track_caller]
fn assert_close(found: DAffine3, expected: DAffine3) {
    let largest = expected.to_cols_array().into_iter().map(f64::abs).fold(1.0, f64::max);
    assert!(found.abs_diff_eq(expected, largest * 1e-9), "found {found}\nexpected {expected}");
}

#[cfg(feature = "ecs")]
fn cache(world: &modoki_ecs::World) -> &crate::WorldPoses {
    world.resource().unwrap()
}

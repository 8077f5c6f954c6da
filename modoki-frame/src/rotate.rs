use std::f64::consts::TAU;

use modoki_ecs::{Active, Component, FieldValue, Query, Res, Setters, Without};
use modoki_transform::Transform;

use crate::Time;

/// Freezes this one entity's animation, such as its `Rotate3D`. Its children go on.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(category = "Core")]
pub struct Paused;

/// One of the three axes.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axis {
    /// Right.
    X,
    /// Up. This is the default.
    #[default]
    Y,
    /// Towards the viewer.
    Z,
}

/// Spins an entity at a steady rate.
#[derive(Component, Setters, Clone, Copy, Debug, PartialEq)]
#[component(category = "Animation")]
#[non_exhaustive]
pub struct Rotate3D {
    /// The Euler angle that it adds to, which stays within one turn of zero.
    pub axis: Axis,
    /// Radians per second.
    #[field(range = -10.0..=10.0, angle)]
    pub speed: f64,
}

impl Default for Rotate3D {
    fn default() -> Self {
        Self { axis: Axis::Y, speed: 1.0 }
    }
}

pub(crate) fn rotate(
    mut spinners: Query<(&mut Transform, &Rotate3D), (Without<Paused>, Active)>,
    time: Res<Time>,
) {
    for (mut transform, spin) in &mut spinners {
        let turn = spin.speed * time.delta;
        if turn != 0.0 {
            let angle = &mut transform.rotation[spin.axis as usize];
            *angle += turn;
            if angle.abs() >= TAU {
                *angle %= TAU;
            }
        }
    }
}

//! What goes to and fro: enemies and rafts.

use std::f64::consts::TAU;

use modoki::math;
use modoki::prelude::*;

/// Swings an entity about the place where the level has it.
#[derive(Component, Clone, Default)]
struct Patrol {
    /// From that place to the first turn.
    #[field(parts(x = "reachX", y = "reachY"))]
    reach: DVec2,
    /// Seconds for the way there and back.
    #[field(range = 0.5..=20.0)]
    period: f64,
    /// Mirrors the sprite while it goes left.
    turns: bool,
    #[field(runtime_only)]
    angle: f64,
}

pub(crate) fn plugin(app: &mut App) {
    app.register::<Patrol>().add_system(Priority::GAME, patrol);
}

fn patrol(
    mut movers: Query<(&mut Patrol, &mut Transform, &mut Renderable2D), Active>,
    time: Res<Time>,
) {
    for (mut patrol, mut pose, mut look) in &mut movers {
        let before = math::sin(patrol.angle);
        patrol.angle += TAU * time.delta / patrol.period.max(0.5);
        let step = patrol.reach * (math::sin(patrol.angle) - before);
        pose.position += step.extend(0.0);
        if patrol.turns && step.x != 0.0 {
            look.flip_x = step.x < 0.0;
        }
    }
}

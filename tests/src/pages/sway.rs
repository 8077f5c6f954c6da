use std::f64::consts::PI;

use modoki::prelude::*;

/// Swings an entity from side to side, once in two seconds.
#[derive(Component, Clone, Default)]
struct Sway {
    /// How far it goes each way, in pixels.
    #[field(range = 0.0..=300.0)]
    reach: f64,
}

fn sway(mut swayers: Query<(&mut Transform, &Sway)>, time: Res<Time>) {
    let wave = |seconds: f64| modoki::math::sin(seconds * PI);
    let step = wave(time.elapsed) - wave(time.elapsed - time.delta);
    for (mut transform, sway) in &mut swayers {
        transform.position.x += sway.reach * step;
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.register::<Sway>().add_system(Priority::GAME, sway);
}

//! How the marble answers to the player.

use modoki::prelude::*;

use crate::level::{Round, Stage};
use crate::news::News;

/// Seconds by which a jump may come before a landing, or after an edge.
const LENIENCE: f64 = 0.12;
/// A ball a little smaller than the marble finds the ground, and misses walls.
const FEELER_RADIUS: f64 = 0.4;
const FEELER_REACH: f64 = 0.2;

pub(crate) fn plugin(app: &mut App) {
    app.register::<Marble>()
        .add_system(Priority::GAME, feel_ground)
        .add_system(Priority::GAME, steer.after(feel_ground));
}

/// The player's ball. Its body's angular damping sets its top speed.
#[derive(Component, Clone, Default)]
pub(crate) struct Marble {
    /// Acceleration at a full tilt of the stick.
    push: f64,
    /// The share of that which is left in the air.
    #[field(range = 0.0..=1.0)]
    air_control: f64,
    /// The share of its spin that it loses in a second, once the stick is let go.
    brake: f64,
    /// How fast it leaves the ground.
    jump_speed: f64,
    /// Where it returns to after a fall.
    #[field(runtime_only)]
    pub(crate) home: DVec3,
    /// Seconds for which it still counts as on the ground.
    #[field(runtime_only)]
    pub(crate) footing: f64,
    /// Seconds for which a press of jump still waits for the ground.
    #[field(runtime_only)]
    jump_wish: f64,
}

fn feel_ground(
    mut marbles: Query<(Entity, &mut Marble, &Transform)>,
    physics: Res<PhysicsWorld3D>,
    time: Res<Time>,
) {
    for (entity, mut marble, pose) in &mut marbles {
        let (feeler, filter) =
            (Probe3D::sphere(FEELER_RADIUS), PhysicsFilter::solids().excluding(entity));
        let ground = physics.cast_shape(feeler, pose.position, DVec3::NEG_Y, FEELER_REACH, filter);
        marble.footing = if ground.is_some() { LENIENCE } else { marble.footing - time.delta };
    }
}

fn steer(
    mut marbles: Query<(&mut Marble, &mut RigidBody3D)>,
    round: Res<Store<Round>>,
    input: Res<Input>,
    time: Res<Time>,
    mut news: EventWriter<News>,
) {
    let is_playing = round.stage == Stage::Playing;
    let stick = if is_playing { input.vector("moveX", "moveY") } else { DVec2::ZERO };
    for (mut marble, mut body) in &mut marbles {
        let is_grounded = marble.footing > 0.0;
        let push = marble.push * if is_grounded { 1.0 } else { marble.air_control };
        body.velocity += DVec3::new(stick.x, 0.0, -stick.y) * push * time.delta;
        if is_grounded && stick == DVec2::ZERO {
            body.angular_velocity *= 1.0 - marble.brake * time.delta;
        }

        marble.jump_wish =
            if input.pressed("jump") { LENIENCE } else { marble.jump_wish - time.delta };
        // One that is flying up already has just jumped, or been thrown by a spring.
        let is_rising = body.velocity.y > marble.jump_speed / 2.0;
        if is_playing && is_grounded && !is_rising && marble.jump_wish > 0.0 {
            body.velocity.y = marble.jump_speed;
            (marble.footing, marble.jump_wish) = (0.0, 0.0);
            news.send(News::Jump);
        }
    }
}

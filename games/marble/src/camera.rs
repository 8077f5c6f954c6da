//! The camera that follows the marble. It never turns, so "up" on the stick is always -Z.

use modoki::math::exp;
use modoki::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    // After physics, so that it sees where the marble is in this tick.
    app.register::<Follow>().add_system(Priority::LATE_UPDATE, follow);
}

/// Trails another entity.
#[derive(Component, Clone, Default)]
struct Follow {
    /// What it trails.
    target: EntityRef,
    /// Where it settles, from the target.
    offset: DVec3,
    /// How quickly it catches up along each axis. A low Y keeps jumps from shaking the view.
    stiffness: DVec3,
    /// It does not follow a target below this height.
    floor: f64,
}

fn follow(
    followers: Query<(Entity, &Follow)>,
    mut poses: Query<&mut Transform>,
    time: Res<Time>,
) -> SystemResult {
    for (entity, follow) in &followers {
        let Some(target) = follow.target.resolve(followers.hierarchy()) else { continue };
        let (here, target) = (poses.world_position(entity)?, poses.world_position(target)?);
        let there = target.with_y(target.y.max(follow.floor)) + follow.offset;
        let lag = (-follow.stiffness * time.delta).map(exp);
        poses.set_world_position(entity, there + (here - there) * lag)?;
    }
    Ok(())
}

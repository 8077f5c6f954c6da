//! Rigid bodies. The drops are random, and with `--seed 1` the pile is the same every time.

use modoki::prelude::*;

/// Drawn in the shape of the entity's collider.
fn painted(color: u32) -> Renderable2D {
    Renderable2D::new(Sprite::Collider).with_color(Color::rgb(color))
}

fn drop_bodies(mut rng: ResMut<Rng>, mut commands: Commands) {
    for row in 0..60 {
        let start = Transform::from_xy(rng.between(-150.0, 150.0), -60.0 * f64::from(row));
        let size = rng.between(12.0, 26.0);
        let shape = match rng.chance(0.3) {
            true => (Collider2D::circle(size), painted(0xffd24a)),
            false => (Collider2D::cuboid([size, size]), painted(0xf0604d)),
        };
        commands.spawn((start, RigidBody2D::dynamic(), shape));
    }
}

fn main() -> ExitCode {
    modoki::run(Game::new("tumble").setup(|app| {
        app.add_action("drop", drop_bodies);
        let world = app.world_mut();
        world.resource_or_default::<Timers>().after(0.1, "drop");
        world.spawn((
            Camera2D::default().with_reference_size([1280.0, 720.0]),
            Transform::default(),
        ));
        // A collider with no body stays where it is.
        let ground = (Collider2D::cuboid([600.0, 20.0]), painted(0x4fae5a));
        world.spawn((Transform::from_xy(0.0, 300.0), ground));
    }))
}

//! A component of your own, and a system that acts on it.

use modoki::prelude::*;

#[derive(Component)]
struct Spin {
    radians_per_second: f64,
}

fn spin(mut spinners: Query<(&mut Transform, &Spin)>, time: Res<Time>) {
    for (mut transform, spin) in &mut spinners {
        transform.rotation.y += spin.radians_per_second * time.delta;
    }
}

fn main() -> ExitCode {
    modoki::run(Game::new("spin").setup(|app| {
        let world = app.add_system(Priority::GAME, spin).world_mut();
        let eye = Transform::from_xyz(0.0, 2.0, 4.0).looking_at(DVec3::ZERO, DVec3::Y);
        world.spawn((eye, Camera::default().with_clear_color(Color::rgb(0x2a3550))));
        world.spawn(Light::ambient(0.8));
        world.spawn(Light::directional(3.0).with_target([-1.0, -2.0, -1.5]));

        let cube = Renderable3DPrimitive::new(Shape::Cube).with_color(Color::rgb(0xf0804d));
        world.spawn((Transform::default(), cube, Spin { radians_per_second: 1.0 }));
    }))
}

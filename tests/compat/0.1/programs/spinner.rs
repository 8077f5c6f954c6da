//! A whole game, with its `main`.

use modoki::prelude::*;

/// Turns an entity about its Y axis.
#[derive(Component, Clone, Default)]
struct Spin {
    /// Radians per second.
    #[field(range = -10.0..=10.0)]
    speed: f64,
}

fn spin(mut spinners: Query<(&mut Transform, &Spin)>, time: Res<Time>) {
    for (mut transform, spin) in &mut spinners {
        transform.rotation.y += spin.speed * time.delta;
    }
}

pub fn game() -> Game {
    Game::new("spinner").setup(|app| {
        app.register::<Spin>().add_system(Priority::GAME, spin);
    })
}

fn main() -> ExitCode {
    modoki::run(game())
}

#[test]
fn it_turns() -> TestResult {
    let mut test = Harness::new(&game())?;
    test.app_mut().world_mut().spawn((Named::new("Top"), Transform::default(), Spin { speed: 2.0 }));
    assert!((test.step(30)?.get::<Transform>("Top")?.rotation.y - 1.0).abs() < 1e-9);
    test.finish()
}

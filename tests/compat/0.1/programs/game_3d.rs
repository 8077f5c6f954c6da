//! A 3D game: bodies, an impulse and collisions.

use modoki::prelude::*;

#[derive(Component)]
struct Target;

fn fire(input: Res<Input>, mut commands: Commands, mut physics: ResMut<PhysicsWorld3D>) {
    if input.pressed("jump") {
        let body =
            (RigidBody3D::dynamic(), Collider3D::sphere(0.5), Renderable3DPrimitive::default());
        let shot = commands.spawn((Named::new("Shot"), Transform::from_xyz(0.0, 2.0, 0.0), body));
        physics.apply_impulse(shot, [0.0, 0.0, -3.0]);
    }
}

fn score(collisions: EventReader<Collision3D>, targets: Query<&Target>, mut commands: Commands) {
    for collision in collisions.iter().filter(|it| it.is_enter()) {
        if let Some(hit) = collision.seen_from_any(|entity| targets.contains(entity)) {
            commands.despawn(hit.this);
        }
    }
}

fn range(app: &mut App) {
    app.add_system(Priority::GAME, fire).add_system(Priority::GAME, score);
    let world = app.world_mut();
    world.spawn((
        Transform::from_xyz(0.0, 5.0, 9.0).looking_at(DVec3::ZERO, DVec3::Y),
        Camera::default(),
    ));
    world.spawn(Light::ambient(1.0));
    world.spawn((
        Transform::from_xyz(0.0, -1.0, 0.0),
        RigidBody3D::fixed(),
        Collider3D::cuboid([99.0, 1.0, 99.0]),
    ));
    let sensor = Collider3D::cuboid([2.0, 2.0, 0.5]).sensor();
    world.spawn((Named::new("Target"), Target, Transform::from_xyz(0.0, 1.0, -4.0), sensor));
}

#[test]
fn a_shot_takes_the_target_and_rolls_on_the_ground() -> TestResult {
    let mut test = Harness::new(&Game::new("range").setup(|app| _ = app.add_plugin(range)))?;
    test.step(5)?.entity("Target")?;
    test.press("jump")?.step_until(300, |test| Ok(test.entity("Target").is_err()))?.step(120)?;
    let place = test.world().world_position(test.entity("Shot")?)?;
    assert!((place.y - 0.5).abs() < 0.05 && place.z < -4.0, "{place}");
    test.finish()
}

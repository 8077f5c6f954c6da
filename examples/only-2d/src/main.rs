//! A whole game on the feature `2d` alone, with no files: catch the drops with ← and →.

use modoki::prelude::*;

const HALF_FIELD: DVec2 = DVec2::new(320.0, 180.0);
const HALF_BUCKET: DVec2 = DVec2::new(40.0, 8.0);

#[derive(Component)]
struct Bucket {
    caught: u32,
}

#[derive(Component)]
struct Raindrop;

fn steer(input: Res<Input>, time: Res<Time>, mut buckets: Query<&mut Transform, With<Bucket>>) {
    for mut bucket in &mut buckets {
        let x = bucket.position.x + input.axis("moveX") * 400.0 * time.delta;
        bucket.position.x = x.clamp(-HALF_FIELD.x, HALF_FIELD.x);
    }
}

fn rain(time: Res<Time>, mut rng: ResMut<Rng>, mut commands: Commands) {
    if rng.chance(3.0 * time.delta) {
        let start = Transform::from_xy(rng.between(-HALF_FIELD.x, HALF_FIELD.x), -HALF_FIELD.y);
        let look = Renderable2D::new(Sprite::Circle).with_color(Color::rgb(0x7cc4ee));
        commands.spawn((Raindrop, start, look.with_half_size([5.0, 8.0])));
    }
}

fn fall(
    time: Res<Time>,
    mut drops: Query<(Entity, &mut Transform), With<Raindrop>>,
    mut buckets: Query<(&Transform, &mut Bucket), Without<Raindrop>>,
    mut labels: Query<&mut Text2D>,
    mut commands: Commands,
) -> SystemResult {
    let (rim, mut bucket) = buckets.single_mut()?;
    for (drop, mut transform) in &mut drops {
        // Y points down.
        transform.position.y += 120.0 * time.delta;
        if (transform.position - rim.position).truncate().abs().cmple(HALF_BUCKET).all() {
            bucket.caught += 1;
            labels.single_mut()?.text = format!("Caught: {}", bucket.caught);
            commands.despawn(drop);
        } else if transform.position.y > HALF_FIELD.y {
            commands.despawn(drop);
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    modoki::run(Game::new("only-2d").setup(|app| {
        let world = app.world_mut();
        world.spawn((
            Camera2D::default().with_reference_size(HALF_FIELD * 2.0),
            Transform::default(),
        ));
        world.spawn((
            Text2D::new("Caught: 0").with_font_size(20.0),
            Transform::from_xy(0.0, -150.0),
        ));
        let look = Renderable2D::new(Sprite::Square).with_half_size(HALF_BUCKET);
        world.spawn((Bucket { caught: 0 }, Transform::from_xy(0.0, 150.0), look));

        app.add_system(Priority::GAME, steer)
            .add_system(Priority::GAME, rain)
            .add_system(Priority::GAME, fall);
    }))
}

//! A 2D game: input, a zone, a store and the journal.

use modoki::prelude::*;

/// Walks along X.
#[derive(Component, Clone, Default)]
struct Walker {
    /// Pixels a second.
    speed: f64,
}

#[derive(FieldValue, Default)]
struct Purse {
    coins: u32,
}

fn walk(mut walkers: Query<(&mut Transform, &Walker)>, input: Res<Input>, time: Res<Time>) {
    for (mut transform, walker) in &mut walkers {
        transform.position.x += input.axis("moveX") * walker.speed * time.delta;
    }
}

fn collect(
    action: Res<Action>,
    mut purse: ResMut<Store<Purse>>,
    mut journal: ResMut<Journal>,
    mut commands: Commands,
) -> SystemResult {
    commands.despawn(Crossing::of(&action)?.this);
    purse.coins += 1;
    journal.record("coin", purse.coins);
    Ok(())
}

fn game() -> Game {
    Game::new("coins").setup(|app| {
        app.register::<Walker>().add_store("purse", Purse::default());
        app.add_system(Priority::GAME, walk.named("walk")).add_action("collect", collect);
        let world = app.world_mut();
        let look = Renderable2D::new(Sprite::Square).with_color(Color::rgb(0x40a0e0));
        world.spawn((Transform::default(), Camera2D::default()));
        world.spawn((
            Named::new("Hero"),
            Transform::default(),
            look,
            Walker { speed: 120.0 },
            ZoneOccupant,
        ));
        for x in [50.0, 100.0, 400.0] {
            let place = Transform::from_xy(x, 0.0).with_scale([10.0; 3]);
            world.spawn((
                place,
                Zone2D::new(ZoneShape2D::Box),
                OnZone2D::default().with_on_enter("collect"),
            ));
        }
    })
}

#[test]
fn a_hero_collects_the_coins_on_his_way_alike_in_every_run() -> TestResult {
    let play = || -> TestResult<u64> {
        let mut test = Harness::builder(&game()).seed(3).size(320, 180).start()?;
        test.hold("KeyD")?.step(60)?.release("KeyD")?.step(10)?;
        assert!((test.get::<Transform>("Hero")?.position.x - 120.0).abs() < 1e-6);
        assert_eq!((test.value("purse.coins")?, test.journal("coin").len()), (2.into(), 2));
        assert_eq!((test.tick_count(), test.warnings().len()), (70, 0));
        Ok(test.hash())
    };
    assert_eq!(play()?, play()?);
    Ok(())
}

use modoki::EnginePlugin;
use modoki::prelude::*;
use modoki::scene::{Prefabs, Scene};

use crate::support::repository;

#[derive(Component, Clone, Default)]
struct Spark {
    age: u32,
}

struct Burnt(Entity);

/// Moves, spawns, despawns and sends events in every tick, as a running game does.
fn burn(
    mut sparks: Query<(Entity, &mut Spark, &mut Transform)>,
    mut commands: Commands,
    mut burnt: EventWriter<Burnt>,
) {
    commands.spawn((Spark::default(), Transform::default(), Renderable2D::default()));
    for (entity, mut spark, mut transform) in &mut sparks {
        spark.age += 1;
        transform.position.y -= 1.0;
        if spark.age == 20 {
            burnt.send(Burnt(entity));
        }
    }
}

fn sweep(burnt: EventReader<Burnt>, mut commands: Commands) {
    for Burnt(entity) in &burnt {
        commands.despawn(*entity);
    }
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut app = App::new();
    app.add_plugin(EnginePlugin).register::<Spark>();
    app.add_system(Priority::GAME, burn).add_system(Priority::LATE_UPDATE, sweep);
    let scene = repository().join("games/orrery/assets/scenes/main.scene.json");
    Scene::read(scene).unwrap().spawn_into(app.world_mut(), &Prefabs::new()).unwrap();
    let moon = app.world().find_by_name("Moon").unwrap();

    let mut run = |ticks| {
        let counted = allocation_counter::measure(|| (0..ticks).for_each(|_| app.step()));
        (counted.count_total, app.world().world_position(moon).unwrap(), app.world().entity_count())
    };
    let (warming_up, place, entities) = run(200);
    let (steady, later_place, later_entities) = run(1000);
    assert!(warming_up > 0, "the counter counts");
    assert_eq!(steady, 0);
    assert_ne!(place, later_place);
    assert_eq!(entities, later_entities);
}

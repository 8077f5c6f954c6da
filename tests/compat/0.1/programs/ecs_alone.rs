//! `modoki-ecs` by itself: systems, commands, change detection, the hierarchy and reflection.

use modoki_ecs::prelude::*;
use modoki_ecs::{System, Value};

/// What a fighter can still take.
#[derive(Component, Clone, Debug, Default, PartialEq)]
struct Health {
    #[field(range = 0.0..=100.0)]
    hit_points: f64,
}

#[derive(Component)]
struct Poisoned;

struct Dose(f64);

#[derive(Default)]
struct Hurt(usize);

fn poison(
    mut victims: Query<(Entity, &mut Health), With<Poisoned>>,
    dose: Res<Dose>,
    mut commands: Commands,
) {
    for (victim, mut health) in &mut victims {
        health.hit_points -= dose.0;
        if health.hit_points <= 0.0 {
            commands.despawn(victim);
        }
    }
}

fn count(changed: Query<&Health, Changed<Health>>, mut hurt: ResMut<Hurt>) {
    hurt.0 = changed.iter().count();
}

#[test]
fn poison_takes_a_knight_and_his_sword() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new();
    world.register::<Health>()?;
    world.insert_resource(Dose(6.0));
    world.insert_resource(Hurt::default());
    world.spawn_batch((0..3).map(|_| Health { hit_points: 50.0 }));
    let knight = world.spawn((Named::new("Knight"), Health { hit_points: 10.0 }));
    let sword = world.spawn((Named::new("Sword"), ChildOf(knight)));
    assert_eq!((world.find_by_name("Knight"), world.parent(sword)), (Some(knight), Some(knight)));

    let mut counter = System::new(&mut world, count)?;
    counter.run(&mut world)?;
    world.insert(knight, Poisoned)?;
    world.run(poison)?;
    counter.run(&mut world)?;
    assert_eq!(world.resource::<Hurt>().map(|hurt| hurt.0), Some(1));
    assert_eq!(world.read_field(knight, "Health", "hitPoints")?, Value::from(4.0));

    world.write_field(knight, "Health", "hitPoints", 5.0)?;
    assert_eq!(world.get(knight), Some(&Health { hit_points: 5.0 }));
    world.run(poison)?;
    assert!(!world.contains(knight) && !world.contains(sword));
    assert_eq!(world.query::<&Health>().iter().map(|it| it.hit_points).sum::<f64>(), 150.0);
    Ok(())
}

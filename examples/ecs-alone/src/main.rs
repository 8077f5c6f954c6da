//! The ECS with nothing else: you keep the world, and run the systems in a loop of your own.

use modoki_ecs::System;
use modoki_ecs::prelude::*;

#[derive(Component)]
struct Wax(u32);

#[derive(Component)]
struct Lit;

fn burn(mut candles: Query<&mut Wax, With<Lit>>) {
    for mut wax in &mut candles {
        wax.0 -= 1;
    }
}

/// It sees only what has changed since its last run, so the spare candle costs nothing.
fn watch(candles: Query<(Entity, &Wax), Changed<Wax>>, names: &Hierarchy, mut commands: Commands) {
    for (candle, Wax(left)) in &candles {
        println!("  {} has {left} left", names.name(candle).unwrap_or("A candle"));
        if *left == 0 {
            commands.despawn(candle);
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new();
    world.spawn((Named::new("Stub"), Wax(2), Lit));
    world.spawn((Named::new("Taper"), Wax(4), Lit));
    world.spawn((Named::new("Spare"), Wax(9)));

    let mut systems = [System::new(&mut world, burn)?, System::new(&mut world, watch)?];
    for hour in 1..=4 {
        println!("Hour {hour}");
        for system in &mut systems {
            system.run(&mut world)?;
        }
        world.apply_commands();
    }
    Ok(())
}

use modoki_ecs::prelude::*;
use modoki_transform::Transform;

use super::*;
use crate::{GameState, Paused, Rng, Rotate3D, StateHash, Store, Viewport};

fn sample() -> App {
    let (mut app, _) = app();
    let world = app.world_mut();
    let sun = world.spawn((Named::new("Sun"), Transform::default(), Rotate3D::default()));
    world.set_guid(sun, Guid::from_u128(1)).unwrap();
    world.spawn((Named::new("Moon"), ChildOf(sun), Transform::from_xyz(1.0, 2.0, 3.0)));
    app.add_store("score", 0_u32);
    app
}

/// The parts that `change` alters, which an update and a fresh hash must agree on.
fn altered(change: impl FnOnce(&mut World, Entity)) -> Vec<String> {
    let mut app = sample();
    let before = StateHash::of(app.world());
    let moon = app.world().find_by_name("Moon").unwrap();
    change(app.world_mut(), moon);
    let (mut updated, fresh) = (before.clone(), StateHash::of(app.world()));
    updated.update(app.world());
    assert!(updated.parts().eq(fresh.parts()));
    let differing: Vec<_> =
        fresh.parts().filter(|part| before.parts().all(|old| old != *part)).collect();
    assert_eq!(differing.is_empty(), before.value() == fresh.value());
    differing.into_iter().map(|(name, _)| name.to_owned()).collect()
}

#[test]
fn each_kind_of_change_shows_in_its_own_part() {
    let nudge = |world: &mut World, moon| {
        world.get_mut::<Transform>(moon).unwrap().position.x = 1_f64.next_up();
    };
    assert_eq!(altered(nudge), ["Transform"]);
    assert_eq!(altered(|world, moon| world.insert(moon, Paused).unwrap()), ["Paused"]);
    assert_eq!(altered(|world, moon| world.set_parent(moon, None).unwrap()), ["hierarchy"]);
    assert_eq!(altered(|world, moon| world.set_active(moon, false).unwrap()), ["hierarchy"]);
    assert_eq!(altered(|world, moon| world.set_name(moon, "Luna").unwrap()), ["hierarchy"]);
    let identify = |world: &mut World, moon| world.set_guid(moon, Guid::from_u128(2)).unwrap();
    assert_eq!(altered(identify), ["hierarchy", "Transform"]);
    assert_eq!(
        altered(|world, _| _ = world.resource_or_default::<Rng>().bits()),
        ["random numbers"]
    );
    assert_eq!(altered(|world, _| world.resource_or_default::<Time>().scale = 2.0), ["time"]);
    assert_eq!(
        altered(|world, _| **world.resource_or_default::<Store<u32>>() = 1),
        ["store score"]
    );
}

#[test]
fn the_frame_rate_and_the_device_are_left_out() {
    let change = |world: &mut World, _| {
        let mut state = world.resource_or_default::<Store<GameState>>();
        (state.fps, state.renderer) = (144, "other".into());
        world.insert_resource(Viewport::new(1.0, 1.0));
    };
    assert_eq!(altered(change), [""; 0]);
}

/// Recordings rely on this never changing by accident.
#[test]
fn the_method_is_fixed() {
    let mut app = sample();
    ticks(&mut app, 60);
    assert_eq!(StateHash::of(app.world()).to_string(), "1819225a6efed1c0");
}

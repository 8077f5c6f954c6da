use modoki_ecs::ChildOf;

use super::*;
use crate::{CurrentScene, DespawnAfter, Journal, Timer, Timers};

fn timers(app: &mut App) -> &mut Timers {
    app.world_mut().resource_or_default::<Timers>().into_inner()
}

#[test]
fn a_repeating_timer_neither_drifts_nor_bursts() {
    let mut once = Timer::once(2.0);
    assert_eq!((once.tick(0.5), once.remaining(), once.fraction()), (false, 1.5, 0.25));
    assert_eq!((once.tick(9.0), once.remaining(), once.fraction()), (true, 0.0, 1.0));
    let mut timer = Timer::repeating(0.1);
    let fired: Vec<_> = (1..=60_000).filter(|_| timer.tick(1.0 / 60.0)).collect();
    assert!(fired.into_iter().eq((6..=60_000).step_by(6)));
    assert!(timer.tick(5.05) && !timer.tick(0.01) && !timer.tick(0.0));
}

#[test]
fn timers_raise_actions_in_game_time_until_cancelled_or_the_scene_ends() {
    let (mut app, _) = app();
    app.add_action("bell", says("bell")).add_action("drip", says("drip"));
    app.enter_scene(CurrentScene::default());
    timers(&mut app).after(1.0, "bell");
    let drip = timers(&mut app).every(0.4, "drip");
    ticks(&mut app, 59);
    app.world_mut().resource_or_default::<Time>().scale = 0.0;
    ticks(&mut app, 100);
    assert_eq!(take_log(&mut app), ["drip", "drip"]);
    app.world_mut().resource_or_default::<Time>().scale = 1.0;
    assert!(timers(&mut app).cancel(drip));
    timers(&mut app).after(0.5, "drip");
    app.tick();
    app.enter_scene(CurrentScene::default());
    ticks(&mut app, 100);
    assert_eq!(take_log(&mut app), ["bell"]);
}

#[test]
fn a_delayed_despawn_takes_the_subtree_and_waits_while_inactive() {
    let (mut app, _) = app();
    let world = app.world_mut();
    let [smoke, dormant] = [(); 2].map(|()| world.spawn(DespawnAfter::seconds(0.5)));
    world.spawn(ChildOf(smoke));
    world.set_active(dormant, false).unwrap();
    ticks(&mut app, 29);
    assert_eq!(app.world().entity_count(), 3);
    app.tick();
    assert!(app.world().roots().eq([dormant]) && app.world().entity_count() == 1);
}

#[test]
fn the_journal_keeps_the_newest_entries_with_their_ticks() {
    let (mut app, _) = app();
    app.add_system(crate::Priority::TIME - 1, |mut journal: ResMut<Journal>| {
        journal.record("beat", 1)
    });
    ticks(&mut app, 10_005);
    let journal = app.world().resource::<Journal>().unwrap();
    assert!(journal.of_kind("beat").map(|entry| entry.tick).eq(6..=10_005));
    assert_eq!(journal.iter().next().unwrap().sequence, 5);
}

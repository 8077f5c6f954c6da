mod actions;
mod blending;
mod driver;
mod games;
mod hash;
mod jobs;
mod managers;
mod pipeline;
mod stores;
mod time;
mod timers;

use std::time::Duration;

use modoki_ecs::{ResMut, World};

use crate::{App, IntoSystemConfig, ManualClock, SystemConfig, Time};

/// What ran, in order.
#[derive(Default)]
struct Log(Vec<&'static str>);

fn logs(word: &'static str) -> SystemConfig {
    (move |mut log: ResMut<Log>| log.0.push(word)).into_config(crate::system_config::Seal)
}

fn app() -> (App, ManualClock) {
    let clock = ManualClock::default();
    let mut app = App::with_clock(clock.clone());
    app.insert_resource(Log::default());
    (app, clock)
}

fn take_log(app: &mut App) -> Vec<&'static str> {
    std::mem::take(&mut app.world_mut().resource_or_default::<Log>().0)
}

fn time(app: &App) -> &Time {
    app.world().resource().unwrap()
}

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn log(world: &mut World, word: &'static str) {
    world.resource_or_default::<Log>().0.push(word);
}

/// A handler that logs a word.
fn says(word: &'static str) -> impl FnMut(&mut World) {
    move |world| log(world, word)
}

fn warnings(app: &App) -> Vec<String> {
    app.world().warnings().to_vec()
}

fn ticks(app: &mut App, count: usize) {
    (0..count).for_each(|_| app.tick());
}

//! Decides when prefs are written. It goes by real time, so it stands outside the simulation.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;

use modoki_ecs::{SystemResult, Tick, Value, World};
use modoki_frame::{App, Frame, FramePriority, Manager, ManagerSpec, Scope, Service};

use super::{Prefs, PrefsStorage};

/// A write waits for changes to rest this long, so that dragging a slider is one write.
const REST: Duration = Duration::from_millis(150);
/// The longest that a change waits, and the time between tries after a failure.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

type Storage = Service<dyn PrefsStorage>;

/// Managers are disposed newest first, so this one saves what the game's write as they end.
#[derive(Default)]
struct Saver {
    saved: BTreeMap<String, Value>,
    last_frame: Tick,
    is_behind: bool,
    rested: Duration,
    waited: Duration,
    has_failed: bool,
}

impl Manager for Saver {
    fn spec() -> ManagerSpec {
        ManagerSpec::new("engine.prefs").scope(Scope::App)
    }

    fn init(world: &mut World) -> Result<Self, Box<dyn Error>> {
        Ok(Self { saved: world.resource_or_default::<Prefs>().values.clone(), ..Self::default() })
    }

    fn dispose(&mut self, world: &mut World) -> SystemResult {
        self.save(world);
        Ok(())
    }
}

impl Saver {
    fn frame(&mut self, world: &mut World, frame: &Frame) {
        let since = std::mem::replace(&mut self.last_frame, world.checkpoint());
        let is_written = world.resource_changed_since::<Prefs>(since);
        let mut prefs = world.resource_or_default::<Prefs>();
        let prefs = prefs.untracked();
        let (is_urgent, misread) = (std::mem::take(&mut prefs.wants_flush), prefs.misread.take());
        if is_written {
            self.is_behind = prefs.values != self.saved;
        }
        misread.iter().for_each(|(key, error)| world.warn(format!("the pref `{key}`: {error}")));
        if !self.is_behind {
            return;
        }
        self.rested = if is_written { Duration::ZERO } else { self.rested + frame.real_delta };
        self.waited += frame.real_delta;
        if is_urgent || self.waited >= LONGEST_WAIT || self.rested >= REST && !self.has_failed {
            self.save(world);
        }
    }

    fn save(&mut self, world: &mut World) {
        let unsaved = world.resource::<Prefs>().filter(|prefs| prefs.values != self.saved);
        let Some(prefs) = unsaved.cloned() else { return };
        let outcome =
            world.resource_mut::<Storage>().map_or(Ok(()), |mut it| it.save(&prefs.to_record()));
        (self.waited, self.has_failed) = (Duration::ZERO, outcome.is_err());
        match outcome {
            Ok(()) => (self.saved, self.is_behind) = (prefs.values, false),
            Err(error) => world.warn(format!("the prefs are not saved yet: {error}")),
        }
    }
}

/// Fills the [`Prefs`] from the app's storage service.
pub(crate) fn load_and_keep_saved(app: &mut App) {
    let load = |world: &mut World, storage: &mut Storage| storage.load(world.warnings());
    match app.world_mut().resource_scope(load) {
        None => {}
        Some(Err(error)) => app.world().warn(format!("prefs are off for this run: {error}")),
        Some(Ok(values)) => {
            let values =
                values.iter().map(|(key, value)| (key.to_owned(), value.clone())).collect();
            let save = |world: &mut World, frame: &Frame| {
                world.resource_scope(|world, saver: &mut Saver| saver.frame(world, frame));
            };
            app.insert_resource(Prefs { values, ..Prefs::default() })
                .add_manager::<Saver>()
                .add_frame_callback("engine.prefs", FramePriority::ECS + 2, save);
        }
    }
}

#[cfg(target_family = "wasm")]
pub(crate) fn save_now(world: &mut World) {
    world.resource_scope(|world, saver: &mut Saver| saver.save(world));
}

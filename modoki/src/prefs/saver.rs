//! Decides when prefs are written. It goes by real time, so it stands outside the simulation.

use std::error::Error;
use std::time::Duration;

use modoki_ecs::{SystemResult, World};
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
    /// The prefs' edit count at the last write, and in the last frame.
    saved: u64,
    seen: u64,
    rested: Duration,
    waited: Duration,
    has_failed: bool,
}

impl Manager for Saver {
    fn spec() -> ManagerSpec {
        ManagerSpec::new("engine.prefs").scope(Scope::App)
    }

    fn init(_: &mut World) -> Result<Self, Box<dyn Error>> {
        Ok(Self::default())
    }

    fn dispose(&mut self, world: &mut World) -> SystemResult {
        self.save(world);
        Ok(())
    }
}

impl Saver {
    fn frame(&mut self, world: &mut World, frame: &Frame) {
        let mut prefs = world.resource_or_default::<Prefs>();
        let (edits, is_urgent) = (prefs.edits, std::mem::take(&mut prefs.untracked().wants_flush));
        if edits == self.saved {
            return;
        }
        let is_resting = std::mem::replace(&mut self.seen, edits) == edits;
        self.rested = if is_resting { self.rested + frame.real_delta } else { Duration::ZERO };
        self.waited += frame.real_delta;
        if is_urgent || self.waited >= LONGEST_WAIT || self.rested >= REST && !self.has_failed {
            self.save(world);
        }
    }

    fn save(&mut self, world: &mut World) {
        let unsaved = world.resource::<Prefs>().filter(|prefs| prefs.edits != self.saved);
        let Some((edits, values)) = unsaved.map(|it| (it.edits, it.to_record())) else { return };
        let outcome = world.resource_mut::<Storage>().map_or(Ok(()), |mut it| it.save(&values));
        (self.waited, self.has_failed) = (Duration::ZERO, outcome.is_err());
        match outcome {
            Ok(()) => self.saved = edits,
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

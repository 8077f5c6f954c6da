use modoki_ecs::{FieldValue, Record, World};
use modoki_frame::{Journal, Level, Store};

use super::SceneError;

/// How loading is going: the state of the store named `scenes`. It is recorded, but is not part of
/// the state hash.
#[derive(FieldValue, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SceneStatus {
    /// How far the last load is, from 0 to 1. Ticks wait for a load, so only a frame callback or a
    /// UI layer sees it move.
    #[field(read_only, runtime_only)]
    pub load_progress: f64,
    /// How far the preload is, from 0 to 1. It is 0 without one, and reaches 1 after a failure too.
    #[field(read_only, runtime_only)]
    pub preload_progress: f64,
    /// Why the last load or preload failed, or else nothing.
    #[field(read_only, runtime_only)]
    pub load_error: String,
}

/// For what happens at the same tick in every run.
pub(super) fn set(world: &mut World, change: impl FnOnce(&mut SceneStatus)) {
    if let Some(mut store) = world.resource_mut::<Store<SceneStatus>>() {
        change(&mut store);
    }
}

/// For what depends on the threads' timing, and so must be recorded.
pub(super) fn send(world: &World, change: impl FnOnce(&mut SceneStatus) + Send + 'static) {
    if let Some(store) = world.resource::<Store<SceneStatus>>() {
        store.writer().update(change);
    }
}

/// Sends progress, unless a bar would stand still or move back.
pub(super) fn report(world: &World, bar: fn(&mut SceneStatus) -> &mut f64, progress: f64) {
    let shown = world.resource().map(|it: &Store<SceneStatus>| *bar(&mut SceneStatus::clone(it)));
    if shown.is_some_and(|shown| shown < progress) {
        send(world, move |status| *bar(status) = progress);
    }
}

pub(super) fn load_failed(world: &mut World, scene: &str, error: &SceneError) {
    world.warn(format!("scene `{scene}` was not loaded: {error}"));
    let payload = Record::from_iter([("scene", scene)]);
    world.resource_or_default::<Journal>().record_at(Level::Warn, "@scene-failed", payload);
    set(world, |status| (status.load_progress, status.load_error) = (1.0, error.to_string()));
}

pub(super) fn preload_failed(world: &World, scene: &str, error: SceneError) {
    world.warn(format!("scene `{scene}` was not loaded: {error}"));
    send(world, |status| (status.preload_progress, status.load_error) = (1.0, error.0));
}

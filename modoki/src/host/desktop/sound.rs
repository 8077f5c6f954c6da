use modoki_audio::Audio;
use modoki_ecs::World;

/// For a run in a window. Without a device it warns, and the game goes on.
#[cfg(feature = "audio-output")]
pub(crate) fn open_device(world: &mut World) {
    if let Err(error) = world.resource_or_default::<Audio>().open_device() {
        world.warn(format!("{error}; the game runs without sound"));
    }
}

/// Says why a project that has sounds is silent.
#[cfg(not(feature = "audio-output"))]
pub(crate) fn open_device(world: &mut World) {
    use modoki_assets::{Assets, EntryKind};
    let has_sounds = |assets: &Assets| {
        assets.manifest().entries().iter().any(|entry| entry.kind() == EntryKind::Audio)
    };
    if world.resource::<Audio>().is_some() && world.resource().is_some_and(has_sounds) {
        world.warn("this build lacks the feature `audio-output`; the game runs without sound");
    }
}

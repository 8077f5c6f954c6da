use modoki_assets::Assets;
use modoki_ecs::World;
use modoki_frame::{App, IntoSystemConfig, Plugin, Priority, Store};

use crate::clip::ClipLoader;
use crate::{Audio, AudioListener, AudioSettings, AudioSource, Bus, Volumes, actions};

/// Registers the audio components and the loader of clips. Nothing plays unless the app has a
/// [`ScenePlugin`](modoki_scene::ScenePlugin) already.
///
/// It adds the resource [`Audio`], the store `audio` of [`Volumes`], the `audio.*` actions, and the
/// system `engine.audio` at priority 250. It opens no device.
#[derive(Clone, Copy, Debug, Default)]
pub struct AudioPlugin;

impl Plugin for AudioPlugin {
    fn build(self, app: &mut App) {
        app.register::<AudioSource>().register::<AudioListener>().register::<AudioSettings>();
        if let Some(mut assets) = app.world_mut().resource_mut::<Assets>() {
            assets.add_loader(ClipLoader);
        }
        let update = |world: &mut World| {
            world.resource_scope(|world, audio: &mut Audio| audio.update(world));
        };
        app.insert_resource(Audio::default())
            .add_store("audio", Volumes::default())
            .add_system(Priority::AUDIO, update.named("engine.audio"));
        let labels = ["audioMasterPct", "audioMusicPct", "audioSfxPct", "audioUiPct"];
        for (label, bus) in labels.into_iter().zip(Bus::ALL) {
            app.add_source(label, move |world| {
                world.resource().map(|volumes: &Store<Volumes>| format!("{:.0}%", volumes.get(bus)))
            });
        }
        actions::add_to(app);
    }
}

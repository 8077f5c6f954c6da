//! Keeps the player's volumes in their prefs.

use modoki_audio::Volumes;
use modoki_ecs::{Res, ResMut, World};
use modoki_frame::{App, IntoSystemConfig, Manager, ManagerSpec, Scope, Store};

use crate::Prefs;

const PREF: &str = "audio";

/// The volumes as the prefs have them, or as the game's setup left them.
struct SavedVolumes(Volumes);

impl Manager for SavedVolumes {
    fn spec() -> ManagerSpec {
        ManagerSpec::new("engine.audioPrefs").scope(Scope::Game)
    }

    fn init(world: &mut World) -> Result<Self, Box<dyn std::error::Error>> {
        let saved = world.resource_or_default::<Prefs>().get(PREF);
        let mut volumes =
            world.resource_mut::<Store<Volumes>>().ok_or("there is no audio store")?;
        **volumes = saved.unwrap_or(**volumes);
        Ok(Self(**volumes))
    }
}

fn save(
    volumes: Res<Store<Volumes>>,
    saved: Option<ResMut<SavedVolumes>>,
    mut prefs: ResMut<Prefs>,
) {
    if let Some(mut saved) = saved.filter(|saved| saved.0 != **volumes) {
        saved.0 = **volumes;
        prefs.set(PREF, saved.0);
    }
}

pub(crate) fn keep_volumes_in_prefs(app: &mut App) {
    app.add_manager::<SavedVolumes>().add_projection(save.named("engine.audioPrefs"));
}

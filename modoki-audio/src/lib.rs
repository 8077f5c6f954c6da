//! Sound for a game whose runs repeat. What is playing, and where in its clip, follows from the
//! ticks alone; an output only listens in. So a run is the same with a device, with none, and when
//! it is rendered offline.
//!
//! ```
//! use modoki_assets::{Assets, MemorySource};
//! use modoki_audio::{Audio, AudioClip, AudioPlugin, AudioSource};
//! use modoki_ecs::Guid;
//! use modoki_frame::App;
//! use modoki_scene::ScenePlugin;
//! use modoki_tasks::Pool;
//!
//! let mut app = App::new();
//! app.add_plugin(ScenePlugin::new(MemorySource::new(), Pool::new())).add_plugin(AudioPlugin);
//! let world = app.world_mut();
//! let mut speakers = world.resource_or_default::<Audio>().render_offline(48_000);
//!
//! let mut assets = world.resource_mut::<Assets>().unwrap();
//! let owner = assets.new_owner();
//! let hum = assets.insert(&owner, Guid::derive("hum"), AudioClip::mono(8000, [0.5; 8000]));
//! world.spawn(AudioSource::new(hum).with_volume(0.5).with_autoplay(true));
//!
//! app.tick();
//! assert_eq!(speakers.render(0.1)[2000], [0.25, 0.25]);
//! ```
//!
//! The feature `output` adds `Audio::open_device`.
#![forbid(unsafe_code)]

mod actions;
mod audio;
mod bus;
mod clip;
mod decoder;
mod one_shot;
mod output;
mod plugin;
mod simulation;
mod source;
mod spatial;
#[cfg(test)]
mod tests;
mod voice;

pub use audio::{Audio, SoundFinished};
pub use bus::{Bus, Volumes};
pub use clip::AudioClip;
pub use one_shot::OneShot;
#[cfg(feature = "output")]
pub use output::DeviceError;
pub use output::OfflineOutput;
pub use plugin::AudioPlugin;
pub use source::{AudioListener, AudioSettings, AudioSource, BankEntry, Playlist};

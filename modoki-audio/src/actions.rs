//! The `audio.*` actions.

use std::error::Error;

use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{AssetRef, FieldValue, Mut, SystemResult, World};
use modoki_frame::{Action, ActionSpec, App, Store};

use crate::{Audio, AudioClip, AudioSource, Bus, OneShot, Volumes};

type Handler = fn(&mut World, &Action) -> SystemResult;

#[derive(FieldValue, Default)]
struct ClipChoice {
    /// One of the source's `clips`.
    key: String,
    /// Or else any clip.
    clip: AssetRef<AudioClip>,
}

#[derive(FieldValue, Default)]
struct Overrides {
    bus: Option<Bus>,
    volume: Option<f64>,
    pitch: Option<f64>,
}

#[derive(FieldValue, Default)]
struct Crossfade {
    /// How long it is when it is on. The default is 1.5.
    seconds: Option<f64>,
}

#[derive(FieldValue, Default)]
struct BusVolume {
    /// The default is `master`.
    bus: Option<Bus>,
    /// From 0 to 100. Without it, the payload is taken.
    value: Option<f64>,
}

pub(crate) fn add_to(app: &mut App) {
    // Collisions and zones add params of their own, so those that suit them declare none.
    let actions: [(ActionSpec, Handler); _] = [
        ("audio.play".into(), |world, action| edit(world, action, |it| it.playing = true)),
        ("audio.pause".into(), |world, action| edit(world, action, |it| it.playing = false)),
        ("audio.toggle".into(), |world, action| edit(world, action, |it| it.playing ^= true)),
        ("audio.stop".into(), |world, action| edit(world, action, AudioSource::stop)),
        ("audio.playOneShot".into(), play_one_shot),
        (ActionSpec::new("audio.cue").with_payload::<String>(), cue),
        (ActionSpec::new("audio.setClip").with_params::<ClipChoice>(), set_clip),
        (ActionSpec::new("audio.toggleCrossfade").with_params::<Crossfade>(), toggle_crossfade),
        (ActionSpec::new("audio.setBusVolume").with_params::<BusVolume>(), set_bus_volume),
        ("audio.toggleMute".into(), |world, _| volumes(world).map(|it| it.is_muted ^= true)),
    ];
    for (spec, handle) in actions {
        // These come from files, so a wrong one warns, and does not count as the game failing.
        app.add_action(spec, move |world: &mut World| {
            let action = world.resource::<Action>().cloned().unwrap_or_default();
            if let Err(problem) = handle(world, &action) {
                world.warn(format!("action `{}`: {problem}", action.name));
            }
        });
    }
}

fn source<'w>(
    world: &'w mut World,
    action: &Action,
) -> Result<Mut<'w, AudioSource>, Box<dyn Error>> {
    let target = action.target.ok_or("it needs a target that has an AudioSource")?;
    if !world.has::<AudioSource>(target) {
        return Err(format!("{} has no AudioSource", world.describe(target)).into());
    }
    Ok(world.get_mut(target).expect("it was seen to have one"))
}

fn edit(world: &mut World, action: &Action, change: impl FnOnce(&mut AudioSource)) -> SystemResult {
    if action.target.is_none_or(|target| world.contains(target)) {
        change(&mut *source(world, action)?);
    }
    Ok(())
}

fn volumes(world: &mut World) -> Result<&mut Volumes, Box<dyn Error>> {
    Ok(world.resource_mut::<Store<Volumes>>().ok_or("the store `audio` is gone")?.into_inner())
}

/// The clip that the params choose, if any.
fn chosen_clip(
    world: &World,
    action: &Action,
) -> Result<Option<AssetRef<AudioClip>>, Box<dyn Error>> {
    let ClipChoice { key, clip } = action.params_as()?;
    if key.is_empty() {
        return Ok(Some(clip).filter(|clip| !clip.is_none()));
    }
    let target = action.target.ok_or("`key` needs a target that has an AudioSource")?;
    let bank = world.get::<AudioSource>(target).map_or(&[][..], |source| &source.clips);
    let found = bank.iter().find(|entry| entry.key == key).ok_or_else(|| {
        let hint = did_you_mean(nearest(&key, bank.iter().map(|entry| &*entry.key)));
        format!("{} has no clip with the key `{key}`{hint}", world.describe(target))
    })?;
    Ok(Some(found.clip.clone()))
}

fn set_clip(world: &mut World, action: &Action) -> SystemResult {
    let clip = chosen_clip(world, action)?.ok_or("it needs a `key` or a `clip`")?;
    edit(world, action, |source| (source.clip, source.playing) = (clip, true))
}

fn play_one_shot(world: &mut World, action: &Action) -> SystemResult {
    let (clip, Overrides { bus, volume, pitch }) =
        (chosen_clip(world, action)?, action.params_as()?);
    let source = action.target.and_then(|target| Some((target, world.get(target)?)));
    let mut sound = match (source, clip) {
        (Some((target, _)), _) if !world.is_active(target) => return Ok(()),
        (Some((target, source)), None) => OneShot::from_source(target, source),
        (Some((target, source)), Some(clip)) => {
            OneShot::from_source(target, source).with_clip(clip)
        }
        (None, Some(clip)) => OneShot::new(clip),
        (None, None) => return Err("it needs a `clip`, or a target that has an AudioSource".into()),
    };
    sound.bus = bus.unwrap_or(sound.bus);
    (sound.volume, sound.pitch) = (volume.unwrap_or(sound.volume), pitch.unwrap_or(sound.pitch));
    world.resource_or_default::<Audio>().play(sound);
    Ok(())
}

fn cue(world: &mut World, action: &Action) -> SystemResult {
    world.resource_or_default::<Audio>().cue(action.payload_as::<String>()?);
    Ok(())
}

fn toggle_crossfade(world: &mut World, action: &Action) -> SystemResult {
    let seconds = action.params_as::<Crossfade>()?.seconds.unwrap_or(1.5);
    edit(world, action, |it| it.crossfade_sec = if it.crossfade_sec > 0.0 { 0.0 } else { seconds })
}

fn set_bus_volume(world: &mut World, action: &Action) -> SystemResult {
    let BusVolume { bus, value } = action.params_as()?;
    let value = value.or(action.payload.as_f64()).ok_or("it needs a `value` from 0 to 100")?;
    volumes(world)?.set(bus.unwrap_or(Bus::Master), value);
    Ok(())
}

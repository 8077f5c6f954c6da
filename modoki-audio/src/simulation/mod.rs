//! Starts, moves on and ends voices, by the ticks alone.

mod sources;

use std::sync::Arc;

use modoki_assets::Assets;
use modoki_ecs::{Active, AssetRef, Entity, FieldValue, Record, Value, World};
use modoki_frame::Journal;
use modoki_scene::SceneAssets;
use modoki_transform::Poses;

use crate::source::Link;
use crate::voice::{QUICK_FADE, Role, Tone, Voice, VoiceId};
use crate::{AudioClip, AudioSettings, AudioSource, Bus, OneShot};

/// The mixer has room for these and for as many that fade out.
pub(crate) const MOST_VOICES: u32 = 512;

#[derive(Default)]
pub(crate) struct Simulation {
    /// By id, and so the oldest first.
    pub(crate) voices: Vec<Voice>,
    pub(crate) waiting: Vec<OneShot>,
    pub(crate) cues: Vec<String>,
    voices_made: u64,
    assets_revision: u64,
    swap_count: u64,
    busy_sources: Vec<Entity>,
}

enum Fetched {
    Ready(Arc<AudioClip>),
    NextTick,
    Never,
}

impl Simulation {
    /// `step` ignores the time scale: a pause menu has its music and its clicks.
    pub(crate) fn tick(&mut self, world: &mut World, step: f64) {
        self.take_reloaded_clips(world);
        let has_swapped =
            std::mem::replace(&mut self.swap_count, world.swap_count()) != self.swap_count;
        for voice in self.voices.iter_mut().filter(|voice| !voice.is_over) {
            voice.advance(step);
            match &mut voice.role {
                Role::Source { is_claimed, .. } => *is_claimed = false,
                Role::OneShot => follow_one_shot(voice, world, has_swapped),
            }
        }

        let mut busy = std::mem::take(&mut self.busy_sources);
        let is_busy = |it: &AudioSource| {
            it.playing || it.link.voice.is_some() || (it.autoplay && !it.link.has_autoplayed)
        };
        let sources = world.query::<(Entity, &AudioSource)>();
        busy.extend(sources.iter().filter(|(_, source)| is_busy(source)).map(|(entity, _)| entity));
        busy.drain(..).for_each(|entity| _ = self.drive(world, entity));
        self.busy_sources = busy;
        for voice in &mut self.voices {
            if let (Role::Source { is_claimed: false, .. }, false) = (voice.role, voice.is_over) {
                record(world, "stop", voice);
                voice.fade_out(QUICK_FADE);
            }
        }

        self.start_one_shots(world);
        self.keep_to_limits(world);
        self.voices.retain(|voice| !voice.is_over);
    }

    /// Leaves everything as it was before play began.
    pub(crate) fn reset(&mut self, world: &mut World) {
        self.waiting.clear();
        self.cues.clear();
        self.voices.clear();
        for mut source in &mut world.query_mut::<&mut AudioSource>() {
            if source.link != Link::default() {
                source.stop();
                source.link = Link::default();
            }
        }
    }

    pub(crate) fn stop_one_shots(&mut self) {
        self.waiting.clear();
        self.voices.retain(|voice| voice.role != Role::OneShot);
    }

    pub(crate) fn sounding(&self) -> impl Iterator<Item = &Voice> {
        self.voices.iter().filter(|voice| !voice.is_held && !voice.is_over)
    }

    fn take_reloaded_clips(&mut self, world: &World) {
        let Some(assets) = world.resource::<Assets>() else { return };
        if std::mem::replace(&mut self.assets_revision, assets.revision()) == assets.revision() {
            return;
        }
        for voice in &mut self.voices {
            if let Some(clip) =
                assets.get_shared(&voice.asset).filter(|it| !Arc::ptr_eq(it, &voice.clip))
            {
                (voice.clip, voice.playback) = (clip, None);
            }
        }
    }

    fn start(
        &mut self,
        world: &World,
        sound: &OneShot,
        clip: Arc<AudioClip>,
        role: Role,
    ) -> &mut Voice {
        self.voices_made += 1;
        self.voices.push(Voice {
            id: VoiceId(self.voices_made),
            asset: sound.clip.clone(),
            clip,
            role,
            entity: sound.origin,
            tone: Tone::of(sound, world),
            position: 0.0,
            is_looping: false,
            is_held: false,
            fade_in: 0.0,
            is_over: false,
            playback: None,
        });
        self.voices.last_mut().expect("it has just been pushed")
    }
}

/// One-shots, and the limits.
impl Simulation {
    fn start_one_shots(&mut self, world: &mut World) {
        for cue in self.cues.drain(..).filter(|cue| !cue.is_empty()) {
            let sources = world.query_filtered::<(Entity, &AudioSource), Active>();
            let cued = sources.iter().filter(|(_, source)| source.play_on_cue == cue);
            self.waiting.extend(cued.map(|(entity, source)| OneShot::from_source(entity, source)));
        }
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.retain(|sound| match fetch(world, &sound.clip) {
            Fetched::Ready(clip) => {
                let voice = self.start(world, sound, clip, Role::OneShot);
                record(world, "start", voice);
                false
            }
            Fetched::NextTick => true,
            Fetched::Never => false,
        });
        self.waiting = waiting;
    }

    fn keep_to_limits(&mut self, world: &mut World) {
        if self.voices.is_empty() {
            return;
        }
        let settings = world.query::<&AudioSettings>().iter().next().copied().unwrap_or_default();
        let fade = settings.sfx_steal_fade_sec.min(1.0);
        let is_effect = |voice: &Voice| voice.role == Role::OneShot && voice.tone.bus == Bus::Sfx;
        if settings.sfx_voice_limit > 0 {
            let count = self.sounding().filter(|voice| is_effect(voice)).count();
            self.steal(
                world,
                count.saturating_sub(settings.sfx_voice_limit as usize),
                fade,
                is_effect,
            );
        }
        let limit = settings.voice_limit.clamp(1, MOST_VOICES) as usize;
        for rank in [(false, false), (false, true), (true, false), (true, true)] {
            let has_rank = |voice: &Voice| (voice.tone.bus == Bus::Music, voice.is_looping) == rank;
            self.steal(world, self.sounding().count().saturating_sub(limit), fade, has_rank);
        }
    }

    /// Stops the oldest `count` of the voices that `may_go`.
    fn steal(
        &mut self,
        world: &mut World,
        count: usize,
        fade: f64,
        may_go: impl Fn(&Voice) -> bool,
    ) {
        let candidates =
            self.voices.iter_mut().filter(|it| !it.is_held && !it.is_over && may_go(it));
        for voice in candidates.take(count) {
            record(world, "stolen", voice);
            voice.fade_out(fade);
            let owner = voice.entity.filter(|_| voice.role != Role::OneShot);
            if let Some(mut source) = owner.and_then(|entity| world.get_mut::<AudioSource>(entity))
            {
                source.stop();
            }
        }
    }
}

/// One that is not spatial outlives its scene, as the click of the button that left it must.
fn follow_one_shot(voice: &mut Voice, world: &mut World, has_swapped: bool) {
    let origin = voice.entity.filter(|entity| world.contains(*entity));
    if voice.is_within(0.0) {
        record(world, "end", voice);
        voice.ring_out();
    } else if origin.is_some_and(|it| !world.is_active(it))
        || (has_swapped && voice.tone.place.is_some())
    {
        record(world, "stop", voice);
        voice.fade_out(QUICK_FADE);
    } else if let (Some(place), Some(origin)) = (&mut voice.tone.place, origin) {
        place.position = world.world_position(origin).unwrap_or(place.position);
    }
}

fn fetch(world: &World, asset: &AssetRef<AudioClip>) -> Fetched {
    let resources = world.resource::<Assets>().zip(world.resource::<SceneAssets>());
    let Some((assets, scene)) = resources.filter(|_| !asset.is_none()) else {
        return Fetched::Never;
    };
    if !scene.request(assets, asset) {
        return Fetched::NextTick;
    }
    assets.get_shared(asset).map_or(Fetched::Never, Fetched::Ready)
}

fn record(world: &mut World, phase: &str, voice: &Voice) {
    let guid = voice.entity.and_then(|entity| world.guid(entity));
    if let Some(mut journal) = world.resource_mut::<Journal>().filter(|it| it.capacity() > 0) {
        let entity =
            guid.map_or(voice.entity.map(Entity::id).into(), |guid| guid.to_string().into());
        let (clip, bus) = (voice.asset.to_value(), voice.tone.bus.to_value());
        let payload =
            [("phase", Value::from(phase)), ("clip", clip), ("bus", bus), ("entity", entity)];
        journal.record("@audio", Record::from_iter(payload));
    }
}

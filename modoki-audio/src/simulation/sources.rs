//! Keeps each source's voice in step with its component.

use modoki_assets::Assets;
use modoki_ecs::{Entity, World};
use modoki_frame::Rng;
use modoki_scene::SceneAssets;

use super::{Fetched, Simulation, fetch, record};
use crate::voice::{Role, Tone, VoiceId};
use crate::{AudioSource, OneShot, Playlist, SoundFinished};

impl Simulation {
    pub(super) fn drive(&mut self, world: &mut World, entity: Entity) -> Option<()> {
        let is_active = world.is_active(entity);
        let mut source = world.get_mut::<AudioSource>(entity)?;
        if is_active && source.autoplay && !source.link.has_autoplayed {
            (source.playing, source.link.has_autoplayed) = (true, true);
        }
        if source.playing && source.clip.is_none() && source.has_playlist() {
            pick_next_clip(world, entity);
        }
        let own =
            world.get::<AudioSource>(entity)?.link.voice.and_then(|id| self.claim(id, entity));
        let mut fade_in = 0.0;
        let kept = own.filter(|at| self.goes_on(world, entity, *at, &mut fade_in));

        let source = world.get::<AudioSource>(entity)?;
        let is_wanted = source.playing && is_active;
        let at = kept.or_else(|| is_wanted.then(|| self.start_source(world, entity, fade_in))?);
        let Some(voice) = at.map(|at| &mut self.voices[at]) else {
            world.get_mut::<AudioSource>(entity)?.untracked().link.voice = None;
            return None;
        };
        let source = world.get::<AudioSource>(entity)?;
        voice.tone = Tone::of(&OneShot::from_source(entity, source), world);
        voice.is_looping = source.looping && !source.has_playlist();
        voice.is_held = !is_wanted;
        let mut source = world.get_mut::<AudioSource>(entity)?;
        source.untracked().link.voice = Some(voice.id);
        // While another clip is on its way, the time is that one's.
        if source.clip == voice.asset {
            source.untracked().link.is_rewound = false;
            voice.role = Role::Source { time: voice.position, is_claimed: true };
            if source.time != voice.position {
                source.time = voice.position;
            }
        }
        Some(())
    }

    /// A copy of a source names the first one's voice, and does not get it.
    fn claim(&mut self, id: VoiceId, entity: Entity) -> Option<usize> {
        let at = self.voices.binary_search_by_key(&id, |voice| voice.id).ok()?;
        let voice = &mut self.voices[at];
        let Role::Source { is_claimed: is_claimed @ false, .. } = &mut voice.role else {
            return None;
        };
        (*is_claimed, voice.entity) = (true, Some(entity));
        Some(at)
    }

    /// Whether a source's voice goes on. If not, it is ended, and the source made ready for the next.
    fn goes_on(&mut self, world: &mut World, entity: Entity, at: usize, fade_in: &mut f64) -> bool {
        let voice = &mut self.voices[at];
        let Some(source) = world.get::<AudioSource>(entity) else { return false };
        let has_jumped = source.link.is_rewound
            || voice.role != Role::Source { time: source.time, is_claimed: true };
        let is_heard = source.playing && !voice.is_held;
        let crossfade = if is_heard { source.crossfade_sec.max(0.0) } else { 0.0 };
        let is_other_clip = source.clip != voice.asset;
        if is_other_clip || has_jumped {
            if matches!(fetch(world, &source.clip), Fetched::NextTick) && is_heard {
                return true;
            }
            *fade_in = if is_other_clip { crossfade } else { 0.0 };
            record(world, "stop", voice);
            voice.fade_out(*fade_in);
            if let (false, Some(mut source)) = (has_jumped, world.get_mut::<AudioSource>(entity)) {
                source.time = 0.0;
            }
            return false;
        }
        let has_playlist = source.has_playlist();
        let overlap = if has_playlist {
            crossfade.min(voice.clip.duration() / voice.tone.pitch / 2.0)
        } else {
            0.0
        };
        if voice.is_looping || !voice.is_within(overlap * voice.tone.pitch) {
            return true;
        }
        *fade_in = overlap;
        if overlap > 0.0 {
            voice.fade_out(overlap)
        } else {
            voice.ring_out()
        }
        record(world, "end", voice);
        world.send_event(SoundFinished { entity });
        if let Some(mut source) = world.get_mut::<AudioSource>(entity) {
            source.time = 0.0;
            source.playing &= has_playlist;
        }
        if has_playlist {
            pick_next_clip(world, entity);
        }
        false
    }

    fn start_source(&mut self, world: &mut World, entity: Entity, fade_in: f64) -> Option<usize> {
        let source = world.get::<AudioSource>(entity).filter(|source| !source.clip.is_none())?;
        let clip = match fetch(world, &source.clip) {
            Fetched::Ready(clip) => clip,
            Fetched::NextTick => return None,
            Fetched::Never => {
                let has_others = source.has_playlist() && source.clips.len() > 1;
                world.get_mut::<AudioSource>(entity)?.playing = has_others;
                has_others.then(|| pick_next_clip(world, entity));
                return None;
            }
        };
        // So that a change of clip does not have to wait a tick for its file.
        if let Some((assets, scene)) =
            world.resource::<Assets>().zip(world.resource::<SceneAssets>())
        {
            source.clips.iter().for_each(|entry| _ = scene.request(assets, &entry.clip));
        }
        let position = if source.time > 0.0 { source.time.min(clip.duration()) } else { 0.0 };
        let role = Role::Source { time: position, is_claimed: true };
        let voice = self.start(world, &OneShot::from_source(entity, source), clip, role);
        (voice.position, voice.fade_in) = (position, fade_in);
        record(world, "start", voice);
        Some(self.voices.len() - 1)
    }
}

fn pick_next_clip(world: &mut World, entity: Entity) -> Option<()> {
    let source = world.get::<AudioSource>(entity)?;
    let (count, is_shuffled) = (source.clips.len(), source.playlist == Playlist::Shuffle);
    let present = source.clips.iter().position(|entry| entry.clip == source.clip);
    let choices = count - usize::from(present.is_some());
    let skipped = if is_shuffled && choices > 1 {
        world.resource_or_default::<Rng>().int(0..choices as i64) as usize
    } else {
        0
    };
    let mut source = world.get_mut::<AudioSource>(entity)?;
    source.clip = source.clips[(present.map_or(0, |at| at + 1) + skipped) % count].clip.clone();
    Some(())
}

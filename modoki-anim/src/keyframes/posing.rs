//! The system that moves each [`Animator`] on and writes its pose.

use std::sync::Arc;

use modoki_assets::Assets;
use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{Active, AssetRef, Entity, EntityMap, With, Without, World};
use modoki_frame::__private::UnreadFields;
use modoki_frame::{Paused, Time};
use modoki_scene::SceneAssets;

use super::binding::{Binding, FieldIds, Partner, Program};
use super::{Animator, KeyframeClip};
use crate::events::{announce_finish, record};
use crate::loaded::{Freshness, fetch};
use crate::{HashMap, TOLERANCE};

#[derive(Default)]
pub(crate) struct Posing {
    freshness: Freshness,
    programs: Programs,
    rigs: EntityMap<Rig>,
    due: Vec<Entity>,
}

#[derive(Default)]
struct Programs {
    by_clip: HashMap<AssetRef<KeyframeClip>, Arc<Program>>,
    field_ids: FieldIds,
}

/// The clips that one animator has played.
#[derive(Default)]
struct Rig {
    clips: Vec<AssetRef<KeyframeClip>>,
    bindings: Vec<Binding>,
}

/// How one entry of an animator plays.
#[derive(Clone, Copy)]
struct Playing {
    entry: usize,
    binding: usize,
    duration: f64,
    speed: f64,
    is_looping: bool,
}

impl Posing {
    pub(crate) fn run(&mut self, world: &mut World) {
        if self.freshness.has_expired(world) {
            self.programs = Programs::default();
            self.rigs.clear();
        }
        let delta = world.resource().map_or(0.0, |time: &Time| time.delta);
        self.due.clear();
        self.due
            .extend(&world.query_filtered::<Entity, (With<Animator>, Without<Paused>, Active)>());
        for &entity in &self.due {
            if !self.rigs.contains(entity) {
                request_all_clips(world, entity);
                self.rigs.insert(entity, Rig::default());
            }
            if let Some(rig) = self.rigs.get_mut(entity) {
                rig.animate(world, entity, delta, &mut self.programs);
            }
        }
    }
}

/// So that the first change of clip does not have to wait a tick for its file.
fn request_all_clips(world: &World, entity: Entity) {
    if let Some((assets, scene)) = world.resource::<Assets>().zip(world.resource::<SceneAssets>()) {
        let entries = world.get::<Animator>(entity).into_iter().flat_map(|it| &it.clips);
        entries.for_each(|entry| _ = scene.request(assets, &entry.clip));
    }
}

impl Rig {
    fn animate(
        &mut self,
        world: &mut World,
        entity: Entity,
        delta: f64,
        programs: &mut Programs,
    ) -> Option<()> {
        let animator = world.get::<Animator>(entity)?;
        let entry = current_entry(world, entity, animator)?;
        let current = self.prepare(world, entity, animator, entry, programs)?;
        if animator.active_clip != animator.clips[entry].name {
            let name = animator.clips[entry].name.clone();
            world.get_mut::<Animator>(entity)?.switch_to(entry);
            record(world, "@anim-start", ("entity", entity), || [("clip", name.into())]);
        }
        let animator = world.get::<Animator>(entity)?;
        let fading =
            animator.index_of(&animator.fade_from).filter(|_| !animator.fade_from.is_empty());
        let leaving =
            fading.and_then(|entry| self.prepare(world, entity, animator, entry, programs));
        if !(animator.time + current.speed).is_finite() {
            let entity = world.describe(entity);
            world.warn(format!("{entity}: Animator.time and its speed must be finite"));
            return None;
        }
        if animator.playing && delta > 0.0 {
            advance(world, entity, delta, current, leaving);
        }

        let animator = world.get::<Animator>(entity)?;
        let time = current.within_clip(animator.time);
        let weight = animator.fade_elapsed / animator.fade_length(entry);
        match leaving.filter(|_| !animator.fade_from.is_empty() && weight < 1.0) {
            None => self.bindings[current.binding].pose(world, entity, time, Partner::None),
            Some(leaving) => {
                let old_time = leaving.within_clip(animator.fade_from_time);
                let [old, new] =
                    [leaving, current].map(|it| self.bindings[it.binding].program.clone());
                self.bindings[leaving.binding].pose(
                    world,
                    entity,
                    old_time,
                    Partner::Arriving(&new),
                );
                let partner = Partner::Leaving { program: &old, time: old_time, weight };
                self.bindings[current.binding].pose(world, entity, time, partner);
            }
        }
        Some(())
    }

    /// `None` until the entry's clip is there.
    fn prepare(
        &mut self,
        world: &World,
        entity: Entity,
        animator: &Animator,
        entry: usize,
        programs: &mut Programs,
    ) -> Option<Playing> {
        let settings = &animator.clips[entry];
        let binding = self.clips.iter().position(|clip| *clip == settings.clip).or_else(|| {
            let program = programs.get(world, &settings.clip)?;
            self.clips.push(settings.clip.clone());
            self.bindings.push(Binding::new(program, world, entity));
            Some(self.bindings.len() - 1)
        })?;
        Some(Playing {
            entry,
            binding,
            duration: self.bindings[binding].duration(),
            speed: settings.speed.unwrap_or(animator.speed),
            is_looping: settings.looping.unwrap_or(animator.looping),
        })
    }
}

impl Programs {
    fn get(&mut self, world: &World, clip: &AssetRef<KeyframeClip>) -> Option<Arc<Program>> {
        if !self.by_clip.contains_key(clip) {
            let curves = fetch(world, clip)?;
            let program = Program::new(curves, world.registry(), &mut self.field_ids);
            self.by_clip.insert(clip.clone(), Arc::new(program));
        }
        self.by_clip.get(clip).cloned()
    }
}

fn current_entry(world: &World, entity: Entity, animator: &Animator) -> Option<usize> {
    let (name, found) = (&animator.clip, animator.index_of(&animator.clip));
    let is_explained =
        || animator.clips.is_empty() && UnreadFields::include(world, entity, "Animator", "clips");
    if found.is_none() && !name.is_empty() && !is_explained() {
        let hint = did_you_mean(nearest(name, animator.clips.iter().map(|entry| &*entry.name)));
        world.warn(format!("{}: Animator has no clip `{name}`{hint}", world.describe(entity)));
    }
    found
}

fn advance(
    world: &mut World,
    entity: Entity,
    delta: f64,
    current: Playing,
    leaving: Option<Playing>,
) {
    let Some(mut animator) = world.get_mut::<Animator>(entity) else { return };
    if !animator.fade_from.is_empty() {
        animator.fade_elapsed += delta;
        let is_fading = animator.fade_elapsed < animator.fade_length(current.entry) - TOLERANCE;
        match leaving.filter(|_| is_fading) {
            Some(leaving) => {
                animator.fade_from_time = leaving.after(animator.fade_from_time, delta)
            }
            None => animator.end_fade(),
        }
    }
    let time = current.after(animator.time, delta);
    if time == animator.time {
        return;
    }
    animator.time = time;
    if !current.is_looping && time == if current.speed < 0.0 { 0.0 } else { current.duration } {
        let name = animator.active_clip.clone();
        announce_finish(world, entity, name);
    }
}

impl Playing {
    fn after(self, time: f64, delta: f64) -> f64 {
        let time = time + self.speed * delta;
        if self.is_looping && self.duration > 0.0 {
            let wrapped = time.rem_euclid(self.duration);
            return if wrapped < self.duration - TOLERANCE { wrapped } else { 0.0 };
        }
        match time {
            _ if time >= self.duration - TOLERANCE => self.duration,
            _ if time > TOLERANCE => time,
            _ => 0.0,
        }
    }

    /// A playhead that was put at the very end of a lap shows the end, and not the next start.
    fn within_clip(self, time: f64) -> f64 {
        if !self.is_looping || self.duration == 0.0 {
            return time.clamp(0.0, self.duration);
        }
        match time.rem_euclid(self.duration) {
            wrapped if wrapped < TOLERANCE && time > TOLERANCE => self.duration,
            wrapped => wrapped,
        }
    }
}

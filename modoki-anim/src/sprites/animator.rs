use std::sync::Arc;

use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{Active, AssetRef, Component, Entity, Setters, Without, World};
use modoki_frame::{Paused, Time};
use modoki_paint::{Renderable2D, Sprite};
use modoki_scene::SceneAssets;

use super::Flipbooks;
use crate::HashMap;
use crate::events::announce_finish;
use crate::loaded::{Freshness, fetch};

/// Shows the frames of a flipbook as this entity's `Renderable2D.sprite`.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "Animation")]
#[non_exhaustive]
pub struct SpriteAnimator {
    /// The flipbooks that it can play.
    pub clip_set: AssetRef<Flipbooks>,
    /// The name of the one to play. Empty is the first.
    pub clip: String,
    /// The playhead, in seconds.
    #[field(range = 0.0..)]
    pub time: f64,
    /// It turns false when a clip that is not endless has ended.
    pub playing: bool,
    /// Multiplies the clip's frames a second.
    #[field(range = 0.0..=4.0)]
    pub speed: f64,
}

impl Default for SpriteAnimator {
    fn default() -> Self {
        Self::new(AssetRef::NONE)
    }
}

impl SpriteAnimator {
    /// An animator that plays the first clip of the set.
    pub fn new(clip_set: impl Into<AssetRef<Flipbooks>>) -> Self {
        Self {
            clip_set: clip_set.into(),
            clip: String::new(),
            time: 0.0,
            playing: true,
            speed: 1.0,
        }
    }

    /// Starts the clip of this name, unless it is the present one. It can be called in every tick.
    pub fn play(&mut self, name: &str) {
        if self.clip != name {
            self.restart(name);
        }
    }

    /// Plays the clip of this name from its start, even if it is the present one.
    pub fn restart(&mut self, name: &str) {
        name.clone_into(&mut self.clip);
        (self.time, self.playing) = (0.0, true);
    }
}

/// Says whether the entity has such a clip. If not, the names that it has go on `known`.
pub(crate) fn restart_if_known(
    world: &mut World,
    entity: Entity,
    name: &str,
    known: &mut Vec<String>,
) -> bool {
    let Some(animator) = world.get::<SpriteAnimator>(entity) else { return false };
    // A set that is still to come is taken on trust.
    if let Some(set) = fetch(world, &animator.clip_set)
        && set.get(name).is_none()
        && !set.has_left_out(name)
    {
        known.extend(set.iter().map(|(name, _)| name.to_owned()));
        return false;
    }
    world.get_mut::<SpriteAnimator>(entity).map(|mut animator| animator.restart(name)).is_some()
}

/// The system.
#[derive(Default)]
pub(super) struct Flipping {
    freshness: Freshness,
    sets: HashMap<AssetRef<Flipbooks>, Arc<Flipbooks>>,
    /// What the loop cannot see to while it holds the world.
    troubled: Vec<Entity>,
    finished: Vec<(Entity, String)>,
}

impl Flipping {
    pub(super) fn run(&mut self, world: &mut World) {
        if self.freshness.has_expired(world) {
            self.sets.clear();
        }
        self.fetch_sets(world);
        let delta = world.resource().map_or(0.0, |time: &Time| time.delta);
        type Data<'a> = (Entity, &'a mut SpriteAnimator, Option<&'a mut Renderable2D>);
        for (entity, mut animator, renderable) in
            &mut world.query_filtered_mut::<Data<'_>, (Without<Paused>, Active)>()
        {
            let Some(set) = self.sets.get(&animator.clip_set) else { continue };
            let is_finite = (animator.time + animator.speed).is_finite();
            let (Some((name, clip)), Some(mut renderable), true) =
                (set.find(&animator.clip), renderable, is_finite)
            else {
                self.troubled.push(entity);
                continue;
            };
            if let Some(frame) = clip.frame_at(animator.time).filter(|it| **it != renderable.sprite)
            {
                renderable.sprite = frame.clone();
            }
            if animator.playing && clip.has_ended_at(animator.time) {
                animator.playing = false;
                self.finished.push((entity, name.to_owned()));
            } else if animator.playing && delta > 0.0 {
                animator.time = (animator.time + delta * animator.speed).max(0.0);
            }
        }
        self.finished.drain(..).for_each(|(entity, name)| announce_finish(world, entity, name));
        while let Some(entity) = self.troubled.pop() {
            if let Some(problem) = self.problem_of(world, entity) {
                world.warn(format!("{}: SpriteAnimator {problem}", world.describe(entity)));
            }
        }
    }

    fn fetch_sets(&mut self, world: &World) {
        let mut last = None;
        for SpriteAnimator { clip_set, .. } in &world.query::<&SpriteAnimator>() {
            if last == Some(clip_set) || self.sets.contains_key(clip_set) {
                last = Some(clip_set);
            } else if let Some(set) = fetch(world, clip_set) {
                world.resource().into_iter().for_each(|scene| hold_frames(scene, &set));
                self.sets.insert(clip_set.clone(), set);
            }
        }
    }

    fn problem_of(&self, world: &World, entity: Entity) -> Option<String> {
        let SpriteAnimator { clip_set, clip, .. } = world.get(entity)?;
        let set = self.sets.get(clip_set)?;
        if set.get(clip).is_none() && set.has_left_out(clip) {
            return None;
        }
        Some(if set.iter().len() == 0 {
            "has a clipSet with no clips".to_owned()
        } else if set.get(clip).is_none() {
            let hint = did_you_mean(nearest(clip, set.iter().map(|(name, _)| name)));
            format!("has no clip `{clip}`{hint}")
        } else if world.has::<Renderable2D>(entity) {
            "needs a finite time and speed".to_owned()
        } else {
            "needs a Renderable2D beside it".to_owned()
        })
    }
}

/// A set that was made in code has brought none of its images along.
fn hold_frames(scene: &SceneAssets, set: &Flipbooks) {
    for frame in set.iter().flat_map(|(_, clip)| &clip.frames) {
        if let Sprite::Image(image) = frame {
            scene.acquire(image);
        }
    }
}

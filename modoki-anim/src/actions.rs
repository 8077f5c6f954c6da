//! The actions that buttons, zones and timelines control animation with.

use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{Entity, Value, World};
use modoki_frame::{Action, App};

use crate::{Animator, Director};

pub(crate) const PLAY_CLIP: &str = "engine.playClip";

/// Its crate is a sibling, so it is reached by name.
const SKELETAL: &str = "SkeletalAnimator";

pub(crate) fn add_to(app: &mut App) {
    // Collisions and zones add params of their own, so these take any.
    app.add_action(PLAY_CLIP, |world: &mut World| on_target(world, play_clip))
        .add_action("engine.toggleAnimator", |world: &mut World| on_target(world, toggle))
        .add_action("engine.playTimeline", |world: &mut World| on_target(world, play_timeline));
}

/// Names come from files, so a wrong one warns, and does not count as the game failing.
fn on_target(world: &mut World, handle: fn(&mut World, Entity, &Action) -> Result<(), String>) {
    let action = world.resource::<Action>().cloned().unwrap_or_default();
    let name = &action.name;
    match action.target {
        None => world.warn(format!("action `{name}` needs a target")),
        Some(target) if !world.contains(target) => {}
        Some(target) => {
            if let Err(problem) = handle(world, target, &action) {
                world.warn(format!("action `{name}`: {} {problem}", world.describe(target)));
            }
        }
    }
}

fn play_clip(world: &mut World, target: Entity, action: &Action) -> Result<(), String> {
    let name = action.params.get("clip").unwrap_or(&action.payload);
    let name = name.as_str().ok_or("is given no clip's name, as `clip` or as the payload")?;
    let (mut known, mut is_played) = (Vec::new(), false);
    if let Some(mut animator) = world.get_mut::<Animator>(target) {
        is_played = animator.entry(name).is_some();
        match is_played {
            true => animator.restart(name),
            false => known.extend(animator.clips.iter().map(|entry| entry.name.clone())),
        }
    }
    #[cfg(feature = "sprites")]
    {
        is_played |= crate::sprites::restart_if_known(world, target, name, &mut known);
    }
    for (field, value) in
        [("clip", Value::from(name)), ("time", 0.into()), ("playing", true.into())]
    {
        is_played |= world.write_field(target, SKELETAL, field, value).is_ok();
    }
    is_played.then_some(()).ok_or_else(|| {
        let hint = did_you_mean(nearest(name, known.iter().map(String::as_str)));
        format!("has no animator with a clip `{name}`{hint}")
    })
}

fn toggle(world: &mut World, target: Entity, _: &Action) -> Result<(), String> {
    let mut is_toggled = false;
    for component in ["Animator", "SpriteAnimator", SKELETAL] {
        if let Ok(Value::Bool(playing)) = world.read_field(target, component, "playing") {
            is_toggled |= world.write_field(target, component, "playing", !playing).is_ok();
        }
    }
    is_toggled.then_some(()).ok_or_else(|| "has no animator".to_owned())
}

fn play_timeline(world: &mut World, target: Entity, _: &Action) -> Result<(), String> {
    world.get_mut::<Director>(target).ok_or("has no Director")?.restart();
    Ok(())
}

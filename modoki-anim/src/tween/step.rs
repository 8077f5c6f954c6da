//! A tween as a tree, which spends the time of each tick on its leaves.

use modoki_ecs::{Entity, World};
use modoki_frame::{Action, Actions};

use super::Ease;
use super::change::{Change, Problem};
use crate::TOLERANCE;

/// In one tick, so that a repeat of next to no length cannot hang the game.
const MOST_LAPS: u32 = 1000;

pub(super) enum Step {
    Timed {
        change: Box<dyn Change>,
        seconds: f64,
        ease: Option<Ease>,
        elapsed: Option<f64>,
    },
    Raise(Action),
    Despawn,
    Sequence {
        steps: Vec<Step>,
        done: usize,
    },
    /// Each with whether it has ended.
    Parallel(Vec<(Step, bool)>),
    Repeat {
        inner: Box<Step>,
        count: Option<u32>,
        done: u32,
    },
    Yoyo {
        inner: Box<Step>,
        is_returning: bool,
    },
}

/// The seconds that a step did not need, if it has ended.
type Left = Result<Option<f64>, Problem>;

impl Step {
    pub(super) fn timed(change: Box<dyn Change>, seconds: f64) -> Self {
        Self::Timed { change, seconds, ease: None, elapsed: None }
    }

    pub(super) fn then(self, next: Self) -> Self {
        let mut steps = match self {
            Self::Sequence { steps, .. } => steps,
            first => vec![first],
        };
        steps.push(next);
        Self::Sequence { steps, done: 0 }
    }

    pub(super) fn with(self, other: Self) -> Self {
        let mut steps = match self {
            Self::Parallel(steps) => steps,
            first => vec![(first, false)],
        };
        steps.push((other, false));
        Self::Parallel(steps)
    }

    pub(super) fn ease(&mut self, new: Ease) {
        match self {
            Self::Timed { ease, .. } => _ = ease.get_or_insert(new),
            Self::Raise(_) | Self::Despawn => {}
            Self::Sequence { steps, .. } => steps.iter_mut().for_each(|step| step.ease(new)),
            Self::Parallel(steps) => steps.iter_mut().for_each(|(step, _)| step.ease(new)),
            Self::Repeat { inner, .. } | Self::Yoyo { inner, .. } => inner.ease(new),
        }
    }

    /// Spends up to `time` seconds. A step that ends is ready to be played again.
    pub(super) fn advance(
        &mut self,
        world: &mut World,
        entity: Entity,
        mut time: f64,
        is_backwards: bool,
    ) -> Left {
        macro_rules! finish_or_return {
            ($step:expr, $is_backwards:expr) => {
                match $step.advance(world, entity, time, $is_backwards)? {
                    Some(left) => time = left,
                    None => return Ok(None),
                }
            };
        }
        match self {
            _ if !world.contains(entity) => {}
            Self::Timed { seconds, .. } if seconds.is_nan() => {
                return Err("its length is NaN".into());
            }
            Self::Timed { change, seconds, ease, elapsed } => {
                match (elapsed.is_none(), is_backwards) {
                    (true, false) => change.begin(world, entity)?,
                    (true, true) => change.begin_return(world, entity)?,
                    (false, _) => {}
                }
                let now = elapsed.unwrap_or(0.0) + time;
                *elapsed = Some(now).filter(|now| *now < *seconds - TOLERANCE);
                let share = elapsed.map_or(1.0, |now| now / *seconds);
                let share = if is_backwards { 1.0 - share } else { share };
                change.apply(world, entity, ease.unwrap_or_default().apply(share))?;
                return Ok(elapsed.is_none().then(|| (now - seconds.max(0.0)).max(0.0)));
            }
            Self::Raise(_) | Self::Despawn if is_backwards => {}
            Self::Raise(action) => {
                let action = action.clone().with_target(action.target.unwrap_or(entity));
                world.resource_or_default::<Actions>().raise(action);
            }
            // As a command, so that the handler of an action just before it still finds the entity.
            Self::Despawn => _ = world.commands().despawn(entity),
            Self::Sequence { steps, done } => {
                while *done < steps.len() {
                    let at = if is_backwards { steps.len() - 1 - *done } else { *done };
                    finish_or_return!(steps[at], is_backwards);
                    *done += 1;
                }
                *done = 0;
            }
            Self::Parallel(steps) => {
                let given = time;
                for (step, has_ended) in steps.iter_mut().filter(|(_, has_ended)| !has_ended) {
                    let left = step.advance(world, entity, given, is_backwards)?;
                    *has_ended = left.is_some();
                    time = time.min(left.unwrap_or(0.0));
                }
                if steps.iter().any(|(_, has_ended)| !has_ended) {
                    return Ok(None);
                }
                steps.iter_mut().for_each(|(_, has_ended)| *has_ended = false);
            }
            Self::Repeat { inner, count, done } => {
                for lap in 0.. {
                    if *count == Some(*done) {
                        break;
                    }
                    let before = time;
                    finish_or_return!(inner, is_backwards);
                    *done = done.wrapping_add(1);
                    if lap == MOST_LAPS || (count.is_none() && time >= before) {
                        return Ok(None);
                    }
                }
                *done = 0;
            }
            Self::Yoyo { inner, is_returning } => {
                if !*is_returning {
                    finish_or_return!(inner, false);
                    *is_returning = true;
                }
                finish_or_return!(inner, true);
                *is_returning = false;
            }
        }
        Ok(Some(time))
    }
}

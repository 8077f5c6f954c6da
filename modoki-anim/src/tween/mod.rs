//! Changes over time that code asks for.

mod change;
mod ease;
mod running;
mod step;
mod tweenable;

use std::fmt;
use std::ops::Add;

use modoki_ecs::{Component, Entity, FieldValue, World};
use modoki_frame::Action;
use modoki_transform::Transform;
use modoki_transform::glam::DVec3;

use self::change::{Change, Custom, Named, Typed};
pub use self::ease::Ease;
pub use self::running::{TweenFinished, TweenId, Tweens};
use self::step::Step;
pub use self::tweenable::Tweenable;

/// Changes to an entity over time, one after another or side by side. [`Tweens`] runs it.
///
/// Each change starts from the value that its field has when its turn comes.
///
/// ```
/// use modoki_anim::{Ease, Tween};
/// use modoki_transform::{Transform, glam::DVec3};
///
/// let collect = Tween::by(|pose: &mut Transform| &mut pose.position.y, -40.0, 0.3)
///     .ease(Ease::BackOut)
///     .then(Tween::scale_to(DVec3::ZERO, 0.2).with(Tween::field("Renderable2D", "opacity", 0.0, 0.2)))
///     .then_raise("coin.collected")
///     .then_despawn();
/// ```
#[must_use = "it does nothing until it is given to `Tweens::start`"]
pub struct Tween {
    step: Step,
    is_unscaled: bool,
}

/// One change.
impl Tween {
    /// Takes the field that `field` leads to, to `target`.
    pub fn to<C: Component, T: Tweenable>(
        field: impl Fn(&mut C) -> &mut T + Send + 'static,
        target: T,
        seconds: f64,
    ) -> Self {
        Self::of(Typed::new(field, false, move |now| (now, target.clone())), seconds)
    }

    /// Sets the field to `start`, and takes it to `target`.
    pub fn from_to<C: Component, T: Tweenable>(
        field: impl Fn(&mut C) -> &mut T + Send + 'static,
        start: T,
        target: T,
        seconds: f64,
    ) -> Self {
        Self::of(Typed::new(field, false, move |_| (start.clone(), target.clone())), seconds)
    }

    /// Adds `offset` to the field. Each repeat goes on from where the last one ended.
    pub fn by<C: Component, T: Tweenable + Add<Output = T>>(
        field: impl Fn(&mut C) -> &mut T + Send + 'static,
        offset: T,
        seconds: f64,
    ) -> Self {
        Self::of(
            Typed::new(field, true, move |now: T| (now.clone(), now + offset.clone())),
            seconds,
        )
    }

    /// Takes a number or a colour, which is named as in files, to `target`. A field of any other
    /// type is set when the time is up.
    pub fn field(
        component: impl Into<String>,
        path: impl Into<String>,
        target: impl FieldValue,
        seconds: f64,
    ) -> Self {
        Self::of(Named::new(component.into(), path.into(), target.to_value()), seconds)
    }

    /// Calls `apply` in each tick, with the eased progress from 0 to 1.
    pub fn custom(
        seconds: f64,
        apply: impl FnMut(&mut World, Entity, f64) + Send + 'static,
    ) -> Self {
        Self::of(Custom(apply), seconds)
    }

    /// Takes `Transform::position` to `position`.
    pub fn move_to(position: impl Into<DVec3>, seconds: f64) -> Self {
        Self::to(|pose: &mut Transform| &mut pose.position, position.into(), seconds)
    }

    /// Adds `offset` to `Transform::position`.
    pub fn move_by(offset: impl Into<DVec3>, seconds: f64) -> Self {
        Self::by(|pose: &mut Transform| &mut pose.position, offset.into(), seconds)
    }

    /// Takes the Euler angles to `angles`, each in a straight line, so it can make whole turns.
    pub fn rotate_to(angles: impl Into<DVec3>, seconds: f64) -> Self {
        Self::to(|pose: &mut Transform| &mut pose.rotation, angles.into(), seconds)
    }

    /// Takes `Transform::scale` to `scale`.
    pub fn scale_to(scale: impl Into<DVec3>, seconds: f64) -> Self {
        Self::to(|pose: &mut Transform| &mut pose.scale, scale.into(), seconds)
    }

    /// Does nothing for a while.
    pub fn wait(seconds: f64) -> Self {
        Self::custom(seconds, |_, _, _| {})
    }

    fn of(change: impl Change + 'static, seconds: f64) -> Self {
        Self { step: Step::timed(Box::new(change), seconds), is_unscaled: false }
    }
}

/// Putting changes together. Each of these applies to all that it is called on.
impl Tween {
    /// Gives this easing to each change that has none yet. Without any, a change is linear.
    pub fn ease(mut self, ease: Ease) -> Self {
        self.step.ease(ease);
        self
    }

    /// Waits this long before it begins.
    pub fn delay(self, seconds: f64) -> Self {
        Self::wait(seconds).then(self)
    }

    /// Goes on with `next`.
    pub fn then(self, next: Self) -> Self {
        Self { step: self.step.then(next.step), is_unscaled: self.is_unscaled || next.is_unscaled }
    }

    /// Runs `other` at the same time. It ends when both have.
    pub fn with(self, other: Self) -> Self {
        Self {
            step: self.step.with(other.step),
            is_unscaled: self.is_unscaled || other.is_unscaled,
        }
    }

    /// Goes on by raising an action. Unless it has a target, that is the tween's entity.
    pub fn then_raise(self, action: impl Into<Action>) -> Self {
        Self { step: self.step.then(Step::Raise(action.into())), ..self }
    }

    /// Ends by despawning the entity.
    pub fn then_despawn(self) -> Self {
        Self { step: self.step.then(Step::Despawn), ..self }
    }

    /// Plays it backwards too. On the way back it raises and despawns nothing.
    pub fn yoyo(self) -> Self {
        Self { step: Step::Yoyo { inner: Box::new(self.step), is_returning: false }, ..self }
    }

    /// Plays it `count` times in all.
    pub fn repeat(self, count: u32) -> Self {
        Self {
            step: Step::Repeat { inner: Box::new(self.step), count: Some(count), done: 0 },
            ..self
        }
    }

    /// Plays it until it is cancelled.
    pub fn forever(self) -> Self {
        Self { step: Step::Repeat { inner: Box::new(self.step), count: None, done: 0 }, ..self }
    }

    /// Has the whole tween ignore `Time::scale`, as one in a pause menu must.
    pub fn unscaled(self) -> Self {
        Self { is_unscaled: true, ..self }
    }
}

impl fmt::Debug for Tween {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tween").finish_non_exhaustive()
    }
}

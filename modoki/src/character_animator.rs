//! Joins flipbooks to the 2D character controller.

use modoki_anim::SpriteAnimator;
use modoki_ecs::{Active, Component, Entity, Query, Setters, Warnings, Without};
use modoki_frame::{App, IntoSystemConfig, Paused, Priority};
use modoki_paint::Renderable2D;
use modoki_physics::{CharacterController2D, CharacterMode};

/// Picks the clip of this entity's `SpriteAnimator` from the state of its `CharacterController2D`.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "Animation")]
#[non_exhaustive]
pub struct CharacterAnimator2D {
    /// The clip for standing.
    pub idle_clip: String,
    /// The clip for moving on the ground.
    pub walk_clip: String,
    /// The clip for being in the air.
    pub jump_clip: String,
    /// The clip for coming down again. Empty keeps the one for the air.
    pub fall_clip: String,
    /// It walks when the controller's direction is longer than this.
    #[field(range = 0.0..=1.0)]
    pub move_threshold: f64,
    /// Mirrors the sprite while it faces left.
    pub flip: bool,
}

impl Default for CharacterAnimator2D {
    fn default() -> Self {
        let [idle_clip, walk_clip, jump_clip, fall_clip] =
            ["idle", "walk", "jump", ""].map(String::from);
        Self { idle_clip, walk_clip, jump_clip, fall_clip, move_threshold: 0.05, flip: true }
    }
}

type Character<'a> = (
    Entity,
    &'a CharacterAnimator2D,
    Option<&'a CharacterController2D>,
    Option<&'a mut SpriteAnimator>,
    Option<&'a mut Renderable2D>,
);

pub(crate) fn animate_characters(app: &mut App) {
    // After the game's own systems, which may steer.
    let choose = choose_clips.named("engine.characterAnimator2d");
    app.register::<CharacterAnimator2D>().add_system(Priority::ANIMATION - 2, choose);
}

fn choose_clips(
    mut characters: Query<Character<'_>, (Without<Paused>, Active)>,
    warnings: &Warnings,
) {
    let hierarchy = characters.hierarchy();
    for (entity, clips, controller, animator, renderable) in &mut characters {
        let Some((controller, mut animator)) = controller.zip(animator) else {
            warnings.warn(format!(
                "{}: CharacterAnimator2D needs a CharacterController2D and a SpriteAnimator beside it",
                hierarchy.describe(entity)
            ));
            continue;
        };
        let (direction, is_top_down) =
            (controller.direction, controller.mode == CharacterMode::TopDown);
        let pace = if is_top_down { direction.length() } else { direction.x.abs() };
        let clip = if controller.readback_ready && !controller.grounded {
            let is_falling = controller.vel_y > 0.0 && !clips.fall_clip.is_empty();
            if is_falling { &clips.fall_clip } else { &clips.jump_clip }
        } else if pace > clips.move_threshold {
            &clips.walk_clip
        } else {
            &clips.idle_clip
        };
        if animator.clip != *clip {
            animator.restart(clip);
        }
        let is_turned = |it: &Renderable2D| {
            clips.flip
                && direction.x.abs() > clips.move_threshold
                && it.flip_x != (direction.x < 0.0)
        };
        if let Some(mut renderable) = renderable.filter(|it| is_turned(it)) {
            renderable.flip_x = direction.x < 0.0;
        }
    }
}

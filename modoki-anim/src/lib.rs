//! What moves by itself: keyframe clips, tweens, flipbooks and timelines. It needs no window or
//! GPU, and repeats exactly.
//!
//! ```
//! use modoki_anim::{AnimPlugin, Ease, Tween, Tweens};
//! use modoki_frame::App;
//! use modoki_transform::Transform;
//!
//! let mut app = App::new();
//! app.add_plugin(AnimPlugin);
//! let gate = app.world_mut().spawn(Transform::default());
//!
//! let lift = Tween::to(|pose: &mut Transform| &mut pose.position.y, 3.0, 0.5).ease(Ease::CubicOut);
//! app.world_mut().resource_or_default::<Tweens>().start(gate, lift);
//! (0..30).for_each(|_| app.tick());
//! assert_eq!(app.world().get::<Transform>(gate), Some(&Transform::from_xyz(0.0, 3.0, 0.0)));
//! ```
//!
//! | to | see |
//! |---|---|
//! | play curves on any reflected field | [`Animator`], [`KeyframeClip`] |
//! | ease a field from code | [`Tween`], [`Tweens`] |
//! | flip through sprites (feature `sprites`) | `SpriteAnimator`, `Flipbooks` |
//! | stage a cutscene | [`Director`], [`Timeline`] |
#![forbid(unsafe_code)]

mod actions;
mod events;
mod keyframes;
mod loaded;
mod name_path;
mod plugin;
mod reading;
#[cfg(feature = "sprites")]
mod sprites;
#[cfg(test)]
mod tests;
mod timeline;
mod tween;

pub use events::{ClipFinished, SequenceEvent, SequencePhase};
pub use keyframes::{Animator, ClipEntry, Keyframe, KeyframeClip};
pub use plugin::AnimPlugin;
#[cfg(feature = "sprites")]
pub use sprites::{Flipbook, FlipbookMode, Flipbooks, SpriteAnimator};
pub use timeline::{Director, OnSequence, Timeline};
pub use tween::{Ease, Tween, TweenFinished, TweenId, Tweenable, Tweens};

/// Sixty steps of 1/60 must make a second, however they round.
const TOLERANCE: f64 = 1e-9;

/// For lookup only: nothing observable follows its order.
type HashMap<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;

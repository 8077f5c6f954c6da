//! The system that moves each skinned model's pose on.

use std::sync::Arc;

use modoki_assets::Assets;
use modoki_ecs::{
    Active, AssetKind, AssetRef, Commands, Entity, EventWriter, Hierarchy, Local, Mut, Query,
    Record, Res, ResMut, Value, Warnings, With, Without,
};
use modoki_frame::{Journal, PlayState, Time};
use modoki_scene::SceneAssets;

use super::playback::{Motion, Playback};
use super::{ModelPose, SkeletalAnimator, SkeletalEvent, SkeletalEventKind, SkinnedModel};
use crate::model::NodePose;
use crate::{Model, SkeletalClip};

type Instance = (
    Entity,
    &'static SkinnedModel,
    Option<&'static mut SkeletalAnimator>,
    Option<(&'static mut Playback, &'static mut ModelPose)>,
);

/// The pose that is being worked out, and a layer to blend into it.
#[derive(Default)]
pub(super) struct Scratch(Vec<NodePose>, Vec<NodePose>);

/// It is in the pipeline twice: `IN_PLAY`, and for an editor that has paused or stopped the game,
/// where no time passes and the pose follows edits.
#[expect(clippy::too_many_arguments, reason = "a system's parameters")]
pub(super) fn animate<const IN_PLAY: bool>(
    mut instances: Query<Instance, Active>,
    bare: Query<Entity, (With<Playback>, Without<SkinnedModel>)>,
    assets: Option<Res<Assets>>,
    scene: Option<Res<SceneAssets>>,
    time: Res<Time>,
    state: Res<PlayState>,
    mut journal: ResMut<Journal>,
    mut events: EventWriter<SkeletalEvent>,
    mut commands: Commands,
    mut scratch: Local<Scratch>,
    hierarchy: &Hierarchy,
    warnings: &Warnings,
) {
    let Some(assets) = assets.filter(|_| IN_PLAY || *state != PlayState::Playing) else { return };
    let seconds = if IN_PLAY { time.delta } else { 0.0 };
    for entity in &bare {
        commands.remove::<(Playback, ModelPose)>(entity);
    }
    for (entity, skinned, animator, state) in &mut instances {
        let anim_set = animator.as_ref().map(|it| &it.anim_set);
        let waits = |scene: &SceneAssets| {
            is_due(scene, &assets, &skinned.model)
                || anim_set.is_some_and(|set| is_due(scene, &assets, set))
        };
        if scene.as_deref().is_some_and(waits) {
            continue;
        }
        let Some(model) = assets.get_shared(&skinned.model) else {
            if state.is_some() {
                commands.remove::<(Playback, ModelPose)>(entity);
            }
            continue;
        };
        let warn = |problem| warnings.warn(format!("{}: {problem}", hierarchy.describe(entity)));
        let notice = |kind, clip: &SkeletalClip| {
            let event = SkeletalEvent { entity, kind, clip: clip.clone_name() };
            record(&mut journal, &event, hierarchy);
            events.send(event);
        };
        let step = Step { model: &model, assets: &assets, seconds };
        match state {
            Some((mut playback, mut pose)) => {
                match step.play(playback.untracked(), animator, warn, notice) {
                    Motion::None if pose.is_moving() => pose.come_to_rest(),
                    Motion::None => {}
                    motion => step.pose(&playback, &mut pose, motion, &mut scratch),
                }
            }
            None => {
                let (mut playback, mut pose) = Default::default();
                step.play(&mut playback, animator, warn, notice);
                step.pose(&playback, &mut pose, Motion::Jump, &mut scratch);
                commands.insert(entity, (playback, pose));
            }
        }
    }
}

/// Whether the asset comes with the next tick. It may be there already, but not in every run.
fn is_due<K: AssetKind>(scene: &SceneAssets, assets: &Assets, asset: &AssetRef<K>) -> bool {
    !asset.is_none() && !scene.request(assets, asset)
}

struct Step<'a> {
    model: &'a Arc<Model>,
    assets: &'a Assets,
    seconds: f64,
}

impl Step<'_> {
    fn play(
        &self,
        playback: &mut Playback,
        animator: Option<Mut<SkeletalAnimator>>,
        warn: impl Fn(String),
        notice: impl FnMut(SkeletalEventKind, &SkeletalClip),
    ) -> Motion {
        let usual = SkeletalAnimator::default();
        if animator.is_none() {
            playback.forget_report();
        }
        let settings = animator.as_deref().unwrap_or(&usual);
        let followed = playback.follow(self.model, settings, self.assets, warn);
        let advanced = playback.advance(if settings.playing { self.seconds } else { 0.0 }, notice);
        if let Some(mut animator) = animator
            && playback.report(animator.untracked())
        {
            animator.mark_changed();
        }
        followed.max(advanced)
    }

    fn pose(
        &self,
        playback: &Playback,
        pose: &mut ModelPose,
        motion: Motion,
        scratch: &mut Scratch,
    ) {
        playback.sample(self.model, &mut scratch.0, &mut scratch.1);
        pose.set(self.model, &scratch.0, motion == Motion::Smooth);
    }
}

fn record(journal: &mut Journal, event: &SkeletalEvent, hierarchy: &Hierarchy) {
    if journal.capacity() == 0 {
        return;
    }
    let kind = match event.kind {
        SkeletalEventKind::Start => "@anim-start",
        SkeletalEventKind::Loop => "@anim-loop",
        SkeletalEventKind::Finish => "@anim-finish",
    };
    let guid = hierarchy.guid(event.entity).map(|guid| guid.to_string());
    let payload: [(_, Value); 3] = [
        ("entity", guid.into()),
        ("name", hierarchy.name(event.entity).into()),
        ("clip", (&*event.clip).into()),
    ];
    journal.record(kind, Record::from_iter(payload));
}

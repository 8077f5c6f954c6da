//! Finds each emitter's effect, and starts a run of it.

use std::collections::BTreeSet;

use modoki_assets::{Assets, LoadState};
use modoki_ecs::{AssetRef, Entity, Hierarchy, Warnings};
use modoki_frame::Rng;
use modoki_scene::SceneAssets;

use crate::run::Run;
use crate::{ParticleEffect, ParticleEmitter};

/// What an emitter's run was made from.
#[derive(Clone)]
pub(crate) struct Binding {
    asset: AssetRef<ParticleEffect>,
    /// The sum of those of the effect and of its sub-emitters' effects.
    revisions: u64,
    /// The revision of all assets, when that sum was last right.
    checked_at: u64,
}

impl ParticleEmitter {
    /// The effect as its author wrote it, if it is there.
    pub(crate) fn source<'a>(&'a self, assets: Option<&'a Assets>) -> Option<&'a ParticleEffect> {
        match self.effect.is_none() {
            true => self.state().own_effect.as_deref(),
            false => assets?.get(&self.effect),
        }
    }
}

/// Makes the scene hold all that an emitter needs.
pub(crate) fn hold(emitter: &ParticleEmitter, assets: &Assets, scene: &SceneAssets) {
    fn hold_parts(effect: &ParticleEffect, scene: &SceneAssets) {
        scene.acquire(&effect.render.texture);
        effect.sub_emitters.iter().for_each(|sub| scene.acquire(&sub.effect));
    }
    // The loader declares what a file needs. Nothing does for an effect that was made in code.
    scene.acquire(&emitter.effect);
    let Some(effect) = emitter.source(Some(assets)) else { return };
    if emitter.effect.is_none() || assets.is_made_in_code(&emitter.effect) {
        hold_parts(effect, scene);
    }
    let made_in_code = effect.sub_emitters.iter().filter(|sub| assets.is_made_in_code(&sub.effect));
    made_in_code.filter_map(|sub| assets.get(&sub.effect)).for_each(|it| hold_parts(it, scene));
}

pub(crate) struct Binder<'a> {
    pub(crate) assets: Option<&'a Assets>,
    pub(crate) scene: Option<&'a SceneAssets>,
    pub(crate) seed: u64,
    pub(crate) tick: u64,
    pub(crate) hierarchy: &'a Hierarchy,
    pub(crate) warnings: &'a Warnings,
    /// An effect that a game fires a thousand times still warns once.
    pub(crate) reported: &'a mut BTreeSet<(Option<u128>, String)>,
}

impl Binder<'_> {
    /// Says whether the emitter is up to date. It then has a run, unless it has no effect to play.
    pub(crate) fn bind(&mut self, entity: Entity, emitter: &mut ParticleEmitter) -> bool {
        let now = self.assets.map_or(0, Assets::revision);
        let bound = emitter.state().binding.as_ref().filter(|it| it.asset == emitter.effect);
        if bound.is_some_and(|bound| bound.checked_at == now) {
            return true;
        }

        let source = emitter.source(self.assets);
        let subs = source.into_iter().flat_map(|it| &it.sub_emitters).map(|sub| &sub.effect);
        let needed = subs.chain(std::iter::once(&emitter.effect)).filter(|asset| !asset.is_none());
        let revisions = self
            .assets
            .map_or(0, |assets| needed.clone().map(|asset| assets.revision_of(asset)).sum());
        if bound.is_none_or(|bound| bound.revisions != revisions) {
            if needed.into_iter().any(|asset| self.is_coming(asset)) {
                return false;
            }
            let run = self.start(entity, &emitter.effect, source);
            let state = emitter.state_mut();
            // Unlike any version of an emitter that this one has replaced.
            (state.run, state.version) = (run.map(Box::new), self.tick << 32);
        }
        let asset = emitter.effect.clone();
        emitter.state_mut().binding = Some(Binding { asset, revisions, checked_at: now });
        true
    }

    fn is_coming(&self, asset: &AssetRef<ParticleEffect>) -> bool {
        self.assets.is_some_and(|assets| {
            self.scene.is_some_and(|scene| !scene.request(assets, asset))
                || matches!(assets.state(asset), LoadState::Absent | LoadState::Loading)
        })
    }

    fn start(
        &mut self,
        entity: Entity,
        asset: &AssetRef<ParticleEffect>,
        source: Option<&ParticleEffect>,
    ) -> Option<Run> {
        let (assets, identity) = (self.assets, identity(self.hierarchy, entity));
        // Not drawn from the game's numbers, so that adding an effect changes nothing else.
        let seed = Rng::new(self.seed).bits() ^ Rng::new(identity).bits();
        let effect = self.repaired(entity, asset, source)?;
        let children = effect.sub_emitters.iter().filter_map(|rule| {
            let source = assets.and_then(|assets| assets.get(&rule.effect));
            Some((rule.clone(), self.repaired(entity, &rule.effect, source)?))
        });
        let children: Vec<_> = children.collect();
        Some(Run::new(effect, children, seed))
    }

    fn repaired(
        &mut self,
        entity: Entity,
        asset: &AssetRef<ParticleEffect>,
        source: Option<&ParticleEffect>,
    ) -> Option<ParticleEffect> {
        let (effect, faults) = source?.repaired();
        for fault in faults {
            if self.reported.insert((asset.guid().map(|it| it.to_u128()), fault.clone())) {
                let entry =
                    self.assets.zip(asset.guid()).and_then(|(it, guid)| it.manifest().get(guid));
                let file = entry.map(|entry| format!(" {}", entry.path())).unwrap_or_default();
                let who = self.hierarchy.describe(entity);
                self.warnings.warn(format!("{who}: particle effect{file}: {fault}"));
            }
        }
        Some(effect)
    }
}

/// A number for the entity that is the same in every run.
pub(crate) fn identity(hierarchy: &Hierarchy, entity: Entity) -> u64 {
    let fold = |wide: u128| wide as u64 ^ Rng::new((wide >> 64) as u64).bits();
    hierarchy.guid(entity).map_or(entity.to_bits(), |guid| fold(guid.to_u128()))
}

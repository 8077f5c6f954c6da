use std::sync::Arc;

use modoki_assets::{Assets, LoadState};
use modoki_ecs::{AssetKind, AssetRef, Entity, World};
use modoki_scene::SceneAssets;

/// Tells when all that was worked out from assets has to be worked out again.
#[derive(Default)]
pub(crate) struct Freshness(Option<(u64, u64, usize)>);

impl Freshness {
    /// Whether an asset, the scene or the registry has changed since the last call.
    pub(crate) fn has_expired(&mut self, world: &World) -> bool {
        let revision = world.resource().map_or(0, Assets::revision);
        let now = Some((revision, world.swap_count(), world.registry().iter().len()));
        std::mem::replace(&mut self.0, now) != now
    }
}

/// The asset that a `field` of `entity` names, if this tick may read it. One that the scene does
/// not hold yet is there in the next.
pub(crate) fn fetch<T: AssetKind + Send + Sync>(
    world: &World,
    entity: Entity,
    field: &str,
    asset: &AssetRef<T>,
) -> Option<Arc<T>> {
    let (assets, scene) = world.resource::<Assets>().zip(world.resource::<SceneAssets>())?;
    if !scene.request(assets, asset) {
        return None;
    }
    let found = assets.get_shared(asset);
    if let (None, LoadState::Failed(cause)) = (&found, assets.state(asset)) {
        world.warn(format!("{}: {field} cannot be played: {cause}", world.describe(entity)));
    }
    found
}

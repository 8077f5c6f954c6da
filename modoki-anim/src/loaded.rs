use std::sync::Arc;

use modoki_assets::Assets;
use modoki_ecs::{AssetKind, AssetRef, World};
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

/// The asset, if this tick may read it. One that the scene does not hold yet is there in the next.
pub(crate) fn fetch<T: AssetKind + Send + Sync>(
    world: &World,
    asset: &AssetRef<T>,
) -> Option<Arc<T>> {
    let (assets, scene) = world.resource::<Assets>().zip(world.resource::<SceneAssets>())?;
    scene.request(assets, asset).then(|| assets.get_shared(asset)).flatten()
}

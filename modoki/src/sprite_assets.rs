//! Loads the images that code gives to 2D entities, so that a game need not.

use modoki_ecs::{Changed, Query, Res};
use modoki_paint::{Renderable2D, Sprite};
use modoki_scene::SceneAssets;

/// The next tick waits for them, so picking sees the same sizes in every run.
pub(crate) fn hold_sprite_assets(
    renderables: Query<&Renderable2D, Changed<Renderable2D>>,
    scene: Res<SceneAssets>,
) {
    let mut last = None;
    for renderable in &renderables {
        if let Sprite::Image(image) = &renderable.sprite
            && last.replace(image) != Some(image)
        {
            scene.acquire(image);
        }
    }
}

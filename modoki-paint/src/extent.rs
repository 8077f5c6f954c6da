//! Where a 2D entity lies, for tools that outline it.

use glam::DAffine2;
use modoki_assets::Assets;
use modoki_ecs::{Entity, World};
use modoki_transform::WorldPoses;

use crate::image::LoadedImage;
use crate::path::ColliderPath;
use crate::path_data::curves_of;
use crate::placement::{LocalBox, flatten};
use crate::text_layout::TextLayouts;
use crate::view::canvas_of;
use crate::{Path2D, Rect, Renderable2D, Sprite, Text2D, Views2D};

/// The box around an entity's sprite, path and text, in its own space.
pub fn own_box(world: &World, entity: Entity) -> Option<Rect> {
    let shaped = world.get::<ColliderPath>(entity).and_then(|it| path_box(&it.0));
    let sprite = world.get::<Renderable2D>(entity).map(|renderable| {
        let image = match (&renderable.sprite, world.resource::<Assets>()) {
            (Sprite::Image(sprite), Some(assets)) => LoadedImage::find(assets, sprite),
            _ => None,
        };
        let LocalBox { center, half_size } = LocalBox::of(renderable, image.map(|it| it.size));
        Rect::from_corners(center - half_size.abs(), center + half_size.abs())
    });
    let path = world.get::<Path2D>(entity).and_then(path_box);
    let layout = world.resource::<TextLayouts>().and_then(|layouts| layouts.get(entity));
    let text = layout.zip(world.get::<Text2D>(entity)).map(|(layout, text)| layout.bounds(text));
    let around = |a: Rect, b: Rect| Rect::from_corners(a.min().min(b.min()), a.max().max(b.max()));
    [shaped.or(sprite), path, text].into_iter().flatten().reduce(around)
}

fn path_box(path: &Path2D) -> Option<Rect> {
    let around = kurbo::Shape::bounding_box(curves_of(&path.data)?);
    Some(Rect::from_corners([around.x0, around.y0].into(), [around.x1, around.y1].into()))
}

/// From an entity's own space to logical pixels of the viewport, as the last tick left things.
pub fn to_viewport(world: &World, entity: Entity) -> Option<DAffine2> {
    let surface = world.resource::<Views2D>()?.0.of(canvas_of(world, entity))?;
    Some(surface.place(&flatten(&world.resource::<WorldPoses>()?.get(entity)?)))
}

/// From the world of a canvas, or for `None` of the window, to logical pixels of the viewport.
pub fn canvas_to_viewport(world: &World, canvas: Option<Entity>) -> Option<DAffine2> {
    Some(world.resource::<Views2D>()?.0.of(canvas)?.positions)
}

//! What is drawn at a point. It needs neither a GPU nor the paint order of the whole world.

use std::cmp::Ordering;

use glam::DVec2;
use modoki_assets::Assets;
use modoki_ecs::{Active, Entity, QueryFilter, With, World};
use modoki_input::__private::Picker;
use modoki_input::Pickable;
use modoki_transform::WorldPoses;

use crate::drawable::{DrawKind, Drawable};
use crate::image::LoadedImage;
use crate::path::ColliderPath;
use crate::placement::{LocalBox, flatten};
use crate::text_layout::TextLayouts;
use crate::tree_order::painting_order;
use crate::view::{Surface, canvas_of};
use crate::{Path2D, Renderable2D, Sprite, Text2D, Views2D};

/// The topmost 2D entity at `position`, in logical viewport pixels, as the last tick left things.
///
/// Shapes and paths count within their outlines, and images and texts within their boxes. Opacity
/// plays no part, and UI nodes do not stand in the way. It looks at every 2D entity once.
pub fn pick(world: &World, position: DVec2) -> Option<Entity> {
    topmost::<Active>(world, position, true)
}

/// Like [`pick`], but also where a canvas is clipped, and beyond the viewport.
pub fn pick_unclipped(world: &World, position: DVec2) -> Option<Entity> {
    topmost::<Active>(world, position, false)
}

pub(crate) const PICKER: Picker = Picker {
    layer: 2,
    pick: |world, position| topmost::<(Active, With<Pickable>)>(world, position, true),
    locate: |world, entity, position, _| {
        let views = world.resource::<Views2D>().filter(|_| world.contains(entity))?;
        Some(views.0.of(canvas_of(world, entity))?.view().screen_to_world(position).extend(0.0))
    },
};

fn topmost<F: QueryFilter>(world: &World, position: DVec2, clips: bool) -> Option<Entity> {
    let (views, poses) = (world.resource::<Views2D>()?, world.resource()?);
    let (assets, layouts) = (world.resource::<Assets>(), world.resource::<TextLayouts>());
    let mut surfaces = views.0.all().iter().rev().filter(|it| !clips || it.clip.contains(position));
    surfaces.find_map(|surface| {
        let mut probe = Probe { world, poses, surface, position, top: None };
        probe.test::<Renderable2D, F>(|entity, renderable, point| match renderable.sprite {
            Sprite::Collider => {
                world.get(entity).is_some_and(|ColliderPath(path)| path.contains(point))
            }
            _ => covers(renderable, assets, point),
        });
        probe.test::<Path2D, F>(|_, path, point| path.contains(point));
        probe.test::<Text2D, F>(|entity, text, point| {
            let layout = layouts.and_then(|layouts| layouts.get(entity));
            layout.is_some_and(|layout| layout.bounds(text).contains(point))
        });
        probe.top.map(|hit| hit.entity)
    })
}

struct Probe<'w> {
    world: &'w World,
    poses: &'w WorldPoses,
    surface: &'w Surface,
    position: DVec2,
    top: Option<Hit>,
}

#[derive(Clone, Copy)]
struct Hit {
    layer: i32,
    entity: Entity,
    kind: DrawKind,
}

impl Probe<'_> {
    /// `covers` gets the point in the entity's own space.
    fn test<C: Drawable, F: QueryFilter>(&mut self, covers: impl Fn(Entity, &C, DVec2) -> bool) {
        for (entity, drawable) in self.world.query_filtered::<(Entity, &C), F>() {
            let Some((layer, pose)) = drawable.layer().zip(self.poses.get(entity)) else {
                continue;
            };
            let placed = self.surface.place(&flatten(&pose));
            let point = placed.matrix2.inverse() * (self.position - placed.translation);
            let hit = Hit { layer, entity, kind: C::KIND };
            if point.is_finite()
                && covers(entity, drawable, point)
                && canvas_of(self.world, entity) == self.surface.canvas
                && self.top.is_none_or(|top| self.compare(hit, top).is_gt())
            {
                self.top = Some(hit);
            }
        }
    }

    fn compare(&self, a: Hit, b: Hit) -> Ordering {
        let by_tree = || painting_order(self.world, a.entity, b.entity);
        a.layer.cmp(&b.layer).then_with(by_tree).then(a.kind.cmp(&b.kind))
    }
}

fn covers(renderable: &Renderable2D, assets: Option<&Assets>, point: DVec2) -> bool {
    let within = |local: LocalBox| (point - local.center) / local.half_size;
    let unit = within(LocalBox::of(renderable, None));
    let is_in_box = |unit: DVec2| unit.abs().cmple(DVec2::ONE).all();
    match &renderable.sprite {
        Sprite::Unset | Sprite::Circle => unit.length_squared() <= 1.0,
        Sprite::Square => is_in_box(unit),
        Sprite::Triangle => unit.y <= 1.0 && 2.0 * unit.x.abs() <= unit.y + 1.0,
        Sprite::Collider => false,
        Sprite::Image(_) if !renderable.keep_aspect => is_in_box(unit),
        Sprite::Image(sprite) => assets
            .and_then(|assets| LoadedImage::find(assets, sprite))
            .is_some_and(|image| is_in_box(within(LocalBox::of(renderable, Some(image.size))))),
    }
}

//! Where entities are, in the 3D world and in the game's viewport.

use modoki::ecs::{Entity, World};
use modoki::frame::Viewport;
use modoki::glam::DVec3;
use modoki::model::{View3D, world_bounds};
use modoki::paint::__private::{bounds_of, own_box, to_viewport};
use modoki::paint::Rect;
use modoki::transform::WorldPoses;
use modoki::ui::UiLayout;

/// The least and the greatest corner of a box.
pub(crate) type Corners = (DVec3, DVec3);

/// Around what these entities and their descendants draw in 3D.
pub(crate) fn in_space(world: &World, entities: impl Iterator<Item = Entity>) -> Option<Corners> {
    around(entities.filter_map(|entity| world_bounds(world, entity)).map(|it| (it.min, it.max)))
}

/// Around the origins of these entities.
pub(crate) fn of_positions(
    world: &World,
    entities: impl Iterator<Item = Entity>,
) -> Option<Corners> {
    let poses = world.resource::<WorldPoses>()?;
    around(
        entities
            .filter_map(|it| poses.get(it))
            .map(|it| (it.translation - 0.5, it.translation + 0.5)),
    )
}

/// Around what these entities draw in 2D or as UI, in the game's viewport.
pub(crate) fn on_screen(world: &World, entities: impl Iterator<Item = Entity>) -> Option<Rect> {
    let of = |entity| {
        let node = world.resource::<UiLayout>().and_then(|layout| layout.rect(entity));
        node.or_else(|| Some(bounds_of(own_box(world, entity)?, &to_viewport(world, entity)?)))
    };
    let boxes =
        entities.filter_map(of).map(|rect| (rect.min().extend(0.0), rect.max().extend(0.0)));
    around(boxes).map(|(least, most)| Rect::from_corners(least.truncate(), most.truncate()))
}

/// Around one entity of any layer, as the game shows it.
pub(crate) fn in_viewport(world: &World, entity: Entity) -> Option<Rect> {
    let projected = || {
        let (least, most) = in_space(world, [entity].into_iter())?;
        let (viewport, view) = (world.resource::<Viewport>()?, View3D::of(world));
        let corner = |bits: u8| {
            let point = DVec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), most, least);
            view.world_to_screen(point, viewport).map(|at| (at.extend(0.0), at.extend(0.0)))
        };
        let (least, most) = around((0..8).map(corner).collect::<Option<Vec<_>>>()?.into_iter())?;
        Some(Rect::from_corners(least.truncate(), most.truncate()))
    };
    on_screen(world, [entity].into_iter()).or_else(projected).filter(|_| world.is_active(entity))
}

fn around(boxes: impl Iterator<Item = Corners>) -> Option<Corners> {
    let finite = boxes.filter(|(least, most)| least.is_finite() && most.is_finite());
    finite.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

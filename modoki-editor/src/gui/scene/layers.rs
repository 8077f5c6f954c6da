//! Which view an entity belongs in.

use modoki::ecs::{Active, Entity, With, World};
use modoki::model::{Camera, Light, Renderable3D, Renderable3DPrimitive, SkinnedModel};
use modoki::paint::__private::{canvas_of, canvas_to_viewport, viewport_rect};
use modoki::paint::{Camera2D, Canvas2D, Path2D, Renderable2D, Text2D};
use modoki::ui::{UiElement, UiLayout};

use crate::scene_view::ViewMode;

/// Hierarchies can be of any depth, and this is asked in every frame.
const MOST_ANCESTORS: usize = 64;

macro_rules! has_any {
    ($world:expr, $entity:expr; $($Component:ty),*) => {
        $($world.has::<$Component>($entity))||*
    };
}

/// By its components, or else by its nearest ancestor that tells. With `None` it fits both.
pub(super) fn layer_of(world: &World, entity: Entity) -> Option<ViewMode> {
    // By name, since a game may be built without them.
    let has_one_of = |names: [&str; 2], it| {
        names.iter().filter_map(|name| world.registry().get(name)).any(|info| info.is_on(world, it))
    };
    let own = |it| {
        if is_solid(world, it) || has_any!(world, it; Camera, Light) {
            return Some(ViewMode::Space);
        }
        let is_flat = is_drawn(world, it) || has_any!(world, it; Camera2D, Canvas2D, UiElement);
        match is_flat || has_one_of(["Collider2D", "Zone2D"], it) {
            true => Some(ViewMode::Plane),
            false => has_one_of(["Collider3D", "Zone3D"], it).then_some(ViewMode::Space),
        }
    };
    std::iter::once(entity).chain(world.ancestors(entity)).take(MOST_ANCESTORS).find_map(own)
}

/// Whether it has a shape of its own to click on.
pub(super) fn is_drawn(world: &World, entity: Entity) -> bool {
    is_solid(world, entity) || has_any!(world, entity; Renderable2D, Path2D, Text2D)
}

fn is_solid(world: &World, entity: Entity) -> bool {
    has_any!(world, entity; Renderable3DPrimitive, Renderable3D, SkinnedModel)
}

/// A 2D camera whose canvas shows.
pub(super) fn flat_camera(world: &World) -> Option<Entity> {
    let cameras = world.query_filtered::<Entity, (With<Camera2D>, Active)>();
    cameras.iter().find(|&camera| canvas_to_viewport(world, canvas_of(world, camera)).is_some())
}

/// The canvas that 2D work goes on: the selection's, or a camera's, or any. `None` is the window.
pub(super) fn working_canvas(world: &World, selected: Option<Entity>) -> Option<Entity> {
    let shows = |canvas: &Entity| canvas_to_viewport(world, Some(*canvas)).is_some();
    let tells =
        |it: &Entity| is_drawn(world, *it) && !is_solid(world, *it) || world.has::<Canvas2D>(*it);
    // One in a small UI node is an icon or a map, and not the level.
    let is_large = |canvas: &Entity| {
        let node = world.resource::<UiLayout>().and_then(|layout| layout.rect(*canvas));
        node.is_none_or(|it| {
            4.0 * it.size().element_product() > viewport_rect(world).size().element_product()
        })
    };
    match selected.filter(tells).or_else(|| flat_camera(world)) {
        Some(entity) => canvas_of(world, entity).filter(shows),
        None => {
            world.query_filtered::<Entity, With<Canvas2D>>().iter().filter(shows).find(is_large)
        }
    }
}

//! What a click or a box selects.

use modoki::ecs::{Entity, Guid, World};
use modoki::glam::{DVec2, DVec3};
use modoki::model::__private::for_each_mesh;
use modoki::model::cast_ray;
use modoki::paint::__private::{bounds_of, canvas_of, own_box, pick_unclipped, to_viewport};
use modoki::paint::{Canvas2D, Rect};
use modoki::ui::{ElementType, UiElement, UiLayout};

use super::lens::Eye;
use super::markers::{RADIUS, Spot};
use crate::editor::{Editor, Origin};
use crate::which::guid_of;

/// Markers are in front of all else.
pub(super) fn entity_at(world: &World, eye: Eye, spots: &[Spot], at: DVec2) -> Option<Entity> {
    spot_at(spots, at).map(|spot| spot.entity).or_else(|| drawn_at(world, eye, at))
}

pub(super) fn spot_at(spots: &[Spot], at: DVec2) -> Option<&Spot> {
    let near = spots.iter().filter(|spot| spot.at.distance(at) <= RADIUS);
    near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))
}

/// A UI node that paints nothing counts only where nothing else does, or one that lays out the
/// whole screen would hide the level.
pub(super) fn drawn_at(world: &World, eye: Eye, at: DVec2) -> Option<Entity> {
    if !eye.is_flat() {
        return cast_ray(world, eye.lens(world, None)?.ray(at), |_| true).map(|hit| hit.entity);
    }
    let at = eye.to_viewport(at);
    let sprite = pick_unclipped(world, at);
    let canvas = sprite.and_then(|sprite| canvas_of(world, sprite));
    let nodes = || world.resource::<UiLayout>().into_iter().flat_map(|layout| layout.nodes_at(at));
    let in_front =
        nodes().take_while(|&node| Some(node) != canvas).find(|&node| paints(world, node));
    in_front.or(sprite).or_else(|| nodes().next())
}

/// Whether it is a UI node that can be seen.
pub(super) fn paints(world: &World, node: Entity) -> bool {
    world.get::<UiElement>(node).is_some_and(|it| {
        let is_widget = it.element_type != ElementType::default();
        it.background_opacity > 0.0
            || it.border_width > 0.0
            || !it.text.is_empty()
            || !it.image.is_none()
            || is_widget
    })
}

/// All that lies in `marquee` with the middle half of its box, so that the ground and the backdrop
/// are not caught along with what is on them.
pub(super) fn entities_in(world: &World, eye: Eye, spots: &[Spot], marquee: Rect) -> Vec<Entity> {
    let (lens, placement) = (eye.lens(world, None), eye.placement());
    let is_flat_inside = |entity| {
        let is_shown_node = paints(world, entity) && !world.has::<Canvas2D>(entity);
        let node =
            world.resource::<UiLayout>().and_then(|it| it.rect(entity)).filter(|_| is_shown_node);
        let rect =
            node.or_else(|| Some(bounds_of(own_box(world, entity)?, &to_viewport(world, entity)?)));
        let corners = rect.map(|rect| [0.25, 0.75].map(|part| rect.min() + rect.size() * part));
        corners.is_some_and(|it| {
            it.into_iter().all(|it| marquee.contains(placement.transform_point2(it)))
        })
    };
    let is_solid_inside = |entity| {
        let mut is_inside = None;
        for_each_mesh(world, entity, |drawn| {
            let corner = |bits: u8| {
                let parts = DVec3::select(
                    [1, 2, 4].map(|bit| bits & bit != 0).into(),
                    DVec3::splat(0.75),
                    DVec3::splat(0.25),
                );
                lens.as_ref()?.project(
                    drawn.matrix.transform_point3(drawn.bounds.min + drawn.bounds.size() * parts),
                )
            };
            let own = (0..8).all(|bits| corner(bits).is_some_and(|at| marquee.contains(at)));
            is_inside = Some(is_inside.unwrap_or(true) && own);
        });
        is_inside == Some(true)
    };
    let active = world.hierarchy().depth_first().filter(|&entity| world.is_active(entity));
    let drawn =
        active.filter(|&it| if eye.is_flat() { is_flat_inside(it) } else { is_solid_inside(it) });
    drawn
        .chain(spots.iter().filter(|spot| marquee.contains(spot.at)).map(|spot| spot.entity))
        .collect()
}

/// The root of the instance that it is a member of, or else itself.
pub(super) fn whole_of(editor: &Editor, entity: Entity) -> Guid {
    let world = editor.world();
    let mut line =
        std::iter::once(entity).chain(world.ancestors(entity)).map(|it| guid_of(world, it));
    line.find(|&guid| editor.origin(guid) != Origin::Member).unwrap_or(guid_of(world, entity))
}

/// The selection after a click on `hit`. A first click on an instance takes the whole of it, and
/// from then on its members can be had.
pub(super) fn after_click(editor: &Editor, hit: Option<Entity>, adds: bool) -> Vec<Guid> {
    let mut selection = if adds { editor.selection().to_vec() } else { Vec::new() };
    let Some(hit) = hit else { return selection };
    let (own, whole) = (guid_of(editor.world(), hit), whole_of(editor, hit));
    let is_within = |last: Entity| {
        whole_of(editor, last) == whole
            && if adds { !selection.contains(&whole) } else { editor.selection().len() == 1 }
    };
    let chosen = if editor.selected().last().is_some_and(is_within) { own } else { whole };
    match selection.iter().position(|it| *it == chosen) {
        Some(at) => _ = selection.remove(at),
        None => selection.push(chosen),
    }
    selection
}

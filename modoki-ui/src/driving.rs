//! What a test needs in order to act as a player: where to put the pointer.

use glam::DVec2;
use modoki_ecs::{Entity, World};

use crate::input::Target;
use crate::node::middle;
use crate::tree::Tree;
use crate::{Ui, UiLayout};

fn find(world: &World, entity: Entity) -> Result<(&Tree, usize), String> {
    let tree = world.resource::<UiLayout>().map(|layout| &layout.tree);
    tree.and_then(|tree| Some((tree, tree.index_of(entity)?)))
        .ok_or_else(|| "it is not a UI node that shows".to_owned())
}

/// The middle of the part of a node that shows, unless something else would take a press there.
pub fn point_on(world: &World, entity: Entity) -> Result<DVec2, String> {
    let (tree, index) = find(world, entity)?;
    let clip = tree.stacking.inherited[tree.places[index - 1].parent].clip;
    let shown = tree.nodes[index].rect.intersection(clip.bounds);
    if shown.is_empty() {
        return Err("it has no size, or is out of view".to_owned());
    }
    let is_within = |inner, outer| tree.outward(inner).any(|around| around == outer);
    let is_in_front = |other| tree.nodes_at(middle(shown)).find(|&it| it == other || it == index);
    match Target::at(middle(shown), tree, world) {
        Some(Target { front, owner })
            if !is_within(front, index) && is_in_front(front) == Some(front) =>
        {
            let cover = tree.entity(owner.map_or(front, |(owner, _)| owner));
            Err(format!("it is covered by {}", world.describe(cover)))
        }
        _ => Ok(middle(shown)),
    }
}

/// The middle of a slider's thumb: now, and at `value`.
pub fn slider_points(world: &World, entity: Entity, value: f64) -> Result<[DVec2; 2], String> {
    let (tree, index) = find(world, entity)?;
    let slider = tree.nodes[index].slider().ok_or("it is not a slider")?;
    if !(slider.min..=slider.max).contains(&value) {
        return Err(format!("its values run from {} to {}", slider.min, slider.max));
    }
    Ok([slider.value, value].map(|it| middle(slider.thumb(it, tree.nodes[index].content_rect()))))
}

/// What the player has copied since the last call, for a host to put on the clipboard.
pub fn take_copied(ui: &mut Ui) -> Option<String> {
    ui.copied.take()
}

//! What a press at a point would act on.

use glam::DVec2;
use modoki_ecs::World;

use crate::node::Control;
use crate::tree::Tree;
use crate::{UiAction, UiElement, UiEvent, UiTouchButton, UiTouchStick};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Button,
    Field,
    Slider,
    TouchButton,
    Stick,
    /// It takes the press and does nothing.
    Shield,
}

#[derive(Clone, Copy)]
pub(crate) struct Target {
    /// The front node that blocks the pointer, or is inside one that does.
    pub front: usize,
    /// The innermost node around it that has a role. If there is none, it is in a scroll box.
    pub owner: Option<(usize, Role)>,
}

impl Target {
    pub(crate) fn at(point: DVec2, tree: &Tree, world: &World) -> Option<Self> {
        tree.nodes_at(point).find_map(|front| {
            let owner = tree.outward(front).find_map(|it| Some((it, role(it, tree, world)?)));
            let is_scrolled = || tree.outward(front).any(|it| tree.nodes[it].look.scrolls);
            let is_there = world.contains(tree.entity(front));
            (is_there && (owner.is_some() || is_scrolled())).then_some(Self { front, owner })
        })
    }
}

pub(super) fn role(index: usize, tree: &Tree, world: &World) -> Option<Role> {
    let entity = tree.entity(index);
    let is_clicked = |action: &UiAction| action.reactions_to(UiEvent::Click).next().is_some();
    let role = match tree.nodes[index].control {
        Control::Field(_) => Role::Field,
        Control::Slider(_) => Role::Slider,
        Control::None if world.has::<UiTouchStick>(entity) => Role::Stick,
        Control::None if world.has::<UiTouchButton>(entity) => Role::TouchButton,
        Control::None if world.get(entity).is_some_and(is_clicked) => Role::Button,
        Control::None => {
            return world.get::<UiElement>(entity)?.swallow_clicks.then_some(Role::Shield);
        }
    };
    Some(if tree.usable(world, entity).is_some() { role } else { Role::Shield })
}

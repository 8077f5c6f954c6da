//! The UI's copy of the world: kept current with as little work as each change allows.

use glam::DVec2;
use modoki_ecs::{Changed, Entity, EntityMap, Tick, World};
use modoki_paint::__private::Fonts;
use modoki_paint::Rect;
use taffy::Size;

use crate::anchor::Pin;
use crate::node::{Node, Stale};
use crate::outline::{Outline, Place, VIEWPORT};
use crate::{UiAnchor, UiElement, flex};

pub(crate) struct Tree {
    /// The viewport, then one for each of `places`.
    pub nodes: Vec<Node>,
    pub places: Vec<Place>,
    indices: EntityMap<usize>,
    outline: Outline,
    seen: Option<Seen>,
}

#[derive(Clone, Copy)]
struct Seen {
    tick: Tick,
    structure: u64,
    viewport: DVec2,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            nodes: vec![Node::default()],
            places: Vec::new(),
            indices: EntityMap::default(),
            outline: Outline::default(),
            seen: None,
        }
    }
}

impl Tree {
    pub(crate) fn node(&self, entity: Entity) -> Option<&Node> {
        self.indices.get(entity).map(|&index| &self.nodes[index])
    }

    /// Takes in what changed since the last call, and says what that made stale.
    pub(crate) fn project(&mut self, world: &World, viewport: DVec2, fonts: &mut Fonts) -> Stale {
        let now = Seen { tick: world.checkpoint(), structure: world.structure_version(), viewport };
        let Some(seen) = self.seen.replace(now) else {
            self.restructure(world);
            return self.update_all(world, viewport, fonts);
        };
        let elements = || world.query_filtered::<(Entity, &UiElement), Changed<UiElement>>();
        let anchors = || world.query_filtered::<Entity, Changed<UiAnchor>>();
        let edited = world.changed_since::<UiElement>(seen.tick)
            || world.changed_since::<UiAnchor>(seen.tick);
        let toggled = |(entity, element): (Entity, &UiElement)| {
            element.visible != self.indices.get(entity).is_some()
        };
        let reshaped = seen.structure != now.structure
            || edited && elements().since(seen.tick).into_iter().any(toggled);
        if reshaped && self.restructure(world) || seen.viewport != viewport {
            return self.update_all(world, viewport, fonts);
        }
        if !edited {
            return Stale::Nothing;
        }
        let mut stale = Stale::Nothing;
        let elements = elements().since(seen.tick).into_iter().map(|(entity, _)| entity);
        for entity in elements.chain(anchors().since(seen.tick)) {
            if let Some(&index) = self.indices.get(entity) {
                stale = stale.max(self.update(index, world, viewport, fonts));
            }
        }
        stale
    }

    /// Gives every node its rect. Flows that are not stale answer from their caches.
    pub(crate) fn lay_out(&mut self, viewport: DVec2) {
        let size = |size: DVec2| Size { width: size.x as f32, height: size.y as f32 };
        flex::lay_out(&mut self.nodes, VIEWPORT, size(viewport), size(viewport).map(Some));
        self.nodes[VIEWPORT].rect = Rect::from_corners(DVec2::ZERO, viewport);

        for (index, place) in (1..).zip(&self.places) {
            let (node, parent) = (&self.nodes[index], &self.nodes[place.parent]);
            self.nodes[index].rect = if let Some(anchor) = &node.anchor {
                let room = parent.inner_rect();
                let pins = anchor.pins(node.flex.style.align_self, room.size(), viewport);
                let [width, height] = pins.map(Pin::stretched_length);
                let stretched = Size { width, height };
                let Size { width, height } =
                    flex::lay_out(&mut self.nodes, index, size(room.size()), stretched)
                        .map(f64::from);
                Rect::new(
                    room.x + pins[0].start(width),
                    room.y + pins[1].start(height),
                    width,
                    height,
                )
            } else {
                let (offset, size) =
                    (node.flex.location.map(f64::from), node.flex.size.map(f64::from));
                Rect::new(
                    parent.rect.x + offset.x,
                    parent.rect.y + offset.y,
                    size.width,
                    size.height,
                )
            };
        }
    }

    /// Follows the hierarchy, keeping the nodes that remain. False if the UI is as it was.
    fn restructure(&mut self, world: &World) -> bool {
        self.outline.read(world);
        if self.outline.places == self.places {
            return false;
        }
        let old_indices: Vec<Option<usize>> = std::iter::once(Some(VIEWPORT))
            .chain(self.outline.places.iter().map(|place| self.indices.get(place.entity).copied()))
            .collect();
        let mut old_nodes: Vec<Option<Node>> = self.nodes.drain(..).map(Some).collect();
        let kept = old_indices.iter().map(|&old| old.and_then(|old| old_nodes[old].take()));
        self.nodes.extend(kept.map(Option::unwrap_or_default));

        self.places.clone_from(&self.outline.places);
        self.indices.clear();
        let mut flows = vec![Vec::new(); self.nodes.len()];
        for (index, place) in (1..).zip(&self.places) {
            self.indices.insert(place.entity, index);
            if !place.anchored {
                flows[place.parent].push(index);
            }
        }
        for (index, flow) in flows.into_iter().enumerate() {
            let was = self.nodes[index].flow.iter().map(|&child| Some(child));
            if !was.eq(flow.iter().map(|&child| old_indices[child])) {
                self.invalidate(index);
            }
            self.nodes[index].flow = flow;
        }
        true
    }

    fn update_all(&mut self, world: &World, viewport: DVec2, fonts: &mut Fonts) -> Stale {
        for index in 1..self.nodes.len() {
            self.update(index, world, viewport, fonts);
        }
        Stale::Flow
    }

    fn update(&mut self, index: usize, world: &World, viewport: DVec2, fonts: &mut Fonts) -> Stale {
        let entity = self.places[index - 1].entity;
        let Some(element) = world.get::<UiElement>(entity) else { return Stale::Nothing };
        let stale = self.nodes[index].update(element, world.get(entity), viewport, fonts);
        if stale == Stale::Flow {
            self.invalidate(index);
        }
        stale
    }

    /// Forgets the layout of a node, and of the ancestors whose size may depend on it.
    fn invalidate(&mut self, mut index: usize) {
        self.nodes[index].flex.invalidate();
        while index != VIEWPORT && !self.places[index - 1].anchored {
            index = self.places[index - 1].parent;
            self.nodes[index].flex.invalidate();
        }
    }
}

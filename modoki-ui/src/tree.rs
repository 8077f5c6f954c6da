//! The UI's copy of the world: kept current with as little work as each change allows.

use glam::DVec2;
use modoki_ecs::{Changed, Entity, EntityMap, Or, Tick, World};
use modoki_frame::{Insets, Viewport};
use modoki_paint::__private::Fonts;
use modoki_paint::Rect;
use modoki_scene::SceneAssets;

use crate::binding::Bindings;
use crate::editor::Editor;
use crate::length::not_negative;
use crate::node::{Control, Description, Node, Stale};
use crate::outline::{Outline, Place, VIEWPORT};
use crate::patches::Patches;
use crate::stacking::Stacking;
use crate::{ElementType, UiAnchor, UiElement};

pub(crate) struct Tree {
    /// The viewport, then one for each of `places`.
    pub nodes: Vec<Node>,
    pub places: Vec<Place>,
    pub stacking: Stacking,
    /// What has become stale for all nodes since the last painting.
    pub stale: Stale,
    pub patches: Patches,
    /// Nodes to read again, though their components may be as they were.
    pub touched: Vec<Entity>,
    indices: EntityMap<usize>,
    outline: Outline,
    seen: Option<Seen>,
}

#[derive(Clone, Copy)]
struct Seen {
    tick: Tick,
    structure: u64,
    screen: Screen,
    fonts: u32,
}

/// The viewport, with no odd values.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Screen {
    pub size: DVec2,
    /// At the top left, and at the bottom right.
    insets: [DVec2; 2],
}

impl Screen {
    pub(crate) fn of(world: &World) -> Self {
        let viewport = world.resource().copied().unwrap_or(Viewport::new(0.0, 0.0));
        let Insets { top, right, bottom, left } = viewport.safe_area;
        let pair = |x, y| DVec2::new(x, y).map(not_negative);
        let insets = [pair(left, top), pair(right, bottom)];
        Self { size: pair(viewport.width, viewport.height), insets }
    }

    /// How far the insets reach into `room`, from its top left and from its bottom right.
    pub(crate) fn unsafe_parts_of(self, room: Rect) -> [DVec2; 2] {
        let [near, far] = self.insets;
        let part = |inset: DVec2, gap: DVec2| (inset - gap).clamp(DVec2::ZERO, inset);
        [part(near, room.min()), part(far, self.size - room.max())]
    }
}

/// What nodes are made from.
#[derive(Clone, Copy)]
pub(crate) struct Sources<'a> {
    pub world: &'a World,
    pub screen: Screen,
    pub bindings: &'a Bindings,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            nodes: vec![Node::default()],
            places: Vec::new(),
            stacking: Stacking::default(),
            stale: Stale::Nothing,
            patches: Patches::default(),
            touched: Vec::new(),
            indices: EntityMap::default(),
            outline: Outline::default(),
            seen: None,
        }
    }
}

/// Looking.
impl Tree {
    pub(crate) fn index_of(&self, entity: Entity) -> Option<usize> {
        self.indices.get(entity).copied()
    }

    pub(crate) fn node(&self, entity: Entity) -> Option<&Node> {
        self.index_of(entity).map(|index| &self.nodes[index])
    }

    pub(crate) fn entity(&self, index: usize) -> Entity {
        self.places[index - 1].entity
    }

    /// A node, and then its ancestors.
    pub(crate) fn outward(&self, index: usize) -> impl Iterator<Item = usize> {
        let parent =
            |&index: &usize| Some(self.places[index - 1].parent).filter(|&it| it != VIEWPORT);
        std::iter::successors(Some(index), parent)
    }

    /// The index of a node that shows, is enabled, and has not been despawned since the layout.
    pub(crate) fn usable(&self, world: &World, entity: Entity) -> Option<usize> {
        let index = self.index_of(entity).filter(|_| world.contains(entity))?;
        self.outward(index).all(|it| !self.nodes[it].look.is_disabled).then_some(index)
    }

    /// Front to back.
    pub(crate) fn nodes_at(&self, point: DVec2) -> impl Iterator<Item = usize> {
        self.stacking.nodes_at(point, &self.nodes, &self.places)
    }
}

/// Following the world.
impl Tree {
    pub(crate) fn spoil(&mut self, stale: Stale) {
        self.stale = self.stale.max(stale);
    }

    /// Takes in what changed since the last call.
    pub(crate) fn project(
        &mut self,
        from: Sources<'_>,
        editor: Option<&Editor>,
        fonts: &mut Fonts,
    ) {
        let Sources { world, screen, bindings } = from;
        let (tick, structure) = (world.checkpoint(), world.structure_version());
        let seen = self.seen.replace(Seen { tick, structure, screen, fonts: fonts.revision() });

        let mut touched = std::mem::take(&mut self.touched);
        touched.extend(&bindings.changed);
        if let Some(Seen { tick, .. }) = seen
            && (world.changed_since::<UiElement>(tick) || world.changed_since::<UiAnchor>(tick))
        {
            type Edited = Or<(Changed<UiElement>, Changed<UiAnchor>)>;
            touched.extend(world.query_filtered::<Entity, Edited>().since(tick));
        }
        let is_reshaped = seen.is_none_or(|seen| seen.structure != structure)
            || touched.iter().any(|&entity| self.is_misplaced(entity, from));
        let has_new_shape = is_reshaped && self.restructure(from);
        if has_new_shape
            || seen.is_none_or(|it| (it.screen, it.fonts) != (screen, fonts.revision()))
        {
            (1..self.nodes.len()).for_each(|index| self.update(index, from, editor, fonts));
            self.spoil(Stale::Flow);
            touched.clear();
        }
        for entity in touched.drain(..) {
            if let Some(index) = self.index_of(entity) {
                self.update(index, from, editor, fonts);
            }
        }
        self.touched = touched;
    }

    /// Whether an edit has shown or hidden a node, or its children.
    fn is_misplaced(&self, entity: Entity, Sources { world, bindings, .. }: Sources<'_>) -> bool {
        let Some(element) = world.get::<UiElement>(entity) else { return false };
        let (is_plain, shows) =
            (element.element_type == ElementType::Div, bindings.shows(entity, element));
        let parent = world.parent(entity).filter(|&parent| crate::outline::is_node(world, parent));
        match self.node(entity) {
            Some(node) => !shows || is_plain != matches!(node.control, Control::None),
            None => shows && parent.is_none_or(|parent| self.indices.contains(parent)),
        }
    }

    /// Follows the hierarchy, keeping the nodes that remain. False if the UI is as it was.
    fn restructure(&mut self, sources: Sources<'_>) -> bool {
        self.outline.read(sources.world, sources.bindings);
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

    fn update(
        &mut self,
        index: usize,
        from: Sources<'_>,
        editor: Option<&Editor>,
        fonts: &mut Fonts,
    ) {
        let (entity, Sources { world, screen, bindings }) = (self.entity(index), from);
        let Some(element) = world.get::<UiElement>(entity) else { return };
        if let Some(scene) = world.resource::<SceneAssets>()
            && element.image != self.nodes[index].image
        {
            // Code may name an image that no file of the scene does.
            scene.acquire(&element.image);
        }
        let draft = editor.filter(|editor| editor.entity == entity).map(Editor::shown);
        let description = Description {
            element,
            anchor: world.get(entity),
            bound: bindings.get(entity),
            draft: draft.as_deref(),
            viewport: screen.size,
        };
        let stacked = self.nodes[index].look.stacking();
        let stale = self.nodes[index].update(description, fonts);
        if stale > Stale::Nothing {
            let root = if stale == Stale::Flow { self.invalidate(index) } else { index };
            self.patches.add(root, stale);
        }
        if stacked != self.nodes[index].look.stacking() {
            self.spoil(Stale::Paint);
        }
    }

    /// Forgets the layout of a node, and of the ancestors whose size may depend on it. Gives the
    /// outermost of them.
    fn invalidate(&mut self, mut index: usize) -> usize {
        self.nodes[index].flex.invalidate();
        while index != VIEWPORT && !self.places[index - 1].anchored {
            index = self.places[index - 1].parent;
            self.nodes[index].flex.invalidate();
        }
        index
    }
}

//! Which node the keyboard and the gamepad act on.

use glam::DVec2;
use modoki_ecs::{Entity, EntityRef, World};

use crate::editor::Editor;
use crate::node::middle;
use crate::tree::Tree;
use crate::{Ui, UiFocusable};

/// Deeper than this, something pushes scopes and never pops them.
const MOST_SCOPES: usize = 64;

/// The store `uiFocus`, which lets a dialog's visibility be bound to its scope.
#[derive(modoki_ecs::FieldValue, Default)]
pub(crate) struct FocusState {
    #[field(read_only)]
    pub focus_scope: String,
}

#[derive(Default)]
pub(crate) struct Focus {
    pub holder: Option<Entity>,
    /// The node that was asked for since the last layout.
    pub wanted: Option<Entity>,
    /// A player who uses the pointer does not need the ring.
    pub is_ring_hidden: bool,
    scopes: Vec<Scope>,
    has_scope_changed: bool,
}

struct Scope {
    name: String,
    /// The node that had the focus when it was pushed.
    back: Option<Entity>,
    /// Whether a tick has ended in it. If not, it may be the next scene's.
    is_settled: bool,
}

impl Focus {
    pub(crate) fn scope(&self) -> &str {
        self.scopes.last().map_or("", |scope| &scope.name)
    }

    pub(crate) fn push(&mut self, name: String) {
        if self.scope() != name {
            if self.scopes.len() == MOST_SCOPES {
                self.scopes.remove(0);
            }
            self.scopes.push(Scope { name, back: self.holder.take(), is_settled: false });
            self.has_scope_changed = true;
        }
    }

    pub(crate) fn pop(&mut self) {
        if let Some(scope) = self.scopes.pop() {
            (self.holder, self.has_scope_changed) = (scope.back, true);
        }
    }

    pub(crate) fn leave_scene(&mut self) {
        self.scopes.retain(|scope| !scope.is_settled);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub(crate) fn vector(self) -> DVec2 {
        match self {
            Self::Up => DVec2::NEG_Y,
            Self::Down => DVec2::Y,
            Self::Left => DVec2::NEG_X,
            Self::Right => DVec2::X,
        }
    }

    fn link(self, from: &UiFocusable) -> EntityRef {
        match self {
            Self::Up => from.nav_up,
            Self::Down => from.nav_down,
            Self::Left => from.nav_left,
            Self::Right => from.nav_right,
        }
    }
}

/// The nodes that can have the focus now.
#[derive(Clone, Copy)]
pub(crate) struct Candidates<'a> {
    pub world: &'a World,
    pub tree: &'a Tree,
    pub scope: &'a str,
}

impl<'a> Candidates<'a> {
    pub(crate) fn get(self, entity: Entity) -> Option<(usize, &'a UiFocusable)> {
        let rules = self.world.get::<UiFocusable>(entity)?;
        let index = self.tree.usable(self.world, entity)?;
        (rules.focusable && rules.focus_scope == self.scope).then_some((index, rules))
    }

    fn all(self) -> impl Iterator<Item = (usize, &'a UiFocusable)> {
        let focusables = self.world.query::<(Entity, &UiFocusable)>().into_iter();
        focusables.filter_map(move |(entity, _)| self.get(entity))
    }

    pub(crate) fn towards(self, from: Entity, direction: Direction) -> Option<Entity> {
        let link = self.world.get(from).map(|rules| direction.link(rules));
        let linked = link.and_then(|link| link.resolve(self.world.hierarchy()));
        if let Some(linked) = linked.filter(|&linked| self.get(linked).is_some()) {
            return Some(linked);
        }
        let start = middle(self.tree.node(from)?.rect);
        let scored = self.all().filter_map(|(index, rules)| {
            let (way, along) = (middle(self.tree.nodes[index].rect) - start, direction.vector());
            let (ahead, sideways) = (way.dot(along), way.perp_dot(along).abs());
            // In 64ths of a pixel, so that rounding in the layout breaks no tie.
            let cost = ((ahead + 2.0 * sideways) * 64.0).round() as u64;
            (ahead > 0.01).then_some((cost, rules.focus_order, index))
        });
        scored.min().map(|(.., index)| self.tree.entity(index))
    }

    /// A plain text field has the scope of the focusable that is its closest relative.
    fn scope_of_field(self, field: Entity) -> &'a str {
        let under = |ancestor| {
            let focusables = self.world.query::<(Entity, &UiFocusable)>().into_iter();
            let placed = focusables.filter_map(|(entity, rules)| {
                let mut line = std::iter::once(entity).chain(self.world.ancestors(entity));
                Some((line.position(|it| it == ancestor)?, self.tree.index_of(entity)?, rules))
            });
            placed.min_by_key(|&(depth, index, _)| (depth, index)).map(|(.., it)| &*it.focus_scope)
        };
        self.world.ancestors(field).find_map(under).unwrap_or("")
    }

    /// The next stop for Tab, which wraps around, and also visits plain text fields.
    pub(crate) fn after(self, from: Entity, backward: bool) -> Option<Entity> {
        let is_plain = !self.world.has::<UiFocusable>(from);
        let scope = if is_plain { self.scope_of_field(from) } else { self.scope };
        let stop = |entity| match self.world.has::<UiFocusable>(entity) {
            true => self.get(entity).map(|(index, rules)| (rules.focus_order, index)),
            false => (self.tree.usable(self.world, entity))
                .filter(|&index| self.tree.nodes[index].field().is_some())
                .filter(|_| self.scope_of_field(entity) == scope)
                .map(|index| (0, index)),
        };
        let stops = || self.tree.places.iter().filter_map(|place| stop(place.entity));
        let here = stop(from);
        let next = match backward {
            true => stops().filter(|&stop| Some(stop) < here).max().or_else(|| stops().max()),
            false => stops().filter(|&stop| Some(stop) > here).min().or_else(|| stops().min()),
        };
        next.map(|(_, index)| self.tree.entity(index))
    }
}

impl Ui {
    /// Moves the focus as the player does: it scrolls there, and starts to edit a text field.
    pub(crate) fn go_to(&mut self, entity: Entity, tree: &mut Tree) {
        let Some(index) = tree.index_of(entity) else { return };
        self.focus.holder = Some(entity);
        if self.editor.as_ref().is_none_or(|editor| editor.entity != entity) {
            self.editor = tree.nodes[index].field().map(|field| Editor::new(entity, field.value()));
        }
        tree.reveal(index);
    }

    /// After a layout: carries out requests, and finds a new holder if the old one is gone.
    pub(crate) fn settle_focus(
        &mut self,
        world: &World,
        tree: &mut Tree,
        have_nodes_changed: bool,
    ) {
        self.focus.scopes.iter_mut().for_each(|scope| scope.is_settled = true);
        let has_scope_changed = std::mem::take(&mut self.focus.has_scope_changed);
        let is_field = |tree: &Tree, entity| {
            tree.usable(world, entity).is_some_and(|index| tree.nodes[index].field().is_some())
        };
        self.editor.take_if(|editor| has_scope_changed || !is_field(tree, editor.entity));

        if let Some(wanted) = self.focus.wanted.take() {
            let candidates = Candidates { world, tree, scope: self.focus.scope() };
            if candidates.get(wanted).is_some() || is_field(tree, wanted) {
                self.go_to(wanted, tree);
            } else {
                world.warn(format!(
                    "{} cannot have the focus: it must be shown and enabled, and be a text field \
                     or have a UIFocusable in the scope `{}`",
                    world.describe(wanted),
                    self.focus.scope()
                ));
            }
        }
        let candidates = Candidates { world, tree, scope: self.focus.scope() };
        let holds = |entity| self.editor.is_some() || candidates.get(entity).is_some();
        let may_find_one = has_scope_changed || have_nodes_changed;
        if self.focus.holder.map_or(!may_find_one, holds) {
            return;
        }
        let first =
            candidates.all().map(|(index, it)| (!it.auto_focus, it.focus_order, index)).min();
        self.focus.holder = first.map(|(.., index)| tree.entity(index));
        // Only a field that asks for it takes the keyboard uninvited.
        if let Some((false, _, index)) = first {
            self.go_to(tree.entity(index), tree);
        }
    }
}

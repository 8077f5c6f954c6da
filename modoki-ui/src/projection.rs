//! The system that brings the UI up to date with the world, doing only the steps that are stale.

use modoki_ecs::{Entity, Tick, World};
use modoki_frame::{Store, Time};
use modoki_input::TextEntry;
use modoki_paint::__private::{DisplayList, Fonts};

use crate::binding::Bindings;
use crate::focus::FocusState;
use crate::list::Lists;
use crate::node::{Control, Stale};
use crate::painter::{ACCENT, Caret, Marks, paint, paint_patches};
use crate::tree::{Screen, Sources, Tree};
use crate::ui::ScrollRequest;
use crate::{Ui, UiAction, UiFocusable, UiLayout};

const BLINK_SECONDS: f64 = 0.5;

/// What one projection leaves for the next.
#[derive(Default)]
pub(crate) struct Projection {
    lists: Lists,
    /// The tick and the number of swaps, as of the last one.
    seen: Option<(Tick, u64)>,
    edited: Option<Entity>,
    painted: Marks,
    marks: Marks,
}

impl Projection {
    pub(crate) fn run(&mut self, world: &mut World) {
        let seen = self.seen.replace((world.checkpoint(), world.swap_count()));
        if seen.is_some_and(|(_, swaps)| swaps != world.swap_count()) {
            world.resource_or_default::<Ui>().focus.leave_scene();
        }
        publish_scope(world);
        let have_roles_changed = seen.is_none_or(|(tick, _)| {
            world.changed_since::<UiFocusable>(tick) || world.changed_since::<UiAction>(tick)
        });
        // Read sources may look at any resource, so these two come before the rest are borrowed.
        self.lists.refresh(world);
        world.resource_scope(|world, bindings: &mut Bindings| bindings.refresh(world));

        world.resource_scope(|world, ui: &mut Ui| {
            world.resource_scope(|world, UiLayout { tree }: &mut UiLayout| {
                let was_editing = self.edited.is_some();
                world.resource_scope(|world, fonts: &mut Fonts| {
                    self.update(world, tree, ui, fonts, have_roles_changed);
                    fonts.report(world.warnings());
                });
                self.mark(world, tree, ui);
                if was_editing || ui.is_editing() {
                    place_text_entry(world, tree, self.marks.caret.as_ref());
                }
                let is_stale = std::mem::take(&mut tree.stale) >= Stale::Paint;
                let is_stale = is_stale || self.marks != self.painted;
                if (is_stale || tree.has_changed())
                    && let Some(mut list) = world.resource_mut::<DisplayList>()
                    && (is_stale || !paint_patches(tree, &self.marks, &mut list))
                {
                    paint(tree, &self.marks, &mut list);
                    std::mem::swap(&mut self.marks, &mut self.painted);
                }
                tree.patches.unpainted.clear();
            });
        });
    }

    fn update(
        &mut self,
        world: &World,
        tree: &mut Tree,
        ui: &mut Ui,
        fonts: &mut Fonts,
        have_roles_changed: bool,
    ) {
        let Some(bindings) = world.resource::<Bindings>() else { return };
        let screen = Screen::of(world);
        let sources = Sources { world, screen, bindings };
        self.follow_editor(sources, tree, ui);
        tree.project(sources, ui.editor.as_ref(), fonts);
        tree.apply_patches(screen);
        if tree.stale >= Stale::Anchors {
            tree.lay_out(screen);
        }
        ui.settle_focus(world, tree, have_roles_changed || tree.has_changed());
        for (entity, request) in ui.scroll_requests.drain(..) {
            match (tree.index_of(entity), request) {
                (Some(index), ScrollRequest::To(offset)) => _ = tree.scroll_to(index, offset),
                (Some(index), ScrollRequest::IntoView) => tree.reveal(index),
                (None, _) => {}
            }
        }
        if tree.stale >= Stale::Scroll {
            tree.apply_scrolling();
        }
        if tree.stale >= Stale::Paint {
            tree.stacking.arrange(&tree.nodes, &tree.places);
        }
        ui.pointers.hover(tree, world, have_roles_changed || tree.has_changed());
        // Settling the focus may have begun or ended an edit.
        self.note_edited(tree, ui);
    }

    fn follow_editor(&mut self, sources: Sources<'_>, tree: &mut Tree, ui: &mut Ui) {
        self.note_edited(tree, ui);
        let Some(editor) = &mut ui.editor else { return };
        if let Some(element) = sources.world.get(editor.entity) {
            editor.follow(element, sources.bindings.get(editor.entity));
        }
        tree.touched.extend(std::mem::take(&mut editor.is_edited).then_some(editor.entity));
    }

    /// A field that is left shows its value again, from the start.
    fn note_edited(&mut self, tree: &mut Tree, ui: &Ui) {
        let edited = ui.editor.as_ref().map(|editor| editor.entity);
        let left = std::mem::replace(&mut self.edited, edited).filter(|&it| Some(it) != edited);
        if let Some(left) = left {
            tree.touched.push(left);
            reveal_caret(tree, left, None);
        }
    }

    fn mark(&mut self, world: &World, tree: &mut Tree, ui: &Ui) {
        let marks = &mut self.marks;
        let is_button = |&it: &Entity| {
            tree.node(it).is_some_and(|node| matches!(node.control, Control::None))
                && !world.has::<crate::UiTouchStick>(it)
        };
        marks.hovered = ui.hovered().filter(is_button).filter(|_| !ui.pointers.is_mouse_held());
        marks.pressed.clear();
        marks.pressed.extend(ui.pointers.pressed().chain(ui.keyboard.confirming));
        let ringed = ui.focused().filter(|_| !ui.focus.is_ring_hidden || ui.is_editing());
        let ring_color = |it| world.get(it).map_or(ACCENT, |it: &UiFocusable| it.ring_color);
        marks.ringed = ringed.map(|it| (it, ring_color(it)));
        marks.caret = ui.editor.as_ref().map(|editor| {
            let ((offset, span), is_composing) = (editor.marks(), editor.is_composing());
            let step = world.resource().map_or(0.0, Time::step);
            let blinks = (f64::from(editor.idle_ticks) * step / BLINK_SECONDS) as u64;
            let is_lit = blinks.is_multiple_of(2) && (is_composing || span.is_empty());
            reveal_caret(tree, editor.entity, Some(offset));
            Caret { entity: editor.entity, offset, span, is_composing, is_lit }
        });
    }
}

fn publish_scope(world: &mut World) {
    let (Some(ui), Some(store)) = (world.resource::<Ui>(), world.resource::<Store<FocusState>>())
    else {
        return;
    };
    if store.focus_scope != ui.scope() {
        world.resource_or_default::<Store<FocusState>>().focus_scope = ui.scope().to_owned();
    }
}

fn reveal_caret(tree: &mut Tree, entity: Entity, caret: Option<usize>) {
    let Some(node) = tree.index_of(entity).map(|index| &mut tree.nodes[index]) else { return };
    let room = node.content_rect();
    if let Control::Field(field) = &mut node.control {
        field.reveal(caret, room);
    }
}

/// Turns input methods on or off, and tells them where the caret is.
fn place_text_entry(world: &mut World, tree: &Tree, caret: Option<&Caret>) {
    let area = caret.and_then(|caret| {
        let node = tree.node(caret.entity)?;
        Some(node.field()?.caret(caret.offset, node.content_rect()))
    });
    let wanted = area.map_or_else(TextEntry::default, |area| {
        TextEntry::default().with_is_active(true).with_position(area.min()).with_size(area.size())
    });
    if world.resource() != Some(&wanted) {
        world.insert_resource(wanted);
    }
}

//! What a button does in the scene view, from when it goes down until it comes up.

use egui::{Modifiers, PointerButton};
use modoki::ecs::Entity;
use modoki::glam::DVec2;
use modoki::paint::Rect;

use super::boxes::Edges;
use super::editing::Editing;
use super::gizmo::{Gizmo, Handle};
use super::lens::Eye;
use super::navigation::{self, Motion};
use super::overlay::Overlay;
use super::picking;
use crate::gui::desk::Desk;
use crate::gui::live_picture::Stamp;
use crate::scene_view::GizmoMode;

/// A press that goes no farther than this, in points, is a click.
const CLICK_SLOP: f64 = 3.0;

pub(super) struct Press {
    pub(super) button: PointerButton,
    pub(super) purpose: Purpose,
    start: DVec2,
    pub(super) at: DVec2,
    pub(super) is_drag: bool,
    /// Whether it selects, if it turns out to be a click.
    selects: bool,
    adds: bool,
    /// Of when it began.
    pub(super) stamp: Stamp,
}

pub(super) enum Purpose {
    Navigate(Motion),
    Marquee,
    Edit(Box<Editing>),
}

impl Press {
    /// With `pans`, any button does.
    pub(super) fn begin(
        desk: &mut Desk<'_>,
        overlay: &Overlay,
        eye: Eye,
        (button, modifiers, at): (PointerButton, Modifiers, DVec2),
        pans: bool,
    ) -> Self {
        let adds = modifiers.shift || modifiers.command;
        let (purpose, selects) = match button {
            _ if pans => (Purpose::Navigate(Motion::Pan), false),
            PointerButton::Primary if modifiers.alt => (Purpose::Navigate(Motion::Orbit), false),
            PointerButton::Primary => match take_hold(desk, overlay, eye, at, adds) {
                Some((editing, selects)) => (Purpose::Edit(editing.into()), selects),
                None => (Purpose::Marquee, true),
            },
            PointerButton::Secondary => (Purpose::Navigate(Motion::Look), false),
            _ => (Purpose::Navigate(Motion::Pan), false),
        };
        Self {
            button,
            purpose,
            start: at,
            at,
            is_drag: false,
            selects,
            adds,
            stamp: Stamp::of(desk.editor),
        }
    }

    /// Says whether it can go on.
    pub(super) fn go_to(
        &mut self,
        desk: &mut Desk<'_>,
        eye: Eye,
        at: DVec2,
        modifiers: Modifiers,
    ) -> bool {
        self.is_drag |= at.distance(self.start) > CLICK_SLOP;
        if !self.is_drag {
            return true;
        }
        let by = at - std::mem::replace(&mut self.at, at);
        match &mut self.purpose {
            Purpose::Navigate(motion) if by != DVec2::ZERO => {
                desk.editor.view = navigation::dragged(eye, *motion, by)
            }
            Purpose::Edit(editing) => {
                return editing.go_to(
                    desk,
                    eye,
                    at,
                    eye.view.snaps != (modifiers.shift || modifiers.command),
                );
            }
            _ => {}
        }
        true
    }

    pub(super) fn marquee(&self) -> Option<Rect> {
        let is_shown = self.is_drag && matches!(self.purpose, Purpose::Marquee);
        is_shown.then(|| Rect::from_corners(self.start.min(self.at), self.start.max(self.at)))
    }

    pub(super) fn finish(self, desk: &mut Desk<'_>, overlay: &Overlay, eye: Eye) {
        let (editor, world) = (&*desk.editor, desk.editor.world());
        let hit = || picking::entity_at(world, eye, &overlay.markers.spots, self.start);
        let selection = if let Some(marquee) = self.marquee() {
            let caught = picking::entities_in(world, eye, &overlay.markers.spots, marquee);
            let kept = editor.selection().iter().copied().filter(|_| self.adds);
            kept.chain(caught.into_iter().map(|entity| picking::whole_of(editor, entity))).collect()
        } else if self.is_drag {
            return;
        } else if self.selects {
            picking::after_click(editor, hit(), self.adds)
        } else if self.button == PointerButton::Secondary {
            // The menu that opens is about what was clicked.
            let Some(hit) = hit().filter(|&hit| !is_in_selection(desk, hit)) else { return };
            picking::after_click(editor, Some(hit), false)
        } else {
            return;
        };
        desk.select(selection);
    }
}

/// The edit that a drag from `at` makes, and whether a click there selects all the same.
fn take_hold(
    desk: &mut Desk<'_>,
    overlay: &Overlay,
    eye: Eye,
    at: DVec2,
    adds: bool,
) -> Option<(Editing, bool)> {
    if let Some((gizmo, handle)) =
        overlay.gizmo.as_ref().and_then(|it| Some((it, it.handle_at(at)?)))
    {
        return Some((
            Editing::with_gizmo(desk, eye, gizmo.clone(), handle, at),
            handle == Handle::Free,
        ));
    }
    if let Some((node, edges)) =
        overlay.node.and_then(|(node, rect)| Some((node, Edges::at(rect, at)?)))
    {
        return Some((Editing::with_boxes(desk, eye, node, edges, at), false));
    }
    // In 2D, what is selected can be moved by its body.
    let hit = (eye.is_flat() && !adds)
        .then(|| picking::entity_at(desk.editor.world(), eye, &overlay.markers.spots, at));
    hit.flatten().filter(|&hit| is_in_selection(desk, hit))?;
    let editing = match (overlay.node, overlay.gizmo.clone()) {
        (Some((node, _)), _) => Editing::with_boxes(desk, eye, node, Edges::ALL, at),
        (_, gizmo) => {
            let gizmo = Gizmo { mode: GizmoMode::Translate, ..gizmo? };
            Editing::with_gizmo(desk, eye, gizmo, Handle::Free, at)
        }
    };
    Some((editing, true))
}

fn is_in_selection(desk: &Desk<'_>, entity: Entity) -> bool {
    let line: Vec<_> =
        std::iter::once(entity).chain(desk.editor.world().ancestors(entity)).collect();
    desk.editor.selected().any(|selected| line.contains(&selected))
}

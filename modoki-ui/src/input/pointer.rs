//! The mouse and fingers. A press that lands on the UI belongs to it until it is let go.

use glam::DVec2;
use modoki_ecs::{Entity, World};
use modoki_input::{InputEvent, MouseButton};

use super::Handler;
use super::target::{Role, Target};
use super::touch_controls::TouchControls;
use crate::UiEvent;
use crate::focus::Candidates;
use crate::tree::Tree;

/// A press that moves this many pixels along a scroll box is a drag, and no click.
const DRAG_DISTANCE: f64 = 8.0;
/// More fingers than this at once are ignored, so that lost ends cannot fill memory.
const MOST_GRIPS: usize = 32;

#[derive(Default)]
pub(crate) struct Pointers {
    pub(super) grips: Vec<Grip>,
    pub(super) controls: TouchControls,
    /// Where the cursor last was, which is where its buttons act.
    pub(super) mouse: DVec2,
    is_mouse_inside: bool,
    has_mouse_moved: bool,
    /// A flung scroll box, and its speed.
    pub(super) glide: Option<(Entity, DVec2)>,
    /// The tick and the place of the last press in a text field, and how many came in a row.
    pub(super) clicks: (u64, DVec2, u32),
    pub hovered: Option<Entity>,
    pub is_blocked: bool,
}

pub(super) struct Grip {
    /// `None` is the mouse.
    touch: Option<u64>,
    origin: DVec2,
    pub position: DVec2,
    pub entity: Entity,
    pub hold: Hold,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hold {
    /// It clicks if it ends on the button, or may yet drag a scroll box around `front`.
    Press {
        front: Entity,
        is_button: bool,
        is_inside: bool,
    },
    Content {
        speed: DVec2,
        dragged: DVec2,
    },
    Thumb {
        axis: usize,
        start: f64,
    },
    /// `offset` is from the middle of the thumb, which must not jump when it is grabbed.
    Slider {
        offset: f64,
    },
    Selection,
    TouchButton,
    Stick,
    Nothing,
}

impl Pointers {
    /// After a layout, since nodes also move under a cursor that is still.
    pub(crate) fn hover(&mut self, tree: &Tree, world: &World, have_nodes_changed: bool) {
        if std::mem::take(&mut self.has_mouse_moved) || have_nodes_changed {
            let target =
                self.is_mouse_inside.then(|| Target::at(self.mouse, tree, world)).flatten();
            let owner = target.and_then(|it| it.owner).filter(|&(_, role)| role != Role::Shield);
            self.hovered = owner.map(|(index, _)| tree.entity(index));
            self.is_blocked = target.is_some();
        }
    }

    pub(crate) fn is_mouse_held(&self) -> bool {
        self.grips.iter().any(|grip| grip.touch.is_none())
    }

    pub(crate) fn pressed(&self) -> impl Iterator<Item = Entity> {
        let is_pressed = |hold| {
            matches!(hold, Hold::Press { is_button: true, is_inside: true, .. } | Hold::TouchButton)
        };
        self.grips.iter().filter(move |grip| is_pressed(grip.hold)).map(|grip| grip.entity)
    }
}

impl Handler<'_> {
    pub(super) fn pointer_takes(&mut self, event: &InputEvent) -> bool {
        let mouse = self.ui.pointers.mouse;
        let takes = match *event {
            InputEvent::MouseMove { position } => {
                let pointers = &mut self.ui.pointers;
                pointers.mouse = position;
                (pointers.is_mouse_inside, pointers.has_mouse_moved) = (true, true);
                self.drag(None, position);
                // The game may always know where the cursor is.
                false
            }
            InputEvent::MouseLeave => {
                (self.ui.pointers.is_mouse_inside, self.ui.pointers.has_mouse_moved) =
                    (false, true);
                false
            }
            InputEvent::MouseButton { button: MouseButton::Left, down: true, .. } => {
                self.press(None, mouse)
            }
            InputEvent::MouseButton { button: MouseButton::Left, .. } => self.release(None, true),
            InputEvent::MouseButton { .. } => self.target(mouse).is_some(),
            InputEvent::Wheel { delta, .. } => self.turn_wheel(delta),
            InputEvent::TouchStart { id, position, .. } => self.press(Some(id), position),
            InputEvent::TouchMove { id, position, .. } => self.drag(Some(id), position),
            InputEvent::TouchEnd { id } => self.release(Some(id), true),
            InputEvent::TouchCancel { id } => self.release(Some(id), false),
            InputEvent::FocusLost => {
                while let Some(grip) = self.ui.pointers.grips.last() {
                    self.release(grip.touch, false);
                }
                false
            }
            _ => return false,
        };
        self.update_touch_controls();
        takes
    }

    /// A node that is hidden, disabled or despawned is let go of, with no click.
    pub(super) fn drop_lost_grips(&mut self) {
        let mut any = false;
        for grip in self.ui.pointers.grips.iter_mut().filter(|grip| grip.hold != Hold::Nothing) {
            let is_scroll = matches!(grip.hold, Hold::Press { is_button: false, .. });
            let is_lost = match is_scroll {
                true => self.tree.index_of(grip.entity).is_none(),
                false => self.tree.usable(self.world, grip.entity).is_none(),
            };
            if is_lost {
                (grip.hold, any) = (Hold::Nothing, true);
            }
        }
        if any {
            self.update_touch_controls();
        }
    }

    pub(super) fn target(&self, point: DVec2) -> Option<Target> {
        Target::at(point, self.tree, self.world)
    }

    fn press(&mut self, touch: Option<u64>, point: DVec2) -> bool {
        self.release(touch, false);
        let target = self.target(point);
        let owner = target.and_then(|target| target.owner);
        let owner_entity = owner.map(|(index, _)| self.tree.entity(index));
        self.ui.editor.take_if(|editor| Some(editor.entity) != owner_entity);
        self.ui.focus.is_ring_hidden = true;
        let Some(Target { front, .. }) = target else { return false };
        if self.ui.pointers.grips.len() == MOST_GRIPS {
            return true;
        }
        let is_around = |entity| self.tree.outward(front).any(|it| self.tree.entity(it) == entity);
        let was_gliding = self.ui.pointers.glide.take_if(|glide| is_around(glide.0)).is_some();
        let press =
            |is_button| Hold::Press { front: self.tree.entity(front), is_button, is_inside: true };
        let (index, hold) = match (self.thumb_at(front, point), owner) {
            (Some(thumb), _) if touch.is_none() => thumb,
            // A touch that stops a flung list is not meant for the row that happens to be there.
            (_, Some((index, Role::Button))) if !was_gliding => (index, press(true)),
            (_, Some((index, Role::Slider))) => (index, self.grab_slider(index, point)),
            (_, Some((index, Role::Field))) => (index, self.press_field(index, point)),
            (_, Some((index, Role::TouchButton))) => (index, Hold::TouchButton),
            (_, Some((index, Role::Stick))) => (index, Hold::Stick),
            _ => (front, press(false)),
        };
        let entity = self.tree.entity(index);
        let candidates = Candidates { world: self.world, tree: self.tree, scope: self.ui.scope() };
        if candidates.get(entity).is_some() {
            self.ui.focus.holder = Some(entity);
        }
        self.ui.pointers.grips.push(Grip { touch, origin: point, position: point, entity, hold });
        true
    }

    fn drag(&mut self, touch: Option<u64>, point: DVec2) -> bool {
        let Some(at) = self.ui.pointers.grips.iter().position(|it| it.touch == touch) else {
            return false;
        };
        let grip = &mut self.ui.pointers.grips[at];
        let movement = point - std::mem::replace(&mut grip.position, point);
        let (way, mut hold) = (point - grip.origin, grip.hold);
        let Some(mut index) = self.tree.index_of(grip.entity) else { return true };
        let owner = self.target(point).and_then(|target| target.owner);
        match &mut hold {
            Hold::Press { front, is_inside, .. } => {
                *is_inside = owner == Some((index, Role::Button));
                let axis = usize::from(way.y.abs() >= way.x.abs());
                let scrolls = |&index: &usize| self.tree.nodes[index].scroll.limit[axis] > 0.0;
                let front = self.tree.index_of(*front).filter(|_| way[axis].abs() >= DRAG_DISTANCE);
                if let Some(scroll_box) = front.and_then(|it| self.scroll_boxes(it).find(scrolls)) {
                    self.tree.scroll_by(scroll_box, -way);
                    (index, hold) =
                        (scroll_box, Hold::Content { speed: DVec2::ZERO, dragged: way });
                }
            }
            Hold::Content { dragged, .. } => {
                *dragged += movement;
                self.tree.scroll_by(index, -movement);
            }
            &mut Hold::Thumb { axis, start } => self.drag_thumb(index, axis, start, way[axis]),
            &mut Hold::Slider { offset } if movement.x != 0.0 => {
                self.slide_to(index, point.x - offset)
            }
            Hold::Selection => self.place_caret(index, point, true),
            Hold::TouchButton => {
                if let Some((other, Role::TouchButton)) = owner {
                    index = other;
                }
            }
            Hold::Slider { .. } | Hold::Stick | Hold::Nothing => {}
        }
        let grip = &mut self.ui.pointers.grips[at];
        (grip.entity, grip.hold) = (self.tree.entity(index), hold);
        true
    }

    /// `is_meant` is false when the system took the pointer away.
    fn release(&mut self, touch: Option<u64>, is_meant: bool) -> bool {
        let at = self.ui.pointers.grips.iter().position(|grip| grip.touch == touch);
        let Some(grip) = at.map(|at| self.ui.pointers.grips.remove(at)) else { return false };
        let Some(index) = self.tree.index_of(grip.entity) else { return true };
        let owner = self.target(grip.position).and_then(|target| target.owner);
        match grip.hold {
            Hold::Press { is_button: true, .. }
                if is_meant && owner == Some((index, Role::Button)) =>
            {
                self.report(grip.entity, UiEvent::Click, None);
            }
            Hold::Content { speed, .. } if is_meant && touch.is_some() => {
                self.ui.pointers.glide = Some((grip.entity, -speed));
            }
            Hold::Slider { .. } => self.submit_slider(index),
            _ => {}
        }
        true
    }
}

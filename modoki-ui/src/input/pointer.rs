//! The mouse and fingers. A press that lands on the UI belongs to it until it is let go.

use glam::DVec2;
use modoki_ecs::{Entity, World};
use modoki_input::{InputEvent, MouseButton};

use super::Handler;
use super::target::{Role, Target};
use super::touch_controls::TouchControls;
use crate::UiEvent;
use crate::focus::Candidates;
use crate::node::middle;
use crate::tree::Tree;

/// A press that moves this many pixels along a scroll box is a drag, and no click.
const DRAG_DISTANCE: f64 = 8.0;
const PIXELS_PER_NOTCH: f64 = 50.0;
const DOUBLE_CLICK_SECONDS: f64 = 0.4;
/// The share of its speed that a flung box would lose in a second, at its present rate.
const FRICTION: f64 = 4.0;
/// In pixels a second.
const SLOWEST_GLIDE: f64 = 30.0;
/// More fingers than this at once are ignored, so that lost ends cannot fill memory.
const MOST_GRIPS: usize = 32;

#[derive(Default)]
pub(crate) struct Pointers {
    pub(super) grips: Vec<Grip>,
    pub(super) controls: TouchControls,
    /// Where the cursor last was, which is where its buttons act.
    mouse: DVec2,
    is_mouse_inside: bool,
    has_mouse_moved: bool,
    /// A flung scroll box, and its speed.
    glide: Option<(Entity, DVec2)>,
    /// The tick and the place of the last press in a text field, and how many came in a row.
    clicks: (u64, DVec2, u32),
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
            InputEvent::MouseButton { button: MouseButton::Left, down: true } => {
                self.press(None, mouse)
            }
            InputEvent::MouseButton { button: MouseButton::Left, .. } => self.release(None, true),
            InputEvent::MouseButton { .. } => self.target(mouse).is_some(),
            InputEvent::Wheel { delta } => self.turn_wheel(delta),
            InputEvent::TouchStart { id, position } => self.press(Some(id), position),
            InputEvent::TouchMove { id, position } => self.drag(Some(id), position),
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

    fn target(&self, point: DVec2) -> Option<Target> {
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
        let was_gliding = self.ui.pointers.glide.take().is_some();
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

    fn scroll_boxes(&self, front: usize) -> impl Iterator<Item = usize> {
        self.tree.outward(front).filter(|&index| {
            self.tree.nodes[index].scroll.limit != DVec2::ZERO
                && self.tree.usable(self.world, self.tree.entity(index)).is_some()
        })
    }

    fn thumb_at(&self, front: usize, point: DVec2) -> Option<(usize, Hold)> {
        let mut bars = self.scroll_boxes(front).flat_map(|index| [(index, 0), (index, 1)]);
        bars.find_map(|(index, axis)| {
            let node = &self.tree.nodes[index];
            let is_on = node.thumb(axis)?.rect.inset(-3.0).contains(point);
            is_on.then_some((index, Hold::Thumb { axis, start: node.scroll.offset[axis] }))
        })
    }

    fn grab_slider(&mut self, index: usize, point: DVec2) -> Hold {
        let (node, room) = (&self.tree.nodes[index], self.tree.nodes[index].content_rect());
        let Some(slider) = node.slider() else { return Hold::Nothing };
        let thumb = slider.thumb(slider.value, room);
        if thumb.contains(point) {
            return Hold::Slider { offset: point.x - middle(thumb).x };
        }
        self.slide(index, slider.value_at(point.x, room));
        Hold::Slider { offset: 0.0 }
    }

    fn press_field(&mut self, index: usize, point: DVec2) -> Hold {
        let (tick, place, count) = self.ui.pointers.clicks;
        let is_soon = self.tick.saturating_sub(tick) as f64 * self.step < DOUBLE_CLICK_SECONDS;
        let count = if is_soon && place.distance(point) < 4.0 { count % 3 + 1 } else { 1 };
        self.ui.pointers.clicks = (self.tick, point, count);
        let selects = self.ui.editor.is_some() && self.ui.keyboard.is_shifted();
        self.ui.go_to(self.tree.entity(index), self.tree);
        self.place_caret(index, point, selects);
        match (count, &mut self.ui.editor) {
            (2, Some(editor)) => editor.select_word(),
            (3, Some(editor)) => editor.select_all(),
            _ => return Hold::Selection,
        }
        Hold::Nothing
    }

    fn place_caret(&mut self, index: usize, point: DVec2, selects: bool) {
        let (node, entity) = (&self.tree.nodes[index], self.tree.entity(index));
        let editor = self.ui.editor.as_mut().filter(|it| it.entity == entity && !it.is_composing());
        if let Some((editor, field)) = editor.zip(node.field()) {
            editor.place(field.offset_at(point.x, node.content_rect()), selects);
        }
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
            &mut Hold::Thumb { axis, start } => {
                let node = &self.tree.nodes[index];
                let (mut offset, travel) =
                    (node.scroll.offset, node.thumb(axis).map(|it| it.travel));
                let pace = node.scroll.limit[axis] / travel.unwrap_or(0.0).max(1.0);
                offset[axis] = start + way[axis] * pace;
                self.tree.scroll_to(index, offset);
            }
            &mut Hold::Slider { offset } => {
                let node = &self.tree.nodes[index];
                let value =
                    node.slider().map(|it| it.value_at(point.x - offset, node.content_rect()));
                if let Some(value) = value.filter(|_| movement.x != 0.0) {
                    self.slide(index, value);
                }
            }
            Hold::Selection => self.place_caret(index, point, true),
            Hold::TouchButton => {
                if let Some((other, Role::TouchButton)) = owner {
                    index = other;
                }
            }
            Hold::Stick | Hold::Nothing => {}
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

    fn turn_wheel(&mut self, notches: DVec2) -> bool {
        let Some(Target { front, .. }) = self.target(self.ui.pointers.mouse) else { return false };
        self.ui.pointers.glide = None;
        let mut left = DVec2::new(notches.x, -notches.y) * PIXELS_PER_NOTCH;
        let boxes: Vec<_> = self.scroll_boxes(front).collect();
        // Most mice have one wheel, so it serves a box that only goes sideways.
        let goes_down = boxes.iter().any(|&index| self.tree.nodes[index].scroll.limit.y > 0.0);
        if self.ui.keyboard.is_shifted() || !goes_down {
            left = DVec2::new(left.x + left.y, 0.0);
        }
        boxes.into_iter().for_each(|index| left -= self.tree.scroll_by(index, left));
        true
    }

    /// Once a tick: measures the speed of drags, and moves a flung box on.
    pub(super) fn glide(&mut self) {
        for grip in &mut self.ui.pointers.grips {
            if let Hold::Content { speed, dragged } = &mut grip.hold {
                // Smoothed, since a frame of several ticks gives all its motion to the first.
                *speed = speed.lerp(std::mem::take(dragged) / self.step, 0.4);
            }
        }
        self.ui.pointers.glide = self.ui.pointers.glide.and_then(|(entity, speed)| {
            let index = self.tree.index_of(entity).filter(|_| speed.length() > SLOWEST_GLIDE)?;
            let has_moved = self.tree.scroll_by(index, speed * self.step) != DVec2::ZERO;
            has_moved.then(|| (entity, speed * (1.0 - FRICTION * self.step).max(0.0)))
        });
    }
}
